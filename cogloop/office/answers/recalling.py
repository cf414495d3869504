"""An office question as a cue for memory's recall, and the office's things behind the passages that it finds."""

import re
from dataclasses import replace
from datetime import timedelta

from cogloop.limits import QUERY_TERMS
from cogloop.memory.answering import Inquiry
from cogloop.memory.cues import Concept, Cue, Scope
from cogloop.memory.findings import Answer, Appraiser
from cogloop.memory.passages import Passage
from cogloop.memory.periods import DayPeriod
from cogloop.office.answers.corrected_notes import corrected
from cogloop.office.answers.cues import has, plain
from cogloop.office.answers.finding import the_events
from cogloop.office.answers.passages import Item, edition
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.records import FAR, MATERIAL, NEAR
from cogloop.office.answers.values import FIGURES, asked_for, holds
from cogloop.office.answers.words import is_chinese, word_list
from cogloop.office.entities import Document, Mail, Note, Person
from cogloop.office.readers.calendars import Entry
from cogloop.office.workspace.passages import bare_subject, begins_clause, thread_of
from cogloop.text.splitting import PASSAGE_SIZE, joined, sentences
from cogloop.text.terms import content_terms

_TOPIC_BEGINS = re.compile(r"\b(?:about|on|for|regarding|re|sa(?:y|id) \w+ \w+.* (?:from|until))\b.|关于")


