"""A model with its fitted population: what it says of people, how it is stored, and what it predicts."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from cogloop.errors import InputError
from cogloop.lab.catalog import run_user_file
from cogloop.lab.choices import estimation
from cogloop.lab.choices.architecture import ARCHITECTURE
from cogloop.lab.choices.model import ChoiceModel, log_likelihoods, replay
from cogloop.lab.choices.prediction import DRAWS, Predictions, draws_from, predicted
from cogloop.lab.choices.tasks import TASKS
from cogloop.lab.choices.trials import ChoiceTask, Trials, read_trials
from cogloop.lab.fingerprint import fingerprint
from cogloop.lab.results import Z_95
from cogloop.lab.study import Free, check_names
from cogloop.lab.workers import Workers
from cogloop.memory.activation import Floats
from cogloop.store.files import write_whole
from cogloop.text.display import RowTable, Tabular

POPULATIONS = Path(__file__).with_name("populations")
MODELS = {model.name: model for model in (ARCHITECTURE, *(each.baseline for each in TASKS.values()))}
METHODS = ("hierarchical", "maximum-likelihood")
ROUNDS = 50
POPULATION = ("mean", "covariance", "mean_error")


@dataclass(frozen=True, eq=False, repr=False)
class ChoiceFit(Tabular):
    """`mean` and `covariance` are those of people's points, and `mean_error` is the covariance of the mean."""

    model: ChoiceModel
    task: ChoiceTask
    mean: Floats
    covariance: Floats
    mean_error: Floats
    trials: Trials | None = None
    """What it was fitted to. A stored fit keeps neither these, nor the `points` and `errors` of each person."""
    points: Floats = field(default_factory=lambda: np.zeros(0))
    errors: Floats = field(default_factory=lambda: np.zeros(0))

    def __repr__(self) -> str:
        return f"<fit of {self.model.name}, {len(self.model.free)} free parameters>"

    def table(self) -> RowTable:
        """A row for each parameter: the median person's value, its 95% interval, and where 95% of people lie."""
        own = self._intervals(self.mean, self.mean_error)
        spread = self._intervals(self.mean, self.covariance)
        rows = (
            row | {"people_low": among["low"], "people_high": among["high"]}
            for row, among in zip(own, spread, strict=True)
        )
        return RowTable(rows, self.model.name)

    def by_participant(self) -> RowTable:
        """A row for each parameter of each person, with its 95% interval."""
        return RowTable(
            {"participant": person, **row}
            for person, point, error in zip(
                self.fitted_trials().people, self.points, self.errors, strict=True
            )
            for row in self._intervals(point, error)
        )

    def people(self, count: int, seed: int = 0) -> list[dict[str, float]]:
        """The parameters of people drawn from the population. The architecture's are those of a `Profile`."""
        fixed = {name: p for name, p in self.model.parameters.items() if not isinstance(p, Free)}
        values = self.model.values_at(draws_from(self.mean, self.covariance, count, seed))
        return [fixed | dict(zip(self.model.free, row, strict=True)) for row in values.tolist()]

    def predict(self, trials: Trials | Path | str, workers: Workers | None = None) -> Predictions:
        """Each choice of these people, from that person's earlier trials alone."""
        if not isinstance(trials, Trials):
            trials = read_trials(trials, self.task)
        if (trials.task.options, trials.task.unit) != (self.task.options, self.task.unit):
            raise InputError(
                "These trials have other options or another unit. Read them with this fit's `task`."
            )
        draws = draws_from(self.mean, self.covariance, DRAWS)
        return predicted(self.model, draws, trials, workers or Workers(0))

    def save(self, path: Path | str) -> None:
        """Write the population as JSON. It holds no person's data."""
        parameters = {n: asdict(p) if isinstance(p, Free) else p for n, p in self.model.parameters.items()}
        stored = {"model": self.model.name, "chooser": self.model.chooser.__name__, "task": asdict(self.task)}
        arrays = {name: getattr(self, name).round(6).tolist() for name in POPULATION}
        write_whole(Path(path), json.dumps(stored | {"parameters": parameters} | arrays) + "\n")

    def fitted_trials(self) -> Trials:
        if self.trials is None:
            raise InputError(
                "A stored fit has the population alone. Fit the trials to get each person's values."
            )
        return self.trials

    def _intervals(self, point: Floats, covariance: Floats) -> Iterator[dict[str, Any]]:
        margin = Z_95 * np.sqrt(np.diag(covariance))
        values = self.model.values_at(np.array([point, point - margin, point + margin])).T.tolist()
        for name, (value, low, high) in zip(self.model.free, values, strict=True):
            yield {"parameter": name, "value": value, "low": low, "high": high}


