"""The edges that the chart starts from: listed words, numbers, and dates and times in figures."""

import re
from collections.abc import Iterator
from typing import Any

from cogloop.text.numbers import Number, chinese_numbers, english_numbers
from cogloop.text.times.chart import Edge, Grammar
from cogloop.text.times.partial_time import ClockTime
from cogloop.text.tokens import pieces

_ADDRESS = re.compile(r"https?://\S+|(?<![\w.+-])[a-z0-9._+-]{1,64}@[a-z][a-z0-9-]*\.[a-z0-9.-]+", re.ASCII)
_DATE = re.compile(
    r"(?<![0-9/])(?<![0-9]\.)(?:"
    r"([12]\d{3}) ?([-/.\\]) ?(\d\d?) ?\2 ?(\d\d?)"
    r"|(\d\d?) ?([-/.\\]) ?(\d\d?) ?\6 ?([12]\d{3})|(\d\d?)([-/])(\d\d?)\10(\d\d)"
    r"|(\d\d?)(/)(\d\d?)|((?:19|20)\d\d) ([01]\d) ([0-3]\d)"
    r")(?![0-9]|[/.][0-9])",
    re.ASCII,
)
# These may as well be a score or a version: 25-12, 31.12.99.
_DOUBTFUL_DATE = re.compile(
    r"(?<![0-9/:.-])(?:(?:2[5-9]|3[01])-\d\d|\d\d?\.\d\d?\.\d\d)(?![0-9/:-]|\.[0-9])", re.ASCII
)
_CLOCK = re.compile(
    r"(?<![0-9])(?<![0-9][:.])(\d\d?)([:.]| : )(\d\d)(?::(\d\d)(?:\.\d{1,9})?)?(?![0-9]|[:.][0-9])", re.ASCII
)
_STAMP = re.compile(r"(?<=\d{8}t)([01]\d|2[0-3])([0-5]\d)([0-5]\d)?", re.ASCII)
_OFFSET = re.compile(
    r"(?:(?:utc|gmt) ?|(?<=:\d\d:\d\d))([+-])(0?\d|1[0-4])(?::?([0-5]\d))?(?![0-9])", re.ASCII
)
_FIGURES = str.maketrans("零〇一二三四五六七八九", "00123456789")
# Only the characters that the time words use.
_SIMPLIFIED = str.maketrans(
    "週禮後個這過來現當時鐘點號間裡裏兒農曆歷陰臘紀幾與從於為開遲內兩萬億節聖誕國慶婦勞動師親陽"
    "復軍樹黨雙黃飯頭餘約鍾紹興寧順統啟禎緒豐樂觀龍寶財剛馬線樓會議續飛問題門歲級氣見際東紐倫華"
    "爾蘭亞灣羅磯舊韓愛護環費戰記",
    "周礼后个这过来现当时钟点号间里里儿农历历阴腊纪几与从于为开迟内两万亿节圣诞国庆妇劳动师亲阳"
    "复军树党双黄饭头余约钟绍兴宁顺统启祯绪丰乐观龙宝财刚马线楼会议续飞问题门岁级气见际东纽伦华"
    "尔兰亚湾罗矶旧韩爱护环费战记",
)
_SHORT_YEAR = re.compile("(?<![零〇一二三四五六七八九十])[一二三四五六七八九][零〇一二三四五六七八九](?=年)")
_LETTER = re.compile(r"(?<=[0-9])[ap](?![a-z])")
_AMOUNT = re.compile(r"(?<![0-9.,])\d{1,5}(?:\.\d{1,4}|,\d{3})(?![0-9]|[.,][0-9])", re.ASCII)
# Digits that belong to a price, a code, a percentage or a longer number.
_NOT_TIME = re.compile(
    r"(?:[$€£¥]|(?<!week )#) ?\d[\d.,]*|(?<![\d.])\d{1,9}(?:\.\d{1,9})? ?%|(?<![\d,])\d{1,3}(?:,\d{3})+\.\d+",
    re.ASCII,
)
_DATING = re.compile(r"\b(?:my|the|our) (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* $")
"""What stands before the day in "my May 4 meetings"."""


