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
    """What a reward loses for each second between a choice and itself."""
    foresight: float = 0.0
    """The share of the next situation's best utility that counts as part of a reward."""

    def __post_init__(self) -> None:
        for name in (each.name for each in fields(ChoiceParameters)):
            if not (isinstance(value := getattr(self, name), Real) and math.isfinite(value)):
                raise InputError(f"{name} must be a finite number, not {value!r}.")
        if min(self.noise, self.time_cost) < 0:
            raise InputError("noise and time_cost cannot be negative.")
        if not (0 <= self.learning_rate <= 1 and 0 <= self.foresight <= 1):
            raise InputError("learning_rate and foresight must lie between 0 and 1.")


class Utilities(Tabular):
    """Of two processes that learn the same option in one home, the later to save is kept."""

    def __init__(self, parameters: ChoiceParameters, database: Database) -> None:
        self.parameters = parameters
        self._database = database
        self._lock = threading.Lock()
        self._learned: dict[str, dict[str, float]] = {}
        self._unsaved: set[tuple[str, str]] = set()
        self.load()

    def of(self, situation: str, options: Sequence[str]) -> list[float]:
        """The utility of each of the options that compete in a situation."""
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

    def credit(self, situation: str, option: str, reward: float, delay: float, leads_to: str | None) -> None:
        """Learn from a reward that came `delay` seconds after the choice, in the situation `leads_to`."""
        p = self.parameters
        with self._lock:
            if leads_to is not None and p.foresight:
                ahead = self._learned.get(leads_to, {})
                reward += p.foresight * max(ahead.values(), default=p.initial_utility)
            known = self._learned.setdefault(situation, {})
            before = known.get(option, p.initial_utility)
            known[option] = float(learn_utility(before, reward, p.time_cost * delay, p.learning_rate))
            if self._database.home is not None:
                self._unsaved.add((situation, option))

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
