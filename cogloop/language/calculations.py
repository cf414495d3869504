"""Reads a text that is nothing but a calculation, as a call of the calculator. Every word must have a place."""

import re
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from pathlib import Path

from cogloop.language.calculator import calculate, date_sum, days_between
from cogloop.skills.plan import Plan, call
from cogloop.text.numbers import chinese_numbers, english_numbers, narrow_lower
from cogloop.text.times import Conventions, Length, Time, find_times
from cogloop.text.times.values import Direction
from cogloop.text.words import load_yaml

LONGEST = 300
_DIGITS = re.compile(
    r"((?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(k\b|[千万亿]| (?:thousand|million|billion))?"
)
_TIGHT = re.compile(r"(?<=\d)(?:[/^]|\*\*)(?=\d)")
"""An operator between digits, with no space. A fraction so written holds together after a looser operator."""
_SCALES = {"": 0, "k": 3, "thousand": 3, "million": 6, "billion": 9, "千": 3, "万": 4, "亿": 8}
_N = r"(?<!\S)([\d.]+|\([^()]*\))"
"""A number, or a bracket."""
_CHANGE = re.compile(r" ([+-]) ([\d.]+) %")
"""As on a desk calculator, 80 + 25% is 100."""
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"(?<= [/^] ){_N} tight/ {_N}(?! tight)", r"(\1 / \2)"),  # 6 ÷ 1/2
    ("tight", ""),
    (rf"^verb - {_N}( %)? from {_N}$", r"\3 - \1\2"),
    (rf"^verb \+ {_N} % and {_N}$", r"\2 + \1 %"),
    (r"^verb ([+*/]) (.*)", lambda found: f" {found[1]} ".join(map(_grouped, found[2].split(" and ")))),
    (rf"half of {_N}|{_N} of half", r"(\1\2 / 2)"),
    (rf"{_N} of {_N} power", r"\1 ^ \2"),
    (rf"{_N} \^ {_N} raised", r"(\1 ^ \2) raised"),  # 2^3 squared
    (rf"{_N} raised {_N} raised", r"(\1 ^ \2) raised"),
    ("raised", "^"),
    (rf"root {_N}", r"(\1 ^ 0.5)"),
    (rf"^{_N} % off {_N}$", r"\2 - \1 %"),
    (rf"^{_N}((?: [+-] [\d.]+ %)+)$", lambda found: found[1] + _CHANGE.sub(r" * (1 \1 \2 / 100)", found[2])),
    (rf"(?<=[/^] ){_N} % of {_N}", r"(\1 / 100 * \2)"),
    (rf"(?<=[/^] ){_N} of {_N} %", r"(\1 * \2 / 100)"),
    (rf"{_N} % of ", r"\1 / 100 * "),
    (rf" of {_N} %", r" * \1 / 100"),
    (rf"{_N} %(?= [*/^])", r"(\1 / 100)"),
    # In any other sum, it is unclear of what a percentage is taken.
    (rf"(?<![+-] ){_N} %(?= \)|$)", r"(\1 / 100)"),
    (r"\( ", "("),
    (r" \)", ")"),
]
_SHARES_ALONE = re.compile(r"[\d.]+ %(?: [+-] [\d.]+ %)+")
_UNCLEAR = re.compile(r"[\d)] ?!(?!\W*$)|([$€£¥]).*(?!\1)[$€£¥]")
"""A factorial, or two currencies."""
_OPERAND = r"(?:[(+-] ?)*[\d.]+\)*"
_EXPRESSION = re.compile(rf"{_OPERAND}(?: (?:[-+*/^]|mod) {_OPERAND})+")
_UNIT = re.compile("day|week|fortnight|month|year|how long|[天日周月年久]|星期")
_DATE_OR_CODE = re.compile(r"[\d\s()+]*\d(?:[-/]\d+)+\W*")
"""Such as "3/4" and "555-0101", which are sums only if the text asks for a result."""
_WHOLE_DATE = re.compile(r"\d-\d+-\d|\d/\d+/\d")


def calculation(text: str, now: datetime, conventions: Conventions) -> Plan | None:
    """None unless the whole text is arithmetic or a sum of dates."""
    text = narrow_lower(text).strip()
    if len(text) > LONGEST:
        return None
    if expression := _expression(text):
        return call(calculate.name, expression=expression)
    if not _UNIT.search(text):  # which spares most texts the grammar of times
        return None
    return _date_sum(text, now, conventions)


def _expression(text: str) -> str | None:
    symbols = _symbols(text)
    if symbols is None or _WHOLE_DATE.search(text) or _UNCLEAR.search(text):
        return None
    if "asks" not in symbols and _DATE_OR_CODE.fullmatch(text):
        return None
    # Anywhere but at the ends, as in "3 - 5 = -2", a word that asks is left in and spoils the expression.
    expression = re.sub("^(asks )+|( asks)+$", "", " ".join(symbols))
    if _SHARES_ALONE.fullmatch(expression):
        return re.sub(r"([\d.]+) %", r"(\1 / 100)", expression)
    for pattern, replacement in _REWRITES:
        expression = re.sub(pattern, replacement, expression)
    return expression if _EXPRESSION.fullmatch(expression) else None


