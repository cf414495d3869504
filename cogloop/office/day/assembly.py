"""The areas of the working day as skills, with the examples that the reader learns them from."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from cogloop.office.day.area import DayWording
from cogloop.office.day.briefing import Briefing
from cogloop.office.day.commitments import Commitments
from cogloop.office.day.deeds import Deeds
from cogloop.office.day.drafts import Drafts
from cogloop.office.day.inbox import Inbox
from cogloop.office.day.liking import Likings
from cogloop.office.day.meetings import EventRevised, Meetings
from cogloop.office.day.reminders import Reminders, ReminderSet
from cogloop.office.day.todos import Todos
from cogloop.office.entities import Event, EventCreated, EventUpdated, MailSent
from cogloop.office.skills import ORIGIN, Office
from cogloop.skills.plan import Call, ForEach, Plan, Ref, call
from cogloop.skills.signals import Reply
from cogloop.skills.skill import Parameter, Skill, skill
from cogloop.text.words import load_yaml

EXAMPLES = Path(__file__).with_name("examples")
STEPS = (
    *("plan_reminder", "create_reminder", "plan_from_mail", "plan_revision", "revise_event", "offered_slot"),
    *("compose_chasers", "compose_report", "newest_draft", "last_deed", "take_back"),
)
"""Only a recipe calls these."""


class Day:
    def __init__(self, office: Office) -> None:
        self._office, records = office, office.records
        self._meetings, self._reminders, self._drafts = Meetings(records), Reminders(records), Drafts(records)
        self.deeds = Deeds(records)

    @cached_property
    def foremost(self) -> list[Skill]:
        """Those that have no effect and no frame in the grammar, which may take their words for something else."""
        records, drafts = self._office.records, self._drafts
        briefing, commitments, inbox = Briefing(records), Commitments(records), Inbox(records)
        todos, likings = Todos(records), Likings(records)
        methods: list[Callable[..., Any]] = [
            *(briefing.daily_brief, briefing.prepare_meeting),
            *(commitments.list_deadlines, commitments.list_promises),
            *(inbox.read_listed, inbox.more_mail, inbox.mark_mail, inbox.snooze_mail),
            *(drafts.show_draft, drafts.add_to_draft, drafts.rewrite_draft, drafts.replace_in_draft),
            *(drafts.retitle_draft, drafts.readdress_draft, drafts.attach_to_draft, drafts.drop_draft),
            *(todos.add_todo, todos.postpone_todo, todos.close_todo, todos.list_todos),
            *(likings.keep_free, likings.set_meeting_length, likings.set_meeting_gap, likings.set_nickname),
            *(likings.list_preferences, likings.lift_preference),
            *(self._meetings.find_slot, self.deeds.list_deeds),
        ]
        return [skill(method, origin=ORIGIN) for method in methods]

    @cached_property
    def skills(self) -> list[Skill]:
        meetings, reminders, drafts = self._meetings, self._reminders, self._drafts
        methods: list[Callable[..., Any]] = [
            *(
                reminders.plan_reminder,
                reminders.plan_from_mail,
                meetings.plan_revision,
                meetings.offered_slot,
            ),
            *(drafts.compose_report, drafts.compose_chasers, drafts.newest_draft),
            *(self.deeds.last_deed, self.deeds.take_back),
        ]
        steps = [skill(method, origin=ORIGIN) for method in methods]
        steps += [
            self._change(reminders.create_reminder, reminders.preview, lambda: ()),
            self._change(meetings.revise_event, meetings.preview_revision, self._new_strangers),
        ]
        known = {one.name: one for one in (*self._office.skills, *self.foremost, *steps)}
        return [*self.foremost, *steps, *_recipes(known)]

    @property
    def examples(self) -> dict[str, list[str]]:
        """Each file maps a skill's name, or "none", to a text with one example a line."""
        found: dict[str, list[str]] = {}
        for path in sorted(EXAMPLES.glob("*.yaml")):
            for name, lines in load_yaml(path).items():
                found.setdefault(name, []).extend(lines.splitlines())
        return found

    def word(self, value: object, language: str) -> Reply:
        """The office's reply, with other words for a reminder and for a change to more than an event's time."""
        reply, say = self._office.word(value, language), DayWording(self._office.records, language)
        rest = reply.text.splitlines()[1:]
        if isinstance(value, ReminderSet):
            when = say.aside(say.describe(value.start), say.repeats(value.rule))
            lines = [say("reminder_set", title=value.title, when=when), *rest[-1:]]  # it clashes with nothing
        elif isinstance(value, EventRevised):
            when = say.span(value.start, value.end)
            lines = [say("revised", title=value.title, when=when, changes=value.changes), *rest]
        else:
            return reply
        return replace(reply, text="\n".join(lines))

    def _change(self, method: Callable[..., Any], preview: Callable[..., str], targets: Any) -> Skill:
        hooks = self._meetings
        return skill(
            method,
            origin=ORIGIN,
            effect=True,
            preview=preview,
            targets=targets,
            happened=hooks.happened,
            undo=hooks.undo,
        )

    def _new_strangers(self, event: Event, to: Event) -> list[str]:
        people = self._office.people
        return [a.email for a in to.attendees if a not in event.attendees and not people.at(a).source]


