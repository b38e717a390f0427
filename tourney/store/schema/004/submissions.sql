-- A competition's entries. One that plays has no reason.
CREATE TABLE submissions (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id),
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    reason TEXT,
    quote TEXT NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (tournament_id, name_key)
);
