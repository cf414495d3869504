"""Finds a plan's values in a request: a semi-Markov conditional random field (Sarawagi and Cohen, 2004).

Each stretch of tokens has a score for each tag, and an untagged token scores 0. A tagging's probability is
proportional to the exponential of the sum of its scores.
"""

from collections.abc import Container, Sequence
from functools import lru_cache

import numpy as np

from cogloop.cognition.reader.example import Span
from cogloop.cognition.reader.features import SpanFeatures
from cogloop.cognition.reader.weights import Array, Weights, cells, columns, scores

RATE = 0.2
LEAST_PROBABILITY = 0.002
"""Of a tagging that is listed."""
STRANGE_ODDS = 0.35
HIGHEST_SCORE = 11.0
"""For each token of a stretch, so that the longest request's odds still fit in a float."""


class Lattice:
    """Every way to tag one request with the tags of one form. `scale` multiplies the table's weights."""

    def __init__(
        self, table: Array, features: SpanFeatures, form: str, tags: Sequence[str], scale: float = 1.0
    ) -> None:
        self._tags = tags
        self._count = len(features.first)
        self._starts, self._ends = starts, ends = _stretches(self._count)
        # A tag's weights serve every plan with a parameter of that name. The last column serves all tags of this plan.
        labels = columns(*tags, f"any value of {form}")
        self._places = [cells(part, labels) for part in features]
        first, last, inside, whole = (scale * scores(table, places) for places in self._places)
        before = np.vstack([np.zeros(len(labels)), inside.cumsum(axis=0)])
        sums = first[starts] + last[ends - 1] + before[ends] - before[starts] + whole
        highest = HIGHEST_SCORE * (ends - starts + 2)[:, None]
        self._odds = np.exp(np.minimum(sums[:, :-1] + sums[:, -1:], highest))

    def taggings(
        self, tagged: Container[int] = (), untagged: Container[int] = (), strange: Container[int] = ()
    ) -> list[tuple[float, tuple[Span, ...]]]:
        """The likely ones with their probabilities, given that some tokens are known to be tagged, or not.

        A `strange` token is likelier to be tagged than its features say.
        """
        tokens = range(self._count)
        barred = np.cumsum([0, *(at in untagged for at in tokens)])
        odds = self._odds * (barred[self._ends] == barred[self._starts])[:, None]
        passing = np.array([0.0 if at in tagged else STRANGE_ODDS if at in strange else 1.0 for at in tokens])
        onward = self._paths(odds, passing)[:, -1]
        if not 0 < onward[0] < np.inf:
            return []
        reach = np.where(onward > 0, onward, 1.0)
        steps: list[list[tuple[float, int, tuple[Span, ...]]]] = [
            [(passing[at] * onward[at + 1] / reach[at], at + 1, ())] for at in tokens
        ]
        chances = odds * (onward[self._ends] / reach[self._starts])[:, None]
        for row, column in np.argwhere(chances > LEAST_PROBABILITY):
            span = Span(int(self._starts[row]), int(self._ends[row]), self._tags[column])
            steps[span.start].append((chances[row, column], span.end, (span,)))
        found = []
        begun: list[tuple[float, int, tuple[Span, ...]]] = [(1.0, 0, ())]
        while begun:
            probability, at, spans = begun.pop()
            if at == self._count:
                found.append((float(probability), spans))
                continue
            for chance, end, more in steps[at]:
                if probability * chance > LEAST_PROBABILITY:
                    begun.append((probability * chance, end, spans + more))
        return sorted(found, reverse=True)

    def teach(self, weights: Weights, spans: Sequence[Span]) -> None:
        paths = self._paths(self._odds, np.ones(self._count))
        if not np.isfinite(paths[0, -1]):
            return
        errors = -self._odds * (paths[0, self._starts] * (paths[self._ends, -1] / paths[0, -1]))[:, None]
        for span in spans:
            errors[(self._starts == span.start) & (self._ends == span.end), self._tags.index(span.tag)] += 1
        whole = np.hstack([errors, errors.sum(axis=1, keepdims=True)])
        tokens = np.arange(self._count)[:, None]
        first, last = (self._starts == tokens) @ whole, (self._ends - 1 == tokens) @ whole
        inside = (first - last).cumsum(axis=0) + last
        for places, error in zip(self._places, (first, last, inside, whole), strict=True):
            weights.correct(places, error, RATE)

    def _paths(self, odds: Array, passing: Array) -> Array:
        """For each two places between tokens, the summed odds of all ways to tag what lies between them."""
        steps = np.diag(passing, 1)
        steps[self._starts, self._ends] += odds.sum(axis=1)
        return np.linalg.inv(np.eye(self._count + 1) - steps)  # I + S + S² + …


@lru_cache(maxsize=128)
def _stretches(count: int) -> tuple[Array, Array]:
    starts, ends = np.triu_indices(count + 1, 1)
    return starts, ends
