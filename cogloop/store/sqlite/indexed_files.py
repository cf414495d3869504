"""The files of a workspace that have been read, and what went wrong in each."""

import json
from collections.abc import Iterable, Sequence

from cogloop.store.sqlite.connection import Connection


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

    def states(self, workspace: int) -> dict[str, str]:
        sql = "SELECT source, state FROM cache_files WHERE workspace = ? ORDER BY source"
        return dict(self._connection.query(sql, (workspace,)))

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
