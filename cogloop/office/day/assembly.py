"""The areas of the working day as skills, with the examples that the reader learns them from."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from cogloop.office.answers.pages import MailList
from cogloop.office.day.action_log import ActionLog
from cogloop.office.day.base import DayWording
from cogloop.office.day.briefing import Briefing
from cogloop.office.day.commitments import Commitments
from cogloop.office.day.drafts import Drafts
from cogloop.office.day.inbox import Inbox
from cogloop.office.day.meetings import EventRevised, Meetings, SlotOffer
from cogloop.office.day.reminders import Reminders, ReminderSet
from cogloop.office.day.todos import Todo
from cogloop.office.day.user_rules import UserRules
from cogloop.office.entities import Draft, Event, EventCreated, EventDeleted, EventUpdated, MailSent, Writeup
from cogloop.office.skills import ORIGIN, Office
from cogloop.skills.plan import Call, ForEach, Plan, Ref, call, walk
from cogloop.skills.signals import Reply
from cogloop.skills.skill import Skill, skill
from cogloop.text.words import load_yaml

EXAMPLES = Path(__file__).with_name("examples")
STEPS = (
    *("plan_reminder", "create_reminder", "plan_from_mail", "plan_revision", "revise_event", "offered_slot"),
    *("compose_chasers", "compose_report", "newest_draft", "last_action", "take_back", "plan_series_move"),
    *("find_reminder", "summarise_all"),
)
"""Only a recipe calls these."""
FOLLOW_UPS: dict[type, tuple[str, ...]] = {
    Draft: (
        *("show_draft", "add_to_draft", "rewrite_draft", "replace_in_draft", "retitle_draft"),
        *("readdress_draft", "attach_to_draft", "drop_draft", "send_draft"),
    ),
    MailList: ("read_listed", "more_mail", "mark_mail", "snooze_mail"),
    Writeup: ("send_draft",),
    Todo: ("list_todos", "close_todo", "postpone_todo"),
    SlotOffer: ("book_slot",),
}


class Day:
    def __init__(self, office: Office) -> None:
        self._office, records = office, office.records
        self._meetings, self._reminders, self._drafts = Meetings(records), Reminders(records), Drafts(records)
        self.action_log = ActionLog(records)

    @cached_property
    def foremost(self) -> list[Skill]:
        """Those that have no effect and no frame in the grammar, which may take their words for something else."""
        records, drafts = self._office.records, self._drafts
        briefing, commitments, inbox = Briefing(records), Commitments(records), Inbox(records)
        rules = UserRules(records)
        methods: list[Callable[..., Any]] = [
            *(briefing.daily_brief, briefing.prepare_meeting),
            *(commitments.list_deadlines, commitments.list_promises),
            *(inbox.read_listed, inbox.more_mail, inbox.mark_mail, inbox.snooze_mail),
            *(drafts.show_draft, drafts.add_to_draft, drafts.rewrite_draft, drafts.replace_in_draft),
            *(drafts.retitle_draft, drafts.readdress_draft, drafts.attach_to_draft, drafts.drop_draft),
            *(
                commitments.add_todo,
                commitments.postpone_todo,
                commitments.close_todo,
                commitments.list_todos,
            ),
            *(rules.keep_free, rules.set_meeting_length, rules.set_meeting_gap, rules.set_nickname),
            *(rules.list_preferences, rules.lift_preference),
            *(self._meetings.find_slot, self.action_log.list_actions),
        ]
        return [skill(method, origin=ORIGIN) for method in methods]

    @cached_property
    def skills(self) -> list[Skill]:
        meetings, reminders, drafts = self._meetings, self._reminders, self._drafts
        methods: list[Callable[..., Any]] = [
            *(
                reminders.plan_reminder,
                reminders.plan_from_mail,
                reminders.find_reminder,
                meetings.plan_revision,
                meetings.offered_slot,
            ),
            *(drafts.compose_report, drafts.summarise_all, drafts.compose_chasers, drafts.newest_draft),
            *(self.action_log.last_action, self.action_log.take_back, meetings.plan_series_move),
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


def _recipes(skills: Mapping[str, Skill]) -> Iterator[Skill]:
    """Each plans first and then acts, and takes the parameters of its planning step."""

    def planned(name: str, *taken: str) -> Call:
        return Call(name, {parameter: Ref(parameter) for parameter in taken or skills[name].parameters})

    def sent(draft: Plan) -> Call:
        return call("send_mail", draft=call("check_recipients", draft=draft))

    def recipe(name: str, description: str, body: Plan, returns: Any, *steps: str) -> Skill:
        offered = {key: each for step in steps for key, each in skills[step].parameters.items()}
        taken = {node.name for node in walk(body) if isinstance(node, Ref)}
        parameters = {key: each for key, each in offered.items() if key in taken}
        return Skill(name, description, body, parameters, returns, origin=ORIGIN)

    for name, description, step, effect in (
        ("remind_me", "Set a reminder for the user.", "plan_reminder", "create_reminder"),
        ("book_from_mail", "Turn a mail into an event.", "plan_from_mail", "create_event"),
        ("book_slot", "Book a time that find_slot proposed.", "offered_slot", "create_event"),
    ):
        yield recipe(name, description, call(effect, event=planned(step)), EventCreated, step)
    for name, description, *taken in (
        ("invite_guests", "Add guests to an event.", "invited", "address"),
        (
            "uninvite_guests",
            "Take guests off an event, and put others in their place.",
            "uninvited",
            "invited",
            "address",
        ),
        ("rename_event", "Give an event another title.", "title"),
        ("relocate_event", "Give an event another place.", "location"),
    ):
        revision = planned("plan_revision", "event", *taken)
        body = call("revise_event", event=Ref("event"), to=revision, whole_series=Ref("whole_series"))
        yield recipe(name, description, body, EventUpdated, "plan_revision", "revise_event")
    moved = call("revise_event", event=Ref("event"), to=planned("plan_series_move"), whole_series=True)
    yield recipe(
        "reschedule_series", "Move every occurrence of a series.", moved, EventUpdated, "plan_series_move"
    )
    ended = call("move_event", event=Ref("event"), to=planned("plan_move", "event", "end"))
    yield recipe(
        "end_event", "Give an event another end, and keep its start.", ended, EventUpdated, "plan_move"
    )
    cancelled = call("cancel_event", event=planned("find_reminder", "topic"), whole_series=True)
    yield recipe("cancel_reminder", "Cancel a reminder.", cancelled, EventDeleted, "find_reminder")
    chased = ForEach(planned("compose_chasers"), sent(Ref("draft")), "draft")
    yield recipe(
        "chase_all", "Remind all who have not answered the user.", chased, list[MailSent], "compose_chasers"
    )
    reported = sent(call("compose_report", report=call("weekly_report"), to=Ref("to"), cc=Ref("cc")))
    yield recipe("mail_weekly_report", "Send the user's weekly report.", reported, MailSent, "compose_report")
    summary = sent(call("compose_report", report=planned("summarise_all"), to=Ref("to"), cc=Ref("cc")))
    yield recipe("mail_summary", "Send a summary.", summary, MailSent, "compose_report", "summarise_all")
    newest = sent(planned("newest_draft", "draft", "to"))
    yield recipe(
        "send_draft",
        "Send a draft as it stands; by default the one in hand.",
        newest,
        MailSent,
        "newest_draft",
    )
    undone = call("take_back", run=call("last_action"))
    yield recipe("undo", "Take back the last thing that the assistant did.", undone, Reply)
