"""Numbers in digits, English words and Chinese numerals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from cogloop.store.codec import register

Relation = Literal["<", "<=", ">", ">="]


@dataclass(frozen=True)
class Number:
    text: str
    start: int
    end: int
    value: int | float
    ordinal: bool = False
    percent: bool = False
    """The value of "15%" is 15."""


@register
@dataclass(frozen=True)
class NumberBound:
    """A number as a limit, as in "over 500"."""

    relation: Relation
    value: Decimal


def _counted(words: str, first: int = 0, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(words.split())}


_CARDINALS = {
    **_counted("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"),
    **_counted("fifteen sixteen seventeen eighteen nineteen", 15),
    **_counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
    "hundred": 100,
    "dozen": 12,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
}
_ORDINALS = {
    **_counted("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1),
    **_counted("thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth", 13),
    **_counted("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 20, 10),
}
_SCALES = {
    "k": 10**3,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "千": 10**3,
    "万": 10**4,
    "亿": 10**8,
}
_HAN_DIGITS = {**_counted("零 一 二 三 四 五 六 七 八 九"), "〇": 0, "两": 2, "兩": 2}
_HAN_PLACES = {"十": 10, "百": 100, "千": 1000}
_HAN_GROUPS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}

_WORD = "|".join(sorted({*_CARDINALS, *_ORDINALS}, key=len, reverse=True))
_WORDS = re.compile(rf"(?<![a-z])(?:{_WORD})(?![a-z])")
_DIGITS = re.compile(
    r"(?<![a-z\d_])(?<!\d[.,])(第)?((?<![^\s(])-)?(\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(\.\d{1,12})?"
    r"(?:(st|nd|rd|th)|(k|[千万亿]| (?:thousand|million|billion)))?(?![a-z\d_]|[.,]\d)"
)
_HAN = re.compile(
    "(第|百分之)?([零〇一二两兩三四五六七八九十廿卅][零〇一二两兩三四五六七八九十百千万萬亿億]{0,19})"
)
_PERCENT = re.compile(r" ?(?:%|per ?cent\b)")
# A lone numeral is more often part of a word or a name than a count, unless a measure word follows it.
_MEASURES = frozenset("个個封份条條次位名人件张張场場项項篇页頁元块天周週年月号號日岁台本倍小分秒家笔款种")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2019: ord("'"), 0x130: ord("i")}


def narrow_lower(text: str) -> str:
    """Lower case with narrow digits and punctuation. Every character keeps its place."""
    return text.translate(_NARROW).lower()


def find_numbers(text: str) -> list[Number]:
    """The numbers in a text, in order. Digits inside a code such as "A12" or "1.2.3" are not numbers."""
    folded = narrow_lower(text)
    counts = (number for number in chinese_numbers(folded) if _is_count(number, folded))
    numbers: list[Number] = []
    for number in sorted([*_digits(folded), *english_numbers(folded), *counts], key=lambda n: n.start):
        if sign := _PERCENT.match(folded, number.end):
            number = replace(number, end=sign.end(), percent=True)
        if not numbers or number.start >= numbers[-1].end:
            numbers.append(replace(number, text=text[number.start : number.end]))
    return numbers


def _digits(text: str) -> Iterator[Number]:
    for match in _DIGITS.finditer(text):
        prefix, minus, whole, fraction, suffix, scale = match.groups("")
        digits = minus + whole.replace(",", "")
        value: int | float = float(digits + fraction) if fraction else int(digits)
        if scale:
            value = round(value * _SCALES[scale.strip()])
        yield Number(match[0], match.start(), match.end(), value, bool(prefix or suffix))


def english_numbers(text: str) -> Iterator[Number]:
    """Spelled numbers in folded text. Words that cannot form one number, as in "nine thirty", form two."""
    run: list[re.Match[str]] = []
    for word in _WORDS.finditer(text):
        if run and not _continues(run[-1][0], text[run[-1].end() : word.start()], word[0]):
            yield _spelled(text, run)
            run = []
        run.append(word)
    if run:
        yield _spelled(text, run)


def _continues(last: str, gap: str, word: str) -> bool:
    if last in _ORDINALS:
        return False
    before, value = _CARDINALS[last], _CARDINALS.get(word) or _ORDINALS.get(word, 0)
    if gap not in (" ", "-"):
        return gap == " and " and before >= 100 > value
    if value >= 100 or word == "dozen":
        return before < value
    return before >= 100 or (before >= 20 and 0 < value < 10)


def _spelled(text: str, run: list[re.Match[str]]) -> Number:
    total = group = 0
    for word in (match[0] for match in run):
        value = _CARDINALS.get(word) or _ORDINALS.get(word, 0)
        if value >= 1000:
            total, group = total + (group or 1) * value, 0
        elif word in ("hundred", "dozen"):
            group = min(group or 1, 999) * value
        else:
            group += value
    start, end = run[0].start(), run[-1].end()
    return Number(text[start:end], start, end, total + group, run[-1][0] in _ORDINALS)


def chinese_numbers(text: str, start: int = 0, end: int | None = None) -> Iterator[Number]:
    """Every run of Chinese numerals that spells a number, whether or not it is used as one."""
    for match in _HAN.finditer(text, start, len(text) if end is None else end):
        value = _han_value(match[2].replace("廿", "二十").replace("卅", "三十"))
        if value is not None:
            yield Number(match[0], match.start(), match.end(), value, match[1] == "第", match[1] == "百分之")


def _han_value(numerals: str) -> int | None:
    if all(numeral in _HAN_DIGITS for numeral in numerals):
        # 二〇二六 is read digit by digit, but 三四 means "three or four".
        if len(numerals) == 2 and _HAN_DIGITS[numerals[0]]:
            return None
        return int("".join(str(_HAN_DIGITS[numeral]) for numeral in numerals))
    total = group = digit = 0
    place = 1
    for numeral in numerals:
        if numeral in _HAN_GROUPS:
            place = _HAN_GROUPS[numeral]
            total = (total + group + digit) * place if total < place else total + (group + digit) * place
            group = digit = 0
        elif numeral in _HAN_PLACES:
            place = _HAN_PLACES[numeral]
            group, digit = group + (digit or 1) * place, 0
        elif digit:
            return None
        else:
            digit = _HAN_DIGITS[numeral]
            place = place if digit else 1
    # A last digit takes the next place down: 两万五 is 25,000.
    return total + group + digit * max(place // 10, 1)


def _is_count(number: Number, text: str) -> bool:
    if text[number.start - 1 : number.start] in ("周", "週", "期", "拜", "统", "唯", "同"):
        return False
    following = text[number.end : number.end + 2]
    if number.text == "十" and following[:1] == "分":
        return following in ("分钟", "分鐘")
    is_a_rank = text[: number.start].endswith("前") and following[:1] in "的是有呢?"  # "the first three"
    return len(number.text) > 1 or following[:1] in _MEASURES or is_a_rank
