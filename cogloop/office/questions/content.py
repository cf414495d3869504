"""Questions about what mail and documents say. `answer` takes the question as its query."""

from dataclasses import replace

from cogloop.language.indirect import relayed
from cogloop.language.surface import Surface
from cogloop.memory.findings import Answer
from cogloop.office.answers import projects
from cogloop.office.answers.cues import has
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.quoting import quote
from cogloop.office.answers.recalling import QuestionRecall
from cogloop.office.answers.wording import BRIEF, SHORT
from cogloop.office.answers.words import key
from cogloop.office.entities import Document, Event, Mail, Person, Project
from cogloop.office.questions.base import InMind, Questions
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

ARITHMETIC = ("total", "average", "highest", "lowest")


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
        """Answer from a passage of a mail, a document or what the user has said.

        Args:
            brief: The reply shares its room with others.
            person: Which of several namesakes the question means.
            project: Which project it asks about.
        """
        say = replace(self._say(context), room=BRIEF if brief else SHORT)
        if project:
            return projects.status(say, project)
        asked = OfficeQuestion(say, relayed(Surface(question)) or question, (person,) if person else ())
        return _follow_up(context, asked, about)

    def abilities(self, context: Context) -> Reply:
        """What the assistant can do."""
        return Reply(self._say(context)("help"))


def _follow_up(context: Context, question: OfficeQuestion, about: InMind) -> Reply:
    """Answer in the light of what was just talked about, as far as the question leans on it."""
    if question.has("he_or_she") and not (question.named or question.has("some_person")):
        question = replace(question, meant=tuple(thing for thing in about if isinstance(thing, Person))[:1])
    things = [thing for thing in about if isinstance(thing, Mail | Document | Event)]
    elliptical = not (question.named or question.times or question.has("my")) and len(question.topic) <= 1
    if things and (question.has("it") or elliptical):
        try:
            return _answer(context, replace(question, subject=things[0]))
        except Declined:
            if question.has("it") and not question.topic:
                raise
    return _answer(context, question)


def _answer(context: Context, question: OfficeQuestion) -> Reply:
    recall = QuestionRecall(question)
    found = recall.answer()
    if found.sure and _is_one_row_of_many(recall, found):
        found = replace(found, sure=False)
    return quote(context, recall, found)


def _is_one_row_of_many(recall: QuestionRecall, found: Answer) -> bool:
    """A row is no answer about a sum, mean or extreme, nor to a question that other rows fit just as well."""
    question, (best, *others) = recall.question, (finding.passage for finding in found.findings)
    if best.form != "row":
        return False
    if not all(has(name, best.in_full) for name in ARITHMETIC if question.has(name)):
        return True
    rows = [other for other in others if other.form == "row" and other.owner == best.owner]
    said = [term for term in question.records.terms(question.typed) if term.strength(key(best.text)) > 0.5]
    is_a_day = any("day" in time.stated and not time.bound for time in question.times)
    wants_a_figure = recall.kind in (None, "money", "number", "length") and not is_a_day
    return wants_a_figure and any(all(term.strength(key(row.text)) > 0.5 for term in said) for row in rows)
