"""The folders of exports that a home has served, and what each is recognised by."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from cogloop.store.connection import Connection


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

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[KnownWorkspace]:
        known = []
        for id, root, stored in self._connection.query("SELECT id, root, fingerprint FROM workspaces"):
            seen = json.loads(stored)
            files = {name: FileMark(*mark) for name, mark in seen.get("files", {}).items()}
            fingerprint = Fingerprint(seen.get("inode", ""), seen.get("owner", []), files)
            path = Path(os.fsdecode(root))
            known.append(KnownWorkspace(id, path if path.is_absolute() else None, fingerprint))
        return known

    def put(self, id: int | None, root: Path, fingerprint: Fingerprint) -> int:
        """Record where a workspace is now, or add one if `id` is None. Return its id."""
        path = os.fsencode(root)
        with self._connection.transaction() as raw:
            # The column is unique and not null, so a workspace that loses its place gets its id there instead.
            raw.execute(
                "UPDATE workspaces SET root = CAST(id AS BLOB) WHERE root = ? AND id IS NOT ?", (path, id)
            )
            [(stored,)] = raw.execute(
                "INSERT INTO workspaces (id, root, fingerprint) VALUES (?1, ?2, ?3)"
                " ON CONFLICT (id) DO UPDATE SET root = ?2, fingerprint = ?3 RETURNING id",
                (id, path, json.dumps(fingerprint._asdict())),
            ).fetchall()
        return int(stored)
