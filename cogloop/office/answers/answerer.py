"""Any question: each kind of answer is tried in turn, and searching the text comes last."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from cogloop.language.indirect import relayed
from cogloop.language.surface import Surface
from cogloop.memory.findings import Finding
from cogloop.office.answers import contacts, correspondence, digests, projects, schedule, tables, tallies
from cogloop.office.answers.cues import cue, has, plain, without
from cogloop.office.answers.passages import document_page
from cogloop.office.answers.question import Question
from cogloop.office.answers.quoting import quote
from cogloop.office.answers.recalling import Lookup
from cogloop.office.answers.values import holds
from cogloop.office.answers.wording import SHORT
from cogloop.office.answers.words import fit, key
from cogloop.office.entities import Document, Event, Mail, Person, Project
from cogloop.skills.signals import Declined, Reply

_JOINT = re.compile(r",? (?:and|plus|also|&|\+) |[;；]|另外|还有|以及|顺便")
_NEXT = re.compile(
    r"(?i)[?;] (?:oh,? )?(?:and also|and|also|plus) |, (?:and )?also |[?？;；,，](?:还有|另外|顺便)"
)
_CLAUSE_END = re.compile(r"[,.;:!?]\s+|[，。；！？]| [-–—] | (?:so|but) (?=wh|how|is |do |am )")


def _about_total(question: Question) -> Reply | None:
    """A total that some text states under that name is quoted. One that no text states is worked out."""
    reply, asked = tables.about_table(question), cue("sum").search(question.text)
    if reply is None or asked is None or question.subject:
        return reply
    lookup = Lookup(question)
    found = lookup.answer()
    if found.sure and (best := found.findings[0]).passage.form == "prose":
        stated = asked.group() in plain(best.sentence) and holds("number", best.sentence)
        return quote(lookup, found) if stated else reply
    return reply


# Each of these answers only if it accounts for every word of the question that carries weight.
SPECIALISTS: Sequence[Callable[[Question], Reply | None]] = (
    schedule.about_date,
    projects.about_project,
    digests.about_week,
    _about_total,
    tallies.about_mail_count,
    tallies.about_event_count,
    tallies.about_people_count,
    correspondence.about_replies,
    correspondence.about_attention,
    contacts.about_contact,
    contacts.about_identity,
    schedule.about_free_time,
    digests.about_summary,
    digests.about_document,
    correspondence.about_mail,
    schedule.about_agenda,
)


def follow_up(question: Question, about: Sequence[object]) -> Reply:
    """Answer in the light of what was just talked about, as far as the question leans on it."""
    people = [thing for thing in about if isinstance(thing, Person)][:1]
    if (
        people
        and not question.named
        and question.has("he_or_she")
        and not question.has("the_one_who", "some_person", "impersonal")
    ):
        question = replace(question, meant=tuple(people))
    elif (
        not people
        and question.has("he_or_she")
        and not (
            question.has("some_person")
            or question.named
            or question.topic(*contacts.FIELDS, "contact", "mail")
        )
    ):
        raise Declined(question.say("whose"))
    things = [thing for thing in about if isinstance(thing, Mail | Document | Event | Project)]
    elliptical = not (question.named or question.times or question.has("my"))
    bare_field = people and elliptical and not question.topic(*contacts.FIELDS)
    if bare_field and (reply := contacts.about_contact(replace(question, meant=tuple(people)))):
        return reply
    if not things or not (question.says("it") or (elliptical and len(question.topic("aspect")) <= 1)):
        return answer(question)
    try:
        return answer(replace(question, subject=things[0]))
    except Declined:
        if question.says("it") and not question.topic():
            raise
        return answer(question)


def _by_specialist(question: Question) -> Reply | None:
    return next(filter(None, (specialist(question) for specialist in SPECIALISTS)), None)


def answer(question: Question) -> Reply:
    if has("help", question.typed):
        return Reply(question.say("help"))
    if has("errand", question.typed):
        raise Declined(question.say("cannot_arrange"))
    if has("commanding", question.typed):
        raise Declined(question.say("unread_order"))
    if wanted := relayed(Surface(question.typed)):
        with suppress(Declined):
            return answer(replace(question, typed=wanted))
    if question.strangers:
        raise Declined(question.say("nothing_on", words=question.strangers[0]))
    subject = question.subject
    if isinstance(subject, Project) and not projects.named(question.records, question.rest):
        question = replace(question, typed=f"{question.typed} {subject.name}", subject=None)
    elif isinstance(subject, Mail | Document | Event) and _wants_gist(question):
        if isinstance(subject, Mail) and question.has("conversation"):
            return digests.summarise_mail(question, [subject])
        return digests.summarise(question.say, subject, SHORT)
    elif isinstance(subject, Event) and (reply := schedule.about_event(question)):
        return reply
    if reply := _one_by_one(question) or _by_specialist(question):
        return reply
    return _by_recall(question)


def _by_recall(question: Question) -> Reply:
    """What the user told comes first, then the calendar, and then any other text."""
    lookup = Lookup(question)
    found = lookup.answer()
    if found.sure and _is_one_row_of_many(question, found.findings[0]):
        found = replace(found, sure=False)
    best = found.findings[0] if found.sure else None
    if best and best.passage.kind == "fact":
        return quote(lookup, found)
    if best and question.has("summary") and isinstance(mail := lookup.item(best.passage), Mail):
        return digests.summarise_mail(question, [mail])
    event = schedule.about_event(question)
    if event and not (best and best.passage.kind != "event" and _is_over(question, event)):
        return event
    reply = _part_by_part(question, whole=found.sure)
    reply = reply or (_whole_document(lookup, best) if best else _without_chatter(question))
    return reply or quote(lookup, found)


def _is_one_row_of_many(question: Question, best: Finding) -> bool:
    """A row of a table does not answer a question about their sum, mean or extreme, unless it says that it does."""
    asked = [name for name in ("sum", "mean", "most", "least") if question.has(name)]
    return best.passage.form == "row" and any(not has(name, best.passage.in_full) for name in asked)


def _is_over(question: Question, reply: Reply) -> bool:
    """An event that is over does not answer a question about the present, if some text does."""
    event = next(iter(reply.about), None)
    ended = isinstance(event, Event) and event.end <= question.records.now()
    return ended and not (question.has("past") or question.times)


def _one_by_one(question: Question) -> Reply | None:
    """Questions that are set apart, as in "staff number? and Ana's phone", if each stands by itself."""
    parts = [replace(question, typed=text, room=question.room // 2) for text in _NEXT.split(question.typed)]
    apart = all(part.topic("aspect", "deadline") and not part.has("he_or_she", "it") for part in parts)
    if not (apart and 2 <= len(parts) <= 3):
        return None
    try:
        return _together([answer(part) for part in parts])
    except Declined:
        return None


def _together(replies: Sequence[Reply]) -> Reply:
    sources = dict.fromkeys(source for reply in replies for source in reply.sources)
    return Reply("\n".join(reply.text for reply in replies), tuple(sources), replies[-1].about)


def _part_by_part(question: Question, *, whole: bool) -> Reply | None:
    """Several questions in one, if each has an answer. If the `whole` has one too, each must ask by itself."""
    texts = _JOINT.split(question.typed.rpartition(": ")[2])
    parts = [replace(question, typed=text, room=question.room // 2) for text in texts]
    parts = [part for part in parts if part.topic()]
    if not 2 <= len(parts) <= 3 or (whole and not all(part.kind for part in parts)):
        return None
    try:
        return _together([answer(part) for part in parts])
    except Declined:
        return None


def _without_chatter(question: Question) -> Reply | None:
    """The clause that asks, if the others only say why; or else that clause and those before it."""
    clauses = [clause for clause in _CLAUSE_END.split(question.typed) if clause.strip()]
    asking = [at for at, clause in enumerate(clauses) if has("interrogative", clause)] or [len(clauses) - 1]
    if len(clauses) < 2 or len(asking) != 1:
        return None
    (at,) = asking
    reply = _if_self_contained(_clause_of(question, clauses[at]))
    if not reply and 0 < at < len(clauses) - 1:
        return _in_full(replace(question, typed=", ".join(clauses[: at + 1])))
    return reply


def _clause_of(question: Question, clause: str) -> Question:
    """One clause, with the day and the person that it takes from the others."""
    core = replace(question, typed=without(clause, "that_day"))
    if question.times and not core.times and (has("that_day", clause) or core.has("mail", "attention")):
        core = replace(core, given=question.period("past" if question.has("past") else None))
    if core.has("he_or_she") and len(question.named) == 1:
        core = replace(core, meant=question.named[0])
    return core


def _if_self_contained(core: Question) -> Reply | None:
    dated = bool(core.times or core.given)
    anchors = len(core.named) + len(core.topic()) + dated + bool(projects.named(core.records, core.rest))
    if core.has("he_or_she") and not core.named:
        return None
    if anchors < 2 and (not dated or core.has("it")):
        return _by_specialist(core) if core.named and core.has("identity", "count_mail") else None
    return _in_full(core)


def _in_full(question: Question) -> Reply | None:
    if reply := _by_specialist(question) or schedule.about_event(question):
        return reply
    lookup = Lookup(question)
    found = lookup.answer()
    return quote(lookup, found) if found.sure else None


def _whole_document(lookup: Lookup, best: Finding) -> Reply | None:
    """A question that has only the words of a document's title is about all of it."""
    question, item = lookup.question, lookup.item(best.passage)
    if question.kind or question.named or question.has("ask_whether") or not isinstance(item, Document):
        return None
    titled = (
        fit(question.topic(), key(document_page(item).title)) and question.topic() and not question.unheard()
    )
    return digests.summarise(question.say, item, question.room) if titled else None


def _wants_gist(question: Question) -> bool:
    return question.has("summary", "outcome") and not question.topic("summary", "outcome")
