"""What stands in a decoded value where the original cannot: it was never stored, or cannot be rebuilt."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from cogloop.store.codec.records import reader_of
from cogloop.store.codec.standard import form_of
from cogloop.store.codec.tags import register

PLAIN = frozenset({str, int, float, bool, type(None)})


@register
@dataclass(frozen=True)
class Unstored:
    """Stands for a value that has no stored form, such as an open connection."""

    type_name: str
    contents: Any = field(default=None, hash=False)
    """What it held, as far as that can be shown."""


class Unbuilt(dict[str, Any]):
    """Stands for a stored value whose class is gone or has changed. It holds the fields, to be shown.

    Encoding it gives back what was `stored`, so a copy loses nothing.
    """

    def __init__(self, type_name: str, fields: Mapping[str, Any], stored: dict[str, Any]) -> None:
        super().__init__(fields)
        self.type_name = type_name
        self.stored = stored

    def __hash__(self) -> int:  # type: ignore[override]  # it may stand for a key, or an item of a set
        return hash(repr(self.stored))


def lost_type(value: Any) -> str | None:
    """The name of a type that could not be stored or rebuilt, if a decoded value has a gap where one stood."""
    return _first_gap(value, (Unstored, Unbuilt))


def unbuilt_type(value: Any) -> str | None:
    """As `lost_type`, but only for a value that is stored whole, and that its earlier class would bring back."""
    return _first_gap(value, (Unbuilt,))


def _first_gap(value: Any, wanted: tuple[type[Unstored | Unbuilt], ...]) -> str | None:
    kind: type = type(value)
    if kind in PLAIN:
        return None
    if isinstance(value, wanted):
        return value.type_name
    parts: Iterable[Any] = ()
    if kind in (list, tuple, set, frozenset, deque):
        parts = value
    elif kind.__module__ in ("builtins", "collections") and isinstance(value, Mapping):
        parts = chain(value, value.values())
    elif form_of(kind) is None and (read := reader_of(kind)):
        parts = read(value).values()
    for part in parts:
        if type(part) not in PLAIN and (name := _first_gap(part, wanted)):
            return name
    return None
