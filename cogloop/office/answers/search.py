"""The open question: rank every passage by how much of the question it accounts for."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cogloop.models.embeddings import try_embed
from cogloop.office.answers.cues import cue, has, without
from cogloop.office.answers.finding import among, named_in, the_events
from cogloop.office.answers.notes import note_pages
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import Page, Passage, document_page, edition, mail_page, quoted_page
from cogloop.office.answers.question import Kind, Question
from cogloop.office.answers.records import NEAR
from cogloop.office.answers.words import Corpus, Term, form, is_chinese, is_topical, key, tokens, word_list
from cogloop.office.entities import Document, Event, Mail, Note, Person

# How much a term counts for a passage, by where it is found.
IN_SECTION, IN_TITLE, IN_PARAGRAPH, IN_PAGE, IN_THREAD, BY_KIND = 0.9, 0.8, 0.7, 0.6, 0.45, 0.6
ENOUGH = 0.55
"""The share of a question that a page must account for to be an answer."""
ALIKE = 0.62
"""The cosine above which an embedding model's two words are taken as synonyms."""
SHORTLIST = 12
OUTSIDE_ROLES = "customer supplier partner"
TELLING_KINDS = ("clock", "length", "share", "code", "money", "number", "when")


@dataclass(frozen=True)
class Hit:
    page: Page
    scores: Sequence[float]
    """One for each of the page's passages."""
    coverage: float
    missing: Sequence[Term]

    @property
    def score(self) -> float:
        return max(self.scores)

    @property
    def passage(self) -> Passage:
        return self.page.passages[self.scores.index(self.score)]


def holds(kind: Kind | None, text: str) -> float:
    """How surely a text holds an answer of the kind."""
    if kind is None or kind == "who":
        return 0.0
    if kind in ("number", "money", "code"):
        text = re.sub(r"\b(?:19|20)\d\d\b|\bq\d\b", " ", without(text, "dated", "clock"))
    if kind == "money" and not has(kind, text):
        text = re.sub(r"[a-z]+-?\d+|\d+[a-z]\b", " ", text)  # a reference or a seat is no sum
        text = without(text, "length", "counted")
    if has(kind, text):
        return 0.5 if kind == "where" else 1.0
    near = {
        "money": "number",
        "clock": "when",
        "when": "length",
        "length": "when",
        "share": "number",
        "code": "number",
    }
    return 0.5 * (kind in near and has(near[kind], text))


def _is_valued(term: Term) -> bool:
    """Whether a word such as "price" only names the kind of answer, so that a figure can stand for it."""
    return cue("valued").fullmatch(term.text) is not None


def _missed(term: Term, page: Page, question: Question) -> float:
    """How much it tells against a page that it lacks a term."""
    if not question.is_noun(term.text):
        return 0.5  # most likely a verb, of which there are many for one act
    if is_chinese(term.text) != is_chinese(page.passages[0].text) and len(term.spellings) == 1:
        return 0.5  # the word lists have no translation to look for
    return 1.0


