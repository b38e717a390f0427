CREATE TABLE ratings (
    pool_id INTEGER NOT NULL REFERENCES pools (id),
    player_id INTEGER NOT NULL REFERENCES players (id),
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (pool_id, player_id)
) WITHOUT ROWID;
CREATE TABLE rating_changes (
    game_id INTEGER NOT NULL REFERENCES games (id),
    player_id INTEGER NOT NULL REFERENCES players (id),
    mu_before REAL NOT NULL,
    sigma_before REAL NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE TABLE tallies (
    pool_id INTEGER NOT NULL REFERENCES pools (id),
    player_id INTEGER NOT NULL REFERENCES players (id),
    seed INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    rated INTEGER NOT NULL,
    games INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    score INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    faults INTEGER NOT NULL,
    PRIMARY KEY (pool_id, player_id, seed, tournament_id, rated)
) WITHOUT ROWID;
