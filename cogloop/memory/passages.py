"""Passages: the short stretches of text in which episodes, facts and files are all indexed and recalled."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, cast

from cogloop.store.database import Database
from cogloop.store.tables.episodes import EpisodeRow
from cogloop.store.tables.facts import Statement
from cogloop.store.tables.passages import IndexedPassage, PassageRow
from cogloop.text.splitting import PASSAGE_SIZE, is_english, packed, paragraphs, size
from cogloop.text.terms import indexed

Form = Literal["prose", "row", "quoted", "aside"]
"""A row is a table's. Quoted text repeats an earlier mail, and an aside is a signature or a disclaimer."""

BATCH = 500
_EPOCH_DAY = 719163
_heading_terms = lru_cache(maxsize=16)(indexed)  # passages that follow each other share their heading


@dataclass(frozen=True)
class Passage:
    kind: str
    """What its owner is: a message, cycle or fact, or a kind of thing in a workspace."""
    text: str
    heading: str = ""
    """What it stands under and does not repeat: a title, a sender, a subject."""
    form: Form = "prose"
    speaker: str | None = None
    thread: str | None = None
    """Shared by the turns of a conversation, the mails on one subject, or the versions of a document."""
    at: float | None = None
    id: int = 0
    owner: int = 0
    """The number of its episode, fact or item."""

    @property
    def in_full(self) -> str:
        """As a model reads it."""
        return f"{self.heading}: {self.text}" if self.heading else self.text


def for_index(
    passage: Passage,
    *,
    embedded: bool = True,
    utc_offset: int = 0,
    stamped: bool = False,
    about: tuple[int, int] = (0, 0),
) -> IndexedPassage:
    """A passage with its terms. `about` holds the first and last day that it speaks of."""
    p = passage
    day = 0 if p.at is None else int(p.at + utc_offset) // 86400 + _EPOCH_DAY
    row = PassageRow(
        *(p.kind, p.form, is_english(p.in_full), embedded, p.at, stamped, day, *about),
        *(p.speaker, p.thread, p.heading, p.text),
    )
    return IndexedPassage(row, _heading_terms(p.heading), indexed(p.text))


def load(database: Database, ids: Iterable[int]) -> dict[int, Passage]:
    """Those that are still there: another process may just have forgotten one."""
    return {
        id: Passage(
            row.kind, row.text, row.heading, cast(Form, row.form), row.speaker, row.thread, row.at, id, owner
        )
        for id, (owner, row) in database.passages.load(list(ids)).items()
    }


def index_episode(database: Database, number: int, episode: EpisodeRow, request: str) -> None:
    """A cycle's request is the heading of its gist, so that precedents can be found by their requests alone."""
    texts = [episode.text.removeprefix(request)] if episode.kind == "cycle" else _parts(episode.text)
    passages = (
        Passage(episode.kind, text, request, "prose", episode.speaker, episode.thread, episode.at)
        for text in texts
    )
    about, stamped = (episode.first_day or 0, episode.last_day or 0), episode.at == episode.written
    rows = [for_index(p, utc_offset=episode.utc_offset, stamped=stamped, about=about) for p in passages]
    database.passages.add("episode", number, rows)


def index_fact(database: Database, number: int, told: Statement) -> None:
    passages = (
        Passage("fact", text, f"{told.subject}, {told.relation}", at=told.since)
        for text in _parts(told.value)
    )
    database.passages.add("fact", number, [for_index(passage, stamped=told.clocked) for passage in passages])


def _parts(text: str) -> list[str]:
    return [text] if size(text) <= PASSAGE_SIZE else list(packed(paragraphs(text, wrapped=False))) or [""]
