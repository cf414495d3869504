"""The folders of exports that a home has served, and what each is recognised by."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from cogloop.store.connection import Connection, replacing

_IN_HOME = b"./"
"""A folder inside the home is stored by its path from there, since each machine has its own place for a home."""


class FileMark(NamedTuple):
    size: int
    modified: int
    """In nanoseconds."""
    opening: str
    """A digest of its first bytes, or empty if that is not known."""


class Fingerprint(NamedTuple):
    """A folder as it was last seen. It holds digests, and none of the user's words."""

    inode: str
    """The folder's device and inode, or empty if they are not known."""
    owner: list[str]
    """Digests of the name and addresses in its profile."""
    files: dict[str, FileMark]
    """Some of its files, by the digests of their names."""


class KnownWorkspace(NamedTuple):
    id: int
    root: Path | None
    """Where it was last opened. None if another workspace has taken that place."""
    fingerprint: Fingerprint


class WorkspaceTable:
    """All that is stored for a workspace hangs on its id. At most one workspace has each root."""

    def __init__(self, connection: Connection, home: Path | None) -> None:
        self._connection, self._home = connection, home and home.resolve()

    def all(self) -> list[KnownWorkspace]:
        known = []
        for id, root, stored in self._connection.query(
            "SELECT id, root, fingerprint FROM workspaces ORDER BY id"
        ):
            seen = json.loads(stored)
            files = {name: FileMark(*mark) for name, mark in seen.get("files", {}).items()}
            fingerprint = Fingerprint(seen.get("inode", ""), seen.get("owner", []), files)
            path = Path(os.fsdecode(root))
            if self._home and root.startswith(_IN_HOME):
                path = self._home / path
            known.append(KnownWorkspace(id, path if path.is_absolute() else None, fingerprint))
        return known

    def put(self, id: int | None, root: Path, fingerprint: Fingerprint) -> int:
        """Record where a workspace is now, or add one if `id` is None. Return its id."""
        path, seen = os.fsencode(root), json.dumps(fingerprint._asdict())
        if self._home and root.is_relative_to(self._home):
            path = _IN_HOME + os.fsencode(root.relative_to(self._home))
        query = self._connection.query
        with self._connection.transaction():
            # The column is unique and not null, so a workspace that loses its place gets its id there instead.
            for (holder,) in query("SELECT id FROM workspaces WHERE root = ?", (path,)):
                query("UPDATE workspaces SET root = ? WHERE id = ?", (b"%d" % holder, holder))
            if id is None:
                sql = "INSERT INTO workspaces (root, fingerprint) VALUES (?, ?)"
                return self._connection.insert(sql, (path, seen), "id") or 0
            query(replacing("workspaces", ["id"], ["root", "fingerprint"]), (id, path, seen))
        return id
