"""What has been forgotten, as salted hashes."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from cogloop.store.connection import Connection


class Mark(NamedTuple):
    """Enough to know a forgotten phrase or record again, and not enough to read it."""

    digest: bytes
    length: int = 0
    """Of a phrase, in tokens; 0 for a record."""
    hint: int = 0
    """One byte of the hash of a phrase's first token, so that most places in a text need no hashing."""


class ForgottenTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def version(self) -> int:
        """It rises whenever any process forgets something or lifts a forgetting."""
        return int(self._query("SELECT forgettings FROM memory_state")[0][0])

    def salt(self) -> bytes:
        """The home's own. It is made on first use, so a caller that only reads asks for `marks` first."""
        if not self._query("SELECT salt FROM memory_state")[0][0]:
            self._query("UPDATE memory_state SET salt = ? WHERE salt IS NULL", (secrets.token_bytes(16),))
        return bytes(self._query("SELECT salt FROM memory_state")[0][0])

    def marks(self, after: int = 0) -> list[Mark]:
        """Those that were made since the version was `after`."""
        rows = self._query("SELECT digest, length, hint FROM forgotten WHERE version > ?", (after,))
        return list(map(Mark._make, rows))

    def add(self, marks: Iterable[Mark]) -> None:
        """Store the marks of one forgetting."""
        with self._connection.transaction():
            version = self._advance()
            rows = [(*mark, version) for mark in marks]
            sql = "INSERT INTO forgotten (digest, length, hint, version) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
            self._connection.write_many(sql, rows)

    def lift(self, digest: bytes) -> bool:
        """Drop all the marks of each forgetting that has this one, and say whether there was any."""
        with self._connection.transaction():
            sql = "DELETE FROM forgotten WHERE version IN (SELECT version FROM forgotten WHERE digest = ?)"
            lifted = bool(self._query(f"{sql} RETURNING 1", (digest,)))
            if lifted:
                self._advance()
        return lifted

    def _advance(self) -> int:
        sql = "UPDATE memory_state SET forgettings = forgettings + 1 RETURNING forgettings"
        return int(self._query(sql)[0][0])
