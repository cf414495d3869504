"""The actions that build `Days` from words and from each other."""

from dataclasses import replace
from datetime import date, datetime, time

from cogloop.text.times import holidays
from cogloop.text.times.days import MONTHS, Calendar, DayRange, Days, derive, finer, landmark, one_day, step
from cogloop.text.times.values import DAY, Length, add_months

_DAY = frozenset({"day"})


def fixed_days(grain: str, *periods: DayRange, stated: str = "") -> Days:
    return Days(grain, periods, stated=frozenset(stated.split()) | (_DAY if grain == "day" else set()))


def year(calendar: Calendar, number: int) -> Days:
    if number < 100:
        number += 2000 if number <= calendar.today.year % 100 + 20 else 1900
    return fixed_days("year", calendar.unit("year", 0, date(number, 1, 1)), stated="year")


def short_year(calendar: Calendar, number: int) -> Days | None:
    """Two digits and the word for year, where they are unlikely to be a count of years."""
    return None if 10 <= number < 70 else year(calendar, number)


def reign_year(calendar: Calendar, first: int, number: int = 1) -> Days | None:
    if not 0 < number < 200:
        return None
    return fixed_days("year", calendar.unit("year", 0, date(first + number - 1, 1, 1)), stated="year")


def decade_of(calendar: Calendar, number: int, days: Days) -> Days | None:
    if days.grain != "century" or not days.fixed or number >= 100:
        return None
    return decade(calendar, days.fixed[0].start.year + number)


def decade(calendar: Calendar, number: int) -> Days | None:
    if number % 10 or not (0 < number < 100 or 1000 <= number < 2200):
        return None
    if number < 100:
        number += 2000 if number <= calendar.today.year % 100 else 1900
    return fixed_days("decade", calendar.unit("decade", 0, date(number, 1, 1)))


def century(calendar: Calendar, number: int) -> Days:
    return fixed_days("century", calendar.unit("century", 0, date((number - 1) * 100, 1, 1)))


def month(calendar: Calendar, number: int) -> Days | None:
    days = of_year(calendar, number, "month")
    return days and replace(days, stated=frozenset({"month"}))


def of_year(calendar: Calendar, number: int, unit: str) -> Days | None:
    """The nth week, month, quarter or half of any year."""
    if unit not in ("week", "month", "quarter", "half") or not 1 <= number <= 53 // MONTHS.get(unit, 1):
        return None
    if number * MONTHS.get(unit, 0) > 12:
        return None
    return derive(every(calendar, "year"), lambda period: calendar.nth(number, unit, period), unit)


def of_this_year(calendar: Calendar, number: int, unit: str) -> Days | None:
    """As `of_year`, with this year's first even when it is over."""
    days = of_year(calendar, number, unit)
    if days is None:
        return None
    years = (days.each(calendar.unit("year", shift).start) for shift in (0, 1, -1))
    return replace(days, cycle=None, fixed=tuple(filter(None, years)))


def every(calendar: Calendar, unit: str) -> Days:
    return Days(unit, cycle=unit, each=lambda start: calendar.unit(unit, 0, start))


def season(calendar: Calendar, first_month: int) -> Days:
    def each(start: date) -> DayRange:
        return DayRange(start.replace(month=first_month), add_months(start, first_month + 2))

    return Days("season", cycle="year", each=each)


def day_of_month(calendar: Calendar, number: int) -> Days | None:
    if not 1 <= number <= 31:
        return None
    return Days("day", cycle="month", each=lambda start: one_day(start.replace(day=number)), stated=_DAY)


def weekday(calendar: Calendar, number: int, length: int = 1) -> Days:
    def each(start: date) -> DayRange:
        first = start + DAY * ((number - start.weekday()) % 7)
        return DayRange(first, first + DAY * length)

    if length == 1:
        return Days("day", cycle="week", each=each, stated=_DAY)
    return Days("weekend", cycle="week", each=each)


def month_day(calendar: Calendar, month_number: int, day: int, year_number: int | None = None) -> Days | None:
    if not (1 <= month_number <= 12 and 1 <= day <= 31):
        return None
    days = Days(
        "day", cycle="year", each=lambda s: one_day(date(s.year, month_number, day)), stated=_DAY | {"month"}
    )
    return days if year_number is None else within(calendar, days, year(calendar, year_number))


def figures(calendar: Calendar, written: tuple[str, ...]) -> Days | None:
    """A date in figures alone. The conventions decide the order only where the numbers allow both."""
    numbers, conventions = [int(figure) for figure in written], calendar.conventions
    if len(written[0]) == 4 or (conventions.year_first and len(written) == 3 and len(written[2]) < 4):
        first, second, *rest = numbers[1], numbers[2], numbers[0]
    else:
        first, second, *rest = numbers
        if conventions.day_first and (rest or not conventions.year_first):
            first, second = second, first
    return month_day(calendar, first, second, *rest) or month_day(calendar, second, first, *rest)


