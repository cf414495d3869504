"""Whether this SQLite will do."""

import sqlite3
from contextlib import closing
from functools import cache

from cogloop.errors import StorageError
from cogloop.store.sqlite.connection import connect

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
