"""An undo is journalled before it starts, so a rollback that was cut off must say which one is in doubt.

Format 1 wrote an undo down only afterwards. In a run that stops between `undone` and `rewound`, the next one
may have acted. How far back the rollback was to go is not known, so it is taken to end with that one.
"""

import json
from typing import Any

from sqlite_utils import Database

_CUT_OFF = """
SELECT run FROM (
    SELECT run, kind, max(seq) FROM events WHERE kind IN ('undone', 'rewound', 'call') GROUP BY run
) WHERE kind = 'undone'
"""


def migrate(db: Database) -> None:
    for (run,) in db.execute(_CUT_OFF).fetchall():
        events = list(db.query("SELECT * FROM events WHERE run = ? ORDER BY seq", [run]))
        if standing := _standing_effects(events):
            last = events[-1]
            db.execute(
                "INSERT INTO events (run, seq, tick, kind, at, data) VALUES (?, ?, ?, 'undoing', ?, ?)",
                [run, last["seq"] + 1, last["tick"], last["at"], json.dumps(standing[-1])],
            )


def _standing_effects(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The run's own effects that have not been undone, oldest first, each as the data of an `undoing` event."""
    calls: dict[str, dict[str, Any]] = {}
    standing: list[dict[str, Any]] = []
    for event in events:
        data = json.loads(event["data"])
        if event["kind"] == "call":
            calls[data["path"]] = {"key": data["key"], "skill": data["skill"], "to": event["tick"] - 1}
        elif event["kind"] == "result" and data.get("happened"):
            standing.append(calls[data["path"]])
        elif event["kind"] == "undone":
            standing = [effect for effect in standing if effect["key"] != data["key"]]
        elif event["kind"] == "forked":  # what came before is the parent's to undo
            standing = []
    return standing
