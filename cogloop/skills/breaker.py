"""A circuit breaker keeps calls away from a skill that is down."""

import threading
from contextlib import suppress
from typing import Literal

from cogloop.errors import StorageError
from cogloop.store.clock import Clock
from cogloop.store.outages import Outages


class Breaker:
    """Opens after `trip_after` failures in a row. After `cooldown` seconds it lets one probe through.

    It tells `outages` what happens to the `skill`. Failing to do so must not cost the result of a call.
    """

    def __init__(
        self, clock: Clock, trip_after: int, cooldown: float, skill: str = "", outages: Outages | None = None
    ) -> None:
        self._skill, self._outages = skill, outages or Outages()
        self._clock = clock
        self._trip_after = trip_after
        self._cooldown = cooldown
        self._failures = 0
        self._opened = 0.0
        self._lock = threading.Lock()

    @property
    def state(self) -> Literal["closed", "open", "half-open"]:
        if self._failures < self._trip_after:
            return "closed"
        # The time may be from the clock of another machine, far ahead of this one.
        return "open" if abs(self._clock.time() - self._opened) < self._cooldown else "half-open"

    def admit(self) -> bool:
        if self._failures < self._trip_after:
            return True
        with self._lock:
            if self.state == "open":
                return False
            # Others stay out while the probe runs, even if it hangs.
            seen, self._opened = self._opened, self._clock.time()
            return self._outages.claim_probe(self._skill, seen, self._opened)

    def succeeded(self) -> None:
        if self._failures:
            self._failures = 0
            with suppress(StorageError):
                self._outages.clear(self._skill)

    def failed(self) -> None:
        with self._lock, suppress(StorageError):
            self._failures += 1
            self._opened = self._clock.time()
            self._failures = self._outages.add(self._skill, self._opened) or self._failures

    def adopt(self, failures: int, opened: float) -> None:
        """Take what all the breakers of this skill know together."""
        with self._lock:
            self._failures, self._opened = failures, opened