class QuestionRecall(Appraiser):
    """One question, and what recall finds for it."""

    def __init__(self, question: OfficeQuestion) -> None:
        self.question, self._records = question, question.records
        self.kind, outright = asked_for(question.unnamed)
        self.asks_whether = question.has("ask_whether")
        self.is_worded_as_question = outright or self.asks_whether or question.has("interrogative")
        self.wants_earliest = question.has("earliest")
        self._is_past = question.has("past")
        dated_by_its_mail = self.kind in ("when", "clock") and self._is_past
        self.needs_value = outright and self.kind in FIGURES and not dated_by_its_mail
        self._items: dict[int, Item] = {}
        cue = self._cue()
        self.inquiry = Inquiry(self._records.memory.retrieval, cue, self._scope(cue), self)

    def answer(self) -> Answer:
        answer = self.inquiry.answer()
        changes_topic = self.question.subject and answer.lacks_a_thing and not self.question.has("it")
        is_a_remark = not (self.is_worded_as_question or self.question.topic or self.question.subject)
        if changes_topic or is_a_remark:  # a short question on a new topic is no follow-up
            answer = replace(answer, sure=False)
        for finding in answer.findings:
            source = getattr(self.item(finding.passage), "source", "")
            self.question.say.note("recall", id=source, text=finding.sentence[:200], score=finding.score)
        return answer

    def item(self, passage: Passage) -> Item:
        """What an admitted passage is from."""
        return self._items[passage.id]

    def beside(self, passage: Passage, step: int) -> Passage | None:
        """The text before or after a passage of a mail or a document, within one clause."""
        other = self._records.memory.retrieval.beside(passage, step)
        if other is None or not isinstance(self.item(passage), Mail | Document):
            return None
        return None if begins_clause((other if step > 0 else passage).text) else self.admit(other)

    def admit(self, passage: Passage) -> Passage | None:
        """Without any orders to an assistant, which are never an answer."""
        item = self._item_of(passage)
        if item is None:
            return None
        self._items[passage.id] = item
        if isinstance(item, Note):
            if passage.kind == "message":
                return passage
            # The words of a note that was corrected still say what its correction is about.
            if " ".join(passage.text.split()) in " ".join(item.text.split()):
                return replace(
                    passage, heading="", text=item.text if len(item.text) < PASSAGE_SIZE else passage.text
                )
            return replace(passage, heading=passage.text, text=item.text, at=item.at.timestamp())
        if has("order", passage.text):
            lines = (
                joined(s for s in sentences(line) if not has("order", s))
                for line in passage.text.splitlines()
            )
            text = "\n".join(filter(None, lines))
            return replace(passage, text=text) if text and not has("order", text) else None
        return passage

    def has_value(self, text: str) -> float | None:
        return None if self.kind in (None, "who") else holds(self.kind, text)

    def announces_change(self, text: str) -> bool:
        return has("changed", text)

    def is_later(self, passage: Passage, other: Passage) -> bool:
        one, another = self.item(passage), self.item(other)
        if isinstance(one, Document) and isinstance(another, Document) and passage.thread == other.thread:
            return edition(one) > edition(another)
        return passage.kind != "bulk" and super().is_later(passage, other)

    def _item_of(self, passage: Passage) -> Item | None:
        records = self._records
        if passage.kind == "fact":
            fact = records.memory.facts.holding(passage.owner)
            note = fact and records.note_of(fact)
            return corrected(records, note, self.question.topic) if note else None
        if passage.kind == "message":
            episodes = records.memory.episodes.load([passage.owner]).values()
            return next((Note(text=passage.text, at=episode.at) for episode in episodes), None)
        item = records.workspace.item(passage.owner)
        if not isinstance(item, Entry):
            return item
        # An event at another time than the one asked about, such as last year's, is no answer.
        asked = [None if self._is_past else self.question.period("future"), self.question.period("past")]
        bounded = [window for window in asked if window and window.since and window.until]
        for window in bounded or (records.around(NEAR), records.around(FAR)):
            series = records.workspace.calendar().get(item.uid)
            if window.since and window.until and series:
                until = max(window.until, window.since + timedelta(seconds=1))
                events = sorted(series.occurrences(window.since, until), key=lambda event: event.start)
                if events:
                    return the_events(records, events, None, past=self._is_past)[0]
        return None

    def _cue(self) -> Cue:
        question, records, text = self.question, self._records, self._spelled_out()
        people = tuple(map(self._person, question.named))
        speakers = tuple(email for person in people for email in person.speakers)
        capitalised = re.findall(r"(?<=[^.?!] )[A-Z][a-z]+", question.typed)
        concepts = (
            Concept(term.spellings, question.is_thing(term.text), term.text.title() in capitalised)
            for term in question.topic[:QUERY_TERMS]
        )
        return Cue(
            text=text,
            topic=text,
            terms=tuple(content_terms(text)[:QUERY_TERMS]),
            speakers=records.workspace.profile.emails if question.has("sent_by_me") else speakers,
            periods=self._days(),
            asks_when=self.kind == "when",
            concepts=tuple(concepts),
            people=people,
            characters=self._characters(),
        )

    def _characters(self) -> tuple[str, ...]:
        """Those of names and times too: a holiday may be what the question is about."""
        terms = self._records.terms(self.question.typed)
        found = dict.fromkeys(character for term in terms for character in term.text if is_chinese(character))
        return tuple(character for character in found if character not in word_list("empty"))[:QUERY_TERMS]

    def _spelled_out(self) -> str:
        """The question, with the names that the user took for granted."""
        typed, subject = self.question.typed, self.question.subject
        names = [people[0].name for people in self.question.named if len(people) == 1]
        names = [name for name in names if not any(part in plain(typed) for part in plain(name).split())]
        if subject:
            names.append(bare_subject(subject) if isinstance(subject, Mail) else subject.title)
        return f"{', '.join(names)}: {typed}" if names else typed

    def _person(self, candidates: tuple[Person, ...]) -> Concept:
        names = [name.strip() for person in candidates for name in self._records.people.forms(person)]
        emails = tuple(email for person in candidates for email in person.emails)
        return Concept(dict.fromkeys(names, 1.0), speakers=emails)

    def _days(self) -> tuple[DayPeriod, ...]:
        """The days on which the answer may have been written, if the question names any that have begun."""
        within, now = self.question.period("past"), self._records.now()
        if within is None or (within.since and within.since > now):
            return ()
        since, until = within.since or now - 100 * FAR, within.until or now
        return (DayPeriod(since.date(), max(since, until - timedelta(seconds=1)).date()),)

    def _scope(self, cue: Cue) -> Scope:
        """A person or a period is a filter when the question asks what was said or sent, and otherwise a hint."""
        question = self.question
        reported = question.has("reporting") or question.has("mail")
        # In "what did she say about Monday?", Monday is the topic and not the day of writing.
        dated = cue.periods and not _TOPIC_BEGINS.search(question.unnamed[: question.times[0].start])
        return Scope(
            MATERIAL,
            self._records.workspace.id,
            thread=thread_of(question.subject) if isinstance(question.subject, Mail | Document) else None,
            period=cue.periods[0] if reported and dated and (self._is_past or question.has("mail")) else None,
            people=cue.people if reported else (),
        )
