"""Simulated participants, each with a random stream of their own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogloop.memory.activation import Floats, logistic_noise


@dataclass(frozen=True)
class Population:
    """Participants `first` to `first + size - 1` of a seed. Every draw has them along its first axis.

    A participant's stream depends on the seed and their number alone, so they behave the same in a population
    of any size and on any worker.
    """

    size: int
    seed: int = 0
    first: int = 0
    label: str = ""

    def __len__(self) -> int:
        return self.size

    @cached_property
    def streams(self) -> list[np.random.Generator]:
        return [
            np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(number, *self.label.encode())))
            for number in range(self.first, self.first + self.size)
        ]

    def group(self, label: str) -> "Population":
        """As many other people, for one condition of a between-subjects design."""
        return replace(self, label=f"{self.label}/{label}")

    def uniform(self, *shape: int) -> Floats:
        return np.array([stream.random(shape) for stream in self.streams])

    def noise(self, s: float, *shape: int) -> Floats:
        """Logistic noise of scale `s`."""
        return np.array([logistic_noise(stream, s, shape) for stream in self.streams])

    def orders(self, *shape: int) -> NDArray[np.intp]:
        """Random permutations along the last axis."""
        return self.uniform(*shape).argsort(axis=-1)

    def each(
        self, participant: Callable[[np.random.Generator], Mapping[str, ArrayLike]]
    ) -> dict[str, Floats]:
        """Run participants one at a time, for a task that cannot be vectorised, and stack their scores."""
        scores = [participant(stream) for stream in self.streams]
        return {name: np.array([one[name] for one in scores], dtype=np.float64) for name in scores[0]}


def mean_where(values: ArrayLike, counted: ArrayLike, axis: int = -1) -> Floats:
    """The mean of the counted values, or NaN where there are none."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.where(counted, values, 0.0).sum(axis) / np.sum(counted, axis), dtype=np.float64)
