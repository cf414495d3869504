"""Questions about the calendar: what is on, when and where something is, and when the user is free."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time, timedelta

from cogloop.office.answers import finding
from cogloop.office.answers.cues import has
from cogloop.office.answers.question import Question, day_of
from cogloop.office.answers.records import NEAR, Period, Records
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.answers.words import Term, form, key
from cogloop.office.entities import Event, Slot
from cogloop.skills.signals import Declined, Reply

WORK_STARTS, WORK_ENDS = time(9), time(18)
USUAL_LENGTH = timedelta(minutes=30)
QUARTER_HOUR = timedelta(minutes=15)


def check_calendar(say: Wording) -> None:
    """Raises `Declined` if all that is known of the user's time is what was booked here."""
    if all(uid.endswith("@cogloop.invalid") for uid in say.records.workspace.calendar()):
        raise Declined(say("no_calendar"))


def clashes(records: Records, start: datetime, end: datetime, apart_from: Event | None = None) -> list[Event]:
    own = apart_from and (apart_from.uid, apart_from.recurrence_id)
    events = records.events(Period(start, end))
    return [
        e for e in events if e.busy and e.start < end and start < e.end and (e.uid, e.recurrence_id) != own
    ]


def free_slots(
    records: Records, within: Period, length: timedelta, apart_from: Event | None = None
) -> list[Slot]:
    """The gaps of at least that length. Whole days mean working hours, and several days leave out weekends."""
    slots = []
    for start, end in _windows(records, within):
        for event in [*clashes(records, start, end, apart_from), None]:
            stop = min(event.start, end) if event else end
            if stop - start >= length:
                slots.append(Slot(start=start, end=stop))
            start = max(start, event.end) if event else end
    return slots


def _windows(records: Records, within: Period) -> Iterator[tuple[datetime, datetime]]:
    now = records.now()
    soonest = now + (datetime.min.replace(tzinfo=UTC) - now) % QUARTER_HOUR
    since = (within.since or now).astimezone(now.tzinfo)
    until = (within.until or since + timedelta(days=14)).astimezone(now.tzinfo)
    days = [since.date() + timedelta(days=n) for n in range(min((until.date() - since.date()).days + 1, 90))]
    for day in days:
        opens, closes = (datetime.combine(day, hour, now.tzinfo) for hour in (WORK_STARTS, WORK_ENDS))
        start, end = max(since, opens), min(until, closes)
        if until - since < timedelta(days=1):
            # Hours that the user named stand, but "morning" does not begin at dawn.
            start = since if since.time() > time(6) or until <= opens else opens
            end = until if until.time() != time() or since >= closes else closes
        if day.weekday() < 5 or until - since <= timedelta(days=2):
            yield max(start, soonest), end
        if until - since < timedelta(days=1):
            return


def agenda(say: Wording, within: Period, events: Sequence[Event] | None = None) -> Reply:
    events = say.records.events(within) if events is None else events
    if not events:
        return Reply(say("empty_agenda", period=say.period(within)))
    lines = _lines(say, events, within, say.room - 40)
    return say.reply([say("agenda", period=say.period(within)), lines], events)


def _lines(say: Wording, events: Sequence[Event], within: Period, room: int) -> str:
    """One line an event if they fit, else one line a day. The day goes unsaid if the period has only one."""
    days: dict[str, list[tuple[str, Event]]] = {}
    for event in events:
        hours = say("all_day") if event.all_day else say.clock(event.start, event.end)
        days.setdefault(say.day(event.start), []).append((hours, event))
    if len(days) == 1 and within.since and within.until and within.until - within.since <= timedelta(days=1):
        lines = [
            say.aside(f"{hours} {e.title}", clip(e.location, 40)) for hours, e in next(iter(days.values()))
        ]
    else:
        lines = [say.event(event) for event in events]
    if sum(len(line) + 3 for line in lines) <= room:
        return say.listing(lines, room + 30)
    brief = {
        day: [f"{hours.partition('–')[0]} {clip(e.title, 40)}" for hours, e in day_]
        for day, day_ in days.items()
    }
    return say.listing(
        [say("labelled", label=day, text="; ".join(all_)) for day, all_ in brief.items()], room + 40
    )


