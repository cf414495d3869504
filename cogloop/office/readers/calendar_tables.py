"""A calendar as Outlook exports it and Google imports it: a table with an event in each row."""

import hashlib
import re
from collections import defaultdict
from datetime import datetime, time, timedelta

from cogloop.office.readers.calendars import CANCELLED, Entry, Moment
from cogloop.office.readers.columns import meaning_of
from cogloop.office.readers.headers import addresses, in_24_hours
from cogloop.office.readers.problems import Report, Unreadable, skipping
from cogloop.text.encoding import one_line
from cogloop.text.tables.dates import read_days, shown_order
from cogloop.text.tables.grid import Grid

Row = dict[str, str]

_DAY_FIRST, _MONTH_FIRST = 0, 1
_YES = re.compile(r"true|yes|1|wahr|ein|vrai|verdadero|vero|verdadeiro|waar|sant|prawda|истина|是|真", re.I)
_FREE = ("3", "free")
_CLOCK = re.compile(r"(\d\d?)(?:[:.：h](\d\d)|(?= ?[ap]\.? ?m))", re.I)


def read_calendar_rows(grid: Grid, source: str, report: Report) -> list[Entry] | None:
    """None if the table is not a calendar. Its times are local."""
    headers = (_meanings(row) for row in grid.rows[:10])
    top, meanings = next(((at, found) for at, found in enumerate(headers) if found), (0, []))
    if not meanings:
        return None
    rows = [_row(meanings, cells) for cells in grid.rows[top + 1 :]]
    order = _order(rows, grid.rows[top][meanings.index("start_day")])
    entries = []
    for line, row in zip(grid.lines[top + 1 :], rows, strict=True):
        with skipping(f"the event {row['title'][:60]!r} at line {line}", report):
            entries.append(_entry(row, order, source))
    return entries


def _meanings(header: list[str]) -> list[str]:
    """Those of each column, or none if this is not the header of a calendar."""
    meanings = [meaning_of(column, "calendar") for column in header]
    for day, clock in (("start_day", "start_time"), ("end_day", "end_time")):
        if meanings.count(day) == 2:  # French Outlook calls both columns "Début"
            meanings[meanings.index(day, meanings.index(day) + 1)] = clock
    # A timesheet or a course list also has titles and times, but among other columns.
    exported = "all_day" in meanings or ("start_time" in meanings and meanings.count("") <= 1)
    return meanings if exported and {"title", "start_day"} <= set(meanings) else []


def _row(meanings: list[str], cells: list[str]) -> Row:
    row: Row = defaultdict(str)
    for meaning, cell in zip(meanings, cells, strict=False):
        row[meaning] = ";".join(filter(None, (row[meaning], cell)))
    return row


def _order(rows: list[Row], heading: str) -> int | None:
    """Whether the day or the month comes first, if the dates show it, or else the language or the clock does."""
    days = [row[name] for row in rows for name in ("start_day", "end_day")]
    if (shown := shown_order(days)) is not None:
        return shown
    if heading.lower() != "start date" or any("." in day for day in days):
        return _DAY_FIRST
    # Only American settings write both 6/1/2026, with no zero in front, and 2:00 PM.
    padded = any(re.search(r"(?<!\d)0\d/", day) for day in days)
    return _MONTH_FIRST if not padded and any(re.search("[AP]M", row["start_time"]) for row in rows) else None


def _entry(row: Row, order: int | None, source: str) -> Entry:
    first = _day(row["start_day"], order)
    last = _day(row["end_day"], order) if row["end_day"] else first
    begins, ends = _clock(row["start_time"]), _clock(row["end_time"])
    if _YES.fullmatch(row["all_day"]) or begins is None:
        # Outlook ends a whole day at the next midnight. With no time, the last day is included.
        after = max(last + timedelta(days=ends != time()), first + timedelta(days=1))
        start, end = Moment(wall=first, whole_day=True), Moment(wall=after, whole_day=True)
    else:
        wall = datetime.combine(last, begins if ends is None else ends)
        start = Moment(wall=datetime.combine(first, begins))
        end = Moment(wall=wall + timedelta(days=wall < start.wall))
    title = one_line(row["title"])
    # Outlook gives most people by name alone, and those cannot be invited.
    people = (("Organiser", row["organiser"]), ("Attendees", row["attendees"]))
    named = [f"{role}: {names.replace(';', ', ')}" for role, names in people if names]
    organisers = addresses(row["organiser"])
    return Entry(
        uid=hashlib.sha256(f"{title} {start.wall} {row['location']}".encode()).hexdigest()[:16],
        start=start,
        end=end,
        title=title,
        location=one_line(row["location"]),
        description="\n".join([row["description"], *named]).strip(),
        organiser=next(iter(organisers), None),
        attendees=addresses(row["attendees"]),
        cancelled=bool(CANCELLED.match(title)),
        busy=row["shown_as"].lower() not in _FREE,
        source=source,
    )


def _day(cell: str, order: int | None) -> datetime:
    readings = [span.since for span in read_days(cell, headed=True) if span.since]
    if not readings:
        raise Unreadable(f"{cell[:40]!r} is not a date")
    if len(readings) > 1 and order is None:
        raise Unreadable(f"{cell!r} may have the day or the month first; export the calendar as .ics")
    return datetime.combine(readings[min(order or 0, len(readings) - 1)], time())


def _clock(cell: str) -> time | None:
    found = _CLOCK.search(cell)
    if found is None:
        if cell.strip():
            raise Unreadable(f"{cell[:40]!r} is not a time")
        return None
    return time(in_24_hours(int(found[1]), cell) % 24, int(found[2] or 0))
