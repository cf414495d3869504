"""How well each skill has worked: counts of successes and failures that fade with time."""

import math
import threading
from typing import NamedTuple

from cogloop.store.clock import Clock
from cogloop.store.database import Database

HALF_LIFE = 7 * 24 * 3600.0
TRANSFER = 0.2
"""What an observation in another context counts for."""


class Estimate(NamedTuple):
    """A Beta posterior from a uniform prior."""

    successes: float = 0.0
    failures: float = 0.0

    @property
    def mean(self) -> float:
        return (self.successes + 1) / (self.successes + self.failures + 2)

    @property
    def hope(self) -> float:
        """An upper bound, 1 with no evidence. Ranking by it retries a skill whose failures have faded."""
        if not self.failures:  # the bound below is then never under 1
            return 1.0
        variance = self.mean * (1 - self.mean) / (self.successes + self.failures + 3)
        return min(1.0, self.mean + math.sqrt(3 * variance))


UNTRIED = Estimate()


class ProceduralMemory:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._lock = threading.RLock()
        self._counts: dict[str, dict[str, tuple[float, float, float]]] = {}
        self._unsaved: list[tuple[str, str, bool, float]] = []
        self.load()

    def estimate(self, skill: str, context: str | None = None) -> Estimate:
        """Without a context, all evidence counts alike."""
        if skill not in self._counts:
            return UNTRIED
        now, successes, failures = self._clock.time(), 0.0, 0.0
        for seen_in, (good, bad, at) in list(self._counts.get(skill, {}).items()):
            weight = self._fading(now - at) * (1.0 if context in (None, seen_in) else TRANSFER)
            successes += weight * good
            failures += weight * bad
        return Estimate(successes, failures)

    def observe(self, skill: str, context: str, success: bool) -> None:
        observation = (skill, context, success, self._clock.time())
        with self._lock:
            self._count(*observation)
            if self._database.home is not None:
                self._unsaved.append(observation)

    def skills(self) -> list[str]:
        return sorted(self._counts)

    def save(self) -> None:
        """Add the new observations to what is stored, which other processes may have changed meanwhile."""
        if not self._unsaved:
            return
        with self._database.transaction(), self._lock:
            self.load()
            for observation in self._unsaved:
                self._count(*observation)
            changed = {(skill, context) for skill, context, _, _ in self._unsaved}
            rows = [(skill, context, *self._counts[skill][context]) for skill, context in changed]
            self._database.evidence.replace(rows)
            self._unsaved.clear()

    def load(self) -> None:
        """Take what the home holds in place of what this process knows."""
        counts: dict[str, dict[str, tuple[float, float, float]]] = {}
        for skill, context, successes, failures, at in self._database.evidence.all():
            counts.setdefault(skill, {})[context] = (successes, failures, at)
        self._counts = counts

    def _count(self, skill: str, context: str, success: bool, now: float) -> None:
        contexts = self._counts.setdefault(skill, {})
        good, bad, at = contexts.get(context, (0.0, 0.0, now))
        weight = self._fading(now - at)
        contexts[context] = (good * weight + success, bad * weight + (not success), now)

    def _fading(self, age: float) -> float:
        return math.exp2(-age / HALF_LIFE) if age > 0 else 1.0
