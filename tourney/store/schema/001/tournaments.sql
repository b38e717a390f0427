CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    kind TEXT NOT NULL,
    settings TEXT NOT NULL,
    is_person INTEGER NOT NULL,
    UNIQUE (name_key, fingerprint)
);
CREATE TABLE pools (
    id INTEGER PRIMARY KEY,
    ruleset TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    options TEXT NOT NULL,
    is_real INTEGER NOT NULL,
    UNIQUE (ruleset, rules_version, options, is_real)
);
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    pool_id INTEGER NOT NULL REFERENCES pools (id),
    casual INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    games INTEGER NOT NULL,
    seating TEXT NOT NULL,
    total_games INTEGER NOT NULL,
    definitions TEXT NOT NULL,
    real_seeds TEXT NOT NULL,
    newcomers INTEGER NOT NULL DEFAULT 0,
    chosen_tables TEXT NOT NULL DEFAULT '[]',
    margin REAL,
    release TEXT NOT NULL,
    created_at TEXT NOT NULL
);
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    position INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    PRIMARY KEY (tournament_id, position)
) WITHOUT ROWID;
