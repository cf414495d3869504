"""Fitting a study's free parameters with SciPy's optimisers."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from cogloop.errors import CogloopError, InputError, require
from cogloop.lab.catalog import load
from cogloop.lab.data import Level
from cogloop.lab.results import Result, figure
from cogloop.lab.runs import simulation_of
from cogloop.lab.study import Cells, Study, check_names
from cogloop.lab.workers import Workers
from cogloop.memory.activation import Floats
from cogloop.text.display import RowTable, Tabular

METHODS = ("evolution", "nelder-mead", "powell")
EVALUATIONS = 400
CANDIDATES_PER_PARAMETER = 5
SPARE_CELLS = 2
"""With fewer cells than this beyond its free parameters, a model fits by construction."""
FIRST_STEP = 0.15
"""The size of Nelder-Mead's first simplex, as a share of each parameter's range."""
UNSCORED = 1e12
"""The loss where the model leaves a cell empty. Optimisers cannot do arithmetic on infinity."""

HoldOut = Mapping[str, Iterable[Level]]
Losses = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Tabular):
    result: Result
    """The best parameters run on fresh participants, so that the figures owe nothing to lucky noise."""
    fitted: Cells
    held_out: Cells
    evaluations: int
    converged: bool

    def __repr__(self) -> str:
        return f"<fit of {self.result.study.name}, loss {self.loss:.4g}>"

    @property
    def parameters(self) -> dict[str, float]:
        return self.result.parameters

    @property
    def loss(self) -> float:
        return self.result.loss(self.fitted)

    @property
    def held_out_loss(self) -> float | None:
        return self.result.loss(self.held_out) if _count(self.held_out) else None

    @property
    def aic(self) -> float:
        return self._criterion(2.0)

    @property
    def bic(self) -> float:
        return self._criterion(math.log(_count(self.fitted)))

    def _criterion(self, price: float) -> float:
        """The deviance of independent normal errors, plus a price for each parameter.

        The price grows as the parameters use up the cells, since the errors that remain then say ever less.
        """
        study, cells = self.result.study, _count(self.fitted)
        if is_saturated(study, self.fitted):
            return math.inf
        free = len(study.free)
        return 2 * cells * math.log(max(self.loss, 1e-12)) + price * free * cells / (cells - free)

    def table(self) -> RowTable:
        """A row for each free parameter. One that ends at a bound may want a wider range."""
        rows = [
            {"parameter": name, "value": value, "low": free.low, "high": free.high}
            | {"at_bound": min(value - free.low, free.high - value) < 0.01 * (free.high - free.low)}
            for name, free in self.result.study.free.items()
            for value in [self.parameters[name]]
        ]
        held_out = "" if self.held_out_loss is None else f", held out {self.held_out_loss:.4g}"
        return RowTable(rows, f"{self.result.study.name}: loss {self.loss:.4g}{held_out}")

    def summary(self) -> dict[str, Any]:
        """The object that `lab fit --json` prints."""
        return self.result.summary() | {
            "loss": figure(self.loss),
            "held_out_loss": self.held_out_loss,
            "aic": figure(self.aic),
            "bic": figure(self.bic),
            "evaluations": self.evaluations,
            "converged": self.converged,
        }


def fit(
    study: Study | str | Path,
    *,
    hold_out: HoldOut | None = None,
    method: str = "evolution",
    evaluations: int = EVALUATIONS,
    from_stored: bool = True,
    participants: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
) -> Fit:
    """Minimise the loss within the bounds, in about `evaluations` simulations of the same participants.

    `hold_out` maps a condition, or "series", to levels that are predicted and not fitted. The search starts
    from the stored values if `from_stored`, but never when cells are held out: those values may have seen them.
    """
    study, pool = load(study), workers or Workers()
    check_names([method], METHODS, "method")
    if evaluations < 1:
        raise InputError(f"evaluations must be at least 1, not {evaluations}.")
    fitted, held_out = split(study, hold_out or {})
    # A series that is fitted at all is weighed by its fitted cells alone, so held-out figures sway nothing.
    weighed = {
        name: fitted[name] if np.any(fitted.get(name, False)) else rows for name, rows in held_out.items()
    }
    study = replace(study, scales=study.scales_over(weighed))
    free, spent = study.free, 0
    start = np.array([(p.value - p.low) / (p.high - p.low) for p in free.values()])

    def at(point: Floats) -> dict[str, float]:
        return {
            name: float(np.clip(p.low + share * (p.high - p.low), p.low, p.high))
            for (name, p), share in zip(free.items(), point, strict=True)
        }

    def losses(points: Floats) -> Floats:
        nonlocal spent
        spent += len(points)
        results = pool.means(
            [simulation_of(study, at(point), participants, seed, fitted) for point in points]
        )
        return np.minimum([result.loss(fitted) for result in results], UNSCORED)

    batches = len(simulation_of(study, None, participants, seed).firsts)
    with pool.job(f"Fitting {study.name}", (evaluations + 1) * batches):
        start = start if from_stored and not hold_out else np.full(len(free), 0.5)
        best, converged = _minimise(losses, start, method, evaluations, seed) if free else (start, True)
        [result] = pool.means([simulation_of(study, at(best), participants, seed + 1)])
    if math.isinf(result.loss(fitted)):
        raise CogloopError(f"No fit of {study.name} was found in which the model has a score for every cell.")
    return Fit(result, fitted, held_out, spent, converged)


def split(study: Study, hold_out: HoldOut) -> tuple[Cells, Cells]:
    """The cells to fit, and those to predict."""
    check_names(hold_out, ["series", *study.conditions], "condition")
    rows, series = np.zeros(len(study.design), dtype=bool), set[Level]()
    for name, chosen in hold_out.items():
        levels: Sequence[Level] = study.design.conditions.get(name) or study.fitted_series
        wanted = [chosen] if isinstance(chosen, Level) else list(chosen)
        check_names([str(one) for one in wanted if one not in levels], map(str, dict.fromkeys(levels)), name)
        wanted = [one for one in levels if one in wanted or str(one) in wanted]
        if name in study.conditions:
            rows |= [one in wanted for one in levels]
        else:
            series.update(wanted)
    known = study.known_cells
    fitted = {name: cells & ~rows for name, cells in known.items() if name not in series}
    if not _count(fitted):
        raise InputError(f"No human figures of {study.name} are left to fit.")
    return fitted, {name: cells & (rows | (name in series)) for name, cells in known.items()}


def is_saturated(study: Study, fitted: Cells) -> bool:
    return bool(study.free) and _count(fitted) - len(study.free) < SPARE_CELLS


def _count(cells: Cells) -> int:
    return sum(int(rows.sum()) for rows in cells.values())


def _minimise(losses: Losses, start: Floats, method: str, budget: int, seed: int) -> tuple[Floats, bool]:
    """Search the unit cube. The search is deterministic, so a resumed one retraces its checkpoint."""
    optimize, bounds = require("scipy.optimize", "lab"), [(0.0, 1.0)] * len(start)
    if method == "evolution":
        found = optimize.differential_evolution(
            lambda generation: losses(generation.T),
            bounds,
            x0=np.clip(start, 1e-9, 1 - 1e-9),
            popsize=CANDIDATES_PER_PARAMETER,
            maxiter=max(budget // (CANDIDATES_PER_PARAMETER * len(start)) - 1, 0),
            recombination=0.9,  # the parameters of a memory model trade off against each other
            seed=np.random.default_rng(seed),
            polish=False,
            vectorized=True,
            updating="deferred",
        )
    else:
        options: dict[str, Any] = {"maxfev": budget}
        if method == "nelder-mead":
            steps = np.diag(np.where(start > 0.5, -FIRST_STEP, FIRST_STEP))
            options |= {"initial_simplex": np.vstack([start, start + steps]), "xatol": 1e-3}
        found = optimize.minimize(
            lambda point: losses(point[None])[0], start, method=method, bounds=bounds, options=options
        )
    return found.x, bool(found.success)
