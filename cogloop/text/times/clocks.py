"""The actions that build clock times and lengths, and put the parts of a time together."""

from dataclasses import fields, replace

from cogloop.text.times import dates, portions
from cogloop.text.times.days import MONTHS, Calendar, DayRange, Days, derive, finer, one_day
from cogloop.text.times.partial_time import ClockTime, DayPart, PartialTime, resolve, settled
from cogloop.text.times.values import DAY, PARTS, Interval, Length, zone_named

Said = PartialTime | Days | ClockTime | DayPart

_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_CENTRES = {"dawn": 3, "morning": 6.4, "afternoon": 16, "evening": 20, "night": 22.5}
_FIELDS = [field.name for field in fields(PartialTime)]


def constant(calendar: Calendar, value: int) -> int:
    return value


def add(calendar: Calendar, whole: int, rest: float) -> float | None:
    return whole + rest if rest < 100 else None


def clock(calendar: Calendar, hour: int, minute: int = 0, second: int = 0) -> ClockTime | None:
    if hour > 24 or minute > 59 or second > 59:
        return None
    return ClockTime(hour + minute / 60 + second / 3600, not 1 <= hour <= 12)


def spoken_clock(calendar: Calendar, hour: int, minute: int, multiple: int = 1) -> ClockTime | None:
    """As in "nine thirty". Figures side by side are a time only if the minutes are a round `multiple`."""
    return clock(calendar, hour, minute) if minute >= 10 and minute % multiple == 0 else None


