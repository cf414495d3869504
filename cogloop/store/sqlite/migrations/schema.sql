-- Written by `python -m cogloop.store.sqlite.migrations`. Edit the migrations, not this file.

CREATE TABLE accounts (
            name TEXT PRIMARY KEY,
            workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
            settings TEXT NOT NULL,
            synced REAL
        );

CREATE TABLE cache_addresses (
    item INTEGER NOT NULL REFERENCES cache_items ON DELETE CASCADE,
    role TEXT NOT NULL,
    email TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (item, role, email)
) WITHOUT ROWID;

CREATE TABLE cache_completions (
    key TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    reasoning TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cut_off INTEGER NOT NULL
, "calls" TEXT NOT NULL DEFAULT '[]', "extra" TEXT NOT NULL DEFAULT '{}');

CREATE TABLE cache_correspondents (
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    email TEXT NOT NULL,
    name TEXT NOT NULL,
    mails INTEGER NOT NULL,
    filed_as_sent INTEGER NOT NULL,
    received INTEGER NOT NULL,
    PRIMARY KEY (workspace, email, name)
) WITHOUT ROWID;

CREATE TABLE cache_files (
    id INTEGER PRIMARY KEY,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    source TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT '',
    problems TEXT NOT NULL DEFAULT '[]',
    UNIQUE (workspace, source)
);

CREATE TABLE cache_items (
    id INTEGER PRIMARY KEY,
    workspace INTEGER NOT NULL,
    file INTEGER NOT NULL REFERENCES cache_files ON DELETE CASCADE,
    digest TEXT NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    at REAL,
    data TEXT NOT NULL
);

CREATE TABLE cache_mail (
    item INTEGER PRIMARY KEY REFERENCES cache_items ON DELETE CASCADE,
    workspace INTEGER NOT NULL,
    message TEXT NOT NULL,
    parent TEXT NOT NULL,
    thread TEXT NOT NULL,
    at REAL NOT NULL,
    sender TEXT NOT NULL,
    filed_as_sent INTEGER NOT NULL,
    bulk INTEGER NOT NULL,
    unread INTEGER NOT NULL,
    attached INTEGER NOT NULL,
    shown INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE cache_readers (
    reader TEXT PRIMARY KEY,
    last INTEGER NOT NULL,
    state BLOB NOT NULL
);

CREATE TABLE cache_unsettled (
    workspace INTEGER PRIMARY KEY
);

CREATE TABLE calendar_changes (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    revision TEXT NOT NULL,
    result TEXT NOT NULL
);

CREATE TABLE calendar_uploads (
            key TEXT PRIMARY KEY,
            account TEXT NOT NULL,
            source TEXT NOT NULL,
            outcome TEXT NOT NULL,
            earlier TEXT,
            result TEXT NOT NULL,
            done INTEGER NOT NULL
        );

CREATE TABLE "conversation_runs" (
   "number" INTEGER PRIMARY KEY,
   "name" TEXT NOT NULL,
   "run" TEXT NOT NULL
);

CREATE TABLE council_cases (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    council TEXT NOT NULL,
    key TEXT UNIQUE,
    at REAL NOT NULL,
    content TEXT NOT NULL,
    votes TEXT NOT NULL,
    decision TEXT,
    confidence REAL NOT NULL,
    reason TEXT NOT NULL,
    abstained INTEGER NOT NULL,
    answer TEXT,
    -- Rises with every answer given to this council, so the latest answers can be found.
    answered INTEGER
);

CREATE TABLE embedding_models (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    probe BLOB NOT NULL
);

CREATE TABLE entities (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL
);

CREATE TABLE entity_aliases (
    entity INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    alias TEXT NOT NULL,
    key TEXT NOT NULL,
    UNIQUE (entity, key)
);

CREATE TABLE episode_uses (
    episode INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
    at REAL NOT NULL
);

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

CREATE TABLE events (
    run INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    tick INTEGER NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (run, seq)
) WITHOUT ROWID;

CREATE TABLE evidence (
    skill TEXT NOT NULL,
    context TEXT NOT NULL,
    successes REAL NOT NULL,
    failures REAL NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (skill, context)
) WITHOUT ROWID;

CREATE TABLE examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    habit INTEGER REFERENCES habits ON DELETE CASCADE,
    request TEXT NOT NULL,
    marks TEXT NOT NULL,
    skills TEXT NOT NULL
);

