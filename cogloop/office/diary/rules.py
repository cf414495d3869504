"""Rewriting a recurrence rule (RFC 5545) for a series that moves."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, tzinfo

from dateutil.relativedelta import relativedelta, weekday

from cogloop.errors import InputError

_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_SHORTEST_MONTH = 28

Relocate = Callable[[date], date]
"""From a day of the old series to the day that takes its place."""


def moved_rule(rule: str, old: datetime, new: datetime) -> tuple[str, Relocate]:
    """The rule by which the instance at the wall time `old` is at `new`. Its UNTIL is left as it is.

    Raises `InputError` if no rule of the same form gives one new date for each old one.
    """
    parts = _parts(rule)
    for name, before, after in (("BYHOUR", old.hour, new.hour), ("BYMINUTE", old.minute, new.minute)):
        if name in parts and before != after:
            if "," in parts[name]:
                raise _too_intricate(rule)
            parts[name] = str(after)
    if old.date() == new.date():
        return _text(parts), lambda day: day
    relocate = _move_days(parts, old.date(), new.date())
    if relocate is None:
        raise _too_intricate(rule)
    return _text(parts), relocate


def last_day(rule: str, zone: tzinfo) -> datetime | None:
    """The wall time of a rule's UNTIL."""
    until = _parts(rule).get("UNTIL")
    if until is None:
        return None
    last = datetime.fromisoformat(until if "T" in until else f"{until}T235959")
    return last.astimezone(zone).replace(tzinfo=None) if last.tzinfo else last


def ending(rule: str, last: datetime | date) -> str:
    """The rule with this UNTIL, which must be a date for whole days, and have a zone if the start has one."""
    if not isinstance(last, datetime):
        until = f"{last:%Y%m%d}"
    else:
        until = f"{last.astimezone(UTC):%Y%m%dT%H%M%SZ}" if last.tzinfo else f"{last:%Y%m%dT%H%M%S}"
    return _text(_parts(rule) | {"UNTIL": until})


def _move_days(parts: dict[str, str], old: date, new: date) -> Relocate | None:
    """Change `parts` in place."""
    shift = new - old
    filters = {name for name in parts if name.startswith("BY")} - {"BYHOUR", "BYMINUTE"}
    if parts["FREQ"] not in ("MONTHLY", "YEARLY"):
        if filters - {"BYDAY"}:
            return None
        if "BYDAY" in parts:
            parts["BYDAY"] = ",".join(_later(day, shift) for day in parts["BYDAY"].split(","))
            if parts["FREQ"] == "WEEKLY" and parts.get("INTERVAL", "1") != "1":
                parts["WKST"] = _later(parts.get("WKST", "MO"), shift)  # so the same days share a week
        return lambda day: day + shift
    if any("," in parts[name] for name in filters) or filters - {"BYDAY", "BYMONTHDAY", "BYMONTH"}:
        return None
    months = relativedelta(years=new.year - old.year, months=new.month - old.month)
    if "BYMONTH" in parts:
        parts["BYMONTH"] = str(new.month)
    if "BYDAY" not in parts:
        if parts["FREQ"] == "MONTHLY" and max(old.day, new.day) > _SHORTEST_MONTH:
            return None  # some months would gain or lose their instance
        if "BYMONTHDAY" in parts:
            parts["BYMONTHDAY"] = str(new.day)
        return lambda day: day + months + relativedelta(day=new.day)
    if "BYMONTHDAY" in parts or not re.match(r"[+-]?\d", parts["BYDAY"]):
        return None
    if parts["FREQ"] == "YEARLY" and "BYMONTH" not in parts:
        return None
    is_last = new.day + 7 > monthrange(new.year, new.month)[1]
    nth = -1 if is_last and (parts["BYDAY"][0] == "-" or new.day > _SHORTEST_MONTH) else (new.day + 6) // 7
    parts["BYDAY"] = f"{nth}{_DAYS[new.weekday()]}"
    in_month = relativedelta(day=31 if nth < 0 else 1, weekday=weekday(new.weekday(), nth))
    return lambda day: day + months + in_month


def _later(day: str, shift: timedelta) -> str:
    return _DAYS[(_DAYS.index(day[-2:]) + shift.days) % 7]


def _parts(rule: str) -> dict[str, str]:
    return dict(part.split("=", 1) for part in rule.split(";"))


def _text(parts: dict[str, str]) -> str:
    return ";".join(f"{name}={value}" for name, value in parts.items())


def _too_intricate(rule: str) -> InputError:
    return InputError(
        f"A series that repeats by {rule} cannot be moved there as a whole. Cancel it, and book a new one."
    )
