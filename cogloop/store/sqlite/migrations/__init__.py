"""The numbered storage formats, and the migrations from each to the next. A released one never changes.

`format_1` is SQL. Each later `format_N` holds one module for each area, with a function
`migrate(db: sqlite_utils.Database)`. They run in the order of their names, in one transaction, with foreign
keys off, so a deletion does not cascade. A new database is made from `schema.sql` instead, which spares it
the import of sqlite-utils; `python -m cogloop.store.sqlite.migrations` writes that file from the migrations.
"""

import importlib
import pkgutil
import sqlite3
from functools import cache
from pathlib import Path

FORMAT = 2
APPLICATION_ID = 0x636F676C  # "cogl"
SCHEMA = Path(__file__).with_name("schema.sql")

# Format 1 counted its five SQL files in `user_version`.
_VERSION_AHEAD = 4
VERSION = FORMAT + _VERSION_AHEAD


def format_of(version: int) -> int:
    """The storage format of a database with this `user_version`."""
    return max(1, version - _VERSION_AHEAD)


def create(connection: sqlite3.Connection) -> None:
    """Give an empty database the current format, inside the caller's transaction."""
    for statement in _statements(SCHEMA):
        connection.execute(statement)
    _stamp(connection)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Bring a database from this `user_version` to the current format, inside the caller's transaction."""
    import sqlite_utils

    db = sqlite_utils.Database(connection, recursive_triggers=False, execute_plugins=False)
    connection.set_authorizer(_refuse_commits)
    try:
        for file in sorted(SCHEMA.with_name("format_1").glob("*.sql"))[version:]:
            for statement in _statements(file):
                connection.execute(statement)
        for number in range(format_of(version) + 1, FORMAT + 1):
            package = importlib.import_module(f"{__name__}.format_{number}")
            for area in sorted(module.name for module in pkgutil.iter_modules(package.__path__)):
                importlib.import_module(f"{package.__name__}.{area}").migrate(db)
    finally:
        connection.set_authorizer(None)
    _stamp(connection)


def _stamp(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA user_version = {VERSION}")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _refuse_commits(action: int, *_: str | None) -> int:
    """A step that committed would leave a half-migrated home if the process were killed after it."""
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK


@cache
def _statements(file: Path) -> list[str]:
    # `executescript` would commit first.
    statements, statement = [], ""
    for line in file.read_text("utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            statements.append(statement)
            statement = ""
    return statements
