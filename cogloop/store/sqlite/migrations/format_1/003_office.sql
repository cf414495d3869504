CREATE TABLE workspaces (
    id INTEGER PRIMARY KEY,
    root BLOB NOT NULL UNIQUE
);

-- What the assistant changed. These two tables cannot be rebuilt from the user's files.
CREATE TABLE sent_mail (
    key TEXT PRIMARY KEY,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    name TEXT NOT NULL,
    delivery TEXT NOT NULL,
    result TEXT NOT NULL
);

CREATE TABLE calendar_changes (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    entry TEXT NOT NULL,
    result TEXT NOT NULL
);

-- The index of the user's files. `state` is empty until the whole file has been read.
CREATE TABLE cache_files (
    id INTEGER PRIMARY KEY,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    source TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT '',
    problems TEXT NOT NULL DEFAULT '[]',
    UNIQUE (workspace, source)
);

-- A mail, document, calendar entry or person, as JSON.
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
CREATE UNIQUE INDEX cache_items_by_file ON cache_items (file, digest);
CREATE INDEX cache_items_by_kind ON cache_items (workspace, kind);

-- What mail is selected by, apart from its text so that a scan stays small. Of several copies, one is `shown`.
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
CREATE INDEX cache_mail_by_time ON cache_mail (workspace, at);
CREATE INDEX cache_mail_by_sender ON cache_mail (workspace, sender, at);
CREATE INDEX cache_mail_by_thread ON cache_mail (workspace, thread, at);
CREATE INDEX cache_mail_by_message ON cache_mail (workspace, message);

CREATE TABLE cache_addresses (
    item INTEGER NOT NULL REFERENCES cache_items ON DELETE CASCADE,
    role TEXT NOT NULL,
    email TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (item, role, email)
) WITHOUT ROWID;
CREATE INDEX cache_addresses_by_email ON cache_addresses (email, role);

-- Counts over all the mail, made after an import so that no request has to.
CREATE TABLE cache_correspondents (
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    email TEXT NOT NULL,
    name TEXT NOT NULL,
    mails INTEGER NOT NULL,
    filed_as_sent INTEGER NOT NULL,
    received INTEGER NOT NULL,
    PRIMARY KEY (workspace, email, name)
) WITHOUT ROWID;

-- A row here says that copies, threads and counts have to be worked out again.
CREATE TABLE cache_unsettled (
    workspace INTEGER PRIMARY KEY
);

CREATE TABLE cache_passages (
    id INTEGER PRIMARY KEY,
    item INTEGER NOT NULL REFERENCES cache_items ON DELETE CASCADE,
    attachment TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX cache_passages_by_item ON cache_passages (item);

CREATE VIRTUAL TABLE cache_passage_terms USING fts5 (title, body, tokenize = 'ascii');

CREATE TRIGGER cache_passage_deleted AFTER DELETE ON cache_passages BEGIN
    DELETE FROM cache_passage_terms WHERE rowid = old.id;
END;

CREATE TRIGGER cache_mail_deleted AFTER DELETE ON cache_mail BEGIN
    INSERT INTO cache_unsettled SELECT old.workspace
    WHERE NOT EXISTS (SELECT 1 FROM cache_unsettled WHERE workspace = old.workspace);
END;

CREATE TRIGGER cache_mail_added AFTER INSERT ON cache_mail BEGIN
    INSERT INTO cache_unsettled SELECT new.workspace
    WHERE NOT EXISTS (SELECT 1 FROM cache_unsettled WHERE workspace = new.workspace);
END;

-- The REPL's history is here and not in a file, so that forgetting reaches it.
CREATE TABLE typed_lines (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