def availability(say: Wording, within: Period, length: timedelta | None = None) -> Reply:
    check_calendar(say)
    since = within.since or say.records.now()
    until = within.until if within.until and within.until > since else None
    if until is None:
        until = day_of(since).until if within.until is None else since + (length or USUAL_LENGTH)
    assert until is not None
    period = say.span(since, until)
    if not (busy := clashes(say.records, since, until)):
        return Reply(say("free", period=period))
    if not (gaps := free_slots(say.records, Period(since, until), length or QUARTER_HOUR)):
        return say.reply([say("busy"), _lines(say, busy, Period(since, until), say.room - 40)], busy)
    several = until - since > timedelta(days=1)
    times = say.join(say.span(g.start, g.end) if several else say.clock(g.start, g.end) for g in gaps[:8])
    free = say("labelled", label=period, text=say("gaps", gaps=times))
    return say.reply(
        [free, say("booked"), _lines(say, busy, Period(since, until), say.room - 40 - len(free))], busy
    )


def about_date(question: Question) -> Reply | None:
    """What day or time it is, here or in a named zone."""
    if not has("calendar_date", question.text) or question.topic("calendar_date", "aspect") or question.named:
        return None
    moment = (question.period() or Period()).since or question.records.now()
    there = [
        f"{question.text[a:b].title()}: {moment.astimezone(zone):%H:%M}" for a, b, zone in question.zones
    ]
    return Reply(
        question.say.aside(
            question.say.day(moment) if question.times else question.say.describe(moment), "".join(there)
        )
    )


def about_free_time(question: Question) -> Reply | None:
    if not question.has("free") or question.topic("free", "event", "lengthy", "first", "next"):
        return None
    if question.named and not question.has("my"):
        raise Declined(question.say("not_their_calendar"))
    now = question.records.now()
    within = question.period("future") or Period(now, day_of(now + timedelta(days=3)).until)
    if not question.has("overlap") or within.since == within.until:
        return availability(question.say, within, question.duration)
    events = question.records.events(within)
    crowded = [
        event for event in events if event.busy and clashes(question.records, event.start, event.end, event)
    ]
    if not crowded:
        return Reply(question.say("no_clashes", period=question.say.period(within)))
    return question.say.reply(
        [question.say("clashes"), _lines(question.say, crowded, within, question.room - 40)], crowded
    )


def about_agenda(question: Question) -> Reply | None:
    """What is on in a period, or what comes first, last or next."""
    words = ("event", "agenda", "aspect", "first", "last", "next", "attending", "whole_day")
    if question.named or question.has("mail", "project") or question.topic(*words):
        return None
    within, say, now = question.period(), question.say, question.records.now()
    if not (within or question.has("event", "agenda", "next")) or (
        question.has("reporting") and not question.has("event")
    ):
        return None
    if not question.has("event", "agenda", "whole_day") and question.unheard(*words):
        return None
    place = next((name for name in ("first", "last", "next") if question.says(name)), None)
    if (
        place is None
        and question.kind == "who"
        and (events := question.records.events(within or day_of(now)))
    ):
        return say.reply([say.listing([say.event(event, full=True) for event in events])], events)
    if place is None:
        return agenda(say, within or day_of(now))
    before = place == "last" and not within and question.has("past")
    fallback = (
        Period(now - timedelta(days=30), now) if before else day_of(now) if place != "next" else Period(now)
    )
    events = [e for e in question.records.events(within or fallback) if not e.all_day]
    events = [event for event in events if place != "next" or event.start >= now]
    if not events:
        return agenda(say, within or fallback, [])
    event = events[-1 if place == "last" else 0]
    return say.reply([say.event(event, full=True)], [event])


