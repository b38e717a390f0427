-- For a tournament in rounds: its stages, and whether a round robin or races come before them.
ALTER TABLE tournaments ADD COLUMN stages TEXT;
ALTER TABLE tournaments ADD COLUMN has_opening INTEGER NOT NULL DEFAULT 0;
CREATE TABLE rounds (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    seating TEXT NOT NULL,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;
