"""One table of weights for every decision of the reader, and the choice among labels that it gives."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BITS = 20
LEAST_ERROR = 0.005
"""A smaller error changes no weight, which keeps the table sparse and learning quick."""
FIRST_SQUARES = 0.3
"""AdaGrad's sum starts above zero, so that a first small error makes a small step."""


def hashes(features: Iterable[str]) -> Array:
    return np.array([zlib.crc32(feature.encode(errors="replace")) for feature in features], np.uint32)


@lru_cache(maxsize=1024)
def columns(*labels: str) -> Array:
    """An odd multiplier for each label. With a feature's hash, it gives their weight's place in the table."""
    return hashes(labels) * np.uint32(2654435761) | np.uint32(1)


def cells(features: Array, labels: Array) -> Array:
    """For features in rows of F, the places of their weights for each label: an array of rows × labels × F."""
    return ((features[..., None, :] * labels[:, None]) >> np.uint32(32 - BITS)).astype(np.intp)


class Weights:
    """Features and labels are hashed, so new ones need no room and the table holds no text."""

    def __init__(self) -> None:
        self.values = np.zeros(1 << BITS, np.float32)
        self.squares = np.zeros(1 << BITS, np.float32)

    def scores(self, places: Array) -> Array:
        scores: Array = self.values.take(places).sum(axis=-1, dtype=np.float64)
        return scores

    def correct(self, places: Array, errors: Array, rate: float) -> None:
        """One step of AdaGrad (Duchi, Hazan and Singer, 2011). An error is the truth less the probability."""
        matters = np.abs(errors) > LEAST_ERROR
        touched, which = np.unique(places[matters], return_inverse=True)
        gradient = np.bincount(which.ravel(), np.repeat(errors[matters], places.shape[-1]), len(touched))
        self.squares[touched] += gradient**2
        self.values[touched] += rate * gradient / np.sqrt(FIRST_SQUARES + self.squares[touched])
        self.values[0] = 0  # the cell of every feature that was left out

    def choose(self, features: Array, labels: Sequence[str]) -> Array:
        """The probability of each label, by multinomial logistic regression."""
        scores = self.scores(cells(features, columns(*labels)))
        odds: Array = np.exp(scores - scores.max())
        return odds / float(odds.sum())

    def teach(self, features: Array, labels: Sequence[str], right: int, rate: float) -> None:
        errors = -self.choose(features, labels)
        errors[right] += 1
        self.correct(cells(features, columns(*labels)), errors, rate)
