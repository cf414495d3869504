"""The calendar."""

from datetime import UTC, date, datetime, time, timedelta

from benchmarks.workbench import paging
from benchmarks.workbench.skills.common import (
    DAY,
    MINUTE,
    Moment,
    Skills,
    checked,
    longest_word,
    named,
    names_in,
    text,
    update,
    within,
)
from benchmarks.workbench.things import (
    Colleague,
    Event,
)
from cogloop import Context, Declined

OPENS, CLOSES = time(9), time(18)
USUAL_LENGTH = 30 * MINUTE


class EventSkills(Skills):
    def find_events(
        self, name: str = "", participant: Colleague | None = None, since: Moment = None, until: Moment = None
    ) -> list[Event]:
        """The events that start in a period, in order of time."""
        rows = paging.events(self._tools, text(participant) or longest_word(name), text(since), text(until))
        found = [
            Event(
                id=row["event_id"],
                name=row["event_name"],
                participant=Colleague(address=row["participant_email"]),
                start=datetime.fromisoformat(row["event_start"]).replace(tzinfo=UTC),
                duration=int(row["duration"]) * MINUTE,
            )
            for row in rows
        ]
        found = [e for e in found if participant in (None, e.participant) and within(e.start, since, until)]
        return named(found, name, lambda event: event.name)

    def event_names(self, request: str) -> list[str]:
        """The events whose whole name is in a request."""
        search = self._tools.calendar.search_events
        return names_in(request, lambda pattern: [row["event_name"] for row in paging.rows(search(pattern))])

    def is_free(self, since: datetime, until: Moment = None) -> bool:
        """Whether no event overlaps a moment or a period."""
        events = self.find_events(since=since - DAY, until=until or since + MINUTE)
        return all(event.start + event.duration <= since for event in events)

    def _free_slot(self, since: datetime, until: datetime, duration: timedelta) -> datetime:
        start = since
        busy = self.find_events(since=since - DAY, until=until)
        while start + duration <= until:
            opens, closes = (datetime.combine(start.date(), hour, UTC) for hour in (OPENS, CLOSES))
            ends = [
                e.start + e.duration
                for e in busy
                if e.start < start + duration and start < e.start + e.duration
            ]
            if start < opens or start + duration > closes:
                start = opens if start < opens else opens + DAY
            elif ends:
                start = max(ends)
            else:
                return start
        raise Declined("There is no free slot that long in that period.")

    def _start(
        self, now: datetime, start: Moment, since: Moment, until: Moment, duration: timedelta, earliest: bool
    ) -> datetime:
        if start is None and not earliest:
            raise Declined("Say at what time, or that it should be the first free slot.")
        since = max(since or now, now)
        start = start or self._free_slot(since, until or since + 30 * DAY, duration)
        if start.time() < OPENS or start + duration > datetime.combine(start.date(), CLOSES, UTC):
            raise Declined("Meetings must not start before 9am or end after 6pm.")
        return start

    def book_event(
        self,
        context: Context,
        name: str,
        participant: Colleague,
        duration: timedelta = USUAL_LENGTH,
        start: Moment = None,
        since: Moment = None,
        until: Moment = None,
        earliest: bool = False,
        after: Event | None = None,
        before: Event | None = None,
    ) -> str:
        """Book a meeting at a time, next to another one, or in the first free slot of a period."""
        if after and earliest:
            since = after.start + after.duration
        elif other := after or before:
            if start or (since and since.date() != other.start.date()):
                raise Declined("That gives two different times for the meeting.")
            start = other.start + other.duration if after else other.start - duration
        start = self._start(context.clock.now(), start, since, until, duration, earliest)
        return checked(
            self._tools.calendar.create_event(name, participant.address, text(start), text(duration))
        )

    def move_event(
        self,
        context: Context,
        event: Event,
        day: date | None = None,
        at: time | None = None,
        shift: timedelta = timedelta(),
        earliest: bool = False,
    ) -> str:
        """Give an event another start. What is not given stays as it is."""
        start = datetime.combine(day or event.start.date(), at or event.start.time(), UTC) + shift
        if earliest:
            midnight = start.replace(hour=0, minute=0)
            start = self._start(context.clock.now(), None, midnight, midnight + DAY, event.duration, earliest)
        return update(self._tools.calendar.update_event, event.id, event_start=start)

    def update_event(
        self,
        event: Event,
        name: str | None = None,
        participant: Colleague | None = None,
        duration: timedelta | None = None,
    ) -> str:
        """Change an event's name, participant or length."""
        tool = self._tools.calendar.update_event
        return update(tool, event.id, event_name=name, participant_email=participant, duration=duration)

    def replace_participant(self, event: Event, old: Colleague, new: Colleague) -> str:
        """Put one person in the place of another."""
        if event.participant != old:
            raise Declined(f"{old.address} is not in {event.name}.")
        return self.update_event(event, participant=new)

    def lengthen_event(self, event: Event, by: timedelta) -> str:
        """Make an event longer or shorter."""
        if event.duration + by <= timedelta():
            raise Declined("That would leave no time at all.")
        return self.update_event(event, duration=event.duration + by)

    def delete_event(self, event: Event) -> str:
        """Cancel an event."""
        return checked(self._tools.calendar.delete_event(event.id))
