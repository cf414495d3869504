"""Mail, documents and the rest as pages of short passages, each of which can be quoted on its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, lru_cache

from cogloop.office.answers.cues import cue, has
from cogloop.office.answers.words import is_chinese, key
from cogloop.office.entities import Document, Event, Mail, Note, Person, Table
from cogloop.text.terms import fold

LONGEST_PASSAGE = 400
MOST_PASSAGES = 2000
_SENTENCE_END = re.compile(
    r"(?<=[。！？])|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\b[SN][to]\.)(?<!^\d\.)\s+(?=[A-Z\"“])"
)
_BULLET = re.compile(r"^(?:[-*•]\s+|\d{1,2}[.)]\s+|[\d一二三四五六七八九十]+、)")
_PREFIX = re.compile(r"^(?:\s*(?:re|fwd?|aw|回复|答复|转发)\s*[:：])+\s*", re.IGNORECASE)
_VERSION = re.compile(
    r"(?<![a-z\d])(?:v|rev|version) ?\d+|(?<![a-z\d])\d+|"
    r"\b(?:final|draft|old|new|latest|revised|updated|copy|superseded)\b|[终初草]稿|[旧新]版|[年月日版]"
)

Item = Mail | Document | Event | Person | Note


@dataclass(frozen=True)
class Passage:
    text: str
    paragraph: int = 0
    section: str = ""
    """The heading above it, or the attachment or table that it is in."""
    row: bool = False

    @cached_property
    def key(self) -> str:
        return key(self.text)


@dataclass(frozen=True, eq=False)
class Page:
    item: Item
    title: str
    passages: Sequence[Passage]
    at: datetime | None = None
    family: str = ""
    """Shared by the mails of a thread, and by the versions of a document."""

    @cached_property
    def text(self) -> str:
        return "\n".join([self.title, *dict.fromkeys(t for p in self.passages for t in (p.section, p.text))])

    @cached_property
    def key(self) -> str:
        return key(self.text)


def bare_subject(mail: Mail) -> str:
    return _PREFIX.sub("", mail.subject)


def family(document: Document) -> str:
    """Its file name without dates and version marks."""
    name = fold(document.name).rpartition(".")[0].replace("_", " ")
    return key(_VERSION.sub(" ", cue("month").sub(" ", name))).strip() or key(
        _VERSION.sub(" ", fold(document.title))
    )


def edition(document: Document) -> tuple[object, ...]:
    """Orders the versions of a document. A copied file has a new time, so that counts last."""
    name = fold(document.name)
    numbers = re.findall(r"(?<![a-z])(?:v|rev|version)[ _-]?(\d+)|((?:19|20)\d\d)", name)
    stale = re.search(
        r"\b(?:old|draft|superseded|archived?)\b|[初草]稿|旧版|作废", fold(document.source).replace("_", " ")
    )
    dated = document.at.timestamp() if document.dated else 0.0
    return (not stale, dated, [int(a or b) for a, b in numbers], "final" in name, document.at)


@lru_cache(maxsize=2048)
def mail_page(mail: Mail) -> Page:
    passages = list(_split(own_words(mail))) or [Passage(mail.subject)]
    for attachment in mail.attachments:
        start = passages[-1].paragraph + 1
        passages += _split(attachment.text, attachment.tables, attachment.name, start, wrapped=False)
    title = " . ".join([bare_subject(mail), mail.sender.name, *(a.name for a in mail.attachments)])
    return Page(mail, title, passages[:MOST_PASSAGES], mail.at, mail.thread or mail.id)


@lru_cache(maxsize=2048)
def quoted_page(mail: Mail) -> Page:
    """What a mail quotes, for when the earlier mail itself is not in the workspace."""
    lines = (line.lstrip("> ") for line in mail.quoted.splitlines())
    passages = list(_split("\n".join(line for line in lines if not has("quoted_header", line))))
    # It is older than anything that the mail says itself.
    return Page(
        mail,
        mail_page(mail).title,
        passages[:MOST_PASSAGES],
        mail.at - timedelta(minutes=1),
        mail_page(mail).family,
    )


@lru_cache(maxsize=2048)
def document_page(document: Document) -> Page:
    passages = list(_split(document.text, document.tables, wrapped=False))
    body = [p for p in passages if p.text != document.title] or passages
    title = f"{document.title} . {document.source.rpartition('.')[0].removeprefix('documents/')}"
    return Page(
        document, title, body[:MOST_PASSAGES], document.at if document.dated else None, family(document)
    )


def own_words(mail: Mail) -> str:
    """The body without its greeting and signature."""
    lines = mail.body.strip().splitlines()
    if len(lines) > 1 and has("greeting", lines[0].strip()):
        lines = lines[1:]
    names = {fold(name) for name in (mail.sender.name, *mail.sender.name.split()) if name}
    for at, line in enumerate(lines):
        signed = fold(line.strip()) in names or has("farewell", line.strip())
        if signed and any(map(str.strip, lines[:at])) and len(lines) - at <= 12:
            postscript = [rest for rest in lines[at:] if re.match(r"\s*(?:p\.?s\b|另[:：，])", fold(rest))]
            lines = [*lines[:at], "", *postscript]
            break
    while len(lines) > 1 and re.fullmatch(r"\s*(?:[A-Z][a-z]*\.?)?\s*", lines[-1]):
        lines.pop()
    return "\n".join(lines).strip()


def _split(
    text: str, tables: Sequence[Table] = (), section: str = "", first: int = 0, *, wrapped: bool = True
) -> Iterator[Passage]:
    rows = {
        " | ".join(row).strip(" |"): (table, row) for table in tables for row in table.rows[:MOST_PASSAGES]
    }
    headers = {" | ".join(table.columns).strip(" |") for table in tables if len(table.columns) > 2}
    heading = section
    for number, line in enumerate(_lines(text, wrapped), first):
        if (cells := line.strip(" |")) in rows:
            table, row = rows[cells]
            yield Passage(_row(table.columns, row), number, f"{heading} {' '.join(table.columns)}", row=True)
        elif line.startswith("#") or (not wrapped and number > first and _is_heading(line)):
            heading = f"{section} {line.lstrip('# ')}".strip()
            if not line.startswith("#"):
                yield Passage(line, number, heading)
        elif cells not in headers and re.search(r"\w", line) and not has("order", line):
            for sentence in _SENTENCE_END.split(_BULLET.sub("", line).replace("**", "")):
                for start in range(0, len(sentence := " ".join(sentence.split())), LONGEST_PASSAGE):
                    yield Passage(sentence[start : start + LONGEST_PASSAGE], number, heading)


def _lines(text: str, wrapped: bool) -> list[str]:
    """The lines, with those that a mail program or an editor broke joined again."""
    lines: list[str] = []
    previous = ""
    for line in map(str.strip, text.splitlines()):
        broken = len(previous) >= 55 and previous[-1] not in ".!?:。！？：|" and " | " not in previous
        if broken and line and not _BULLET.match(line) and (wrapped or line[0].islower()):
            lines[-1] += line if is_chinese(previous[-1]) else f" {line}"
        elif line:
            lines.append(line)
        previous = line
    return lines


def _is_heading(line: str) -> bool:
    short = len(line) <= 8 if is_chinese(line) else len(line.split()) <= 5
    return short and re.fullmatch(r"[^\d.,;!?:|。，；！？：*•-]+[:：]?", line) is not None


def _row(columns: Sequence[str], row: Sequence[str]) -> str:
    if len(row) == 2 and len(columns) == 2:
        unit = "".join(re.findall(r" ?[(（].*[)）]", columns[1]))
        return f"{row[0]}: {row[1]}{unit}"
    return ", ".join(f"{column}: {cell}" for column, cell in zip(columns, row, strict=False) if cell)
