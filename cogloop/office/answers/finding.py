"""The mail, events and documents that a description fits.

Every word that carries weight must be found. An action may follow, and a near miss would be the wrong thing.
"""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeVar

from cogloop.office.answers.cues import has, without
from cogloop.office.answers.passages import bare_subject, document_page, edition, mail_page
from cogloop.office.answers.records import FAR, NEAR, Period, Records
from cogloop.office.answers.words import Term, fit, key
from cogloop.office.entities import Address, Document, Event, Mail, Person
from cogloop.office.workspace.passages import thread_of

T = TypeVar("T")
Named = Sequence[Sequence[Person]]
"""For each person in a description, everybody it could be."""

TIE = 0.08


def best(items: Sequence[T], score: Callable[[T], float]) -> list[T]:
    scores = [score(item) for item in items]
    top = max(scores, default=0.0)
    return [item for item, value in zip(items, scores, strict=True) if value > 0 and value >= top - TIE]


def among(people: Sequence[Person], addresses: Sequence[Address | None]) -> bool:
    return any(address and address.email in person.emails for person in people for address in addresses)


def named_in(records: Records, people: Sequence[Person], text: str) -> bool:
    return any(written in key(text) for person in people for written in records.people.forms(person))


def events(
    records: Records, terms: Sequence[Term], named: Named, within: Period | None, *, cancelled: bool = False
) -> list[Event]:
    """Every occurrence that fits, in order of time."""
    for window in [within] if within else [records.around(NEAR), records.around(FAR)]:
        found = [
            e for e in records.events(window, cancelled=cancelled) if event_fit(records, e, terms, named)
        ]
        if found:
            return found
    return []


def event_fit(records: Records, event: Event, terms: Sequence[Term], named: Named) -> float:
    guests = [*event.attendees, event.organiser]
    if not all(among(people, guests) or named_in(records, people, event.title) for people in named):
        return 0.0
    if all(term.light for term in terms):
        # "The call" prefers an event that is named so, but "the meeting" is any of them.
        telling = [term for term in terms if not has("any_event", term.text)]
        return 0.5 + 0.2 * any(term.strength(key(f"{event.title} {event.location}")) == 1 for term in telling)
    people = [records.people.at(guest) for guest in guests if guest]
    outsiders = [f"{p.organisation} {p.email}" for p in people if records.people.is_outside(p.email)]
    roles = [person.title for person in people] if len(event.attendees) <= 2 else []
    details = " . ".join([event.title, event.location, event.description, *outsiders, *roles])
    return max(fit(terms, key(event.title)), 0.7 * fit(terms, key(details)))


def the_events(
    records: Records, found: Sequence[Event], within: Period | None, *, past: bool = False
) -> list[Event]:
    """Of occurrences that fit equally, those that a speaker can mean: a series counts once, by its nearest date."""
    if within and within.since and within.until and within.until - within.since < timedelta(days=1):
        timed = [event for event in found if not event.all_day]
        return (
            [event for event in timed if event.start == within.since == within.until] or timed or list(found)
        )
    now = records.now()
    ahead, behind = [e for e in found if e.end > now], [e for e in reversed(found) if e.start <= now]
    if within and within.until and not past:
        return ahead or behind[::-1]
    nearest: dict[str, Event] = {}
    for event in (behind or ahead) if past else (ahead or behind):
        nearest.setdefault(event.uid, event)
    return list(nearest.values())


def mail(records: Records, terms: Sequence[Term], named: Named = (), **filters: Any) -> list[Mail]:
    """Newest first. A subject that fits puts mail that only mentions the words out of the running."""
    found = [m for m in records.mail_with(terms, **filters) if all(_involves(records, m, p) for p in named)]
    if all(term.light for term in terms):
        return found
    terms = [term for term in terms if not term.light]
    titled = [m for m in found if fit(terms, key(mail_page(m).title))]
    titled = titled or [m for m in found if fit(terms, mail_page(m).key + key(_affiliation(records, m)))]
    return [m for m in titled if not m.bulk] or titled


def documents(records: Records, terms: Sequence[Term], named: Named, within: Period | None) -> list[Document]:
    """The best fits, newest first."""
    dated = [d for d in records.documents if within is None or _is_of(d, within)]
    dated = [d for d in dated if all(named_in(records, people, d.title + "\n" + d.text) for people in named)]
    if all(term.light for term in terms) and not (within or named):
        return []
    return sorted(best(dated, lambda document: document_fit(document, terms)), key=edition, reverse=True)


def document_fit(document: Document, terms: Sequence[Term]) -> float:
    page = document_page(document)
    title = key(f"{page.title} {document.name.rpartition('.')[2]}")
    weighty = [term for term in terms if not term.light]
    if fit(weighty, title):
        # "The budget" is the budget itself, not the minutes of a meeting about it.
        aside = has("minutes", page.title) and not any(
            term.strength(key("minutes meeting")) for term in terms
        )
        return (
            0.6
            + 0.6 * fit(weighty, title)
            + 0.1 * fit(terms, title)
            + 0.05 * fit(weighty, key(document.title))
            - 0.15 * aside
        )
    # Its title must say what it is; only what it is about may be in the text alone.
    return 0.6 * fit(terms, page.key) if any(term.strength(title) > 0.7 for term in weighty) else 0.0


def newest_versions(found: Sequence[Document], phrase: str) -> list[Document]:
    """One document of each family, or with "latest" the newest of all."""
    if has("earliest", phrase) and not has("latest", without(phrase, "earliest")):
        found = found[::-1]
    elif has("latest", phrase) and found and found[0].dated:
        return [found[0]]
    chosen: dict[str, Document] = {}
    for document in found:
        chosen.setdefault(thread_of(document), document)
    return list(chosen.values())


def threads(found: Sequence[Mail]) -> list[Mail]:
    """The first of each thread, in the same order."""
    firsts: dict[str, Mail] = {}
    for one in found:
        firsts.setdefault(one.thread or bare_subject(one), one)
    return list(firsts.values())


def _involves(records: Records, one: Mail, people: Sequence[Person]) -> bool:
    return among(people, [one.sender, *one.to, *one.cc]) or named_in(records, people, one.subject)


def _affiliation(records: Records, one: Mail) -> str:
    others = [records.people.at(address) for address in (one.to if one.outgoing else [one.sender])]
    return " ".join(f"{p.organisation} {p.email}" for p in others if records.people.is_outside(p.email))


def _is_of(document: Document, within: Period) -> bool:
    if (
        within.since
        and within.until
        and within.until - within.since > timedelta(days=360)
        and not document.dated
    ):
        return re.search(
            str(within.since.year), document.source + document.title
        ) is not None or within.holds(document.at)
    since = within.since and within.since.replace(hour=0, minute=0, second=0, microsecond=0)
    return Period(since, within.until).holds(document.at)
