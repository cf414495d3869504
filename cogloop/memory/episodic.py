"""What happened: the agent's own cycles, and messages that it was given."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from cogloop.errors import InputError
from cogloop.limits import QUERY_TERMS
from cogloop.memory import activation
from cogloop.memory.activation import Floats
from cogloop.memory.passages import index_episode
from cogloop.memory.periods import DayPeriod, periods
from cogloop.store import codec
from cogloop.store.database import Database
from cogloop.store.tables.episodes import EpisodeRow
from cogloop.text.encoding import storable
from cogloop.text.terms import content_terms

Kind = Literal["message", "cycle"]

FRESH_SECONDS = 60.0
"""Episodes younger than this are equally fresh."""
_DETAIL = ("request", "goals", "plan", "skills", "status", "outcome", "situation", "repeats", "reduced")
PAGE = 500


@codec.register
@dataclass(frozen=True)
class Episode:
    id: str
    kind: Kind
    text: str
    """A message's words, or a cycle's gist."""
    at: datetime
    """When it happened."""
    written: datetime
    """When it was stored."""
    speaker: str | None = None
    thread: str | None = None
    about: DayPeriod | None = None
    """The first days that the text speaks of, with "last week" counted from `at`."""
    request: str = ""
    goals: tuple[str, ...] = ()
    plan: Any = None
    skills: tuple[str, ...] = ()
    status: str = ""
    outcome: str = ""
    situation: Mapping[str, Any] = field(default_factory=dict)
    repeats: int = 0
    """How many near-duplicates sleep has merged into it."""
    reduced: bool = False
    """Whether sleep has dropped its situation and plan."""


class Episodes:
    """The stored episodes. Each has a number, by which indexes know it."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._table = database.episodes

    def __len__(self) -> int:
        return self._table.count()

    def __iter__(self) -> Iterator[Episode]:
        return (episode for _, episode in self.numbered())

    def get(self, id: str) -> Episode | None:
        found = self._table.find(storable(id))
        return None if found is None else _episode(found[1])

    def numbered(self, kind: Kind | None = None) -> Iterator[tuple[int, Episode]]:
        """In the order of writing."""
        return ((number, episode) for number, episode, _ in self.with_details(kind))

    def with_details(self, kind: Kind | None = None) -> Iterator[tuple[int, Episode, str]]:
        """As `numbered`, each with its structured part as it is stored."""
        last = 0
        while page := self._table.page(last, PAGE, kind):
            yield from ((number, _episode(row), row.detail) for number, row in page.items())
            last = max(page)

    def latest_first(self, kind: Kind) -> Iterator[Episode]:
        """Against the order of writing."""
        first = None
        while page := self._table.page_back(first, PAGE, kind):
            yield from map(_episode, page.values())
            first = min(page)

    def load(self, numbers: Sequence[int]) -> dict[int, Episode]:
        return {number: _episode(row) for number, row in self._table.load(numbers).items()}

    def requests_like(self, request: str, most: int) -> list[int]:
        """The cycles whose requests share most with this one, the latest first among equals."""
        return self.database.passages.owners(
            "cycle", content_terms(request)[:QUERY_TERMS], most, in_heading=True
        )

    def add(self, episode: Episode, uses: Iterable[float] = (), detail: str | None = None) -> bool:
        """Store an episode, and say whether it was new. `detail` is its structured part, already encoded."""
        with self.database.transaction():
            found = self._table.find(episode.id)
            if found is None:
                row = _row(episode, detail)
                index_episode(self.database, self._table.add(row), row, episode.request)
                self._table.add_uses(episode.id, uses)
                return True
        known = found[1]
        same_words = (known.text, known.speaker) == (episode.text, episode.speaker)
        if known.kind != episode.kind or (known.kind == "message" and not same_words):
            raise InputError(f"The id {episode.id!r} already belongs to a different {known.kind}.")
        return False

    def index(self, numbers: Sequence[int]) -> None:
        """Make the passages of stored episodes that have none."""
        for number, row in sorted(self._table.load(numbers).items()):
            index_episode(self.database, number, row, str(json.loads(row.detail).get("request", "")))

    def replace_cycle(self, episode: Episode) -> None:
        """Store a cycle in place of any earlier state of its run, whose uses it keeps."""
        with self.database.transaction():
            found, uses = self._table.find(episode.id), []
            if found is not None and found[1].kind == "cycle":
                uses = self.uses([found[0]]).get(found[0], [])
                self.remove([found[0]])
            self.add(episode, uses)

    def revise(self, number: int, **parts: int | None) -> None:
        """Set or, with None, drop fields of the structured part, which no index holds."""
        with self.database.transaction():
            detail = json.loads(self._table.load([number])[number].detail) | parts
            kept = {name: value for name, value in detail.items() if value is not None}
            self._table.set_detail(number, compact(kept))

    def remove(self, numbers: Sequence[int]) -> None:
        self._table.remove(numbers)

    def add_uses(self, id: str, times: Iterable[float]) -> None:
        """An id that is no longer here is passed over."""
        self._table.add_uses(storable(id), times)

    def uses(self, numbers: Sequence[int]) -> dict[int, list[float]]:
        return self._table.uses(numbers)


