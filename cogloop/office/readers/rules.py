"""Recurrence rules (RFC 5545), followed in wall time."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, tzinfo
from itertools import islice

from cogloop import limits
from cogloop.office.readers.problems import Unreadable

_PARTS = (
    "FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYMONTH", "BYWEEKNO", "BYYEARDAY", "BYMONTHDAY", "BYDAY",
    "BYHOUR", "BYMINUTE", "BYSETPOS",
)  # fmt: skip
_CYCLE_YEARS = 400


def checked_rule(text: str, start: datetime) -> str:
    """The rule without vendors' additions. Raises `Unreadable` if it cannot be followed."""
    written = _parts(text.upper().replace(" ", "").removeprefix("RRULE:"))
    parts = {name: value for name, value in written.items() if name in _PARTS and value.strip("0")}
    if written.get("RSCALE", "GREGORIAN") != "GREGORIAN":
        raise Unreadable("only rules of the Gregorian calendar are followed")
    if parts.get("FREQ") not in ("HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"):
        raise Unreadable(f"{text[:60]!r} is not an hourly to yearly rule")
    if not re.fullmatch(r"[0-9]{1,4}", parts.get("INTERVAL", "1")):
        raise Unreadable(f"{text[:60]!r} has a wrong interval")
    if "UNTIL" in parts:
        parts["UNTIL"] = re.sub("[-:]", "", parts["UNTIL"])
        _until(parts["UNTIL"], UTC)
    # The library looks for a date that never comes until the year 9999. The calendar repeats, so start late.
    late = start.replace(year=start.year + (9950 - start.year) // _CYCLE_YEARS * _CYCLE_YEARS)
    if next(iter(_dates(parts, late)), None) is None:
        raise Unreadable(f"{text[:60]!r} gives no dates")
    return ";".join(f"{name}={value}" for name, value in parts.items())


def follow(rule: str, start: datetime, zone: tzinfo) -> Iterator[datetime]:
    """The wall times of a checked rule, in order."""
    parts = _parts(rule)
    until = _until(parts["UNTIL"], zone) if "UNTIL" in parts else None
    for wall in islice(_dates(parts, start), limits.OCCURRENCES):
        if until and wall > until:
            return
        yield wall


def _parts(rule: str) -> dict[str, str]:
    return {name: value for name, _, value in (part.partition("=") for part in rule.split(";"))}


def _dates(parts: dict[str, str], start: datetime) -> Iterable[datetime]:
    from dateutil.rrule import rrulestr

    dates: Iterable[datetime] = rrulestr(
        ";".join(f"{name}={value}" for name, value in parts.items() if name != "UNTIL"), dtstart=start
    )
    return dates


def _until(text: str, zone: tzinfo) -> datetime:
    """Programs write it as a date, a local time or UTC, whatever the start is."""
    if "T" not in text:
        return datetime.fromisoformat(f"{text[:8]}T235959")
    until = datetime.fromisoformat(text)
    return (until.astimezone(zone) if until.tzinfo and until.year < 9000 else until).replace(tzinfo=None)
