"""Whether a fit means anything: recovering known parameters, and comparing models."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict, Unpack

import numpy as np

from cogloop.errors import InputError
from cogloop.lab.catalog import load
from cogloop.lab.data import Data
from cogloop.lab.fitting import Fit, HoldOut, fit, is_saturated
from cogloop.lab.results import correlation, figure, root_mean_square
from cogloop.lab.runs import simulation_of
from cogloop.lab.study import Study
from cogloop.lab.workers import Workers
from cogloop.memory.activation import Floats
from cogloop.text.display import RowTable, Tabular

SPREAD = 0.2
"""How far from the stored values the true ones are drawn, as a share of each parameter's range."""


class FitSearch(TypedDict, total=False):
    method: str
    evaluations: int
    participants: int | None


@dataclass(frozen=True, eq=False)
class Recovery(Tabular):
    """`true` and `recovered` are repeats by parameters."""

    names: tuple[str, ...]
    true: Floats
    recovered: Floats

    def table(self) -> RowTable:
        """A row for each parameter. A low `r` means that the design cannot pin it down."""
        return RowTable(
            {
                "parameter": name,
                "bias": float(np.mean(recovered - true)),
                "rmse": root_mean_square(recovered - true),
                "r": correlation(true, recovered),
            }
            for name, true, recovered in zip(self.names, self.true.T, self.recovered.T, strict=True)
        )

    def by_repeat(self) -> RowTable:
        return RowTable(
            {"repeat": repeat, "parameter": self.names[place], "true": float(true)}
            | {"recovered": float(self.recovered[repeat, place])}
            for (repeat, place), true in np.ndenumerate(self.true)
        )


@dataclass(frozen=True)
class Comparison(Tabular):
    fits: list[Fit]
    """The best first: by held-out loss if cells were held out, and otherwise by BIC."""

    def table(self) -> RowTable:
        lowest = min(one.bic for one in self.fits)
        return RowTable(
            {
                "model": one.result.study.name,
                "free": len(one.result.study.free),
                "loss": one.loss,
                "held_out_loss": one.held_out_loss,
                "aic": figure(one.aic),
                "bic": figure(one.bic),
                "delta_bic": figure(one.bic - lowest),
            }
            for one in self.fits
        )


def recover(
    study: Study | str | Path,
    *,
    repeats: int = 5,
    seed: int = 0,
    workers: Workers | None = None,
    **search: Unpack[FitSearch],
) -> Recovery:
    """Draw parameters, simulate data from them, and fit those data with other participants."""
    study, pool = load(study), workers or Workers()
    if repeats < 1 or seed < 0 or not study.free:
        raise InputError("Recovery needs a free parameter, at least one repeat, and a seed of 0 or more.")
    names = tuple(study.free)
    stored, low, high = np.array([(p.value, p.low, p.high) for p in study.free.values()]).T
    reach = SPREAD * (high - low)
    true = np.random.default_rng(seed).uniform(
        np.maximum(stored - reach, low), np.minimum(stored + reach, high), (repeats, len(names))
    )
    recovered = []
    with pool:
        for repeat, values in enumerate(true.tolist()):
            # A fit uses `seed` and the next, so the data come from those after.
            changes, size = dict(zip(names, values, strict=True)), search.get("participants")
            source = simulation_of(study, changes, size, seed + 2 + repeat, study.fitted_series)
            with pool.job(f"Recovery {repeat + 1} of {repeats}", len(source.firsts)):
                [made] = pool.means([source])
            data = Data(study.design, {**study.human, **{name: e.mean for name, e in made.estimates.items()}})
            found = fit(replace(study, data=data), from_stored=False, seed=seed, workers=pool, **search)
            recovered.append([found.parameters[name] for name in names])
    return Recovery(names, true, np.array(recovered))


def compare(
    studies: Sequence[Study | str | Path],
    *,
    hold_out: HoldOut | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    **search: Unpack[FitSearch],
) -> Comparison:
    """Fit several models of the same data, none with the head start of stored values, and rank them."""
    models = [load(study) for study in studies]
    if len(models) < 2:
        raise InputError("A comparison needs at least two models.")
    for model in models[1:]:
        if _target(model) != _target(models[0]):
            raise InputError(f"{models[0].name} and {model.name} are not fitted to the same data and scales.")
    for model in () if hold_out else models:
        if is_saturated(model, model.known_cells):
            raise InputError(
                f"{model.name} has {len(model.free)} free parameters, too many for so few cells: it would fit"
                " almost any figures. Fix some parameters, or hold out cells and compare the predictions."
            )
    with workers or Workers() as pool:
        fits = [
            fit(m, hold_out=hold_out, from_stored=False, seed=seed, workers=pool, **search) for m in models
        ]
    return Comparison(sorted(fits, key=lambda one: (one.held_out_loss or 0.0, one.bic)))


def _target(study: Study) -> dict[str, tuple[bytes, float]]:
    return {name: (study.human[name].tobytes(), study.scales.get(name, 1.0)) for name in study.fitted_series}
