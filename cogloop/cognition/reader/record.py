"""The reader's record on requests that it had not yet learned from, and what that says of a new reading."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from cogloop.cognition.reader.weights import Array

REMEMBERED = 1000
CAUTION = 1.0
"""Standard errors that are taken off. With a short record, or far from it, no reading is sure."""
PRIOR = np.array([-1.0, 0.7, -0.5])
"""Before any record: the weights of a constant, of the reader's own log-odds, and of each strange word."""
PRIOR_SPREAD = np.array([1.5, 0.5, 0.25])
NEWTON_STEPS = 8


class Record:
    """A Bayesian logistic regression of being right on a reading's signs, in Laplace's approximation."""

    def __init__(self, rows: Iterable[Sequence[float]] = ()) -> None:
        self.rows = [tuple(row) for row in rows]
        """For each reading: its probability, its strange words, and 1 if it was right."""

    def add(self, probability: float, strange: int, right: bool) -> None:
        self.rows = [*self.rows[1 - REMEMBERED :], (probability, strange, float(right))]
        vars(self).pop("_fit", None)

    def chance(self, probability: float, strange: int) -> float:
        """A cautious estimate of how often such a reading is right."""
        weights, covariance = self._fit
        signs = _signs(np.array([[probability, strange]]))[0]
        return float(_logistic(signs @ weights - CAUTION * np.sqrt(signs @ covariance @ signs)))

    @cached_property
    def _fit(self) -> tuple[Array, Array]:
        rows = np.array(self.rows).reshape(-1, 3)
        signs, right = _signs(rows), rows[:, 2]
        weights, firmness = np.zeros(len(PRIOR)), np.diag(PRIOR_SPREAD**-2)
        for _ in range(NEWTON_STEPS):
            expected = _logistic(signs @ weights)
            covariance = np.linalg.inv(firmness + (signs.T * expected * (1 - expected)) @ signs)
            weights = weights + covariance @ (signs.T @ (right - expected) - firmness @ (weights - PRIOR))
        return weights, covariance


def _signs(rows: Array) -> Array:
    probability = rows[:, 0].clip(0.01, 0.999)
    return np.column_stack(
        [np.ones(len(rows)), np.log(probability / (1 - probability)), rows[:, 1].clip(0, 3)]
    )


def _logistic(log_odds: Array) -> Array:
    chance: Array = (1 + np.tanh(log_odds / 2)) / 2
    return chance
