-- A row's searchable text never changes and its number is never reused, so indexes only add and remove.
CREATE TABLE episodes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    utc_offset INTEGER NOT NULL,
    written REAL NOT NULL,
    -- The days, as ordinals, that the text speaks of, counted from `at`.
    first_day INTEGER,
    last_day INTEGER,
    speaker TEXT,
    thread TEXT,
    text TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX episodes_by_kind ON episodes (kind);

-- When an episode served a decision, or happened again.
CREATE TABLE episode_uses (
    episode INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
    at REAL NOT NULL
);
CREATE INDEX episode_uses_by_episode ON episode_uses (episode, at);

CREATE VIRTUAL TABLE episode_terms USING fts5 (request, text, tokenize = 'ascii');
CREATE VIRTUAL TABLE episode_postings USING fts5vocab (episode_terms, instance);

-- `probe` is the model's vector for a fixed text: a server can change its model and keep the name.
CREATE TABLE embedding_models (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    probe BLOB NOT NULL
);

-- `key` is the episode's number followed by random bits, so an index made from other data cannot pass as current.
CREATE TABLE episode_vectors (
    model INTEGER NOT NULL REFERENCES embedding_models ON DELETE CASCADE,
    episode INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
    key INTEGER NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (episode, model)
);
CREATE INDEX episode_vectors_by_key ON episode_vectors (model, key);

-- `removals` tells each process that its indexes are out of date. `awake` counts cycles since the last sleep.
CREATE TABLE memory_state (
    removals INTEGER NOT NULL,
    awake INTEGER NOT NULL,
    sleep_after INTEGER NOT NULL
);
INSERT INTO memory_state VALUES (0, 0, 0);

CREATE TRIGGER episode_removed AFTER DELETE ON episodes BEGIN
    DELETE FROM episode_terms WHERE rowid = old.number;
    UPDATE memory_state SET removals = removals + 1;
END;

CREATE TABLE entities (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL
);

-- An entity's own name is among its aliases.
CREATE TABLE entity_aliases (
    entity INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    alias TEXT NOT NULL,
    key TEXT NOT NULL,
    UNIQUE (entity, key)
);
CREATE INDEX entity_aliases_by_key ON entity_aliases (key);

-- What was stated, and when. Which statement supersedes which is worked out on reading, so order cannot matter.
CREATE TABLE facts (
    number INTEGER PRIMARY KEY,
    subject TEXT NOT NULL,
    relation TEXT NOT NULL,
    value TEXT NOT NULL,
    source TEXT NOT NULL,
    confidence REAL NOT NULL,
    since REAL NOT NULL,
    confirmed REAL NOT NULL,
    until REAL,
    several INTEGER NOT NULL,
    subject_key TEXT NOT NULL,
    relation_key TEXT NOT NULL
);
CREATE INDEX facts_by_subject ON facts (subject_key, relation_key);

CREATE VIRTUAL TABLE fact_terms USING fts5 (text, tokenize = 'ascii');

CREATE TRIGGER fact_removed AFTER DELETE ON facts BEGIN
    DELETE FROM fact_terms WHERE rowid = old.number;
END;
