"""The office assistant's skills, and the words for what they return."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from cogloop.memory import Memory
from cogloop.office.answers import contacts, correspondence, finding
from cogloop.office.answers.gaps import telling_gaps
from cogloop.office.answers.passages import document_page, mail_page
from cogloop.office.answers.people import People, blank
from cogloop.office.answers.records import Records
from cogloop.office.answers.wording import Wording
from cogloop.office.answers.words import Term, fit, key
from cogloop.office.entities import (
    Address,
    Document,
    Draft,
    DraftSaved,
    Event,
    EventCreated,
    EventDeleted,
    EventUpdated,
    Mail,
    MailSent,
    Person,
    Project,
)
from cogloop.office.questions import QUESTIONS
from cogloop.office.questions.base import described, is_vague
from cogloop.office.skills.draft_filing import DraftFiling
from cogloop.office.skills.lookups import Lookups
from cogloop.office.skills.mailing import Mailing
from cogloop.office.skills.scheduling import Scheduling
from cogloop.office.workspace import Workspace
from cogloop.skills.plan import Call, Plan, Ref, call
from cogloop.skills.signals import Reply
from cogloop.skills.skill import Skill, skill
from cogloop.text.times import Time, find_times

T = TypeVar("T")
ORIGIN = "office"
_BODY = "A body of several lines goes out as it stands; one line gets a greeting and a signature."


class Office:
    def __init__(self, workspace: Workspace, memory: Memory) -> None:
        self.records = Records(workspace, memory)
        memory.forgetter.files.add(workspace.database.files)  # without a home, they are in a scratch folder
        self.lookups = Lookups(self.records)
        self._mailing, self._scheduling = Mailing(self.records), Scheduling(self.records)

    @property
    def people(self) -> People:
        return self.records.people

    @cached_property
    def skills(self) -> list[Skill]:
        lookups, mailing, scheduling = self.lookups, self._mailing, self._scheduling
        groups = [lookups, *(group(self.records) for group in QUESTIONS)]
        readers = [getattr(of, name) for of in groups for name in vars(type(of)) if not name.startswith("_")]
        readers = [telling_gaps(method, self.records.workspace) for method in readers]
        readers += [
            mailing.compose_mail,
            mailing.compose_reply,
            mailing.compose_nudge,
            mailing.check_recipients,
        ]
        readers += [scheduling.plan_event, scheduling.plan_move]
        changes: Sequence[tuple[Any, Any, Any, Mailing | Scheduling]] = (
            (
                mailing.send_mail,
                mailing.preview,
                lambda draft: self._strangers(*draft.recipients),
                mailing,
            ),
            (
                scheduling.create_event,
                scheduling.preview_create,
                lambda event: self._strangers(*event.attendees),
                scheduling,
            ),
            # These reach nobody who is not in the event already.
            (scheduling.move_event, scheduling.preview_move, lambda: (), scheduling),
            (scheduling.cancel_event, scheduling.preview_cancel, lambda: (), scheduling),
        )
        skills = [skill(method, origin=ORIGIN) for method in readers]
        skills += [
            skill(
                method,
                origin=ORIGIN,
                effect=True,
                # Not idempotent, so that after a kill `happened` looks on the server before anything else.
                preview=preview,
                targets=targets,
                happened=of.happened,
                undo=of.undo,
            )
            for method, preview, targets, of in changes
        ]
        drafts = DraftFiling(self.records)
        skills.append(
            skill(
                drafts.save_draft,
                origin=ORIGIN,
                effect=True,
                idempotent=True,
                preview=drafts.preview_saving,
                targets=lambda draft: self._strangers(*draft.recipients),
                undo=drafts.remove_draft,
            )
        )
        return [*skills, *_recipes({one.name: one for one in skills})]

    def describe(self, value: object, language: str) -> str:
        """One line."""
        say = Wording(self.records, language)
        match value:
            case MailSent():
                sent = say(
                    "delivered" if value.delivered else "in_outbox",
                    to=", ".join(value.to),
                    subject=value.subject,
                )
                return (
                    f"{sent} {say('not_taken', refused=say.join(value.refused))}" if value.refused else sent
                )
            case DraftSaved():
                return say("draft_saved", subject=value.subject, account=value.account)
            case EventCreated():
                when = say.aside(say.span(value.start, value.end), ", ".join(value.attendees))
                return say("created", title=value.title, when=when)
            case EventUpdated():
                return say("moved", title=value.title, when=say.span(value.start, value.end))
            case EventDeleted():
                return say(
                    "deleted",
                    title=value.title,
                    when=say.aside("", say.day(value.start) if value.start else ""),
                )
            case Draft():
                return value.subject
        return say.describe(value)

    def word(self, value: object, language: str) -> Reply:
        """The whole reply for whatever a skill returned."""
        say, line = Wording(self.records, language), self.describe(value, language)
        match value:
            case Reply():
                return value
            case [] | None:
                return Reply(say("none"))
            case [only]:
                return self.word(only, language)
            case [*many]:
                return say.reply([say.listing([self.describe(one, language) for one in many])], many)
            case Draft():
                shown = self._mailing.show(say, value)
                return Reply(f"{say('draft')}\n{shown}", about=(value, *map(self.people.at, value.to)))
            case DraftSaved():
                return Reply(line)
            case MailSent():
                return Reply(line, about=tuple(p for email in value.to for p in self.people.find(email)))
            case EventCreated() | EventUpdated() | EventDeleted():
                return self._changed(say, value, line)
            case Person():
                return contacts.details(say, value)
            case Mail():
                return correspondence.digest(say, [value])
        return say.reply([say.event(value, full=True) if isinstance(value, Event) else line], [value])

    def narrow(self, phrase: str, options: Sequence[T]) -> list[T]:
        """The options that an answer such as "the finance one" fits."""
        if people := [option for option in options if isinstance(option, Person)]:
            found = [person for person in self.people.find(phrase) if person in people]
            return [option for option in options if option in (found or self.people.by_role(phrase, people))]
        times = [time for time in find_times(phrase, self.records.now()) if time.options]
        rest = blank(phrase, [(time.start, time.end, ()) for time in times])
        terms, named = described(self.records, rest, "picking")
        if is_vague(terms) and not (named or times):
            return []
        timely = [option for option in options if all(_is_at(option, time) for time in times)]
        return finding.best(timely, lambda option: self._fit(option, terms, named))

    def _strangers(self, *addresses: Address) -> list[str]:
        """The addresses that are neither the user's nor in an address book. Anybody can put one in a mail."""
        own = self.records.workspace.profile.emails
        return [each.email for each in addresses if each.email not in own and not self.people.at(each).source]

    def _fit(self, option: object, terms: Sequence[Term], named: finding.Named) -> float:
        if isinstance(option, Event):
            return finding.event_fit(self.records, option, terms, named)
        if isinstance(option, Mail):
            sent_by = all(finding.among(people, [option.sender, *option.to]) for people in named)
            return sent_by * fit(terms, key(mail_page(option).title))
        if isinstance(option, Document):
            return fit(terms, key(document_page(option).title))
        return fit(terms, key(" ".join(option.names) if isinstance(option, Project) else str(option)))

    def _changed(self, say: Wording, result: EventCreated | EventUpdated | EventDeleted, line: str) -> Reply:
        where = say("changed_on_server", account=result.account) if result.account else say("own_calendar")
        if result.notified:
            where += " " + say("notified", people=", ".join(result.notified))
        if isinstance(result, EventDeleted):
            return Reply(f"{line}\n{where}")
        series = self.records.workspace.calendar().get(result.uid)
        rules = series.master.rules if series and series.master and isinstance(result, EventCreated) else ()
        repeats = say("as_series", rule=say.repeats(rules[0])) if rules else ""
        events = [e for e in self.records.workspace.events(result.start, result.end) if e.uid == result.uid]
        return say.reply([line, repeats, self._scheduling.clash(say, result), where], events[:1])


