"""The reader's record on requests that it had not yet learned from, and what that says of a new reading."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cogloop.cognition.reader.weights import Array, hashes

REMEMBERED = 1000
CAUTION = 1.0
"""Standard errors that are taken off. With a short record, or far from it, no reading is sure."""
TRAITS = 40
"""How many weights the traits of readings share."""
PRIOR = np.array([-1.0, 0.7, -0.5, *[0.0] * TRAITS])
"""Before any record: the weights of a constant, of the reader's own log-odds, of a strange word, and of traits."""
PRIOR_SPREAD = np.array([1.5, 0.5, 0.25, *[0.3] * TRAITS])
NEWTON_STEPS = 6


def signs_of(probability: float, strange: int, traits: Sequence[str]) -> Array:
    """What a reading is judged by. `traits` name what it has in common with others, such as its plan."""
    bounded = min(max(probability, 0.01), 0.999)
    counts = np.bincount(hashes(traits) % TRAITS, minlength=TRAITS)
    return np.array([1, np.log(bounded / (1 - bounded)), min(strange, 3), *counts])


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
        weights, covariance = self._fit
        return float(_logistic(signs @ weights - CAUTION * np.sqrt(signs @ covariance @ signs)))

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