def in_order_told(at: ArrayLike, written: ArrayLike, now: float) -> Floats:
    """The times of episodes that are given in the order of writing, mended for a clock that was set back.

    An episode that was stamped by the clock is no older than one stamped before it, and not ahead of `now`.
    """
    times = np.array(at, np.float64)
    stamped = times == np.asarray(written)
    times[stamped] = np.minimum(np.maximum.accumulate(times[stamped]), now)
    return times


def histories(
    episodes: Mapping[int, Episode], uses: Mapping[int, list[float]], now: float
) -> dict[int, list[float]]:
    """By number, the time at which each episode happened and then the times at which it was used."""
    numbers = sorted(episodes)
    at = [episodes[number].at.timestamp() for number in numbers]
    written = [episodes[number].written.timestamp() for number in numbers]
    happened = dict(zip(numbers, in_order_told(at, written, now).tolist(), strict=True))
    return {number: [happened[number], *uses.get(number, ())] for number in episodes}


def base_levels(histories: Sequence[Sequence[float]], now: float) -> Floats:
    """The activation of episodes, each from the time that it happened and the times that it was used."""
    owners = np.repeat(np.arange(len(histories)), [len(times) for times in histories])
    # A time ahead of the clock is as remote as one equally far behind it.
    ages = np.abs(now - np.array([at for times in histories for at in times], np.float64))
    strengths = np.bincount(owners, activation.traces(np.maximum(ages, FRESH_SECONDS)), len(histories))
    return np.log(strengths, dtype=np.float64)


def shorten(text: str, most: int) -> str:
    """On one line, and cut between words where there are any."""
    line = " ".join(text[: 8 * most].split())
    if len(line) <= most:
        return line
    space = line.rfind(" ", most // 2, most)
    return line[: space if space > 0 else most - 1] + "…"


def compact(detail: Mapping[str, Any]) -> str:
    """A structured part that is already plain JSON values, as it is stored."""
    return storable(json.dumps(detail, ensure_ascii=False, separators=(",", ":")))


def _row(episode: Episode, detail: str | None) -> EpisodeRow:
    spoken_of = periods(episode.request or episode.text, episode.at.date())
    return EpisodeRow(
        id=episode.id,
        kind=episode.kind,
        at=episode.at.timestamp(),
        utc_offset=int((episode.at.utcoffset() or timedelta()).total_seconds()),
        written=episode.written.timestamp(),
        first_day=spoken_of[0].first.toordinal() if spoken_of else None,
        last_day=spoken_of[0].last.toordinal() if spoken_of else None,
        speaker=episode.speaker,
        thread=episode.thread,
        text=episode.text,
        detail=detail or _detail(episode),
    )


def _detail(episode: Episode) -> str:
    parts = {name: value for name in _DETAIL if (value := getattr(episode, name))}
    return storable(codec.dumps({k: list(v) if k in ("goals", "skills") else v for k, v in parts.items()}))


def _episode(row: EpisodeRow) -> Episode:
    id, kind, at, offset, written, first, last, speaker, thread, text, detail = row
    zone = timezone(timedelta(seconds=offset))
    about = (
        None if first is None or last is None else DayPeriod(date.fromordinal(first), date.fromordinal(last))
    )
    parts = codec.loads(detail)
    parts |= {name: tuple(parts.get(name, ())) for name in ("goals", "skills")}
    happened, stored = datetime.fromtimestamp(at, zone), datetime.fromtimestamp(written, zone)
    return Episode(id, cast(Kind, kind), text, happened, stored, speaker, thread, about, **parts)
