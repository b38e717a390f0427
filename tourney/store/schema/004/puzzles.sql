-- A puzzle's key names its game, and the suite's item or the stored move that it was made from.
CREATE TABLE solved_puzzles (
    key TEXT PRIMARY KEY,
    solved_at TEXT NOT NULL
) WITHOUT ROWID;