def _grouped(operand: str) -> str:
    """In brackets if it has an operator of its own, as in "multiply 2 + 3 by 4"."""
    return f"( {operand} )" if re.search(r"\S (?:[-+*/]|mod) ", operand) else operand


def _date_sum(text: str, now: datetime, conventions: Conventions) -> Plan | None:
    times, today = find_times(text, now, conventions, ranges=False), now.date()
    symbols, place = [], 0
    for time in [*times, None]:
        if (before := _symbols(text[place : time.start if time else None])) is None:
            return None
        symbols += before
        if time:
            is_day = len(time.readings) > 0 and "day" in time.stated and "clock" not in time.stated
            symbols.append("length" if time.kind == "duration" else "day" if is_day else "unclear")
            place = time.end
    match [symbol for symbol in symbols if symbol not in ("asks", "of")]:
        case ["day", "+" | "-" as sign, "length", *rest] | [
            "which day",
            "day",
            "+" | "-" as sign,
            "length",
            *rest,
        ]:
            if rest in ([], ["which day"]) and (length := times[1].length) and not length.seconds:
                return call(
                    date_sum.name, start=_day(times[0], "nearest"), length=length, sign=int(f"{sign}1")
                )
        case ["which day", "day"] | ["day", "which day"] | ["day"] if times[0].offset and len(symbols) > 1:
            return call(date_sum.name, start=_day(times[0], "nearest"), length=Length())
        case parts if (
            len(units := [part for part in parts if part in ("days", "weeks", "working days")]) == 1
        ):
            if ends := _ends([part for part in parts if part not in units], times, today, conventions):
                return call(days_between.name, start=ends[0], end=ends[1], unit=units[0])
    return None


def _ends(
    parts: list[str], times: list[Time], today: date, conventions: Conventions
) -> tuple[date, date] | None:
    """The two days between which to count."""
    if not set(parts) <= {"day", "from", "and", "until", "since"} or len(times) not in (1, 2):
        return None
    if len(times) == 2:
        return _span(times[0], times[1], conventions)
    said = {*parts, times[0].bound}
    if "since" in said:
        return _day(times[0], "past"), today
    return (today, _day(times[0], "future")) if said & {"until", "before", "and"} else None


def _span(first: Time, last: Time, conventions: Conventions) -> tuple[date, date]:
    """The year that either day names holds for the other too: that one is read again, as seen from there."""

    def seen_from(day: date, time: Time, direction: Direction) -> date:
        again = find_times(time.text, datetime.combine(day, time.now.timetz()), conventions, ranges=False)
        return _day(again[0], direction)

    start, end = _day(first, "nearest"), _day(last, "nearest")
    if _lacks_year(first) and "year" in last.stated:
        return seen_from(end, first, "past"), end
    if _lacks_year(last):
        return start, seen_from(start, last, "future")
    days = sorted(reading.first_day for reading in last.readings if reading.first_day)
    return start, next((day for day in days if day >= start), days[-1])


def _lacks_year(time: Time) -> bool:
    return "month" in time.stated and "year" not in time.stated


def _day(time: Time, direction: Direction) -> date:
    day = time.unbounded.prefer(direction).first_day
    assert day is not None
    return day


def _symbols(text: str) -> list[str] | None:
    """Numbers in digits, and what each phrase stands for. None if there is any other word."""
    spelled = {number.start: number for number in [*english_numbers(text), *chinese_numbers(text)]}
    meanings, phrases = _vocabulary()
    symbols, place = [], 0
    while place < len(text):
        if text[place].isspace():
            place += 1
        elif found := _DIGITS.match(text, place):
            scale = _SCALES[(found[2] or "").strip()]
            symbols.append(format(Decimal(f"{found[1].replace(',', '')}e{scale}"), "f"))
            place = found.end()
        elif found := phrases.match(text, place):
            symbols.append(("tight" if _TIGHT.match(text, place) else "") + meanings[found[0]])
            place = found.end()
        elif (number := spelled.get(place)) and not number.ordinal:
            symbols += [str(number.value), "%"] if number.percent else [str(number.value)]
            place = number.end
        else:
            return None
    return [symbol for symbol in symbols if symbol != "filler"]


@cache
def _vocabulary() -> tuple[dict[str, str], re.Pattern[str]]:
    listed = load_yaml(Path(__file__).with_suffix(".yaml"))
    meanings = {
        phrase.strip(): meaning for meaning, phrases in listed.items() for phrase in phrases.split(", ")
    }
    whole = (
        re.escape(phrase) + ("(?![a-z])" if phrase.isascii() and phrase[-1].isalpha() else "")
        for phrase in sorted(meanings, key=len, reverse=True)
    )
    return meanings, re.compile("|".join(whole))
