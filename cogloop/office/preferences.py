"""When the user likes to meet. Preferences are facts, and govern each time that the assistant picks itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from cogloop.memory import Memory
from cogloop.office.answers import schedule
from cogloop.office.answers.records import Period, Records
from cogloop.office.entities import Event, Slot

KEPT_FREE, USUAL_LENGTH, GAP = "kept free", "usual length", "gap between"
MEETINGS = "meetings"
LIFTED = "no longer"
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
DAY = timedelta(days=1)

_HOURS = re.compile(r"(\d\d):(\d\d)-(\d\d):(\d\d)")


@dataclass(frozen=True)
class FreeHours:
    """Hours in which the user takes no meetings, counted from midnight, on some days of the week."""

    start: timedelta
    end: timedelta
    days: tuple[int, ...] = tuple(range(7))

    @property
    def hours(self) -> str:
        minutes = (round(edge.total_seconds()) // 60 for edge in (self.start, self.end))
        return "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in minutes)

    @property
    def subject(self) -> str:
        """The same for "before 9" and "before 10", so that the later one replaces the earlier."""
        early, late = not self.start, self.end == DAY
        part = "all day" if early and late else "early" if early else "late" if late else self.hours
        return f"{MEETINGS} {part} {self._days}"

    @property
    def value(self) -> str:
        return f"{self.hours} {self._days}"

    @property
    def _days(self) -> str:
        return " ".join(WEEKDAYS[day] for day in self.days)

    def periods(self, since: datetime, until: datetime) -> Iterator[Slot]:
        """Each time that these hours overlap a period, in order."""
        midnight = datetime.combine(since.date(), time(), since.tzinfo)
        while midnight < until:
            start, end = midnight + self.start, midnight + self.end
            if midnight.weekday() in self.days and start < until and since < end:
                yield Slot(start=start, end=end)
            midnight += DAY


def free_hours(memory: Memory) -> list[FreeHours]:
    found = []
    for fact in memory.facts.find(relation=KEPT_FREE):
        if match := _HOURS.match(fact.value):
            start, end = (timedelta(hours=int(match[at]), minutes=int(match[at + 1])) for at in (1, 3))
            days = tuple(day for day, name in enumerate(WEEKDAYS) if name in fact.value)
            found.append(FreeHours(start, end, days))
    return found


def length_of(memory: Memory, relation: str) -> timedelta | None:
    """The `USUAL_LENGTH` or the `GAP`, if the user has set it."""
    fact = memory.facts.get(MEETINGS, relation)
    minutes = fact.value.partition(" ")[0] if fact else ""
    return timedelta(minutes=int(minutes)) if minutes.isdecimal() else None


def usual_length(memory: Memory) -> timedelta:
    return length_of(memory, USUAL_LENGTH) or schedule.USUAL_LENGTH


def goes_against(records: Records, start: datetime, end: datetime) -> bool:
    since, until = (moment.astimezone(records.workspace.zone) for moment in (start, end))
    return any(any(hours.periods(since, until)) for hours in free_hours(records.memory))


def preferred_slots(
    records: Records, within: Period, length: timedelta, apart_from: Event | None = None
) -> list[Slot]:
    """The free slots that keep to the preferences. Hours that the user names outweigh one that rules them all out."""
    slots = schedule.free_slots(records, within, length, apart_from)
    if not slots:
        return []
    since, until = slots[0].start, slots[-1].end
    barred = [period for hours in free_hours(records.memory) for period in hours.periods(since, until)]
    barred = [period for period in barred if not _is_asked_for(period, within)]
    if gap := length_of(records.memory, GAP):
        near = schedule.clashes(records, since - gap, until + gap, apart_from)
        barred += [Slot(start=event.start - gap, end=event.end + gap) for event in near]
    for period in barred:
        slots = [part for slot in slots for part in _without(slot, period) if part.end - part.start >= length]
    return slots


def _is_asked_for(period: Slot, within: Period) -> bool:
    """Whether the user asked for a day, or a part of one, that lies wholly in the period."""
    return bool(within.since and within.until and period.start <= within.since and within.until <= period.end)


def _without(slot: Slot, period: Slot) -> list[Slot]:
    before = Slot(start=slot.start, end=min(slot.end, period.start))
    after = Slot(start=max(slot.start, period.end), end=slot.end)
    return [part for part in (before, after) if part.start < part.end]
