"""What happened: the agent's own cycles, and messages that it was given."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from typing import Any, Literal

import numpy as np

from cogloop.errors import InputError
from cogloop.memory import activation
from cogloop.memory.activation import Floats
from cogloop.memory.periods import Period, periods
from cogloop.store import codec
from cogloop.store.database import Database
from cogloop.text.encoding import storable
from cogloop.text.terms import indexed, match

Kind = Literal["message", "cycle"]

FRESH_SECONDS = 60.0
"""Episodes younger than this are equally fresh."""
_DETAIL = ("request", "goals", "plan", "skills", "status", "outcome", "situation", "repeats", "reduced")
_COLUMNS = "number, id, kind, at, utc_offset, written, first_day, last_day, speaker, thread, text, detail"
LISTED = "(SELECT value FROM json_each(?))"
"""In SQL, the items of a JSON list of any length."""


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
    about: Period | None = None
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

    def __len__(self) -> int:
        return int(self.database.query("SELECT count(*) FROM episodes")[0][0])

    def __iter__(self) -> Iterator[Episode]:
        return (episode for _, episode in self.numbered())

    def get(self, id: str) -> Episode | None:
        rows = self.database.query(f"SELECT {_COLUMNS} FROM episodes WHERE id = ?", (storable(id),))
        return _episode(rows[0]) if rows else None

    def numbered(self, kind: Kind | None = None) -> Iterator[tuple[int, Episode]]:
        """In the order of writing, a page at a time."""
        sql = f"SELECT {_COLUMNS} FROM episodes WHERE number > ? {'AND kind = ?' if kind else ''}"
        last = 0
        while rows := self.database.query(
            f"{sql} ORDER BY number LIMIT 500", (last, kind) if kind else (last,)
        ):
            yield from ((row[0], _episode(row)) for row in rows)
            last = rows[-1][0]

    def load(self, numbers: Sequence[int]) -> dict[int, Episode]:
        sql = f"SELECT {_COLUMNS} FROM episodes WHERE number IN {LISTED}"
        return {row[0]: _episode(row) for row in self.database.query(sql, (json.dumps(numbers),))}

    def texts(self, numbers: Sequence[int]) -> list[str]:
        sql = f"SELECT number, text FROM episodes WHERE number IN {LISTED}"
        found = dict(self.database.query(sql, (json.dumps(numbers),)))
        return [found.get(number, "") for number in numbers]

    def requests_like(self, request: str, most: int) -> list[int]:
        """The cycles whose requests share most with this one, the latest first among equals."""
        sql = "SELECT rowid FROM episode_terms(?) ORDER BY bm25(episode_terms, 1, 0), rowid DESC LIMIT ?"
        return [number for (number,) in self.database.query(sql, (f"request: ({match(request)})", most))]

    def add(self, episode: Episode, uses: Iterable[float] = (), detail: str | None = None) -> bool:
        """Store an episode, and say whether it was new. `detail` is its structured part, already encoded."""
        with self.database.transaction() as connection:
            sql = "SELECT kind, text, speaker FROM episodes WHERE id = ?"
            known = connection.execute(sql, (episode.id,)).fetchone()
            if known is None:
                self._insert(episode, uses, detail or _detail(episode))
            elif known[0] != episode.kind or (known[0] == "message" and known[1:] != _said(episode)):
                raise InputError(f"The id {episode.id!r} already belongs to a different {known[0]}.")
        return known is None

    def replace_cycle(self, episode: Episode) -> None:
        """Store a cycle in place of any earlier state of its run, whose uses it keeps."""
        with self.database.transaction() as connection:
            sql = "SELECT number FROM episodes WHERE id = ? AND kind = 'cycle'"
            earlier = [number for (number,) in connection.execute(sql, (episode.id,))]
            uses = self.uses(earlier).get(earlier[0], []) if earlier else []
            self.remove(earlier)
            self.add(episode, uses)

    def revise(self, number: int, **parts: int | None) -> None:
        """Set or, with None, drop fields of the structured part, which no index holds."""
        with self.database.transaction() as connection:
            # Not by SQLite's json_patch, which refuses a detail with NaN in it.
            (stored,) = connection.execute(
                "SELECT detail FROM episodes WHERE number = ?", (number,)
            ).fetchone()
            detail = {
                name: value for name, value in (json.loads(stored) | parts).items() if value is not None
            }
            connection.execute("UPDATE episodes SET detail = ? WHERE number = ?", (compact(detail), number))

    def remove(self, numbers: Sequence[int]) -> None:
        if numbers:
            self.database.query(f"DELETE FROM episodes WHERE number IN {LISTED}", (json.dumps(numbers),))

    def strengthen(self, ids: Iterable[str], at: float) -> None:
        sql = "INSERT INTO episode_uses SELECT number, ? FROM episodes WHERE id = ?"
        self.database.write_many(sql, [(at, storable(id)) for id in dict.fromkeys(ids)])

    def add_uses(self, number: int, times: Iterable[float]) -> None:
        self.database.write_many("INSERT INTO episode_uses VALUES (?, ?)", [(number, at) for at in times])

    def uses(self, numbers: Sequence[int]) -> dict[int, list[float]]:
        found: dict[int, list[float]] = {}
        sql = f"SELECT episode, at FROM episode_uses WHERE episode IN {LISTED} ORDER BY episode, at"
        for number, at in self.database.query(sql, (json.dumps(numbers),)):
            found.setdefault(number, []).append(at)
        return found

    def _insert(self, episode: Episode, uses: Iterable[float], detail: str) -> None:
        spoken_of = periods(episode.request or episode.text, episode.at.date())
        days = [day.toordinal() for day in spoken_of[0]] if spoken_of else [None, None]
        offset = int((episode.at.utcoffset() or timedelta()).total_seconds())
        times = (episode.at.timestamp(), offset, episode.written.timestamp(), *days)
        row = (episode.id, episode.kind, *times, episode.speaker, episode.thread, episode.text, detail)
        execute = self.database.connection.execute
        number = execute(f"INSERT INTO episodes ({_COLUMNS}) VALUES (NULL{', ?' * len(row)})", row).lastrowid
        searchable = (number, indexed(episode.request), indexed(episode.text.removeprefix(episode.request)))
        execute("INSERT INTO episode_terms (rowid, request, text) VALUES (?, ?, ?)", searchable)
        for at in uses:
            execute("INSERT INTO episode_uses VALUES (?, ?)", (number, at))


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


def _said(episode: Episode) -> tuple[str, str | None]:
    return episode.text, episode.speaker


def _detail(episode: Episode) -> str:
    parts = {name: value for name in _DETAIL if (value := getattr(episode, name))}
    return storable(codec.dumps({k: list(v) if k in ("goals", "skills") else v for k, v in parts.items()}))


def _episode(row: Sequence[Any]) -> Episode:
    _, id, kind, at, offset, written, first, last, speaker, thread, text, detail = row
    zone = timezone(timedelta(seconds=offset))
    about = None if first is None else Period(date.fromordinal(first), date.fromordinal(last))
    parts = codec.loads(detail)
    parts |= {name: tuple(parts.get(name, ())) for name in ("goals", "skills")}
    happened, stored = datetime.fromtimestamp(at, zone), datetime.fromtimestamp(written, zone)
    return Episode(id, kind, text, happened, stored, speaker, thread, about, **parts)
