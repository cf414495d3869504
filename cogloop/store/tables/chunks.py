"""The chunks that searches have taught, each as JSON, and how often it has fired."""

from collections.abc import Iterable

from cogloop.store.connection import Connection

ChunkRow = tuple[str, str, int]


class ChunkTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[ChunkRow]:
        """The oldest first."""
        return self._connection.query("SELECT digest, data, uses FROM procedural_chunks ORDER BY number")

    def replace(self, rows: Iterable[ChunkRow]) -> None:
        self._connection.write_many(
            "INSERT INTO procedural_chunks (digest, data, uses) VALUES (?, ?, ?)"
            " ON CONFLICT (digest) DO UPDATE SET data = excluded.data, uses = excluded.uses",
            rows,
        )

    def remove(self, digests: Iterable[str]) -> None:
        self._connection.write_many("DELETE FROM procedural_chunks WHERE digest = ?", zip(digests))
