"""Ways from votes to one verdict. A decider is any function of a `Ballot` that returns what a member may."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cogloop.errors import InputError
from cogloop.skills.councils.advice import CouncilAdviser, Models
from cogloop.skills.councils.ledger import Ledger
from cogloop.skills.councils.votes import Vote, label_of, vote_of
from cogloop.skills.skill import Context


@dataclass(frozen=True)
class Ballot:
    case: Any
    votes: Mapping[str, Vote]
    """By member, abstentions too."""
    weights: Mapping[str, float]
    labels: Sequence[str]
    ledger: Ledger
    context: Context

    @property
    def cast(self) -> list[Vote]:
        return [vote for vote in self.votes.values() if not vote.abstained]


Decider = Callable[[Ballot], Any]


def majority(ballot: Ballot) -> Vote:
    """One member, one vote. A tie goes to the more confident side, and then to the earlier member."""
    cast = ballot.cast
    if not cast:
        return Vote(None)
    counts = Counter(vote.verdict for vote in cast)
    best = max(
        counts, key=lambda label: (counts[label], sum(v.confidence for v in cast if v.verdict == label))
    )
    return Vote(best, counts[best] / len(cast), f"{counts[best]} of {len(cast)} votes")


def weighted(ballot: Ballot) -> Vote:
    """The label in which the members' weighted mean belief is highest."""
    shares = pooled(ballot.cast, ballot.weights)
    if not shares:
        return Vote(None)
    best = max(shares, key=shares.__getitem__)
    backers = [vote.member for vote in ballot.cast if vote.verdict == best]
    return Vote(best, min(shares[best], 1.0), f"backed by {', '.join(backers) or 'second choices'}")


def pooled(cast: Sequence[Vote], weights: Mapping[str, float]) -> dict[str, float]:
    """The linear opinion pool."""
    total = sum(weights[vote.member] for vote in cast)
    shares: dict[str, float] = defaultdict(float)
    for vote in cast if total else ():
        for label, belief in (vote.probabilities or {str(vote.verdict): vote.confidence}).items():
            shares[label] += weights[vote.member] * belief / total
    return shares


class Vetoes:
    """`{member: verdict}`: that vote from that member ends the matter. Otherwise `otherwise` decides.

    If such a member fails, the verdict goes to review, so a case never passes for want of its check.
    """

    def __init__(self, vetoes: Mapping[str, str], otherwise: Decider = weighted) -> None:
        self.vetoes = {member: label_of(verdict) for member, verdict in vetoes.items()}
        self._otherwise = otherwise

    def __call__(self, ballot: Ballot) -> Vote:
        holders = [ballot.votes[member] for member in self.vetoes]
        for vote in holders:
            if vote.verdict == self.vetoes[vote.member]:
                return Vote(vote.verdict, 1.0, f"veto by {vote.member}: {vote.reason}".removesuffix(": "))
        verdict = vote_of(self._otherwise(ballot))
        absent = [v.member for v in holders if v.failed and verdict.verdict != self.vetoes[v.member]]
        return (
            replace(verdict, reason=f"{absent[0]} holds a veto, and failed", failed=True)
            if absent
            else verdict
        )


class Chair:
    """A model reads the case and the votes. It can pick only a label of the council or, with none, a vote."""

    def __init__(self, model: Models, instructions: str = "") -> None:
        self._adviser = CouncilAdviser(model)
        self._instructions = instructions
        if not self._adviser:
            raise InputError("A chair needs a model. Name one, such as with --model.")

    def __call__(self, ballot: Ballot) -> Vote:
        labels = list(ballot.labels or dict.fromkeys(str(vote.verdict) for vote in ballot.cast))
        if not labels:
            return Vote(None)
        votes = [f"{v.member} says {v.verdict} ({v.confidence:.2f}): {v.reason}" for v in ballot.cast]
        inputs = {"votes": votes, "labels": labels, "instructions": self._instructions}
        return self._adviser.ask("chair", labels, ballot.case, inputs, ballot.ledger.home, ballot.context)


class Synthesis:
    """For members who answer in their own words, in a council with no labels: a model writes one answer of theirs."""

    def __init__(self, model: Models, instructions: str = "") -> None:
        self._adviser = CouncilAdviser(model)
        self._instructions = instructions
        if not self._adviser:
            raise InputError("A synthesis needs a model. Name one, such as with --model.")

    def __call__(self, ballot: Ballot) -> Vote:
        if len({vote.verdict for vote in ballot.cast}) < 2:
            return weighted(ballot)
        answers = [
            f"{v.member} ({v.confidence:.2f}): {' '.join(str(v.verdict).split())}" for v in ballot.cast
        ]
        inputs = {"answers": answers, "instructions": self._instructions}
        return self._adviser.ask("synthesis", (), ballot.case, inputs, ballot.ledger.home, ballot.context)
