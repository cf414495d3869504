"""Reminders, and events made from a mail. Both are the user's own: nobody is invited."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta

from cogloop.language.surface import Surface
from cogloop.office import preferences
from cogloop.office.answers import finding
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import bare_subject
from cogloop.office.answers.records import FAR, Period, Records
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.day.base import DaySkills, joined, moment_of, time_of, without_times
from cogloop.office.day.commitments import sentences, sets_a_deadline
from cogloop.office.diary import Diary
from cogloop.office.entities import Event, EventCreated, Mail, Slot
from cogloop.office.preferences import DAY
from cogloop.office.questions.base import SaidTime, described, shown
from cogloop.office.skills.lookups import Lookups
from cogloop.office.skills.scheduling import Scheduling
from cogloop.skills.signals import Declined, Unclear
from cogloop.skills.skill import Context
from cogloop.text.times import Time, find_times

REMINDER_LENGTH = timedelta(minutes=15)
USUAL_LEAD = timedelta(minutes=15)
_OWN_TIME = re.compile(r"(?:\bto|到|成) ?$")
"""After these words, a time is part of the errand: "move the audit to Friday"."""


class ReminderSet(EventCreated):
    rule: str = ""


class Reminders(DaySkills):
    def __init__(self, records: Records) -> None:
        super().__init__(records)
        self._diary = Diary(records.workspace)

    def plan_reminder(
        self,
        context: Context,
        text: str = "",
        when: SaidTime | None = None,
        before: Event | None = None,
        lead: timedelta | None = None,
        topic: str = "",
        after: Event | None = None,
    ) -> Event:
        """Plan a reminder for the user at a time, a `lead` ahead of the event `before`, or as `after` ends."""
        say, text = self._say(context), text or topic
        if not (text or before):
            raise Unclear(say("remind_of_what"), "text")
        rule, now = "", self._records.now().replace(second=0, microsecond=0)
        if lead and not (before or after or when or any(said.options for said in find_times(text, now))):
            before = Lookups(self._records).find_event(context, text)
        if after and not when:
            start = after.end + (lead or timedelta())
        elif before and not when:
            start = before.start - (lead or USUAL_LEAD)
        else:
            text, said = _text_and_time(say, text, when)
            start, rule = _moment(say, said) - (lead or timedelta()), said.rule or ""
        if start < now:
            raise Declined(say("in_the_past", when=say.describe(start)))
        title = say("reminder", topic=text or (before.title if before else "")).rstrip(":： ")
        return Event(uid="", title=title, start=start, end=start + REMINDER_LENGTH, busy=False, rule=rule)

    def create_reminder(self, context: Context, event: Event) -> EventCreated:
        """Add an event that rings when it starts, and leaves its time free."""
        created = self._diary.create(
            event.title,
            event.start,
            event.end,
            key=context.key,
            rule=event.rule,
            alarm=timedelta(),
            busy=False,
        )
        return ReminderSet(**created.model_dump(exclude={"rule"}), rule=event.rule)

    def find_reminder(self, context: Context, topic: str = "", choice: Event | None = None) -> Event:
        """The coming reminder that has these words; with none, the one that was just set or is the only one."""
        records, say = self._records, self._say(context)
        found = finding.events(
            records, *described(records, topic), Period(records.now(), records.now() + FAR)
        )
        own = [event for event in found if event.source == self._diary.source and not event.busy]
        just_set = {reminder.uid for reminder in shown(context, ReminderSet, 1)}
        meant = [event for event in own if event.uid in just_set] or [e for e in own if not e.all_day]
        return choice or say.one(finding.the_events(records, meant, None), "choice", say("no_reminder"))

    def preview(self, context: Context, event: Event) -> str:
        say = self._say(context)
        when = say.aside(say.describe(event.start), say.repeats(event.rule))
        server = Scheduling(self._records).destination(say, event)
        return "\n".join(filter(None, [say("will_remind", title=event.title, when=when), server]))

    def plan_from_mail(
        self, context: Context, mail: Mail | None = None, topic: str = "", choice: Slot | None = None
    ) -> Event:
        """Plan an event at the time that a mail announces."""
        say, records = self._say(context), self._records
        # In "the audit from Ana's mail", the topic says which of her mails it is.
        senders = [records.people.at(mail.sender)] if mail else []
        found = finding.mail(records, *described(records, topic), senders=senders) if topic else []
        if mail is None or (topic and mail not in found):
            mail = say.one(
                finding.threads([m for m in found if _announced(records, m)]), "mail", say("no_dated_mail")
            )
        assert mail is not None
        if hidden_orders(mail):
            raise Declined(say.warning(mail))
        slot = choice or say.one(
            _announced(records, mail), "choice", say("no_time_in_mail", mail=say.mail(mail))
        )
        all_day = slot.start.time() == slot.end.time() == time()
        return Event(
            uid="",
            title=clip(bare_subject(mail), 100) or say("untitled"),
            start=slot.start,
            end=slot.end,
            all_day=all_day,
            busy=not all_day,
            source=self._diary.source,
        )


def _text_and_time(say: Wording, text: str, when: Time | str | None) -> tuple[str, Time]:
    """A reminder's words often hold its time. It is taken from them only if it stands at one of their ends."""
    times = [said for said in find_times(text, say.records.now()) if said.options]
    edges = [said for said in times if said.start == 0 or not text[said.end :].strip(" .!?。！")]
    edges = [said for said in edges if not _OWN_TIME.search(text[: said.start])]
    if when:
        said = time_of(say, when)
        whole = joined([said, *edges]) if "clock" not in said.stated else None
        return (without_times(text, edges), whole) if whole else (text, said)
    whole = joined(edges)
    others = [said for said in times if said not in edges and "'" not in text[said.end : said.end + 1]]
    if whole and others:  # "call Ana at 3 about the order tomorrow"
        whole, edges = joined([*edges, *others]), [*edges, *others]
    if whole is None:
        if not times and Surface(text).mood == "question":
            raise Declined(say("unread_order"))
        raise Unclear(say("remind_when"), "when")
    return without_times(text, edges), time_of(say, whole)


