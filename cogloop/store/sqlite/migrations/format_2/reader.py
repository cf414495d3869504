"""The reader's examples and its cached weights. A habit notes the skills that it was learned for."""

from sqlite_utils import Database

_STATEMENTS = (
    """CREATE TABLE examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    habit INTEGER REFERENCES habits ON DELETE CASCADE,
    request TEXT NOT NULL,
    marks TEXT NOT NULL,
    skills TEXT NOT NULL
)""",
    "CREATE INDEX examples_by_habit ON examples (habit)",
    """CREATE TABLE cache_readers (
    reader TEXT PRIMARY KEY,
    last INTEGER NOT NULL,
    state BLOB NOT NULL
)""",
    """CREATE TRIGGER example_deleted AFTER DELETE ON examples BEGIN
    DELETE FROM cache_readers;
END""",
)


def migrate(db: Database) -> None:
    db.table("habits").add_column("skills", str, not_null_default="")
    for statement in _STATEMENTS:
        db.execute(statement)
