"""Questions about what mail and documents say. Their words are sought in the files, so these take the question."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogloop.language.indirect import relayed
from cogloop.language.surface import Surface
from cogloop.memory.findings import Answer, Finding
from cogloop.office.answers import digests, projects, tables
from cogloop.office.answers.cues import cue, has, plain
from cogloop.office.answers.passages import document_page
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.quoting import quote
from cogloop.office.answers.recalling import QuestionRecall
from cogloop.office.answers.values import holds
from cogloop.office.answers.wording import SHORT
from cogloop.office.answers.words import fit, key
from cogloop.office.entities import Document, Event, Mail, Person, Project
from cogloop.office.questions.base import InMind, Questions
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

_JOINT = re.compile(r",? (?:and|plus|also|&|\+) |[;；]|另外|还有|以及|顺便")
_CLAUSE_END = re.compile(r"[,.;:!?]\s+|[，。；！？]| [-–—] | (?:so|but) (?=wh|how|is |do |am )")


class ContentQuestions(Questions):
    def answer(
        self,
        context: Context,
        question: str,
        about: InMind = (),
        brief: bool = False,
        person: Person | None = None,
        project: Project | None = None,
    ) -> Reply:
        """Answer from a passage of a mail, a document or what the user has said, or by a sum over a table.

        Args:
            brief: The reply shares its room with others.
            person: Which of several namesakes the question means.
            project: Which project it asks about.
        """
        if project:
            return projects.status(self._say(context), project)
        writer = self._records.writer
        room = SHORT // 2 + 20 if brief else SHORT
        write = partial(writer.write, context=context) if writer else None
        asked = OfficeQuestion(
            self._records, question, context.language, note=context.note, room=room, write=write
        )
        asked = replace(asked, meant=(person,) if person else ())
        if has("help", question):
            return Reply(asked.say("help"))
        if has("errand", question) or has("commanding", question):
            raise Declined(asked.say("cannot_arrange" if has("errand", question) else "unread_order"))
        if wanted := relayed(Surface(question)):
            with suppress(Declined):
                return _recall(replace(asked, typed=wanted))
        return _follow_up(asked, about)


def _follow_up(question: OfficeQuestion, about: InMind) -> Reply:
    """Answer in the light of what was just talked about, as far as the question leans on it."""
    if question.has("he_or_she") and not (question.named or question.has("some_person", "impersonal")):
        question = replace(question, meant=tuple(thing for thing in about if isinstance(thing, Person))[:1])
    things = [thing for thing in about if isinstance(thing, Mail | Document | Event)]
    elliptical = not (question.named or question.times or question.has("my")) and len(question.topic()) <= 1
    if things and (question.says("it") or elliptical):
        try:
            return _recall(replace(question, subject=things[0]))
        except Declined:
            if question.says("it") and not question.topic():
                raise
    return _recall(question)


def _recall(question: OfficeQuestion) -> Reply:
    if question.strangers:
        raise Declined(question.say("nothing_on", words=question.strangers[0]))
    if reply := _from_table(question):
        return reply
    lookup = QuestionRecall(question)
    found = lookup.answer()
    if found.sure and _is_one_row_of_many(question, found.findings[0]):
        found = replace(found, sure=False)
    reply = _part_by_part(question, found) or _whole_document(lookup, found) or _last_clause(question, found)
    return reply or quote(lookup, found)


def _from_table(question: OfficeQuestion) -> Reply | None:
    """A total that some text states under that name is quoted. One that no text states is worked out."""
    reply, asked = tables.about_table(question), cue("sum").search(question.text)
    if reply is None or asked is None or question.subject:
        return reply
    lookup = QuestionRecall(question)
    found = lookup.answer()
    if found.sure and (best := found.findings[0]).passage.form == "prose":
        stated = asked.group() in plain(best.sentence) and holds("number", best.sentence)
        return quote(lookup, found) if stated else reply
    return reply


def _is_one_row_of_many(question: OfficeQuestion, best: Finding) -> bool:
    """A row of a table does not answer a question about their sum, mean or extreme, unless it says that it does."""
    asked = [name for name in ("sum", "mean", "most", "least") if question.has(name)]
    return best.passage.form == "row" and any(not has(name, best.passage.in_full) for name in asked)


def _part_by_part(question: OfficeQuestion, whole: Answer) -> Reply | None:
    """Several things in one question, if each has an answer. If the whole has one too, each must ask by itself."""
    texts = _JOINT.split(question.typed.rpartition(": ")[2])
    parts = [
        part for text in texts if (part := replace(question, typed=text, room=question.room // 2)).topic()
    ]
    if not 2 <= len(parts) <= 3 or (whole.sure and not all(part.kind for part in parts)):
        return None
    try:
        replies = [_recall(part) for part in parts]
    except Declined:
        return None
    sources = dict.fromkeys(source for reply in replies for source in reply.sources)
    return Reply("\n".join(dict.fromkeys(reply.text for reply in replies)), tuple(sources), replies[-1].about)


def _whole_document(lookup: QuestionRecall, found: Answer) -> Reply | None:
    """A question that has only the words of a document's title is about all of it."""
    question, item = lookup.question, lookup.item(found.findings[0].passage) if found.sure else None
    if question.kind or question.named or question.has("ask_whether") or not isinstance(item, Document):
        return None
    titled = question.topic() and fit(question.topic(), key(document_page(item).title))
    return digests.summarise(question.say, item, question.room) if titled else None


def _last_clause(question: OfficeQuestion, whole: Answer) -> Reply | None:
    """The clause that asks, if the others only say why, and it names enough by itself."""
    clauses = [clause for clause in _CLAUSE_END.split(question.typed) if clause.strip()]
    asking = [clause for clause in clauses if has("interrogative", clause)] or clauses[-1:]
    if whole.sure or len(clauses) < 2 or len(asking) != 1:
        return None
    core = replace(question, typed=asking[0])
    if core.has("he_or_she") or len(core.named) + len(core.topic()) + bool(core.times) < 2:
        return None
    lookup = QuestionRecall(core)
    found = lookup.answer()
    return quote(lookup, found) if found.sure else None
