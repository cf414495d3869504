"""Which runs belong to which conversation."""

import json

from cogloop.store.connection import Connection, storable


class ConversationTable:
    """A conversation's name is any text, and is compared exactly."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def append(self, name: str, run_id: str) -> None:
        """Make a run the conversation's latest. One that is already in it keeps its place."""
        self._connection.query(
            "INSERT INTO conversation_runs (name, run) VALUES (?, ?) ON CONFLICT DO NOTHING",
            (_key(name), run_id),
        )

    def runs(self, name: str, limit: int) -> list[str]:
        """The ids of the latest `limit` runs, oldest first."""
        rows = self._connection.query(
            "SELECT run FROM conversation_runs WHERE name = ? ORDER BY number DESC LIMIT ?",
            (_key(name), max(limit, 0)),
        )
        return [run for (run,) in reversed(rows)]


def _key(name: str) -> str:
    # As JSON, a name with a NUL or a lone surrogate can be stored, and is the same as no other.
    return storable(json.dumps(name, ensure_ascii=False))
