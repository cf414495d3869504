"""The sandbox: tables of strings, as the tools see and change them."""

import csv
import io
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from cogloop.errors import InputError

Row = dict[str, str]

NOW = datetime.fromisoformat("2023-11-30T00:00:00")
_FILES = {
    "emails": ("emails", "email_id inbox/outbox sender/recipient subject sent_datetime body"),
    "events": ("calendar_events", "event_id event_name participant_email event_start duration"),
    "customers": (
        "customer_relationship_manager_data",
        "customer_id assigned_to_email customer_name customer_email customer_phone last_contact_date "
        "product_interest status follow_up_by notes",
    ),
    "tasks": ("project_tasks", "task_id task_name assigned_to_email list_name due_date board"),
    "visits": (
        "analytics_data",
        "date_of_visit visitor_id page_views session_duration_seconds traffic_source user_engaged",
    ),
}
_CASED = {"status", "list_name", "board"}


@dataclass
class World:
    """A row is never changed in place, so that copies can share their rows."""

    emails: list[Row]
    events: list[Row]
    customers: list[Row]
    tasks: list[Row]
    visits: list[Row]
    addresses: list[str]
    plots: list[Row] = field(default_factory=list)

    @classmethod
    def load(cls, sandbox: Path) -> "World":
        tables = {
            name: read_rows(sandbox / f"{file}.csv", *columns.split())
            for name, (file, columns) in _FILES.items()
        }
        addresses = _text(sandbox / "email_addresses.csv").split()
        return cls(addresses=addresses, **tables)

    def copy(self) -> "World":
        return World(**{name: list(rows) for name, rows in vars(self).items()})

    def same_as(self, other: "World") -> bool:
        """Whether the tables that tools can change hold the same rows, in order, case aside."""
        for name in ("events", "emails", "plots", "tasks", "customers"):
            mine, theirs = getattr(self, name), getattr(other, name)
            if len(mine) != len(theirs):
                return False
            if any(a is not b and _folded(a) != _folded(b) for a, b in zip(mine, theirs, strict=True)):
                return False
        return True


def _folded(row: Row) -> Row:
    return {column: value if column in _CASED else value.lower() for column, value in row.items()}


def read_rows(path: Path, *columns: str) -> list[Row]:
    """The rows of a CSV file that has at least these columns."""
    reader = csv.DictReader(io.StringIO(_text(path), newline=""), restval="")
    try:
        reader.fieldnames = [name.strip().lower() for name in reader.fieldnames or ()]
        if missing := [column for column in columns if column not in reader.fieldnames]:
            raise InputError(f"{path} has no column {missing[0]!r} in its first, comma-separated line.")
        rows = ({column: value for column, value in row.items() if column} for row in reader)
        return [row for row in rows if "".join(row.values()).strip()]
    except csv.Error as error:
        raise InputError(f"{path} is not a CSV file ({error}).") from error


def _text(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text.") from error
