CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    pool_id INTEGER NOT NULL REFERENCES pools (id),
    seed INTEGER NOT NULL,
    lineup TEXT NOT NULL,
    unrated_because TEXT,
    finished_at TEXT NOT NULL,
    UNIQUE (tournament_id, number)
);
CREATE UNIQUE INDEX games_rated_once ON games (pool_id, seed, lineup)
    WHERE unrated_because IS NULL;
-- In id order within each tournament, which the unique key is not.
CREATE INDEX games_by_tournament ON games (tournament_id);
CREATE TABLE legs (
    game_id INTEGER NOT NULL REFERENCES games (id),
    leg INTEGER NOT NULL,
    actions TEXT NOT NULL,
    log BLOB NOT NULL,
    PRIMARY KEY (game_id, leg)
);
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games (id),
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    score INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    decisions INTEGER NOT NULL,
    seconds REAL NOT NULL,
    waited REAL NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, game_id);
CREATE TABLE matches (
    game_id INTEGER NOT NULL REFERENCES games (id),
    seat INTEGER NOT NULL,
    number INTEGER NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    details TEXT,
    PRIMARY KEY (game_id, seat, number)
) WITHOUT ROWID;
CREATE TABLE faults (
    game_id INTEGER NOT NULL REFERENCES games (id),
    seat INTEGER NOT NULL,
    step INTEGER NOT NULL,
    kind TEXT NOT NULL,
    message TEXT NOT NULL,
    replaced INTEGER NOT NULL
);
CREATE INDEX faults_by_seat ON faults (game_id, seat);
CREATE TABLE notes (
    game_id INTEGER NOT NULL REFERENCES games (id),
    seat INTEGER NOT NULL,
    step INTEGER NOT NULL,
    kind TEXT NOT NULL,
    value TEXT NOT NULL
);
CREATE INDEX notes_by_seat ON notes (game_id, seat);
CREATE TABLE real_runs (
    game_id INTEGER PRIMARY KEY REFERENCES games (id),
    merit TEXT NOT NULL
);
