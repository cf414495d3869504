"""Mail as a whole: who wrote what, who has replied, and what needs attention."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from cogloop.office.answers import finding
from cogloop.office.answers.cues import has
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.pages import first_page
from cogloop.office.answers.passages import bare_subject, mail_page, opening
from cogloop.office.answers.records import RECENT_MAIL, Period, Records, day_of
from cogloop.office.answers.wording import LONG, SHORT, Wording
from cogloop.office.answers.words import Term
from cogloop.office.entities import Mail, Person
from cogloop.office.remembered import not_set_aside
from cogloop.skills.signals import Declined, Reply

STILL_OPEN = timedelta(days=30)
LATELY = timedelta(days=3)


def asks_something(mail: Mail) -> bool:
    return not mail.bulk and any(has("request", sentence.text) for sentence in mail_page(mail).sentences[:20])


def answer_to(records: Records, mail: Mail, people: Sequence[Person] = ()) -> Mail | None:
    """The other side's last mail after this one in its thread. An automatic reply is none."""
    later = [m for m in records.thread(mail) if m.at > mail.at and m.outgoing != mail.outgoing and not m.bulk]
    return next((m for m in reversed(later) if not people or finding.among(people, [m.sender])), None)


def exchange(records: Records, person: Person, terms: Sequence[Term]) -> tuple[Mail | None, Mail | None]:
    """The user's last mail to a person on a topic, and the answer. A request counts before a thank-you."""
    sent = finding.mail(records, terms, recipients=[person], outgoing=True)
    received = finding.mail(records, terms, senders=[person])
    sent = sent or ([] if received else _nearest(records, person, terms))
    if not sent:
        return None, next(iter(received), None)
    asked = next(filter(asks_something, sent), sent[0])
    on_topic = [m for m in received if m.at > asked.at and not m.bulk and any(not t.light for t in terms)]
    return asked, answer_to(records, asked, [person]) or next(iter(on_topic), None)


def _nearest(records: Records, person: Person, terms: Sequence[Term]) -> list[Mail]:
    """People name a topic in other words than their mail had, so the mail with most of the words will do."""
    sent = records.mail(recipients=[person], outgoing=True, limit=20)
    return finding.best(
        sent, lambda mail: sum(t.strength(mail_page(mail).key) > 0.5 for t in terms if not t.light)
    )


def reply_status(say: Wording, person: Person, terms: Sequence[Term]) -> Reply:
    asked, answer = exchange(say.records, person, terms)
    if answer:
        return say.reply([say("replied", name=person.name), quoted(say, answer, 300)], [answer])
    if asked is None:
        raise Declined(say("never_wrote", name=person.name))
    text = say("not_replied", name=person.name, subject=bare_subject(asked), date=say.date(asked.at))
    return say.reply([text], [asked])


def unanswered(records: Records, *, outgoing: bool, within: Period | None = None) -> list[Mail]:
    """Mail that asks for something and has no answer: the user's own, or that of others."""
    recent = records.mail(
        within=within or Period(records.now() - STILL_OPEN), outgoing=outgoing, limit=RECENT_MAIL
    )
    asking = [mail for mail in recent if asks_something(mail) and not hidden_orders(mail)]
    return not_set_aside(records.memory, finding.threads([m for m in asking if not answer_to(records, m)]))


def owed(records: Records, within: Period | None = None) -> list[Mail]:
    """The unanswered mail that is addressed to the user, and not only copied to them."""
    own, asking = records.workspace.profile.emails, unanswered(records, outgoing=False, within=within)
    return [mail for mail in asking if any(address.email in own for address in mail.to)]


def awaiting(say: Wording, within: Period | None = None) -> Reply:
    waiting = unanswered(say.records, outgoing=True, within=within)
    lines = [say.aside(f"{say.names(m.to[:3])}: {bare_subject(m)}", say.date(m.at)) for m in waiting]
    silent = [say.records.people.at(address) for mail in waiting for address in mail.to]
    parts = [say("awaiting"), say.listing(lines)] if lines else [say("none_awaited")]
    reply = say.reply(parts, waiting)
    return replace(reply, about=(*reply.about, *silent))  # so that "chase them" means all of them


def attention(say: Wording, within: Period | None = None) -> Reply:
    records = say.records
    period = within or Period(day_of(records.now() - LATELY).since)
    mail = finding.threads(
        [m for m in records.mail(within=period, outgoing=False, limit=RECENT_MAIL) if not m.bulk]
    )
    mail = not_set_aside(records.memory, mail)
    safe = [m for m in mail if not hidden_orders(m)]
    asking = [m for m in safe if asks_something(m) and not answer_to(records, m)]
    managers, own = records.people.manager(), [Person(name="", emails=records.workspace.profile.emails)]
    asking.sort(key=lambda m: (not finding.among(managers, [m.sender]), not finding.among(own, m.to)))
    room = LONG if within else SHORT
    lines = [f"{say.mail(m) if within else say.names([m.sender])}: {_request(m, room // 10)}" for m in asking]
    parts = [say("attention"), say.listing(lines, min(room, 1300))] if asking else [say("no_attention")]
    if not within:
        return say.reply(parts, asking)
    if others := [m for m in safe if m not in asking]:
        parts += [say("for_information"), say.listing([say.mail(m) for m in others], 450)]
    return say.reply(parts, [*asking, *(m for m in mail if m not in asking)])


def digest(say: Wording, mail: Sequence[Mail], room: int = SHORT) -> Reply:
    """One mail with its words, or a list of several."""
    if mail[1:]:
        return first_page(replace(say, room=room), mail)
    return say.reply([quoted(say, mail[0], 180 if hidden_orders(mail[0]) else min(room - 140, 900))], mail)


def quoted(say: Wording, mail: Mail, room: int) -> str:
    return say.quotation(opening(mail_page(mail), room), mail)


def _request(mail: Mail, room: int) -> str:
    page = mail_page(mail)
    return opening(page, room, [p for p in page.sentences if has("request", p.text)][:2])
