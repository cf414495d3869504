"""What the user teaches about themselves: when they like to meet, and what they call people."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import Literal

from cogloop.language.surface import Surface
from cogloop.office import preferences
from cogloop.office.answers.wording import Wording
from cogloop.office.day.base import DaySkills, time_of
from cogloop.office.entities import Person
from cogloop.office.preferences import DAY, GAP, KEPT_FREE, LIFTED, MEETINGS, USUAL_LENGTH, FreeHours
from cogloop.office.questions.base import SaidTime
from cogloop.office.remembered import NICKNAME
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.times import Time

Side = Literal["before", "after"]
NICKNAME_WORDS = 4
LIST_GAP = len(", or else ")
"""The most characters between two times of one list."""
AN_HOUR = timedelta(hours=1)
_RULE_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_WEEK = tuple(range(7))


class UserRules(DaySkills):
    def keep_free(
        self,
        context: Context,
        times: Sequence[SaidTime] = (),
        hours: str = "",
        only: bool = False,
        side: Side | None = None,
        busy: SaidTime | None = None,
    ) -> Reply:
        """Never pick these times of the day or week for a meeting; with `only`, pick no others.

        With a `side`, a clock time stands for all of the day before or after it. `hours` are such as "9 to 5".
        `busy` is a time that is given as the reason, and is kept free with or without `only`.
        """
        say = self._say(context)
        if only and (aside := _stands_apart(times)):
            busy, times = aside, [said for said in times if said is not aside]
        reason = _hours(say, [busy]) if busy else []
        said = [*times, f"from {hours}"] if hours else times
        kept = _hours(say, said, side) if said or not reason else []
        if only and kept:
            kept = list(_all_but(kept))
        kept += [one for one in reason if not any(k.start <= one.start and one.end <= k.end for k in kept)]
        for each in kept:
            self._keep(context, each.subject, KEPT_FREE, each.value)
        return Reply(say("kept_free", hours=say.join((_worded(say, each) for each in kept), "pause")))

    def set_meeting_length(self, context: Context, duration: timedelta) -> Reply:
        """Set how long a meeting is when the user does not say."""
        return self._set(context, USUAL_LENGTH, duration, "usual_length")

    def set_meeting_gap(self, context: Context, duration: timedelta) -> Reply:
        """Set the time to leave free before and after each meeting."""
        return self._set(context, GAP, duration, "meeting_gap")

    def list_preferences(self, context: Context) -> Reply:
        """The preferences that govern the times that the assistant picks."""
        say, memory = self._say(context), self._records.memory
        lines = [say("no_meetings", hours=_worded(say, hours)) for hours in preferences.free_hours(memory)]
        for relation, phrase in ((USUAL_LENGTH, "usual_length"), (GAP, "meeting_gap")):
            if length := preferences.length_of(memory, relation):
                lines.append(say(phrase, length=say.length(length)))
        if not lines:
            raise Declined(say("no_preferences"))
        return Reply(say.section("preferences", lines, say.room))

    def lift_preference(self, context: Context, times: Sequence[SaidTime] = ()) -> Reply:
        """Allow meetings again at times that were kept free; with no times, at all of them."""
        say = self._say(context)
        named = _hours(say, times) if times else [FreeHours(timedelta(), DAY)]
        lifted = [
            hours
            for hours in preferences.free_hours(self._records.memory)
            if any(
                hours.start < n.end and n.start < hours.end and _is_about(hours, n, bool(times))
                for n in named
            )
        ]
        if not lifted:
            raise Declined(say("no_preferences"))
        for hours in lifted:
            self._keep(context, hours.subject, KEPT_FREE, LIFTED)
        return Reply(say("lifted", hours=say.join((_worded(say, hours) for hours in lifted), "pause")))

    def set_nickname(self, context: Context, nickname: str, person: Person) -> Reply:
        """Let a nickname stand for a person from now on."""
        quoted = (token.key for token in Surface(nickname).tokens if token.kind == "quote")
        say, nickname = self._say(context), next(quoted, nickname).strip(" \"'“”‘’「」,，")
        if not 0 < len(nickname.split()) <= NICKNAME_WORDS or nickname == person.name:
            raise Declined(say("unread_order"))
        self._keep(context, nickname, NICKNAME, person.email or person.name)
        return Reply(say("nicknamed", nickname=nickname, name=say.describe(person)), about=(person,))

    def _set(self, context: Context, relation: str, length: timedelta, phrase: str) -> Reply:
        say = self._say(context)
        if not timedelta(minutes=1) <= length < DAY:
            raise Declined(say("bad_preference"))
        self._keep(context, MEETINGS, relation, f"{round(length.total_seconds()) // 60} minutes")
        return Reply(say("noted", what=say(phrase, length=say.length(length))))


def _stands_apart(times: Sequence[Time | str]) -> Time | None:
    """A part of the day that is not listed beside the clock time. To allow meetings in it would invert the rule."""
    said = [each for each in times if isinstance(each, Time)]
    clocks = [each for each in said if "clock" in each.stated]
    for part in (each for each in said if each.stated == {"part"}):
        if clocks and all(max(part.start - each.end, each.start - part.end) > LIST_GAP for each in clocks):
            return part
    return None


def _hours(say: Wording, times: Sequence[Time | str], side: Side | None = None) -> list[FreeHours]:
    """Days that are said apart from hours narrow them: "on Fridays … after 3"."""
    read = (time_of(say, said) for said in times)
    found = [_hours_of(say, replace(t, bound=side) if side and "clock" in t.stated else t) for t in read]
    whole = [hours for hours in found if (hours.start, hours.end) == (timedelta(), DAY)]
    open_days = [hours for hours in found if hours.days == _WEEK]
    if not found or any(hours in open_days for hours in whole):
        raise Declined(say("bad_preference"))
    if whole and open_days:
        days = tuple(sorted({day for hours in whole for day in hours.days}))
        return [FreeHours(hours.start, hours.end, days) for hours in open_days]
    return found


def _hours_of(say: Wording, said: Time) -> FreeHours:
    reading = said.unbounded.prefer("future")
    start, end = reading.start, reading.end
    if start is None or end is None or said.stated & {"month", "year"} or end - start > 5 * DAY:
        raise Declined(say("bad_preference"))
    midnight = datetime.combine(start, time(), start.tzinfo)
    days = tuple(
        day for day, name in enumerate(_RULE_DAYS) if name in (said.rule or "").partition("BYDAY=")[2]
    )
    if not days and "day" in said.stated:
        days = tuple(sorted((start.weekday() + later) % 7 for later in range(max((end - start).days, 1))))
    first, last = start - midnight, min(end - midnight, DAY)
    if said.bound in ("before", "until"):
        first, last = timedelta(), first
    elif said.bound:
        first, last = last if said.bound == "after" else first, DAY
    elif first == last:
        last = first + AN_HOUR
    if first >= last:
        raise Declined(say("bad_preference"))
    return FreeHours(first, last, days or _WEEK)


def _all_but(allowed: Sequence[FreeHours]) -> Iterator[FreeHours]:
    days = tuple(sorted({day for hours in allowed for day in hours.days}))
    start, end = min(hours.start for hours in allowed), max(hours.end for hours in allowed)
    if any(not h.start and h.end < DAY for h in allowed) and any(h.start and h.end == DAY for h in allowed):
        # "After 10 and before 4" is one stretch.
        start, end = max(hours.start for hours in allowed), min(hours.end for hours in allowed)
    if start:
        yield FreeHours(timedelta(), start, days)
    for earlier, later in pairwise(sorted(allowed, key=lambda hours: hours.start)):
        if earlier.end < later.start:
            yield FreeHours(earlier.end, later.start, days)
    if end < DAY:
        yield FreeHours(end, DAY, days)
    if not start and end == DAY and days != _WEEK:
        yield FreeHours(timedelta(), DAY, tuple(day for day in _WEEK if day not in days))


def _is_about(hours: FreeHours, named: FreeHours, narrowly: bool) -> bool:
    """ "Fridays are fine" does not lift a rule for every day, nor "before 10 is fine" one for Fridays."""
    return not narrowly or (
        bool(set(hours.days) & set(named.days)) and (hours.days == _WEEK) == (named.days == _WEEK)
    )


def _worded(say: Wording, hours: FreeHours) -> str:
    start, _, end = hours.hours.partition("-")
    if not hours.start:
        part = say("all_day") if hours.end == DAY else say("hours_before", clock=end)
    else:
        part = say("hours_after", clock=start) if hours.end == DAY else f"{start}–{end}"
    names = say("weekdays").split()
    return say.aside(part, "" if hours.days == _WEEK else say.join(names[day] for day in hours.days))
