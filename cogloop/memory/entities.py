"""People, projects and other things that go by several names."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from cogloop.errors import InputError
from cogloop.store.codec import register
from cogloop.store.database import Database
from cogloop.text.encoding import storable
from cogloop.text.terms import CJK, fold

LONGEST_NAME = 12
"""In words or CJK characters, for finding names in a text."""
_PART = re.compile(f"[{CJK}]|[^\\W_{CJK}]+[+#]*")


@register
@dataclass(frozen=True)
class Entity:
    name: str
    kind: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


class Entities:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, kind: str = "", aliases: Iterable[str] = ()) -> Entity:
        """Add an entity, or more aliases to the one with this name. Two entities may share an alias."""
        given = [name, aliases] if isinstance(aliases, str) else [name, *aliases]
        names = [storable(text).strip() for text in given]
        if not all(names):
            raise InputError("A name or alias cannot be empty.")
        with self._database.transaction() as connection:
            holders = self._load(self._holders([name_key(names[0])]))
            same = [
                number
                for number, entity in holders.items()
                if name_key(entity.name) == name_key(names[0]) and (not kind or entity.kind in ("", kind))
            ]
            if not same:
                same = [
                    connection.execute("INSERT INTO entities VALUES (NULL, ?, '')", names[:1]).lastrowid or 0
                ]
            connection.execute("UPDATE entities SET kind = ? WHERE number = ? AND kind = ''", (kind, same[0]))
            rows = [(same[0], alias, name_key(alias)) for alias in names]
            connection.executemany("INSERT OR IGNORE INTO entity_aliases VALUES (?, ?, ?)", rows)
            return self._load(same[:1])[same[0]]

    def find(self, name: str) -> list[Entity]:
        """The entities that go by this name, whatever its case, accents and punctuation."""
        return list(self._load(self._holders([name_key(name)])).values())

    def mentioned(self, text: str) -> list[Entity]:
        return list(self._load(self._holders(name_keys_in(text))).values())

    def all(self) -> list[Entity]:
        return list(self._load([n for (n,) in self._database.query("SELECT number FROM entities")]).values())

    def keys(self, name: str) -> list[str]:
        """The keys of all the names that can only mean what this one does, in a fixed order."""
        holders = self._holders([name_key(name)])
        if len(holders) != 1:
            return [name_key(name)]
        sql = (
            "SELECT key FROM entity_aliases WHERE key IN (SELECT key FROM entity_aliases WHERE entity = ?)"
            " GROUP BY key HAVING count(*) = 1 ORDER BY key"
        )
        return [key for (key,) in self._database.query(sql, holders)]

    def _holders(self, keys: Iterable[str]) -> list[int]:
        sql = "SELECT DISTINCT entity FROM entity_aliases WHERE key IN (SELECT value FROM json_each(?))"
        return [number for (number,) in self._database.query(sql, (json.dumps(list(keys)),))]

    def _load(self, numbers: list[int]) -> dict[int, Entity]:
        sql = (
            "SELECT number, name, kind, alias FROM entities JOIN entity_aliases ON entity = number"
            " WHERE number IN (SELECT value FROM json_each(?)) ORDER BY number, entity_aliases.rowid"
        )
        found: dict[int, Entity] = {}
        for number, name, kind, alias in self._database.query(sql, (json.dumps(numbers),)):
            aliases = found[number].aliases if number in found else ()
            found[number] = Entity(name, kind, aliases if alias == name else (*aliases, alias))
        return found


def name_key(name: str) -> str:
    folded = fold(storable(name))
    return " ".join(_PART.findall(folded)) or folded.strip()


def name_keys_in(text: str) -> set[str]:
    """The key of every stretch of a text that could be a name."""
    parts = _PART.findall(fold(text))
    ends = range(1, LONGEST_NAME + 1)
    return {" ".join(parts[start : start + length]) for start in range(len(parts)) for length in ends}
