"""What the assistant can consult: the workspace, and what the user has told it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from cogloop.language.teaching import ROUTINE, TOLD, told_in
from cogloop.memory import Memory
from cogloop.memory.episodic import Episode
from cogloop.memory.semantic import INFERRED, Fact
from cogloop.office.answers import project_names
from cogloop.office.answers.cues import has
from cogloop.office.answers.passages import bare_subject, document_page, mail_page
from cogloop.office.answers.people import People
from cogloop.office.answers.words import Corpus, Lexicon, Term, is_chatter, is_topical
from cogloop.office.entities import Document, Event, Mail, Note, Person, Project
from cogloop.office.remembered import MARK, nicknames
from cogloop.office.workspace import Workspace
from cogloop.office.workspace.passages import KINDS

if TYPE_CHECKING:
    from cogloop.cognition.consulting.writing import Writer

MATERIAL = (*KINDS, "fact", "message")
"""The kinds of passage that may answer a question. The assistant's own earlier replies do not."""
RECENT_MAIL = 200
"""Recent mail is always weighed; older mail only when the index finds a word of the question in it."""
INDEXED_MAIL = 50
NEAR, FAR = timedelta(days=60), timedelta(days=400)


class Period(NamedTuple):
    """Half open. An end that is None is open, and a moment has equal ends."""

    since: datetime | None = None
    until: datetime | None = None

    def holds(self, moment: datetime) -> bool:
        return (self.since is None or self.since <= moment) and (self.until is None or moment < self.until)


def period(since: datetime | None, until: datetime | None) -> Period | None:
    return Period(since, until) if since or until else None


def day_of(moment: datetime) -> Period:
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    return Period(start, start + timedelta(days=1))


def week_of(moment: datetime) -> Period:
    monday = (moment - timedelta(days=moment.weekday())).replace(hour=0, minute=0, second=0, microsecond=0)
    return Period(monday, monday + timedelta(days=7))


