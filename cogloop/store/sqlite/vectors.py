"""The vectors of episodes, as bytes, for each embedding model."""

import json
from collections.abc import Iterable, Sequence

from cogloop.store.sqlite.connection import LISTED, Connection


class VectorTable:
    """A model is known by a number that is never used again. A vector is known by a key of the caller's."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def model(self, name: str) -> tuple[int, bytes] | None:
        """Its number, and its vector for a fixed text."""
        rows = self._query("SELECT number, probe FROM embedding_models WHERE name = ?", (name,))
        return rows[0] if rows else None

    def has_model(self, model: int) -> bool:
        return bool(self._query("SELECT 1 FROM embedding_models WHERE number = ?", (model,)))

    def replace_model(self, name: str, probe: bytes) -> int:
        """Drop any model of this name with its vectors, and return the new one's number."""
        with self._connection.transaction() as raw:
            raw.execute("DELETE FROM embedding_models WHERE name = ?", (name,))
            return (
                raw.execute("INSERT INTO embedding_models VALUES (NULL, ?, ?)", (name, probe)).lastrowid or 0
            )

    def lacking(self, model: int, after: int) -> list[int]:
        """The numbers of the episodes past `after` that have no vector from this model, in order."""
        sql = (
            "SELECT number FROM episodes WHERE number > ? AND NOT EXISTS"
            " (SELECT 1 FROM episode_vectors WHERE episode = number AND model = ?) ORDER BY number"
        )
        return [number for (number,) in self._query(sql, (after, model))]

    def add(self, model: int, rows: Iterable[tuple[int, int, bytes]]) -> None:
        """Store (episode, key, vector), unless another process has embedded or forgotten the episode."""
        self._connection.write_many(
            "INSERT OR IGNORE INTO episode_vectors SELECT m.number, e.number, ?, ?"
            " FROM embedding_models m, episodes e WHERE m.number = ? AND e.number = ?",
            [(key, vector, model, episode) for episode, key, vector in rows],
        )

    def keys(self, model: int, after: int = 0) -> list[int]:
        sql = "SELECT key FROM episode_vectors WHERE model = ? AND key > ? ORDER BY key"
        return [key for (key,) in self._query(sql, (model, after))]

    def load(self, model: int, keys: Sequence[int]) -> dict[int, bytes]:
        sql = f"SELECT key, vector FROM episode_vectors WHERE model = ? AND key IN {LISTED}"
        return dict(self._query(sql, (model, json.dumps(keys))))
