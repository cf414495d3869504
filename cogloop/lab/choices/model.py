"""A model of choices, and how it is taken through trials: for many people and parameter values at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, Self

import numpy as np

from cogloop.errors import CogloopError, InputError
from cogloop.lab.choices.trials import Integers, Trials
from cogloop.lab.study import Free, check_names, check_parameter
from cogloop.memory.activation import Floats
from cogloop.memory.choosing import Numbers
from cogloop.skills.usercode import located

LEAST_CHANCE = 1e-6
"""No response is impossible, or one slip of a finger would rule a model out."""


class ChoiceStep(NamedTuple):
    """One choice of each person. The arrays are people by 1, and hold -1 for a person who has none."""

    stage: int
    """0, or 1 for the second choice of a trial."""
    people: Integers
    situation: Integers
    load: Numbers
    """How many situations the person has met in this block, as people by 1 by 1."""
    response: Integers
    """Not yet known to `chances`."""

    @property
    def here(self) -> tuple[Integers, Integers]:
        """Indexes a table for every option of the situation, which gives people by options by draws."""
        return self.people[:, 0], self.situation[:, 0]

    @property
    def chosen(self) -> tuple[Integers, Integers, Integers]:
        """Indexes a table for the option that was chosen, which gives people by 1 by draws."""
        return self.people, self.situation, self.response


class Chooser:
    """A model's state. `p` has each parameter as an attribute, which broadcasts as people by 1 by draws.

    Tables have a spare situation, the last, which takes the steps of people who have no choice to make.
    """

    def __init__(self, p: Any, shape: tuple[int, int, int, int], dtype: Any) -> None:
        self.p = p
        self.shape = shape
        """People, situations, options and draws."""
        self.dtype = dtype
        self.start()

    def table(self, value: Numbers = 0.0, draws: bool = True) -> Numbers:
        """An array of `shape`, filled with a number or a parameter. Counts need no `draws`."""
        shape = self.shape if draws else (*self.shape[:-1], 1)
        return np.full(shape, np.expand_dims(value, 1) if np.ndim(value) else value, self.dtype)

    def start(self) -> None:
        """Make the tables."""

    def chances(self, step: ChoiceStep) -> Numbers:
        """The probability of each response, as people by options by draws."""
        raise NotImplementedError

    def chose(self, step: ChoiceStep) -> None:
        """Learn from having made a choice."""

    def rewarded(self, steps: Sequence[ChoiceStep], reward: Numbers) -> None:
        """Learn from the reward, people by 1 by 1, that ends a trial of these steps."""


def chances_of(log_odds: Numbers, lapse: Numbers = 0.0) -> Numbers:
    """A softmax over the options, of which the share `lapse` goes to all alike."""
    weights = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    return weights * ((1 - lapse) / weights.sum(axis=1, keepdims=True)) + lapse / log_odds.shape[1]


@dataclass(frozen=True, eq=False)
class ChoiceModel:
    name: str
    chooser: type[Chooser]
    parameters: Mapping[str, Free | float]
    """A `Free` one differs between people, and its value is where a fit starts. A plain number is fixed."""
    mechanisms: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each part that can be switched off, the values that do so."""
    batch: int = 50
    """How many people a worker takes at once."""

    def __post_init__(self) -> None:
        if not (isinstance(self.chooser, type) and issubclass(self.chooser, Chooser)) or self.batch < 1:
            raise InputError(f"The model {self.name} needs a subclass of Chooser, and a batch of 1 or more.")
        for name, parameter in self.parameters.items():
            check_parameter(name, parameter)
            if isinstance(parameter, Free) and parameter.value in (parameter.low, parameter.high):
                raise InputError(f"The parameter {name!r} must start inside its bounds, and not on one.")

    @property
    def free(self) -> dict[str, Free]:
        return {name: p for name, p in self.parameters.items() if isinstance(p, Free)}

    @property
    def start(self) -> Floats:
        """The starting values as a point. A point has each free parameter's logit between its bounds."""
        value, low, high = self._bounds
        return np.asarray(np.log((value - low) / (high - value)))

    def values_at(self, points: Floats) -> Floats:
        """The free parameters of points that lie along the last axis."""
        _, low, high = self._bounds
        return np.asarray(low + (high - low) * (1 + np.tanh(points / 2)) / 2)

    def fixing(self, /, **values: float) -> Self:
        """A variant in which these parameters are the same for everybody."""
        check_names(values, self.parameters, "parameter")
        for name in values.keys() & self.free.keys():
            check_parameter(name, replace(self.free[name], value=values[name]))
        label = ", ".join(f"{name}={value:g}" for name, value in values.items())
        return replace(self, name=f"{self.name} ({label})", parameters={**self.parameters, **values})

    def without(self, mechanism: str) -> Self:
        check_names([mechanism], self.mechanisms, "mechanism")
        return replace(self.fixing(**self.mechanisms[mechanism]), name=f"{self.name} without {mechanism}")

    @property
    def _bounds(self) -> Floats:
        return np.array([(p.value, p.low, p.high) for p in self.free.values()], float).reshape(-1, 3).T


