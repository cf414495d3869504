"""Any question: each kind of answer is tried in turn, and searching the text comes last."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from cogloop.language.indirect import relayed
from cogloop.language.surface import Surface
from cogloop.office.answers import contacts, correspondence, digests, projects, schedule, tallies
from cogloop.office.answers.cues import has, without
from cogloop.office.answers.question import Question
from cogloop.office.answers.quoting import quote
from cogloop.office.answers.search import Hit, Search, holds
from cogloop.office.answers.wording import SHORT
from cogloop.office.answers.words import fit, key
from cogloop.office.entities import Document, Event, Mail, Note, Person, Project
from cogloop.skills.signals import Declined, Reply

_JOINT = re.compile(r",? (?:and|plus|also|&|\+) |[;；]|另外|还有|以及|顺便")
_NEXT = re.compile(
    r"(?i)[?;] (?:oh,? )?(?:and also|and|also|plus) |, (?:and )?also |[?？;；,，](?:还有|另外|顺便)"
)
_CLAUSE_END = re.compile(r"[,.;:!?]\s+|[，。；！？]| [-–—] | (?:so|but) (?=wh|how|is |do |am )")
DOUBTFUL = 0.7
"""The score below which a passage has the question's words only scattered around it."""
# Each of these answers only if it accounts for every word of the question that carries weight.
SPECIALISTS: Sequence[Callable[[Question], Reply | None]] = (
    schedule.about_date,
    projects.about_project,
    digests.about_week,
    tallies.about_table,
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
        return digests.summarise(question.say, subject, SHORT)
    elif isinstance(subject, Event) and (reply := schedule.about_event(question)):
        return reply
    if reply := _one_by_one(question) or _by_specialist(question):
        return reply
    search = Search(question)
    if (not search.hits or search.hits[0].missing) and (reply := _part_by_part(question)):
        return reply
    told = search.hits and isinstance(search.hits[0].page.item, Note) and not search.hits[0].missing
    reply = None if told else schedule.about_event(question)
    if reply and _is_stale(search, reply):
        reply = None
    reply = reply or (tallies.about_table(question) if not told and _needs_arithmetic(search) else None)
    if not reply and (not search.hits or _is_doubtful(search.hits[0])):
        reply = _without_chatter(question)
    reply = reply or _whole_document(search) or quote(search)
    if reply is None:
        raise Declined(question.say("nothing_found"))
    return reply


def _is_doubtful(hit: Hit) -> bool:
    return bool(hit.missing) or hit.score < DOUBTFUL or hit.coverage < 0.85


def _is_stale(search: Search, reply: Reply) -> bool:
    """An event that is over does not answer a question about the present which some text answers in full."""
    question, event = search.question, next(iter(reply.about), None)
    if (
        not isinstance(event, Event)
        or event.end > question.records.now()
        or question.has("past")
        or question.times
    ):
        return False
    texts = (hit for hit in search.hits[:2] if not hit.missing and not isinstance(hit.page.item, Event))
    return any(holds(question.kind, hit.passage.text) == 1 for hit in texts)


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


def _part_by_part(question: Question) -> Reply | None:
    """Several questions in one, if each of them has an answer that lacks nothing."""
    texts = _JOINT.split(question.typed.rpartition(": ")[2])
    parts = [replace(question, typed=text, room=question.room // 2) for text in texts]
    parts = [part for part in parts if part.topic()]
    if not 2 <= len(parts) <= 3 or any(
        not hits or hits[0].missing for hits in (Search(p).hits for p in parts)
    ):
        return None
    return _together([answer(part) for part in parts])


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
    search = Search(question)
    reply = _by_specialist(question) or schedule.about_event(question)
    whole = search.hits and not any(question.is_noun(term.text) for term in search.hits[0].missing)
    return reply or (quote(search) if whole and search.hits[0].coverage > 0.85 else None)


def _whole_document(search: Search) -> Reply | None:
    """A question that fits a document's title and nothing in its text is about all of it."""
    question, hit = search.question, next(iter(search.hits), None)
    if not hit or hit.missing or question.kind or question.named or not isinstance(hit.page.item, Document):
        return None
    titled = fit([term for term in search.terms if not term.light], key(hit.page.title))
    return digests.summarise(question.say, hit.page.item, question.room) if titled else None


def _wants_gist(question: Question) -> bool:
    return question.has("summary", "outcome") and not question.topic("summary", "outcome")


def _needs_arithmetic(search: Search) -> bool:
    """A total that some text states is quoted; one that no text states is worked out."""
    question, hit = search.question, next(iter(search.hits), None)
    if question.has("sum", "mean", "most", "least", "count_rows") or (
        question.kind == "money" and question.has("my_own", "owned")
    ):
        stated = (
            not question.has("my_own", "owned")
            and hit
            and not hit.missing
            and hit.score > 0.8
            and holds("number", hit.passage.text)
        )
        operation = next((name for name in ("mean", "most", "least") if question.has(name)), "sum")
        wording = hit and has(operation, f"{hit.passage.text} {hit.passage.section * (operation != 'sum')}")
        return not (stated and hit and (wording or (not hit.passage.row and operation != "sum")))
    if hit is None or not hit.passage.row or question.kind not in ("money", "number"):
        return False
    return sum(score >= hit.score - 0.01 for score in hit.scores) > 1 and question.has("spending")
