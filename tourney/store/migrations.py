"""The schema, as numbered steps. A released step is never edited: add another.

Each new step also raises `connection.SCHEMA_VERSION`.
"""

from typing import Final

from sqlite_utils import Database, Migrations

MIGRATIONS: Final = Migrations("tourney")

_GAME_TABLES: Final = """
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
    created_at TEXT NOT NULL
);
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    position INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    PRIMARY KEY (tournament_id, position)
) WITHOUT ROWID;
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
CREATE TABLE real_runs (
    game_id INTEGER PRIMARY KEY REFERENCES games (id),
    merit TEXT NOT NULL
);
CREATE TABLE seen_seeds (
    player_id INTEGER NOT NULL REFERENCES players (id),
    ruleset TEXT NOT NULL,
    seed INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    PRIMARY KEY (player_id, ruleset, seed, tournament_id, number)
) WITHOUT ROWID;
"""

_CALL_TABLES: Final = """
CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    parent_id INTEGER REFERENCES messages (id),
    role TEXT NOT NULL,
    content TEXT NOT NULL,
    digest BLOB NOT NULL UNIQUE
);
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER REFERENCES tournaments (id),
    batch TEXT,
    number INTEGER NOT NULL,
    leg INTEGER NOT NULL,
    step INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    request TEXT NOT NULL,
    model TEXT NOT NULL,
    reply TEXT NOT NULL,
    reasoning TEXT NOT NULL,
    finish_reason TEXT,
    prompt_tokens INTEGER,
    completion_tokens INTEGER,
    cached_tokens INTEGER,
    reasoning_tokens INTEGER,
    cost REAL,
    cost_bound REAL,
    seconds REAL NOT NULL,
    waited REAL NOT NULL,
    warning TEXT,
    made_at TEXT NOT NULL,
    message_id INTEGER NOT NULL REFERENCES messages (id)
);
-- With what standings add up, so that they need not read the replies.
CREATE INDEX calls_by_place ON calls (
    tournament_id, batch, number, leg, step, seat, player_id, prompt_tokens, completion_tokens, cost
);
"""


@MIGRATIONS()
def m001_games(db: Database) -> None:
    db.executescript(_GAME_TABLES + _CALL_TABLES)
