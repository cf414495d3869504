"""What a simulation gave, beside what people did."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from cogloop.errors import InputError
from cogloop.lab.data import Level
from cogloop.lab.population import mean_where
from cogloop.lab.study import Cells, Study
from cogloop.memory.activation import Floats
from cogloop.text.display import RowTable, Tabular

Z_95 = 1.96


class GroupMeans(NamedTuple):
    """For each row of the design, the mean over participants and its standard error."""

    mean: Floats
    error: Floats


def estimate(scores: Floats) -> GroupMeans:
    scored = np.isfinite(scores)
    mean = mean_where(scores, scored, axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):
        return GroupMeans(
            mean, np.sqrt(mean_where((scores - mean) ** 2, scored, axis=0) / (scored.sum(0) - 1))
        )


@dataclass(frozen=True, eq=False)
class Series:
    """One measure over its cells. `low` and `high` bound a 95% interval of the model's mean."""

    conditions: list[dict[str, Level]]
    model: Floats
    low: Floats
    high: Floats
    human: Floats

    @property
    def held_back(self) -> bool:
        return not np.isfinite(self.human).any()

    @property
    def rmsd(self) -> float | None:
        return root_mean_square((self.model - self.human)[np.isfinite(self.human)])

    @property
    def r(self) -> float | None:
        known = np.isfinite(self.human)
        return correlation(self.model[known], self.human[known])


@dataclass(frozen=True, eq=False, repr=False)
class Result(Tabular):
    study: Study
    parameters: dict[str, float]
    participants: int
    seed: int
    estimates: Mapping[str, GroupMeans]
    scores: Mapping[str, Floats] = field(default_factory=dict)
    """Participants by rows of the design. Only `run` keeps them."""

    def __repr__(self) -> str:
        return f"<result of {self.study.name}, {self.participants} participants>"

    @property
    def series(self) -> dict[str, Series]:
        return {name: self._series(name) for name in self.estimates}

    def loss(self, cells: Cells | None = None) -> float:
        """The RMSD over these cells, by default all that are fitted, each series divided by its scale.

        It is infinite when the model has no figure for one of them.
        """
        study = self.study
        scales = study.scales_over(study.known_cells)
        errors = [
            (self.estimates[name].mean - study.human[name])[rows] / scales.get(name, 1.0)
            for name, rows in (study.known_cells if cells is None else cells).items()
        ]
        loss = root_mean_square(np.concatenate([np.zeros(0), *errors]))
        return math.inf if loss is None else loss

    def table(self) -> RowTable:
        """A row for each cell of each series."""
        rows = [
            {"series": name, **cell}
            | {column: figure(getattr(series, column)[row]) for column in ("model", "low", "high", "human")}
            for name, series in self.series.items()
            for row, cell in enumerate(series.conditions)
        ]
        return RowTable(rows, f"{self.study.name}: {self.participants:,} participants")

    def by_participant(self) -> RowTable:
        """A row for each score of each participant."""
        if not self.scores:
            raise InputError("Sweeps and fits keep only means. Use run() to get each participant's scores.")
        design = self.study.design
        return RowTable(
            {"participant": int(who), "series": name, **design.row(row), "score": float(scores[who, row])}
            for name, scores in self.scores.items()
            for who, row in np.argwhere(np.isfinite(scores))
        )

    def summary(self) -> dict[str, Any]:
        """The object that `lab run --json` prints."""
        return {
            "study": self.study.name,
            "series": {name: _plain(series) for name, series in self.series.items()},
            "parameters": self.parameters,
            "fitted_parameters": list(self.study.free),
            "participants": self.participants,
            "seed": self.seed,
            "citation": self.study.citation,
            "provenance": self.study.provenance,
        }

    def _series(self, name: str) -> Series:
        (mean, error), human = self.estimates[name], self.study.human[name]
        rows = np.flatnonzero(np.isfinite(mean) | np.isfinite(human)).tolist()
        mean, margin = mean[rows], Z_95 * error[rows]
        return Series(
            [self.study.design.row(row) for row in rows], mean, mean - margin, mean + margin, human[rows]
        )


def root_mean_square(errors: Floats) -> float | None:
    return figure(np.sqrt(np.mean(errors**2))) if errors.size else None


def correlation(a: Floats, b: Floats) -> float | None:
    return float(np.corrcoef(a, b)[0, 1]) if a.size > 2 and np.ptp(a) * np.ptp(b) > 0 else None


def figure(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _plain(series: Series) -> dict[str, Any]:
    return {
        "model": list(map(figure, series.model)),
        "human": None if series.held_back else list(map(figure, series.human)),
        "rmsd": series.rmsd,
        "r": series.r,
        "low": list(map(figure, series.low)),
        "high": list(map(figure, series.high)),
        "conditions": series.conditions,
    }
