"""Summaries and the weekly report. Every sentence in them is quoted from a source."""

from collections.abc import Sequence
from datetime import timedelta

from cogloop.office.answers import correspondence, finding, projects
from cogloop.office.answers.cues import has
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import Page, bare_subject, document_page, mail_page, opening
from cogloop.office.answers.question import Question, day_of, week_of
from cogloop.office.answers.records import RECENT_MAIL, Period, Records
from cogloop.office.answers.threads import summarise_thread, whole_thread
from cogloop.office.answers.wording import SHORT, Wording
from cogloop.office.answers.words import Term, fit, is_common, key
from cogloop.office.entities import Document, Event, Mail
from cogloop.skills.signals import Declined, Reply

SUMMARY = 1200


def gist(page: Page, room: int) -> str:
    """The sentences that decide, ask or give figures, with those that come early preferred."""
    bylines = {sentence.paragraph for sentence in page.sentences if has("byline", sentence.text)}
    body = [p for p in page.sentences if p.paragraph not in bylines and p.text != p.section] or page.sentences
    worth = {
        p: 2 * has("decision", f"{p.section} {p.text}")
        + has("number", p.text)
        + has("request", p.text)
        + 3 / (1 + at)
        for at, p in enumerate(body[:300])
    }
    return opening(
        Page(page.item, page.title, body), room, sorted(worth, key=lambda sentence: -worth[sentence])
    )


def summarise(say: Wording, item: Document | Mail | Event, room: int = SUMMARY) -> Reply:
    if isinstance(item, Event):
        terms = say.records.lexicon.terms(item.title, say.records.corpus)
        minutes = minutes_of(say.records, item, terms)
        return summarise(say, minutes, room) if minutes else say.reply([say.event(item, full=True)], [item])
    if isinstance(item, Document):
        return say.reply([say.quotation(gist(document_page(item), room - 100), item)], [item])
    if hidden_orders(item):
        return correspondence.digest(say, [item])
    return say.reply([say.quotation(gist(mail_page(item), room - 140), item)], [item])


def minutes_of(records: Records, event: Event, terms: Sequence[Term]) -> Document | None:
    that_day = [d for d in records.documents if d.dated and day_of(event.start).holds(d.at)]
    shared = finding.best(
        that_day, lambda d: sum(t.strength(key(document_page(d).title)) for t in terms if not t.light)
    )
    return next(iter(shared), None)


def about_summary(question: Question) -> Reply | None:
    """What a meeting, document, mail or thread is about, if the question names one by its title."""
    outright = question.has("summary")
    if not (outright or question.has("outcome", "suspicious")) or (question.pointed and not outright):
        return None
    records, say, within = question.records, question.say, question.period("past")
    terms = question.terms("summary", "outcome", "latest", "manner", "suspicious", "conversation", "saying")
    if question.named and all(term.light for term in terms) and not question.has("event"):
        return None
    room = SUMMARY if outright else SHORT
    mail_first = question.has("mail", "conversation") or (bool(question.named) and not question.has("event"))
    documents = _documents(question, terms, outright)
    if documents and not mail_first:
        return summarise(say, documents[0], room)
    found = finding.mail(records, terms, question.named, within=within)
    found = [mail for mail in found if fit(terms, key(mail_page(mail).title))] or (
        # Words that are only scattered through a mail do not name it, unless its writer is named too.
        found if outright and (question.named or question.has("mail")) else []
    )
    if found and not all(term.light for term in terms):
        if not outright:
            return summarise(say, found[0], room) if question.has("mail") else None
        return summarise_mail(question, found)
    return summarise(say, documents[0], room) if documents and not question.has("mail") else None


def summarise_mail(question: Question, found: Sequence[Mail]) -> Reply:
    """The thread of the first of these mails; or all of them, if the question speaks of several."""
    several = question.has("several") and len(finding.threads(found)) > 1
    mails = sorted(found, key=lambda mail: mail.at) if several else whole_thread(question.records, found[0])
    # "Ana's mail about the lease" is one mail, whatever else was written on its subject.
    single = question.named and question.has("mail") and not question.has("several", "conversation")
    if len(mails) == 1 or single or hidden_orders(found[0]):
        return summarise(question.say, found[0])
    return summarise_thread(question.say, mails)


