"""The reader's record on requests that it had not yet learned from, and what that says of a new reading."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cogloop.cognition.reader.weights import Array, hashes

REMEMBERED = 2000
CAUTION = 1.0
"""Standard errors that are taken off. With a short record, or far from it, no reading is sure."""
MOST_RISK = 2.0
"""However good the others are, a reading may be wrong only this many times as often as is allowed of them all."""
TRAITS = 40
"""How many weights the traits of readings share."""
PRIOR = np.array([-1.0, 0.7, -0.5, -0.4, -0.2, *[0.0] * TRAITS])
"""Before any record, the weights of a constant, of the reader's own log-odds, of each doubt, and of traits."""
PRIOR_SPREAD = np.array([1.5, 0.5, 0.25, 0.15, 0.25, *[0.3] * TRAITS])
NEWTON_STEPS = 6


def signs_of(probability: float, strange: int, asks: bool, values: int, traits: Sequence[str]) -> Array:
    """What a reading is judged by. `traits` name what it has in common with others, such as its plan.

    Its doubts are its `strange` words, those again if the request is no question, and having no values.
    """
    bounded, strange = min(max(probability, 0.01), 0.999), min(strange, 3)
    doubts = strange, 0 if asks else strange, values == 0
    counts = np.bincount(hashes(traits) % TRAITS, minlength=TRAITS)
    return np.array([1, np.log(bounded / (1 - bounded)), *doubts, *counts])


class Record:
    """A Bayesian logistic regression of being right on a reading's signs, in Laplace's approximation."""

    def __init__(self, rows: Array | None = None) -> None:
        self.rows = np.zeros((0, len(PRIOR) + 1)) if rows is None else rows
        """For each reading its signs, and then 1 if it was right."""

    def add(self, signs: Array, right: bool) -> None:
        self.rows = np.vstack([self.rows[1 - REMEMBERED :], [*signs, right]])
        vars(self).pop("_fit", None)

    def chance(self, signs: Array) -> float:
        """A cautious estimate of how often such a reading is right."""
        return float(self._chances(signs))

    def reliability(self, signs: Array) -> float:
        """The share that is right, of this reading and those on record that are at least as sure.

        Acting wherever this reaches some share puts the threshold as low as the record allows for that share.
        """
        own, others = self.chance(signs), self._chances(self.rows[:, :-1])
        return min(float(np.mean([own, *others[others >= own]])), 1 - (1 - own) / MOST_RISK)

    def _chances(self, signs: Array) -> Array:
        weights, covariance = self._fit
        return _logistic(signs @ weights - CAUTION * np.sqrt((signs @ covariance * signs).sum(axis=-1)))

    @cached_property
    def _fit(self) -> tuple[Array, Array]:
        signs, right = self.rows[:, :-1], self.rows[:, -1]
        weights, firmness = np.zeros(len(PRIOR)), np.diag(PRIOR_SPREAD**-2)
        for _ in range(NEWTON_STEPS):
            expected = _logistic(signs @ weights)
            covariance = np.linalg.inv(firmness + (signs.T * expected * (1 - expected)) @ signs)
            weights = weights + covariance @ (signs.T @ (right - expected) - firmness @ (weights - PRIOR))
        return weights, covariance


def _logistic(log_odds: Array) -> Array:
    chance: Array = (1 + np.tanh(log_odds / 2)) / 2
    return chance
