"""Whether a model of choices can be trusted: held-out likelihood, parameter recovery and predictive checks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypedDict, Unpack

import numpy as np

from cogloop.errors import InputError
from cogloop.lab.choices.fitted import ChoiceFit, fit, load_model
from cogloop.lab.choices.model import ChoiceModel
from cogloop.lab.choices.prediction import draws_from
from cogloop.lab.choices.trials import Trials
from cogloop.lab.choices.world import simulate, trials_in, yoked
from cogloop.lab.plots import curves
from cogloop.lab.population import mean_where
from cogloop.lab.results import Series, figure
from cogloop.lab.validation import Recovery
from cogloop.lab.workers import Workers
from cogloop.memory.activation import Floats
from cogloop.text.display import RowTable, Tabular

FOLDS = 3
REPLICATES = 40
MOST_BINS = 10
REWARD_BINS = 5


class ChoiceSearch(TypedDict, total=False):
    method: str
    rounds: int


@dataclass(frozen=True, eq=False)
class HeldOut(Tabular):
    """`surprise` is each person's negative log likelihood under each model, when others were fitted."""

    trials: Trials
    surprise: dict[str, Floats]

    def table(self) -> RowTable:
        """A row for each model, the best first. `error` is the standard error, over people, of `behind`."""
        ranked = sorted(self.surprise.items(), key=lambda pair: pair[1].sum())
        rows = [
            {"model": name, "nats": per_choice(surprise, self.trials)[0], "behind": behind, "error": error}
            for name, surprise in ranked
            for behind, error in [per_choice(surprise - ranked[0][1], self.trials)]
        ]
        return RowTable(rows, "Nats a choice of people who were held out")

    def by_participant(self) -> RowTable:
        return RowTable(
            {"participant": person, "model": name, "choices": int(count), "nats": float(total / count)}
            for name, surprise in self.surprise.items()
            for person, count, total in zip(self.trials.people, self.trials.choices, surprise, strict=True)
        )


@dataclass(frozen=True, eq=False)
class PredictiveCheck(Tabular):
    """For each curve, people's figures, and the mean and the 95% range of those of simulated samples like them."""

    title: str
    series: dict[str, Series]

    def table(self) -> RowTable:
        return RowTable(
            {"series": name, "x": x, "level": level}
            | {column: figure(getattr(series, column)[row]) for column in ("model", "low", "high", "human")}
            for name, series in self.series.items()
            for row, cell in enumerate(series.conditions)
            for x, level in cell.items()
        )

    def plot(self) -> Any:
        return curves(self.series, self.title)


def per_choice(totals: Floats, trials: Trials) -> tuple[float, float]:
    """The mean for a choice of each person's total, and its standard error over people."""
    choices = trials.choices
    mean = totals.sum() / choices.sum()
    return float(mean), float(np.std(totals - mean * choices, ddof=1) * np.sqrt(len(choices)) / choices.sum())


def compare(
    trials: Trials,
    models: Sequence[ChoiceModel | str | Path],
    *,
    folds: int = FOLDS,
    seed: int = 0,
    workers: Workers | None = None,
    **search: Unpack[ChoiceSearch],
) -> HeldOut:
    """Deal the people into folds, and predict each fold's choices by each model as fitted to the other folds."""
    loaded = [load_model(model) for model in models]
    if len(loaded) < 2 or len({model.name for model in loaded}) < len(loaded):
        raise InputError("A comparison needs at least two models, each with a name of its own.")
    if not 2 <= folds <= len(trials) or seed < 0:
        raise InputError(f"{len(trials)} people cannot be dealt into {folds} folds with the seed {seed}.")
    dealt = np.random.default_rng(seed).permutation(len(trials)) % folds
    surprise = {model.name: np.zeros(len(trials)) for model in loaded}
    with workers or Workers() as pool:
        for fold in range(folds):
            seen, unseen = (trials.take(np.flatnonzero(who)) for who in (dealt != fold, dealt == fold))
            for model in loaded:
                found = fit(seen, model, seed=seed, workers=pool, **search)
                surprise[model.name][dealt == fold] = found.predict(unseen, pool).surprise
    return HeldOut(trials, surprise)


def recover(
    found: ChoiceFit, *, seed: int = 0, workers: Workers | None = None, **search: Unpack[ChoiceSearch]
) -> Recovery:
    """Put people drawn from the population in the real people's places, and fit their choices afresh."""
    trials, model = found.fitted_trials(), found.model
    true = draws_from(found.mean, found.covariance, len(trials), [seed, 1])
    again = fit(
        _replicate(model, true, trials, np.random.default_rng([seed, 2])),
        model,
        seed=seed,
        workers=workers,
        **search,
    )
    shown = [list(model.free).index(name) for name in again.model.free]
    return Recovery(
        tuple(again.model.free), model.values_at(true)[:, shown], again.model.values_at(again.points)
    )


