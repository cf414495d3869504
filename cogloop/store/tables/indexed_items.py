"""What was read from the files of a workspace: mails, documents, calendar entries and people."""

import json
from collections.abc import Container, Sequence
from typing import NamedTuple

from cogloop.store.connection import LISTED, Connection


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
        return self._connection.insert(
            "INSERT INTO cache_items (workspace, file, digest, position, kind, at, data)"
            " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            (workspace, file, *row),
            "id",
        )

    def get(self, ids: Sequence[int]) -> dict[int, StoredItem]:
        rows = self._connection.query(
            "SELECT i.id, kind, data, thread, i.workspace FROM cache_items i"
            f" LEFT JOIN cache_mail m ON m.item = i.id WHERE i.id IN {LISTED}",
            (json.dumps(ids),),
        )
        found = {item: StoredItem(*stored) for item, *stored in rows}
        return {item: found[item] for item in ids if item in found}

    def of_kind(self, workspace: int, kind: str) -> list[int]:
        """Their ids, in the order in which they stand in the files."""
        rows = self._connection.query(
            "SELECT i.id FROM cache_items i JOIN cache_files f ON f.id = i.file"
            " WHERE i.workspace = ? AND kind = ? ORDER BY source, position, i.id",
            (workspace, kind),
        )
        return [item for (item,) in rows]

    def version(self, workspace: int, kind: str) -> object:
        """Differs after items of a kind have come or gone."""
        sql = "SELECT count(*), max(id) FROM cache_items WHERE workspace = ? AND kind = ?"
        return self._connection.query(sql, (workspace, kind))

    def digests(self, workspace: int, source: str) -> set[str]:
        rows = self._connection.query(
            "SELECT digest FROM cache_files f JOIN cache_items ON file = f.id WHERE f.workspace = ? AND source = ?",
            (workspace, source),
        )
        return {digest for (digest,) in rows}

    def keep_only(self, file: int, digests: Container[str]) -> None:
        """Remove a file's other items, with their passages."""
        with self._connection.transaction():
            stored = self._connection.query("SELECT id, digest FROM cache_items WHERE file = ?", (file,))
            gone = [(item,) for item, digest in stored if digest not in digests]
            self._connection.write_many("DELETE FROM cache_items WHERE id = ?", gone)
