"""Days that move from year to year: Easter, nth weekdays and the Chinese and Islamic calendars."""

from calendar import monthrange
from datetime import MAXYEAR, MINYEAR, date
from functools import lru_cache

from dateutil.easter import easter

from cogloop.text.times.values import DAY

_TERMS = {0: "春分", 15: "清明", 90: "夏至", 180: "秋分", 270: "DONG_ZHI"}
"""Solar terms by the sun's longitude, as the library names them. Its 冬至 is that of the year before."""


@lru_cache(maxsize=1024)
def day_of(rule: str, year: int, convert_lunar: bool = True) -> date:
    """The date that a rule gives in a year.

    A rule is `MONTH DAY`, `nth N WEEKDAY MONTH`, `easter`, `lunar MONTH DAY`, `hijri MONTH DAY` or
    `term DEGREES`. A last word such as `+1` or `-2` moves it by that many days.
    """
    words = rule.split()
    shift = int(words.pop()) if words[-1][0] in "+-" else 0
    numbers = [int(word) for word in words if word.isdigit()]
    if words[0] == "easter":
        day = easter(year)
    elif words[0] == "nth":
        number, weekday, month = numbers
        days = [date(year, month, n + 1) for n in range(monthrange(year, month)[1])]
        day = [day for day in days if day.weekday() == weekday][:number][-1]
    elif words[0] == "hijri":
        day = _hijri(year, *numbers)
    elif words[0] == "term":
        day = _chinese(year, 6, _TERMS[numbers[0]])
    elif words[0] == "lunar" and convert_lunar:
        day = _chinese(year, numbers[0]) + (numbers[1] - 1) * DAY
    else:
        day = date(year, *numbers)
    return day + shift * DAY


def _hijri(year: int, month: int, day: int) -> date:
    """A day of the Umm al-Qura calendar, the first time that it falls in a year. It covers 1925 to 2076."""
    from hijridate import Gregorian, Hijri

    first = Gregorian(year, 1, 1).to_hijri()
    passed = (month, day) < (first.month, first.day)
    return date(*Hijri(first.year + passed, month, day).to_gregorian().datetuple())


def _chinese(year: int, month: int, term: str = "") -> date:
    """The first day of a month of the lunar year, leap months aside, or the day of one of that year's terms."""
    from lunar_python import Lunar

    if not MINYEAR < year < MAXYEAR:
        raise ValueError(f"year {year} is out of range")
    first = Lunar.fromYmd(year, month, 1)
    solar = first.getJieQiTable()[term] if term else first.getSolar()
    return date(solar.getYear(), solar.getMonth(), solar.getDay())
