"""Skills that only read. A `find_` skill gives one thing or asks which; a `list_` skill gives all that fit."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice
from typing import Literal

from cogloop.language.teaching import TOLD, subject_of
from cogloop.office.answers import correspondence, finding, projects, schedule
from cogloop.office.answers.cues import has, plain, without
from cogloop.office.answers.passages import document_page, mail_page
from cogloop.office.answers.records import Period, day_of, period
from cogloop.office.answers.wording import Wording
from cogloop.office.answers.words import fit, key
from cogloop.office.entities import Document, Event, Mail, Person
from cogloop.office.questions.base import Questions, Who, described, is_vague, matter
from cogloop.office.skills.addressing import phrase
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

Moment = datetime | None


def resolve(say: Wording, who: Who, parameter: str) -> Person:
    if isinstance(who, Person):
        return who
    person: Person = say.one(say.records.people.find(who), parameter, say("no_person", phrase=who))
    if has("own_manager", who):
        told = (text for text in say.records.people.told_about(person) if has("reporting_line", text))
        for statement in islice(told, 1):
            say.note("recall", text=statement, score=1.0)
    return person


class Lookups(Questions):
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
        newest: bool = False,
        aside: str = "",
    ) -> Document | Mail:
        """The document or mail that a description means. An attachment is found as its mail.

        Of several, it is the one that the `aside` speaks of: after "Ana missed the audit", the audit's minutes.
        """
        if choice:
            return choice
        say = self._say(context)
        topic = without(topic, "earliest") if newest else topic
        if kind != "mail":
            topic = self._with_its_project(say, topic, since, until)
        documents = [] if kind == "mail" or has("mail", topic) else self.list_documents(topic, since, until)
        mail = self.list_mail(context, topic, sender=sender, since=since, until=until)
        terms, named = described(self._records, topic, "latest", "earliest")
        if not (sender or since or named or has("latest", topic) or not is_vague(terms)):
            raise Declined(say("no_item"))
        titled = [d for d in documents if finding.document_fit(d, terms) >= 0.8]
        attached = [m for m in mail if m.attachments and fit(terms, _title(m))]
        mail = finding.threads([m for m in mail if not m.outgoing] or mail)
        if has("latest", topic) or (is_vague(terms) and (sender or named)):
            mail = mail[:1]
        found: Sequence[Document | Mail]
        if kind == "mail" or has("mail", topic):
            found = mail
        elif sender:
            found = attached[:1] or titled or mail
        else:
            found = titled or attached[:1] or documents or (mail if kind is None else [])
        if isinstance(next(iter(found), None), Mail):
            found = finding.best(found, lambda item: fit(terms, _title(item))) or found
        said = [term for term in described(self._records, aside)[0] if not term.light]
        found = finding.best(found, lambda item: sum(t.strength(_title(item)) == 1 for t in said)) or found
        item: Document | Mail = say.one(found, "choice", say("no_item"))
        wants_file = kind != "mail" and has("a_file", topic) and not has("mail", topic)
        if wants_file and isinstance(item, Mail) and not item.attachments:
            raise Declined(phrase(say.language, "only a mail", subject=item.subject))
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

    def is_free(self, context: Context, since: datetime, until: Moment = None) -> bool:
        """Whether nothing is booked at a time."""
        schedule.check_calendar(self._say(context))
        end = until if until and until > since else since + schedule.USUAL_LENGTH
        return not schedule.clashes(self._records, since, end)

    def is_cancelled(self, context: Context, topic: str, since: Moment = None, until: Moment = None) -> bool:
        """Whether a meeting has been called off."""
        records, within = self._records, period(since, until)
        terms, named = described(records, topic)
        found = finding.events(records, terms, named, within, cancelled=True)
        found += [event for event in finding.events(records, terms, named, within) if event not in found]
        meant = finding.the_events(records, sorted(found, key=lambda event: event.start), within)
        if len(states := {event.cancelled for event in meant}) != 1:
            raise Declined(self._say(context)("no_event"))
        return states.pop()

    def has_replied(self, context: Context, person: Who, topic: str = "", aside: str = "") -> bool:
        """Whether somebody has answered the user's last mail to them on a topic."""
        say = self._say(context)
        who = resolve(say, person, "person")
        asked, answer = correspondence.exchange(self._records, who, matter(self._records, who, topic, aside))
        if not (asked or answer):
            raise Declined(say("never_wrote", name=who.name))
        return answer is not None

    def appoint_manager(self, context: Context, person: Person) -> Reply:
        """Keep in mind whom the user now reports to."""
        say = self._say(context)
        statement = say("appointed", name=person.name)
        self._records.memory.facts.tell(subject_of(statement), TOLD, statement)
        return Reply(say("noted", what=statement), about=(person,))

    def availability(
        self, context: Context, since: Moment = None, until: Moment = None, duration: timedelta | None = None
    ) -> Reply:
        """Whether and when the user is free."""
        return schedule.availability(
            self._say(context), period(since, until) or day_of(self._records.now()), duration
        )

    def _with_its_project(self, say: Wording, topic: str, since: Moment, until: Moment) -> str:
        """ "The project" is the one that was last talked of, if that has such a document."""
        if not has("project", topic) or projects.named(self._records, topic):
            return topic
        meant = projects.talked_of(say)
        named = f"{meant.name} {without(topic, 'project')}" if meant else topic
        return named if self.list_documents(named, since, until) else topic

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


def _title(item: Document | Mail) -> str:
    return key((mail_page(item) if isinstance(item, Mail) else document_page(item)).title)
