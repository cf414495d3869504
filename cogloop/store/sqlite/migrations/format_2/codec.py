"""Stored values name their type by a stable tag, where format 1 wrote `module:qualname`."""

import json
from typing import Any

from sqlite_utils import Database

from cogloop.store.codec import TAG, to_json
from cogloop.store.codec.tags import current_tag
from cogloop.store.tables.runs import payload_hash

_COLUMNS = [
    ("events", "data"),
    ("episodes", "detail"),
    ("habits", "plan"),
    ("wordings", "wording"),
    ("lessons", "wording"),
    ("lessons", "plan"),
    ("council_cases", "content"),
]


def migrate(db: Database) -> None:
    hashes: dict[str, str] = {}

    def retag(record: dict[str, Any]) -> dict[str, Any]:
        if record.get(TAG) == "payload":
            record["hash"] = hashes.get(record["hash"], record["hash"])
        elif isinstance(record.get(TAG), str):
            record[TAG] = current_tag(record[TAG])
        return record

    def retagged(text: str) -> str:
        return to_json(json.loads(text, object_hook=retag))

    # A payload is stored under the hash of its text, so it moves, and the events that refer to it follow.
    payloads = db.table("payloads")
    for (old,) in db.execute("""SELECT hash FROM payloads WHERE instr(data, '"$"')""").fetchall():
        text = retagged(payloads.get(old)["data"])
        hashes[old] = payload_hash(text)
        db.execute(
            "UPDATE OR REPLACE payloads SET hash = ?, data = ? WHERE hash = ?", [hashes[old], text, old]
        )
    db.register_function(retagged)
    for table, column in _COLUMNS:
        db.execute(
            f"""UPDATE OR REPLACE {table} SET {column} = retagged({column}) WHERE instr({column}, '"$"')"""
        )
