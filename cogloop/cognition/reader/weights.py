"""One table of weights for every decision of the reader, and the choice among labels that it gives."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BITS = 20
LEAST_ERROR = 0.01
"""A smaller error changes no weight, which keeps the table sparse and learning quick."""
FIRST_SQUARES = 0.3
"""AdaGrad's sum starts above zero, so that a first small error makes a small step."""


def hashes(features: Iterable[str]) -> Array:
    encoded = "\0".join(features).encode(errors="replace").split(b"\0")
    return np.fromiter(map(zlib.crc32, encoded), np.uint32, len(encoded))


@lru_cache(maxsize=1024)
def columns(*labels: str) -> Array:
    """An odd multiplier for each label. With a feature's hash, it gives their weight's place in the table."""
    return hashes(labels) * np.uint32(2654435761) | np.uint32(1)


def cells(features: Array, labels: Array) -> Array:
    """For features in rows of F, the places of their weights for each label: an array of rows × labels × F."""
    mixed: Array = features[..., None, :] * labels[:, None]
    return (mixed >> np.uint32(32 - BITS)).astype(np.intp)


def stacked(rows: Sequence[Array]) -> Array:
    """Rows of features as one array. Short ones are padded with 0, whose weight is always 0."""
    padded = np.zeros((len(rows), max(map(len, rows))), np.uint32)
    for at, row in enumerate(rows):
        padded[at, : len(row)] = row
    return padded


def scores(table: Array, places: Array) -> Array:
    sums: Array = table.take(places).sum(axis=-1).astype(np.float64)
    return sums


def choice(table: Array, features: Array, labels: Sequence[str], scale: float) -> Array:
    """The probability of each label, by multinomial logistic regression."""
    return _softmax(scale * scores(table, cells(features, columns(*labels))))


class Weights:
    """Features and labels are hashed, so new ones need no room and the table holds no text.

    Learning changes the `recent` weights. Reading uses the `settled` ones, their running mean, which the
    last few examples sway less.
    """

    def __init__(self) -> None:
        self.tables = np.zeros((3, 1 << BITS), np.float32)
        self.recent, self.settled, self.squares = self.tables

    def correct(self, places: Array, errors: Array, rate: float) -> None:
        """One step of AdaGrad (Duchi, Hazan and Singer, 2011). An error is the truth less the probability."""
        matters = np.abs(errors) > LEAST_ERROR
        touched = places[matters].ravel()
        gradient = np.repeat(errors[matters].astype(np.float32), places.shape[-1])
        np.add.at(self.squares, touched, gradient**2)
        np.add.at(self.recent, touched, rate * gradient / np.sqrt(FIRST_SQUARES + self.squares[touched]))
        self.recent[0] = 0  # the cell of every feature that was left out

    def teach_choice(self, features: Array, labels: Sequence[str], right: Sequence[int], rate: float) -> None:
        """`features` has a row for each example, and `right` the number of each one's label."""
        places = cells(features, columns(*labels))
        errors = -_softmax(scores(self.recent, places))
        errors[range(len(right)), right] += 1
        self.correct(places, errors, rate)

    def settle(self, share: float) -> None:
        """Move the settled weights this share of the way to the recent ones."""
        self.settled += share * (self.recent - self.settled)


def _softmax(sums: Array) -> Array:
    odds = np.exp(sums - sums.max(axis=-1, keepdims=True))
    shares: Array = odds / odds.sum(axis=-1, keepdims=True)
    return shares
