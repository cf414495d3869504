"""Booking, moving and cancelling. A `plan_` skill works out the times, and changes nothing."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from cogloop.office import preferences
from cogloop.office.answers import schedule
from cogloop.office.answers.records import Period, Records
from cogloop.office.answers.wording import Wording
from cogloop.office.diary import Diary
from cogloop.office.entities import Address, Event, EventCreated, EventDeleted, EventUpdated, Person
from cogloop.office.questions.base import Who
from cogloop.office.recurring import Repeat, rule_for
from cogloop.office.skills.addressing import addresses_of, phrase
from cogloop.office.skills.lookups import Moment, resolve
from cogloop.skills.signals import Declined, Unclear, WorldChanged
from cogloop.skills.skill import Context
from cogloop.text.times import find_times, read_time
from cogloop.text.times.elapsing import elapsed, later

GRACE = timedelta(minutes=5)
"""How long after its start a meeting may still be approved."""


class Scheduling:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._diary = Diary(records.workspace)
        self._previewed: dict[str, str] = {}
        """For a run, the version of a changed event that its last preview showed."""

    def plan_event(
        self,
        context: Context,
        title: str = "",
        topic: str = "",
        attendees: Sequence[Who] | Who = (),
        start: Moment = None,
        end: Moment = None,
        duration: timedelta | None = None,
        since: Moment = None,
        until: Moment = None,
        location: str = "",
        when: str = "",
        address: str = "",
        repeat: Repeat | None = None,
        rule: str = "",
        fills_period: bool = False,
    ) -> Event:
        """Plan an event at a given time, or in the first free slot of a period.

        If it `fills_period` and has no length, it takes the working hours of that period.

        With `repeat`, or an iCalendar `rule` such as FREQ=WEEKLY;BYDAY=MO,TH, it is the first of a series.
        """
        say = self._say(context)
        title = say("labelled", label=title, text=topic) if title and topic else title or topic
        people = [
            resolve(say, who, "attendees")
            for who in ([attendees] if isinstance(attendees, Person | str) else attendees)
        ]
        addresses = addresses_of(say, people, address).values()
        within = Period(start, start) if start else self._period(say, since, until, when)
        duration = duration or next(
            (t.duration for t in find_times(when, self._records.now()) if t.duration), None
        )
        if fills_period and not duration and (hours := _working_hours(within)):
            (start, end), within = hours, Period(hours[0], hours[0])
        usual = preferences.usual_length(self._records.memory)
        length = elapsed(start, end) if start and end and end != start else duration or usual
        begins = self._start(say, within, length)
        said = next((t.as_series for t in find_times(when, self._records.now()) if t.rule), None)
        own = self._records.workspace.profile.emails
        guests = tuple(guest for guest in addresses if guest.email not in own)
        names = say.join(guest.label for guest in guests)
        named = title or (say("meeting_with", names=names) if names else say("untitled"))
        is_bare = title.isascii() and " " not in title and title == title.lower()
        if title and is_bare and len(guests) == 1:  # "1:1" or "call" alone says too little
            named = say("titled_with", title=title, names=names)
        return Event(
            uid="",
            title=named,
            start=begins,
            end=later(begins, length),
            organiser=self._records.workspace.profile.address,
            attendees=guests,
            location=location,
            source=self._diary.source,
            rule=rule_for(repeat, rule or (said and said.rule) or ""),
        )

    def plan_move(
        self,
        context: Context,
        event: Event,
        day: date | None = None,
        at: time | None = None,
        shift: timedelta | None = None,
        duration: timedelta | None = None,
        since: Moment = None,
        until: Moment = None,
        start: Moment = None,
        when: str = "",
        end: Moment = None,
    ) -> Event:
        """Plan an event's new time. Whatever is not given stays as it is."""
        event = self._diary.current(event) or event  # an earlier step of the request may have moved it
        if end and not (
            start or day or at
        ):  # only its clock time counts, so that "noon" is on the event's day
            duration = elapsed(event.start, datetime.combine(event.start.date(), end.timetz()))
        say, length = self._say(context), duration or event.duration
        if when and (read := read_time(when, self._records.now())) and read.options:
            start = read.on(event.start).start
        if start is None and (day or at or shift or (duration and not since)):
            moved = datetime.combine(day or event.start.date(), at or event.start.time(), event.start.tzinfo)
            start = later(
                moved.replace(tzinfo=at.tzinfo) if at and at.tzinfo else moved, shift or timedelta()
            )
        within = Period(start, start) if start else self._period(say, since, until, when)
        begins = (
            start
            if start == event.start and length > timedelta()
            else self._start(say, within, length, event)
        )
        assert begins is not None
        return event.model_copy(update={"start": begins, "end": later(begins, length)})

    def create_event(self, context: Context, event: Event) -> EventCreated:
        """Add an event to the calendar."""
        return self._diary.create(
            event.title,
            event.start,
            event.end,
            event.attendees,
            event.location,
            context.key,
            event.organiser,
            rule=event.rule,
            all_day=event.all_day,
            busy=event.busy,
        )

    def move_event(self, context: Context, event: Event, to: Event) -> EventUpdated:
        """Give an event, or one occurrence of a series, a new time."""
        if isinstance(earlier := self._diary.find(context.key), EventUpdated):
            return earlier
        return self._diary.move(self._as_previewed(context, event), to.start, to.end, context.key)

    def cancel_event(self, context: Context, event: Event, whole_series: bool = False) -> EventDeleted:
        """Cancel an event, one occurrence of a series, or all of them."""
        cancelled = self._diary.find(context.key)
        if not isinstance(cancelled, EventDeleted):
            event = self._as_previewed(context, event)
            cancelled = self._diary.cancel(event, context.key, whole_series=whole_series)
        return cancelled if whole_series else cancelled.model_copy(update={"start": event.start})

    def preview_create(self, context: Context, event: Event) -> str:
        say = self._say(context)
        outside = [a.email for a in event.attendees if self._records.people.is_outside(a.email)]
        warning = say("outside", addresses=", ".join(outside)) if outside else ""
        planned_here = event.source in ("", self._diary.source)
        moved = "" if planned_here else say("new_workspace", what=self._records.workspace.root)
        shown = say.event(event.model_copy(update={"organiser": None}), full=True)
        return _lines(
            moved,
            say("will_create", event=shown),
            warning,
            self.clash(say, event),
            self._passed(say, event),
            self.destination(say, event),
        )

    def preview_move(self, context: Context, event: Event, to: Event) -> str:
        say = self._say(context)
        event, warning = self._for_preview(context, event)
        change = say("will_move", event=say.event(event, full=True), when=say.span(to.start, to.end))
        extent = say("only_this") if event.recurrence_id else ""
        return _lines(
            warning, change, extent, self.clash(say, to), self._passed(say, to), self.destination(say, event)
        )

    def preview_cancel(self, context: Context, event: Event, whole_series: bool = False) -> str:
        say = self._say(context)
        event, warning = self._for_preview(context, event)
        extent = say("whole_series" if whole_series else "only_this") * bool(event.recurrence_id)
        change = say("will_cancel", event=say.event(event, full=True))
        return _lines(warning, change, extent, self.destination(say, event, whole_series))

    def destination(
        self, say: Wording, event: Event, whole_series: bool = False, guests: Sequence[Address] = ()
    ) -> str:
        """A preview's lines on the server that a change goes to, and on whom it will tell. Empty if there is none."""
        to = self._diary.destination(event, whole_series, guests)
        if to is None:
            return ""
        place = say("on_server", calendar=to.calendar, account=to.account)
        told = "will_notify" if to.notified else "will_not_notify"
        version = say("server_version", version=to.version) if to.version else ""
        return _lines(
            say.aside(place, version), say(told, people=", ".join(to.concerned)) if to.concerned else ""
        )

    def happened(self, context: Context) -> EventCreated | EventUpdated | EventDeleted | None:
        return self._diary.find(context.key)

    def undo(self, context: Context) -> None:
        self._diary.undo(context.key)

    def clash(self, say: Wording, event: Event | EventCreated | EventUpdated) -> str:
        others = [e for e in schedule.clashes(self._records, event.start, event.end) if e.uid != event.uid]
        clash = say("clash", events=say.join(say.event(other) for other in others[:3])) if others else ""
        disliked = preferences.goes_against(self._records, event.start, event.end)
        return _lines(clash, say("disliked") if disliked else "")

    def _say(self, context: Context) -> Wording:
        return Wording(self._records, context.language)

    def _passed(self, say: Wording, event: Event) -> str:
        """By the real clock, so that an approval which comes too late no longer fits its preview."""
        late = not event.all_day and event.start + GRACE < self._records.now()
        return phrase(say.language, "passed") if late else ""

    def _current(self, context: Context, event: Event) -> Event:
        current = self._diary.current(event)
        if current is None:
            raise Declined(self._say(context)("lost_event", title=event.title))
        return current

    def _for_preview(self, context: Context, event: Event) -> tuple[Event, str]:
        """The event as it stands now, and a warning if that is not how the request found it."""
        current = self._current(context, event)
        self._previewed.pop(context.run, None)
        if (version := _version(current)) == _version(event):
            return event, ""
        self._previewed[context.run] = version
        return current, self._say(context)("new_event", version=version)

    def _as_previewed(self, context: Context, event: Event) -> Event:
        """The event as it stands now, which must be how the last preview showed it."""
        current = self._current(context, event)
        if _version(current) != self._previewed.pop(context.run, _version(event)):
            raise WorldChanged(self._say(context)("changed_unseen"))
        return current

    def _period(self, say: Wording, since: Moment, until: Moment, when: str) -> Period:
        if since or until:
            return Period(since, until)
        if not when:
            raise Unclear(say("when_to_book"), "when")
        now = self._records.now()
        read = next((t for t in find_times(when, now) if t.options), None) or read_time(when, now)
        if read is None or not read.options:
            raise Declined(say("bad_time", text=when))
        interval = read.as_series.prefer("future")
        return Period(interval.start, interval.end)

    def _start(self, say: Wording, within: Period, length: timedelta, moved: Event | None = None) -> datetime:
        if length <= timedelta():
            raise Declined(say("bad_length"))
        if within.since and within.since == within.until:
            if within.since + length <= self._records.now():
                raise Declined(say("in_the_past", when=say.describe(within.since)))
            if within.since.astimezone(UTC).astimezone(within.since.tzinfo).hour != within.since.hour:
                raise Declined(phrase(say.language, "skipped", when=f"{within.since:%Y-%m-%d %H:%M}"))
            return within.since
        schedule.check_calendar(say)
        slots = preferences.preferred_slots(self._records, within, length, moved)
        if not slots:
            raise Declined(say("no_slot", length=say.length(length), period=say.period(within)))
        return slots[0].start


def _working_hours(within: Period) -> tuple[datetime, datetime] | None:
    """None unless the period is one day or a part of one, and has some."""
    since, until = within.since, within.until
    if since is None or until is None or until - since > timedelta(days=1):
        return None
    opens, closes = (
        datetime.combine(since, t, since.tzinfo) for t in (schedule.WORK_STARTS, schedule.WORK_ENDS)
    )
    start, end = max(since, opens), min(until, closes)
    return (start, end) if start < end else None


def _version(event: Event) -> str:
    """A digest of what an event says, whichever file holds it and whichever zone it is shown in."""
    people = sorted({address.email for address in (*event.attendees, event.organiser) if address})
    said = (
        event.title,
        event.start.timestamp(),
        event.end.timestamp(),
        event.location,
        event.description,
        people,
    )
    return hashlib.sha256(repr(said).encode()).hexdigest()[:12]


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