def _recipes(skills: Mapping[str, Skill]) -> list[Skill]:
    """Each plans first and then acts, and takes the parameters of its planning step."""

    def planned(name: str) -> Call:
        return Call(name, {parameter: Ref(parameter) for parameter in skills[name].parameters})

    def sent(draft: Plan) -> Call:
        return call("send_mail", draft=call("check_recipients", draft=draft))

    def revised(to: str, whole_series: Plan | bool) -> Call:
        return call("revise_event", event=Ref("event"), to=planned(to), whole_series=whole_series)

    def like(first: str, name: str, description: str, body: Plan, returns: Any, **more: Parameter) -> Skill:
        return Skill(name, description, body, {**skills[first].parameters, **more}, returns, origin=ORIGIN)

    reminded = call("create_reminder", event=planned("plan_reminder"))
    from_mail, offered = (call("create_event", event=planned(n)) for n in ("plan_from_mail", "offered_slot"))
    changed, whole = revised("plan_revision", Ref("whole_series")), Parameter(bool, False)
    chased = ForEach(planned("compose_chasers"), sent(Ref("draft")), "draft")
    reported = sent(call("compose_report", report=call("weekly_report"), to=Ref("to"), cc=Ref("cc")))
    readers = {name: skills["compose_report"].parameters[name] for name in ("to", "cc")}
    in_hand = sent(call("newest_draft", draft=planned("show_draft")))
    undone = call("take_back", run=planned("last_deed"))
    return [
        like("plan_reminder", "remind_me", "Set a reminder for the user.", reminded, EventCreated),
        like("plan_from_mail", "book_from_mail", "Turn a mail into an event.", from_mail, EventCreated),
        like("offered_slot", "book_slot", "Book a time that find_slot proposed.", offered, EventCreated),
        like(
            "plan_revision",
            "change_event",
            "Change an event's title, place or guests.",
            changed,
            EventUpdated,
            whole_series=whole,
        ),
        like(
            "plan_move",
            "reschedule_series",
            "Move every occurrence of a series.",
            revised("plan_move", True),
            EventUpdated,
        ),
        like(
            "compose_chasers",
            "chase_all",
            "Remind all who have not answered the user.",
            chased,
            list[MailSent],
        ),
        Skill(
            "mail_weekly_report", "Send the user's weekly report.", reported, readers, MailSent, origin=ORIGIN
        ),
        like("show_draft", "send_draft_in_hand", "Send the draft in hand.", in_hand, MailSent),
        like("last_deed", "undo", "Take back the last thing that the assistant did.", undone, Reply),
    ]
