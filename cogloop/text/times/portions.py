"""The actions that find a part of a period: its second week, its last Friday, its end."""

from dataclasses import replace
from datetime import date

from cogloop.text.times.dates import fixed_days, relative, same_day, weekday, within
from cogloop.text.times.days import MONTHS, Calendar, DayRange, Days, derive, finer
from cogloop.text.times.values import DAY, add_months


def nth_unit(calendar: Calendar, number: int, unit: str, days: Days, count: int = 1) -> Days | None:
    """The nth day, week or month of a period, or `count` of them. -1 is the last."""
    halved = unit == "half" and days.grain != "year"
    if halved and (days.grain == "day" or number not in (1, 2, -1)):
        return None
    if unit not in ("day", "week", *MONTHS) or not (halved or finer(unit, days.grain)) or not number * count:
        return None

    def pick(period: DayRange) -> DayRange | None:
        if halved:
            middle = period.start + (period.end - period.start) // 2
            return DayRange(period.start, middle) if number == 1 else DayRange(middle, period.end)
        return calendar.nth(number, unit, period, count)

    return derive(days, pick, days.grain if halved else unit)


def nth(calendar: Calendar, number: int, what: Days, days: Days) -> Days | None:
    """The nth Monday or weekend of a period. -1 is the last."""
    if what.cycle != "week" or not finer("week", days.grain) or not -1 <= number <= 5 or not number:
        return None

    def pick(period: DayRange) -> DayRange | None:
        origin = period.start + 7 * DAY * (number - 1) if number > 0 else period.end - 7 * DAY
        found = calendar.first(what, origin)
        return found if found and found.start < period.end else None

    return derive(days, pick, what.grain)


def portion(calendar: Calendar, which: str, days: Days) -> Days | None:
    """The start, middle or end of a period, or what is gone or left of it."""
    if days.grain == "day" or days.edge:
        return None

    def cut(period: DayRange) -> DayRange:
        start, end, today = period.start, period.end, calendar.today
        if which in ("earlier", "later", "gone", "left") and start <= today < end:
            if calendar.conventions.later_from_middle and which in ("earlier", "later"):
                half = (
                    add_months(start, 6) if days.grain == "year" else _thirds(start, end, days.grain)[0].end
                )
                today = min(today, half) if which == "earlier" else max(today, half)
            counted = DAY * calendar.conventions.count_today
            return (
                DayRange(start, max(today + counted, start + DAY))
                if which in ("earlier", "gone")
                else DayRange(today, end)
            )
        early, middle, late = _thirds(start, end, days.grain)
        return {"early": early, "start": early, "earlier": early, "mid": middle}.get(which, late)

    return replace(derive(days, cut, days.grain), edge=which if which in ("start", "mid", "end") else None)


def portion_of_this(calendar: Calendar, which: str, unit: str) -> Days | None:
    days = relative(calendar, 0, unit)
    return days and portion(calendar, which, days)


def nth_unit_now(calendar: Calendar, number: int, unit: str, whole: str, count: int = 1) -> Days | None:
    return nth_unit(calendar, number, unit, fixed_days(whole, calendar.unit(whole)), count)


def nth_now(calendar: Calendar, number: int, what: Days) -> Days | None:
    return nth(calendar, number, what, fixed_days("month", calendar.unit("month")))


def _thirds(start: date, end: date, grain: str) -> tuple[DayRange, DayRange, DayRange]:
    """Early, middle and late. Those of a week or a month overlap, as they do in speech."""
    if grain in ("week", "month"):
        half, first, last = (3, 1, 5) if grain == "week" else (15, 9, 20)
        middle = DayRange(start + first * DAY, start + last * DAY)
        return DayRange(start, start + half * DAY), middle, DayRange(start + half * DAY, end)
    months = (end.year - start.year) * 12 + end.month - start.month
    if months < 3:
        return DayRange(start, start + DAY), DayRange(start, end), DayRange(end - DAY, end)
    one, two = add_months(start, months // 3), add_months(end, -(months // 3))
    return DayRange(start, one), DayRange(one, two), DayRange(two, end)


def ten_days(calendar: Calendar, number: int) -> Days:
    """The first, second or last ten days of a month."""

    def each(start: date) -> DayRange:
        first = start + 10 * DAY * (number - 1)
        return DayRange(first, first + 10 * DAY if number < 3 else add_months(start, 1))

    return Days("week", cycle="month", each=each)


def around(calendar: Calendar, unit: str, days: Days) -> Days | None:
    """The week, weekend or month of a day."""
    if days.grain != "day" or unit not in ("week", "weekend", "month"):
        return None
    if unit == "weekend":
        return derive(days, lambda p: calendar.first(weekday(calendar, 5, 2), p.start - 4 * DAY), unit)
    return derive(days, lambda period: calendar.unit(unit, 0, period.start), unit)


def beside(calendar: Calendar, name: Days, sign: int, days: Days) -> Days | None:
    """The nearest such weekday before or after some days."""
    if days.edge:
        return None
    found = derive(days, lambda p: calendar.first(name, p.end if sign > 0 else p.start, sign), name.grain)
    return replace(found, weekday=None, counted=None)


def unit_beside(calendar: Calendar, unit: str, sign: int, days: Days) -> Days | None:
    """The day, week or month before or after the one that holds a day."""
    if days.grain != "day" or unit not in ("day", "week", "month", "year"):
        return None
    return replace(derive(days, lambda p: calendar.unit(unit, sign, p.start), unit), weekday=None)


def gone(calendar: Calendar, days: Days) -> Days | None:
    """As in "so far this year"."""
    current = days.fixed and days.fixed[0].start <= calendar.today < days.fixed[0].end
    return portion(calendar, "gone", days) if current else None


def same_unit(calendar: Calendar, unit: str, shift: int, whole: str) -> Days | None:
    """As in "the same month last year"."""
    day = same_day(calendar, shift, whole)
    if day is None or unit not in ("day", "week", *MONTHS) or not finer(unit, whole):
        return None
    return fixed_days(unit, calendar.unit(unit, 0, day.fixed[0].start))


def long_weekend(calendar: Calendar, holiday: Days, years: Days | None = None) -> Days | None:
    """The weekend nearest to a holiday, stretched to take it in unless it falls in midweek."""

    def stretch(day: DayRange) -> DayRange | None:
        weekend = calendar.first(weekday(calendar, 5, 2), day.start - 3 * DAY)
        if weekend is None or day.start.weekday() in (1, 2):
            return weekend
        return DayRange(min(day.start, weekend.start), max(day.end, weekend.end))

    days = derive(holiday, stretch, "weekend")
    return within(calendar, days, years) if years else days
