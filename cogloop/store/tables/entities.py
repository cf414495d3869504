"""Entities and their names."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from cogloop.store.connection import LISTED, Connection


class EntityRow(NamedTuple):
    name: str
    kind: str
    aliases: tuple[str, ...]
    """Without its own name, in the order in which they were added."""


class EntityTable:
    """A name is looked up by its key, which the caller makes. An entity's own name has a key too."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def add(self, name: str) -> int:
        """Store an entity of no kind, and return its number."""
        return int(
            self._query("INSERT INTO entities (name, kind) VALUES (?, '') RETURNING number", (name,))[0][0]
        )

    def extend(self, number: int, kind: str, names: Iterable[tuple[str, str]]) -> None:
        """Give it a kind if it has none, and each (name, key) whose key it lacks."""
        with self._connection.transaction():
            self._connection.query(
                "UPDATE entities SET kind = ? WHERE number = ? AND kind = ''", (kind, number)
            )
            rows = [(number, name, key) for name, key in names]
            self._connection.write_many(
                "INSERT INTO entity_aliases VALUES (?, ?, ?) ON CONFLICT DO NOTHING", rows
            )

    def all(self) -> dict[int, EntityRow]:
        return self._rows("true")

    def holding(self, keys: Iterable[str]) -> dict[int, EntityRow]:
        """The entities that have any of these keys, the oldest first."""
        condition = f"number IN (SELECT entity FROM entity_aliases WHERE key IN {LISTED})"
        return self._rows(condition, json.dumps(list(keys)))

    def own_keys(self, number: int) -> list[str]:
        """Its keys that no other entity has, sorted."""
        sql = (
            "SELECT key FROM entity_aliases WHERE key IN (SELECT key FROM entity_aliases WHERE entity = ?)"
            " GROUP BY key HAVING count(*) = 1 ORDER BY key"
        )
        return [key for (key,) in self._query(sql, (number,))]

    def _rows(self, condition: str, *values: str) -> dict[int, EntityRow]:
        sql = (
            "SELECT number, name, kind, alias FROM entities JOIN entity_aliases ON entity = number"
            f" WHERE {condition} ORDER BY number, entity_aliases.rowid"
        )
        found: dict[int, EntityRow] = {}
        for number, name, kind, alias in self._query(sql, values):
            aliases = found[number].aliases if number in found else ()
            found[number] = EntityRow(name, kind, aliases if alias == name else (*aliases, alias))
        return found
