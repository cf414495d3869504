"""Adding to the journal."""

import sqlite3

from cogloop.store.tables.runs import UNKNOWN, Addition, RunTable

_INSERT = "INSERT INTO events VALUES ((SELECT number FROM runs WHERE id = ?), ?, ?, ?, ?, ?)"


class SqliteRunTable(RunTable):
    """A file lock lasts as long as its process, so a holder is never replaced."""

    def append(self, addition: Addition) -> bool:
        run, position, events, payloads, status, conversation = addition
        query, write_many = self._connection.query, self._connection.write_many
        try:
            if position and status is None and not payloads and len(events) == 1:
                query(_INSERT, (run, position, *events[0]))  # it is its own commit
                return True
            with self._connection.transaction():
                if position == 0:
                    sql = "INSERT INTO runs (id, status, conversation) VALUES (?, ?, ?)"
                    query(sql, (run, status or UNKNOWN, conversation))
                elif status is not None:
                    query("UPDATE runs SET status = ?1 WHERE id = ?2 AND status != ?1", (status, run))
                if payloads:
                    write_many("INSERT OR IGNORE INTO payloads VALUES (?, ?)", payloads.items())
                write_many(_INSERT, [(run, seq, *event) for seq, event in enumerate(events, position)])
        except sqlite3.IntegrityError:
            return False
        return True
