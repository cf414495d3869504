"""How a council and each of its members has done, on its ledger or on a golden set."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from cogloop.skills.councils.ledger import CouncilCase
from cogloop.skills.councils.votes import Vote
from cogloop.text.display import RowTable, Tabular


class Statistics(Tabular):
    """Accuracy counts only the cases that have an answer, and is None without any."""

    def __init__(self, cases: Iterable[CouncilCase]) -> None:
        self.cases = list(cases)
        answered = [case for case in self.cases if case.answer is not None]
        self.answered = len(answered)
        self.misses = [case for case in answered if case.decision != case.answer]
        self.accuracy = _mean([case.decision == case.answer for case in answered])
        """Of the best label, whether or not the council abstained."""
        self.coverage = _mean([not case.abstained for case in self.cases])
        self.covered_accuracy = _mean(
            [case.decision == case.answer for case in answered if not case.abstained]
        )
        self.waiting = sum(case.abstained and case.answer is None for case in self.cases)
        self.decisions = dict(
            Counter(str(case.decision) for case in self.cases if not case.abstained).most_common()
        )
        heard: dict[str, list[tuple[Vote, str | None]]] = defaultdict(list)
        for case in self.cases:
            for vote in case.votes:
                heard[vote.member].append((vote, case.answer))
        self.members = [_record(member, votes) for member, votes in heard.items()]

    def summary(self) -> dict[str, Any]:
        names = ("answered", "waiting", "accuracy", "coverage", "covered_accuracy", "decisions", "members")
        return {"cases": len(self.cases), **{name: getattr(self, name) for name in names}}

    def table(self) -> RowTable:
        return RowTable(self.members, f"{len(self.cases)} cases, {self.answered} answered")


def _record(member: str, heard: Sequence[tuple[Vote, str | None]]) -> dict[str, Any]:
    times = sorted(1000 * vote.seconds for vote, _ in heard)
    return {
        "member": member,
        "asked": len(heard),
        "abstained": sum(vote.abstained and not vote.failed for vote, _ in heard),
        "failed": sum(vote.failed for vote, _ in heard),
        "accuracy": _mean(
            [v.verdict == answer for v, answer in heard if answer is not None and not v.abstained]
        ),
        "p50_ms": times[len(times) // 2],
        "p95_ms": times[int(len(times) * 0.95)],
        "p99_ms": times[int(len(times) * 0.99)],
    }


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