def holiday(calendar: Calendar, rule: str) -> Days:
    convert = calendar.conventions.convert_lunar
    return Days(
        "day", cycle="year", each=lambda s: one_day(holidays.day_of(rule, s.year, convert)), stated=_DAY
    )


def lunar(calendar: Calendar, month_number: int, day: int, years: Days | None = None) -> Days | None:
    if not (1 <= month_number <= 12 and 1 <= day <= 30):
        return None
    days = holiday(calendar, f"lunar {month_number} {day}")
    return within(calendar, days, years) if years else days


def lunar_month(calendar: Calendar, number: int) -> Days | None:
    if not calendar.conventions.convert_lunar:
        return month(calendar, number)

    def each(start: date) -> DayRange:
        first = holidays.day_of(f"lunar {number} 1", start.year)
        return DayRange(first, holidays.day_of(f"lunar {number % 12 + 1} 1", start.year + number // 12))

    return Days("month", cycle="year", each=each, stated=frozenset({"month"}))


def relative(calendar: Calendar, shift: int, unit: str) -> Days | None:
    """This, next or last week, month and so on."""
    if unit == "fortnight":
        start = calendar.unit("week", 2 * shift).start
        return fixed_days("week", DayRange(start, start + 14 * DAY))
    if unit not in ("day", "week", *MONTHS):
        return None
    return fixed_days(unit, calendar.unit(unit, shift))


def same_day(calendar: Calendar, shift: int, unit: str) -> Days | None:
    """As in "this day last year"."""
    if not shift or unit not in ("week", *MONTHS):
        return None
    return fixed_days("day", one_day(step(calendar.today, unit, shift)))


def shifted(calendar: Calendar, shift: int, days: Days) -> Days | None:
    """This, next or last Friday, May or Easter."""
    if days.cycle is None or days.edge:
        return None
    by_cycle = calendar.first(days, calendar.unit(days.cycle, shift).start)
    near = coming(calendar, shift or 1, days)
    if by_cycle is None or near is None:
        return None
    nearest = near.fixed[0]
    conventions = calendar.conventions
    if shift == 0:
        # "This Monday", said on a Friday, is past or to come as the sentence's tense has it.
        periods = [by_cycle, nearest] if by_cycle.end <= calendar.today else [by_cycle]
    elif days.cycle != "week":
        periods = [nearest]
    elif (conventions.next_weekday if shift > 0 else conventions.last_weekday) == "nearest" and abs(
        shift
    ) == 1:
        periods = [nearest, by_cycle._replace(doubt=12)]
    else:
        periods = [by_cycle, nearest._replace(doubt=12)]
    return replace(days, cycle=None, fixed=tuple(periods[:1] if by_cycle == nearest else periods))


def in_week(calendar: Calendar, shift: int, days: Days) -> Days | None:
    return within(calendar, days, fixed_days("week", calendar.unit("week", shift)))


def coming(calendar: Calendar, sign: int, days: Days) -> Days | None:
    """The nearest occurrence that is wholly after today, or before it."""
    if days.cycle is None:
        return None
    periods = calendar.walk(days, calendar.today + DAY, 1 if sign > 0 else -1)
    period = next((period for period in periods if sign > 0 or period.end <= calendar.today), None)
    return replace(days, cycle=None, fixed=(period,)) if period else None


def within(calendar: Calendar, one: Days, other: Days) -> Days | None:
    """Two descriptions of the same days, in either order: "Friday" and "next week", "May" and "2020"."""
    if one.grain == other.grain == "day":
        return _same_day(calendar, one, other) or _same_day(calendar, other, one)
    fine, coarse = (one, other) if finer(one.grain, other.grain) else (other, one)
    if "ends" in coarse.stated or coarse.edge:
        return None
    if fine.cycle != coarse.grain and (fine.cycle, fine.grain, coarse.grain) != ("week", "day", "weekend"):
        return None

    sample = calendar.first(fine, calendar.today) if "ends" in fine.stated else None
    if sample and sample.end > calendar.unit(coarse.grain, 0, sample.start).end:
        return None  # In "November to February 2027" the year belongs to February alone.

    def inside(period: DayRange) -> DayRange | None:
        if coarse.grain in ("week", "weekend"):
            return calendar.first(fine, period.start)
        try:
            return fine.each(period.start)
        except ValueError:
            return None

    return replace(derive(coarse, inside, fine.grain, *fine.stated), edge=fine.edge, weekday=fine.weekday)


def _same_day(calendar: Calendar, name: Days, day: Days) -> Days | None:
    if name.cycle != "week" or day.cycle == "week" or day.weekday is not None or "ends" in name.stated:
        return None
    if day.counted:
        return derive(day, lambda period: name.each(calendar.floor(period.start, "week")), "day")
    named = calendar.first(name, calendar.today)
    return named and replace(day, weekday=named.start.weekday())


def dated(calendar: Calendar, named: Days, day: Days) -> Days | None:
    """A date that spells out the day before it: "next Friday, the 12th", "tomorrow (May 3)"."""
    if named.grain != "day" or day.grain != "day" or not named.fixed or "month" in named.stated:
        return None
    if day.cycle == "week" or not (day.cycle or "month" in day.stated):
        return None
    target = named.fixed[0].start
    options = [*calendar.candidates(day)]
    nearest = sorted(options, key=lambda period: abs(period.start - target))[:1]
    return replace(day, cycle=None, fixed=tuple(nearest), weekday=target.weekday())


def through(calendar: Calendar, first: Days, last: Days) -> Days | None:
    """From some days to others, both included. The more fully stated end places the other."""
    if "ends" in first.stated | last.stated:
        return None
    cycles = {first.cycle, last.cycle}
    if first.grain != last.grain and cycles & {"week", "month"}:
        return None
    if "year" in cycles and "year" in (first.grain, last.grain):  # Dec-2026 is one month.
        return None

    def span(one: DayRange | None, other: DayRange | None) -> DayRange | None:
        if one is None or other is None:
            return None
        start, end = landmark(first, one) or one.start, landmark(last, other) or other.end
        return DayRange(start, end) if start < end else None

    grain = first.grain if finer(first.grain, last.grain) else last.grain
    stated = () if last.edge else ("ends",)
    if first.cycle and (last.cycle is None or finer(first.cycle, last.cycle)):
        days = derive(last, lambda p: span(calendar.first(first, p.end, -1), p), grain, *stated)
    elif last.cycle:
        days = derive(first, lambda p: span(p, calendar.first(last, p.start + DAY)), grain, *stated)
    else:
        days = derive(
            first, lambda p: next(filter(None, (span(p, q) for q in last.fixed)), None), grain, *stated
        )
    return replace(days, weekday=None) if days.cycle or days.fixed else None


def back_to(calendar: Calendar, last: Days, name: Days) -> Days | None:
    """From a past day back to the named weekday before it."""
    latest = last.fixed[0] if last.fixed else calendar.first(last, calendar.today + DAY, -1)
    first = latest and calendar.first(name, latest.start, -1)
    return (
        Days("day", (DayRange(first.start, latest.end),), stated=frozenset({"day", "ends"}))
        if first and latest
        else None
    )


def moved(length: Length, sign: int, day: date) -> date:
    return length.after(datetime.combine(day, time()), sign).date()


def either_side(calendar: Calendar, count: int) -> Days:
    """ "These few days", which may be those just gone or those to come."""
    today = calendar.today
    return Days("day", (DayRange(today, today + count * DAY), DayRange(today - count * DAY, today + DAY)))


def rolling(calendar: Calendar, sign: int, length: Length) -> Days | None:
    """The last or next so many days, weeks or months, counted from today."""
    if not sign or finer(length.grain, "day"):
        return None
    today, counted = calendar.today, DAY * calendar.conventions.count_today
    if length.grain in ("quarter", "decade", "century"):
        edge = calendar.unit(length.grain, max(sign, 0)).start
        start, end = sorted((edge, moved(length, sign, edge)))
        return fixed_days(length.grain, DayRange(start, end))
    if sign < 0:
        return Days("day", (DayRange(moved(length, -1, today), today + counted),))
    return Days("day", (DayRange(today + DAY - counted, moved(length, 1, today) + DAY),))


def weekdays_away(calendar: Calendar, count: int, number: int, sign: int) -> Days | None:
    """As in "two Fridays ago"."""
    nearest = coming(calendar, sign, weekday(calendar, number))
    return nearest and derive(nearest, lambda p: one_day(step(p.start, "week", sign * (count - 1))), "day")


def short_span(calendar: Calendar, first: Days, digits: int) -> Days | None:
    """Years whose last has lost its century, as in 1914-18."""
    start = first.fixed[0].start.year
    return through(calendar, first, year(calendar, start + (digits - start) % 100)) if digits > 12 else None


def century_decade(calendar: Calendar, hundreds: int, tens: int) -> Days | None:
    return decade(calendar, hundreds + tens)


def either_way(calendar: Calendar, length: Length, days: Days) -> Days | None:
    """Within so long of a day, before it or after."""
    if days.grain != "day" or finer(length.grain, "day") or "ends" in days.stated:
        return None
    near = derive(
        days, lambda p: DayRange(moved(length, -1, p.start), moved(length, 1, p.end)), "day", "ends"
    )
    return replace(near, weekday=None)


def short_years(calendar: Calendar, first: int, last: int) -> Days | None:
    one, other = short_year(calendar, first), year(calendar, last)
    return one and through(calendar, one, other)
