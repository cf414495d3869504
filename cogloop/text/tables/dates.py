"""Dates in cells. A cell may name a day, a month, a quarter or a year."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from cogloop.text.tables.amounts import is_missing
from cogloop.text.tables.table import Table

LEAP_YEAR = 2000
"""Stands in for a year that does not matter."""

_MONTH_NAMES = (
    "january januar janvier janv enero ene",
    "february februar février févr febrero",
    "march märz mär mrz mars marzo",
    "april avril avr abril abr",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet juil julio",
    "august août agosto ago",
    "september sept septembre septiembre",
    "october oktober okt octobre octubre",
    "november novembre noviembre",
    "december dezember dez décembre déc diciembre dic",
)
MONTHS = {
    name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in (*names.split(), names[:3])
} | {f"{name}月": n for n, name in enumerate("一 二 三 四 五 六 七 八 九 十 十一 十二".split(), 1)}
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(?(?:星期|周)[一二三四五六日天]\)?")
_CLOCK = re.compile(r"(?:,? |t)(?:at |[上下]午 ?)?\d\d?:\d\d.*")
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_ANY_YEAR = r"(?P<year>(?:19|20)?\d\d)"
_NAME = rf"(?P<month>{'|'.join(MONTHS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"{_YEAR}[-/](?P<month>\d\d?)",
        rf"(?:{_ANY_YEAR} ?年 ?)?(?P<month>\d\d?) ?月份?(?: ?(?P<day>\d\d?) ?[日号]?)?",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"(?P<day>\d\d)\.(?P<month>\d\d)\.{_ANY_YEAR}?",
        rf"(?P<month>\d\d?)[-/]{_YEAR}",
        rf"{_DAY}[-/ ]?{_NAME}(?:,?[-/ ]?{_ANY_YEAR})?",
        rf"{_NAME},?[-/ ]{_YEAR}",
        rf"{_NAME}(?:-| ')(?P<year>\d\d)",
        rf"{_NAME}(?:[- ]{_DAY}(?:,?[- ]{_ANY_YEAR})?)?",
        rf"(?:{_YEAR}[-/ 年]?)?q(?P<quarter>[1-4])",
        rf"q(?P<quarter>[1-4])[-/ ]{_ANY_YEAR}",
    )
]
_EITHER_ORDER = re.compile(rf"(\d\d?)[-/](\d\d?)[-/]{_ANY_YEAR}")
# These are dates only under a heading that says so, since they are numbers or fractions too.
_HEADED_FORMS = [
    re.compile(form)
    for form in (
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)?",
        rf"(?:fy ?)?{_YEAR}年?",
        rf"{_YEAR}\.(?P<month>\d\d)",
    )
]
_HEADED_EITHER_ORDER = re.compile(r"(\d\d?)/(\d\d?)()")
_SERIAL = re.compile(r"[2-6]\d{4}(?:\.\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_HEADING = re.compile(
    r"(?:^|[\W_])(?:date|datum|fecha|when)(?:$|[\W_])|^(?:day|month|period)$|日期|月份|^时间$", re.I
)
_YEAR_HEADING = re.compile(r"(?:fiscal )?year|fy|年份?|年度", re.I)
_LONGEST = 48
_SAMPLE = 200


class DateSpan(NamedTuple):
    """Half open. An end that is None is open."""

    since: date | None = None
    until: date | None = None

    def holds(self, other: "DateSpan") -> bool:
        starts = (self.since or date.min) <= (other.since or date.min)
        return starts and (other.until or date.max) <= (self.until or date.max)

    def overlaps(self, other: "DateSpan") -> bool:
        return max(self.since or date.min, other.since or date.min) < min(
            self.until or date.max, other.until or date.max
        )


def read_days(cell: str, year: int = LEAP_YEAR, *, headed: bool = False) -> tuple[DateSpan, ...]:
    """The readings of a cell: none, one, or for 3/4/2026 two, with the day first and then the month first.

    `year` is for a date that gives none. Under a heading such as "Date" (`headed`), bare numbers count too.
    """
    return tuple(dict.fromkeys(days for days in _by_order(cell, year, headed) if days))


def has_year(cell: str) -> bool:
    return read_days(cell, LEAP_YEAR, headed=True) == read_days(cell, LEAP_YEAR + 4, headed=True)


def shown_order(cells: Iterable[str]) -> int | None:
    """Which of two readings is meant, if some cells can be read only one way and none only the other."""
    pairs = (_by_order(cell, LEAP_YEAR, True) for cell in set(cells))
    shown = {
        0 if day_first else 1 for day_first, month_first in pairs if bool(day_first) != bool(month_first)
    }
    return shown.pop() if len(shown) == 1 else None


def is_dated(name: str, cells: Sequence[str]) -> bool:
    """Whether at least half of a column's first values are dates."""
    headed = bool(_HEADING.search(name) or _YEAR_HEADING.fullmatch(name))
    filled = [cell for cell in cells if not is_missing(cell)][:_SAMPLE]
    return bool(filled) and 2 * sum(bool(read_days(cell, headed=headed)) for cell in filled) >= len(filled)


