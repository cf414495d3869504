"""The cases that a council has heard: its review queue, its feedback and its members' records."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cogloop.errors import InputError
from cogloop.skills.councils.votes import Decision, Vote
from cogloop.store.codec import dumps, loads
from cogloop.store.database import Database

RECENT_ANSWERS = 1000
"""Weights and the learned decider go by this many, so they follow a member that changes."""
_PAGE = 1000
_COLUMNS = "number, at, content, votes, decision, confidence, reason, abstained, answer"


@dataclass(frozen=True)
class Case:
    number: int
    at: float
    case: Any
    votes: tuple[Vote, ...]
    decision: str | None
    confidence: float
    reason: str
    abstained: bool
    answer: str | None = None

    def summary(self) -> dict[str, Any]:
        return {**vars(self), "votes": [vote.summary() for vote in self.votes]}


class Ledger:
    def __init__(self, council: str, database: Database) -> None:
        self.council, self.database, self.home = council, database, database.home
        self._recent: tuple[object, list[Case], Counter[tuple[str, bool]]] = (None, [], Counter())

    @staticmethod
    def councils(database: Database) -> list[str]:
        return [name for (name,) in database.query("SELECT DISTINCT council FROM council_cases")]

    def enter(self, case: Any, decision: Decision, at: float, key: str = "") -> int:
        """A step that is tried again after a crash has the same `key`, and does not queue its case twice."""
        content = _storable(dumps(case))
        once = hashlib.sha256(f"{key}\0{self.council}\0{content}".encode()).hexdigest() if key else None
        votes = [[v.member, v.verdict, v.confidence, v.reason, v.seconds, v.failed] for v in decision.votes]
        label = decision.decision and _storable(decision.decision)
        outcome = (label, decision.confidence, _storable(decision.reason), decision.abstained)
        ((number,),) = self.database.query(
            "INSERT INTO council_cases (council, key, at, content, votes, decision, confidence, reason, abstained)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET votes = excluded.votes,"
            " decision = excluded.decision, confidence = excluded.confidence, reason = excluded.reason,"
            " abstained = excluded.abstained RETURNING number",
            (self.council, once, at, content, _storable(json.dumps(votes, ensure_ascii=False)), *outcome),
        )
        return int(number)

    def answer(self, number: int, label: str) -> None:
        """A later answer to the same case replaces the earlier one."""
        if not label.strip():
            raise InputError("The answer is empty.")
        if not 0 < number < 2**63 or not self.database.query(
            "UPDATE council_cases SET answer = :label, answered ="
            " (SELECT coalesce(max(answered), 0) + 1 FROM council_cases WHERE council = :council)"
            " WHERE council = :council AND number = :number RETURNING number",
            {"label": _storable(label.strip()), "council": self.council, "number": number},
        ):
            raise InputError(f"The council {self.council} has no case {number}.")

    def clear(self) -> int:
        return len(
            self.database.query("DELETE FROM council_cases WHERE council = ? RETURNING 1", (self.council,))
        )

    def __iter__(self) -> Iterator[Case]:
        last = 0
        while page := self._select(f"number > {last} ORDER BY number LIMIT {_PAGE}", "+council"):
            yield from page
            last = page[-1].number

    def waiting(self) -> list[Case]:
        """The review queue, oldest first."""
        return self._select("abstained AND answered IS NULL ORDER BY number")

    def answered(self) -> list[Case]:
        """The cases that were answered last, by this process or any other."""
        return self._refreshed()[0]

    def records(self) -> Counter[tuple[str, bool]]:
        """How often each member was right (`[name, True]`) and wrong on those cases."""
        return self._refreshed()[1]

    def _refreshed(self) -> tuple[list[Case], Counter[tuple[str, bool]]]:
        state = self.database.query(
            "SELECT count(*), max(answered) FROM council_cases WHERE council = ? AND answered > 0",
            (self.council,),
        )
        if self._recent[0] != state:
            cases = self._select(f"answered > 0 ORDER BY answered DESC LIMIT {RECENT_ANSWERS}")
            marks = (
                (v.member, v.verdict == case.answer) for case in cases for v in case.votes if not v.abstained
            )
            self._recent = state, cases, Counter(marks)
        return self._recent[1:]

    def _select(self, rest: str, council: str = "council") -> list[Case]:
        rows = self.database.query(
            f"SELECT {_COLUMNS} FROM council_cases WHERE {council} = ? AND {rest}", (self.council,)
        )
        return [
            Case(
                number,
                at,
                loads(content),
                _votes(votes),
                decision,
                confidence,
                reason,
                bool(abstained),
                answer,
            )
            for number, at, content, votes, decision, confidence, reason, abstained, answer in rows
        ]


def _votes(text: str) -> tuple[Vote, ...]:
    return tuple(
        Vote(verdict, confidence, reason, {}, member, seconds, failed)
        for member, verdict, confidence, reason, seconds, failed in json.loads(text)
    )


def _storable(text: str) -> str:
    return text.encode("utf-8", "backslashreplace").decode()
