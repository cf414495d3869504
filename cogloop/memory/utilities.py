"""What each option has been worth in each situation, learned from rewards."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Real
from random import Random

from cogloop.errors import InputError
from cogloop.memory.activation import SMALLEST_DRAW, learn_utility
from cogloop.store.database import Database
from cogloop.text.display import RowTable, Tabular

PLAIN = {"noise", "learning_rate", "initial_utility", "time_cost", "foresight"}
SHARES = {"learning_rate", "disappointment_rate", "foresight", "generalisation", "lapse"}
SIZES = {"noise", "time_cost", "curvature", "loss_weight", "forgetting", "working_decay"}


@dataclass(frozen=True, kw_only=True)
class ChoiceParameters:
    """How rewards are learned from, and how options are chosen. ACT-R's name for each is in brackets."""

    noise: float = 0.0
    """(:egs) Options are chosen by `softmax` at a temperature of sqrt(2) times this. With 0, the best is."""
    learning_rate: float = 0.2
    """(:alpha)"""
    initial_utility: float = 0.0
    """(:iu) Of an option that has had no reward. A high one makes the agent try everything."""
    time_cost: float = 1.0
    """On a simulated clock, what a reward loses for each second between a choice and itself."""
    foresight: float = 0.0
    """The share of the next situation's best utility that counts as part of a reward."""

    # The rest are what people add to that. They are off by default, and `choosing` has their equations.
    disappointment_rate: float | None = None
    """The learning rate when an outcome falls short of the utility, if it is another."""
    curvature: float = 1.0
    """The power to which the size of a reward is felt."""
    loss_weight: float = 1.0
    """How much a loss is felt, against a gain of the same size."""
    forgetting: float = 0.0
    """How fast a utility fades, for each reward that goes to another option."""
    generalisation: float = 0.0
    """How far the average outcome replaces `initial_utility` for what is untried or forgotten."""
    working_weight: float = 0.0
    """Of the working store, which holds each option's latest outcome. This and the weights below are log odds."""
    working_decay: float = 0.0
    """How fast the store fades, for each reward that goes to another option."""
    interference: float = 0.0
    """The power to which the number of situations in a run speeds that fading."""
    aspiration: float = 0.0
    """How much better than expected an outcome must be, for the store to speak for its option."""
    habit: float = 0.0
    """Of the trace of having taken the option in this situation."""
    inertia: float = 0.0
    """Of the brief trace of having taken it in any situation."""
    repetition: float = 0.0
    """Of being the option last taken here."""
    momentum: float = 0.0
    """Of the brief trace of staying or switching, toward doing so again."""
    sequence: float = 0.0
    """Of the brief trace of having switched to it from the option last taken."""
    nearness: float = 0.0
    """Of being listed next to the option last taken."""
    scanning: float = 0.0
    """Of being listed after it, or first if none has been taken."""
    curiosity: float = 0.0
    """Of an option's uncertainty."""
    look_ahead: float = 0.0
    """Of the best utility in the situations that the option has led to before a reward."""
    random_exploration: float = 0.0
    """The logarithm of how much noisier choice is while every option is untried."""
    lapse: float = 0.0
    """The share of choices that are made blindly."""

    def __post_init__(self) -> None:
        for name in (each.name for each in fields(ChoiceParameters)):
            value = getattr(self, name)
            if value is None and name == "disappointment_rate":
                continue
            if not (isinstance(value, Real) and math.isfinite(value)):
                raise InputError(f"{name} must be a finite number, not {value!r}.")
            if name in SHARES and not 0 <= float(value) <= 1:
                raise InputError(f"{name} must lie between 0 and 1.")
            if name in SIZES and value < 0:
                raise InputError(f"{name} cannot be negative.")
        if not (self.noise or self.is_plain):
            raise InputError("Such a profile weighs the odds of each option, so its noise must be above 0.")

    @property
    def is_plain(self) -> bool:
        """Whether options are chosen by the delta rule and noise alone."""
        return all(
            getattr(self, f.name) == f.default for f in fields(ChoiceParameters) if f.name not in PLAIN
        )


class Utilities(Tabular):
    """Of two processes that learn the same option in one home, the later to save is kept."""

    def __init__(self, parameters: ChoiceParameters, database: Database) -> None:
        self.parameters = parameters
        self._database = database
        self._lock = threading.Lock()
        self._learned: dict[str, dict[str, float]] = {}
        self._unsaved: set[tuple[str, str]] = set()
        self.reset()

    def reset(self) -> None:
        """Know nothing but what the home holds, as at the start and after a forgetting."""
        self.load()

    def of(self, situation: str, options: Sequence[str], run: str = "") -> list[float]:
        """The utility of each of the options that compete in a situation of some run."""
        initial = self.parameters.initial_utility
        if self.parameters.foresight:  # the best of a situation may be an option that was never tried
            known = self._learned.setdefault(situation, {})
            return [known.setdefault(option, initial) for option in options]
        known = self._learned.get(situation, {})
        return [known.get(option, initial) for option in options]

    def noises(self, count: int, random: Random) -> list[float]:
        """Gumbel noise: the option that is best with it added is chosen with exactly its `softmax` weight."""
        if not (temperature := math.sqrt(2) * self.parameters.noise):
            return [0.0] * count
        return [-temperature * math.log(-math.log(random.random() or SMALLEST_DRAW)) for _ in range(count)]

    def chose(self, situation: str, option: str) -> None:
        """Be told of a choice as it is made. Plain utilities learn from rewards alone."""

    def credit(self, situation: str, option: str, reward: float, delay: float, leads_to: str | None) -> None:
        """Learn from a reward that came `delay` seconds after the choice, in the situation `leads_to`."""
        p = self.parameters
        with self._lock:
            if leads_to is not None and p.foresight:
                ahead = self._learned.get(leads_to, {})
                reward += p.foresight * max(ahead.values(), default=p.initial_utility)
            before = self._learned.get(situation, {}).get(option, p.initial_utility)
            self._keep(
                situation, option, float(learn_utility(before, reward, p.time_cost * delay, p.learning_rate))
            )

    def rewarded(self, reward: float) -> None:
        """Be told of a reward, once every choice has had its credit for it."""

    def table(self) -> RowTable:
        rows = [
            {"situation": situation, "option": option, "utility": utility}
            for situation, known in self._learned.items()
            for option, utility in known.items()
        ]
        return RowTable(rows, "utilities")

    def save(self) -> None:
        if not self._unsaved:
            return
        with self._database.transaction(), self._lock:
            self._database.utilities.replace([(*key, self._learned[key[0]][key[1]]) for key in self._unsaved])
            self._unsaved.clear()

    def load(self) -> None:
        """Take what the home holds in place of what this process knows."""
        learned: dict[str, dict[str, float]] = {}
        for situation, option, utility in self._database.utilities.all():
            learned.setdefault(situation, {})[option] = utility
        with self._lock:
            self._learned, self._unsaved = learned, set()

    def _keep(self, situation: str, option: str, utility: float) -> None:
        self._learned.setdefault(situation, {})[option] = utility
        self._unsaved.add((situation, option))
