"""Summaries of documents, mail and meetings, where a document is, and how a project is going."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from cogloop.office.answers import correspondence, digests, finding, projects, threads
from cogloop.office.answers.cues import has
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import document_page, mail_page
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.recalling import QuestionRecall
from cogloop.office.answers.records import Period
from cogloop.office.answers.wording import LONG, SHORT, Wording, clip
from cogloop.office.answers.words import Term, fit, form, key
from cogloop.office.entities import Document, Event, Mail, Project, Writeup
from cogloop.office.questions.base import InMind, Questions, When, Who, described, is_vague
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

Of = Literal["mail", "mails", "thread", "meeting"]
"""What is summarised, if it is no document: one mail, all that fit, a whole thread, or a meeting by its minutes."""
BY_ITS_TITLE = 0.8
"""The least `document_fit` of a document whose title has the words."""


class SummaryQuestions(Questions):
    def summarise(
        self,
        context: Context,
        item: Document | Mail | Event | str = "",
        person: Who | None = None,
        period: When = None,
        of: Of | None = None,
        about: InMind = (),
    ) -> Reply:
        """The main sentences of a document, a mail's whole thread, or a meeting's minutes."""
        say = self._say(context)
        found = self._items(say, item, person, period, of, about) if isinstance(item, str) else [item]
        if not found and isinstance(item, str) and item and not period:
            found = self._recalled(OfficeQuestion(say, f"{person or ''} {item}".strip()))
        if not found:
            raise Declined(say("no_item"))
        first, mails = found[0], [one for one in found if isinstance(one, Mail)]
        if of == "mails" and mails and not item:
            return correspondence.digest(say, mails, LONG)
        if isinstance(first, Mail) and of != "mails" and not (of == "mail" and person):
            mails = threads.whole_thread(self._records, first)
        if mails[1:] and not (of == "mail" and person) and not hidden_orders(first):
            reply = _introduced(
                context, say, threads.summarise_thread(say, sorted(mails, key=lambda m: m.at))
            )
            return replace(reply, about=(*reply.about, Writeup(subject=mails[0].subject, text=reply.text)))
        return _introduced(context, say, digests.summarise(say, first))

    def gist_of(
        self,
        context: Context,
        topic: str = "",
        person: Who | None = None,
        period: When = None,
        of: Literal["mail", "meeting"] | None = None,
        about: InMind = (),
    ) -> Reply:
        """In a few lines, what a mail or a document is about, or what came of a meeting."""
        say = self._say(context)
        found = self._items(say, topic, person, period, of, about)
        if not found or (isinstance(found[0], Mail) and topic and of != "mail"):
            raise Declined(say("no_item"))
        return digests.summarise(say, found[0], SHORT)

    def locate_document(self, context: Context, topic: str, period: When = None) -> Reply:
        """Where a document is, and how it begins."""
        say, (terms, named) = self._say(context), described(self._records, topic, "latest", "earliest")
        found = finding.newest_versions(
            finding.documents(self._records, terms, named, self._within(period)), topic
        )
        if not (found := [one for one in found if finding.document_fit(one, terms) >= BY_ITS_TITLE]):
            raise Declined(say("no_item"))
        if found[1:]:
            return say.reply([say.listing([document.source for document in found])], found)
        return say.reply([found[0].source, digests.gist(document_page(found[0]), SHORT - 150)], found)

    def project_status(
        self,
        context: Context,
        phrase: Project | str = "",
        period: When = None,
        person: Who | None = None,
        about: InMind = (),
    ) -> Reply:
        """How a project is going, by its newest report. With no name, it is the one that came up most."""
        say, records = self._say(context), self._records
        if isinstance(phrase, Project):
            return projects.status(say, phrase)
        named = projects.named(records, phrase)
        terms = [term for term in described(records, phrase, "project")[0] if not term.light]
        if others := [term for term in terms if not any(form(p.name) in term.forms for p in named)]:
            # "The Atlas audit" is a matter for recall, and "the battery project" for the words beside its name.
            named = [] if named else projects.described_by(records, others)
            if len(named) != 1:
                raise Declined(say("no_project"))
        if named:
            return projects.status(say, named[0])
        dated = period if period and period.grain not in ("second", "minute", "hour", "part") else None
        people = self._people(say, person, about)
        return projects.status(say, *projects.guess(say, self._within(dated), "phrase", people))

    def _items(
        self, say: Wording, topic: str, person: Who | None, period: When, of: Of | None, about: InMind
    ) -> Sequence[Document | Mail | Event]:
        """What a description names by its title, the likeliest first."""
        terms, named = described(self._records, topic, "latest")
        named, within = [*named, *filter(None, [self._people(say, person, about)])], self._within(period)
        if is_vague(terms) and not (named or within or of == "mails"):
            return [thing for thing in about if isinstance(thing, Document | Mail | Event)][:1]
        is_mail = of in ("mail", "mails", "thread")
        documents = [] if is_mail else self._documents(terms, named, within, of)
        if documents and (of == "meeting" or not named):
            return documents
        inbox = {"outgoing": False} if is_vague(terms) and of != "thread" else {}
        mail = finding.mail(self._records, terms, named, within=within, **inbox)
        if is_vague(terms):
            return ([m for m in mail if not m.bulk] or mail) if is_mail else documents
        # Words that are only scattered through a mail do not name it, unless its writer is named too.
        titled = [one for one in mail if fit(terms, key(mail_page(one).title))]
        return titled or (mail if named or is_mail else []) or documents

    def _documents(
        self, terms: Sequence[Term], named: finding.Named, within: Period | None, of: Of | None
    ) -> list[Document]:
        records = self._records
        found = finding.documents(records, terms, named, within) or finding.documents(
            records, terms, (), within
        )
        # One topic of a long document is a matter for recall.
        found = [d for d in found if finding.document_fit(d, terms) >= BY_ITS_TITLE or len(d.text) <= LONG]
        if of != "meeting":
            return found
        minutes = [document for document in found if has("minutes", document_page(document).title)]
        events = [] if minutes else finding.events(records, terms, named, within)
        for event in finding.the_events(records, events, within, past=True)[:4]:
            minutes += filter(None, [digests.minutes_of(records, event)])
        return minutes or found

    def _recalled(self, description: OfficeQuestion) -> list[Mail]:
        """The mail that recall is sure of, when no subject has the words."""
        recall = QuestionRecall(description)
        answer = recall.answer()
        items = [recall.item(finding.passage) for finding in answer.findings[:1] if answer.sure]
        return [item for item in items if isinstance(item, Mail)]


def _introduced(context: Context, say: Wording, summary: Reply) -> Reply:
    """A model's sentence goes above the quoted ones, which stay because small models drop details."""
    writer = say.records.writer
    if (
        not (writer and summary.sources)
        or len(summary.text) > LONG - 400
        or any(map(hidden_orders, summary.about))
    ):
        return summary
    lead = writer.write(say("summary_task"), [(summary.sources[0], summary.text)], context)
    return (
        replace(summary, text=say("by_model", lead=clip(lead.text, 300), quoted=summary.text))
        if lead
        else summary
    )
