"""A circuit breaker keeps calls away from a skill that is down."""

import threading
from typing import Literal

from cogloop.store.clock import Clock


class Breaker:
    """Opens after `trip_after` failures in a row. After `cooldown` seconds it lets one probe through."""

    def __init__(self, clock: Clock, trip_after: int, cooldown: float) -> None:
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
        return "open" if self._clock.time() < self._opened + self._cooldown else "half-open"

    def admit(self) -> bool:
        if self._failures < self._trip_after:
            return True
        with self._lock:
            if self.state == "open":
                return False
            self._opened = self._clock.time()  # others stay out while the probe runs, even if it hangs
            return True

    def succeeded(self) -> None:
        self._failures = 0

    def failed(self) -> None:
        with self._lock:
            self._failures += 1
            self._opened = self._clock.time()
