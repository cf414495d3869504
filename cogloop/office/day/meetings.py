"""Finding a slot, and changing what a meeting is: its title, place and guests, or the time of a whole series."""

import re
from collections.abc import Sequence
from datetime import date, time, timedelta

from cogloop.office import preferences
from cogloop.office.answers import schedule
from cogloop.office.answers.records import Period
from cogloop.office.answers.wording import Wording
from cogloop.office.day.base import DayWording, Ordinal, period_of, picked, time_of
from cogloop.office.entities import Event, EventUpdated, FrozenModel, Person, Slot
from cogloop.office.questions.base import SaidTime, shown
from cogloop.office.skills.addressing import addresses_of
from cogloop.office.skills.scheduling import Scheduling
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.times import Interval

SLOTS_OFFERED = 3
TURNS_ON_OFFER = 3
_ONE_WEEKDAY = re.compile(r"(FREQ=WEEKLY(;BYDAY=\w\w)?)?")


class SlotOffer(FrozenModel):
    """The events that `find_slot` has proposed, of which the user may book one."""

    events: tuple[Event, ...]


class EventRevised(EventUpdated):
    attendees: list[str]
    """All guests but the user, as they are afterwards."""
    changes: str = ""
    """In words."""


class Meetings(Scheduling):
    def find_slot(
        self,
        context: Context,
        people: Sequence[Person] = (),
        duration: timedelta | None = None,
        period: Interval | None = None,
    ) -> Reply:
        """Propose times for a meeting that are free in the user's calendar and keep to their preferences."""
        say, records = self._say(context), self._records
        if not records.workspace.calendar():
            raise Declined(say("no_calendar_to_search"))
        length = duration or preferences.usual_length(records.memory)
        within = period_of(period) if period else Period(records.now())
        slots = preferences.preferred_slots(records, within, length)[:SLOTS_OFFERED]
        if not slots:
            return Reply(say("no_slot", length=say.length(length), period=say.period(within)))
        events = [self.plan_event(context, attendees=people, start=s.start, duration=length) for s in slots]
        lines = []
        for number, (event, slot) in enumerate(zip(events, slots, strict=True), 1):
            room = say("free_until", clock=say.clock(slot.end, slot.end))
            lines.append(f"{number}. {say.aside(say.span(event.start, event.end), room)}")
        unseen = [say("their_calendars", names=say.join(person.name for person in people))] if people else []
        text = "\n".join([say("slots"), *lines, *unseen, say("how_to_book")])
        return Reply(text, about=(SlotOffer(events=tuple(events)), *people))

    def offered_slot(
        self,
        context: Context,
        which: Ordinal | None = None,
        when: SaidTime | None = None,
        invited: Sequence[Person] = (),
        title: str = "",
        choice: Event | None = None,
        address: str = "",
    ) -> Event:
        """One of the times that `find_slot` has just proposed, with any further guests."""
        say, offer = self._say(context), next(shown(context, SlotOffer, TURNS_ON_OFFER), None)
        events: Sequence[Event] = offer.events if offer else ()
        if not offer and (gaps := list(shown(context, Slot, 1))):  # the answer to "when am I free?"
            events = tuple(self.plan_event(context, start=gap.start, end=gap.end) for gap in gaps)
        events = picked(events, which)
        if when:
            said = time_of(say, when)
            if "clock" in said.stated:  # it may lie further into a gap than the start that was proposed
                moved = (self.plan_move(context, event, when=said.text) for event in events)
                free = [e for e in moved if not schedule.clashes(self._records, e.start, e.end)]
                starts = {event.start: event for event in free}
                events = [e for e in events if e.start in starts] or list(starts.values())
            else:
                events = [event for event in events if event.start in said.on(event.start)]
        event: Event = choice or say.one(events, "choice", say("no_such_slot"))
        people = dict.fromkeys([*map(self._records.people.at, event.attendees), *invited])
        return self.plan_event(
            context, title, attendees=list(people), start=event.start, end=event.end, address=address
        )

    def plan_revision(
        self,
        context: Context,
        event: Event,
        title: str = "",
        location: str = "",
        invited: Sequence[Person] = (),
        uninvited: Sequence[Person] = (),
        address: str = "",
    ) -> Event:
        """Plan another title, place or guests for an event. Whatever is not given stays as it is."""
        say, present = self._say(context), {a.email for a in (*event.attendees, event.organiser) if a}
        if not (title or location or invited or uninvited):
            raise Declined(say("unread_order"))
        for person in invited:
            if present.intersection(person.emails):
                raise Declined(say("already_invited", name=person.name, title=event.title))
        for person in uninvited:
            if not any(guest.email in person.emails for guest in event.attendees):
                raise Declined(say("not_invited", name=person.name, title=event.title))
        gone = {email for person in uninvited for email in person.emails}
        guests = [guest for guest in event.attendees if guest.email not in gone]
        guests += addresses_of(say, invited, address).values()
        changes = {"title": title or event.title, "location": location or event.location}
        return event.model_copy(update={**changes, "attendees": tuple(guests)})

    def plan_series_move(
        self,
        context: Context,
        event: Event,
        day: date | None = None,
        at: time | None = None,
        shift: timedelta | None = None,
        duration: timedelta | None = None,
        when: str = "",
        rule: str = "",
    ) -> Event:
        """Plan the new time of one occurrence, which all others follow. `rule` may only name its new weekday."""
        if not _ONE_WEEKDAY.fullmatch(rule):
            raise Declined(self._say(context)("same_rhythm"))
        moved = self.plan_move(context, event, day, at, shift, duration, when=when)
        # A weekday is that of the occurrence's own week, though one may come sooner.
        early = (event.start.date() - moved.start.date()).days + moved.start.weekday() - event.start.weekday()
        later = timedelta(days=max(early, 0))
        return moved.model_copy(update={"start": moved.start + later, "end": moved.end + later})

    def revise_event(
        self, context: Context, event: Event, to: Event, whole_series: bool = False
    ) -> EventUpdated:
        """Change an event, one occurrence of a series, or all of them, to be as planned."""
        updated = self._diary.find(context.key)
        if not isinstance(updated, EventUpdated):
            updated = self._diary.change(
                self._as_previewed(context, event),
                context.key,
                start=to.start if to.start != event.start else None,
                end=to.end if (to.start, to.end) != (event.start, event.end) else None,
                title=to.title if to.title != event.title else None,
                location=to.location if to.location != event.location else None,
                attendees=to.attendees if to.attendees != event.attendees else None,
                whole_series=whole_series,
            )
        own = self._records.workspace.profile.emails
        return EventRevised(
            **updated.model_dump(exclude={"attendees", "changes"}),
            attendees=[guest.email for guest in to.attendees if guest.email not in own],
            changes=self._changes(self._say(context), event, to, whole_series),
        )

    def preview_revision(self, context: Context, event: Event, to: Event, whole_series: bool = False) -> str:
        say = self._say(context)
        current, warning = self._for_preview(context, event)
        changes = self._changes(say, event, to, whole_series)
        added = [guest.email for guest in to.attendees if guest not in event.attendees]
        outside = ", ".join(filter(self._records.people.is_outside, added))
        lines = [
            warning,
            say("will_revise", event=say.event(current, full=True), changes=changes),
            say("outside", addresses=outside) if outside else "",
            self.clash(say, to) if (to.start, to.end) != (event.start, event.end) else "",
            self.destination(say, current, whole_series, to.attendees),
        ]
        return "\n".join(filter(None, lines))

    def _say(self, context: Context) -> Wording:
        return DayWording(self._records, context.language)

    def _changes(self, say: Wording, event: Event, to: Event, whole_series: bool) -> str:
        added = [say.aside(a.label, a.email) for a in to.attendees if a not in event.attendees]
        removed = [guest.label for guest in event.attendees if guest not in to.attendees]
        changes = {
            "new_time": say.span(to.start, to.end) if (to.start, to.end) != (event.start, event.end) else "",
            "new_title": to.title if to.title != event.title else "",
            "new_place": to.location if to.location != event.location else "",
            "new_guests": say.join(added),
            "lost_guests": say.join(removed),
        }
        extent = say("every_occurrence" if whole_series else "this_occurrence") if event.recurrence_id else ""
        return say.aside(
            say.join((say(name, what=what) for name, what in changes.items() if what), "pause"), extent
        )
