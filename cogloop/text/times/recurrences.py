"""The actions that build recurrences, as iCalendar rules."""

from dataclasses import replace
from datetime import UTC, datetime

from cogloop.text.times import dates, portions
from cogloop.text.times.days import Calendar, Days, one_day
from cogloop.text.times.partial_time import PartialTime
from cogloop.text.times.values import DAY

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_FREQUENCIES = {"day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY"}


def repeat(calendar: Calendar, interval: int, unit: str) -> PartialTime | None:
    """Every so many hours, days, weeks and so on."""
    if unit == "workday":
        return weekly(calendar, 1, (0, 1, 2, 3, 4))
    scale, unit = {"fortnight": (2, "week"), "quarter": (3, "month"), "half": (6, "month")}.get(
        unit, (1, unit)
    )
    frequency = {**_FREQUENCIES, "hour": "HOURLY", "minute": "MINUTELY"}.get(unit)
    return PartialTime(rule=_rule(frequency, interval * scale)) if frequency and interval else None


def listed(calendar: Calendar, first: int, rest: int | tuple[int, ...] = ()) -> tuple[int, ...]:
    return (first, *((rest,) if isinstance(rest, int) else rest))


def weekly(calendar: Calendar, interval: int, weekdays: tuple[int, ...]) -> PartialTime:
    days = Days(
        "day",
        cycle="day",
        each=lambda day: one_day(day) if day.weekday() in weekdays else None,
        stated=frozenset({"day"}),
    )
    names = ",".join(_WEEKDAYS[number] for number in sorted(set(weekdays)))
    return PartialTime(days=days, rule=f"{_rule('WEEKLY', interval)};BYDAY={names}")


def monthly(calendar: Calendar, number: int, weekday: int) -> PartialTime | None:
    days = portions.nth(calendar, number, dates.weekday(calendar, weekday), dates.every(calendar, "month"))
    return PartialTime(days=days, rule=f"FREQ=MONTHLY;BYDAY={number}{_WEEKDAYS[weekday]}") if days else None


def recurring(calendar: Calendar, time: PartialTime) -> PartialTime | None:
    """Each time that a returning time comes round: every morning, every 15th, every weekend."""
    if time.rule or time.exact or time.bound or (time.days and time.days.cycle not in _FREQUENCIES):
        return None
    rule = _rule(_FREQUENCIES[time.days.cycle or "day"] if time.days else "DAILY", 1)
    if time.days and time.days.cycle == "week" and (period := calendar.first(time.days, calendar.today)):
        days = range((period.end - period.start).days)
        each = weekly(calendar, 1, tuple((period.start + n * DAY).weekday() for n in days))
        return replace(time, days=each.days, rule=each.rule)
    return replace(time, rule=rule)


def ending(calendar: Calendar, time: PartialTime, last: Days) -> PartialTime | None:
    """A recurrence that stops when some days are over."""
    ends = [period.end for period in calendar.candidates(last) if period.end > calendar.today]
    if not time.rule or "UNTIL" in time.rule or not ends:
        return None
    end = datetime.combine(ends[0] - DAY, datetime.max.time(), calendar.now.tzinfo)
    # iCalendar wants UTC here whenever the start has a zone.
    until = f"{end.astimezone(UTC):%Y%m%dT%H%M%SZ}" if end.tzinfo else f"{end:%Y%m%dT%H%M%S}"
    return replace(time, rule=f"{time.rule};UNTIL={until}")


def placed_ending(calendar: Calendar, time: PartialTime, last: Days) -> PartialTime | None:
    """Needs a day or a clock time, because "put off the weekly until Friday" is no recurrence."""
    return ending(calendar, time, last) if time.days or time.clock or time.part else None


def _rule(frequency: str, interval: int) -> str:
    return f"FREQ={frequency}" + (f";INTERVAL={interval}" if interval > 1 else "")