CREATE TABLE fact_repeats (fact INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE, at REAL NOT NULL, PRIMARY KEY (fact, at)) WITHOUT ROWID;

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
, "value_key" TEXT NOT NULL DEFAULT '', "clocked" INTEGER NOT NULL DEFAULT 0, "retracted" INTEGER NOT NULL DEFAULT 0);

CREATE TABLE forgotten (digest BLOB NOT NULL, version INTEGER NOT NULL, length INTEGER NOT NULL, hint INTEGER NOT NULL, PRIMARY KEY (digest, version)) WITHOUT ROWID;

CREATE TABLE habit_pairs (
    first INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
    second INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
    times INTEGER NOT NULL,
    PRIMARY KEY (first, second)
);

CREATE TABLE habit_uses (
    habit INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
    at REAL NOT NULL
);

CREATE TABLE habits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plan TEXT NOT NULL,
    origin TEXT NOT NULL,
    successes INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    streak INTEGER NOT NULL DEFAULT 0,
    retired INTEGER NOT NULL DEFAULT 0
, "skills" TEXT NOT NULL DEFAULT '');

CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,
    wording TEXT NOT NULL,
    plan TEXT NOT NULL,
    anchor TEXT NOT NULL,
    request TEXT NOT NULL,
    solution TEXT NOT NULL,
    reason TEXT NOT NULL,
    firm INTEGER NOT NULL,
    UNIQUE (wording, plan)
);

CREATE TABLE memory_state (
    removals INTEGER NOT NULL,
    awake INTEGER NOT NULL,
    sleep_after INTEGER NOT NULL
, "forgettings" INTEGER NOT NULL DEFAULT 0, "salt" BLOB);

INSERT INTO memory_state VALUES (0, 0, 0, 0, NULL);

CREATE VIRTUAL TABLE passage_postings USING fts5vocab (passage_terms, instance);

CREATE VIRTUAL TABLE passage_terms USING fts5 (heading, text, kind, tokenize = 'ascii');

CREATE TABLE passage_uses (passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE, at REAL NOT NULL);

CREATE TABLE passage_vectors (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    model INTEGER NOT NULL REFERENCES embedding_models ON DELETE CASCADE,
    passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    key INTEGER NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (passage, model)
);

CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    episode INTEGER REFERENCES episodes ON DELETE CASCADE,
    fact INTEGER REFERENCES facts ON DELETE CASCADE,
    item INTEGER REFERENCES cache_items ON DELETE CASCADE,
    workspace INTEGER NOT NULL,
    kind TEXT NOT NULL,
    form TEXT NOT NULL,
    english INTEGER NOT NULL,
    embedded INTEGER NOT NULL,
    at REAL,
    stamped INTEGER NOT NULL,
    day INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    speaker TEXT,
    thread TEXT,
    heading TEXT NOT NULL,
    text TEXT NOT NULL
);

CREATE TABLE payloads (
    hash TEXT PRIMARY KEY,
    data TEXT NOT NULL
);

CREATE TABLE "procedural_chunks" (
   "number" INTEGER PRIMARY KEY,
   "digest" TEXT NOT NULL,
   "data" TEXT NOT NULL,
   "uses" INTEGER NOT NULL
);

CREATE TABLE router_arrays (
    router INTEGER NOT NULL REFERENCES routers ON DELETE CASCADE,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (router, name)
);

CREATE TABLE routers (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL
);

CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE
, status TEXT NOT NULL DEFAULT '', conversation INTEGER);

CREATE TABLE sent_mail (
    key TEXT PRIMARY KEY,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    name TEXT NOT NULL,
    delivery TEXT NOT NULL,
    result TEXT NOT NULL
);

CREATE TABLE typed_lines (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);