def _moment(say: Wording, said: Time) -> datetime:
    """If a day or a morning has begun, the user must say the hour."""
    if "clock" not in said.stated and moment_of(said) < say.records.now():
        raise Unclear(say("remind_when"), "when")
    return moment_of(said).replace(second=0, microsecond=0)


def _announced(records: Records, mail: Mail) -> list[Slot]:
    """The times still ahead that a mail names. Hours go before whole days, and anything before a deadline."""
    found: list[Time] = []
    limits: list[Time] = []
    lengths: list[timedelta] = []
    for sentence in [*sentences(mail), mail.subject]:
        times = [t for t in find_times(sentence, mail.at) if not (t.rule or t.warning)]
        lengths += [t.duration for t in times if t.duration and t.duration < DAY and not t.options]
        dated = [said for said in times if said.options]
        limits += (due := [said for said in dated if sets_a_deadline(sentence, said)])
        dated = [said for said in dated if said not in due]
        found += [whole] if (whole := joined(dated)) else dated
    length = lengths[0] if len(lengths) == 1 else preferences.usual_length(records.memory)
    return _slots(found, length, records.now()) or _slots(limits, length, records.now())


def _slots(times: Sequence[Time], length: timedelta, now: datetime) -> list[Slot]:
    days = [said for said in times if "day" in said.stated and "clock" not in said.stated]
    timed, longer = [], []
    for said in times:
        if "day" not in said.stated and len(days) == 1:  # the day stands in another sentence
            said = days[0].join(said) or said
        reading = said.unbounded.prefer("future")
        start, end = reading.start, reading.end
        if start is None or end is None or end <= now or (days and "day" not in said.stated):
            continue
        if "clock" in said.stated:
            timed.append(Slot(start=start, end=end if end > start else start + length))
        elif reading.grain in ("day", "part"):
            longer.append(Slot(start=moment_of(said) if "part" in said.stated else start, end=end))
    return list({slot.start: slot for slot in reversed(timed or longer)}.values())[::-1]
