"""Named locks between machines, each a row that names its holder."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cogloop.errors import StorageError
from cogloop.store.postgres.link import Link

GRACE = 0.3
"""Of a lease. A holder whose session has ended gets this long to come back, as after a restart of the server."""

_LOOKS_IN_A_GRACE = 20
IS_PRESENT = "EXISTS (SELECT FROM pg_stat_get_activity(NULL) WHERE application_name = holder)"
_TAKE_IF_FREE = """INSERT INTO locks VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET holder = $2
    WHERE locks.holder = $2 RETURNING 1"""
_TAKE_OVER = f"""UPDATE locks SET holder = $2
    WHERE name = $1 AND (holder = $2 OR holder = $3 AND NOT {IS_PRESENT}) RETURNING 1"""


class SharedLocks:
    """A `Locks`. A lock can be taken from a holder who has died, is frozen or is cut off.

    Since that holder may come back, what it does under the lock must check the row: see `fence`.
    """

    def __init__(self, link: Link) -> None:
        self._link = link
        self._held: dict[str, str] = {}
        """For each name, the holder that this process took it as."""
        self._confirmed: dict[str, float] = {}
        self._unreleased: set[str] = set()
        link.on_beat = self._keep_up

    @contextmanager
    def attempt(self, name: str) -> Iterator[bool]:
        with self._link.turn:
            is_free_here = self.fence(name) is None
            if is_free_here:
                self._held[name] = self._link.name
                self._unreleased.discard(name)
        if not is_free_here:
            yield False
            return
        try:
            yield self._take(name)
        finally:
            with self._link.turn, suppress(StorageError):  # the heartbeat tries again
                del self._held[name]
                self._confirmed.pop(name, None)
                self._unreleased.add(name)
                self._release()

    def fence(self, name: str) -> str | None:
        """If this process took the lock, the holder that its row must still name."""
        return self._link.name if self._held.get(name) == self._link.name else None

    def note_held(self, name: str, asked_at: float) -> None:
        """The row was seen to name this process, by a statement that was sent at this monotonic time."""
        self._confirmed[name] = asked_at

    def is_lost(self, name: str) -> bool:
        holder, sql = self.fence(name), "SELECT 1 FROM locks WHERE name = $1 AND holder = $2 FOR SHARE"
        for _ in range(3 if holder else 0):  # the process may be frozen while it waits for the answer
            # Nobody can take over until a whole grace after the server has last heard from it.
            now = time.monotonic()
            if now - self._confirmed.get(name, -math.inf) < GRACE * self._link.lease / 2:
                break
            if not self._link.persist(sql, [name, holder]):
                return True
            self.note_held(name, now)
        return False

    def _take(self, name: str) -> bool:
        link, grace = self._link, GRACE * self._link.lease
        absent, since = None, 0.0
        while not link.persist(_TAKE_IF_FREE, [name, link.name]):
            for holder, is_present in link.persist(
                f"SELECT holder, {IS_PRESENT} FROM locks WHERE name = $1", [name]
            ):
                if is_present:
                    return False
                # While the server was away, the holder could not come back.
                if absent != (
                    holder,
                    link.sessions,
                ):
                    absent, since = (holder, link.sessions), time.monotonic()
                elif time.monotonic() > since + grace and link.persist(_TAKE_OVER, [name, link.name, holder]):
                    return True
                time.sleep(grace / _LOOKS_IN_A_GRACE)
        return True

    def _release(self) -> None:
        sql = "DELETE FROM locks WHERE name = ANY($1) AND holder = $2"
        self._link.persist(sql, [list(self._unreleased), self._link.name])
        self._unreleased.clear()

    def _keep_up(self) -> None:
        """Come back within the grace, even while a long call keeps the holder from touching the database."""
        if self._held or self._unreleased:
            self._link.try_to_connect()
        if self._unreleased:
            self._release()