class Sitting:
    """People sitting a task side by side. `points` are people (or 1, for all alike) by draws by parameters."""

    def __init__(
        self, model: ChoiceModel, points: Floats, size: tuple[int, int, int], dtype: Any = np.float32
    ) -> None:
        people, situations, options = size
        values = np.moveaxis(model.values_at(points), -1, 0)[:, :, None].astype(dtype, order="C")
        p = SimpleNamespace(**{**model.parameters, **dict(zip(model.free, values, strict=True))})
        self._model = model
        self._chooser = self._asking(
            model.chooser, p, (people, situations + 1, options, points.shape[1]), dtype
        )
        self._people = np.arange(people)[:, None]
        self._met_in = np.full((people, situations + 1), -1)
        self._steps: list[ChoiceStep] = []

    def ask(self, block: Integers, situation: Integers) -> Numbers:
        """Begin a step, and return the chances of its responses."""
        self._met_in[self._people[:, 0], situation] = block
        load = np.maximum((self._met_in[:, :-1] == block[:, None]).sum(axis=1), 1).astype(self._chooser.dtype)
        none = np.full_like(self._people, -1)
        step = ChoiceStep(len(self._steps), self._people, situation[:, None], load[:, None, None], none)
        self._steps.append(step)
        return self._asking(self._chooser.chances, step)

    def answer(self, response: Integers) -> None:
        step = self._steps[-1] = _only(self._steps[-1]._replace(response=response[:, None]), response >= 0)
        self._asking(self._chooser.chose, step)

    def reward(self, reward: Floats) -> None:
        """End the trial. Those who missed a step of it, or had no feedback, learn nothing from it."""
        paid = np.isfinite(reward) & (self._steps[-1].response[:, 0] >= 0)
        steps, self._steps = [_only(step, paid) for step in self._steps], []
        amount = np.where(paid, reward, 0).astype(self._chooser.dtype)
        self._asking(self._chooser.rewarded, steps, amount[:, None, None])

    def _asking(self, method: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            source = Path(self._model.chooser.chances.__code__.co_filename)
            raise CogloopError(f"The model {self._model.name} failed: {located(error, source)}") from error


def replay(model: ChoiceModel, points: Floats, trials: Trials, dtype: Any = np.float32) -> Numbers:
    """The chances of each response given the past: people by trials by steps by options by draws."""
    size = (len(trials), trials.situations.max() + 1, len(trials.task.options))
    sitting = Sitting(model, points, size, dtype)
    chances = np.empty((*trials.responses.shape, size[-1], points.shape[1]), dtype)
    for trial in range(trials.rewards.shape[1]):
        for step in range(trials.responses.shape[2]):
            chances[:, trial, step] = sitting.ask(trials.blocks[:, trial], trials.situations[:, trial, step])
            sitting.answer(trials.responses[:, trial, step])
        sitting.reward(trials.rewards[:, trial])
    if not np.allclose(chances[..., 0].sum(axis=-1)[trials.responses >= 0], 1, atol=1e-3):
        raise CogloopError(f"The model {model.name} gave chances that are not numbers with a sum of 1.")
    return np.fmax(chances, LEAST_CHANCE, out=chances)


def log_likelihoods(chances: Numbers, trials: Trials) -> Numbers:
    """Of each response that was given, and 0 for none: people by trials by steps by draws."""
    given = chances[(*np.indices(trials.responses.shape), trials.responses)]
    return np.log(given) * (trials.responses >= 0)[..., None]


def _only(step: ChoiceStep, who: Numbers) -> ChoiceStep:
    situation, response = np.where(who[:, None], (step.situation, step.response), -1)
    return step._replace(situation=situation, response=response)
