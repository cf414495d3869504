"""People, projects and other things that go by several names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from cogloop.errors import InputError
from cogloop.store.codec import register
from cogloop.store.database import Database
from cogloop.text.encoding import storable
from cogloop.text.terms import fold
from cogloop.text.tokens import CJK

LONGEST_NAME = 12
"""In words or CJK characters, for finding names in a text."""
_PART = re.compile(f"[{CJK}]|[^\\W_{CJK}]+[+#]*")


@register(tag="MemoryEntity")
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
        self._table = database.entities

    def add(self, name: str, kind: str = "", aliases: Iterable[str] = ()) -> Entity:
        """Add an entity, or more aliases to the one with this name. Two entities may share an alias."""
        given = [name, aliases] if isinstance(aliases, str) else [name, *aliases]
        names = [storable(text).strip() for text in given]
        if not all(names):
            raise InputError("A name or alias cannot be empty.")
        key = name_key(names[0])
        with self._database.transaction():
            same = (
                number
                for number, entity in self._table.holding([key]).items()
                if name_key(entity.name) == key and (not kind or entity.kind in ("", kind))
            )
            number = next(same, None) or self._table.add(names[0])
            self._table.extend(number, kind, [(alias, name_key(alias)) for alias in names])
            return Entity(*self._table.holding([key])[number])

    def find(self, name: str) -> list[Entity]:
        """The entities that go by this name, whatever its case, accents and punctuation."""
        return [Entity(*row) for row in self._table.holding([name_key(name)]).values()]

    def mentioned(self, text: str) -> list[Entity]:
        return [Entity(*row) for row in self._table.holding(name_keys_in(text)).values()]

    def all(self) -> list[Entity]:
        return [Entity(*row) for row in self._table.all().values()]

    def keys(self, name: str) -> list[str]:
        """The keys of all the names that can only mean what this one does, in a fixed order."""
        holders = list(self._table.holding([name_key(name)]))
        return self._table.own_keys(holders[0]) if len(holders) == 1 else [name_key(name)]


def name_key(name: str) -> str:
    folded = fold(storable(name))
    return " ".join(_PART.findall(folded)) or folded.strip()


def name_keys_in(text: str) -> set[str]:
    """The key of every stretch of a text that could be a name."""
    parts = _PART.findall(fold(text))
    ends = range(1, LONGEST_NAME + 1)
    return {" ".join(parts[start : start + length]) for start in range(len(parts)) for length in ends}
