"""Times that memory is given, and the days that a text speaks of, which are a cue for recall."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from cogloop.errors import InputError
from cogloop.store.codec import register
from cogloop.text.times import Conventions, Time, find_times, may_name_a_day, read_time

AHEAD = timedelta(days=92)
"""Memory looks back more than ahead: a date with no year that lies further ahead than this is last year's."""

_IN_STORIES = Conventions(next_weekday="nearest")
_SENTENCE = re.compile(r"(?<=[!?。！？\n])|(?<=[a-z]{5}\.) ")


@register(tag="Period")
class DayPeriod(NamedTuple):
    first: date
    last: date


def moment_of(when: date, zone: tzinfo | None, time_of_day: time = time.min) -> datetime:
    """In `zone` unless it has its own. The first and last years cannot be shown in every zone."""
    if not isinstance(when, date):
        raise InputError(f"Expected a date or a datetime, not {when!r:.60}.")
    if not 1 < when.year < 9999:
        raise InputError(f"The time {when} is out of range. Give one in the years 2 to 9998.")
    exact = when if isinstance(when, datetime) else datetime.combine(when, time_of_day)
    return exact.replace(tzinfo=exact.tzinfo or zone)


def periods(text: str, today: date) -> list[DayPeriod]:
    """Each day, week, month or year that the text names, counted from `today`."""
    now = datetime.combine(today, time(12), UTC)
    sentences = filter(may_name_a_day, _SENTENCE.split(text))
    found = (
        _period(when, today) for sentence in sentences for when in find_times(sentence, now, _IN_STORIES)
    )
    return [period for period in found if period]


def _period(when: Time, today: date) -> DayPeriod | None:
    """Of "since May" it is May, and of "two years ago" that whole year."""
    if not _names_days(when):
        return None
    meant = when.unbounded.prefer("past")
    if "month" in when.stated and "year" not in when.stated:
        coming = when.unbounded.prefer("future")
        if coming.first_day and coming.first_day <= today + AHEAD:
            meant = coming
    if (
        when.offset
        and when.offset.grain in ("week", "month", "year")
        and meant.start
        and when.stated == {"day"}
    ):
        whole = read_time(f"this {when.offset.grain}", meant.start)
        meant = whole.prefer() if whole and whole.readings else meant
    return DayPeriod(meant.first_day, meant.last_day) if meant.first_day and meant.last_day else None


def _names_days(when: Time) -> bool:
    """A duration, a recurrence, "at five" and "right now" do not."""
    if not when.readings or when.kind == "recurrence":
        return False
    if when.stated & {"clock", "part"}:
        return "day" in when.stated and when.readings[0].start != when.now
    return True
