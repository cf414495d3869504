"""The REPL's history, which is in the database so that forgetting reaches it."""

from cogloop.store.connection import Connection, keeping_latest


class TypedLineTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def latest(self) -> list[str]:
        """Newest first."""
        return [text for (text,) in self._connection.query("SELECT text FROM typed_lines ORDER BY id DESC")]

    def add(self, text: str, kept: int) -> None:
        """Only the latest `kept` lines remain."""
        with self._connection.transaction():
            self._connection.query("INSERT INTO typed_lines (text) VALUES (?)", (text,))
            self._connection.query(keeping_latest("typed_lines", "id"), (kept,))
