"""Recurrence rules (RFC 5545), followed in wall time."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, tzinfo

from cogloop import limits
from cogloop.errors import InputError
from cogloop.office.readers.problems import Unreadable

_PARTS = (
    "FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYMONTH", "BYWEEKNO", "BYYEARDAY", "BYMONTHDAY", "BYDAY",
    "BYHOUR", "BYMINUTE", "BYSETPOS",
)  # fmt: skip
_CYCLE_YEARS = 400
_FEWEST_MINUTES = 15
_STEPS = {
    "MINUTELY": timedelta(minutes=1),
    "HOURLY": timedelta(hours=1),
    "DAILY": timedelta(days=1),
    "WEEKLY": timedelta(weeks=1),
}


class TooManyDates(InputError):
    """A rule gives more dates than `limits.OCCURRENCES` before the time that is asked about is over."""


def checked_rule(text: str, start: datetime) -> str:
    """The rule without vendors' additions. Raises `Unreadable` if it cannot be followed."""
    written = _parts(text.upper().replace(" ", "").removeprefix("RRULE:"))
    parts = {name: value for name, value in written.items() if name in _PARTS and _is_set(name, value)}
    if written.get("RSCALE", "GREGORIAN") != "GREGORIAN":
        raise Unreadable("only rules of the Gregorian calendar are followed")
    if parts.get("FREQ") not in (*_STEPS, "MONTHLY", "YEARLY"):
        raise Unreadable(f"{text[:60]!r} does not repeat by minutes, hours, days, weeks, months or years")
    if not re.fullmatch(r"[0-9]{1,4}", parts.get("INTERVAL", "1")):
        raise Unreadable(f"{text[:60]!r} has a wrong interval")
    if (
        parts["FREQ"] == "MINUTELY"
        and "COUNT" not in parts
        and int(parts.get("INTERVAL", "1")) < _FEWEST_MINUTES
    ):
        raise Unreadable(f"{text[:60]!r} repeats more often than every {_FEWEST_MINUTES} minutes")
    if "UNTIL" in parts:
        parts["UNTIL"] = re.sub("[-:]", "", parts["UNTIL"])
        _until(parts["UNTIL"], UTC)
    # The library looks for a date that never comes until the year 9999. The calendar repeats, so start late.
    late = start.replace(year=start.year + (9950 - start.year) // _CYCLE_YEARS * _CYCLE_YEARS)
    if next(iter(_dates(parts, late)), None) is None:
        raise Unreadable(f"{text[:60]!r} gives no dates")
    return ";".join(f"{name}={value}" for name, value in parts.items())


def _is_set(name: str, value: str) -> bool:
    """Some programs write COUNT=0 for no count. Hour 0 and minute 0 are real."""
    return bool(value if name in ("BYHOUR", "BYMINUTE") else value.strip("0"))


def follow(rule: str, start: datetime, zone: tzinfo, since: datetime) -> Iterator[datetime]:
    """The wall times of a checked rule, in order. Those before `since` may be passed over."""
    parts = _parts(rule)
    until = _until(parts["UNTIL"], zone) if "UNTIL" in parts else None
    if parts["FREQ"] in _STEPS and "COUNT" not in parts:
        # Whole intervals later the rule gives the same dates, once its first, broken interval is over.
        interval = _STEPS[parts["FREQ"]] * int(parts.get("INTERVAL", "1"))
        start += interval * max((since - start) // interval - 1, 0)
    for count, wall in enumerate(_dates(parts, start)):
        if until and wall > until:
            return
        if count == limits.OCCURRENCES:
            raise TooManyDates(f"repeats more than {limits.OCCURRENCES:,} times (OCCURRENCES)")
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
