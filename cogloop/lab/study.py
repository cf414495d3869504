"""A study: a simulated experiment, its parameters and the human data that it is held against."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogloop.errors import CogloopError, InputError
from cogloop.lab.data import Data, Design, read_data
from cogloop.lab.fingerprint import fingerprint
from cogloop.lab.population import Population
from cogloop.memory.activation import Floats
from cogloop.skills.usercode import located

Scores = Mapping[str, ArrayLike]
"""For each series, an array of participants by rows of the design. NaN means that there is no score."""
Cells = Mapping[str, NDArray[np.bool_]]
"""For some series, which rows of the design count."""

LEAST_SPREAD = 0.05
"""As a share of a series' size. Without it, the noise in a flat series would outweigh every other."""


@dataclass(frozen=True)
class Free:
    """A parameter that fitting may move between its bounds."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Study:
    """`simulate(people, design, **parameters)` runs the experiment and returns `Scores`."""

    name: str
    simulate: Callable[..., Scores]
    data: Data | Path | str
    """A CSV file of human results, in the working folder or beside the file of `simulate`."""
    conditions: Sequence[str]
    """The columns that say which cell a row is. The others are series."""
    parameters: Mapping[str, Free | float] = field(default_factory=dict)
    """A plain number is fixed."""
    participants: int = 1000
    batch: int = 1000
    """How many participants a worker simulates at once."""
    fit_to: Sequence[str] = ()
    """The series that fitting looks at; by default, all that have human figures."""
    scales: Mapping[str, float] = field(default_factory=dict)
    """What each series' errors are divided by in the loss. By default it follows from their spread."""
    title: str = ""
    citation: str = ""
    provenance: str = ""

    def __post_init__(self) -> None:
        conditions = (self.conditions,) if isinstance(self.conditions, str) else tuple(self.conditions)
        if not conditions:
            raise InputError(f"Study {self.name} needs at least one column in its conditions.")
        object.__setattr__(self, "conditions", conditions)
        if not isinstance(self.data, Data | str | PathLike):
            raise InputError(
                f"Study {self.name}: its data must be a CSV file's path. Use frame.to_csv(path, index=False)."
            )
        if not isinstance(self.data, Data):
            file, beside = Path(self.data), self._source.parent / self.data
            file = beside if not file.exists() and beside.is_file() else file
            object.__setattr__(self, "data", read_data(file, conditions))
        check_names([*self.fit_to, *self.scales], self.human, "series")
        if min(self.participants, self.batch) < 1 or not all(scale > 0 for scale in self.scales.values()):
            raise InputError(f"Study {self.name}: participants, batch and scales must be above zero.")
        for name, parameter in self.parameters.items():
            check_parameter(name, parameter)
        self._check_signature()

    @property
    def design(self) -> Design:
        assert isinstance(self.data, Data)
        return self.data.design

    @property
    def human(self) -> Mapping[str, Floats]:
        assert isinstance(self.data, Data)
        return self.data.human

    @property
    def free(self) -> dict[str, Free]:
        return {name: p for name, p in self.parameters.items() if isinstance(p, Free)}

    @property
    def fitted_series(self) -> tuple[str, ...]:
        return tuple(name for name in self.fit_to or self.human if np.isfinite(self.human[name]).any())

    def scales_over(self, cells: Cells) -> Mapping[str, float]:
        """`scales`, or else those that give each series an equal say, judged by its figures in these cells.

        The first series keeps its unit, so the loss of a study with one series is its RMSD.
        """
        if self.scales:
            return self.scales
        figures = {name: self.human[name][rows] for name, rows in cells.items() if rows.any()}
        spreads = {
            name: float(max(np.std(known), LEAST_SPREAD * np.abs(known).mean())) or 1.0
            for name, known in figures.items()
        }
        return {name: spread / next(iter(spreads.values())) for name, spread in spreads.items()}

    @property
    def known_cells(self) -> Cells:
        return {name: np.isfinite(self.human[name]) for name in self.fitted_series}

    def values(self, changes: Mapping[str, float] | None = None) -> dict[str, float]:
        """The value of every parameter, after these changes."""
        changes = changes or {}
        check_names(changes, self.parameters, "parameter")
        for name, value in changes.items():
            bounds = self.free.get(name)
            check_parameter(name, replace(bounds, value=value) if bounds else value)
        stored = {name: p.value if isinstance(p, Free) else p for name, p in self.parameters.items()}
        return stored | {
            name: float(value) if name in self.free else value for name, value in changes.items()
        }

    def fixing(self, /, **values: float) -> Self:
        """A variant in which these parameters are no longer free."""
        self.values(values)
        label = ", ".join(f"{name}={value:g}" for name, value in values.items())
        return replace(self, name=f"{self.name} ({label})", parameters={**self.parameters, **values})

    def scores(
        self, people: Population, values: Mapping[str, float], series: Sequence[str]
    ) -> dict[str, Floats]:
        """Simulate these people, and check what comes back."""
        try:
            scores = self.simulate(people, replace(self.design, series=tuple(series)), **values)
        except CogloopError:
            raise
        except Exception as error:
            hint = self._text_conditions() if isinstance(error, TypeError | ValueError | IndexError) else ""
            raise CogloopError(f"Study {self.name} failed: {located(error, self._source)}{hint}") from error
        if not isinstance(scores, Mapping):
            raise InputError(f"Study {self.name} must return a dict with an array for each series.")
        if missing := [name for name in series if name not in scores]:
            raise InputError(
                f"The data has a column {missing[0]!r} that {self.name} does not simulate. It simulates:"
                f" {', '.join(map(str, scores))}. Rename the column, or list it in the study's conditions."
            )
        return {name: self._checked(name, scores[name], len(people)) for name in series}

    def fingerprint(self) -> str:
        """Changes with whatever decides the simulation's scores, so that a checkpoint cannot go stale."""
        return fingerprint((self.simulate, self.design, self.batch), self._source.parent)

    @property
    def _source(self) -> Path:
        return Path(getattr(getattr(self.simulate, "__code__", None), "co_filename", ""))

    def _text_conditions(self) -> str:
        """One unit or typo makes a whole column text, and arithmetic on it fails far from the cause."""
        return "".join(
            f"\nThe column {name!r} was read as text, because it holds {words[0]!r}."
            for name, levels in self.design.conditions.items()
            if (words := [level for level in levels if isinstance(level, str)])
        )

    def _checked(self, name: str, scores: ArrayLike, size: int) -> Floats:
        try:
            table = np.asarray(scores, dtype=np.float64)
        except (TypeError, ValueError):
            raise InputError(
                f"Study {self.name}: the scores of {name!r} must be an array of numbers."
            ) from None
        if table.shape != (size, len(self.design)):
            raise InputError(
                f"Study {self.name}: {name!r} has the shape {table.shape}, but there are"
                f" {size} participants and {len(self.design)} rows of data."
            )
        return table

    def _check_signature(self) -> None:
        signature = inspect.signature(self.simulate)
        try:
            signature.bind_partial(None, None, **self.parameters)
            signature.bind(None, None, **self.parameters)
        except TypeError as error:
            raise InputError(
                f"Study {self.name}: its parameters do not suit simulate(people, design, ...): {error}."
            ) from None


def check_names(names: Iterable[str], known: Iterable[str], kind: str) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            close = get_close_matches(name, known, 1)
            hint = f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known) or 'none'}."
            raise InputError(f"There is no {kind} {name!r}. {hint}")


def check_parameter(name: str, parameter: Free | float) -> None:
    numbers = (
        (parameter.value, parameter.low, parameter.high) if isinstance(parameter, Free) else (parameter,)
    )
    if not all(isinstance(number, Real) and math.isfinite(number) for number in numbers):
        raise InputError(f"The parameter {name!r} must be a finite number or Free(value, low, high).")
    if not isinstance(parameter, Free):
        return
    if parameter.low >= parameter.high:
        raise InputError(f"The parameter {name!r} needs a lower bound that is below its upper bound.")
    if not parameter.low <= parameter.value <= parameter.high:
        raise InputError(
            f"The parameter {name!r} must lie between {parameter.low:g} and {parameter.high:g},"
            f" not at {parameter.value:g}."
        )
