CREATE TABLE synergy_sets (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    pairs INTEGER NOT NULL,
    pairs_in_source INTEGER NOT NULL,
    sample_seed INTEGER
);
CREATE TABLE synergy_labels (
    set_id INTEGER NOT NULL REFERENCES synergy_sets (id),
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    label INTEGER NOT NULL,
    PRIMARY KEY (set_id, first, second)
);
CREATE TABLE synergy_runs (
    id INTEGER PRIMARY KEY,
    set_id INTEGER NOT NULL REFERENCES synergy_sets (id),
    judge TEXT NOT NULL,
    judge_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    seed INTEGER NOT NULL,
    asking TEXT,
    created_at TEXT NOT NULL,
    UNIQUE (set_id, judge_key, fingerprint, seed)
);
CREATE TABLE synergy_answers (
    run_id INTEGER NOT NULL REFERENCES synergy_runs (id),
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    predicted INTEGER,
    unchecked INTEGER,
    misdescribed INTEGER NOT NULL,
    skipped INTEGER NOT NULL,
    fault TEXT,
    marked INTEGER NOT NULL DEFAULT 0,
    text TEXT NOT NULL,
    PRIMARY KEY (run_id, first, second)
);