def load_model(model: ChoiceModel | str | Path) -> ChoiceModel:
    """A name from `MODELS`, or a Python file that sets `model`. The file is run, like any script."""
    if isinstance(model, ChoiceModel):
        return model
    if Path(model).suffix != ".py":
        check_names([str(model)], MODELS, "model")
        return MODELS[str(model)]
    found = getattr(run_user_file(Path(model).resolve()), "model", None)
    if not isinstance(found, ChoiceModel):
        raise InputError(f"{model} must set a variable `model = ChoiceModel(...)`.")
    return found


def load_fit(source: str | Path, model: ChoiceModel | str | Path | None = None) -> ChoiceFit:
    """The population of a bundled task, or a .json file that a fit saved. A `model` of your own must be given."""
    if Path(source).suffix != ".json":
        check_names([str(source)], TASKS, "task")
        source = POPULATIONS / f"{source}.json"
    choosers = {m.chooser.__name__: m for m in (MODELS.values() if model is None else [load_model(model)])}
    try:
        stored = json.loads(Path(source).read_bytes())
        if stored["chooser"] not in choosers:
            raise InputError(f"{source} is a fit of the model {stored['model']}. Give that model with it.")
        parameters = {n: Free(**p) if isinstance(p, Mapping) else p for n, p in stored["parameters"].items()}
        found = replace(choosers[stored["chooser"]], name=stored["model"], parameters=parameters)
        mean, covariance, error = (np.array(stored[name], float) for name in POPULATION)
        found.values_at(draws_from(mean, covariance, 1))  # which fails unless they suit the parameters
        return ChoiceFit(found, ChoiceTask(**stored["task"]), mean, covariance, error)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError):
        raise InputError(f"{source} is not a saved fit of choices, or is damaged.") from None


def fit(
    trials: Trials,
    model: ChoiceModel | str | Path = ARCHITECTURE,
    *,
    method: str = METHODS[0],
    rounds: int = ROUNDS,
    seed: int = 0,
    workers: Workers | None = None,
) -> ChoiceFit:
    """Find each person's parameters and the population's. Those that these trials cannot show stay fixed."""
    check_names([method], METHODS, "method")
    if rounds < 1 or seed < 0 or not len(trials):
        raise InputError("A fit needs answered trials, at least one round, and a seed of 0 or more.")
    model, pool = _without_idle(load_model(model), trials), workers or Workers()
    data = (trials.blocks, trials.situations, trials.responses, trials.rewards, len(trials.task.options))
    key = fingerprint((model.chooser, model.parameters, model.batch, data, method, rounds, seed))
    batches, together = len(trials.batches(model.batch)), method == "hierarchical"
    with pool.job(f"Fitting {model.name}", batches * rounds if together else batches):
        if together:
            found = estimation.hierarchical(model, trials, rounds, seed, pool, key)
        else:
            found = estimation.maximum_likelihood(model, trials, seed, pool, key)
    mean, covariance, error = (found[name] for name in POPULATION)
    return ChoiceFit(model, trials.task, mean, covariance, error, trials, found["points"], found["errors"])


def _without_idle(model: ChoiceModel, trials: Trials) -> ChoiceModel:
    """Fix what changes no likelihood, such as the weight of a loss in a task that has none."""
    size = len(model.free)
    # From a point off the start, where a weight of 0 could hide the parameters that it multiplies.
    points = model.start + 0.1 + np.eye(size + 1, size, -1)
    idle = np.ones(size, bool)
    for places in trials.batches(model.batch):
        some = trials.take(places)
        fits = log_likelihoods(replay(model, points[None], some, np.float64), some)
        idle &= (np.abs(fits[..., 1:] - fits[..., :1]) < 1e-9).all(axis=(0, 1, 2))
    if idle.all():
        raise InputError(f"The model {model.name} has no free parameter that bears on these trials.")
    fixed = {name: p.value for (name, p), is_idle in zip(model.free.items(), idle, strict=True) if is_idle}
    return replace(model, parameters={**model.parameters, **fixed})
