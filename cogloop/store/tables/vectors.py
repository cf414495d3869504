"""The vectors of passages, as bytes, for each embedding model."""

import json
from collections.abc import Iterable, Sequence

from cogloop.store.connection import LISTED, Connection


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
        with self._connection.transaction():
            self._connection.query("DELETE FROM embedding_models WHERE name = ?", (name,))
            sql = "INSERT INTO embedding_models (name, probe) VALUES (?, ?)"
            return self._connection.insert(sql, (name, probe), "number") or 0

    def add(self, model: int, rows: Iterable[tuple[int, int, bytes]]) -> None:
        """Store (passage, key, vector), unless another process has embedded or forgotten the passage."""
        self._connection.write_many(
            "INSERT INTO passage_vectors (model, passage, key, vector) SELECT m.number, p.id, ?, ?"
            " FROM embedding_models m, passages p WHERE m.number = ? AND p.id = ? ON CONFLICT DO NOTHING",
            [(key, vector, model, passage) for passage, key, vector in rows],
        )

    def keys(self, model: int, after: int = 0) -> tuple[list[int], int]:
        """The keys that were stored after a mark, and the mark to ask with next time."""
        sql = (
            "SELECT json_group_array(key), coalesce(max(number), ?2) FROM passage_vectors"
            " WHERE model = ?1 AND number > ?2"
        )
        ((keys, mark),) = self._query(sql, (model, after))
        return json.loads(keys), mark

    def load(self, model: int, passages: Sequence[int]) -> dict[int, bytes]:
        """By their keys."""
        sql = f"SELECT key, vector FROM passage_vectors WHERE passage IN {LISTED} AND +model = ? ORDER BY passage"
        return dict(self._query(sql, (json.dumps(passages), model)))
