"""Time is passed in, so that a run can be repeated."""

import time
from datetime import UTC, datetime, tzinfo

SAME_SITTING_SECONDS = 600.0


class Clock:
    """Real time, optionally set to `start` and running on from there.

    The zone is `zone`, else that of `start`, else the machine's. A `start` with no zone is local to it.
    """

    simulated = False

    def __init__(self, start: datetime | None = None, zone: tzinfo | None = None) -> None:
        self.zone = zone or (start and start.tzinfo) or _local_zone()
        if start is not None and start.tzinfo is None:
            start = start.replace(tzinfo=self.zone)
        self._is_set = start is not None and not self.simulated
        self._offset = 0.0 if start is None else start.timestamp() - self._elapsed()

    def _elapsed(self) -> float:
        return time.time()

    def continue_from(self, moment: float) -> None:
        """Two commands set to one time must not overlap, or what the first was told would lie in the future."""
        if self._is_set and 0 < (ahead := moment - self.time()) < SAME_SITTING_SECONDS:
            self._offset += ahead

    def time(self) -> float:
        """Seconds since the Unix epoch."""
        return self._elapsed() + self._offset

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.time(), self.zone)

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class SimulatedClock(Clock):
    """Time that passes only when something sleeps. It starts at the Unix epoch unless told otherwise."""

    simulated = True

    def __init__(self, start: datetime | None = None, zone: tzinfo | None = None) -> None:
        super().__init__(start or datetime.fromtimestamp(0, UTC), zone)

    def _elapsed(self) -> float:
        return 0.0

    def time(self) -> float:
        return self._offset

    def sleep(self, seconds: float) -> None:
        self._offset += seconds

    def set(self, moment: float) -> None:
        """Go to a time, also an earlier one: work that is done side by side starts at the same time."""
        self._offset = moment


def _local_zone() -> tzinfo:
    from tzlocal import get_localzone

    try:
        return get_localzone()
    except (LookupError, ValueError):  # TZ holds a POSIX rule or an unknown name
        return datetime.now().astimezone().tzinfo or UTC
