"""Whether this SQLite will do, and whether a database file is whole."""

import sqlite3
from contextlib import closing
from functools import cache

from cogloop.errors import StorageError
from cogloop.store.sqlite.connection import Connection, connect

OLDEST_SQLITE = (3, 37)


@cache
def checked_sqlite_version() -> str:
    """The version of the SQLite that Python uses. Raises `StorageError` if it lacks what cogloop needs."""
    fits = sqlite3.sqlite_version_info >= OLDEST_SQLITE
    try:
        with closing(connect(None)) as trial:
            trial.execute("CREATE VIRTUAL TABLE words USING fts5 (text)")
            trial.execute("SELECT value FROM json_each('[]')")
    except sqlite3.OperationalError:
        fits = False
    if not fits:
        raise StorageError(
            f"cogloop needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, built with FTS5 and JSON, and this"
            f" Python's SQLite {sqlite3.sqlite_version} is not. Use a newer Python, such as one from python.org."
        )
    return sqlite3.sqlite_version


def check_tables(connection: Connection) -> None:
    """Raise `StorageError` if the pages of a table are damaged. It only reads, so it waits for no writer.

    Full-text indexes are checked as the plain tables that hold them: SQLite 3.44 writes to check one itself,
    and reports a busy database as a damaged one.
    """
    for (table,) in connection.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage"):
        _require_ok(connection, "SELECT * FROM pragma_quick_check(?) LIMIT 1", table)


def check_file(connection: Connection) -> None:
    """Raise `StorageError` if any part of the file is damaged. Other writers wait meanwhile."""
    with connection.transaction():
        _require_ok(connection, "PRAGMA quick_check(1)")


def _require_ok(connection: Connection, check: str, *values: str) -> None:
    ((verdict,),) = connection.query(check, values)
    if verdict != "ok":
        raise connection.damaged(" ".join(verdict.splitlines()[:2]))
