"""A decider that is learned from the cases that people have answered."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogloop.memory.activation import softmax
from cogloop.skills.councils.deciders import Ballot, pooled, weighted
from cogloop.skills.councils.votes import Vote

PENALTY = 0.5
STEPS = 200
DOUBT = 0.05
"""Added to the pooled belief in every label, so that one for which nobody votes can still be learned."""


class _Fit(NamedTuple):
    labels: list[str]
    signs: dict[tuple[str, str | None], int]
    """The row of `corrections` for each member and verdict that has been seen."""
    corrections: NDArray[np.float64]
    cases: int


class Learned:
    """Stacking: a logistic regression on who voted for what, which corrects the members' mean belief.

    It can learn that a member is right about one label only, or always wrong. Until `least` cases have been
    answered it decides as `weighted` does, and it is fitted again after every answer.
    """

    def __init__(self, least: int = 10) -> None:
        self._least = max(least, 1)
        self._latest: tuple[object, _Fit | None] = (None, None)

    def __call__(self, ballot: Ballot) -> Vote:
        fit = self._fitted(ballot)
        if fit is None or not ballot.cast:
            return weighted(ballot)
        votes = list(ballot.votes.values())
        unseen = list(dict.fromkeys(str(v.verdict) for v in ballot.cast if v.verdict not in fit.labels))
        labels = fit.labels + unseen
        correction = np.pad(_features(votes, fit.signs) @ fit.corrections, (0, len(unseen)))
        shares = softmax(_prior(votes, labels) + correction, 1.0)
        return Vote(labels[int(shares.argmax())], float(shares.max()), f"learned from {fit.cases} answers")

    def _fitted(self, ballot: Ballot) -> _Fit | None:
        answered = ballot.ledger.answered()
        seen, fit = self._latest
        if seen != (answered, set(ballot.votes)):
            heard = [
                ([v for v in case.votes if v.member in ballot.votes], str(case.answer)) for case in answered
            ]
            usable = [
                (votes, answer) for votes, answer in heard if votes and answer in (ballot.labels or [answer])
            ]
            fit = _fit(usable) if len(usable) >= self._least else None
            self._latest = (answered, set(ballot.votes)), fit
        return fit


def _fit(cases: Sequence[tuple[list[Vote], str]]) -> _Fit:
    labels = sorted({answer for _, answer in cases})
    seen = dict.fromkeys((vote.member, vote.verdict) for votes, _ in cases for vote in votes)
    signs = {sign: row for row, sign in enumerate(seen)}
    features = np.array([_features(votes, signs) for votes, _ in cases])
    priors = np.array([_prior(votes, labels) for votes, _ in cases])
    truth = np.eye(len(labels))[[labels.index(answer) for _, answer in cases]]
    # Böhning's bound on the curvature gives steps that always descend, with no rate to choose.
    step = np.linalg.inv(features.T @ features / 2 + PENALTY * np.eye(len(signs)))
    corrections = np.zeros((len(signs), len(labels)))
    for _ in range(STEPS):
        errors = softmax(priors + features @ corrections, 1.0) - truth
        corrections -= step @ (features.T @ errors + PENALTY * corrections)
    return _Fit(labels, signs, corrections, len(cases))


def _features(votes: Sequence[Vote], signs: dict[tuple[str, str | None], int]) -> NDArray[np.float64]:
    features = np.zeros(len(signs))
    for vote in votes:
        if (row := signs.get((vote.member, vote.verdict))) is not None:
            features[row] = 1.0 if vote.abstained else vote.confidence
    return features


def _prior(votes: Sequence[Vote], labels: Sequence[str]) -> NDArray[np.float64]:
    """From verdicts alone, as they are all that the ledger keeps."""
    cast = [Vote(v.verdict, v.confidence, member=v.member) for v in votes if not v.abstained]
    shares = pooled(cast, {vote.member: 1.0 for vote in cast})
    return np.array([np.log(shares.get(label, 0.0) + DOUBT) for label in labels])
