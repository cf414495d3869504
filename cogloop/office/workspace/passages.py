"""Mail, documents, calendar entries and contacts as the passages that recall searches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from cogloop.memory.passages import Form, Passage, for_index
from cogloop.office.entities import Document, Mail, Person, Table
from cogloop.office.readers.calendars import Entry
from cogloop.store.tables.passages import IndexedPassage
from cogloop.text.splitting import is_list_item, packed, paragraphs, size
from cogloop.text.terms import fold

KINDS = ("mail", "bulk", "document", "event", "person")
"""The kinds of a workspace's passages. Bulk mail is a newsletter, list mail or an automatic reply."""
EMBEDDED_ROWS = 200
"""Further rows of a table mean much the same as these, and are found by their words alone."""
HEADING_CHARACTERS = 80

_REPLY_MARKS = re.compile(r"^(?:\s*(?:re|fwd?|aw|回复|答复|转发)\s*[:：])+\s*", re.IGNORECASE)
_MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"  # noqa: E501
_PUNCTUATION = re.compile(r"[^\w|]")
_VERSION = re.compile(
    rf"(?<![a-z\d])(?:v|rev|version) ?\d+|(?<![a-z\d])\d+|(?<![a-z])(?:{_MONTH})(?![a-z])|"
    r"\b(?:final|draft|old|new|latest|revised|updated|copy|superseded)\b|[终初草]稿|[旧新]版|[年月日版]"
)
_FAREWELL = re.compile(
    r"(?:--|(?:kind |best |warm |many )?(?:regards|wishes|thanks)|best|cheers|sincerely|yours\b.{0,12}|thank you|"
    r"sent from my .*|此致|祝好|顺颂\w+|发自我的.*)\W*"
)
_POSTSCRIPT = re.compile(r"\s*(?:p\.?s\b|另[:：，])", re.IGNORECASE)
_DISCLAIMER = re.compile(
    r"intended (?:recipient|solely|only for)|received this \S+ in error|并非.{0,6}收件人|误收", re.IGNORECASE
)
# Of a forwarded or quoted mail's header, only the sender and the subject say anything.
_HEADER = re.compile(
    r"\W*(?:(?:to|b?cc|sent|importance|收件人|抄送|发送时间) ?[:：]|original message\W*$|原始邮件\W*$)",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"第[\d一二三四五六七八九十百千零]+条|(?:Article|Section|Clause|§) ?\d")
_MARKUP = re.compile(r"\*\*|<!--.*?-->|^>+ ?|[-_=*~]{4,}")
_LINK = re.compile(r"!?\[([^\]\n]*)\]\(([^)\s]*)\)")


class TextLine(NamedTuple):
    """A paragraph or a table's row."""

    text: str
    section: str = ""
    """The heading above it."""
    row: bool = False


def passages_of(item: Mail | Document | Entry | Person) -> list[IndexedPassage]:
    """Quotations and signatures get no vectors: they are found by their words, if at all."""
    offset = item.at.utcoffset() if isinstance(item, Mail | Document) else None
    found, rows = [], 0
    for passage in _passages(item):
        rows += passage.form == "row"
        embedded = passage.form == "prose" or (passage.form == "row" and rows <= EMBEDDED_ROWS)
        found.append(
            for_index(passage, embedded=embedded, utc_offset=int(offset.total_seconds()) if offset else 0)
        )
    return found


def bare_subject(mail: Mail) -> str:
    return _REPLY_MARKS.sub("", mail.subject)


def heading_of(item: Mail | Document) -> str:
    """A mail's parties and subject, or a document's title with the words of its path that the title lacks."""
    if isinstance(item, Mail):
        names = [address.name for address in item.to if address.name] if len(item.to) <= 2 else []
        parties = " to ".join(filter(None, [item.sender.label, " and ".join(names)]))
        return f"{parties}, {bare_subject(item)}"[: 3 * HEADING_CHARACTERS]
    path = item.source.rpartition(".")[0].removeprefix("documents/")
    more = [word for word in re.findall(r"[^\W\d_]+", path) if fold(word) not in fold(item.title)]
    return f"{item.title} ({' '.join(dict.fromkeys(more))})" if more else item.title


def thread_of(item: Mail | Document) -> str:
    """What the mails on one subject share, or the versions of a document: its name without dates and marks."""
    if isinstance(item, Mail):
        return " ".join(fold(bare_subject(item)).split()) or item.thread or item.id
    name = fold(item.name).rpartition(".")[0].replace("_", " ")
    bare = (" ".join(re.findall(r"\w+", _VERSION.sub(" ", text))) for text in (name, fold(item.title)))
    return next(filter(None, bare), item.source)


def split_signature(mail: Mail) -> tuple[str, str]:
    """The body up to its signature, with any postscript; and the signature."""
    lines = mail.body.strip().splitlines()
    names = {fold(name) for name in (mail.sender.name, *mail.sender.name.split()) if name}
    for at in range(max(len(lines) - 12, 1), len(lines)):
        if (line := fold(lines[at].strip())) and (line in names or _FAREWELL.fullmatch(line)):
            postscript = list(filter(_POSTSCRIPT.match, lines[at:]))
            return "\n".join([*lines[:at], "", *postscript]).strip(), "\n".join(lines[at:])
    return "\n".join(lines), ""


def begins_clause(text: str) -> bool:
    return _CLAUSE.match(text) is not None


