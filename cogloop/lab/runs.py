"""Running a study once, or over a grid of parameters."""

import logging
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from cogloop.errors import InputError
from cogloop.lab.catalog import load
from cogloop.lab.results import Result, figure
from cogloop.lab.study import Study
from cogloop.lab.workers import Simulation, Workers
from cogloop.limits import SWEEP_POINTS
from cogloop.text.display import RowTable, Tabular

logger = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Sweep(Tabular):
    varied: tuple[str, ...]
    results: list[Result]

    def __repr__(self) -> str:
        return f"<sweep of {', '.join(self.varied)}, {len(self.results)} points>"

    @property
    def best(self) -> Result:
        return min(self.results, key=Result.loss)

    def table(self) -> RowTable:
        """A row for each point of the grid."""
        return RowTable(
            self._point(result)
            | {"loss": figure(result.loss())}
            | {f"rmsd_{name}": series.rmsd for name, series in result.series.items() if not series.held_back}
            for result in self.results
        )

    def by_cell(self) -> RowTable:
        """A row for each cell at each point of the grid."""
        return RowTable(self._point(result) | row for result in self.results for row in result.table())

    def _point(self, result: Result) -> dict[str, float | None]:
        return {name: result.parameters[name] for name in self.varied}


def run(
    study: Study | str | Path,
    parameters: Mapping[str, float] | None = None,
    *,
    participants: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
) -> Result:
    """Simulate every series with the study's stored parameters, or with some of them changed."""
    simulation = simulation_of(load(study), parameters, participants, seed)
    workers = workers or Workers(0)
    with workers.job(simulation.study.name, len(simulation.firsts)):
        result = workers.run(simulation)
    for name, series in result.series.items():
        if series.rmsd is None and not series.held_back:
            logger.warning("%s has no RMSD: in some cell, no simulated participant has a score.", name)
    return result


def sweep(
    study: Study | str | Path,
    grid: Mapping[str, Iterable[float]],
    *,
    participants: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
) -> Sweep:
    """Simulate the same participants at every combination of the values in `grid`."""
    study, axes = load(study), {name: list(values) for name, values in grid.items()}
    if not axes or not 0 < math.prod(map(len, axes.values())) <= SWEEP_POINTS:
        raise InputError(f"A sweep needs a parameter to vary, and from 1 to {SWEEP_POINTS:,} points.")
    points = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    simulations = [simulation_of(study, point, participants, seed) for point in points]
    workers = workers or Workers()
    with workers.job(f"Sweeping {study.name}", len(points) * len(simulations[0].firsts)):
        return Sweep(tuple(axes), workers.means(simulations))


def simulation_of(
    study: Study,
    changes: Mapping[str, float] | None,
    participants: int | None,
    seed: int,
    series: Iterable[str] | None = None,
) -> Simulation:
    size = study.participants if participants is None else participants
    return Simulation(study, study.values(changes), size, seed, tuple(series or study.human))
