CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE
);

-- Append-only. The key makes the second of two processes that advance one run fail before it acts.
CREATE TABLE events (
    run INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    tick INTEGER NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (run, seq)
) WITHOUT ROWID;

-- Large values, as JSON, stored once under the hash of their content.
CREATE TABLE payloads (
    hash TEXT PRIMARY KEY,
    data TEXT NOT NULL
);

-- Faded counts of a skill's successes and failures, as they stood at `at`.
CREATE TABLE evidence (
    skill TEXT NOT NULL,
    context TEXT NOT NULL,
    successes REAL NOT NULL,
    failures REAL NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (skill, context)
) WITHOUT ROWID;
