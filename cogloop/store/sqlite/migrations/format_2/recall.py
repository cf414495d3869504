"""One index of passages serves episodes, facts and files. Each is filled again from what the home stores."""

from sqlite_utils import Database

_GONE = (
    "TRIGGER episode_removed",
    "TRIGGER fact_removed",
    "TABLE episode_postings",
    "TABLE episode_terms",
    "TABLE episode_vectors",
    "TABLE fact_terms",
    "TABLE cache_passages",
    "TABLE cache_passage_terms",
)
_NEW = (
    """CREATE TABLE passages (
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
)""",
    *(
        f"CREATE INDEX passages_by_{o} ON passages ({o}) WHERE {o} IS NOT NULL"
        for o in ("episode", "fact", "item")
    ),
    "CREATE VIRTUAL TABLE passage_terms USING fts5 (heading, text, kind, tokenize = 'ascii')",
    "CREATE VIRTUAL TABLE passage_postings USING fts5vocab (passage_terms, instance)",
    """CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    DELETE FROM passage_terms WHERE rowid = old.id;
    UPDATE memory_state SET removals = removals + 1;
END""",
    "CREATE TABLE passage_uses (passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE, at REAL NOT NULL)",
    "CREATE INDEX passage_uses_by_passage ON passage_uses (passage, at)",
    """CREATE TABLE passage_vectors (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    model INTEGER NOT NULL REFERENCES embedding_models ON DELETE CASCADE,
    passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    key INTEGER NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (passage, model)
)""",
    "CREATE INDEX passage_vectors_by_model ON passage_vectors (model, number, key)",
    "CREATE TABLE unindexed (source TEXT NOT NULL, number INTEGER NOT NULL, PRIMARY KEY (source, number))"
    " WITHOUT ROWID",
)


def migrate(db: Database) -> None:
    for thing in _GONE:
        db.execute(f"DROP {thing}")
    for statement in _NEW:
        db.execute(statement)
    db.execute("DELETE FROM embedding_models")
    db.execute(
        "INSERT INTO unindexed SELECT 'episode', number FROM episodes UNION ALL SELECT 'fact', number FROM facts"
        " UNION ALL SELECT 'item', id FROM cache_items"
    )
