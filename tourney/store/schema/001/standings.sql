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
-- With a rival_id other than 0, the score is the player's lead over that rival where both sat.
CREATE TABLE tallies (
    pool_id INTEGER NOT NULL REFERENCES pools (id),
    seed INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    rival_id INTEGER NOT NULL,
    score INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (pool_id, seed, tournament_id, rated, player_id, rival_id)
) WITHOUT ROWID;
-- In the tables below, a tournament_id of 0 stands for all the rated games of the pool.
CREATE TABLE totals (
    pool_id INTEGER NOT NULL REFERENCES pools (id),
    tournament_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    blocks INTEGER NOT NULL DEFAULT 0,
    score INTEGER NOT NULL DEFAULT 0,
    matches INTEGER NOT NULL DEFAULT 0,
    score_squared INTEGER NOT NULL DEFAULT 0,
    score_by_matches INTEGER NOT NULL DEFAULT 0,
    matches_squared INTEGER NOT NULL DEFAULT 0,
    games INTEGER NOT NULL DEFAULT 0,
    seats INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    decisions INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    calls INTEGER NOT NULL DEFAULT 0,
    known_prompt_tokens INTEGER NOT NULL DEFAULT 0,
    known_completion_tokens INTEGER NOT NULL DEFAULT 0,
    known_cost REAL NOT NULL DEFAULT 0,
    calls_without_usage INTEGER NOT NULL DEFAULT 0,
    calls_without_cost INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (pool_id, tournament_id, player_id)
) WITHOUT ROWID;
CREATE TABLE fault_totals (
    pool_id INTEGER NOT NULL REFERENCES pools (id),
    tournament_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    kind TEXT NOT NULL,
    faults INTEGER NOT NULL,
    replaced INTEGER NOT NULL,
    PRIMARY KEY (pool_id, tournament_id, player_id, kind)
) WITHOUT ROWID;
-- The player is the one of the two with the lower id.
CREATE TABLE meetings (
    pool_id INTEGER NOT NULL REFERENCES pools (id),
    tournament_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    rival_id INTEGER NOT NULL REFERENCES players (id),
    blocks INTEGER NOT NULL DEFAULT 0,
    score INTEGER NOT NULL DEFAULT 0,
    matches INTEGER NOT NULL DEFAULT 0,
    score_squared INTEGER NOT NULL DEFAULT 0,
    score_by_matches INTEGER NOT NULL DEFAULT 0,
    matches_squared INTEGER NOT NULL DEFAULT 0,
    ahead INTEGER NOT NULL DEFAULT 0,
    level INTEGER NOT NULL DEFAULT 0,
    behind INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (pool_id, tournament_id, player_id, rival_id)
) WITHOUT ROWID;
