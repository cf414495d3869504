"""When memory is due to sleep."""

from cogloop.store.connection import Connection


class SleepTable:
    def __init__(self, connection: Connection) -> None:
        self._query = connection.query

    def count_cycle(self) -> tuple[int, int]:
        """Count one more cycle. Returns the cycles since the last sleep, and the number that was last planned."""
        ((awake, planned),) = self._query(
            "UPDATE memory_state SET awake = awake + 1 RETURNING awake, sleep_after"
        )
        return awake, planned

    def restart_count(self) -> None:
        self._query("UPDATE memory_state SET awake = 0")

    def plan_next(self, cycles: int) -> None:
        self._query("UPDATE memory_state SET sleep_after = ?", (cycles,))