def lines_of(text: str, tables: Sequence[Table] = (), *, wrapped: bool = False) -> Iterator[TextLine]:
    """Without markup. A row names its columns, and a heading that has no mark is also a line of its own."""
    rows = {_cells(row): (table, row) for table in tables for row in table.rows}
    # A table has 1200.50 where its text may have 1.200,50.
    alike = {_PUNCTUATION.sub("", cells): table for cells, (table, _) in rows.items()}
    headers = {_cells(table.columns) for table in tables if len(table.columns) > 2}
    section = ""
    for number, line in enumerate(paragraphs(text, wrapped=wrapped)):
        cells = _cells(line.split("|")) if rows else ""
        line = _MARKUP.sub("", _LINK.sub(_link, line)).strip()
        if cells in rows:
            yield TextLine(_row(*rows[cells]), section, row=True)
        elif "|" in cells and (table := alike.get(_PUNCTUATION.sub("", cells))):
            yield TextLine(_row(table, cells.split("|")), section, row=True)
        elif re.match(r"#+ ", line):
            section = line.lstrip("# ")
        elif cells not in headers and re.search(r"\w", line):
            if not wrapped and number and _is_heading(line):
                section = line
            yield TextLine(line, section)


def _passages(item: Mail | Document | Entry | Person) -> Iterator[Passage]:
    match item:
        case Mail():
            yield from _of_mail(item)
        case Document():
            at = item.at.timestamp() if item.dated else None
            whole = Passage("document", item.title, heading_of(item), thread=thread_of(item), at=at)
            # A document with no heading has its first line for a title, and that may state a fact.
            heading = "" if re.search(r"[.。]$|[:：].*\d", item.title) else item.title
            lines = [line for line in lines_of(item.text, item.tables) if line.text != heading]
            yield from list(_of_lines(whole, lines)) or [whole]
        case Entry():
            people = ", ".join(attendee.label for attendee in item.attendees[:8])
            text = "\n".join(filter(None, (item.title, item.location, item.description, people)))
            yield from _of_lines(Passage("event", "", item.title), list(lines_of(text, wrapped=True)))
        case Person():
            heading = ", ".join(filter(None, (item.name, item.title, item.organisation)))
            yield from _of_lines(Passage("person", "", heading), list(lines_of(item.note, wrapped=True)))


def _of_mail(mail: Mail) -> Iterator[Passage]:
    subject = bare_subject(mail)[: 2 * HEADING_CHARACTERS]
    kind, at = "bulk" if mail.bulk else "mail", mail.at.timestamp()
    whole = Passage(kind, subject, heading_of(mail), "prose", mail.sender.email, thread_of(mail), at)
    said, signature = split_signature(mail)
    lines = _said(said)
    own = [line for line in lines if not _DISCLAIMER.search(line.text)]
    yield from list(_of_lines(whole, own)) or [whole]
    for attachment in mail.attachments:
        named = replace(whole, text=attachment.name, heading=f"{whole.heading}, {attachment.name}")
        yield from list(_of_lines(named, list(lines_of(attachment.text, attachment.tables)))) or [named]
    asides = [line for line in lines if line not in own] if len(own) < len(lines) else []
    signed = _said(signature)
    yield from _of_lines(
        whole, asides + signed * (len(signed) > 2 or any(map(str.isdigit, signature))), "aside"
    )
    yield from _of_lines(replace(whole, heading=subject, speaker=None), _said(mail.quoted), "quoted")


def _said(text: str) -> list[TextLine]:
    lines = (line for line in text.splitlines() if not _HEADER.match(line))
    return list(lines_of("\n".join(lines), wrapped=True))


def _of_lines(whole: Passage, lines: Sequence[TextLine], form: Form = "prose") -> Iterator[Passage]:
    """Each row is a passage. Prose is packed, and a list that goes on in another passage takes its lead-in along."""
    for (section, row), group in groupby(lines, lambda line: (line.section, line.row)):
        heading = (
            whole.heading if section in whole.heading else f"{whole.heading}, {section[:HEADING_CHARACTERS]}"
        )
        if row:
            yield from (
                replace(whole, text=part, heading=heading, form="row")
                for line in group
                for part in packed([line.text])
            )
            continue
        for clause in _clauses([line.text for line in group]):
            lead_in = ""
            for text in packed(clause):
                above = (
                    f"{heading}, {lead_in[-2 * HEADING_CHARACTERS :]}"
                    if lead_in and is_list_item(text)
                    else heading
                )
                yield replace(whole, text=text, heading=above, form=form)
                lead_in = next(
                    (line for line in reversed(text.splitlines()) if not is_list_item(line)), lead_in
                )


def _clauses(texts: list[str]) -> Iterator[list[str]]:
    """The numbered clauses of a contract or a law never share a passage."""
    starts = [0, *(at for at, text in enumerate(texts) if at and begins_clause(text))]
    return (texts[start:end] for start, end in zip(starts, [*starts[1:], len(texts)], strict=True))


def _link(link: re.Match[str]) -> str:
    """A link's words, and its address unless that is long or leads to another file of the same set."""
    words, address = link.groups()
    return (
        f"{words} ({address})"
        if "://" in address and len(address) <= 60 and address != words
        else words or address
    )


def _cells(row: Sequence[str]) -> str:
    return "|".join(" ".join(cell.strip(" *`").split()) for cell in row).strip("|")


def _is_heading(line: str) -> bool:
    short = len(line.split()) <= 5 if size(line) == len(line) else len(line) <= 8
    return short and re.fullmatch(r"[^\d.,;!?:|。，；！？：*•-]+[:：]?", line) is not None


def _row(table: Table, row: Sequence[str]) -> str:
    if len(row) == 2 and len(table.columns) == 2:
        unit = "".join(re.findall(r" ?[(（].*[)）]", table.columns[1]))
        return f"{row[0]}: {row[1]}{unit}"
    return ", ".join(f"{column}: {cell}" for column, cell in zip(table.columns, row, strict=False) if cell)