def date_columns(table: Table) -> list[str]:
    """The columns of dates in order, but with a column of years last."""
    dated = [name for name in table.columns if is_dated(name, table.cells(name))]
    return sorted(dated, key=lambda name: bool(_YEAR_HEADING.fullmatch(name)))


def named_year(table: Table) -> int | None:
    """The year in a table's title or name, if they have only one."""
    named = set(re.findall(rf"(?<!\d){_YEAR}(?!\d)", f"{table.name} {table.title}"))
    return int(named.pop()) if len(named) == 1 else None


def stated_years(table: Table) -> list[int | None]:
    """For each row, the year that a column of years gives, or else the only one in the table's title or name."""
    usual = named_year(table)
    column = next((name for name in table.columns if _YEAR_HEADING.fullmatch(name)), None)
    cells = table.cells(column) if column else [""] * len(table.rows)
    return [int(found[0]) if (found := re.search(_YEAR, cell)) else usual for cell in cells]


def _by_order(cell: str, year: int, headed: bool) -> tuple[DateSpan | None, DateSpan | None]:
    return _read(cell, year, headed) if len(cell) <= _LONGEST else (None, None)


@lru_cache(maxsize=2**14)
def _read(cell: str, year: int, headed: bool) -> tuple[DateSpan | None, DateSpan | None]:
    """The cell with its day first, and with its month first. Most forms read the same both ways."""
    text = _CLOCK.sub("", _WEEKDAY.sub("", unicodedata.normalize("NFKC", cell).casefold())).strip()
    if found := _EITHER_ORDER.fullmatch(text) or (headed and _HEADED_EITHER_ORDER.fullmatch(text)):
        first, second, written = found.groups()
        return (
            _days({"day": first, "month": second, "year": written}, year),
            _days({"day": second, "month": first, "year": written}, year),
        )
    if headed and _SERIAL.fullmatch(text):
        day = _SERIAL_ZERO + timedelta(days=int(float(text)))
        return (DateSpan(day, day + timedelta(days=1)),) * 2
    forms = [*_FORMS, *_HEADED_FORMS] if headed else _FORMS
    found = next(filter(None, (form.fullmatch(text) for form in forms)), None)
    return (_days(found.groupdict(), year) if found else None,) * 2


def _days(parts: dict[str, str], year: int) -> DateSpan | None:
    if written := parts.get("year"):
        year = int(written)
        if year < 100:
            year += 2000 if year < 69 else 1900  # as POSIX has it
    if parts.get("quarter"):
        month, months = 3 * int(parts["quarter"]) - 2, 3
    elif parts.get("month"):
        month, months = MONTHS.get(parts["month"]) or int(parts["month"]), 1
    else:
        month, months = 1, 12
    try:
        first = date(year, month, int(parts.get("day") or 1))
    except ValueError:
        return None
    if parts.get("day"):
        return DateSpan(first, first + timedelta(days=1))
    years, last = divmod(month - 1 + months, 12)
    return DateSpan(first, date(year + years, last + 1, 1))
