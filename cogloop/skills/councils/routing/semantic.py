"""Two classifiers of a text's embedding: kernel ridge regression, and nearest neighbours."""

from collections.abc import Sequence

import numpy as np

from cogloop.models.embeddings import unit
from cogloop.skills.councils.routing.learner import Arrays, ClassifierKind
from cogloop.skills.councils.routing.views import Array

SHARPNESS = 2.5
RIDGE = 0.05
MOST_CENTRES = 16_000
"""In one system of equations, whose factor then takes 0.5 GB. More examples make several, which are averaged."""
BLOCK = 512
NEIGHBOURS = 3


def fit_kernel(texts: Sequence[Array], targets: Array) -> Arrays:
    mean = np.mean(texts, axis=0)
    centres = unit(np.array(texts) - mean)
    weights = np.zeros_like(targets)
    parts = -(-len(texts) // MOST_CENTRES)
    for part in np.array_split(np.random.default_rng(0).permutation(len(texts)), parts):
        weights[part] = solve_ridge(centres[part], targets[part]) / parts
    return {"mean": mean, "centres": centres, "weights": weights}


def score_kernel(model: Arrays, texts: Sequence[Array]) -> Array:
    scores: Array = kernel(unit(np.array(texts) - model["mean"]), model["centres"]) @ model["weights"]
    return scores


def kernel(left: Array, right: Array) -> Array:
    """The Gaussian kernel of unit vectors."""
    closeness: Array = np.exp(SHARPNESS * (left @ right.T - 1))
    return closeness


def solve_ridge(centres: Array, targets: Array) -> Array:
    """Solve (K + RIDGE·I) x = targets by a Cholesky factorisation in blocks.

    NumPy's own solver works in double precision on a copy of the whole matrix, which takes eight times the memory.
    """
    factor: list[tuple[slice, Array, Array]] = []
    solution = targets.copy()
    for start in range(0, len(centres), BLOCK):
        own = slice(start, start + BLOCK)
        row = kernel(centres[own], centres[: own.stop])
        for earlier, left, inverse in factor:
            row[:, earlier] = (row[:, earlier] - row[:, : earlier.start] @ left.T) @ inverse.T
        left = row[:, :start]
        diagonal = row[:, start:] + RIDGE * np.eye(len(row)) - left @ left.T
        inverse = np.linalg.inv(np.linalg.cholesky(diagonal)).astype(np.float32)
        solution[own] = inverse @ (solution[own] - left @ solution[:start])
        factor.append((own, left, inverse))
    for own, left, inverse in reversed(factor):
        solution[own] = inverse.T @ solution[own]
        solution[: own.start] -= left.T @ solution[own]
    return solution


def fit_neighbours(texts: Sequence[Array], targets: Array) -> Arrays:
    """The directions in which the examples of one label differ are shrunk, since they say little of the label."""
    vectors, labels, sizes = np.array(texts), targets.argmax(axis=1), targets.sum(axis=0)
    scatter = vectors - (targets.T @ vectors / sizes[:, None])[labels]
    variances, directions = np.linalg.eigh(scatter.T @ scatter / len(vectors))
    shrinking = (directions / np.sqrt(np.abs(variances) + variances.mean() + 1e-4)).astype(np.float32)
    examples = unit((vectors - vectors.mean(axis=0)) @ shrinking)[np.argsort(labels, kind="stable")]
    return {
        "mean": vectors.mean(axis=0),
        "shrinking": shrinking,
        "examples": examples,
        "ends": sizes.cumsum().astype(np.int64),
    }


def score_neighbours(model: Arrays, texts: Sequence[Array]) -> Array:
    closeness = unit((np.array(texts) - model["mean"]) @ model["shrinking"]) @ model["examples"].T
    by_label = np.split(closeness, model["ends"][:-1], axis=1)
    return np.stack([np.sort(own)[:, -NEIGHBOURS:].mean(axis=1) for own in by_label], axis=1)


KERNEL = ClassifierKind("vectors", fit_kernel, score_kernel, "its meaning as a whole")
NEAREST = ClassifierKind("vectors", fit_neighbours, score_neighbours, "the nearest examples")