def check(
    found: ChoiceFit, *, replicates: int = REPLICATES, seed: int = 0, workers: Workers | None = None
) -> PredictiveCheck:
    """Let the model sit the task by itself in each person's place, with parameters from their posterior."""
    trials, pool = found.fitted_trials(), workers or Workers()
    if replicates < 2 or seed < 0:
        raise InputError("A predictive check needs at least two replicates, and a seed of 0 or more.")
    with pool.job(f"Simulating {found.model.name}", replicates):
        simulated = pool.gather(partial(_replicated_curves, found, [seed, n]) for n in range(replicates))
    series = {}
    for name, (x, levels, human) in _curves(trials, trials).items():
        figures = np.array([one[name][2] for one in simulated])
        kept = np.isfinite(human) & np.isfinite(figures).any(axis=0)
        low, high = np.nanquantile(figures[:, kept], [0.025, 0.975], axis=0).reshape(2, -1)
        cells = [{x: level} for level in levels[kept].tolist()]
        series[name] = Series(cells, np.nanmean(figures[:, kept], axis=0), low, high, human[kept])
    return PredictiveCheck(found.model.name, {name: one for name, one in series.items() if one.conditions})


def _replicate(model: ChoiceModel, points: Floats, trials: Trials, rng: np.random.Generator) -> Trials:
    worlds = [yoked(trials, person, rng) for person in range(len(trials))]
    return trials_in(worlds, simulate(model, points, worlds, rng.random(trials.responses.shape)), trials.task)


def _replicated_curves(found: ChoiceFit, seed: Sequence[int]) -> dict[str, tuple[str, Floats, Floats]]:
    rng, trials = np.random.default_rng(seed), found.fitted_trials()
    points = found.points + np.vecdot(
        np.linalg.cholesky(found.errors), rng.standard_normal(found.points.shape)[:, None]
    )
    return _curves(_replicate(found.model, points, trials, rng), trials)


def _curves(trials: Trials, real: Trials) -> dict[str, tuple[str, Floats, Floats]]:
    """For each curve, the name of its axis, its levels and its figures. The `real` trials set the bins."""
    unit = trials.task.unit or 1.0
    showing, before = _showings(trials)
    everyone, first = np.arange(len(trials))[:, None], trials.responses[..., 0]
    stayed = np.where(before >= 0, first == first[everyone, before], np.nan)
    earlier = np.where(before >= 0, trials.rewards[everyone, before], np.nan)
    showings = _showings(real)[0]
    by_showing = partial(_binned, showing, showings, MOST_BINS)
    by_reward = partial(_binned, earlier * unit, real.rewards * unit, REWARD_BINS)
    return {
        "reward": ("trial of the situation", *by_showing(trials.rewards * unit)),
        "repeats": ("trial of the situation", *by_showing(stayed)),
        "repeats after a reward": ("reward the time before", *by_reward(stayed)),
    }


def _showings(trials: Trials) -> tuple[Floats, Any]:
    """For each trial, which showing of its situation it is, and the trial of the showing before or -1."""
    situations, everyone = trials.situations[..., 0], np.arange(len(trials))
    counts, latest = np.full((2, len(trials), situations.max() + 2), [[[0]], [[-1]]])
    showing, before = np.zeros(situations.shape), np.zeros(situations.shape, int)
    for trial, shown in enumerate(situations.T):
        counts[everyone, shown] += 1
        showing[:, trial], before[:, trial] = counts[everyone, shown], latest[everyone, shown]
        latest[everyone, shown] = trial
    return np.where(situations >= 0, showing, np.nan), np.where(situations >= 0, before, -1)


def _binned(x: Floats, real: Floats, most: int, y: Floats) -> tuple[Floats, Floats]:
    """The mean of `y` at the level nearest to each `x`. The levels are the `real` ones, or quantiles of them."""
    real = real[np.isfinite(real)]
    levels = np.unique(real)
    if len(levels) > most:
        levels = np.unique(np.quantile(real, (np.arange(most) + 0.5) / most, method="nearest"))
    known = np.isfinite(x) & np.isfinite(y)
    bins = np.searchsorted((levels[1:] + levels[:-1]) / 2, x[known])
    return levels, mean_where(y[known], bins == np.arange(len(levels))[:, None])
