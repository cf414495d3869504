"""The equations of ACT-R's declarative and procedural memory, as pure functions that broadcast.

Times are in seconds. A history of uses lies along the last axis, and NaN pads a short one.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogloop.errors import InputError

Floats = NDArray[np.float64]

__all__ = [
    "association", "base_level", "blend", "hybrid_base_level", "latency", "learn_utility", "logistic_noise",
    "optimized_base_level", "partial_matching", "retrieval_probability", "softmax", "spacing_decays", "spreading",
]  # fmt: skip

MINIMUM_AGE = 0.05
"""A use counts as at least this old, as in Lisp ACT-R; the trace of one made just now would be infinite."""
SMALLEST_DRAW = 2.0**-53


def traces(ages: ArrayLike, decay: ArrayLike = 0.5) -> Floats:
    """What is left of each use: age^-d, and nothing for NaN."""
    age, d = _floats(_age(ages)), _floats(decay)
    if d.ndim == 0 and d == 0.5:  # the usual decay, for which a root is several times faster than a power
        np.reciprocal(np.sqrt(age, out=age), out=age)
        return np.fmax(age, 0.0, out=age)
    return np.where(np.isnan(age), 0.0, age**-d)


def base_level(ages: ArrayLike, decay: ArrayLike = 0.5) -> Floats:
    """ln(sum of age^-d) (Anderson and Schooler, 1991); -inf with no uses. `decay` may differ by use."""
    return _log(traces(np.atleast_1d(ages), decay).sum(axis=-1))


def optimized_base_level(count: ArrayLike, lifetime: ArrayLike, decay: ArrayLike = 0.5) -> Floats:
    """ln(n / (1 - d)) - d ln(L), as if the n uses were spread evenly since the first, L ago."""
    d = _floats(decay)
    if np.any(d >= 1):
        raise InputError("The optimized base level needs a decay below 1.")
    return _log(_floats(count) / (1 - d)) - d * np.log(_age(lifetime))


def hybrid_base_level(
    recent_ages: ArrayLike, count: ArrayLike, lifetime: ArrayLike, decay: ArrayLike = 0.5
) -> Floats:
    """Petrov (2006): exact for the latest uses, with the rest of `count` spread evenly before them.

    `decay` broadcasts with `count` and `lifetime`.
    """
    recent, d = np.atleast_1d(_age(recent_ages)), _floats(decay)
    if np.any(d == 1):
        raise InputError("The hybrid base level needs a decay other than 1.")
    older = np.maximum(_floats(count) - (~np.isnan(recent)).sum(axis=-1), 0)
    edge = np.fmax.reduce(recent, axis=-1, initial=MINIMUM_AGE)
    first = np.maximum(_floats(lifetime), edge)
    apart = first - edge > 1e-9 * edge
    span = np.where(apart, first - edge, 1.0)
    mean_trace = np.where(apart, (first ** (1 - d) - edge ** (1 - d)) / ((1 - d) * span), edge**-d)
    return _log(traces(recent, d[..., None]).sum(axis=-1) + older * mean_trace)


def spacing_decays(times: ArrayLike, scale: ArrayLike, intercept: ArrayLike) -> Floats:
    """The decay of each use, c exp(B at that use) + a (Pavlik and Anderson, 2005), for `base_level`.

    `times` ascend along the last axis; `scale` and `intercept` broadcast with the other axes.
    """
    at, c, a = np.atleast_1d(_floats(times)), _floats(scale), _floats(intercept)
    decays = np.empty((*np.broadcast_shapes(at.shape[:-1], c.shape, a.shape), at.shape[-1]))
    for use in range(at.shape[-1]):
        strength = traces(at[..., use, None] - at[..., :use], decays[..., :use]).sum(axis=-1)
        decays[..., use] = c * strength + a
    return decays


def association(fan: ArrayLike, strength: ArrayLike, slots: ArrayLike = 1) -> Floats:
    """S - ln(fan / slots), never negative, and 0 for a chunk with no slot that holds the source.

    A source's fan is one more than the number of slots in memory that hold it (Anderson and Reder, 1999).
    """
    return np.maximum(_floats(strength) - _log(fan) + _log(slots), 0.0)


def spreading(associations: ArrayLike, attention: ArrayLike = 1.0) -> Floats:
    """The sum of W_j S_ji, with `attention` shared equally by the sources along the last axis."""
    strengths = np.atleast_1d(_floats(associations))
    return _floats(_floats(attention) * strengths.sum(axis=-1) / max(strengths.shape[-1], 1))


def partial_matching(similarities: ArrayLike, penalty: ArrayLike = 1.0) -> Floats:
    """P times the summed similarity, from -1 to 0, of the requested slots along the last axis."""
    return _floats(_floats(penalty) * np.atleast_1d(_floats(similarities)).sum(axis=-1))


def logistic_noise(rng: np.random.Generator, s: ArrayLike, shape: int | tuple[int, ...] = ()) -> Floats:
    """s ln(u / (1 - u)), whose variance is (pi s)^2 / 3."""
    u = np.maximum(rng.random(shape or np.shape(s)), SMALLEST_DRAW)
    return _floats(s) * _log(u / (1 - u))


def retrieval_probability(activation: ArrayLike, threshold: ArrayLike, s: ArrayLike) -> Floats:
    """The chance that noise leaves one chunk at or above the threshold. With s = 0 it is a step."""
    margin, scale = _floats(activation) - _floats(threshold), _floats(s)
    with np.errstate(over="ignore"):
        return np.where(scale > 0, 1 / (1 + np.exp(-margin / np.where(scale > 0, scale, 1.0))), margin >= 0)


def latency(
    activation: ArrayLike,
    factor: ArrayLike = 1.0,
    exponent: ArrayLike = 1.0,
    threshold: ArrayLike = -math.inf,
) -> Floats:
    """F exp(-f A). A failure takes as long as a retrieval at the threshold."""
    return _floats(factor) * np.exp(-_floats(exponent) * np.maximum(_floats(activation), _floats(threshold)))


def softmax(values: ArrayLike, temperature: ArrayLike) -> Floats:
    """Boltzmann weights along the last axis. Logistic noise of s acts like a temperature of sqrt(2) s."""
    scaled = np.atleast_1d(_floats(values)) / _floats(temperature)[..., None]
    weights = np.exp(scaled - scaled.max(axis=-1, keepdims=True))
    return _floats(weights / weights.sum(axis=-1, keepdims=True))


def blend(values: ArrayLike, activations: ArrayLike, temperature: ArrayLike) -> Floats:
    """The mean of `values` along the last axis, each weighted by its chance of retrieval (Lebiere, 1999)."""
    return _floats((softmax(activations, temperature) * _floats(values)).sum(axis=-1))


def learn_utility(
    utility: ArrayLike, reward: ArrayLike, delay: ArrayLike = 0.0, rate: ArrayLike = 0.2
) -> Floats:
    """U + alpha (R - delay - U), where `delay` runs from selection to reward (Fu and Anderson, 2006)."""
    return _floats(utility) + _floats(rate) * (_floats(reward) - _floats(delay) - _floats(utility))


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def _age(ages: ArrayLike) -> Floats:
    return np.maximum(_floats(ages), MINIMUM_AGE)


def _log(values: ArrayLike) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(_floats(values))
