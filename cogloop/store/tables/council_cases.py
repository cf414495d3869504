"""Every case that a council has heard, and the answers that people gave."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from cogloop.store.connection import Connection, storable

_PAGE = 1000


class Hearing(NamedTuple):
    """`content` and `votes` are JSON."""

    at: float
    content: str
    votes: str
    decision: str | None
    confidence: float
    reason: str
    abstained: bool


CaseRow = tuple[int, Hearing, str | None]
"""A case's number, its hearing, and its answer if it has one."""

_COLUMNS = ", ".join(Hearing._fields)


class CouncilCaseTable:
    def __init__(self, connection: Connection) -> None:
        self._query = connection.query

    def councils(self) -> list[str]:
        return [
            name for (name,) in self._query("SELECT DISTINCT council FROM council_cases ORDER BY council")
        ]

    def add(self, council: str, hearing: Hearing, key: str | None) -> int:
        """Return the case's number. A case with the same `key` keeps its own, and takes the new verdict."""
        ((number,),) = self._query(
            f"INSERT INTO council_cases (council, key, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (key) DO UPDATE SET votes = excluded.votes, decision = excluded.decision,"
            " confidence = excluded.confidence, reason = excluded.reason, abstained = excluded.abstained"
            " RETURNING number",
            [council, key, *(storable(part) if isinstance(part, str) else part for part in hearing)],
        )
        return int(number)

    def answer(self, council: str, number: int, label: str) -> bool:
        """Whether the council has such a case."""
        sql = (
            "UPDATE council_cases SET answer = :label, answered ="
            " (SELECT coalesce(max(answered), 0) + 1 FROM council_cases WHERE council = :council)"
            " WHERE council = :council AND number = :number RETURNING number"
        )
        values = {"label": storable(label), "council": council, "number": number}
        return 0 < number < 2**63 and bool(self._query(sql, values))

    def clear(self, council: str) -> int:
        """Delete its cases, and return how many there were."""
        return len(self._query("DELETE FROM council_cases WHERE council = ? RETURNING 1", (council,)))

    def all(self, council: str) -> Iterator[CaseRow]:
        """Oldest first, read a page at a time."""
        last = 0
        # The plus keeps SQLite from using the index of answers, after which it would sort for each page.
        while page := self._select(
            "+council = ? AND number > ? ORDER BY number LIMIT ?", council, last, _PAGE
        ):
            yield from page
            last = page[-1][0]

    def waiting(self, council: str) -> list[CaseRow]:
        """Those that it abstained on and nobody has answered, oldest first."""
        return self._select("council = ? AND abstained = 1 AND answered IS NULL ORDER BY number", council)

    def answered(self, council: str, limit: int) -> list[CaseRow]:
        """The latest answer first."""
        return self._select("council = ? AND answered > 0 ORDER BY answered DESC LIMIT ?", council, limit)

    def answers_version(self, council: str) -> object:
        """A value that changes whenever an answer is given or deleted."""
        sql = "SELECT count(*), max(answered) FROM council_cases WHERE council = ? AND answered > 0"
        return self._query(sql, (council,))[0]

    def _select(self, condition: str, *values: Any) -> list[CaseRow]:
        rows = self._query(f"SELECT number, {_COLUMNS}, answer FROM council_cases WHERE {condition}", values)
        return [
            (number, Hearing._make([*rest, bool(abstained)]), answer)
            for number, *rest, abstained, answer in rows
        ]
