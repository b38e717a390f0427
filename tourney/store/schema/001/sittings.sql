CREATE TABLE journal (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    leg INTEGER NOT NULL,
    step INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    action TEXT NOT NULL,
    seconds REAL NOT NULL,
    waited REAL NOT NULL,
    faults TEXT NOT NULL,
    notes TEXT NOT NULL,
    PRIMARY KEY (tournament_id, number, leg, step)
) WITHOUT ROWID;
CREATE TABLE sightings (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    step INTEGER NOT NULL,
    seen BLOB NOT NULL,
    PRIMARY KEY (tournament_id, number, step)
);
CREATE TABLE seen_seeds (
    player_id INTEGER NOT NULL REFERENCES players (id),
    ruleset TEXT NOT NULL,
    seed INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    PRIMARY KEY (player_id, ruleset, seed, tournament_id, number)
) WITHOUT ROWID;
CREATE TABLE reserved_seeds (
    ruleset TEXT NOT NULL,
    seed INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    PRIMARY KEY (ruleset, seed, tournament_id, number)
) WITHOUT ROWID;
CREATE TABLE cancellations (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournaments (id),
    cancelled_at TEXT NOT NULL
);
