"""The changes that the assistant has sent to calendar servers, recorded before they are sent."""

from typing import NamedTuple

from cogloop.store.connection import Connection, replacing


class UploadRow(NamedTuple):
    account: str
    source: str
    outcome: str
    """A digest of what the event says after the change. Empty if it is deleted."""
    earlier: str | None
    """The event before the change, as iCalendar. Empty if it is new, and None if it could not be kept."""
    result: str
    """What the effect returns, as JSON."""
    done: bool = False


class CalendarUploadTable:
    """One row for each idempotency key."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, key: str, row: UploadRow) -> None:
        self._connection.query(replacing("calendar_uploads", ["key"], UploadRow._fields), (key, *row))

    def get(self, key: str) -> UploadRow | None:
        rows = self._connection.query(
            "SELECT account, source, outcome, earlier, result, done FROM calendar_uploads WHERE key = ?",
            (key,),
        )
        return UploadRow(*rows[0]) if rows else None

    def delete(self, key: str) -> None:
        self._connection.query("DELETE FROM calendar_uploads WHERE key = ?", (key,))