class Search:
    def __init__(self, question: Question) -> None:
        self.question, self.records = question, question.records
        self.period = question.period("past" if question.has("past", "mail") else None)
        self.pages = list(self._pages(question.terms()))
        self.corpus = Corpus(page.text for page in self.pages)
        self.terms = [
            self._widened(term) for term in question.terms("earliest", "manner", corpus=self.corpus)
        ]
        self.weights = [self._weight(term) for term in self.terms]

    @cached_property
    def hits(self) -> list[Hit]:
        """The pages that account for enough of the question, best first."""
        personal = (
            self.terms and self.question.named and not self.question.unheard("saying", "asking", "manner")
        )
        anchored = (
            self._subject or personal or any(not (term.light or _is_valued(term)) for term in self.terms)
        )
        absent = [term.text for term in self.terms if not term.light and term.strength(self.corpus.key) < 0.6]
        if not anchored or set(absent) & set(self.question.unknown_names):
            return []
        reach = {page: self._coverage(page) for page in self.pages}
        shortlist = sorted(self.pages, key=lambda page: -reach[page][0])[: 3 * SHORTLIST]
        hits = [Hit(page, self._scores(page), *reach[page]) for page in shortlist if reach[page][0] >= ENOUGH]
        return sorted(hits, key=lambda hit: -hit.score)[:SHORTLIST]

    @cached_property
    def _subject(self) -> set[Page]:
        """The pages of what the dialogue is about."""
        item = self.question.subject
        thread = item.thread if isinstance(item, Mail) else None
        return {page for page in self.pages if item and (page.item == item or page.family == thread)}

    def _pages(self, terms: Sequence[Term]) -> Iterator[Page]:
        records = self.records
        mail = records.mail_with(terms)
        if self.question.people:
            mail += records.mail_with(terms, senders=self.question.people)
        known = {one.id: one for one in mail}
        yield from map(mail_page, known.values())
        orphans = [
            one for one in known.values() if one.quoted and known.keys().isdisjoint(one.references[-1:])
        ]
        yield from (page for page in map(quoted_page, orphans) if page.passages)
        yield from (page for page in map(document_page, records.documents) if page.passages)
        yield from note_pages(records)
        for person in records.people.contacts:
            if person.note:
                yield Page(person, f"{person.title} . {person.organisation}", [Passage(person.note)])
        events = records.events(self.period or records.around(NEAR), cancelled=True)
        nearest = the_events(records, events, None) + the_events(records, events, None, past=True)
        for event in {event.uid: event for event in reversed(nearest)}.values():
            about = " ".join(event.description.split()) if not has("order", event.description) else ""
            yield Page(
                event, event.title, [Passage(f"{event.title} . {event.location} . {about}")], event.start
            )

    def _weight(self, term: Term) -> float:
        """Rare terms tell more."""
        if term.light:
            return 0.5 if is_topical(term.text) and term.text not in word_list("light") else 0.2
        pages = sum(term.strength(page.key) > 0.5 for page in self.pages)
        return 1.2 - 0.7 * math.log(pages) / math.log(len(self.pages) + 1) if pages else 1.1

    def _widened(self, term: Term) -> Term:
        """A word that is nowhere may have a synonym that the word lists lack and an embedding model knows."""
        if term.light or not term.text.isalpha() or not term.text.isascii() or term.strength(self.corpus.key):
            return term
        if (
            self.records.memory.embedder is None
            or is_topical(term.text)
            or term.text in self.question.unknown_names
        ):
            return term
        others = [t for t in self.question.terms() if not t.light and t.text != term.text]
        near = sorted(
            self.pages, key=lambda page: -sum(t.strength(page.key) for t in others) - self._party(page)
        )
        lower = {word for page in near[:5] for word in re.findall(r"\b[a-z]{3,}\b", page.text[:3000])}
        words = sorted(lower - word_list("empty"))
        vectors = try_embed(self.records.memory.embedder, [term.text, *words]) if words else None
        if vectors is None:
            return term
        cosines = zip(words, vectors[1:] @ vectors[0], strict=True)
        return replace(
            term, forms=term.forms | {form(word): 0.7 for word, cosine in cosines if cosine >= ALIKE}
        )

    def _coverage(self, page: Page) -> tuple[float, list[Term]]:
        found, total, missing = 0.0, 0.0, []
        for term, weight in zip(self.terms, self.weights, strict=True):
            if not term.light:
                strength = max(term.strength(page.key), 0.7 * term.strength(self._surroundings(page)))
                if strength < BY_KIND and _is_valued(term) and holds(self.question.kind, page.text):
                    strength = 0.7
                weight *= 1.0 if strength >= 0.4 else _missed(term, page, self.question)
                found, total = found + weight * min(1.0, strength / 0.85), total + weight
                missing += [term] * (strength < 0.4)
            elif term.strength(key(page.title)) == 1 and self.question.is_noun(term.text):
                found, total = found + 0.8, total + 0.8
        # One word in passing does not make a page the answer to a question of which it lacks the rest.
        held = [term for term in self.terms if not term.light and term not in missing]
        titled = any(term.strength(key(page.title)) > 0.8 for term in held) or isinstance(page.item, Note)
        lacking = any(self.question.is_noun(t.text) for t in missing) or not holds(
            self.question.kind, page.text
        )
        thin = missing and lacking and len(held) + bool(self._party(page)) + titled < 2
        noted = self._party(page) or any(term.strength(page.passages[0].key) for term in held)
        if isinstance(page.item, Person) and not noted:
            return 0.0, missing  # a job title alone does not make the note beside it an answer
        strangers = self.question.named and not self._party(page) and found < 2
        if found < 0.4 * total or thin or strangers or (missing and getattr(page.item, "bulk", False)):
            return 0.0, missing
        for people in self.question.named:
            found, total = found + 0.9 * min(1.0, self._involvement(page, people) / 0.7), total + 0.9
        found += 0.15 * (bool(missing) and len(held) > 1 and holds(self.question.kind, page.text) == 1)
        if isinstance(page.item, Note) and not all(map(_is_valued, held)):
            found += 0.15 * len(missing)  # people seldom ask in the words that they told it in
        return (found / total if total else float(page in self._subject)), missing

    def _surroundings(self, page: Page) -> str:
        """The key of what a mail takes for granted: its thread, and who the other party is."""
        if not isinstance(mail := page.item, Mail):
            return ""
        others = [
            self.records.people.at(address) for address in (mail.to[:3] if mail.outgoing else [mail.sender])
        ]
        cards = [f"{p.name} {p.title} {p.email}" for p in others]
        outsiders = [p for p in others if p.source and self.records.people.is_outside(p.email)]
        cards += [f"{p.organisation} {p.note} {p.address} {OUTSIDE_ROLES}" for p in outsiders]
        return self._threads.get(page.family, "") + key(" ".join([*cards, *hidden_orders(mail)]))

    @cached_property
    def _threads(self) -> dict[str, str]:
        threads: dict[str, str] = {}
        for page in self.pages:
            threads[page.family] = threads.get(page.family, "") + page.key[:2000]
        return threads

    def _party(self, page: Page) -> float:
        return sum(self._involvement(page, people) for people in self.question.named)

    def _involvement(self, page: Page, people: Sequence[Person]) -> float:
        item, mine = page.item, self.question.has("sent_by_me")
        if isinstance(item, Mail):
            if among(people, [item.sender]):
                return 0.6 if mine else 1.0
            if item.outgoing and among(people, item.to):
                return 1.0 if mine else 0.6
        if item in people or (isinstance(item, Event) and among(people, item.attendees)):
            return 0.9
        if named_in(self.records, people, page.text):
            return 1.0 if isinstance(item, Note) else 0.65
        firms = {p.organisation for p in people if p.organisation and self.records.people.is_outside(p.email)}
        copied = isinstance(item, Mail) and among(people, [*item.to, *item.cc])
        return 0.4 * (copied or any(form(tokens(firm)[0]) in page.key for firm in firms if tokens(firm)))

    def _scores(self, page: Page) -> list[float]:
        sender = self.records.people.at(page.item.sender) if isinstance(page.item, Mail) else None
        firm = sender.organisation if sender and self.records.people.is_outside(sender.email) else ""
        title, around = key(f"{page.title} . {firm}"), self._surroundings(page)
        floors = [
            max(IN_TITLE * t.strength(title), IN_PAGE * t.strength(page.key), IN_THREAD * t.strength(around))
            for t in self.terms
        ]
        parties = [self._involvement(page, people) for people in self.question.named]
        things = [term for term in self.terms if not (term.light or _is_valued(term))]
        paragraphs: dict[int, str] = {}
        for passage in page.passages:
            paragraphs[passage.paragraph] = paragraphs.get(passage.paragraph, "") + passage.key
        total, prior, scores = sum(self.weights) + 0.9 * len(parties) or 1.0, self._prior(page), []
        for passage in page.passages:
            answer = holds(self.question.kind, passage.text)
            near = title + key(passage.section) + paragraphs[passage.paragraph]
            if isinstance(page.item, Document) and things and not any(t.strength(near) for t in things):
                scores.append(prior)  # in a list of odds and ends, another line is about another thing
                continue
            found = 0.0
            for term, weight, floor in zip(self.terms, self.weights, floors, strict=True):
                places = (
                    (1.0, passage.key),
                    (IN_SECTION, key(passage.section)),
                    (IN_PARAGRAPH, paragraphs[passage.paragraph]),
                )
                implied = BY_KIND * answer * _is_valued(term)
                found += weight * max(
                    floor, implied, *(worth * term.strength(text) for worth, text in places)
                )
            for people, party in zip(self.question.named, parties, strict=True):
                found += 0.9 * (
                    1.0 if 0 < party < 1 and named_in(self.records, people, passage.text) else party
                )
            scores.append(found / total + prior + self._merit(passage, answer))
        return scores

    def _merit(self, passage: Passage, answer: float) -> float:
        """What speaks for a passage apart from its words."""
        merit = 0.3 * answer - 0.15 * (self.question.kind in TELLING_KINDS)
        merit -= 0.08 * passage.text.endswith(("?", "？")) * (not self.question.has("asking"))
        merit -= 0.15 * (has("byline", passage.text) and self.question.kind != "who")
        merit -= 0.1 * (passage.text == passage.section)
        merit += 0.15 * (answer == 1 and self.question.has("ask_each") and has("each", passage.text))
        defined = key(re.split(r" ?[=:：] ?| is |是", passage.text)[0][:40])
        merit += 0.05 * any(term.strength(defined) == 1 for term in self.terms if not term.light)
        times = [key(time.text).removeprefix(" in").removeprefix(" on") for time in self.question.times]
        return merit + 0.15 * (not has("byline", passage.text)) * any(
            time.strip() in passage.key for time in times
        )

    def _prior(self, page: Page) -> float:
        item, question, prior = page.item, self.question, 0.0
        if isinstance(item, Mail):
            mine = question.has("sent_by_me")
            prior = (
                -0.2 * item.bulk + 0.1 * (item.outgoing == mine) - 0.1 + 0.05 * question.has("mail", "sender")
            )
            prior -= 0.1 * (page.at != item.at)
            prior += 0.1 * (question.has("attached") and bool(item.attachments))
        elif isinstance(item, Document):
            versions = [d for d in self.records.documents if document_page(d).family == page.family]
            prior = -0.1 * ((max(versions, key=edition) != item) != question.has("earliest"))
        elif isinstance(item, Note):
            prior = 0.2
        elif isinstance(item, Event):
            prior = (
                -0.1
                + 0.3 * (question.kind == "when" or (question.kind == "clock" and not item.all_day)) * 0.5
            )
            prior += 0.25 * bool(self.period and question.has("event"))
        elif isinstance(item, Person):  # a card does not tell what somebody said or wanted
            prior = -0.1 - 0.3 * (question.has("reporting") and question.kind != "who")
        if page.at and not isinstance(item, Event):
            prior += 0.04 / (1 + abs((self.records.now() - page.at).days) / 7)
        prior += 0.3 * (page in self._subject)
        return prior + 0.15 * bool(self.period and page.at and self.period.holds(page.at))
