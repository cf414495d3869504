"""A network over an encoder's token states. Each hidden unit fires on its best token, wherever that stands.

A sentence's embedding is the mean of those states, in which the one word that tells two labels apart can drown.
"""

from collections.abc import Sequence

import numpy as np

from cogloop.memory.activation import softmax
from cogloop.skills.councils.routing.learner import Arrays, ClassifierKind, batches, dropout
from cogloop.skills.councils.routing.views import Array

UNITS = 512
EPOCHS = 8
BATCH = 64
RATE = 0.03
DECAY = 0.02
SMOOTHING = 0.05
INPUT_DROPOUT, UNIT_DROPOUT = 0.2, 0.3
GAIN = 0.02
"""Keeps the first scores small, whatever size Adam's steps give the weights."""


def fit(texts: Sequence[Array], targets: Array) -> Arrays:
    random = np.random.default_rng(0)
    sample = np.concatenate(list(texts[:: len(texts) // 1000 + 1]), dtype=np.float32)
    model = {
        "mean": sample.mean(axis=0),
        "scale": np.full(1, sample.std() + 1e-6, np.float32),
        "units": 0.3 * random.standard_normal((sample.shape[1], UNITS), np.float32),
        "weights": np.zeros((UNITS, targets.shape[1]), np.float32),
    }
    smoothed = targets * (1 - SMOOTHING) + SMOOTHING / targets.shape[1]
    moments = {name: np.zeros((2, *model[name].shape), np.float32) for name in ("units", "weights")}
    for step, (batch, left) in enumerate(batches(len(texts), BATCH, EPOCHS, random), 1):
        rate = RATE * min((1.001 - left) / 0.1, left / 0.9)
        for name, gradient in gradients(
            model, [texts[place] for place in batch], smoothed[batch], random
        ).items():
            _adam(model[name], gradient, moments[name], step, rate)
    return model


def score(model: Arrays, texts: Sequence[Array]) -> Array:
    peaks = [(_standard(model, [text]) @ model["units"]).max(axis=0) for text in texts]
    scores: Array = GAIN * np.maximum(peaks, 0) @ model["weights"]
    return scores


def gradients(model: Arrays, texts: Sequence[Array], targets: Array, random: np.random.Generator) -> Arrays:
    """Of the cross-entropy, under dropout."""
    lengths = list(map(len, texts))
    states = _standard(model, texts)
    states *= np.repeat(dropout((len(texts), states.shape[1]), INPUT_DROPOUT, random), lengths, axis=0)
    responses = states @ model["units"]
    peaks = np.stack([own.max(axis=0) for own in np.split(responses, np.cumsum(lengths)[:-1])])
    gates = dropout(peaks.shape, UNIT_DROPOUT, random) * (peaks > 0) * GAIN
    errors = (softmax((peaks * gates) @ model["weights"], 1.0).astype(np.float32) - targets) / len(texts)
    blame = np.repeat((errors @ model["weights"].T) * gates, lengths, axis=0)
    blame *= responses == np.repeat(peaks, lengths, axis=0)
    return {"units": states.T @ blame, "weights": (peaks * gates).T @ errors}


def _standard(model: Arrays, texts: Sequence[Array]) -> Array:
    states: Array = (np.concatenate(list(texts), dtype=np.float32) - model["mean"]) / model["scale"]
    return states


def _adam(weights: Array, gradient: Array, moments: Array, step: int, rate: float) -> None:
    """One step of Adam with decoupled weight decay, in place."""
    mean, square = moments
    mean += 0.1 * (gradient - mean)
    square += 0.01 * (gradient * gradient - square)
    weights *= 1 - rate * DECAY
    weights -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)


DETECTORS = ClassifierKind("tokens", fit, score, "its words in context")
