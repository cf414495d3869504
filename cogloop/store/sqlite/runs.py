"""Adding to the journal."""

import sqlite3
from functools import cache

from cogloop.store.tables.runs import UNKNOWN, Addition, RunTable

_FEW_ROWS = 8


class SqliteRunTable(RunTable):
    """A file lock lasts as long as its process, so a holder is never replaced."""

    def append(self, addition: Addition) -> bool:
        run, position, events, payloads, status, conversation = addition
        rows = [(run, seq, *event) for seq, event in enumerate(events, position)]
        query, write_many = self._connection.query, self._connection.write_many
        try:
            if position and status is None and not payloads and len(rows) <= _FEW_ROWS:
                query(_insert(len(rows)), [field for row in rows for field in row])  # it is its own commit
                return True
            with self._connection.transaction():
                if position == 0:
                    sql = "INSERT INTO runs (id, status, conversation) VALUES (?, ?, ?)"
                    query(sql, (run, status or UNKNOWN, conversation))
                elif status is not None:
                    query("UPDATE runs SET status = ?1 WHERE id = ?2 AND status != ?1", (status, run))
                if payloads:
                    write_many("INSERT OR IGNORE INTO payloads VALUES (?, ?)", payloads.items())
                write_many(_insert(1), rows)
        except sqlite3.IntegrityError:
            return False
        return True


@cache
def _insert(rows: int) -> str:
    row = "((SELECT number FROM runs WHERE id = ?), ?, ?, ?, ?, ?)"
    return f"INSERT INTO events VALUES {', '.join([row] * rows)}"
