"""Adding to the journal: one statement and one round trip, which waits for no other run."""

import json
import time

from psycopg.errors import UniqueViolation

from cogloop.store.connection import Connection
from cogloop.store.postgres.link import Link
from cogloop.store.postgres.locks import SharedLocks
from cogloop.store.tables.runs import UNKNOWN, Addition, RunTable

# Locking the lock's row makes a takeover wait for this commit, or else makes this statement see the takeover.
_FENCE = "($2::text IS NULL OR EXISTS (SELECT FROM locks WHERE name = $1 AND holder = $2 FOR SHARE))"
_NEW_RUN = f"INSERT INTO runs (id, status, conversation) SELECT $1, $6, $7 WHERE {_FENCE} RETURNING number"
_NEW_STATUS = f"UPDATE runs SET status = $6 WHERE id = $1 AND {_FENCE} RETURNING number"
_SAME_STATUS = f"SELECT number FROM runs WHERE id = $1 AND {_FENCE}"
_APPEND = """WITH run AS ({}), stored AS (
        INSERT INTO payloads (hash, data) SELECT key, value FROM run, jsonb_each_text($5) ON CONFLICT DO NOTHING
    )
    INSERT INTO events (run, seq, tick, kind, at, data)
    SELECT number, $3::bigint + place - 1, (event->>0)::bigint, event->>1, (event->>2)::float8, event->>3
    FROM run, jsonb_array_elements($4) WITH ORDINALITY AS given (event, place) RETURNING 1"""
_to_json = json.JSONEncoder(ensure_ascii=False).encode


class PostgresRunTable(RunTable):
    def __init__(self, connection: Connection, link: Link, locks: SharedLocks) -> None:
        super().__init__(connection)
        self._link, self._locks = link, locks

    def append(self, addition: Addition) -> bool:
        run, position, events, payloads, status, conversation = addition
        values = [run, self._locks.fence(run), position, _to_json(events), _to_json(payloads)]
        if position == 0:
            finding, more = _NEW_RUN, [status or UNKNOWN, conversation]
        else:
            finding, more = (_SAME_STATUS, []) if status is None else (_NEW_STATUS, [status])
        sessions, sent_at = self._link.sessions, time.monotonic()
        try:
            if not self._link.persist(_APPEND.format(finding), [*values, *more]):
                return False
        except UniqueViolation:
            # A session may have been lost after the commit, and the statement sent again.
            if self._link.sessions == sessions or self.events(run, position) != list(events):
                return False
        else:
            if values[1]:
                self._locks.note_held(run, sent_at)
        return not self._locks.is_lost(run)  # it may have been frozen while it waited for the answer
