"""What was stated, and when. Which statement supersedes which is worked out above, on reading."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from cogloop.store.connection import LISTED, Connection


class Statement(NamedTuple):
    """A fact as it was told. Times are seconds since the Unix epoch."""

    subject: str
    relation: str
    value: str
    source: str
    confidence: float
    since: float
    confirmed: float
    """The last time that it was told again."""
    until: float | None
    several: bool
    """It stands beside other values, and supersedes none."""
    clocked: bool = False
    """`since` and `confirmed` were read from the clock, not given."""
    retracted: bool = False
    """`until` was read from the clock."""


class FactKeys(NamedTuple):
    """The forms in which subjects, relations and values are compared. The caller makes them."""

    subject: str
    relation: str
    value: str


class FactRow(NamedTuple):
    number: int
    """It rises in the order of writing."""
    keys: FactKeys
    statement: Statement


_COLUMNS = ", ".join(["subject_key", "relation_key", "value_key", *Statement._fields])
_TOPIC = "subject_key = :subject AND relation_key = :relation"


class FactTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def add(self, keys: FactKeys, statement: Statement) -> int:
        """Store a statement, and return its number."""
        row = (*keys, *statement)
        sql = f"INSERT INTO facts ({_COLUMNS}) VALUES (?{', ?' * (len(row) - 1)})"
        return self._connection.insert(sql, row, "number") or 0

    def confirm(self, number: int, at: float, source: str, confidence: float) -> None:
        """Widen the times of a statement to take in one more telling."""
        self._query(
            "UPDATE facts SET since = CASE WHEN since < ?1 THEN since ELSE ?1 END,"
            " confirmed = CASE WHEN confirmed > ?1 THEN confirmed ELSE ?1 END, source = ?2, confidence = ?3"
            " WHERE number = ?4",
            (at, source, confidence, number),
        )

    def add_repeats(self, number: int, times: Iterable[float]) -> None:
        """Note further times from which a statement was said to hold."""
        rows = [(number, at) for at in times]
        self._connection.write_many("INSERT INTO fact_repeats VALUES (?, ?) ON CONFLICT DO NOTHING", rows)

    def repeats(self, numbers: Sequence[int]) -> dict[int, list[float]]:
        found: dict[int, list[float]] = {}
        sql = f"SELECT fact, at FROM fact_repeats WHERE fact IN {LISTED} ORDER BY fact, at"
        for number, at in self._query(sql, (json.dumps(numbers),)):
            found.setdefault(number, []).append(at)
        return found

    def end(self, numbers: Sequence[int], at: float, *, retracted: bool) -> None:
        """End the statements that would last past a time. One that begins later never holds."""
        self._query(
            "UPDATE facts SET until = CASE WHEN since > ?1 THEN since ELSE ?1 END, retracted = ?2"
            f" WHERE (until IS NULL OR until > ?1) AND number IN {LISTED}",
            (at, retracted, json.dumps(numbers)),
        )

    def set_back(self, subjects: Sequence[str], relation: str, now: float) -> None:
        """Move the clocked times that lie ahead of `now` back to it, for one relation of these subjects."""
        self._connection.write_many(
            "UPDATE facts SET since = CASE WHEN since < :now THEN since ELSE :now END, confirmed = :now"
            f" WHERE {_TOPIC} AND clocked = 1 AND confirmed > :now",
            [{"subject": subject, "relation": relation, "now": now} for subject in subjects],
        )

    def about(self, subjects: Sequence[str] | None = None, relation: str | None = None) -> list[FactRow]:
        """By their keys, in the order of writing. None stands for any."""
        tests, values = ["true"], []
        if subjects is not None:
            tests.append(f"subject_key IN {LISTED}")
            values.append(json.dumps(subjects))
        if relation is not None:
            tests.append("relation_key = ?")
            values.append(relation)
        return self._rows(f"{' AND '.join(tests)} ORDER BY number", values)

    def load(self, numbers: Sequence[int]) -> list[FactRow]:
        return self._rows(f"number IN {LISTED} ORDER BY number", [json.dumps(numbers)])

    def around(
        self, subjects: Sequence[str], relation: str, value: str, at: float
    ) -> tuple[list[FactRow], dict[int, list[float]]]:
        """The few statements, and repeats of them, that settle whether a value held at a time, and for how long.

        They are the nearest tellings on either side that supersede it, and its own between those.
        """
        topics = [{"subject": key, "relation": relation, "value": value, "at": at} for key in subjects]
        earlier = [rival for topic in topics for rival in self._rivals(topic, "<=", "DESC")]
        later = [rival for topic in topics for rival in self._rivals(topic, ">", "ASC")]
        spanning = (
            f"SELECT number FROM facts INDEXED BY facts_by_span WHERE {_TOPIC} AND since < confirmed"
            " AND confirmed > :at AND since <= :at AND several = 0 AND value_key != :value"
        )
        for (number,) in [row for topic in topics for row in self._query(spanning, topic)]:
            for repeat in self._repeats_beside(number, [at]):
                (earlier if repeat <= at else later).append((repeat, number))
        first, first_number = max(earlier, default=(-math.inf, 0))
        last, last_number = min(later, default=(math.inf, 0))
        bounds = {"first": first, "number": first_number, "last": last}
        between = (
            f"{_TOPIC} AND value_key = :value AND since <= :last"
            " AND confirmed >= :first AND (confirmed > :first OR number > :number)"
            " ORDER BY confirmed, since, number"
        )
        own = [row for topic in topics for row in self._rows(between, topic | bounds)]
        repeats = {first_number: [first]}
        repeats.setdefault(last_number, []).append(last)
        for number, _, told in own:
            if told.since < told.confirmed:
                repeats[number] = self._repeats_beside(number, [first, at, last])
        return own + self.load([first_number, last_number]), repeats

    def copies(self, keys: FactKeys, since: float) -> int:
        """How many statements have these keys and begin then, to the precision of an export."""
        sql = (
            f"SELECT count(*) FROM facts WHERE {_TOPIC} AND value_key = :value"
            " AND several IN (0, 1) AND since BETWEEN :since - 1e-5 AND :since + 1e-5"
        )
        return int(self._query(sql, keys._asdict() | {"since": since})[0][0])

    def version(self) -> tuple[object, ...]:
        """Differs after any statement was added, confirmed, ended or erased."""
        return tuple(self._query("SELECT count(*), sum(since), sum(confirmed), sum(until) FROM facts")[0])

    def _repeats_beside(self, number: int, times: Sequence[float]) -> list[float]:
        """A statement's nearest repeats before, at and after each of these times."""
        sql = "SELECT " + ", ".join(
            f"(SELECT {nearest}(at) FROM fact_repeats WHERE fact = ?1 AND at {side} ?2)"
            for nearest, side in (("max", "<"), ("min", "="), ("min", ">"))
        )
        return [at for time in times for at in self._query(sql, (number, time))[0] if at is not None]

    def _rivals(self, topic: dict[str, Any], side: str, order: str) -> list[tuple[float, int]]:
        """The time and number of the nearest first telling, and last, of a value that supersedes this one."""
        return [
            rival
            for time in ("since", "confirmed")
            for rival in self._query(
                f"SELECT {time}, number FROM facts WHERE {_TOPIC} AND several = 0 AND {time} {side} :at"
                f" AND value_key != :value ORDER BY {time} {order}, number {order} LIMIT 1",
                topic,
            )
        ]

    def _rows(self, condition: str, values: Any) -> list[FactRow]:
        return list(map(_row, self._query(f"SELECT number, {_COLUMNS} FROM facts WHERE {condition}", values)))


def _row(row: Sequence[Any]) -> FactRow:
    number, subject_key, relation_key, value_key, *fields, several, clocked, retracted = row
    statement = Statement._make([*fields, bool(several), bool(clocked), bool(retracted)])
    return FactRow(number, FactKeys(subject_key, relation_key, value_key), statement)