def _is_at(option: object, time: Time) -> bool:
    moment = getattr(option, "start", None) or getattr(option, "at", None)
    return bool(moment and any(moment in s or moment == s.start for s in (time.on(moment), *time.options)))


def _recipes(skills: Mapping[str, Skill]) -> list[Skill]:
    """One skill for each verb, so that a request is one call."""

    def passed(name: str) -> Call:
        return Call(name, {parameter: Ref(parameter) for parameter in skills[name].parameters})

    def like(first: str, name: str, description: str, body: Plan, returns: Any) -> Skill:
        return Skill(name, description, body, skills[first].parameters, returns, origin=ORIGIN)

    def sent(composer: str) -> Call:
        return call("send_mail", draft=call("check_recipients", draft=passed(composer)))

    moved = call("move_event", event=Ref("event"), to=passed("plan_move"))
    return [
        like("compose_mail", "mail", f"Write a mail and send it.\n{_BODY}", sent("compose_mail"), MailSent),
        like("compose_reply", "reply", f"Reply to a mail.\n{_BODY}", sent("compose_reply"), MailSent),
        like("compose_nudge", "nudge", "Send somebody a reminder.", sent("compose_nudge"), MailSent),
        like(
            "plan_event",
            "book",
            "Book an event.\nAt `start`, or in the first free slot between `since` and `until`.",
            call("create_event", event=passed("plan_event")),
            EventCreated,
        ),
        like("plan_move", "reschedule", "Move an event.", moved, EventUpdated),
    ]
