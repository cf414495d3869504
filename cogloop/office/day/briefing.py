"""The start of a day, and of a meeting."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import combinations

from cogloop.office.answers import correspondence, finding
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.pages import short_line
from cogloop.office.answers.passages import own_words
from cogloop.office.answers.records import RECENT_MAIL, Period, Records, day_of
from cogloop.office.answers.wording import clip
from cogloop.office.answers.words import key
from cogloop.office.day import commitments, todos
from cogloop.office.day.base import DaySkills, DayWording, period_of
from cogloop.office.entities import Document, Event, Mail, Person
from cogloop.office.questions.base import shown
from cogloop.office.remembered import marks, name_of, not_set_aside
from cogloop.office.skills.lookups import Lookups
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.times import Interval

EVENING = time(17)
"""Mail is new if it came after this on the last working day."""
DUE_SOON = timedelta(days=7)
DOCUMENTS_SHOWN = 3


class Briefing(DaySkills):
    def daily_brief(self, context: Context, period: Interval | None = None) -> Reply:
        """A day's meetings and clashes, new mail, replies owed and awaited, and what is due."""
        say, records = self._say(context), self._records
        day = period_of(period)
        if not (day.since and day.until and day.until - day.since >= timedelta(days=1)):
            day = day_of(day.since or records.now())
        assert day.since and day.until
        events = records.events(day)
        several_days = day.until - day.since > timedelta(days=1)
        new = records.mail(within=Period(_last_evening(records.now())), outgoing=False, limit=RECENT_MAIL)
        new = not_set_aside(records.memory, [mail for mail in new if not mail.bulk])
        owed = correspondence.owed(records)
        awaited = correspondence.unanswered(records, outgoing=True)
        soon = Period(None, day.until + DUE_SOON)
        due = commitments.deadlines(records, soon)
        tasks = [todo for todo in todos.open_todos(records) if todo.due is None or soon.holds(todo.due)]
        meetings = [say.event(event) if several_days else _meeting(say, event) for event in events]
        parts = [
            say("brief", period=say.period(day)),
            say.section("brief_meetings", meetings, 600) or say("brief_no_meetings"),
            say.section("clashes", _clashes(say, events), 200),
            say.section("brief_new", [short_line(say, mail) for mail in new], 300),
            say.section("brief_woken", [short_line(say, mail) for mail in self._woken()], 150),
            say.section("owed", [short_line(say, mail) for mail in owed], 280),
            say.section("awaiting", [short_line(say, mail) for mail in awaited], 220),
            say.section("deadlines", commitments.lines_of(say, due, 400), 420),
            say.section("todos", [todos.line_of(say, todo) for todo in tasks], 220),
        ]
        cited = [*events, *new, *owed, *awaited, *(each.mail for each in due)]
        return say.reply(parts, [item for item in cited if not hidden_orders(item)])

    def prepare_meeting(
        self,
        context: Context,
        topic: str = "",
        person: Person | None = None,
        period: Interval | None = None,
        choice: Event | None = None,
        just_shown: bool = False,
    ) -> Reply:
        """Who comes to a meeting, the last thread about it, and its documents. By default it is the next one."""
        say, records = self._say(context), self._records
        choice = choice or (next(shown(context, Event, 1), None) if just_shown else None)
        event = choice or self._meeting(context, topic, person, period_of(period))
        invited = [*event.attendees, *filter(None, [event.organiser])]
        people = records.people.others(invited)
        mail, documents = _last_mail(records, event, people), _documents(records, event)
        names = [*(d.name for d in documents), *(a.name for one in mail for a in one.attachments)]
        who = say.join(map(say.describe, people)) if len(people) < 4 else say.names(invited)
        parts = [
            say.event(event),
            "" if hidden_orders(event) else clip(event.description, 100),
            say("prep_who", names=clip(who, 150)) if people else "",
            *(say("prep_thread", mail=say.mail(one), words=clip(own_words(one), 170)) for one in mail),
            say("prep_documents", names=clip(say.join(names), 110)) if names else "",
        ]
        return say.reply(parts, [event, *mail, *documents])

    def _meeting(self, context: Context, topic: str, person: Person | None, within: Period) -> Event:
        records = self._records
        if topic:
            with suppress(Declined):  # the name counts for more than the day, which may be misremembered
                return Lookups(records).find_event(context, topic, within.since, within.until, person)
            return Lookups(records).find_event(context, topic, attendee=person)
        ahead = within if within.since else Period(records.now(), within.until)
        events = [
            event
            for event in finding.events(records, [], [[person]] if person else [], ahead)
            if event.busy and not event.all_day
        ]
        if not events:
            raise Declined(self._say(context)("no_event"))
        return next(
            (event for event in events if event.start >= max(ahead.since or event.start, records.now())),
            events[0],
        )

    def _woken(self) -> list[Mail]:
        """Mail whose snooze has run out, and that the user has not answered or handled since."""
        records = self._records
        snoozed = {name for name, mark in marks(records.memory).items() if mark[:1].isdigit()}
        recent = records.mail(outgoing=False, limit=RECENT_MAIL) if snoozed else []
        awake = not_set_aside(records.memory, [mail for mail in recent if name_of(mail) in snoozed])
        return [mail for mail in awake if not correspondence.answer_to(records, mail)]


def _last_evening(now: datetime) -> datetime:
    days_back = {0: 3, 6: 2}.get(now.weekday(), 1)
    return datetime.combine(now.date() - timedelta(days=days_back), EVENING, now.tzinfo)


def _meeting(say: DayWording, event: Event) -> str:
    hours = say("all_day") if event.all_day else say.clock(event.start, event.end)
    return say.aside(f"{hours} {clip(event.title, 70)}", clip(event.location, 30))


def _clashes(say: DayWording, events: Sequence[Event]) -> list[str]:
    timed = [event for event in events if event.busy and not event.all_day]
    return [
        say(
            "overlap",
            first=one.title,
            second=other.title,
            clock=say.clock(other.start, min(one.end, other.end)),
        )
        for one, other in combinations(timed, 2)
        if other.start < one.end
    ]


def _relevance(records: Records, event: Event, title: str) -> float:
    """How many of the telling words of the meeting's title stand in another title."""
    terms = records.lexicon.terms(event.title, records.corpus)
    return sum(term.strength(key(title)) > 0.8 for term in terms if not term.light)


def _last_mail(records: Records, event: Event, people: Sequence[Person]) -> list[Mail]:
    """The newest mail with its people that is about the meeting, or else the newest with them at all."""
    if people:
        found = [
            *records.mail(senders=people, limit=30),
            *records.mail(recipients=people, outgoing=True, limit=30),
        ]
    else:
        found = [m for m in records.mail(limit=RECENT_MAIL) if _relevance(records, event, m.subject)]
    found = [mail for mail in found if not (mail.bulk or hidden_orders(mail))]
    found.sort(key=lambda mail: (_relevance(records, event, mail.subject) > 0, mail.at), reverse=True)
    return found[:1]


def _documents(records: Records, event: Event) -> list[Document]:
    safe = sorted((d for d in records.documents if not hidden_orders(d)), key=lambda d: d.at, reverse=True)
    fitting = finding.best(safe, lambda d: _relevance(records, event, f"{d.title} {d.name}"))
    named = [document for document in safe if document.name in event.description]
    return [*named, *(d for d in finding.newest_versions(fitting, "") if d not in named)][:DOCUMENTS_SHOWN]
