"""Days that move from year to year: Easter, nth weekdays and the Chinese and Islamic calendars."""

from calendar import monthrange
from datetime import date
from functools import lru_cache
from math import floor, radians, sin

from cogloop.text.times.values import DAY

_J2000 = date(2000, 1, 1).toordinal() + 0.5 + 8 / 24
"""Noon UTC on 1 January 2000, as a day number on the clock of China."""
_LUNATION = 29.530588861


def day_of(rule: str, year: int, convert_lunar: bool = True) -> date:
    """The date that a rule gives in a year.

    A rule is `MONTH DAY`, `nth N WEEKDAY MONTH`, `easter`, `lunar MONTH DAY`, `hijri MONTH DAY` or
    `term DEGREES`. A last word such as `+1` or `-2` moves it by that many days.
    """
    words = rule.split()
    shift = int(words.pop()) if words[-1][0] in "+-" else 0
    numbers = [int(word) for word in words if word.isdigit()]
    if words[0] == "easter":
        day = _easter(year)
    elif words[0] == "nth":
        number, weekday, month = numbers
        days = [date(year, month, n + 1) for n in range(monthrange(year, month)[1])]
        day = [day for day in days if day.weekday() == weekday][:number][-1]
    elif words[0] == "hijri":
        day = _hijri(year, *numbers)
    elif words[0] == "term":
        day = _solar_term(year, numbers[0])
    elif words[0] == "lunar" and convert_lunar:
        day = _lunar_months(year)[numbers[0]] + (numbers[1] - 1) * DAY
    else:
        day = date(year, *numbers)
    return day + shift * DAY


def _easter(year: int) -> date:
    """The Sunday after the Paschal full moon of the Gregorian calendar."""
    golden, century = year % 19, year // 100
    days = (19 * golden + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    full_moon = date(year, 3, 21) + DAY * (days - (days == 29 or (days == 28 and golden > 10)))
    return full_moon + DAY * (7 - full_moon.isoweekday() % 7)


def _hijri(year: int, month: int, day: int) -> date:
    """A day of the tabular Islamic calendar, the first time that it falls in a year."""
    first = (year - 622) * 33 // 32 - 1
    into_year = date(622, 7, 17).toordinal() + (59 * (month - 1) + 1) // 2 + day
    days = (into_year + 354 * (n - 1) + (3 + 11 * n) // 30 for n in range(first, first + 5))
    return date.fromordinal(next(number for number in days if number >= date(year, 1, 1).toordinal()))


def _sun(day: float) -> float:
    """The sun's apparent longitude in degrees, to about 0.01 (Meeus's low-accuracy series)."""
    centuries = (day - _J2000) / 36525
    anomaly = radians(357.52911 + 35999.05029 * centuries)
    centre = 1.914602 * sin(anomaly) + 0.019993 * sin(2 * anomaly) + 0.000289 * sin(3 * anomaly)
    nutation = 0.00478 * sin(radians(125.04 - 1934.136 * centuries))
    return (280.46646 + 36000.76983 * centuries + centre - 0.00569 - nutation) % 360


def _solar_term(year: int, degrees: int) -> date:
    day = date(year, 3, 20).toordinal() + degrees / 360 * 365.25
    for _ in range(3):
        day += ((degrees - _sun(day) + 180) % 360 - 180) / 360 * 365.25
    return date.fromordinal(floor(day))


def _new_moon(number: int) -> int:
    """The day of the nth new moon since January 2000, from the largest terms of Meeus's series."""
    sun, moon = radians(2.5534 + 29.1053567 * number), radians(201.5643 + 385.81693528 * number)
    node = radians(160.7108 + 390.67050284 * number)
    terms = (
        (-0.4072, moon),
        (0.17241, sun),
        (0.01608, 2 * moon),
        (0.01039, 2 * node),
        (0.00739, moon - sun),
        (-0.00514, moon + sun),
        (0.00208, 2 * sun),
        (-0.00111, moon - 2 * node),
        (-0.00057, moon + 2 * node),
    )
    return floor(_J2000 + 5.0969 + _LUNATION * number + sum(size * sin(angle) for size, angle in terms))


def _solstice_moon(year: int) -> int:
    """The lunation that holds the winter solstice, which is always the eleventh month."""
    solstice = _solar_term(year, 270).toordinal()
    number = round((solstice - _J2000) / _LUNATION) + 1
    while _new_moon(number) > solstice:
        number -= 1
    return number


@lru_cache(maxsize=64)
def _lunar_months(year: int) -> dict[int, date]:
    """The first day of each month of a lunar year, leap months aside."""
    starts = []
    for solar_year in (year, year + 1):
        moons = list(range(_solstice_moon(solar_year - 1), _solstice_moon(solar_year)))
        if len(moons) == 13:
            # The leap month is the first in which the sun enters no new sign.
            signs = [_sun(_new_moon(moon)) // 30 for moon in (*moons, moons[-1] + 1)]
            del moons[next((n for n in range(13) if signs[n] == signs[n + 1]), 12)]
        starts += [date.fromordinal(_new_moon(moon)) for moon in moons]
    return dict(enumerate(starts[2:14], 1))
