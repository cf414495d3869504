"""Which value held when: the statements about one subject and relation, played in order of time."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from cogloop.store.tables.facts import FactRow, Statement

INFERRED = "sleep"
"""The source of the facts that sleep draws from regularities."""


@dataclass
class Spell:
    """An unbroken time for which one value held."""

    value_key: str
    statement: Statement
    """The surest of its statements."""
    start: float
    end: float
    rows: dict[int, Statement] = field(default_factory=dict)
    """The statements that it rests on, by number."""

    def holds(self, at: float) -> bool:
        return self.start <= at < self.end


def timeline(rows: Iterable[FactRow], repeats: Mapping[int, Sequence[float]], now: float) -> Iterator[Spell]:
    """The spells of one subject and relation. Of two tellings at one time, the one written later counts."""
    seen = {row.number: (row.keys.value, _not_after(now, row.statement)) for row in rows}
    tellings = {
        (at, number)
        for number, (_, told) in seen.items()
        for at in (told.since, told.confirmed, *repeats.get(number, ()))
    }
    current: dict[str, Spell] = {}
    for at, number in sorted(tellings):
        key, told = seen[number]
        end = max(math.inf if told.until is None else told.until, at)
        spell = current.pop(key, None)
        if spell is not None and (spell.end < at or spell.end == end == at):
            yield spell
            spell = None
        if not told.several:
            for superseded in current.values():
                superseded.end = min(superseded.end, at)
                yield superseded
            current.clear()
        spell = current[key] = spell or Spell(key, told, at, end)
        spell.statement, spell.end, spell.rows[number] = surer(spell.statement, told), end, told
    yield from current.values()


def surer(first: Statement, second: Statement) -> Statement:
    """The one whose source is kept: the more confident, though any word outranks an inference."""
    return second if second.confidence > first.confidence or first.source == INFERRED else first


def _not_after(now: float, told: Statement) -> Statement:
    """What has been told or retracted lies in the past, even if the clock has since been set back."""
    if told.clocked and told.confirmed > now:
        told = told._replace(since=min(told.since, now), confirmed=now)
    if told.retracted and told.until is not None and told.until > now:
        told = told._replace(until=now)
    return told