CREATE TABLE unindexed (source TEXT NOT NULL, number INTEGER NOT NULL, PRIMARY KEY (source, number)) WITHOUT ROWID;

CREATE TABLE "utilities" (
   "situation" TEXT NOT NULL,
   "option" TEXT NOT NULL,
   "utility" REAL NOT NULL,
   PRIMARY KEY ("situation", "option")
);

CREATE TABLE wordings (
    habit INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
    wording TEXT NOT NULL,
    anchor TEXT NOT NULL,
    request TEXT NOT NULL,
    solution TEXT NOT NULL
);

CREATE TABLE workspaces (
    id INTEGER PRIMARY KEY,
    root BLOB NOT NULL UNIQUE
, "fingerprint" TEXT NOT NULL DEFAULT '{}');

CREATE INDEX cache_addresses_by_email ON cache_addresses (email, role);

CREATE UNIQUE INDEX cache_items_by_file ON cache_items (file, digest);

CREATE INDEX cache_items_by_kind ON cache_items (workspace, kind);

CREATE INDEX cache_mail_by_message ON cache_mail (workspace, message);

CREATE INDEX cache_mail_by_sender ON cache_mail (workspace, sender, at);

CREATE INDEX cache_mail_by_thread ON cache_mail (workspace, thread, at);

CREATE INDEX cache_mail_by_time ON cache_mail (workspace, at);

CREATE UNIQUE INDEX "conversation_runs_by_name"
    ON "conversation_runs" ("name", "run");

CREATE INDEX council_answers ON council_cases (council, answered);

CREATE INDEX entity_aliases_by_key ON entity_aliases (key);

CREATE INDEX episode_uses_by_episode ON episode_uses (episode, at);

CREATE INDEX episodes_by_kind ON episodes (kind);

CREATE INDEX examples_by_habit ON examples (habit);

CREATE INDEX facts_by_clock ON facts (subject_key, relation_key, confirmed) WHERE clocked = 1;

CREATE INDEX facts_by_confirmed ON facts (subject_key, relation_key, several, confirmed);

CREATE INDEX facts_by_since ON facts (subject_key, relation_key, several, since);

CREATE INDEX facts_by_span ON facts (subject_key, relation_key, confirmed, since) WHERE since < confirmed;

CREATE INDEX facts_by_value ON facts (subject_key, relation_key, value_key, confirmed, since);

CREATE INDEX passage_uses_by_passage ON passage_uses (passage, at);

CREATE INDEX passage_vectors_by_model ON passage_vectors (model, number, key);

CREATE INDEX passages_by_episode ON passages (episode) WHERE episode IS NOT NULL;

CREATE INDEX passages_by_fact ON passages (fact) WHERE fact IS NOT NULL;

CREATE INDEX passages_by_item ON passages (item) WHERE item IS NOT NULL;

CREATE UNIQUE INDEX "procedural_chunks_by_digest"
    ON "procedural_chunks" ("digest");

CREATE INDEX runs_by_both ON runs (conversation, status, number) WHERE conversation IS NOT NULL;

CREATE INDEX runs_by_conversation ON runs (conversation, number) WHERE conversation IS NOT NULL;

CREATE INDEX runs_by_status ON runs (status, number);

CREATE INDEX wordings_by_anchor ON wordings (anchor);

CREATE INDEX wordings_by_habit ON wordings (habit);

CREATE TRIGGER cache_mail_added AFTER INSERT ON cache_mail BEGIN
    INSERT INTO cache_unsettled SELECT new.workspace
    WHERE NOT EXISTS (SELECT 1 FROM cache_unsettled WHERE workspace = new.workspace);
END;

CREATE TRIGGER cache_mail_deleted AFTER DELETE ON cache_mail BEGIN
    INSERT INTO cache_unsettled SELECT old.workspace
    WHERE NOT EXISTS (SELECT 1 FROM cache_unsettled WHERE workspace = old.workspace);
END;

CREATE TRIGGER example_deleted AFTER DELETE ON examples BEGIN
    DELETE FROM cache_readers;
END;

CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    DELETE FROM passage_terms WHERE rowid = old.id;
    UPDATE memory_state SET removals = removals + 1;
END;
