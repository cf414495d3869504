"""What was read from the files of a workspace: mails, documents, calendar entries and people."""

import json
from collections.abc import Container, Sequence
from typing import NamedTuple

from cogloop.store.connection import Connection


class ItemRow(NamedTuple):
    digest: str
    """Tells it from the other items of its file, and from its own earlier versions."""
    position: int
    """Where it stands in its file."""
    kind: str
    at: float | None
    data: str
    """The item itself, as JSON."""


class StoredItem(NamedTuple):
    kind: str
    data: str
    thread: str | None
    """For a mail, the first message of its thread."""
    workspace: int


class IndexedItemTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, workspace: int, file: int, row: ItemRow) -> int | None:
        """Return the new item's id, or None if the file already has an item with this digest."""
        with self._connection.transaction() as raw:
            added = raw.execute(
                "INSERT OR IGNORE INTO cache_items (workspace, file, digest, position, kind, at, data)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                (workspace, file, *row),
            )
            return added.lastrowid if added.rowcount else None

    def get(self, ids: Sequence[int]) -> dict[int, StoredItem]:
        rows = self._connection.query(
            "SELECT i.id, kind, data, thread, i.workspace FROM json_each(?) CROSS JOIN cache_items i ON i.id = value"
            " LEFT JOIN cache_mail m ON m.item = i.id",
            (json.dumps(ids),),
        )
        return {item: StoredItem(*stored) for item, *stored in rows}

    def of_kind(self, workspace: int, kind: str) -> list[int]:
        """Their ids, in the order in which they stand in the files."""
        rows = self._connection.query(
            "SELECT i.id FROM cache_items i JOIN cache_files f ON f.id = i.file"
            " WHERE i.workspace = ? AND kind = ? ORDER BY source, position",
            (workspace, kind),
        )
        return [item for (item,) in rows]

    def digests(self, workspace: int, source: str) -> set[str]:
        rows = self._connection.query(
            "SELECT digest FROM cache_files f JOIN cache_items ON file = f.id WHERE f.workspace = ? AND source = ?",
            (workspace, source),
        )
        return {digest for (digest,) in rows}

    def keep_only(self, file: int, digests: Container[str]) -> None:
        """Remove a file's other items, with their passages."""
        with self._connection.transaction() as raw:
            stored = raw.execute("SELECT id, digest FROM cache_items WHERE file = ?", (file,))
            gone = [(item,) for item, digest in stored if digest not in digests]
            raw.executemany("DELETE FROM cache_items WHERE id = ?", gone)
