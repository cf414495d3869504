"""Skills that only read. A `find_` skill gives one thing or asks which; a `list_` skill gives all that fit."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Literal

from cogloop.language.teaching import TOLD, subject_of
from cogloop.office.answers import (
    answerer,
    contacts,
    correspondence,
    digests,
    finding,
    projects,
    schedule,
    threads,
)
from cogloop.office.answers.cues import has, plain, without
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import document_page, mail_page
from cogloop.office.answers.people import blank
from cogloop.office.answers.question import Question, day_of
from cogloop.office.answers.records import Period, Records, period
from cogloop.office.answers.wording import LONG, SHORT, Wording, clip
from cogloop.office.answers.words import Term, fit, is_chatter, is_topical, key
from cogloop.office.entities import Document, Event, Mail, Person, Project, Slot
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

if TYPE_CHECKING:
    from cogloop.cognition.consulting.writing import Writer

Who = Person | str
"""A person, or a phrase for one."""
Moment = datetime | None
Item = Document | Mail


def resolve(say: Wording, who: Who, parameter: str) -> Person:
    if isinstance(who, Person):
        return who
    person: Person = say.one(say.records.people.find(who), parameter, say("no_person", phrase=who))
    return person


def described(records: Records, topic: str, *dropped: str) -> tuple[list[Term], finding.Named]:
    """The words and the people of a description."""
    mentions = records.people.mentions(topic)
    rest = without(blank(topic, mentions), *dropped)
    terms = [
        replace(term, light=True) if is_chatter(term.text) and not is_topical(term.text) else term
        for term in records.lexicon.terms(rest, records.corpus)
    ]
    return terms, [people for _, _, people in mentions]


def matter(records: Records, context: Context, person: Person, topic: str) -> list[Term]:
    """What an exchange is about. A clause that does not say leaves it to the rest of the request."""
    if topic:
        return described(records, topic)[0]
    subjects = key(
        " . ".join(mail.subject for mail in records.mail(recipients=[person], outgoing=True, limit=20))
    )
    return [term for term in described(records, context.request)[0] if term.strength(subjects) == 1]


class Lookups:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.writer: Writer | None = None
        """A language model's voice, if the agent has one."""

    def find_person(self, context: Context, phrase: Who, other_than: Sequence[Person] = ()) -> Person:
        """The person whom a name, nickname, role or relation means."""
        say = self._say(context)
        if isinstance(phrase, Person) or not other_than:
            return resolve(say, phrase, "phrase")
        people = self._records.people
        found = people.find(phrase) or people.namesakes(other_than[0]) * (
            not described(self._records, phrase, "other")[0]
        )
        person: Person = say.one(
            [p for p in found if p not in other_than], "phrase", say("no_person", phrase=phrase)
        )
        return person

    def list_people(self, phrase: str = "") -> list[Person]:
        """The people whom a phrase fits, or every contact."""
        return self._records.people.find(phrase) if phrase else self._records.people.contacts

    def find_event(
        self,
        context: Context,
        topic: str = "",
        since: Moment = None,
        until: Moment = None,
        attendee: Who | None = None,
        choice: Event | None = None,
    ) -> Event:
        """The calendar event that a description means."""
        if choice:
            return choice
        say, within = self._say(context), period(since, until)
        found = finding.the_events(self._records, self._events(topic, within, attendee, best=True), within)
        if has("first", topic) or has("next", topic):
            found = found[:1]
        event: Event = say.one(
            found[-1:] if within and has("last", topic) else found, "choice", say("no_event")
        )
        return event

    def list_events(
        self, topic: str = "", since: Moment = None, until: Moment = None, attendee: Who | None = None
    ) -> list[Event]:
        """The calendar events that fit, in order of time."""
        within = period(since, until)
        found = self._events(topic, within, attendee, best=False)
        return found if within else finding.the_events(self._records, found, None)

    def find_document(
        self,
        context: Context,
        topic: str = "",
        since: Moment = None,
        until: Moment = None,
        choice: Document | None = None,
    ) -> Document:
        """The document that a description means, in its newest version."""
        say = self._say(context)
        document: Document = choice or say.one(
            self.list_documents(topic, since, until), "choice", say("no_item")
        )
        return document

    def list_documents(self, topic: str = "", since: Moment = None, until: Moment = None) -> list[Document]:
        """The documents that fit best, each in its newest version."""
        terms, named = described(self._records, topic, "latest", "earliest")
        return finding.newest_versions(
            finding.documents(self._records, terms, named, period(since, until)), topic
        )

    def find_item(
        self,
        context: Context,
        topic: str = "",
        since: Moment = None,
        until: Moment = None,
        sender: Who | None = None,
        kind: Literal["mail", "document"] | None = None,
        choice: Document | Mail | None = None,
    ) -> Document | Mail:
        """The document or mail that a description means. An attachment is found as its mail."""
        if choice:
            return choice
        say = self._say(context)
        if topic and has("latest", context.request.partition(topic)[2]):
            topic = without(topic, "earliest")  # "he has the old plan, send him the current one"
        documents = [] if kind == "mail" or has("mail", topic) else self.list_documents(topic, since, until)
        mail = self.list_mail(context, topic, sender=sender, since=since, until=until)
        terms, named = described(self._records, topic, "latest", "earliest")
        if not (sender or since or named or has("latest", topic) or any(not term.light for term in terms)):
            raise Declined(say("no_item"))
        titled = [d for d in documents if finding.document_fit(d, terms) >= 0.8]
        attached = [m for m in mail if m.attachments and fit(terms, key(mail_page(m).title))]
        mail = finding.threads([m for m in mail if not m.outgoing] or mail)
        if has("latest", topic) or (all(term.light for term in terms) and (sender or named)):
            mail = mail[:1]
        found: Sequence[Document | Mail]
        if kind == "mail" or has("mail", topic):
            found = mail
        elif sender:
            found = attached[:1] or titled or mail
        else:
            found = titled or attached[:1] or documents or (mail if kind is None else [])
        found = self._as_introduced(context, topic, found)
        item: Document | Mail = say.one(found, "choice", say("no_item"))
        return item

    def list_mail(
        self,
        context: Context,
        topic: str = "",
        sender: Who | None = None,
        recipient: Who | None = None,
        since: Moment = None,
        until: Moment = None,
        outgoing: bool | None = None,
        unread: bool | None = None,
        with_attachment: bool | None = None,
        limit: int | None = None,
    ) -> list[Mail]:
        """The mail that fits, newest first."""
        say = self._say(context)
        terms, named = described(self._records, topic, "latest", "earliest")
        return finding.mail(
            self._records,
            terms,
            named,
            senders=[resolve(say, sender, "sender")] if sender else [],
            recipients=[resolve(say, recipient, "recipient")] if recipient else [],
            within=period(since, until),
            outgoing=outgoing,
            unread=unread,
            with_attachment=with_attachment,
        )[:limit]

    def find_project(
        self, context: Context, phrase: Project | str = "", since: Moment = None, until: Moment = None
    ) -> Project:
        """The project of that name, or else the one that came up most in a period."""
        return self._project(self._say(context), phrase, period(since, until))[0]

    def free_slots(
        self, since: Moment = None, until: Moment = None, duration: timedelta | None = None
    ) -> list[Slot]:
        """The user's free time in a period."""
        return schedule.free_slots(self._records, Period(since, until), duration or schedule.USUAL_LENGTH)

    def is_free(self, context: Context, since: datetime, until: Moment = None) -> bool:
        """Whether nothing is booked at a time."""
        schedule.check_calendar(self._say(context))
        end = until if until and until > since else since + schedule.USUAL_LENGTH
        return not schedule.clashes(self._records, since, end)

    def has_replied(self, context: Context, person: Who, topic: str = "") -> bool:
        """Whether somebody has answered the user's last mail to them on a topic."""
        say = self._say(context)
        who = resolve(say, person, "person")
        asked, answer = correspondence.exchange(
            self._records, who, matter(self._records, context, who, topic)
        )
        if not (asked or answer):
            raise Declined(say("never_wrote", name=who.name))
        return answer is not None

    def answer(
        self,
        context: Context,
        question: str,
        about: Sequence[object] = (),
        since: Moment = None,
        until: Moment = None,
        person: Person | None = None,
        project: Project | None = None,
    ) -> Reply:
        """Answer any question from mail, calendar, contacts, documents and what the user has said."""
        within, meant = period(since, until), (person,) if person else ()
        # A line with two requests gets one reply, which should be no longer for that.
        room = (
            SHORT // 2 + 20
            if len(question) < 0.75 * len(context.request) and has("joined", context.request)
            else SHORT
        )
        asked = Question(
            self._records, question, context.language, within, meant, project, context.note, room
        )
        if self.writer and not asked.has("summary"):
            asked = replace(asked, write=partial(self.writer.write, context=context))
        if not (about or asked.named or asked.times or asked.terms()):  # "Ana wanted something. What?"
            asked = replace(asked, typed="".join(context.request.partition(question)[:2]) or question)
        reply = answerer.answer(asked) if project else answerer.follow_up(asked, about)
        return self._introduced(context, reply) if asked.has("summary") else reply

    def appoint_manager(self, context: Context, person: Person) -> Reply:
        """Keep in mind whom the user now reports to."""
        say = self._say(context)
        statement = say("appointed", name=person.name)
        self._records.memory.facts.tell(subject_of(statement), TOLD, statement)
        return Reply(say("noted", what=statement), about=(person,))

    def contact_details(
        self,
        context: Context,
        person: Who,
        field: Literal["email", "phone", "address", "birthday", "title", "organisation"] | None = None,
    ) -> Reply:
        """One field of a contact, or the whole card."""
        say = self._say(context)
        return contacts.details(say, resolve(say, person, "person"), *filter(None, [field]))

    def agenda(self, context: Context, since: Moment = None, until: Moment = None) -> Reply:
        """What is in the calendar in a period, by default today."""
        return schedule.agenda(self._say(context), period(since, until) or day_of(self._records.now()))

    def availability(
        self, context: Context, since: Moment = None, until: Moment = None, duration: timedelta | None = None
    ) -> Reply:
        """Whether and when the user is free."""
        return schedule.availability(
            self._say(context), period(since, until) or day_of(self._records.now()), duration
        )

    def reply_status(self, context: Context, person: Who, topic: str = "") -> Reply:
        """Somebody's reply on a topic, or that there is none yet."""
        say = self._say(context)
        who = resolve(say, person, "person")
        return correspondence.reply_status(say, who, matter(self._records, context, who, topic))

    def awaiting_replies(self, context: Context) -> Reply:
        """Who owes the user a reply."""
        return correspondence.awaiting(self._say(context))

    def needs_attention(self, context: Context, since: Moment = None, until: Moment = None) -> Reply:
        """The mail that asks something of the user."""
        return correspondence.attention(self._say(context), period(since, until))

    def summarise(self, context: Context, item: Document | Mail | Event) -> Reply:
        """The main sentences of a document, a mail's whole thread, or a meeting's minutes."""
        say = self._say(context)
        thread = threads.whole_thread(self._records, item) if isinstance(item, Mail) else []
        summary = threads.summarise_thread(say, thread) if thread[1:] else digests.summarise(say, item)
        return self._introduced(context, summary)

    def weekly_report(self, context: Context, since: Moment = None, until: Moment = None) -> Reply:
        """A draft report of a week's projects, meetings and mail."""
        return digests.weekly_report(self._say(context), period(since, until))

    def project_status(
        self, context: Context, phrase: Project | str = "", since: Moment = None, until: Moment = None
    ) -> Reply:
        """How a project is going, by its newest report."""
        say = self._say(context)
        return projects.status(say, *self._project(say, phrase, period(since, until)))

    def _as_introduced(self, context: Context, topic: str, found: Sequence[Item]) -> Sequence[Item]:
        """After "Ana missed the audit", "the minutes" are those of the audit."""
        terms = described(self._records, context.request.partition(topic)[0] if topic else "")[0]

        def shared(item: Item) -> int:
            page = mail_page(item) if isinstance(item, Mail) else document_page(item)
            return sum(term.strength(key(page.title)) == 1 for term in terms if not term.light)

        return finding.best(found, shared) or found

    def _say(self, context: Context) -> Wording:
        return Wording(self._records, context.language, context.note)

    def _introduced(self, context: Context, summary: Reply) -> Reply:
        """A model's sentence goes above the quoted ones, which stay because small models drop details."""
        if (
            not (self.writer and summary.sources)
            or len(summary.text) > LONG - 400
            or any(map(hidden_orders, summary.about))
        ):
            return summary
        say = self._say(context)
        lead = self.writer.write(say("summary_task"), [(summary.sources[0], summary.text)], context)
        return (
            replace(summary, text=say("by_model", lead=clip(lead.text, 300), quoted=summary.text))
            if lead
            else summary
        )

    def _project(self, say: Wording, phrase: Project | str, within: Period | None) -> tuple[Project, str]:
        if isinstance(phrase, Project):
            return phrase, ""
        named = projects.named(self._records, phrase)
        if named or any(not term.light for term in described(self._records, phrase, "saying")[0]):
            return say.one(named, "phrase", say("no_project")), ""
        return projects.guess(say, within, "phrase")

    def _events(self, topic: str, within: Period | None, attendee: Who | None, *, best: bool) -> list[Event]:
        terms, named = described(self._records, plain(topic), "first", "last", "next", "befalling")
        if attendee:
            named = [
                *named,
                [attendee] if isinstance(attendee, Person) else self._records.people.find(attendee),
            ]
        found = finding.events(self._records, terms, named, within)
        ahead = [event for event in found if event.end > self._records.now()] or found
        return (
            finding.best(ahead, lambda event: finding.event_fit(self._records, event, terms, named))
            if best
            else found
        )
