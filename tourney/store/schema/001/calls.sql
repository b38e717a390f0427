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
