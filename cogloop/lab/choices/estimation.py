"""Finding each person's parameters: within a population that is fitted with them, or by maximum likelihood.

All work is on points, which have each free parameter's logit between its bounds.
"""

from functools import partial

import numpy as np

from cogloop.errors import require
from cogloop.lab.checkpoint import Arrays
from cogloop.lab.choices.model import ChoiceModel, log_likelihoods, replay
from cogloop.lab.choices.trials import Trials
from cogloop.lab.workers import Workers
from cogloop.memory.activation import Floats

PRIOR_VARIANCE = 0.4
"""Between people, before any are seen."""
PRIOR_PEOPLE = 6
"""How many people that guess counts for. It keeps a small sample from finding correlations in noise."""
MEAN_VARIANCE = 4.0
"""Of the population's mean about the starting values, before any are seen."""
STEP = 0.5
"""How far a round moves toward its new estimate. The last rounds move half as far, to average out their noise."""
RESTRAINT = 0.15
"""Damps the step of the population's mean in directions that the choices say little about."""
ROUNDS_SAVED_TOGETHER = 10
STARTS = 200
EDGE = 8.0
"""The furthest that a maximum of likelihood is looked for. It is within a thousandth of a bound."""
NUDGE = 1e-5


def hierarchical(
    model: ChoiceModel, trials: Trials, rounds: int, seed: int, pool: Workers, key: str
) -> Arrays:
    """Variational EM, with a normal population and a normal posterior for each person.

    Each round tries the model at points around each person's estimate, takes a natural-gradient step from what
    it finds there (Khan et al., 2018), and fits the population to the posteriors (Huys et al., 2011).
    """
    people, size = len(trials), len(model.free)
    state = {
        "mean": model.start,
        "covariance": PRIOR_VARIANCE * np.eye(size),
        "points": np.tile(model.start, (people, 1)),
        "information": np.tile(10 / PRIOR_VARIANCE * np.eye(size), (people, 1, 1)),
    }

    def improved(state: Arrays, numbers: range) -> Arrays:
        for number in numbers:
            rng, step = np.random.default_rng([seed, number]), STEP if number < 0.7 * rounds else STEP / 2
            state = _people_step(model, trials, state, rng, step, number == 0, pool)
            if number > 1:
                state = _population_step(state, model.start, step)
        return state

    for first in range(0, rounds, ROUNDS_SAVED_TOGETHER):
        numbers = range(first, min(first + ROUNDS_SAVED_TOGETHER, rounds))
        batches = len(numbers) * len(trials.batches(model.batch))
        state = pool.once(f"{key} {first}", batches, partial(improved, state, numbers))
    precision, errors = _posteriors(state)
    certainty = (
        people * (precision - precision @ errors.mean(axis=0) @ precision) + np.eye(size) / MEAN_VARIANCE
    )
    return state | {"errors": errors, "mean_error": np.linalg.inv(certainty)}


def maximum_likelihood(model: ChoiceModel, trials: Trials, seed: int, pool: Workers, key: str) -> Arrays:
    """Each person by themselves, with errors from the Fisher information. The population is that of the estimates."""
    batches = trials.batches(model.batch)
    calls = {
        f"{key} {n}": partial(_climb, model, trials.take(places), seed) for n, places in enumerate(batches)
    }
    found, order = pool.each_once(calls), np.concatenate(batches).argsort()
    points, information = (
        np.concatenate([one[name] for one in found])[order] for name in ("points", "information")
    )
    apart, ridge = points - points.mean(axis=0), np.eye(len(model.free))
    covariance = (apart.T @ apart + PRIOR_VARIANCE * ridge) / len(points)
    return {
        "mean": points.mean(axis=0),
        "covariance": covariance,
        "mean_error": covariance / len(points),
        "points": points,
        "errors": np.linalg.inv(information + ridge / EDGE**4),
    }


def _posteriors(state: Arrays) -> tuple[Floats, Floats]:
    """The population's precision, and the covariance of each person's posterior."""
    precision = np.asarray(np.linalg.inv(state["covariance"]), np.float64)
    return precision, np.asarray(np.linalg.inv(state["information"] + precision), np.float64)


