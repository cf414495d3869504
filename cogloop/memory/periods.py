"""Times that memory is given, and the days that a text speaks of.

Those days are only a cue for recall. Requests are read by the stricter `language` layer.
"""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from cogloop.errors import InputError
from cogloop.text.terms import fold


class Period(NamedTuple):
    first: date
    last: date


_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_COUNTS = {
    "a": 1,
    "an": 1,
    "one": 1,
    "two": 2,
    "couple": 2,
    "three": 3,
    "few": 3,
    "four": 4,
    "five": 5,
    "six": 6,
}
_COUNTS |= {"两": 2, "几": 3} | {digit: value for value, digit in enumerate("一二三四五六七八九十", 1)}
_COUNTS |= {"十一": 11, "十二": 12}
_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "this morning": 0, "tomorrow": 1}
_DAYS |= {"day before yesterday": -2, "day after tomorrow": 2, "前天": -2, "昨天": -1, "昨晚": -1}
_DAYS |= {"今天": 0, "今晚": 0, "明天": 1, "后天": 2}
_SHIFTS = {
    "last": -1,
    "past": -1,
    "this": 0,
    "next": 1,
    "上": -1,
    "去": -1,
    "这": 0,
    "本": 0,
    "今": 0,
    "下": 1,
    "明": 1,
}
_UNITS = {"天": "day", "周": "week", "星期": "week", "周末": "weekend", "月": "month", "年": "year"}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_WEEKDAY = r"(?P<weekday>monday|tues(?:day)?|wednesday|thurs(?:day)?|fri(?:day)?|saturday|sunday)\b"
_UNIT = "(?P<unit>day|weekend|week|month|year)"
_HAN_NUMBER = "十[一二]|[一二三四五六七八九十两几]"


def moment_of(when: date, zone: tzinfo | None, time_of_day: time = time.min) -> datetime:
    """In `zone` unless it has its own. The first and last years cannot be shown in every zone."""
    if not isinstance(when, date):
        raise InputError(f"Expected a date or a datetime, not {when!r:.60}.")
    if not 1 < when.year < 9999:
        raise InputError(f"The time {when} is out of range. Give one in the years 2 to 9998.")
    exact = when if isinstance(when, datetime) else datetime.combine(when, time_of_day)
    return exact.replace(tzinfo=exact.tzinfo or zone)


def periods(text: str, today: date) -> list[Period]:
    """Each date, month, year or relative expression in English or Chinese, counted from `today`."""
    folded = fold(text)
    found: list[tuple[int, Period]] = []
    for pattern, read in _FORMS if _HINT.search(folded) else ():
        for match in pattern.finditer(folded):
            try:
                found.append((match.start(), read(match.groupdict(), today)))
            except (ValueError, OverflowError):  # no such day
                continue
            folded = folded[: match.start()] + "|" * len(match[0]) + folded[match.end() :]
    return [period for _, period in sorted(found)]


def _calendar(parts: dict[str, str], today: date) -> Period:
    if not (name := parts.get("month")):
        return _around(date(int(parts["year"]), 1, 1), "year", 0)
    month = _MONTHS.index(name[:3]) + 1 if name[:3] in _MONTHS else _count(name)
    day = date(int(parts.get("year") or today.year), month, int(parts.get("day") or 1))
    if not parts.get("year") and (day - today).days > 92:  # memory looks back more than ahead
        day = day.replace(year=day.year - 1)
    return _around(day, "day" if parts.get("day") else "month", 0)


def _named_day(parts: dict[str, str], today: date) -> Period:
    return _around(today, "day", _DAYS[parts["name"]])


def _shifted(parts: dict[str, str], today: date) -> Period:
    return _around(today, _UNITS.get(parts["unit"], parts["unit"]), _SHIFTS[parts["shift"]])


def _ago(parts: dict[str, str], today: date) -> Period:
    return _around(today, _UNITS.get(parts["unit"], parts["unit"]), -_count(parts["count"]))


def _weekday(parts: dict[str, str], today: date) -> Period:
    ahead = (_WEEKDAYS.index(parts["weekday"][:3]) - today.weekday()) % 7
    return _around(today, "day", {"next": ahead or 7, "this": ahead}.get(parts["shift"], ahead - 7))


def _han_weekday(parts: dict[str, str], today: date) -> Period:
    weekday = min("一二三四五六日天".index(parts["weekday"]), 6)
    return _around(today, "day", 7 * _SHIFTS[parts["shift"]] + weekday - today.weekday())


def _count(word: str) -> int:
    return _COUNTS.get(word) or int(word)


def _around(day: date, unit: str, shift: int) -> Period:
    """The day, week, weekend, month or year that lies `shift` of them from the one holding `day`."""
    if unit == "day":
        return Period(day + timedelta(shift), day + timedelta(shift))
    if unit == "year":
        return Period(date(day.year + shift, 1, 1), date(day.year + shift, 12, 31))
    if unit == "month":
        year, month = divmod(12 * day.year + day.month - 1 + shift, 12)
        return Period(date(year, month + 1, 1), date(year, month + 1, monthrange(year, month + 1)[1]))
    monday = day + timedelta(7 * shift - day.weekday())
    return Period(monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6))


# The most specific first: what one form has read, the next does not see.
_READERS: dict[str, Callable[[dict[str, str], date], Period]] = {
    rf"(?<!\d){_YEAR}[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?))?(?!\d)": _calendar,
    rf"(?:{_YEAR}\s*年\s*)?(?P<month>\d\d?|{_HAN_NUMBER})\s*月(?:\s*(?P<day>\d\d?)\s*[日号])?": _calendar,
    rf"\b{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?": _calendar,
    rf"\b{_MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR})?": _calendar,
    rf"\b{_MONTH},? (?:of )?{_YEAR}": _calendar,
    rf"\b(?:in|of|during|since|last|early|late|mid)[ -]{_MONTH}": _calendar,
    rf"\b(?:in|of|during|since|year|spring|summer|autumn|fall|winter) {_YEAR}": _calendar,
    rf"{_YEAR}\s*年": _calendar,
    rf"(?<![a-z])(?P<name>{'|'.join(_DAYS)})(?![a-z])": _named_day,
    rf"\b(?P<shift>last|past|this|next|on) {_WEEKDAY}": _weekday,
    r"(?P<shift>[上这本下])个?(?:周|星期)(?P<weekday>[一二三四五六日天])": _han_weekday,
    r"\b(?P<shift>last|past|this|next) (?P<unit>weekend|week|month|year)\b": _shifted,
    r"(?P<shift>[上这本下])个?(?P<unit>周末|周|星期|月)": _shifted,
    r"(?P<shift>[去今明])(?P<unit>年)": _shifted,
    rf"\b(?P<count>\d+|{'|'.join(_COUNTS)}) (?:of )?{_UNIT}s? (?:ago|back)": _ago,
    rf"(?P<count>\d+|{_HAN_NUMBER})个?(?P<unit>天|周|星期|月|年)以?前": _ago,
}
_FORMS = [(re.compile(pattern), read) for pattern, read in _READERS.items()]
# Most texts name no time, and one search says so.
_HINT = re.compile(rf"\d|day|night|morning|tomorrow|week|month|year|tues|thurs|fri|[天晚周期月年]|\b{_MONTH}")