class Records:
    def __init__(self, workspace: Workspace, memory: Memory) -> None:
        self.workspace, self.memory = workspace, memory
        self.writer: Writer | None = None
        """A language model's voice, if the agent has one."""
        self._notes: list[Note] = []
        self._note_after: dict[Note, Note] = {}
        self._notes_state: object = None
        memory.on_forget(self._drop_caches)

    def now(self) -> datetime:
        return self.workspace.clock.now()

    @cached_property
    def people(self) -> People:
        workspace = self.workspace
        return People(
            workspace.profile,
            workspace.people(),
            workspace.correspondents(),
            self.lexicon,
            lambda: [note.text for note in self.notes()],
            lambda: (
                line
                for d in self.documents
                if has("own_notes", d.source)
                for line in d.text.splitlines()[:200]
            ),
            lambda: nicknames(self.memory),
        )

    @cached_property
    def documents(self) -> list[Document]:
        return self.workspace.documents()

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self._aliases)

    @cached_property
    def projects(self) -> list[Project]:
        return project_names.projects(self.documents, self._titles, self._aliases)

    @cached_property
    def corpus(self) -> Corpus:
        """A sample of the workspace's own words."""
        pages = [*map(mail_page, self.mail(limit=RECENT_MAIL)), *map(document_page, self.documents)]
        cards = (f"{p.name} {p.title} {p.organisation} {p.note}" for p in self.people.contacts)
        return Corpus([*(page.text for page in pages), *self._titles, *cards])

    def terms(self, phrase: str) -> list[Term]:
        """The words of a phrase, each with its spellings. Small talk weighs little."""
        return [
            replace(term, light=True) if is_chatter(term.text) and not is_topical(term.text) else term
            for term in self.lexicon.terms(phrase, self.corpus)
        ]

    def notes(self) -> list[Note]:
        """What the user has said that still holds, newest first."""
        # A fact may be told to begin or end later, so the list is also made afresh each minute.
        state = (self.workspace.database.facts.version(), self.workspace.clock.time() // 60)
        if state != self._notes_state:
            notes = filter(None, map(self.note_of, reversed(self.memory.facts.find())))
            self._notes = sorted(notes, key=lambda note: note.at, reverse=True)
            ordered = sorted(self._notes, key=lambda note: note.conversation)
            self._note_after = {a: b for b, a in pairwise(ordered) if a.conversation == b.conversation}
            self._notes_state = state
        return self._notes

    def episodes(self, within: Period) -> list[Episode]:
        """The requests that were carried out in a period, oldest first."""
        cycles = (episode for _, episode in self.memory.episodes.numbered("cycle"))
        return [episode for episode in cycles if episode.status == "done" and within.holds(episode.at)]

    def note_of(self, fact: Fact) -> Note | None:
        """None for a routine, and for what memory only inferred."""
        if fact.relation in (ROUTINE, MARK) or fact.source == INFERRED:
            return None
        text = fact.value if fact.relation == TOLD else fact.text
        return Note(text=text, at=fact.since, conversation=told_in(fact.source))

    def note_after(self, note: Note) -> Note | None:
        """The next that was told in the same conversation."""
        self.notes()
        return self._note_after.get(note)

    def mail(
        self,
        *,
        senders: Sequence[Person] = (),
        recipients: Sequence[Person] = (),
        within: Period | None = None,
        **filters: Any,
    ) -> list[Mail]:
        """Newest first."""
        return self.workspace.mail(**_filters(senders, recipients, within), **filters)

    def count_mail(
        self,
        *,
        senders: Sequence[Person] = (),
        recipients: Sequence[Person] = (),
        within: Period | None = None,
        **filters: Any,
    ) -> int:
        return self.workspace.count_mail(**_filters(senders, recipients, within), **filters)

    def mail_with(
        self,
        terms: Sequence[Term],
        *,
        senders: Sequence[Person] = (),
        recipients: Sequence[Person] = (),
        within: Period | None = None,
        **filters: Any,
    ) -> list[Mail]:
        """The mail that may be about the terms, newest first."""
        filters |= _filters(senders, recipients, within)
        found = self.workspace.mail(limit=RECENT_MAIL, **filters)
        weighty = [term for term in terms if not term.light]
        if len(found) == RECENT_MAIL and weighty:
            for words in ([t.text for t in weighty], [word for t in weighty for word in t.spellings]):
                found += self.workspace.search(" ".join(words), limit=INDEXED_MAIL, **filters)
        distinct = {(mail.id, mail.at, mail.body): mail for mail in found}  # senders reuse ids
        return sorted(distinct.values(), key=lambda mail: mail.at, reverse=True)

    def is_written(self, email: str, answered: Mail | None) -> bool:
        """Whether an address stands in some mail, document or invitation."""
        mail = [
            *self.workspace.search(email, limit=INDEXED_MAIL),
            *self.mail(limit=RECENT_MAIL),
            *filter(None, [answered]),
        ]
        items = [*mail, *self.documents, *self.events(self.around(NEAR))]
        return any(email in item.model_dump_json().lower() for item in items)

    def thread(self, mail: Mail) -> list[Mail]:
        """Oldest first."""
        return self.mail(thread=mail.thread, limit=RECENT_MAIL)[::-1] if mail.thread else [mail]

    def events(self, within: Period, *, cancelled: bool = False) -> list[Event]:
        since = within.since or min(self.now(), (within.until or self.now()) - timedelta(days=1))
        until = within.until or since + NEAR
        events = self.workspace.events(since, max(until, since + timedelta(seconds=1)))
        return [event for event in events if cancelled or not (event.cancelled or event.declined)]

    def around(self, reach: timedelta) -> Period:
        today = self.now().replace(hour=0, minute=0, second=0, microsecond=0)
        return Period(today - reach, today + reach)

    @cached_property
    def _titles(self) -> list[str]:
        subjects = [bare_subject(mail) for mail in self.mail(limit=RECENT_MAIL) if not mail.bulk]
        events = self.events(self.around(NEAR), cancelled=True)
        return list(dict.fromkeys([*subjects, *(text for e in events for text in (e.title, e.location))]))

    @cached_property
    def _aliases(self) -> list[list[str]]:
        return project_names.aliases(self.documents, self._titles)

    def _drop_caches(self) -> None:
        self.workspace.after_forgetting()
        self._notes_state = None
        for name in ("people", "documents", "lexicon", "projects", "corpus", "_titles", "_aliases"):
            vars(self).pop(name, None)


def _filters(
    senders: Sequence[Person], recipients: Sequence[Person], within: Period | None
) -> dict[str, Any]:
    since, until = within or Period()
    parties = {"sender": senders, "recipient": recipients}
    emails = {
        role: [e for p in people for e in p.emails] or [""] for role, people in parties.items() if people
    }
    return {**emails, "since": since, "until": until}
