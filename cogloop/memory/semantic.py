"""What is so: facts, each with its source, its confidence and the time for which it held."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from cogloop.errors import InputError
from cogloop.limits import QUERY_TERMS
from cogloop.memory.entities import Entities, name_key
from cogloop.memory.passages import index_fact
from cogloop.memory.periods import moment_of
from cogloop.memory.timeline import INFERRED, Spell, surer, timeline
from cogloop.store.clock import Clock
from cogloop.store.codec import register
from cogloop.store.database import Database
from cogloop.store.tables.facts import FactKeys, FactRow, Statement
from cogloop.text.encoding import storable
from cogloop.text.terms import content_terms, fold, stem

__all__ = ["INFERRED", "Fact", "Facts"]


@register
@dataclass(frozen=True)
class Fact:
    subject: str
    relation: str
    value: str
    source: str
    confidence: float
    since: datetime
    until: datetime | None = None
    """When it ended or was superseded."""

    @property
    def text(self) -> str:
        return f"{self.subject}, {self.relation}: {self.value}"


class Facts:
    """The aliases of an entity are one subject, and the inflections of a relation are one relation.

    A `date` given as `since` or `until` means its start, and as `as_of` its end.
    """

    def __init__(self, database: Database, entities: Entities, clock: Clock) -> None:
        self._database = database
        self._table = database.facts
        self._entities = entities
        self._clock = clock

    def tell(
        self,
        subject: str,
        relation: str,
        value: str,
        *,
        source: str = "user",
        confidence: float = 1.0,
        since: date | None = None,
        until: date | None = None,
        several: bool = False,
    ) -> Fact:
        """State a fact. From `since` on it supersedes other values, unless there can be `several`.

        Without `since` it holds from now, and supersedes all that was told so before, whatever the clock said.
        """
        subject, relation, value, source = (
            "" if text is None else storable(str(text)).strip() for text in (subject, relation, value, source)
        )
        with self._database.transaction():
            now = self._seconds(None)
            start = now if since is None else self._seconds(since)
            end = None if until is None else self._seconds(until)
            told = Statement(
                subject, relation, value, source, confidence, start, start, end, several, since is None
            )
            keys, subjects = _keys(_checked(told)), self._entities.keys(subject)
            self._table.set_back(subjects, keys.relation, now)
            confirmed = self._confirm(told, self._spell_from(subjects, keys, start, now))
            spell = self._spell_from(subjects, keys, start, now) if confirmed else None
            # Of two tellings at one time the later statement counts, so confirming an old one may not do.
            if spell is None or not spell.holds(start):
                self._add(told)
                spell = self._spell_from(subjects, keys, start, now)
        return self._fact(spell if spell and spell.holds(start) else Spell(keys.value, told, start, start))

    def get(self, subject: str, relation: str, as_of: date | None = None) -> Fact | None:
        """The fact that holds, or the newest of several."""
        return next(reversed(self.find(subject, relation, as_of=as_of)), None)

    def find(
        self, subject: str | None = None, relation: str | None = None, *, as_of: date | None = None
    ) -> list[Fact]:
        """The facts that hold now, or held then."""
        spells = self._spells(subject, relation)
        at = self._seconds(as_of, time.max)
        return [self._fact(spell) for spell in spells if spell.holds(at)]

    def history(self, subject: str | None = None, relation: str | None = None) -> list[Fact]:
        """Superseded facts too, the oldest first."""
        return [self._fact(spell) for spell in self._spells(subject, relation)]

    def search(
        self,
        words: str,
        k: int = 10,
        *,
        as_of: date | None = None,
        inferred: bool = False,
        history: bool = False,
    ) -> list[Fact]:
        """The facts that hold and share most with these words; on request, inferred and past ones too."""
        names = [name for entity in self._entities.mentioned(words) for name in entity.names]
        topics: dict[tuple[str, str], dict[str, list[Fact]]] = {}
        found: dict[Fact, None] = {}
        numbers = self._database.passages.owners(
            "fact", content_terms(" ; ".join([words, *names]))[:QUERY_TERMS]
        )
        for _, keys, told in (row for number in numbers for row in self._table.load([number])):
            if len(found) >= k:
                break
            if told.source == INFERRED and not inferred:
                continue
            topic = (keys.subject, keys.relation)
            if topic not in topics:
                about = (told.subject, told.relation)
                topics[topic] = {}
                for fact in self.history(*about) if history else self.find(*about, as_of=as_of):
                    topics[topic].setdefault(_value_key(fact.value), []).append(fact)
            found |= dict.fromkeys(topics[topic].pop(keys.value, ()))
        return list(found)[:k]

    def holding(self, number: int) -> Fact | None:
        """The fact that a stored statement gives, if it holds now."""
        now = self._seconds(None)
        for _, keys, told in self._table.load([number]):
            if spell := self._spell_from(self._entities.keys(told.subject), keys, now, now):
                return self._fact(spell)
        return None

    def index(self, numbers: Sequence[int]) -> None:
        """Make the passages of stored statements that have none."""
        for number, _, told in self._table.load(numbers):
            index_fact(self._database, number, told)

    def retract(self, subject: str, relation: str, value: str | None = None) -> list[Fact]:
        """End facts now. They stay as history."""
        ended = []
        with self._database.transaction():
            spells = self._spells(subject, relation)
            now = self._seconds(None)
            for spell in spells:
                if spell.holds(now) and (value is None or spell.value_key == _value_key(value)):
                    self._table.end(list(spell.rows), now, retracted=True)
                    spell.end = now
                    ended.append(self._fact(spell))
        return ended

    def numbers_up_to(self, fact: Fact) -> list[int]:
        """Those of the statements of a fact, and of the values that had ended when it began."""
        spells, key = self._spells(fact.subject, fact.relation), _value_key(fact.value)
        began = max((spell.start for spell in spells if spell.value_key == key), default=-math.inf)
        return [n for spell in spells if spell.value_key == key or spell.end <= began for n in spell.rows]

    def keep_superseded(self, numbers: Sequence[int]) -> None:
        """Before these statements are erased, end those that they superseded, so that none holds again."""
        rows, doomed = self._table.load(numbers), set(numbers)
        topics = {row.keys[:2]: (row.statement.subject, row.statement.relation) for row in rows}
        for subject, relation in topics.values():
            spells = self._spells(subject, relation)
            starts = {spell.start for spell in spells if doomed.intersection(spell.rows)}
            for spell in spells:
                if spell.end in starts:
                    ended = [number for number, told in spell.rows.items() if told.confirmed <= spell.end]
                    self._table.end(ended, spell.end, retracted=False)

    def statements(self) -> list[tuple[Statement, list[float]]]:
        """Each as it is stored, with the further times from which it was said to hold."""
        rows = self._table.about()
        repeats = self._table.repeats([row.number for row in rows])
        return [(row.statement, repeats.get(row.number, [])) for row in rows]

    def restore(self, statement: Statement, repeats: Sequence[float], copy: int = 1) -> bool:
        """Store the nth copy of an exported statement unless it is here, and say whether it was new."""
        with self._database.transaction():
            new = self._table.copies(_keys(statement), statement.since) < copy
            if new:
                self._table.add_repeats(self._add(_checked(statement)), repeats)
        return new

    def _add(self, told: Statement) -> int:
        number = self._table.add(_keys(told), told)
        index_fact(self._database, number, told)
        return number

    def _confirm(self, told: Statement, spell: Spell | None) -> bool:
        """Note a telling on a statement of the spell that says the same, if there is one."""
        for number, before in reversed(spell.rows.items()) if spell else ():
            if told.since < before.since:  # it is now said to have begun earlier
                fits = not told.clocked and told.until is None and before.until is None
            else:
                fits = told.until in (None, before.until) and (
                    before.until is None or before.until > told.since
                )
            alike = (before.several, before.clocked) == (told.several, told.clocked)
            if fits and alike:
                best = surer(before, told)
                self._table.confirm(number, told.since, best.source, best.confidence)
                if not told.clocked and told.since != before.since:
                    self._table.add_repeats(number, [before.since, told.since])
                return True
        return False

    def _spell_from(self, subjects: list[str], keys: FactKeys, at: float, now: float) -> Spell | None:
        """The spell of a value that holds at a time, or else a later one nearby. It reads little of the history."""
        spells = timeline(*self._table.around(subjects, keys.relation, keys.value, at), now)
        return next((spell for spell in spells if spell.value_key == keys.value and spell.end > at), None)

    def _spells(self, subject: str | None, relation: str | None) -> list[Spell]:
        rows = self._table.about(
            None if subject is None else self._entities.keys(subject),
            None if relation is None else _relation_key(relation),
        )
        spells = self._played(rows, self._seconds(None))
        return sorted(spells, key=lambda spell: (spell.start, max(spell.rows)))

    def _played(self, rows: list[FactRow], now: float) -> Iterator[Spell]:
        repeats = self._table.repeats([row.number for row in rows])
        subjects = {key: self._entities.keys(key)[0] for key in {row.keys.subject for row in rows}}
        topics: dict[tuple[str, str], list[FactRow]] = {}
        for row in rows:
            topics.setdefault((subjects[row.keys.subject], row.keys.relation), []).append(row)
        for topic in topics.values():
            yield from timeline(topic, repeats, now)

    def _fact(self, spell: Spell) -> Fact:
        told, zone = spell.statement, self._clock.zone
        since = datetime.fromtimestamp(spell.start, zone)
        until = None if spell.end == math.inf else datetime.fromtimestamp(spell.end, zone)
        return Fact(told.subject, told.relation, told.value, told.source, told.confidence, since, until)

    def _seconds(self, moment: date | None, time_of_day: time = time.min) -> float:
        # Through a datetime, so that a time read back from a fact compares equal to the stored one.
        return moment_of(
            self._clock.now() if moment is None else moment, self._clock.zone, time_of_day
        ).timestamp()


def _checked(told: Statement) -> Statement:
    if not all(told[:3]):
        raise InputError("A fact needs a subject, a relation and a value.")
    if not 0 <= told.confidence <= 1:
        raise InputError(f"Confidence lies between 0 and 1, not at {told.confidence}.")
    if told.until is not None and told.until < told.since:
        raise InputError("A fact cannot end before it begins.")
    return told


def _keys(told: Statement) -> FactKeys:
    return FactKeys(name_key(told.subject), _relation_key(told.relation), _value_key(told.value))


def _relation_key(relation: str) -> str:
    return " ".join(map(stem, name_key(relation).split()))


def _value_key(value: str) -> str:
    return " ".join(fold(value).split())
