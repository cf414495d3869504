"""A linear support vector machine on TF-IDF, one label against the rest.

It has the squared hinge loss, and is fitted by dual coordinate descent for all labels at once.
"""

from collections.abc import Sequence

import numpy as np

from cogloop.skills.councils.routing.learner import Arrays, ClassifierKind
from cogloop.skills.councils.routing.views import Array

MOST_WEIGHTS = 8_000_000
EPOCHS = 6
SLACK = 0.5
"""1 / 2C, in the usual notation."""
BIAS = -1.0
"""Fixed, as most labels are wrong for any text."""

Sparse = tuple[Array, Array]
"""The columns of a text's features, and their values."""


def fit(texts: Sequence[Array], targets: Array) -> Arrays:
    hashes, spread = np.unique(np.concatenate([text[0] for text in texts]), return_counts=True)
    kept = np.sort(np.argsort(-spread, kind="stable")[: MOST_WEIGHTS // targets.shape[1]])
    rarity = np.log((1 + len(texts)) / (1 + spread[kept]), dtype=np.float32) + 1
    model = {"hashes": hashes[kept], "rarity": rarity, "rarest": rarity.max(keepdims=True)}
    rows = [_weighted(model, text) for text in texts]
    weights = np.zeros((len(kept), targets.shape[1]), np.float32)
    signs, duals = 2 * targets - 1, np.zeros_like(targets)
    random = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for place in random.permutation(len(texts)).tolist():
            (columns, values), sign, dual = rows[place], signs[place], duals[place]
            gradient = sign * (values @ weights[columns] + BIAS) - 1 + SLACK * dual
            change = np.maximum(-gradient / (1 + SLACK), -dual)
            dual += change
            weights[columns] += values[:, None] * (sign * change)
    return {**model, "weights": weights}


def score(model: Arrays, texts: Sequence[Array]) -> Array:
    rows = (_weighted(model, text) for text in texts)
    return np.array([values @ model["weights"][columns] for columns, values in rows])


def _weighted(model: Arrays, text: Array) -> Sparse:
    """Unknown features count in the length, so a text that is mostly strange has little to say."""
    hashes, counts = text
    columns = np.minimum(np.searchsorted(model["hashes"], hashes), len(model["hashes"]) - 1)
    known = model["hashes"][columns] == hashes
    rarity = np.where(known, model["rarity"][columns], model["rarest"])
    values = (1 + np.log(counts, dtype=np.float32)) * rarity
    return columns[known], values[known] / max(float(np.linalg.norm(values)), 1e-9)


WORDS = ClassifierKind("words", fit, score, "its words and word pairs")
LETTERS = ClassifierKind("letters", fit, score, "its runs of letters")
