"""What a time expression means, as plain data that can be stored."""

from calendar import monthrange
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo

from cogloop.errors import InputError
from cogloop.store.codec import register

Day = TypeVar("Day", bound=date)
Direction = Literal["future", "past", "nearest"]
DAY = timedelta(days=1)
PARTS: Mapping[str, tuple[float, float]] = {
    "dawn": (0, 6),
    "breakfast": (7, 9),
    "morning": (6, 12),
    "midday": (11, 14),
    "lunch": (12, 13),
    "afternoon": (12, 18),
    "daytime": (8, 18),
    "dusk": (17, 19),
    "dinner": (18, 20),
    "evening": (18, 24),
    "night": (18, 24),
}


@dataclass(frozen=True)
class Conventions:
    """What differs between people and domains. Hours count from midnight, and weekdays from Monday = 0."""

    week_start: int = 0
    next_weekday: Literal["next week", "nearest"] = "next week"
    last_weekday: Literal["last week", "nearest"] = "nearest"
    working_hours: tuple[float, float] = (9, 18)
    """A clock time with no am or pm takes the reading nearest to these hours."""
    day_ends: float = 18
    day_first: bool = False
    """Whether 3/4 is the third of April."""
    year_first: bool = False
    """Whether 26-3-4 is in 2026. A date with no year then has its month first."""
    later_from_middle: bool = False
    """Whether "later this week" keeps to the week's second half, and "earlier" to its first."""
    count_today: bool = True
    """Whether "the last 7 days" and "the next 7 days" also take in today."""
    convert_lunar: bool = True
    """If false, a date of the Chinese lunar calendar keeps its month and day as written."""
    parts: Mapping[str, tuple[float, float]] = field(default_factory=dict, hash=False)
    """Hours for the parts of the day that differ from `PARTS`."""

    def __post_init__(self) -> None:
        if self.week_start not in range(7):
            raise InputError("week_start must be from 0 (Monday) to 6 (Sunday).")
        if self.next_weekday not in ("next week", "nearest") or self.last_weekday not in (
            "last week",
            "nearest",
        ):
            raise InputError(
                'next_weekday is "next week" or "nearest"; last_weekday is "last week" or "nearest".'
            )
        if unknown := set(self.parts) - set(PARTS):
            raise InputError(f"{min(unknown)!r} is not a part of the day. Choose from: {', '.join(PARTS)}.")
        if not all(
            0 <= a < b <= 24 for a, b in (self.working_hours, (0, self.day_ends), *self.parts.values())
        ):
            raise InputError("Hours must lie between 0 and 24, with each start before its end.")


def add_months(day: Day, months: int) -> Day:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return day.replace(year=year, month=month + 1, day=min(day.day, monthrange(year, month + 1)[1]))


def zone_named(name: str) -> tzinfo:
    """The zone for an IANA name, or for an offset such as +05:30."""
    if name[0] in "+-":
        return timezone(datetime.strptime(name, "%z").utcoffset() or timedelta())
    return ZoneInfo(name)


def in_zone(moment: datetime, zone: tzinfo | None) -> datetime:
    """The same instant on another clock. A naive `now` counts as the machine's local time."""
    moved = moment.astimezone(UTC).astimezone(zone)
    return moved if zone else moved.replace(tzinfo=None)


@register
@dataclass(frozen=True)
class Length:
    """An amount of time. Months and days follow the calendar, and seconds follow the stopwatch."""

    months: float = 0
    days: float = 0
    seconds: float = 0
    working_days: int = 0
    grain: str = "second"

    @property
    def duration(self) -> timedelta:
        """With a year as 365 days and a month as 30."""
        years = self.months / 12 if self.grain == "year" else self.months // 12
        days = years * 365 + (self.months - years * 12) * 30 + self.days + self.working_days
        return timedelta(days=days, seconds=self.seconds)

    def after(self, moment: datetime, sign: int = 1) -> datetime:
        """The moment this long after another; before it if `sign` is -1."""
        months, rest = divmod(self.months, 1)
        moment = add_months(moment, sign * int(months)) + sign * timedelta(days=self.days + round(rest * 30))
        for _ in range(self.working_days):
            moment += sign * DAY
            while moment.weekday() > 4:
                moment += sign * DAY
        elapsed = sign * timedelta(seconds=self.seconds)
        return in_zone(moment.astimezone(UTC) + elapsed, moment.tzinfo) if moment.tzinfo else moment + elapsed


