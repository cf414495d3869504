"""What is so: facts, each with its source, its confidence and the time for which it held."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import NamedTuple

from cogloop.errors import InputError
from cogloop.memory.entities import Entities, name_key
from cogloop.memory.periods import moment_of
from cogloop.store.clock import Clock
from cogloop.store.codec import register
from cogloop.store.database import Database
from cogloop.text.encoding import storable
from cogloop.text.terms import content_terms, fold, indexed, match, stem

INFERRED = "sleep"
"""The source of the facts that sleep draws from regularities."""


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


class Statement(NamedTuple):
    """One stored telling of a fact. `confirmed` is the last time that it was told again."""

    subject: str
    relation: str
    value: str
    source: str
    confidence: float
    since: float
    confirmed: float
    until: float | None
    several: bool


@dataclass
class _Spell:
    """An unbroken time for which one value held."""

    number: int
    statement: Statement
    start: float
    end: float

    def holds(self, at: float) -> bool:
        return self.start <= at < self.end


_COLUMNS = ", ".join(Statement._fields)


class Facts:
    """The aliases of an entity are one subject, and the inflections of a relation are one relation.

    A `date` given as `since` or `until` means its start, and as `as_of` its end.
    """

    def __init__(self, database: Database, entities: Entities, clock: Clock) -> None:
        self._database = database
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
        """State a fact. From `since` on it supersedes other values, unless there can be `several`."""
        start, end = self._seconds(since), None if until is None else self._seconds(until)
        texts = [
            "" if text is None else storable(str(text)).strip() for text in (subject, relation, value, source)
        ]
        told = _checked(
            Statement(texts[0], texts[1], texts[2], texts[3], confidence, start, start, end, several)
        )
        with self._database.transaction() as connection:
            spell = self._holding(told)
            if spell is None or (end is not None and end != spell.statement.until):
                self._insert(told)
            else:
                # The source that is surest is kept, and the user's word outranks an inference.
                before = spell.statement
                best = told if confidence > before.confidence or before.source == INFERRED else before
                connection.execute(
                    "UPDATE facts SET confirmed = max(confirmed, ?), source = ?, confidence = ? WHERE number = ?",
                    (start, best.source, best.confidence, spell.number),
                )
            return self._fact(self._holding(told) or _Spell(0, told, start, start))

    def get(self, subject: str, relation: str, as_of: date | None = None) -> Fact | None:
        """The fact that holds, or the newest of several."""
        return next(reversed(self.find(subject, relation, as_of=as_of)), None)

    def find(
        self, subject: str | None = None, relation: str | None = None, *, as_of: date | None = None
    ) -> list[Fact]:
        """The facts that hold now, or held then."""
        at = self._seconds(as_of, time.max)
        return [self._fact(spell) for spell in self._spells(subject, relation) if spell.holds(at)]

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
        sql = (
            "SELECT subject, relation, value FROM fact_terms(?) JOIN facts ON number = fact_terms.rowid"
            " WHERE ? OR source != ? ORDER BY rank, number DESC"
        )
        found: dict[Fact, None] = {}
        rows = self._database.query(
            sql, (match(content_terms(" ; ".join([words, *names]))), inferred, INFERRED)
        )
        for subject, relation, value in rows:
            if len(found) >= k:
                break
            holding = (
                self.history(subject, relation) if history else self.find(subject, relation, as_of=as_of)
            )
            found |= dict.fromkeys(fact for fact in holding if _same(fact.value, value))
        return list(found)[:k]

    def retract(self, subject: str, relation: str, value: str | None = None) -> list[Fact]:
        """End facts now. They stay as history."""
        now, ended = self._clock.time(), []
        with self._database.transaction() as connection:
            for spell in self._spells(subject, relation):
                if spell.holds(now) and (value is None or _same(spell.statement.value, value)):
                    connection.execute("UPDATE facts SET until = ? WHERE number = ?", (now, spell.number))
                    spell.end = now
                    ended.append(self._fact(spell))
        return ended

    def statements(self) -> list[Statement]:
        return [
            Statement(*row) for row in self._database.query(f"SELECT {_COLUMNS} FROM facts ORDER BY number")
        ]

    def restore(self, statement: Statement, copy: int = 1) -> bool:
        """Store the nth copy of an exported statement unless it is here, and say whether it was new."""
        with self._database.transaction() as connection:
            key = (
                name_key(statement.subject),
                _relation_key(statement.relation),
                statement.value,
                statement.since,
            )
            sql = (
                "SELECT count(*) FROM facts"
                " WHERE subject_key = ? AND relation_key = ? AND value = ? AND abs(since - ?) < 1e-5"
            )
            new: bool = connection.execute(sql, key).fetchone()[0] < copy
            if new:
                self._insert(_checked(statement))
        return new

    def _insert(self, told: Statement) -> None:
        execute = self._database.connection.execute
        row = (*told, name_key(told.subject), _relation_key(told.relation))
        number = execute(f"INSERT INTO facts VALUES (NULL{', ?' * len(row)})", row).lastrowid
        execute("INSERT INTO fact_terms (rowid, text) VALUES (?, ?)", (number, indexed(" ; ".join(told[:3]))))

    def _holding(self, told: Statement) -> _Spell | None:
        spells = self._spells(told.subject, told.relation)
        return next((s for s in spells if s.holds(told.since) and _same(s.statement.value, told.value)), None)

    def _spells(self, subject: str | None, relation: str | None) -> list[_Spell]:
        tests, values = ["1"], []
        if subject is not None:
            tests.append("subject_key IN (SELECT value FROM json_each(?))")
            values.append(json.dumps(self._entities.keys(subject)))
        if relation is not None:
            tests.append("relation_key = ?")
            values.append(_relation_key(relation))
        sql = f"SELECT number, subject_key, relation_key, {_COLUMNS} FROM facts WHERE {' AND '.join(tests)}"
        rows = self._database.query(sql, values)
        subjects = {key: self._entities.keys(key)[0] for key in {row[1] for row in rows}}
        topics: dict[tuple[str, str], list[tuple[int, Statement]]] = {}
        for number, subject_key, relation_key, *fields in rows:
            topics.setdefault((subjects[subject_key], relation_key), []).append((number, Statement(*fields)))
        spells = [spell for statements in topics.values() for spell in _timeline(statements)]
        return sorted(spells, key=lambda spell: (spell.start, spell.number))

    def _fact(self, spell: _Spell) -> Fact:
        told, zone = spell.statement, self._clock.zone
        since = datetime.fromtimestamp(spell.start, zone)
        until = None if spell.end == math.inf else datetime.fromtimestamp(spell.end, zone)
        return Fact(told.subject, told.relation, told.value, told.source, told.confidence, since, until)

    def _seconds(self, moment: date | None, time_of_day: time = time.min) -> float:
        # Through a datetime, so that a time read back from a fact compares equal to the stored one.
        return moment_of(
            self._clock.now() if moment is None else moment, self._clock.zone, time_of_day
        ).timestamp()


def _timeline(statements: Iterable[tuple[int, Statement]]) -> Iterator[_Spell]:
    """Play the tellings about one subject and relation in order of time."""
    tellings = {(at, number, told) for number, told in statements for at in (told.since, told.confirmed)}
    current: list[_Spell] = []
    for at, number, told in sorted(tellings):
        end, continued = math.inf if told.until is None else told.until, False
        for spell in list(current):
            if spell.end >= at and _same(spell.statement.value, told.value) and (spell.end > at or end > at):
                spell.number, spell.statement, spell.end, continued = number, told, end, True
            elif spell.end <= at or not told.several:
                spell.end = min(spell.end, at)
                current.remove(spell)
                yield spell
        if not continued:
            current.append(_Spell(number, told, at, max(end, at)))
    yield from current


def _checked(told: Statement) -> Statement:
    if not all(told[:3]):
        raise InputError("A fact needs a subject, a relation and a value.")
    if not 0 <= told.confidence <= 1:
        raise InputError(f"Confidence lies between 0 and 1, not at {told.confidence}.")
    if told.until is not None and told.until < told.since:
        raise InputError("A fact cannot end before it begins.")
    return told


def _relation_key(relation: str) -> str:
    return " ".join(map(stem, name_key(relation).split()))


def _same(value: str, other: str) -> bool:
    return fold(value).split() == fold(other).split()
