"""Stretches of the calendar, fixed ("next week") or returning ("Friday", "May"), and their arithmetic."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from cogloop.text.times.values import DAY, Conventions, Length, add_months

MONTHS = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120, "century": 1200}
GRAINS = ["second", "minute", "hour", "part", "day", "weekend", "week", "month", "quarter", "season", "half"]
GRAINS += ["year", "decade", "century"]
_SEARCH = 30
"""Cycles to search for an occurrence: enough for 29 February, or a Friday the 13th."""


class DayRange(NamedTuple):
    start: date
    end: date
    doubt: float = 0


@dataclass(frozen=True)
class Days:
    grain: str
    fixed: tuple[DayRange, ...] = ()
    cycle: str | None = None
    each: Callable[[date], DayRange | None] = lambda start: None
    """The occurrence in the cycle that begins on a date, if it has one."""
    stated: frozenset[str] = frozenset()
    edge: str | None = None
    """"start", "mid" or "end" if the words point into the period, as "the end of May" does."""
    counted: Length | None = None
    """The length counted off to reach it, as in "in two weeks". A weekday then picks a day of that week."""
    weekday: int | None = None
    """A weekday that was said along with the date, and ought to agree with it."""


def finer(grain: str, other: str) -> bool:
    return GRAINS.index(grain) < GRAINS.index(other)


def one_day(day: date) -> DayRange:
    return DayRange(day, day + DAY)


def landmark(days: Days, period: DayRange) -> date | None:
    """The moment that stands for "the end of May" or "mid-May" when it bounds a range."""
    middle = period.start + (period.end - period.start + DAY) // 2
    return {"start": period.start, "mid": middle, "end": period.end}.get(days.edge or "")


def step(day: date, unit: str, count: int) -> date:
    if unit in MONTHS:
        return add_months(day, MONTHS[unit] * count)
    return day + DAY * count * (7 if unit == "week" else 1)


@dataclass(frozen=True)
class Calendar:
    """The calendar as seen from one moment, under one set of conventions."""

    now: datetime
    conventions: Conventions

    @property
    def today(self) -> date:
        return self.now.date()

    def floor(self, day: date, unit: str) -> date:
        if unit in MONTHS:
            year, month = divmod((day.year * 12 + day.month - 1) // MONTHS[unit] * MONTHS[unit], 12)
            return date(year, month + 1, 1)
        return day - DAY * ((day.weekday() - self.conventions.week_start) % 7) if unit == "week" else day

    def unit(self, unit: str, shift: int = 0, day: date | None = None) -> DayRange:
        """The week, month or other unit that holds a day, or one `shift` units away from it."""
        start = step(self.floor(day or self.today, unit), unit, shift)
        return DayRange(start, step(start, unit, 1))

    def nth(self, number: int, unit: str, period: DayRange, count: int = 1) -> DayRange | None:
        """`count` units of a period, from its nth on; for -1 its last."""
        # A week belongs to the period that holds most of it.
        margin = 3 * DAY * (unit == "week")
        first, end = (self.floor(day + margin, unit) for day in (period.start, period.end))
        start = step(first, unit, number - 1) if number > 0 else step(end, unit, -count)
        return DayRange(start, step(start, unit, count)) if start < period.end else None

    def walk(self, days: Days, origin: date, sign: int) -> Iterator[DayRange]:
        """The occurrences that start on or after `origin`, or for `sign` -1 before it, nearest first."""
        for shift in range(-sign, _SEARCH * sign, sign):
            try:
                period = days.each(self.unit(days.cycle or "day", shift, origin).start)
            except (ValueError, OverflowError):  # This month or year has no such day.
                continue
            if period and (period.start >= origin) == (sign > 0):
                yield period

    def first(self, days: Days, origin: date, sign: int = 1) -> DayRange | None:
        return next(self.walk(days, origin, sign), None)

    def candidates(self, days: Days) -> list[DayRange]:
        """What the words may mean: for returning days, the current occurrence, the next and the last."""
        if days.cycle is None:
            return list(days.fixed)
        begun = list(islice(self.walk(days, self.today + DAY, -1), 2))
        current = [period for period in begun if period.end > self.today]
        past = [period for period in begun if period.end <= self.today]
        return [*current, *islice(self.walk(days, self.today + DAY, 1), 1), *past[:1]]


def derive(days: Days, change: Callable[[DayRange], DayRange | None], grain: str, *stated: str) -> Days:
    """Days that are found from each occurrence of others, such as the first Monday of each May."""

    def changed(period: DayRange | None) -> DayRange | None:
        result = period and change(period)
        return result._replace(doubt=period.doubt) if period and result else None

    fixed = tuple(filter(None, map(changed, days.fixed)))
    kept = days.stated - {"day", "ends"} | {*stated} | ({"day"} if grain == "day" else set())
    return replace(
        days, grain=grain, fixed=fixed, each=lambda start: changed(days.each(start)), stated=kept, edge=None
    )