@register
@dataclass(frozen=True)
class Interval:
    """From `start` up to but not including `end`. None is an open end, and a point has equal ends."""

    start: datetime | None
    end: datetime | None
    grain: str = "minute"
    doubt: float = field(default=0, compare=False)
    """Above zero for a reading that the conventions make less likely, such as 3 am for "at 3"."""

    def __contains__(self, moment: date) -> bool:
        zone = next((end.tzinfo for end in (self.start, self.end) if end), None)
        if not isinstance(moment, datetime):
            return (self.first_day or date.min) <= moment <= (self.last_day or date.max)
        if zone is None or moment.tzinfo is None:
            moment = moment.replace(tzinfo=zone)
        if self.start == self.end:
            return moment == self.start
        return (self.start is None or self.start <= moment) and (self.end is None or moment < self.end)

    @property
    def same_day(self) -> "Interval":
        """With an open end closed at the edge of the day, for "am I free tomorrow after 2pm?"."""
        start = self.start or (
            self.end and datetime.combine(self.last_day or self.end, time(), self.end.tzinfo)
        )
        end = self.end or (self.start and datetime.combine(self.start + DAY, time(), self.start.tzinfo))
        return replace(self, start=start, end=end)

    @property
    def first_day(self) -> date | None:
        return self.start.date() if self.start else None

    @property
    def last_day(self) -> date | None:
        if self.end is None or self.end == self.start:
            return self.end.date() if self.end else None
        return (self.end - timedelta.resolution).date()


