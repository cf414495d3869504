"""Counts of mail, events and people."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from cogloop.office.answers import finding
from cogloop.office.answers.cues import has, without
from cogloop.office.answers.question import Question, day_of
from cogloop.office.answers.records import FAR, INDEXED_MAIL, NEAR, RECENT_MAIL, Period
from cogloop.office.answers.words import Term
from cogloop.office.entities import Mail
from cogloop.skills.signals import Reply


def about_mail_count(question: Question) -> Reply | None:
    if not question.has("count_mail"):
        return None
    records, say, mine = question.records, question.say, question.has("sent_by_me")
    terms, within = (
        question.topic("count", "mail", "sum", "unread", "attached", "saying"),
        question.period("past"),
    )
    sentence = next((s for s in re.split(r"[.!;。,]", question.text) if has("count_mail", s)), question.text)
    if not has("it", sentence) and has("mail", sentence):
        terms = [term for term in terms if term.text in sentence]
    people = [question.person()] if question.named else []
    senders, recipients = ([], people) if mine else (people, [])
    filters: dict[str, Any] = {"outgoing": mine, "unread": question.has("unread") or None}
    filters["with_attachment"] = question.has("attached") or None
    found = finding.mail(records, terms, senders=senders, recipients=recipients, within=within, **filters)
    if not found and not all(term.strength(records.corpus.key) for term in terms):
        return None  # a word that is nowhere would make any count nought
    exact = not terms and len(found) == RECENT_MAIL
    count = records.count_mail(senders, recipients, within, **filters) if exact else len(found)
    scope = [say("to" if mine else "from", names=person.name) for person in people]
    scope_text = say.aside("", say.join([*scope, say.period(within or Period())], "pause"))
    headline = say("count_mail_one" if count == 1 else "count_mail", count=count, scope=scope_text)
    if terms and _may_be_short(
        question, terms, senders=senders, recipients=recipients, within=within, **filters
    ):
        headline = say(
            "count_mail_at_least", count=count, scope=scope_text, recent=RECENT_MAIL, best=INDEXED_MAIL
        )
    lines = [say.mail(mail) for mail in found] if count <= 6 else []
    return Reply(
        "\n".join([headline, say.listing(lines, say.room - 180)]).strip(), *_citations(question, found[:6])
    )


def _may_be_short(question: Question, terms: Sequence[Term], **filters: Any) -> bool:
    """Mail on a topic is sought among the latest mail and the index's best matches, and both may be full."""
    records = question.records
    if len(records.mail(limit=RECENT_MAIL + 1, **filters)) <= RECENT_MAIL:
        return False
    words = (word for term in terms for word in term.spellings)
    return (
        sum(len(records.mail(words=[word], limit=INDEXED_MAIL, **filters)) for word in words) >= INDEXED_MAIL
    )


def about_event_count(question: Question) -> Reply | None:
    if not question.has("count", "ask_length"):
        return None
    terms = question.terms("count", "event", "sum", "agenda", "attending", "occasions", "spending")
    counted = question.has("count_events") or (
        question.period() and not question.has("ask_length", "ask_money")
    )
    if not counted or (all(term.light for term in terms) and not question.has("count_events")):
        return None
    now, say = question.records.now(), question.say
    everything = all(term.light for term in terms) and not question.named
    usual = day_of(now) if everything else Period(now - NEAR, now) if question.has("past") else Period(now)
    within = _closed(question.period() or usual, now)
    found = finding.events(question.records, terms, question.named, within)
    found = [event for event in found if not (event.all_day and everything and question.has("meeting"))]
    if not found and not all(term.light for term in terms):
        return None
    length = say.length(sum((event.duration for event in found if not event.all_day), timedelta()))
    shape = "count_events_one" if len(found) == 1 else "count_events"
    headline = say(shape, count=len(found), scope=say.aside("", say.period(within)), length=length)
    return say.reply([headline, say.listing([event.title for event in found], say.room - 180)], found)


def _closed(period: Period, now: datetime) -> Period:
    """The calendar is read only between two ends, so the reply must name both. "Since May" ends now."""
    since, until = period
    if since is None:
        since = now if until is None or until > now else until - FAR
    return Period(since, until or (now if since < now else since + NEAR))


def about_people_count(question: Question) -> Reply | None:
    if not question.has("count_people"):
        return None
    people, rest = question.records.people, without(question.rest, "count_people", "affiliated")
    found = people.by_role(rest) if question.topic("count_people", "affiliated", "sum") else people.contacts
    names = question.say.join(person.name for person in found[:20])
    return (
        question.say.reply([question.say("count_people", count=len(found), names=names)], found)
        if found
        else None
    )


def _citations(question: Question, mail: Sequence[Mail]) -> tuple[tuple[str, ...], tuple[object, ...]]:
    reply = question.say.reply([], mail)
    return reply.sources, reply.about
