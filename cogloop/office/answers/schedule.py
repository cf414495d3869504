"""The calendar's clashes and gaps, and a period's events as the user reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from cogloop.office.answers.records import Period, Records, day_of
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.entities import Event, Slot, Writeup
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


def agenda(say: Wording, within: Period) -> Reply:
    events = say.records.events(within)
    if not events:
        check_calendar(say)
        return Reply(say("empty_agenda", period=say.period(within)))
    heading = say("agenda", period=say.period(within))
    reply = say.reply([heading, listed(say, events, within, say.room - 40)], events)
    return replace(reply, about=(*reply.about, Writeup(subject=heading.rstrip(":："), text=reply.text)))


def listed(say: Wording, events: Sequence[Event], within: Period, room: int) -> str:
    """One line an event if they fit, else one line a day. The day goes unsaid if the period has only one."""
    days: dict[str, list[tuple[str, Event]]] = {}
    for event in events:
        hours = say("all_day") if event.all_day else say.clock(event.start, event.end)
        days.setdefault(say.day(event.start), []).append((hours, event))
    if len(days) == 1 and within.since and within.until and within.until - within.since <= timedelta(days=1):
        lines = [
            say.aside(f"{hours} {e.title}", clip(e.location or say.names(e.attendees), 40))
            for hours, e in next(iter(days.values()))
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
        return Reply(say("free", period=period), about=_openings(say, since, until, length))
    if not (gaps := free_slots(say.records, Period(since, until), length or QUARTER_HOUR)):
        return say.reply([say("busy"), listed(say, busy, Period(since, until), say.room - 40)], busy)
    several = until - since > timedelta(days=1)
    times = say.join(say.span(g.start, g.end) if several else say.clock(g.start, g.end) for g in gaps[:8])
    free = say("labelled", label=period, text=say("gaps", gaps=times))
    booked = listed(say, busy, Period(since, until), say.room - 40 - len(free))
    reply = say.reply([free, say("booked"), booked], busy)
    return replace(reply, about=(*reply.about, *_openings(say, since, until, length)))


def _openings(say: Wording, since: datetime, until: datetime, length: timedelta | None) -> tuple[Slot, ...]:
    """The start of each gap, so that "book the first" can follow."""
    gaps = free_slots(say.records, Period(since, until), length := length or USUAL_LENGTH)
    return tuple(Slot(start=gap.start, end=gap.start + length) for gap in gaps)