@register
@dataclass(frozen=True)
class Time:
    """A time expression, with its place in the text and every way to resolve it."""

    text: str
    start: int
    end: int
    kind: Literal["point", "range", "duration", "recurrence"]
    now: datetime
    readings: tuple[Interval, ...] = ()
    """The times named, likeliest first, before `bound` opens one of their ends."""
    stated: frozenset[str] = frozenset()
    """Which of year, month, day, clock, meridiem, part, zone and ends (of a range) the words fix."""
    bound: str | None = None
    """One of since, starting, after, before and until."""
    length: Length | None = None
    offset: Length | None = None
    """The length that was counted off. In "no word in five weeks" it reaches back, not ahead."""
    rule: str | None = None
    """A recurrence, as an iCalendar RRULE."""
    zone: str | None = None
    warning: str | None = None
    """"weekday" if weekday and date disagree; "skipped" or "repeated" for a time in a clock change."""

    @property
    def options(self) -> tuple[Interval, ...]:
        """Empty for a duration, and for a date that does not exist."""
        return tuple(self._opened(reading) for reading in self.readings)

    @property
    def duration(self) -> timedelta | None:
        return self.length.duration if self.length else None

    @property
    def as_series(self) -> "Time":
        """A recurrence whose length, as in "for six weeks", has become the end of its `rule`."""
        if not (self.rule and self.length and self.length.duration > DAY and self.readings):
            return self
        each = timedelta() if "clock" in self.stated else DAY
        readings = tuple(replace(r, end=r.start + each) for r in self.readings if r.start)
        series = replace(self, readings=readings, length=None)
        first = series.unbounded.prefer("future").start
        assert first is not None
        return replace(series, rule=f"{self.rule};UNTIL={self.length.after(first) - DAY:%Y%m%d}")

    @property
    def unbounded(self) -> "Time":
        """The time itself: "Friday" for "by Friday"."""
        points = self.readings and all(reading.start == reading.end for reading in self.readings)
        return replace(self, bound=None, kind="point" if points and self.kind == "range" else self.kind)

    def prefer(self, direction: Direction | None = None) -> Interval:
        """The likeliest option that lies in a direction from now. "Since" always looks back."""
        return self._opened(self._preferred("past" if self.bound == "since" else direction))

    def on(self, moment: datetime, direction: Direction | None = "future") -> Interval:
        """Take what was not stated from `moment`: "4pm" keeps its day, and "Friday" keeps its clock time."""
        reading = self._preferred(direction)
        if reading.start is None:
            return reading
        if moment.tzinfo and self.now.tzinfo:
            moment = in_zone(moment, self.now.tzinfo)
        if self.stated & {"clock", "part"}:
            return self._opened(reading if "day" in self.stated else self._moved(reading, moment.date()))
        day = reading.start.date()
        if reading.grain == "week":
            day += (moment.weekday() - day.weekday()) % 7 * DAY
        elif reading.grain != "day":
            return self._opened(reading)
        point = datetime.combine(day, moment.time(), reading.start.tzinfo)
        return self._opened(Interval(point, point))

    def join(self, other: "Time") -> "Time | None":
        """One time from two that were said apart, or None if they do not complete each other."""
        joined = self._completed(other) or other._completed(self)
        start, end = min(self.start, other.start), max(self.end, other.end)
        return joined and replace(joined, text=f"{self.text} {other.text}", start=start, end=end)

    def _completed(self, other: "Time") -> "Time | None":
        if self.kind == "point" and other.kind == "duration" and other.length:
            spans = (replace(r, end=other.length.after(r.start)) for r in self.readings if r.start)
            return replace(self, kind="range", readings=tuple(spans), length=other.length)
        is_a_day = self.bound in (None, "starting") and "day" in self.stated and "clock" not in self.stated
        if not is_a_day or "day" in other.stated:
            return None
        if not other.stated & {"clock", "part"}:
            return None
        readings = []
        for day in self.readings:
            placed = dict.fromkeys(other._moved(r, day.start.date()) for r in other.readings if day.start)
            fitting = [r for r in placed if r.start and r.start in day] or list(placed)
            readings += [replace(r, doubt=r.doubt + day.doubt) for r in fitting]
        return replace(
            other,
            kind="recurrence" if self.rule else other.kind,
            readings=tuple(sorted(readings, key=lambda reading: reading.doubt)),
            stated=self.stated | other.stated,
            rule=self.rule or other.rule,
            warning=self.warning,
        )

    def _moved(self, reading: Interval, day: date) -> Interval:
        """The same clock times on another day, read on the clock of the zone that was named."""
        if reading.start is None or reading.end is None:
            return reading
        start, end = reading.start, reading.end
        if self.zone:
            start, end = (in_zone(moment, zone_named(self.zone)) for moment in (start, end))
        shift = day - start.date()
        if start == end and start.time() == time() and "meridiem" in self.stated:
            shift += DAY  # Midnight ends the day that it is named with.
        start, end = start + shift, end + shift
        if start.tzinfo:
            start, end = in_zone(start, self.now.tzinfo), in_zone(end, self.now.tzinfo)
        return replace(reading, start=start, end=end)

    def _preferred(self, direction: Direction | None) -> Interval:
        if not self.readings:
            raise InputError(f'"{self.text}" is not a date or time that exists.')
        if direction is None:
            return self.readings[0]
        return min(
            self.readings, key=lambda reading: (reading.doubt, *distance(reading, self.now, direction))
        )

    def _opened(self, reading: Interval) -> Interval:
        match self.bound:
            case "since" | "starting":
                return replace(reading, end=None)
            case "after":
                return replace(reading, start=reading.end, end=None)
            case "before":
                return replace(reading, start=None, end=reading.start)
            case "until":
                return replace(reading, start=None)
        return reading


def distance(reading: Interval, now: datetime, direction: Direction) -> tuple[bool, timedelta]:
    """Whether a reading lies the wrong way from now, and how far off it is."""
    if reading.start and reading.start > now:
        return direction == "past", reading.start - now
    if reading.end and reading.end <= now and reading.start != now:
        return direction == "future", now - reading.end
    return False, timedelta()
