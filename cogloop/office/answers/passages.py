"""Mail and documents as pages of sentences, from which descriptions are matched and digests are made."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import islice, zip_longest

from cogloop.memory.episodic import shorten
from cogloop.office.answers.cues import has
from cogloop.office.answers.words import key
from cogloop.office.entities import Document, Event, Mail, Note, Person, Table
from cogloop.office.workspace.passages import bare_subject as bare_subject
from cogloop.office.workspace.passages import lines_of, split_signature
from cogloop.text.splitting import joined, sentences
from cogloop.text.terms import fold

MOST_SENTENCES = 2000
_BULLET = re.compile(r"^(?:[-*•]\s+|\d{1,2}[.)]\s+|[\d一二三四五六七八九十]+、)")

Item = Mail | Document | Event | Person | Note


@dataclass(frozen=True)
class Sentence:
    text: str
    paragraph: int = 0
    section: str = ""
    """The heading above it, or the attachment or table that it is in."""


@dataclass(frozen=True, eq=False)
class Page:
    item: Item
    title: str
    sentences: Sequence[Sentence]
    at: datetime | None = None

    @cached_property
    def text(self) -> str:
        return "\n".join([self.title, *dict.fromkeys(t for p in self.sentences for t in (p.section, p.text))])

    @cached_property
    def key(self) -> str:
        return key(self.text)

    @cached_property
    def body(self) -> "Page":
        """Without its headings, and the lines that give its date or its authors."""
        bylines = {sentence.paragraph for sentence in self.sentences if has("byline", sentence.text)}
        kept = [s for s in self.sentences if s.paragraph not in bylines and s.text != s.section]
        return replace(self, sentences=kept or self.sentences)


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
    found = list(islice(_split(own_words(mail)), MOST_SENTENCES)) or [Sentence(mail.subject)]
    for attachment in mail.attachments:
        start = found[-1].paragraph + 1
        found += _split(attachment.text, attachment.tables, attachment.name, start, wrapped=False)
    title = " . ".join([bare_subject(mail), mail.sender.name, *(a.name for a in mail.attachments)])
    return Page(mail, title, found[:MOST_SENTENCES], mail.at)


@lru_cache(maxsize=2048)
def document_page(document: Document) -> Page:
    found = list(islice(_split(document.text, document.tables, wrapped=False), MOST_SENTENCES))
    body = [p for p in found if p.text != document.title] or found
    title = f"{document.title} . {document.source.rpartition('.')[0].removeprefix('documents/')}"
    return Page(document, title, body, document.at if document.dated else None)


def own_words(mail: Mail) -> str:
    """The body without its greeting and signature."""
    lines = split_signature(mail)[0].splitlines()
    if len(lines) > 1 and has("greeting", lines[0].strip()):
        lines = lines[1:]
    while len(lines) > 1 and re.fullmatch(r"\s*(?:[A-Z][a-z]*\.?)?\s*", lines[-1]):
        lines.pop()
    return "\n".join(lines).strip()


def opening(page: Page, room: int, first: Sequence[Sentence] = ()) -> str:
    """The `first` sentences, and then as much from the start as there is room for, in the page's order."""
    chosen: list[Sentence] = []
    for sentence in dict.fromkeys([*first, *page.sentences]):
        if chosen and sum(len(s.text) + 2 for s in chosen) + len(sentence.text) > room:
            break
        chosen.append(sentence)
    places = sorted(map(page.sentences.index, chosen))
    parts = []
    for place, following in zip_longest(places, places[1:]):
        sentence = page.sentences[place]
        open_ended = following and sentence.text[-1] not in ".!?。！？:：;；"
        mark = " …" if following and following > place + 1 else ";" if open_ended else ""
        parts.append(sentence.text + mark)
    return shorten(joined(parts), max(room, 80))


def _split(
    text: str, tables: Sequence[Table] = (), name: str = "", first: int = 0, *, wrapped: bool = True
) -> Iterator[Sentence]:
    for number, line in enumerate(lines_of(text, tables, wrapped=wrapped), first):
        section = f"{name} {line.section}".strip()
        if line.row:
            yield Sentence(line.text, number, section)
        elif not has("order", line.text):
            yield from (Sentence(text, number, section) for text in sentences(_BULLET.sub("", line.text)))
