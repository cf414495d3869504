"""Fitting recall's weights: a conditional logit, in which a softmax over the candidates is to pick a right one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cogloop.memory.activation import Floats, softmax
from cogloop.memory.pool import Pool


class Choice(NamedTuple):
    features: Floats
    """A row for each candidate."""
    credit: Floats
    """How much of what is wanted each candidate is."""


def choice(pool: Pool, names: Sequence[str], credit: Sequence[float]) -> Choice:
    rows = np.array([pool.features.get(name, np.zeros(len(pool))) for name in names]).T
    return Choice(rows, np.array(credit, np.float64))


def fitted(
    choices: Sequence[Choice],
    names: Sequence[str],
    fixed: Mapping[str, float],
    shrinkage: float,
    *,
    any_one: bool,
) -> dict[str, float]:
    """The likeliest weights under a normal prior of precision `shrinkage`, by Newton's method.

    With `any_one`, it is enough to pick any candidate that has credit. Otherwise each is wanted.
    """
    usable = [one for one in choices if one.credit.any()]
    free = np.array([name not in fixed for name in names])
    weights = np.array([fixed.get(name, 0.0) for name in names])

    def loss(w: Floats) -> float:
        chances = ((one.credit, softmax(one.features @ w, 1.0) + 1e-300) for one in usable)
        surprise = -sum(np.log(credit @ p) if any_one else credit @ np.log(p) for credit, p in chances)
        return float(surprise + shrinkage * w @ w / 2)

    for _ in range(40):
        gradient, curvature = shrinkage * weights, shrinkage * np.eye(len(names))
        for features, credit in usable:
            chances = softmax(features @ weights, 1.0) + 1e-300
            wanted = credit * chances / (credit @ chances) if any_one else credit
            centred = features - chances @ features
            gradient -= wanted @ centred
            curvature += wanted.sum() * (centred.T * chances) @ centred
        step, before = np.zeros(len(names)), loss(weights)
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        if np.abs(step).max() < 2e-3:
            break
        while loss(weights - step) > before:
            step /= 2
        weights -= step
    return dict(zip(names, weights.tolist(), strict=True))