def about_event(question: Question) -> Reply | None:
    """When, where, how long, with whom or whether, of an event that the whole question fits."""
    kind, say, records = question.kind, question.say, question.records
    asked = kind in ("when", "clock", "where", "length", "who") or question.has(
        "still_on", "event", "ask_whether", "agenda"
    )
    titled = _named_in_full(question) if question.zones or question.has("still_on") else []
    hearsay = question.has("mail", "reporting") and not (titled and question.zones)
    if not asked or kind in ("why", "money", "code", "share") or hearsay or question.has("term_of_notice"):
        return None
    terms = question.terms("aspect", "attending", "still_on", "first", "last", "next", "agenda", "manner")
    terms = titled or terms
    aspect = question.pointed or question.has("still_on")
    if (
        isinstance(event := question.subject, Event)
        and aspect
        and all(t.light for t in terms)
        and not question.times
    ):
        return say.reply([_worded(question, [event])], [event]) if _tells(question, event) else None
    if all(term.light for term in terms) and not (
        question.named and question.has("event", "attending", "agenda")
    ):
        return None
    project_names = [name.lower() for project in records.projects for name in project.names]
    only_projects = all(any(p in t.spellings for p in project_names) for t in terms if not t.light)
    if (
        only_projects
        and not question.named
        and not question.has("event")
        and question.unheard("aspect", "manner")
    ):
        return None  # it asks about the project, in words that no event has
    within, past = (
        question.period(),
        question.has("past") or (question.says("last") and not question.period()),
    )
    found = finding.events(records, terms, question.named, within, cancelled=True)
    if (
        not found
        and within
        and not question.has("still_on", "ask_whether")
        and (before := question.period("past"))
    ):
        found = finding.events(records, terms, question.named, before, cancelled=True)
        within = before if found else within
    elsewhere = not found and within is not None and not all(term.light for term in terms)
    if elsewhere:
        past = past and not (within and within.since and within.since > records.now())
        found, within = finding.events(records, terms, question.named, None, cancelled=True), None
    found = finding.best(found, lambda event: finding.event_fit(records, event, terms, question.named))
    live = [event for event in found if not (event.cancelled or event.declined)]
    events = finding.the_events(
        records, found if question.has("still_on") else live or found, within, past=past
    )
    if question.says("next") or question.says("first") or (question.says("last") and not within):
        events = events[:1]
    if (
        not events
        or not _tells(question, events[0])
        or (elsewhere and not question.has("still_on", "ask_whether"))
    ):
        return None
    if len(events) == 1 and question.has("agenda", "event") and (beside := _beside(question, events[0])):
        return agenda(say, beside)
    return say.reply([say("not_then") * elsewhere, _worded(question, events[:5])], events[:5])


def _named_in_full(question: Question) -> list[Term]:
    """The words of the longest title that the question quotes. The words around it then do not matter."""
    records = question.records
    titles = {
        event.title.partition(" (")[0] for event in records.events(records.around(NEAR), cancelled=True)
    }
    quoted = [title for title in titles if len(title) > 4 and form(title) in key(question.text)]
    terms = records.lexicon.terms(max(quoted, key=len), records.corpus) if quoted else []
    return terms if len(terms) > 1 else []


def _beside(question: Question, event: Event) -> Period | None:
    """The rest of an event's day, if the question asks what comes after or before it."""
    day = day_of(event.start)
    if question.says("after_it"):
        return Period(event.end, day.until)
    return Period(day.since, event.start) if question.says("before_it") else None


def _tells(question: Question, event: Event) -> bool:
    """Whether the calendar has what is asked. If not, a mail may."""
    if question.kind == "clock":
        return not event.all_day
    return bool(event.location) or question.kind != "where" or event.cancelled


def _worded(question: Question, events: Sequence[Event]) -> str:
    say, event = question.say, events[0]
    if len(events) > 1:
        return say.listing([say.event(event, full=question.kind == "who") for event in events])
    line = say.event(event, full=True)
    for start, end, zone in question.zones[:1]:
        line = say.aside(line, f"{question.text[start:end].title()}: {event.start.astimezone(zone):%H:%M}")
    if question.kind == "length":
        line = say.aside(line, say.length(event.duration))
    if event.organiser and question.has("organising"):
        line = say.aside(line, say("organised", name=say.names([event.organiser]) or say("you")))
    if event.cancelled or question.has("still_on"):
        line = say("called_off" if event.cancelled else "still_on", event=line)
    return f"{line}\n{clip(event.description, 200)}".strip()