class Words:
    """The tokens of a folded text, and for each the edges that begin there."""

    def __init__(self, text: str, grammar: Grammar) -> None:
        text = text.translate(_SIMPLIFIED)
        for pattern in (_ADDRESS, _NOT_TIME):
            text = pattern.sub(lambda match: "\0" * len(match[0]), text)
        self.text = text
        matches = pieces(text)
        self.tokens = [match[0] for match in matches]
        self.spans = [match.span() for match in matches]
        self._starts = {start: place for place, (start, _) in enumerate(self.spans)}
        self._ends = {end: place + 1 for place, (_, end) in enumerate(self.spans)}
        self.edges = [list(grammar.look_up(self.tokens, place)) for place in range(len(matches))]
        self._known = [bool(edges) for edges in self.edges] + [True]
        self._add_figures()
        for number in self._numbers():
            self._add_number(number)
        self._drop_other_senses()

    def _add(self, start: int, end: int, category: str, value: Any, weak: bool = False) -> None:
        if start in self._starts and end in self._ends:
            self.edges[self._starts[start]].append(Edge(category, self._ends[end], value, weak))

    def _add_figures(self) -> None:
        for match in _DATE.finditer(self.text):
            written = tuple(group for group in match.groups() if group and group.isdigit())
            fraction = len(written) == 2 and (
                self._counts(match.end())
                or self.text.startswith(" of ", match.end())
                or self._followed_by(match.end(), "measure")
                or written == ("24", "7")
            )
            if len(written) == 2 and 0 < int(written[0]) < int(written[1]) <= 4:
                self._add(*match.span(), "fraction", int(written[0]) / int(written[1]))
            self._add(*match.span(), "figures", written, fraction)
        for match in _DOUBTFUL_DATE.finditer(self.text):
            written = tuple(re.split("[-.]", match[0]))
            self._add(*match.span(), "figures", written, weak=True)
        for match in _CLOCK.finditer(self.text):
            hour, minute, second = int(match[1]), int(match[3]), int(match[4] or 0)
            if hour <= 24 and minute < 60 and second < 60:
                clock = ClockTime(hour + minute / 60 + second / 3600, hour > 12 or match[1][0] == "0")
                if match[2] != "." or not self._counts(match.end()):
                    self._add(*match.span(), "clock" if match[2] == ":" else "bare", clock)
        for match in _STAMP.finditer(self.text):
            hours = int(match[1]) + int(match[2]) / 60 + int(match[3] or 0) / 3600
            self._add(*match.span(), "clock", ClockTime(hours, True))
        for match in _OFFSET.finditer(self.text):
            self._add(*match.span(), "zone", f"{match[1]}{int(match[2]):02}:{match[3] or '00'}")
        for match in _SHORT_YEAR.finditer(self.text):
            self._add(*match.span(), "two_digits", int(match[0].translate(_FIGURES)))
        for match in _LETTER.finditer(self.text):
            self._add(*match.span(), "letter", 12 * (match[0] == "p"))
        for match in _AMOUNT.finditer(self.text):
            self._add(*match.span(), "amount", float(match[0].replace(",", "")))

    def _numbers(self) -> Iterator[Number]:
        for token, (start, end) in zip(self.tokens, self.spans, strict=True):
            if token.isascii() and token.isdigit() and len(token) <= 8:
                suffix = self.text[end : end + 2] in ("st", "nd", "rd", "th") and end + 2 in self._ends
                yield Number(token, start, end + 2 * suffix, int(token), suffix)
        yield from english_numbers(self.text)
        yield from chinese_numbers(self.text)
        # In 周三十点 the hour starts in the middle of a run of numerals.
        for edges in self.edges:
            for edge in [edge for edge in edges if edge.category == "weekday" and edge.end < len(self.spans)]:
                start = self.spans[edge.end][0]
                yield from (n for n in chinese_numbers(self.text, start, start + 4) if n.start == start)

    def _add_number(self, number: Number) -> None:
        start, end, value, digits = number.start, number.end, int(number.value), number.text.isdigit()
        if self.text[start - 1 : start] == "第":
            self._add(start - 1, end, "nth", value)
            return
        if number.ordinal:
            self._add(start, end, "nth", value)
            if self._stands_alone(end):
                self._add(start, end, "lone_nth", value, not digits)
            return
        if digits and len(number.text) == 8:
            if 1900 <= value // 10_000 < 2100:
                self._add(start, end, "figures", (number.text[:4], number.text[4:6], number.text[6:]), True)
            return
        self._add(start, end, "number", value, weak=number.text == "一")
        if not (number.text[0] in "0零〇" and self.text[end : end + 1] == "年"):
            self._add(start, end, "amount", value)
        if not digits:
            self._add(start, end, "spelled", value)
        if len(number.text) == 2 and (digits or number.text[0] in "零〇"):
            self._add(start, end, "two_digits", value)
        if 1000 <= value < 2200 and (len(number.text) == 4 or not digits):
            self._add(start, end, "year" if value >= 1700 else "old_year", value)
        if digits and self._stands_alone(end):
            self._add(start, end, "lone_number", value)
        if not self._counts(end) or _DATING.search(self.text, max(start - 16, 0), start):
            self._add_uncounted(number)

    def _add_uncounted(self, number: Number) -> None:
        """A number that counts nothing may be a day of the month or a clock time."""
        start, end, value, digits = number.start, number.end, int(number.value), number.text.isdigit()
        if not self._followed_by(end, "meridiem", "unit", "zh_unit"):
            self._add(start, end, "uncounted", value)
        if (
            value <= 24
            and not (digits and len(number.text) > 2)
            and not self._followed_by(end, "unit", "zh_unit")
        ):
            self._add(start, end, "bare", ClockTime(value, not 1 <= value <= 12))
        elif digits and len(number.text) in (3, 4) and value < 1900 and value % 100 < 60:
            self._add(
                start, end, "packed", ClockTime(value // 100 + value % 100 / 60, not 100 <= value < 1300)
            )

    def _followed_by(self, end: int, *categories: str) -> bool:
        place = self._ends.get(end, len(self.tokens))
        return any(edge.category in categories for edges in self.edges[place : place + 1] for edge in edges)

    def _next_word(self, end: int) -> str:
        """The Latin word after a place, unless it is one of the grammar's."""
        place = self._ends.get(end, len(self.tokens))
        return "" if self._known[place] or not self.tokens[place].isascii() else self.tokens[place]

    def _counts(self, end: int) -> bool:
        """Whether a number counts the plural after it, as in "look at 3 files"."""
        word = self._next_word(end)
        return word == "people" or (word.endswith("s") and not word.endswith("ss"))

    def _stands_alone(self, end: int) -> bool:
        """Whether an ordinal is not that of a noun, as in "the 3rd file" or "the 2nd week"."""
        return not (self._next_word(end).isalpha() or self._followed_by(end, "unit", "weekday", "number"))

    def _drop_other_senses(self) -> None:
        """Blank set phrases ("good morning", 一下), and weak words that follow a subject ("we sat")."""
        reach = 0
        for place, edges in enumerate(self.edges):
            longest = max((edge.end for edge in edges if edge.category != "other"), default=0)
            other = max((edge.end for edge in edges if edge.category == "other"), default=0)
            if other and other >= longest and place >= reach:
                self.edges[place:other] = [[] for _ in range(place, other)]
                continue
            if any(edge.category == "subject" for edge in edges) and place + 1 < len(self.edges):
                self.edges[place + 1] = [edge for edge in self.edges[place + 1] if not edge.weak]
            if self.tokens[place] in ("and", "or"):
                self.edges[place] = [edge for edge in edges if not self._bounds_what_follows(edge)]
            if any(edge.category == "not_weekday" for edge in edges):
                self.edges[place] = edges = [edge for edge in edges if edge.category != "weekday"]
            reach = max([reach, *(edge.end for edge in edges if edge.category in ("weekday", "part"))])

    def _bounds_what_follows(self, edge: Edge) -> bool:
        """Whether "and after" opens a new phrase, as in "on Monday and after the review"."""
        if edge.category != "bound_after" or self.tokens[edge.end - 1] not in ("before", "after"):
            return False
        following = "".join(self.tokens[edge.end : edge.end + 1])
        return following.isdigit() or following in ("the", "a", "my", "our", "your", "his", "her", "their")

    def is_whole(self, start: int, end: int) -> bool:
        """Whether some characters stand clear of any code or number around them."""
        before, after = self.text[max(start - 2, 0) : start], self.text[end : end + 2]
        first, last = self.text[start], self.text[end - 1]
        is_unit = any(edge.category == "unit" for edge in self.edges[self._ends[end] - 1])
        if is_unit and after[:1] == "-" and self._next_word(end + 1).isalpha():
            return self._next_word(end + 1) == "long"  # "next Year-End Review", but "an hour-long call"
        if _is_latin(first) and (
            _is_latin(before[-1:]) or (first.isdigit() and re.fullmatch(r"\d[.:/]", before))
        ):
            return False
        return not (
            _is_latin(last) and (_is_latin(after[:1]) or (last.isdigit() and re.fullmatch(r"[.:/]\d", after)))
        )


def _is_latin(character: str) -> bool:
    return character.isalnum() and character < "\u0250"