def _people_step(
    model: ChoiceModel,
    trials: Trials,
    state: Arrays,
    rng: np.random.Generator,
    step: float,
    afresh: bool,
    pool: Workers,
) -> Arrays:
    points, size = state["points"], len(model.free)
    precision, errors = _posteriors(state)
    # Probes at this radius, along axes turned at random, see the posterior as draws from it would.
    axes = np.sqrt(size) * np.linalg.cholesky(errors) @ np.linalg.qr(rng.standard_normal(errors.shape)).Q
    batches = trials.batches(model.batch)
    probed = pool.gather(partial(_probe, model, trials.take(b), points[b], axes[b]) for b in batches)
    order = np.concatenate(batches).argsort()
    slope, information = (np.concatenate(part)[order] for part in zip(*probed, strict=True))
    state = state | {
        "information": information if afresh else (1 - step) * state["information"] + step * information
    }
    slope -= (points - state["mean"]) @ precision
    move = np.linalg.solve(state["information"] + precision, slope[..., None])[..., 0]
    # A move goes no further than the probes looked.
    reach = np.sqrt(np.maximum(np.vecdot(move, slope) / size, 1))
    return state | {"points": points + step * move / reach[:, None]}


def _population_step(state: Arrays, start: Floats, step: float) -> Arrays:
    """A Newton step for the mean, which takes each person along as far as their own choices allow."""
    points, mean = state["points"], state["mean"]
    precision, errors = _posteriors(state)
    slope = precision @ (points.mean(axis=0) - mean) - (mean - start) / (MEAN_VARIANCE * len(points))
    curvature = (1 + RESTRAINT) * precision - precision @ errors.mean(axis=0) @ precision
    move = step * np.linalg.solve(curvature, slope)
    points = points + errors @ (precision @ move)
    apart = points - points.mean(axis=0)
    scatter = apart.T @ apart + errors.sum(axis=0) + PRIOR_PEOPLE * PRIOR_VARIANCE * np.eye(len(mean))
    return state | {
        "points": points,
        "mean": mean + move,
        "covariance": scatter / (len(points) + PRIOR_PEOPLE),
    }


def _probe(
    model: ChoiceModel, trials: Trials, points: Floats, axes: Floats, dtype: type = np.float32
) -> tuple[Floats, Floats]:
    """The slope of each person's log likelihood and their Fisher information, from both ends of each axis."""
    people, size = points.shape
    chances = replay(model, points[:, None] + np.concatenate([axes.mT, -axes.mT], axis=1), trials, dtype)
    totals = log_likelihoods(chances, trials).sum(axis=(1, 2), dtype=np.float64)
    # The information is four times the squared change in the roots of the chances.
    roots = np.sqrt(chances, out=chances)
    roots -= roots.mean(axis=-1, keepdims=True)
    roots[trials.responses < 0] = 0
    changes = roots.reshape(people, -1, 2 * size)
    products = changes.mT @ changes
    inverse = np.linalg.inv(axes)
    slope = inverse.mT @ (totals[:, :size] - totals[:, size:])[..., None] / 2
    return slope[..., 0], inverse.mT @ (2 * (products[:, :size, :size] + products[:, size:, size:])) @ inverse


def _climb(model: ChoiceModel, trials: Trials, seed: int) -> Arrays:
    """People share no parameter, so one search of the sum of their likelihoods finds the maximum of each."""
    people, size = len(trials), len(model.free)

    def totals(points: Floats) -> Floats:
        return np.asarray(log_likelihoods(replay(model, points, trials, np.float64), trials).sum(axis=(1, 2)))

    def loss_and_slope(flat: Floats) -> tuple[float, Floats]:
        losses = -totals(flat.reshape(people, 1, size) + NUDGE * np.eye(size + 1, size, -1))
        return losses[:, 0].sum(), ((losses[:, 1:] - losses[:, :1]) / NUDGE).ravel()

    starts = model.start + np.random.default_rng(seed).standard_normal((STARTS, size))
    best = starts[totals(starts[None]).argmax(axis=1)]
    found = require("scipy.optimize", "lab").minimize(
        loss_and_slope,
        best.ravel(),
        jac=True,
        method="L-BFGS-B",
        bounds=[(-EDGE, EDGE)] * best.size,
        options={"ftol": 1e-6},
    )
    points = found.x.reshape(people, size)
    axes = np.tile(NUDGE * np.eye(size), (people, 1, 1))
    return {"points": points, "information": _probe(model, trials, points, axes, np.float64)[1]}
