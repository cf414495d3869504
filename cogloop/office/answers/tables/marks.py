"""The stretches of a question that mean the same for any table: operations, periods and comparisons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from cogloop.office.answers.cues import cue
from cogloop.text.numbers import Number, find_numbers, narrow_lower
from cogloop.text.tables.tally import Grain, Relation
from cogloop.text.times import Time, find_times, read_time

GRAINS: tuple[Grain, ...] = ("day", "week", "month", "quarter", "year")
EXTREMES = ("largest", "smallest", "most", "least")
OPERATIONS = ("sum", "mean", "median", *EXTREMES)
GENERAL = ("row", "money", "dealing", "mine", "filler")
"""Cues that give way to a table's own words."""

_CUES = (*OPERATIONS, *GRAINS, "count", "much", "by", "each", "which", "who", "except", "excepted", *GENERAL)
_ASKING = (*OPERATIONS, *GRAINS, "count", "much", "by", "each")
_BEFORE: dict[str, Relation] = {"at_least": ">=", "at_most": "<=", "above": ">", "below": "<"}
_AFTER: dict[str, Relation] = {"or_more": ">=", "or_less": "<="}
_LEAD_IN = re.compile(r"(?:(?:in|on|for|during|over|of|the) )*")
_MONEY_SIGN = re.compile(r" ?[$€£¥]?$")
_MEASURE_WORD = re.compile(r" ?[元块个件]? ?")
# In running text these are taken for times only after "in". In a question about a table they always are.
_BARE_TIME = re.compile(
    r"(?<![a-z\d])(?:(?:19|20)\d\d|jan|feb|mar(?:ch)?|apr(?:il)?|may(?! (?:i|we|be|have)\b)|june?|july?|aug(?:ust)?"
    r"|sept?|oct|nov|dec|january|february|september|october|november|december)(?![a-z\d])"
)


@dataclass(frozen=True)
class QuestionPart:
    """A stretch of the question, and what it may mean."""

    start: int
    end: int
    kind: str
    """The name of a cue, or: time, threshold, rank, column, value, title."""
    column: str = ""
    values: tuple[str, ...] = ()
    """The cells that a value matches."""
    exact: bool = True
    """False for part of a heading or a cell."""
    time: Time | None = None
    relation: Relation | None = None
    number: Decimal = Decimal()


def find_marks(typed: str, now: datetime) -> list[QuestionPart]:
    """Every candidate, the likelier first. They may overlap."""
    text = narrow_lower(typed)
    cued = [
        QuestionPart(*found.span(), name) for name in _CUES for found in cue(f"table_{name}").finditer(text)
    ]
    kinds = {mark.kind for mark in cued}
    numbered = [mark for number in find_numbers(text) for mark in _numbered(text, number)]
    if not numbered and kinds.isdisjoint((*_ASKING, "which")):
        return []
    for mark in (*numbered, *(mark for mark in cued if mark.kind in GRAINS)):
        text = text[: mark.start] + "_" * (mark.end - mark.start) + text[mark.end :]
    times = list(_times(text, now))
    # "What was the revenue in May?" asks for a sum, with no word for one.
    return [*numbered, *cued, *times] if times or numbered or not kinds.isdisjoint(_ASKING) else []


def _numbered(text: str, number: Number) -> Iterator[QuestionPart]:
    """A number as a threshold, as in "over 500", or as a rank, as in "top 3"."""
    value = Decimal(str(number.value))
    before, after = _MONEY_SIGN.sub("", text[: number.start], count=1), text[number.end :]
    skipped = len(found[0]) if (found := _MEASURE_WORD.match(after)) else 0
    for name, relation in _BEFORE.items():
        for found in cue(f"table_{name}").finditer(before):
            if found.end() == len(before):
                yield QuestionPart(found.start(), number.end, "threshold", relation=relation, number=value)
                return
    for name, relation in _AFTER.items():
        if found := cue(f"table_{name}").match(after, skipped):
            yield QuestionPart(
                number.start, number.end + found.end(), "threshold", relation=relation, number=value
            )
            return
    leads = any(cue(f"table_{name}").match(after.lstrip()) for name in EXTREMES)
    if (leads or re.search(r"(?:top|bottom|前|最.的)$", before)) and 1 < value < 100 and value == int(value):
        yield QuestionPart(number.start - before.endswith("前"), number.end, "rank", number=value)


def _times(text: str, now: datetime) -> Iterator[QuestionPart]:
    found = find_times(text, now)
    for time in found:
        lead_in = _LEAD_IN.match(text, time.start)
        yield QuestionPart(lead_in.end() if lead_in else time.start, time.end, "time", time=time)
    for word in _BARE_TIME.finditer(text):
        if not any(time.start <= word.start() < time.end for time in found):
            yield QuestionPart(*word.span(), "time", time=read_time(f"in {word[0]}", now))
