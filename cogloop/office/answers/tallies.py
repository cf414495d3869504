"""Counts of mail, events and people, and arithmetic over tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from cogloop.office.answers import finding
from cogloop.office.answers.cues import has, without
from cogloop.office.answers.passages import document_page, edition, mail_page
from cogloop.office.answers.question import Question, day_of
from cogloop.office.answers.records import NEAR, RECENT_MAIL, Period
from cogloop.office.answers.words import Term, key
from cogloop.office.entities import Document, Mail, Table
from cogloop.skills.signals import Reply

Row = tuple[str, ...]
_NUMBER = re.compile(r"(?:[A-Z]{3}|[$€£¥￥])?\s*(-?\d[\d, ]*(?:\.\d+)?)\s*(万)?\s*(?:[A-Z]{3}|[元$€£%])?")
_ARITHMETIC = ("sum", "mean", "most", "least", "count", "rows", "spending", "manner")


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
    lines = [say.mail(mail) for mail in found] if count <= 6 else []
    return Reply(
        "\n".join([headline, say.listing(lines, say.room - 180)]).strip(), *_citations(question, found[:6])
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
    within = question.period() or usual
    found = finding.events(question.records, terms, question.named, within)
    found = [event for event in found if not (event.all_day and everything and question.has("meeting"))]
    if not found and not all(term.light for term in terms):
        return None
    length = say.length(sum((event.duration for event in found if not event.all_day), timedelta()))
    shape = "count_events_one" if len(found) == 1 else "count_events"
    headline = say(shape, count=len(found), scope=say.aside("", say.period(within)), length=length)
    return say.reply([headline, say.listing([event.title for event in found], say.room - 180)], found)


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


@dataclass(frozen=True)
class Selection:
    item: Document | Mail
    table: Table
    rows: list[Row]
    column: int
    fit: float


def about_table(question: Question) -> Reply | None:
    """A sum, mean, extreme or count over the rows that a question picks from the table that it fits."""
    terms = question.terms(*_ARITHMETIC)
    hints = [term for term in question.terms() if has("spending", term.text)]
    items: list[Document | Mail] = [*sorted(question.records.documents, key=edition, reverse=True)]
    items += question.records.mail_with(terms, with_attachment=True)
    found = [
        s for item in items for table in _tables(item) if (s := _select(question, terms, hints, item, table))
    ]
    if not found:
        return None
    chosen, say = max(found, key=lambda selection: selection.fit), question.say
    rows, column = chosen.rows, chosen.column
    values = {row: _number(row[column]) or Decimal() for row in rows}
    total = sum((values[row] for row in rows), Decimal())
    name = chosen.table.columns[column]
    headline = say("sum", column=name, value=_figure(total), count=len(rows))
    if question.has("most", "least"):
        rows, headline = [(max if question.has("most") else min)(rows, key=values.__getitem__)], ""
    elif question.has("mean"):
        headline = say("mean", column=name, value=_figure(total / len(rows)), count=len(rows))
    elif question.has("count_rows"):
        headline = say("count_rows", count=len(rows))
    listing = say.listing([", ".join(filter(None, row)) for row in rows], say.room - 200)
    return say.reply([headline, say.quotation(listing, chosen.item)], [chosen.item])


def _tables(item: Document | Mail) -> list[Table]:
    return (
        list(item.tables) if isinstance(item, Document) else [t for a in item.attachments for t in a.tables]
    )


def _select(
    question: Question, terms: Sequence[Term], hints: Sequence[Term], item: Document | Mail, table: Table
) -> Selection | None:
    title = key(
        f"{(document_page(item) if isinstance(item, Document) else mail_page(item)).title} {table.name}"
    )
    width = len(table.columns)
    rows = [
        (*row, *[""] * width)[:width]
        for row in table.rows
        if not any(has("total_row", c.strip()) for c in row)
    ]
    fit, narrowed = sum(term.strength(title) for term in hints), False
    for term in (term for term in terms if not term.light):
        cells = [term.strength(key(" . ".join(row))) for row in rows]
        named = max(term.strength(title), term.strength(key(" . ".join(table.columns))))
        if max([named, *cells]) < 0.6:
            return None
        if max(cells, default=0.0) > named:
            rows, narrowed = (
                [row for row, found in zip(rows, cells, strict=True) if found == max(cells)],
                True,
            )
        fit += 1.0
    own = [question.records.workspace.profile.name] if question.has("my_own") else []
    for people in question.named:
        theirs = [row for row in rows if finding.named_in(question.records, people, " . ".join(row))]
        theirs = [row for row in theirs if any(person.name in row for person in people)] or theirs
        if not theirs and not (isinstance(item, Mail) and finding.among(people, [item.sender])):
            return None
        rows, fit = theirs or rows, fit + 1
    rows = [row for row in rows if set(own) & set(row)] or rows
    rows = _in_period(question, rows)
    numeric = [
        c for c in range(width) if rows and sum(_number(r[c]) is not None for r in rows) > 0.6 * len(rows)
    ]
    if not numeric or not fit or (len(rows) == 1 and not narrowed):
        return None

    def worth(column: int) -> tuple[float, bool, int]:
        header = key(table.columns[column])
        asked = sum(term.strength(header) for term in (*terms, *hints))
        return asked, has("amount_column", table.columns[column].replace("_", " ")), column

    return Selection(item, table, rows, max(numeric, key=worth), fit)


def _in_period(question: Question, rows: list[Row]) -> list[Row]:
    """The rows of the period, if the table dates them."""
    within = question.period("past")
    if not within or not within.since or not within.until:
        return rows
    first, end = f"{within.since:%Y-%m-%d}", f"{within.until:%Y-%m-%d}"
    dates = {row: re.search(r"(\d{4})[-/](\d\d)(?:[-/](\d\d))?", " ".join(row)) for row in rows}
    if not any(dates.values()):
        return [
            row for row in rows if any(key(t.text).split()[-1] in key(" ".join(row)) for t in question.times)
        ] or rows
    return [row for row in rows if (date := dates[row]) and first <= "-".join(date.groups("01")) < end]


def _number(cell: str) -> Decimal | None:
    text = cell.strip()
    if re.fullmatch(r"-?\d{1,3}(?:\.\d{3})*,\d\d?|-?\d+,\d\d?", text):  # a decimal comma
        text = text.replace(".", "").replace(",", ".")
    found = _NUMBER.fullmatch(text)
    return Decimal(re.sub("[, ]", "", found.group(1))) * (10_000 if found.group(2) else 1) if found else None


def _figure(value: Decimal) -> str:
    return f"{value:,.2f}".removesuffix(".00")


def _citations(question: Question, mail: Sequence[Mail]) -> tuple[tuple[str, ...], tuple[object, ...]]:
    reply = question.say.reply([], mail)
    return reply.sources, reply.about
