"""Runs are listed by their status and their conversation without reading their events."""

import json
import zlib

from sqlite_utils import Database

_STATEMENTS = (
    "ALTER TABLE runs ADD COLUMN status TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE runs ADD COLUMN conversation INTEGER",
    "CREATE INDEX runs_by_status ON runs (status, number)",
    "CREATE INDEX runs_by_conversation ON runs (conversation, number) WHERE conversation IS NOT NULL",
    "CREATE INDEX runs_by_both ON runs (conversation, status, number) WHERE conversation IS NOT NULL",
    # The status of a run that did not end with its outcome stays unknown.
    """UPDATE runs SET status = coalesce((
        SELECT iif(kind = 'outcome', json_extract(data, '$.status'), '') FROM events
        WHERE run = number ORDER BY seq DESC LIMIT 1
    ), '')""",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
    first_events = """SELECT run, data FROM events WHERE seq = 0 AND instr(data, '"conversation"')"""
    for run, data in db.execute(first_events).fetchall():
        name = json.loads(data).get("percept", {}).get("data", {}).get("conversation")
        if isinstance(name, str):
            checksum = zlib.crc32(name.encode(errors="backslashreplace"))
            db.execute("UPDATE runs SET conversation = ? WHERE number = ?", (checksum, run))
