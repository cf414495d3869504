"""Questions about the calendar: what is on, when and where something is, and when the user is free."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from cogloop.office.answers import finding, schedule
from cogloop.office.answers.records import FAR, NEAR, Period, day_of
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.answers.words import Term, fit, key
from cogloop.office.entities import Event
from cogloop.office.questions.base import InMind, Questions, When, Who, described, is_vague
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.times import find_zones

Aspect = Literal["place", "length", "status", "organiser"]
Which = Literal["first", "last", "next", "past"]
WITHIN_A_DAY = ("second", "minute", "hour", "part")
SOON = timedelta(days=3)
EVENTS_SHOWN = 5


class CalendarQuestions(Questions):
    """Words such as "Friday" may look ahead or back: `period` has the one reading and `earlier` the other."""

    def agenda(
        self,
        context: Context,
        period: When = None,
        earlier: When = None,
        past: bool = False,
        hours: When = None,
        after: str = "",
        before: str = "",
    ) -> Reply:
        """What is in the calendar in a period, by default today; or on an event's day, after or before it."""
        say, within = self._say(context), self._hours(earlier if past and earlier else period, hours)
        if after or before:
            found = self._meant(*described(self._records, after or before), within, "past" if past else None)
            if not found:
                raise Declined(say("no_event"))
            day = day_of(found[0].start)
            within = Period(found[0].end, day.until) if after else Period(day.since, found[0].start)
        return schedule.agenda(say, within or day_of(self._records.now()))

    def free_time(
        self,
        context: Context,
        period: When = None,
        hours: When = None,
        duration: timedelta | None = None,
        person: Who | None = None,
    ) -> Reply:
        """Whether and when the user is free. Of another `person` it cannot tell."""
        if person:
            raise Declined(self._say(context)("not_their_calendar"))
        return schedule.availability(self._say(context), self._hours(period, hours) or self._soon(), duration)

    def clashes(self, context: Context, period: When = None) -> Reply:
        """The events that overlap."""
        say, within = self._say(context), self._hours(period) or self._soon()
        if within.since == within.until:
            return schedule.availability(say, within)
        events = self._records.events(within)
        crowded = [e for e in events if e.busy and schedule.clashes(self._records, e.start, e.end, e)]
        if not crowded:
            return Reply(say("no_clashes", period=say.period(within)))
        return say.reply([say("clashes"), schedule.listed(say, crowded, within, say.room - 40)], crowded)

    def event_details(
        self,
        context: Context,
        topic: str = "",
        person: Who | None = None,
        period: When = None,
        earlier: When = None,
        which: Which | None = None,
        aspect: Aspect | None = None,
        zone: str = "",
        about: InMind = (),
    ) -> Reply:
        """When, where, how long and with whom an event is, and whether it is still on."""
        say, records = self._say(context), self._records
        terms, named = described(records, topic)
        named = [*named, *filter(None, [self._people(say, person, about)])]
        within, before = self._hours(period), self._hours(earlier)
        if not is_vague(terms) and any(fit(terms, key(note.text)) for note in records.notes()):
            raise Declined(say("no_event"))  # what the user told counts first, and recall finds it
        if is_vague(terms) and zone and not about:
            raise Declined(say("no_event"))  # a place with no event is no question for the calendar
        elsewhere = False
        if is_vague(terms) and not (named or within or which in ("first", "last", "next")):
            events = [thing for thing in about if isinstance(thing, Event)][:1]
        elif is_vague(terms) and not named and not within and which in ("first", "last"):
            events = self._meant(terms, named, day_of(records.now()), which)
        else:
            events = self._meant(
                terms, named, before if which == "past" and before else within, which, aspect
            )
            if not events and aspect == "status" and within and not is_vague(terms):
                events, elsewhere = self._meant(terms, named, None, which, aspect), True
            elif not events and before != within:
                events = self._meant(terms, named, before, which, aspect)
        if not events and is_vague(terms) and not named and which in ("first", "last"):
            return schedule.agenda(say, within or day_of(records.now()))
        # A mail may know what the calendar does not, or speak of something later by the same name.
        if not events or (aspect == "place" and not (events[0].location or events[0].cancelled)):
            raise Declined(say("no_event"))
        if events[0].end <= records.now() and not (within or which or aspect == "status" or is_vague(terms)):
            raise Declined(say("over", event=say.event(events[0])))
        text = say.listing([say.event(e, full=not events[2:]) for e in events]) if events[1:] else ""
        return say.reply(
            [say("not_then") * elsewhere, text or self._worded(say, events[0], aspect, zone)], events
        )

    def count_events(
        self,
        context: Context,
        topic: str = "",
        person: Who | None = None,
        period: When = None,
        earlier: When = None,
        past: bool = False,
        about: InMind = (),
    ) -> Reply:
        """How many events there are in a period, and how long they last in all."""
        say, now = self._say(context), self._records.now()
        terms, named = described(self._records, topic)
        named = [*named, *filter(None, [self._people(say, person, about)])]
        everything = is_vague(terms) and not named
        if everything and not period:
            raise Declined(say("no_event"))
        usual = Period(now - NEAR, now) if past else Period(now)
        within = _closed(self._hours(earlier if past and earlier else period) or usual, now)
        found = [
            e for e in finding.events(self._records, terms, named, within) if not (e.all_day and everything)
        ]
        if not found and not is_vague(terms):
            raise Declined(say("no_event"))
        length = say.length(sum((event.duration for event in found if not event.all_day), timedelta()))
        shape = "count_events_one" if len(found) == 1 else "count_events"
        headline = say(shape, count=len(found), scope=say.aside("", say.period(within)), length=length)
        return say.reply([headline, say.listing([event.title for event in found], say.room - 180)], found)

    def date_of(self, context: Context, period: When = None) -> Reply:
        """Which day and time it is, or which date a day has."""
        say = self._say(context)
        return Reply(say.day(period.start) if period and period.start else say.describe(self._records.now()))

    def _soon(self) -> Period:
        return Period(self._records.now(), day_of(self._records.now() + SOON).until)

    def _hours(self, period: When, hours: When = None) -> Period | None:
        """A bound such as "after 2pm" keeps to its day. `hours` that were said apart move to the period's day."""
        meant = hours or period
        if meant is None or meant.grain not in WITHIN_A_DAY:
            return self._within(period or hours)
        since, until = self._within(meant.same_day) or Period()
        assert since and until
        if meant.start is None and meant.grain == "part" and until.hour == 11:
            until = until.replace(hour=12)  # midday as a part of the day starts before noon
        shift = period.first_day - since.date() if hours and period and period.first_day else timedelta()
        return Period(since + shift, until + shift)

    def _meant(
        self,
        terms: Sequence[Term],
        named: finding.Named,
        within: Period | None,
        which: Which | None,
        aspect: Aspect | None = None,
    ) -> list[Event]:
        """The occurrences that fit a description best. A cancelled one counts if no other does."""
        records, past = self._records, which == "past" or (which == "last" and not within)
        found = finding.events(
            records, terms, named, within, cancelled=not is_vague(terms) or aspect == "status"
        )
        if is_vague(terms) and which:
            found = [e for e in found if not e.all_day and (which != "next" or e.start >= records.now())]
        found = finding.best(found, lambda event: finding.event_fit(records, event, terms, named))
        if aspect != "status":
            found = [event for event in found if not (event.cancelled or event.declined)] or found
        if within and which in ("first", "last"):
            return found[:1] if which == "first" else found[-1:]
        events = finding.the_events(records, found, within, past=past)
        return events[: 1 if which in ("first", "last", "next") else EVENTS_SHOWN]

    def _worded(self, say: Wording, event: Event, aspect: Aspect | None, zone: str) -> str:
        line, now = say.event(event, full=True), self._records.now()
        for _, _, there in (find_zones(zone, now) or find_zones(f"{zone} time", now))[:1] if zone else ():
            line = say.aside(line, f"{zone}: {event.start.astimezone(there):%H:%M}")
        if aspect == "length":
            line = say.aside(line, say.length(event.duration))
        if event.organiser and aspect == "organiser":
            line = say.aside(line, say("organised", name=say.names([event.organiser]) or say("you")))
        if event.cancelled or (aspect == "status" and event.end > now and not event.declined):
            line = say("called_off" if event.cancelled else "still_on", event=line)
        return f"{line}\n{clip(event.description, 200)}".strip()


def _closed(period: Period, now: datetime) -> Period:
    """The calendar is read only between two ends, so the reply must name both. "Since May" ends now."""
    since, until = period
    if since is None:
        since = now if until is None or until > now else until - FAR
    return Period(since, until or (now if since < now else since + NEAR))
