"""Keeping a chat's accounts up to date while the user talks."""

import logging
import threading
import time
from contextlib import closing

from cogloop.errors import Loggable, traceback_if_asked
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database

SYNC_EVERY_SECONDS = 60.0

log = logging.getLogger(__name__)


class BackgroundSync:
    """A thread with a workspace and a connection of its own, so that nothing changes under a turn but the index.

    It ends with the process, which a sync survives at any point.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._root, self._faults = workspace.root, workspace.accounts.faults
        self._home = workspace.database.address
        self._changed = threading.Event()
        self.place: tuple[int, str] | None = None
        """While it downloads: the percentage done, and of which piece."""
        threading.Thread(target=self._work, daemon=True).start()

    def has_news(self) -> bool:
        """Whether the index has changed since this was last asked."""
        changed = self._changed.is_set()
        if changed:
            self._changed.clear()
        return changed

    def _work(self) -> None:
        seen = None
        while True:
            try:
                with closing(Database(self._home)) as database:
                    workspace = Workspace(self._root, database)
                    workspace.accounts.faults = self._faults
                    while True:
                        workspace.sync(self._advance, retry=False)
                        self.place = None
                        # Another process may have synced in our place.
                        if seen != (seen := workspace.version):
                            self._changed.set()
                        time.sleep(SYNC_EVERY_SECONDS)
            except Exception as error:  # the chat goes on, and says how old its data is
                log.warning("The sync failed: %s", Loggable(error), exc_info=traceback_if_asked(error))
                self.place = None
                time.sleep(SYNC_EVERY_SECONDS)

    def _advance(self, done: int, total: int, source: str) -> None:
        self.place = (100 * done // max(total, 1), source)
        self._changed.set()