def _documents(question: Question, terms: Sequence[Term], outright: bool) -> list[Document]:
    records, within = question.records, question.period("past")
    found = finding.documents(records, terms, question.named, within) or finding.documents(
        records, terms, (), within
    )
    # One topic of a long document is a matter for recall.
    found = [
        d for d in found if finding.document_fit(d, terms) >= 0.8 or (outright and len(d.text) <= 2 * SUMMARY)
    ]
    if question.has("event", "decided"):
        minutes = [d for d in found if has("minutes", document_page(d).title)]
        events = [] if minutes else finding.events(records, terms, question.named, within)
        for event in finding.the_events(records, events, within, past=True)[:4]:
            minutes += filter(
                None, [minutes_of(records, event, records.lexicon.terms(event.title, records.corpus))]
            )
        found = minutes or found
    return found


def about_document(question: Question) -> Reply | None:
    """Where a document is, or how it begins."""
    terms = question.terms("locating", "latest")
    if not question.has("locating") or not (question.has("paper") and question.topic("locating", "latest")):
        return None
    found = finding.documents(question.records, terms, question.named, question.period("past"))
    found = [
        d for d in finding.newest_versions(found, question.text) if finding.document_fit(d, terms) >= 0.8
    ]
    if len(found) != 1:
        return question.say.reply([question.say.listing([d.source for d in found])], found) if found else None
    return question.say.reply([found[0].source, gist(document_page(found[0]), SHORT - 150)], found)


def weekly_report(say: Wording, within: Period | None = None) -> Reply:
    records, now = say.records, say.records.now()
    since, until = within or Period()
    week = (
        Period(since, until)
        if since and until and until - since > timedelta(days=2)
        else week_of(since or now)
    )
    assert week.since and week.until
    done = Period(week.since, min(week.until, now))
    events = [event for event in records.events(done) if not event.all_day]
    sent = finding.threads(records.mail(within=done, outgoing=True, limit=RECENT_MAIL))
    minutes = [
        d
        for d in records.documents
        if d.dated and done.holds(d.at) and has("minutes", document_page(d).title)
    ]
    reports = {
        c.project.name: projects.newest_report(records, c.project) for c in projects.weigh(records, done)[:3]
    }
    if not (events or sent or minutes):
        raise Declined(say("no_activity"))
    days: dict[str, list[str]] = {}
    for event in events:
        days.setdefault(say.day(event.start), []).append(event.title)
    coming = records.events(Period(week.until, week.until + timedelta(days=7)))
    waiting = correspondence.unanswered(records, outgoing=True, within=done)
    sections = {
        "report_projects": (
            [f"{name}: {projects.standing(page, 170)}" for name, page in reports.items() if page],
            400,
        ),
        "report_meetings": ([f"{day}: {'; '.join(titles)}" for day, titles in days.items()], 720),
        "report_decisions": ([gist(document_page(document), 200) for document in minutes], 450),
        "report_mail": (["; ".join(bare_subject(mail) for mail in sent if mail not in waiting)], 250),
        "report_open": ([f"{say.names(mail.to[:2])}: {bare_subject(mail)}" for mail in waiting], 200),
        "report_next": (["; ".join(dict.fromkeys(event.title for event in coming))], 230),
    }
    parts = [
        f"\n{say(name)}\n{say.listing(lines, room)}" for name, (lines, room) in sections.items() if any(lines)
    ]
    cited = [*(page.item for page in reports.values() if page), *minutes, *events, *sent]
    return say.reply(
        [say("weekly_report", period=say.period(week)), *parts], [i for i in cited if not hidden_orders(i)]
    )


def about_week(question: Question) -> Reply | None:
    asked = (
        has("weekly_report", question.text)
        and not question.pointed
        and not (question.named and question.has("reporting") and not question.has("my", "composing"))
    )
    topic = question.topic("weekly_report", "summary", "composing")
    titles = key(" . ".join(document.title for document in question.records.documents))
    of_something = any(
        t.strength(titles) == 1 and question.is_noun(t.text) and not is_common(t.text) for t in topic
    )
    if not asked or of_something:
        return None
    within = question.period("past") if not has("end_of_week", question.text) else None
    return weekly_report(question.say, within)
