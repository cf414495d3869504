"""What the classifiers have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cogloop.skills.councils.routing.views import Array, View

Arrays = Mapping[str, Array]


class ClassifierKind(NamedTuple):
    """A fitted classifier is nothing but arrays, so it is stored as data."""

    view: View
    fit: Callable[[Sequence[Array], Array], Arrays]
    """From examples and their targets: a row for each, with 1 in the column of its label."""
    score: Callable[[Arrays, Sequence[Array]], Array]
    """A row for each text, highest in the column of the likeliest label."""
    evidence: str


def batches(count: int, size: int, epochs: int, random: np.random.Generator) -> Iterator[tuple[Array, float]]:
    """Shuffled batches, each with the share of the training that is still to come. Few examples get more epochs."""
    each = -(-count // size)
    epochs = max(epochs, -(-60 // each))
    for epoch in range(epochs):
        for number, batch in enumerate(np.array_split(random.permutation(count), each)):
            yield batch, 1 - (epoch * each + number) / (epochs * each)


def dropout(shape: tuple[int, ...], rate: float, random: np.random.Generator) -> Array:
    return (random.random(shape, np.float32) >= rate) / np.float32(1 - rate)
