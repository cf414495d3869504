"""The files of a workspace that have been read, and what went wrong in each."""

import json
from collections.abc import Iterable, Sequence

from cogloop.store.connection import Connection

_LAST_CHARACTER = chr(0x10FFFF)


class IndexedFileTable:
    """A file is named by its `source`. Its `state` tells whether it has changed, and is empty until it is all read."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, workspace: int, source: str, state: str, problems: Sequence[str]) -> int:
        """Add or update a file, and return its id."""
        [(file,)] = self._connection.query(
            "INSERT INTO cache_files (workspace, source, state, problems) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (workspace, source) DO UPDATE SET state = ?3, problems = ?4 RETURNING id",
            (workspace, source, state, json.dumps(problems, ensure_ascii=False)),
        )
        return int(file)

    def states(self, workspace: int, prefix: str = "") -> dict[str, str]:
        """Of the files whose sources begin with `prefix`."""
        rows = self._connection.query(
            "SELECT source, state FROM cache_files WHERE workspace = ? AND source BETWEEN ? AND ? ORDER BY source",
            (workspace, prefix, prefix + _LAST_CHARACTER),
        )
        return dict(rows)

    def set_unread(self, workspace: int, folder: str, unread: Iterable[str]) -> None:
        """Of the mail in the files directly in a folder, which ends with "/", only that in these is unread."""
        query, wanted = self._connection.query, set(unread)
        with self._connection.transaction():
            mails = query(
                "SELECT source, m.item, m.unread FROM cache_files f CROSS JOIN cache_items i ON i.file = f.id"
                " CROSS JOIN cache_mail m ON m.item = i.id WHERE f.workspace = ? AND source BETWEEN ? AND ?",
                (workspace, folder, folder + _LAST_CHARACTER),
            )
            changed = [
                (item, not was_unread)
                for source, item, was_unread in mails
                if was_unread != (source in wanted) and "/" not in source[len(folder) :]
            ]
            for item, is_unread in changed:
                ((stored,),) = query("SELECT data FROM cache_items WHERE id = ?", (item,))
                data = json.dumps(
                    json.loads(stored) | {"unread": is_unread}, ensure_ascii=False, separators=(",", ":")
                )
                query("UPDATE cache_items SET data = ? WHERE id = ?", (data, item))
                query("UPDATE cache_mail SET unread = ? WHERE item = ?", (is_unread, item))
            if changed:  # of several copies, one that has been read is shown
                query("INSERT INTO cache_unsettled VALUES (?) ON CONFLICT DO NOTHING", (workspace,))

    def problems(self, workspace: int) -> list[tuple[str, str]]:
        """Each problem, after the source that has it."""
        rows = self._connection.query(
            "SELECT source, problems FROM cache_files WHERE workspace = ? AND problems != '[]' ORDER BY source",
            (workspace,),
        )
        return [(source, problem) for source, problems in rows for problem in json.loads(problems)]

    def delete(self, workspace: int, sources: Iterable[str]) -> None:
        """Remove files with all that was read from them."""
        if rows := [(workspace, source) for source in sources]:
            self._connection.write_many("DELETE FROM cache_files WHERE workspace = ? AND source = ?", rows)
