"""The candidates of one recall, as they pass from one ranking to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from cogloop.memory.activation import Floats
from cogloop.memory.passages import Passage
from cogloop.memory.signals import Features


@dataclass(frozen=True)
class Pool:
    passages: Sequence[Passage]
    features: Features
    """Each has one value for each passage."""
    by_meaning: bool = False
    """Whether an embedding model took part."""

    def __len__(self) -> int:
        return len(self.passages)

    def signals(self, weights: Mapping[str, float]) -> dict[str, Floats]:
        """What each signal adds to the scores."""
        signals: dict[str, Floats] = {}
        for name, values in self.features.items():
            if name in weights:
                signal = name.partition(".")[0]
                signals[signal] = signals.get(signal, 0.0) + weights[name] * values
        return signals

    def scores(self, weights: Mapping[str, float]) -> Floats:
        return np.asarray(sum(self.signals(weights).values(), np.zeros(len(self))))

    def best(self, weights: Mapping[str, float], k: int | None = None) -> Self:
        """The k with the highest scores, or all, the best first. Of equals, the one that was stored later is."""
        order = np.lexsort((np.array([passage.id for passage in self.passages]), self.scores(weights)))
        return self.at(order[::-1][:k].tolist())

    def at(self, places: Sequence[int]) -> Self:
        features = {name: values[list(places)] for name, values in self.features.items()}
        return replace(self, passages=[self.passages[place] for place in places], features=features)

    def adding(self, features: Mapping[str, ArrayLike]) -> Self:
        added = {name: np.asarray(values, np.float64) for name, values in features.items()}
        return replace(self, features=self.features | added)
