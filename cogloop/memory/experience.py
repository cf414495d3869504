"""Utilities as people have them: with a working store, habits, curiosity and a look ahead."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from cogloop.memory import choosing
from cogloop.memory.choosing import PastChoices
from cogloop.memory.utilities import ChoiceParameters, Utilities
from cogloop.store.database import Database

LAPSE_NOISE = 1e12
"""Enough to drown every reason for a choice."""


@dataclass
class _Option:
    """What is known of one option in one situation, besides its utility."""

    tries: int = 0
    rewarded_at: int = 0
    note: float = 0.0
    led_to: Counter[str] = field(default_factory=Counter)


class Experience(Utilities):
    """Applies every equation of `choosing`. The home keeps the utilities, and the rest lasts as long as the agent."""

    def reset(self) -> None:
        super().reset()
        self._options: dict[str, dict[str, _Option]] = defaultdict(lambda: defaultdict(_Option))
        self._previous: dict[str, str] = {}
        self._numbers: dict[str, int] = {}
        self._past = np.full((len(PastChoices._fields), choosing.SPAN), -1)
        self._average, self._rewards = self.parameters.initial_utility, 0
        self._run, self._in_play = "", set[str]()
        self._unrewarded: _Option | None = None

    def of(self, situation: str, options: Sequence[str], run: str = "") -> list[float]:
        p = self.parameters
        with self._lock:
            if run != self._run:
                self._run, self._in_play, self._unrewarded = run, set(), None
            self._in_play.add(situation)
            known = [self._options[situation][option] for option in options]
            tries, notes, times = np.array([(o.tries, o.note, o.rewarded_at) for o in known]).T
            previous = self._previous.get(situation)
            place = options.index(previous) if previous in options else -1
            numbers = np.array([[self._number(option)] for option in options])
            now = PastChoices(self._number(situation), numbers, np.array([self._number(previous)]))
            odds = choosing.log_odds(
                p,
                utility=np.array([self._utility(situation, option) for option in options]),
                note=choosing.in_mind(p, notes, self._rewards - times, len(self._in_play)),
                ahead=np.array([self._ahead(option.led_to) for option in known]),
                own=choosing.cues(PastChoices(*self._past), now, place, tries),
                doubt=choosing.uncertainty(tries).mean(),
            )
        return [math.sqrt(2) * p.noise * float(value) for value in odds]

    def noises(self, count: int, random: Random) -> list[float]:
        if random.random() < self.parameters.lapse:
            return [LAPSE_NOISE * random.random() for _ in range(count)]
        return super().noises(count, random)

    def chose(self, situation: str, option: str) -> None:
        with self._lock:
            if self._unrewarded is not None:
                self._unrewarded.led_to[situation] += 1
            self._unrewarded = self._options[situation][option]
            self._unrewarded.tries += 1
            self._past = np.roll(self._past, 1, axis=1)
            self._past[:, 0] = list(map(self._number, (situation, option, self._previous.get(situation))))
            self._previous[situation] = option

    def credit(self, situation: str, option: str, reward: float, delay: float, leads_to: str | None) -> None:
        p = self.parameters
        with self._lock:
            outcome = float(choosing.felt(p, reward)) - p.time_cost * delay
            if leads_to is not None:
                outcome += p.foresight * self._best(leads_to)
            self._keep(
                situation, option, float(choosing.relearned(p, self._utility(situation, option), outcome))
            )
            known = self._options[situation][option]
            known.note, known.rewarded_at = choosing.noted(p, outcome, self._baseline), self._rewards + 1

    def rewarded(self, reward: float) -> None:
        with self._lock:
            self._average = float(choosing.averaged(self._average, choosing.felt(self.parameters, reward)))
            self._rewards += 1
            self._unrewarded = None

    @property
    def _baseline(self) -> float:
        return float(choosing.expected(self.parameters, self._average))

    def _utility(self, situation: str, option: str) -> float:
        learned = self._learned.get(situation, {})
        # Within one reward, an option that was chosen twice is credited twice, and is then younger than now.
        age = max(self._rewards - self._options[situation][option].rewarded_at, 0)
        value = learned.get(option, 0.0)
        return float(choosing.recalled(self.parameters, value, option in learned, age, self._baseline))

    def _best(self, situation: str) -> float:
        options = {*self._options[situation], *self._learned.get(situation, ())}
        return max((self._utility(situation, option) for option in options), default=self._baseline)

    def _ahead(self, led_to: Counter[str]) -> float:
        departures = led_to.total()
        return math.fsum(
            choosing.prospect(arrivals, departures, self._best(situation), self._baseline)
            for situation, arrivals in led_to.items()
        )

    def _number(self, name: str | None) -> int:
        return -1 if name is None else self._numbers.setdefault(name, len(self._numbers))


def open_utilities(parameters: ChoiceParameters, database: Database) -> Utilities:
    """The plain kind where it chooses the same, since it is much the quicker."""
    return (Utilities if parameters.is_plain else Experience)(parameters, database)
