"""Summaries. Every sentence in them is quoted from a source."""

from cogloop.office.answers import correspondence, finding
from cogloop.office.answers.cues import has
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import Page, document_page, mail_page, opening
from cogloop.office.answers.records import Records, day_of
from cogloop.office.answers.wording import Wording
from cogloop.office.answers.words import key
from cogloop.office.entities import Document, Event, Mail
from cogloop.skills.signals import Reply

SUMMARY = 1200


def gist(page: Page, room: int) -> str:
    """The sentences that decide, ask or give figures, with those that come early preferred."""
    worth = {
        p: 2 * has("decision", f"{p.section} {p.text}")
        + has("number", p.text)
        + has("request", p.text)
        + 3 / (1 + at)
        for at, p in enumerate(page.body.sentences[:300])
    }
    return opening(page.body, room, sorted(worth, key=lambda sentence: -worth[sentence]))


def summarise(say: Wording, item: Document | Mail | Event, room: int = SUMMARY) -> Reply:
    if isinstance(item, Event):
        minutes = minutes_of(say.records, item)
        return summarise(say, minutes, room) if minutes else say.reply([say.event(item, full=True)], [item])
    if isinstance(item, Document):
        return say.reply([say.quotation(gist(document_page(item), room - 100), item)], [item])
    if hidden_orders(item):
        return correspondence.digest(say, [item])
    return say.reply([say.quotation(gist(mail_page(item), room - 140), item)], [item])


def minutes_of(records: Records, event: Event) -> Document | None:
    terms = records.terms(event.title)
    that_day = [d for d in records.documents if d.dated and day_of(event.start).holds(d.at)]
    shared = finding.best(
        that_day, lambda d: sum(t.strength(key(document_page(d).title)) for t in terms if not t.light)
    )
    return next(iter(shared), None)
