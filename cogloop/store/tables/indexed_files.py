"""The files of a workspace that have been read, and what went wrong in each."""

import json
from collections.abc import Iterable, Sequence

from cogloop.store.connection import Connection


class IndexedFileTable:
    """A file is named by its `source`. Its `state` tells whether it has changed, and is empty until it is all read."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, workspace: int, source: str, state: str, problems: Sequence[str]) -> int:
        """Add or update a file, and return its id."""
        [(file,)] = self._connection.query(
            "INSERT INTO cache_files (workspace, source, state, problems) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT DO UPDATE SET state = ?3, problems = ?4 RETURNING id",
            (workspace, source, state, json.dumps(problems, ensure_ascii=False)),
        )
        return int(file)

    def states(self, workspace: int, prefix: str = "") -> dict[str, str]:
        """Of the files whose sources begin with `prefix`."""
        rows = self._connection.query(
            "SELECT source, state FROM cache_files WHERE workspace = ?1"
            " AND source BETWEEN ?2 AND ?2 || char(1114111) ORDER BY source",
            (workspace, prefix),
        )
        return dict(rows)

    def set_unread(self, workspace: int, folder: str, unread: Iterable[str]) -> None:
        """Of the mail in the files directly in a folder, which ends with "/", only that in these is unread."""
        with self._connection.transaction() as raw:
            changed = raw.execute(
                "SELECT NOT m.unread, m.item FROM cache_files f CROSS JOIN cache_items i ON i.file = f.id"
                " CROSS JOIN cache_mail m ON m.item = i.id WHERE f.workspace = ?1"
                " AND source BETWEEN ?2 AND ?2 || char(1114111) AND NOT instr(substr(source, length(?2) + 1), '/')"
                " AND m.unread != (source IN (SELECT value FROM json_each(?3)))",
                (workspace, folder, json.dumps(list(unread))),
            ).fetchall()
            raw.executemany("UPDATE cache_mail SET unread = ? WHERE item = ?", changed)
            raw.executemany(
                "UPDATE cache_items SET data = json_set(data, '$.unread', json(iif(?, 'true', 'false'))) WHERE id = ?",
                changed,
            )
            if changed:  # of several copies, one that has been read is shown
                raw.execute("INSERT OR IGNORE INTO cache_unsettled VALUES (?)", (workspace,))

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