def military(calendar: Calendar, number: int) -> ClockTime | None:
    return ClockTime(number // 100, True) if number in range(100, 2500, 100) else None


def sure_clock(calendar: Calendar, hours: float) -> ClockTime:
    return ClockTime(hours, True)


def start_of_day(calendar: Calendar) -> ClockTime:
    return ClockTime(calendar.conventions.working_hours[0], True)


def end_of_day(calendar: Calendar) -> ClockTime:
    return ClockTime(calendar.conventions.day_ends, True)


def meridiem(calendar: Calendar, time: ClockTime, half: int) -> ClockTime | None:
    if time.hours >= 13:
        return time if half else None
    return ClockTime(time.hours % 12 + half, True)


def past(calendar: Calendar, minutes: int, time: ClockTime, sign: int = 1) -> ClockTime | None:
    if not 0 < minutes < 60 or time.hours % 1:
        return None
    return time._replace(hours=(time.hours + sign * minutes / 60) % 24)


def short_of(calendar: Calendar, minutes: int, when: DayPart, time: ClockTime) -> ClockTime | None:
    return past(calendar, minutes, when.place(time), -1)


def part(calendar: Calendar, name: str, which: str = "") -> DayPart:
    start, end = calendar.conventions.parts.get(name) or PARTS[name]
    middle = (start + end) / 2
    if which == "mid":
        start, end = (start + middle) / 2, (middle + end) / 2
    elif which:
        start, end = (start, middle) if which in ("early", "earlier", "start") else (middle, end)
    return DayPart(start, end, _CENTRES.get(name, middle))


def as_time(calendar: Calendar, value: Said) -> PartialTime:
    if isinstance(value, PartialTime):
        return value
    if isinstance(value, Days):
        return PartialTime(days=value)
    return PartialTime(clock=value) if isinstance(value, ClockTime) else PartialTime(part=value)


def part_of_day(calendar: Calendar, shift: int, name: str) -> PartialTime:
    return PartialTime(days=dates.relative(calendar, shift, "day"), part=part(calendar, name))


def portion_of_day(calendar: Calendar, which: str, time: PartialTime) -> PartialTime | None:
    """Early, late or the end of a day or of a part of one. What is left of today starts now."""
    if time.clock or time.exact or time.bound or (time.days and time.days.grain != "day"):
        return None
    if which == "end" and not time.part:
        return replace(time, clock=end_of_day(calendar))
    start, end, centre = time.part or DayPart(0, 24, 12)
    hour = calendar.now.hour + calendar.now.minute / 60
    today = time.days and time.days.fixed[:1] == (one_day(calendar.today),)
    cut = (
        hour if today and which in ("earlier", "later", "left") and start < hour < end else (start + end) / 2
    )
    if which == "mid":
        return replace(time, part=DayPart((start + cut) / 2, (cut + end) / 2, centre))
    start, end = (start, cut) if which in ("early", "earlier", "start") else (cut, end)
    return replace(time, part=DayPart(start, end, centre if time.part else (start + end) / 2))


def zoned(calendar: Calendar, time: PartialTime, zone: str) -> PartialTime | None:
    if time.zone or not (time.clock or time.part):
        return None
    return replace(time, zone=choose_zone(calendar, zone))


def choose_zone(calendar: Calendar, names: str) -> str:
    """Of the zones that share an abbreviation, the user's own, or else the first."""
    now = calendar.now
    own = (
        name for name in names.split() if now.replace(tzinfo=zone_named(name)).utcoffset() == now.utcoffset()
    )
    return next(own, names.split()[0])


def merge(calendar: Calendar, one: Said, other: Said) -> PartialTime | None:
    """Two partial descriptions of one time. Neither may say what the other does."""
    one, other = as_time(calendar, one), as_time(calendar, other)
    if one.exact is not None or other.exact is not None:
        return None
    if one.days and other.days:
        if not (one.clock or one.part or other.clock or other.part):
            return None
        days = dates.within(calendar, one.days, other.days)
        if days is None:
            return None
        one, other = replace(one, days=days), replace(other, days=None)
    if (other.bound and other.days) or (one.bound and other.rule):
        return None
    pairs = {name: (getattr(one, name), getattr(other, name)) for name in _FIELDS}
    if any(mine and theirs for mine, theirs in pairs.values()):
        return None
    merged = PartialTime(**{name: mine or theirs for name, (mine, theirs) in pairs.items()})
    if merged.days and (merged.clock or merged.part) and not merged.rule and "day" not in merged.days.stated:
        return None
    if merged.days and "ends" in merged.days.stated and (merged.clock or merged.part):
        return None
    return merged


def between(calendar: Calendar, first: Said, last: Said) -> PartialTime | None:
    """From one time to another. What only one end says of the day or the zone holds for both."""
    first, last = as_time(calendar, first), as_time(calendar, last)
    if any(side.bound or side.until or side.length for side in (first, last)) or last.rule:
        return None
    zone = first.zone or last.zone
    if first.clock and last.clock and not (first.days and last.days):
        return replace(settled(first), until=last.placed, days=first.days or last.days, zone=zone)
    # A day and a clock time make no range: "my 3pm to Friday" is a move.
    if not (first.exact or last.exact or all(side.clock or side.part for side in (first, last))):
        return None
    if first.days and not last.days and last.exact is None:
        last = replace(last, days=first.days)
    starts, ends = (resolve(calendar, replace(side, zone=zone))[0] for side in (first, last))
    spans = []
    for start in starts:
        later = [end for end in ends if start.start and end.end and end.end > start.start]
        if later:
            end = min(later, key=lambda end: (end.doubt * (first.exact is None), end.end))
            grain = "minute" if last.days and last.days.edge else end.grain
            spans.append(Interval(start.start, end.end, grain, start.doubt))
    return PartialTime(exact=tuple(spans), zone=zone) if spans else None


def so_far(calendar: Calendar) -> PartialTime:
    return replace(now(calendar), bound="until")


def bounded(calendar: Calendar, bound: str, time: Said) -> PartialTime | None:
    time = as_time(calendar, time)
    return None if time.bound or time.rule or time.until else replace(time, bound=bound)


def length(calendar: Calendar, amount: float, unit: str) -> Length | None:
    if not 0 < amount < (1000 if unit in ("year", "decade", "century") else 100_000):
        return None
    if unit in _SECONDS:
        return Length(seconds=amount * _SECONDS[unit], grain=unit)
    if unit in _DAYS:
        return Length(days=amount * _DAYS[unit], grain="day" if unit == "day" else "week")
    if unit == "workday":
        return Length(working_days=int(amount), grain="day") if 1 <= amount < 1000 else None
    return Length(months=amount * MONTHS[unit], grain=unit)


def length_and(calendar: Calendar, amount: float, fraction: float, unit: str) -> Length | None:
    return length(calendar, amount + fraction, unit)


def plus_amount(calendar: Calendar, one: Length, amount: float, unit: str) -> Length | None:
    other = length(calendar, amount, unit)
    return plus(calendar, one, other) if other and finer(other.grain, one.grain) else None


def hours_minutes(calendar: Calendar, hours: int, minutes: int) -> Length | None:
    return length(calendar, hours * 60 + minutes, "minute") if minutes < 60 else None


def minutes_seconds(calendar: Calendar, minutes: int, seconds: int) -> Length | None:
    return length(calendar, minutes * 60 + seconds, "second") if seconds < 60 else None


def weekends(calendar: Calendar, count: int) -> Length | None:
    return length(calendar, 2 * count, "day")


def plus(calendar: Calendar, one: Length, other: Length) -> Length | None:
    if other.grain in (one.grain, "quarter"):  # "An hour and a quarter" adds no three months.
        return None
    grain = one.grain if finer(one.grain, other.grain) else other.grain
    sums = {name: getattr(one, name) + getattr(other, name) for name in ("months", "days", "seconds")}
    return Length(**sums, working_days=one.working_days + other.working_days, grain=grain)


def now(calendar: Calendar) -> PartialTime:
    return PartialTime(exact=(Interval(calendar.now, calendar.now, "second"),))


def at_this_time(calendar: Calendar, days: Days) -> PartialTime | None:
    return merge(calendar, days, ClockTime(calendar.now.hour + calendar.now.minute / 60, True))


def portion_of_today(calendar: Calendar, which: str) -> PartialTime | None:
    return portion_of_day(calendar, which, PartialTime(days=dates.relative(calendar, 0, "day")))


def week_on(calendar: Calendar, days: Days) -> Days | None:
    return offset_days(calendar, Length(days=7, grain="week"), 1, days)


def nth_at(calendar: Calendar, number: int, time: PartialTime, whole: Days) -> PartialTime | None:
    """A clock time inside an ordinal date: "the second Friday at noon in May"."""
    days = time.days and (time.clock or time.part) and portions.nth(calendar, number, time.days, whole)
    return replace(time, days=days) if days else None


def counted_from(calendar: Calendar, amount: Length, days: Days) -> PartialTime | None:
    found = offset_days(calendar, amount, 1, derive(days, lambda period: one_day(period.start), "day"))
    return PartialTime(days=found) if found else None


def offset_days(calendar: Calendar, amount: Length, sign: int, days: Days | None = None) -> Days | None:
    """The day so long after or before today, or other days."""
    if finer(amount.grain, "day") or amount.days % 1:
        return None
    if days and days.grain != "day":
        return None
    origin = days or Days("day", (one_day(calendar.today),))
    if origin.cycle == "week":
        origin = replace(origin, cycle=None, fixed=tuple(calendar.candidates(origin)[:1]))
    return replace(
        derive(origin, lambda p: one_day(dates.moved(amount, sign, p.start)), "day"),
        weekday=None,
        counted=amount,
    )


def offset(
    calendar: Calendar, amount: Length, sign: int, time: PartialTime | None = None
) -> PartialTime | None:
    """The moment so long after or before now, or another moment."""
    if time is None and not (finer(amount.grain, "day") or amount.days % 1):
        return None
    time = time or now(calendar)
    if time.bound or time.rule or not (time.clock or time.exact):
        return None
    points = [(amount.after(r.start, sign), r.doubt) for r in resolve(calendar, time)[0] if r.start]
    return PartialTime(
        exact=tuple(Interval(point, point, "minute", doubt) for point, doubt in points), offset=amount
    )


def beyond(
    calendar: Calendar, comparison: int, amount: Length, sign: int, origin: Days | None = None
) -> PartialTime | None:
    """More (1) or less (-1) than so long before or after now, or a day."""
    days = offset_days(calendar, amount, sign, origin)
    if origin and days is None:
        return None
    if comparison < 0 and days:
        origin = origin or Days("day", (one_day(calendar.today),))
        return PartialTime(days=dates.through(calendar, *((origin, days) if sign > 0 else (days, origin))))
    if comparison < 0:
        return window(calendar, sign, amount)
    time = PartialTime(days=days) if days else offset(calendar, amount, sign)
    return time and replace(time, bound="before" if sign < 0 else "after")


def window(calendar: Calendar, sign: int, amount: Length) -> PartialTime | None:
    """The stretch that reaches so far back or ahead from now."""
    if not sign:
        return None
    sign = 1 if sign > 0 else -1
    if not finer(amount.grain, "day"):
        return PartialTime(days=dates.rolling(calendar, sign, amount))
    start, end = sorted((calendar.now, amount.after(calendar.now, sign)))
    return PartialTime(exact=(Interval(start, end, amount.grain),))


def inside(calendar: Calendar, amount: Length) -> PartialTime | None:
    """Within so long. Unlike "the next three days", it always starts today."""
    if finer(amount.grain, "day"):
        return window(calendar, 1, amount)
    end = dates.moved(amount, 1, calendar.today) + DAY * calendar.conventions.count_today
    return PartialTime(days=Days("day", (DayRange(calendar.today, end),)))


def unit_window(calendar: Calendar, sign: int, unit: str, count: int = 1) -> PartialTime | None:
    amount = length(calendar, count, unit)
    return window(calendar, sign, amount) if amount else None


def lasting(calendar: Calendar, time: PartialTime, amount: Length) -> PartialTime | None:
    """A start and a length. A day is not the start of an hour: "tomorrow for an hour" is two times."""
    if time.until or time.length or time.bound not in (None, "starting"):
        return None
    if time.clock:
        return replace(time, length=amount, bound=None)
    if time.exact and (start := time.exact[0].start) and start == time.exact[0].end:
        return PartialTime(exact=(Interval(start, amount.after(start)),))
    if time.days is None or time.part or time.rule or finer(amount.grain, "day") or time.days.grain != "day":
        return None
    days = derive(time.days, lambda p: DayRange(p.start, max(dates.moved(amount, 1, p.start), p.end)), "day")
    return PartialTime(days=replace(days, stated=days.stated - {"day"}))
