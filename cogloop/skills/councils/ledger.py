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
from cogloop.store.tables.council_cases import CaseRow, Hearing

RECENT_ANSWERS = 1000
"""Weights and the learned decider go by this many, so they follow a member that changes."""


@dataclass(frozen=True)
class CouncilCase:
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
        self._cases = database.council_cases
        self._recent: tuple[object, list[CouncilCase], Counter[tuple[str, bool]]] = (None, [], Counter())

    @staticmethod
    def councils(database: Database) -> list[str]:
        return database.council_cases.councils()

    def enter(self, case: Any, decision: Decision, at: float, key: str = "") -> int:
        """A step that is tried again after a crash has the same `key`, and does not queue its case twice."""
        content = dumps(case)
        once = hashlib.sha256(f"{key}\0{self.council}\0{content}".encode()).hexdigest() if key else None
        votes = [[v.member, v.verdict, v.confidence, v.reason, v.seconds, v.failed] for v in decision.votes]
        verdict = (decision.decision, decision.confidence, decision.reason, decision.abstained)
        return self._cases.add(
            self.council, Hearing(at, content, json.dumps(votes, ensure_ascii=False), *verdict), once
        )

    def answer(self, number: int, label: str) -> None:
        """A later answer to the same case replaces the earlier one."""
        if not label.strip():
            raise InputError("The answer is empty.")
        if not self._cases.answer(self.council, number, label.strip()):
            raise InputError(f"The council {self.council} has no case {number}.")

    def clear(self) -> int:
        return self._cases.clear(self.council)

    def __iter__(self) -> Iterator[CouncilCase]:
        return map(_case, self._cases.all(self.council))

    def waiting(self) -> list[CouncilCase]:
        """The review queue, oldest first."""
        return [_case(row) for row in self._cases.waiting(self.council)]

    def answered(self) -> list[CouncilCase]:
        """The cases that were answered last, by this process or any other."""
        return self._refreshed()[0]

    def records(self) -> Counter[tuple[str, bool]]:
        """How often each member was right (`[name, True]`) and wrong on those cases."""
        return self._refreshed()[1]

    def _refreshed(self) -> tuple[list[CouncilCase], Counter[tuple[str, bool]]]:
        state = self._cases.answers_version(self.council)
        if self._recent[0] != state:
            cases = [_case(row) for row in self._cases.answered(self.council, RECENT_ANSWERS)]
            marks = (
                (v.member, v.verdict == case.answer) for case in cases for v in case.votes if not v.abstained
            )
            self._recent = state, cases, Counter(marks)
        return self._recent[1:]


def _case(row: CaseRow) -> CouncilCase:
    number, (at, content, votes, decision, confidence, reason, abstained), answer = row
    return CouncilCase(
        number, at, loads(content), _votes(votes), decision, confidence, reason, abstained, answer
    )


def _votes(text: str) -> tuple[Vote, ...]:
    return tuple(
        Vote(verdict, confidence, reason, {}, member, seconds, failed)
        for member, verdict, confidence, reason, seconds, failed in json.loads(text)
    )
