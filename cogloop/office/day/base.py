"""What the areas of the working day share: their words, their way to keep a fact, and times as they were said."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from cogloop.language.grammar.meaning import When
from cogloop.language.phrases import Phrases
from cogloop.office.answers.records import Period
from cogloop.office.answers.schedule import WORK_STARTS
from cogloop.office.answers.wording import PHRASES, Wording
from cogloop.office.questions.base import Questions
from cogloop.office.remembered import source_of
from cogloop.skills.signals import Declined
from cogloop.skills.skill import Context
from cogloop.text.times import Interval, Time, find_times

T = TypeVar("T")
Ordinal = Literal["first", "second", "third", "last"]

_PHRASES = Phrases(Path(__file__).with_name("phrases.yaml"))
_EDGES = " ,.;:!，。；：！、"


class DayWording(Wording):
    """The office's phrases, and those of the working day."""

    def __call__(self, key: str, /, **values: Any) -> str:
        return (_PHRASES if key in _PHRASES else PHRASES)(self.language, key, **values)

    def section(self, heading: str, lines: Sequence[str], room: int) -> str:
        """Empty if there are no lines."""
        return f"{self(heading)}\n{self.listing(lines, room)}" if lines else ""


class DaySkills(Questions):
    """Each public method of a subclass is a skill of the working day."""

    def _say(self, context: Context) -> DayWording:
        return DayWording(self._records, context.language, context.note)

    def _keep(self, context: Context, subject: str, relation: str, value: str) -> None:
        self._records.memory.facts.tell(subject, relation, value, source=source_of(context.run))


def time_of(say: Wording, said: Time | str) -> Time:
    """Declines words that are not one time that exists."""
    found = joined(find_times(said, say.records.now())) if isinstance(said, str) else said
    if found is None or not found.options or found.warning:
        raise Declined(say("bad_time", text=said if isinstance(said, str) else said.text))
    return found.as_series


def moment_of(said: Time) -> datetime:
    """When a time begins. A day or a morning begins when work does."""
    start = said.unbounded.prefer("future").start
    assert start is not None
    return start if "clock" in said.stated else max(start, datetime.combine(start, WORK_STARTS, start.tzinfo))


def joined(times: Sequence[Time]) -> Time | None:
    """The one time that these make together, such as a day and an hour."""
    return When(tuple(times)).whole


def without_times(text: str, times: Sequence[Time]) -> str:
    for said in sorted(times, key=lambda said: -said.start):
        text = f"{text[: said.start].rstrip()}{' ' if text.isascii() else ''}{text[said.end :].lstrip()}"
    return text.strip(_EDGES)


def period_of(interval: Interval | None) -> Period:
    return Period(interval.start, interval.end) if interval else Period()


def picked(things: Sequence[T], which: Ordinal | None) -> Sequence[T]:
    """All of them, or the one that stands in that place if there is one."""
    if which is None:
        return things
    return things[-1:] if which == "last" else things[get_args(Ordinal).index(which) :][:1]
