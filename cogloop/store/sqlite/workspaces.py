"""The folders of exports that a home has served."""

import os
from pathlib import Path

from cogloop.store.sqlite.connection import Connection


class WorkspaceTable:
    """All that is stored for a workspace hangs on its id."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def roots(self) -> list[Path]:
        """The folders at which workspaces were last opened."""
        return [Path(os.fsdecode(root)) for (root,) in self._connection.query("SELECT root FROM workspaces")]

    def id_of(self, root: Path) -> int:
        """The workspace at this folder, which is added if there is none."""
        path = (os.fsencode(root),)
        with self._connection.transaction() as raw:
            raw.execute("INSERT OR IGNORE INTO workspaces (root) VALUES (?)", path)
            return int(raw.execute("SELECT id FROM workspaces WHERE root = ?", path).fetchone()[0])
