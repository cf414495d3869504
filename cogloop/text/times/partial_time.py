"""What has been said of a time so far, and the intervals that it may mean."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from cogloop.text.times.days import Calendar, DayRange, Days, landmark, one_day
from cogloop.text.times.values import DAY, Interval, Length, distance, in_zone, zone_named


class ClockTime(NamedTuple):
    hours: float
    sure: bool
    """Whether the half of the day is known."""

    @property
    def options(self) -> tuple[float, ...]:
        return (self.hours,) if self.sure else (self.hours % 12, self.hours % 12 + 12)


class DayPart(NamedTuple):
    """A part of the day."""

    start: float
    end: float
    centre: float
    """A clock time said with this part takes the reading nearest to this hour."""

    def place(self, clock: ClockTime) -> ClockTime:
        options = (*clock.options, clock.options[0] + 24)
        return ClockTime(min(options, key=lambda hours: abs(hours - self.centre)), True)


@dataclass(frozen=True)
class PartialTime:
    days: Days | None = None
    part: DayPart | None = None
    clock: ClockTime | None = None
    until: ClockTime | None = None
    length: Length | None = None
    zone: str | None = None
    bound: str | None = None
    rule: str | None = None
    offset: Length | None = None
    exact: tuple[Interval, ...] | None = None
    """Set when the words leave nothing more to add, as "in ten minutes" does."""

    @property
    def placed(self) -> ClockTime | None:
        return self.part.place(self.clock) if self.part and self.clock else self.clock

    @property
    def stated(self) -> frozenset[str]:
        if self.exact is not None:
            ends = {"ends" for reading in self.exact if reading.start != reading.end}
            return frozenset({"day", "clock", "meridiem", *ends})
        sure = any(clock and clock.sure for clock in (self.placed, self.until))
        said = {
            "clock": self.clock,
            "meridiem": sure,
            "part": self.part,
            "zone": self.zone,
            "ends": self.until,
        }
        return frozenset(name for name in said if said[name]) | (self.days.stated if self.days else set())


def resolve(calendar: Calendar, partial: PartialTime) -> tuple[list[Interval], str | None]:
    """The readings, likeliest first, and a warning if the likeliest needs one."""
    if partial.exact is not None:
        return list(partial.exact), None
    periods, warning = _periods(calendar, partial.days)
    found = [pair for period in periods for pair in _readings(calendar, partial, period)]
    if partial.days and partial.days.cycle is None:
        found.sort(key=lambda pair: pair[0].doubt)
    else:
        found.sort(key=lambda pair: (pair[0].doubt, *distance(pair[0], calendar.now, "future")))
    return [reading for reading, _ in found], warning or (found[0][1] if found else None)


def _periods(calendar: Calendar, days: Days | None) -> tuple[list[DayRange], str | None]:
    if days is None:
        return [one_day(calendar.today + shift * DAY) for shift in (0, 1, -1)], None
    periods = calendar.candidates(days)
    agreeing = [period for period in periods if days.weekday in (None, period.start.weekday())]
    nearest = min(periods, key=lambda period: abs(period.start - calendar.today), default=None)
    if nearest is None or nearest in agreeing or (agreeing and days.cycle != "year"):
        return agreeing, None
    if days.cycle != "month":
        return periods, "weekday"
    # "Friday the 13th" may be months away, or a slip.
    for sign in (1, -1):
        agreeing += [
            p for p in calendar.walk(days, calendar.today, sign) if p.start.weekday() == days.weekday
        ][:1]
    return [*agreeing, *(period._replace(doubt=12) for period in periods)], "weekday"


def _readings(
    calendar: Calendar, partial: PartialTime, period: DayRange
) -> Iterator[tuple[Interval, str | None]]:
    if not (partial.clock or partial.part):
        # "Before the end of May" counts from its last moment, not from the start of its last weeks.
        mark = partial.days and partial.days.edge != "mid" and landmark(partial.days, period)
        if mark and partial.bound in ("before", "after"):
            period = period._replace(start=mark, end=mark)
        start, end = (
            datetime.combine(day, time(), calendar.now.tzinfo) for day in (period.start, period.end)
        )
        yield Interval(start, end, partial.days.grain if partial.days else "day", period.doubt), None
        return
    for first, last, doubt in _hours(calendar, partial):
        starts, warning = _moments(calendar, period.start, first, partial.zone)
        for start in starts:
            if partial.length:
                end = partial.length.after(start)
            elif first == last:
                end = start
            else:
                end = _moments(calendar, period.end - DAY, last, partial.zone)[0][-1]
            grain = "minute" if partial.clock else "part"
            yield Interval(start, max(start, end), grain, period.doubt + doubt), warning


def _hours(calendar: Calendar, partial: PartialTime) -> list[tuple[float, float, float]]:
    """Each start and end in hours from midnight, and how far the start is from working hours."""
    clock, until = partial.placed, partial.until
    if clock is None:
        return [(partial.part.start, partial.part.end, 0)] if partial.part else []
    spans = [(start, start) for start in clock.options]
    if until:
        spans = [(s, s + min((end - s) % 24 or 24 for end in until.options)) for s in clock.options]
        if until.sure:
            spans = [min(spans, key=lambda span: span[1] - span[0])]
    opens, closes = calendar.conventions.working_hours
    doubts = [max(opens - start, start - closes, 0) for start, _ in spans]
    return [(*span, doubt - min(doubts)) for span, doubt in zip(spans, doubts, strict=True)]


def _moments(
    calendar: Calendar, day: date, hours: float, zone: str | None
) -> tuple[list[datetime], str | None]:
    """When the clocks show a time: once, or twice as they go back. A skipped time moves past the gap."""
    home = calendar.now.tzinfo
    wall = datetime.combine(day, time(), zone_named(zone) if zone else home)
    wall += timedelta(seconds=round(hours * 3600))
    if wall.tzinfo is None:
        return [wall], None
    first, second = in_zone(wall, home), in_zone(wall.replace(fold=1), home)
    if first.timestamp() < second.timestamp():
        return [first, second], "repeated"
    return [first], "skipped" if first.timestamp() > second.timestamp() else None


def settled(partial: PartialTime) -> PartialTime:
    """With the part of the day folded into the clock time."""
    return replace(partial, clock=partial.placed, part=None) if partial.clock else partial
