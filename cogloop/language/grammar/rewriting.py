"""Walking through a meaning, and changing one part of it."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

from cogloop.language.slots import Frame, GrammarSlot, Kind
from cogloop.text.times import Time


def within(meaning: Any) -> Iterator[Any]:
    """The meaning and all of its parts."""
    if isinstance(meaning, tuple):
        for part in meaning:
            yield from within(part)
    elif _has_parts(meaning):
        yield meaning
        for field in fields(meaning):
            if field.name not in ("without", "predicate", "amount"):
                yield from within(getattr(meaning, field.name))


def substituted(meaning: Any, old: Any, new: Any) -> Any:
    if type(meaning) is type(old) and meaning == old:
        return new
    if isinstance(meaning, tuple):
        return tuple(substituted(part, old, new) for part in meaning)
    if not _has_parts(meaning):
        return meaning
    parts = {field.name: substituted(getattr(meaning, field.name), old, new) for field in fields(meaning)}
    return replace(meaning, **parts)


def _has_parts(meaning: Any) -> bool:
    return is_dataclass(meaning) and not isinstance(meaning, Kind | GrammarSlot | Frame | Time)
