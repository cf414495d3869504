"""The columns that recall ranks by, for every episode, as arrays in order of episode number."""

import numpy as np
from numpy.typing import NDArray

from cogloop.memory.activation import Floats
from cogloop.memory.episodic import in_order_told
from cogloop.store.database import Database

Places = NDArray[np.int64]

SITTING_GAP_SECONDS = 2 * 3600.0
"""A longer silence ends a sitting."""
_EPOCH_DAY = 719163
_ROW = np.dtype(
    [
        (name, np.int64)
        for name in ("number", "cycle", "length", "speaker", "thread", "offset", "first", "last")
    ]
    + [("at", np.float64), ("written", np.float64)]
)


class Catalogue:
    """An episode's place is its position in these arrays. Place -1 means none."""

    def __init__(self, database: Database) -> None:
        self._table = database.episodes
        self._removals = -1
        self._rows = np.zeros(0, _ROW)
        self._threads: dict[str, int] = {}
        self.speakers: dict[str, int] = {}
        self._arrange()

    def __len__(self) -> int:
        return len(self._rows)

    def refresh(self) -> None:
        """Catch up with the database, which other processes write too."""
        removals = self._table.removals()
        changed = removals != self._removals
        if changed:
            self._removals, self._rows, self._threads, self.speakers = removals, np.zeros(0, _ROW), {}, {}
        pages = [self._rows]
        while len(page := self._page(int(pages[-1]["number"].max(initial=0)))):
            pages.append(page)
        if changed or len(pages) > 1:
            self._rows = np.concatenate(pages)
            self._arrange()

    def places(self, numbers: Places) -> Places:
        places = np.minimum(np.searchsorted(self.numbers, numbers), len(self) - 1)
        return np.where(self.numbers[places] == numbers, places, -1)

    def occurrences(self, term: str) -> tuple[Places, Floats]:
        """The places of the episodes that hold a term, and how often each does."""
        numbers, counts = np.unique(np.array(self._table.occurrences(term), np.int64), return_counts=True)
        places = self.places(numbers)
        return places[places >= 0], counts[places >= 0].astype(np.float64)

    def _page(self, after: int) -> NDArray[np.void]:
        rows = [
            (
                number,
                kind == "cycle",
                size,
                _code(self.speakers, speaker),
                _code(self._threads, thread),
                *times,
            )
            for number, kind, size, speaker, thread, *times in self._table.outlines(after, 10_000)
        ]
        return np.array(rows, _ROW)

    def _arrange(self) -> None:
        rows = self._rows
        self.numbers: Places = rows["number"].copy()
        self.is_cycle: NDArray[np.bool_] = rows["cycle"] > 0
        self.lengths: Floats = rows["length"] / max(rows["length"].sum() / max(len(rows), 1), 1)
        self.speaker: Places = rows["speaker"].copy()
        self.stamped: NDArray[np.bool_] = rows["at"] == rows["written"]
        self.at: Floats = in_order_told(rows["at"], rows["written"], np.inf)
        self.day: Places = (rows["at"] + rows["offset"]).astype(np.int64) // 86400 + _EPOCH_DAY
        self.first_day: Places = rows["first"].copy()
        self.last_day: Places = rows["last"].copy()
        self._link(rows["thread"])

    def _link(self, threads: Places) -> None:
        """Neighbours follow each other in a thread or, without one, are spoken in one sitting."""
        talk = ~self.is_cycle & ((threads >= 0) | (self.speaker >= 0))
        order = np.lexsort((self.at, threads, talk))
        earlier, later = order[:-1], order[1:]
        together = talk[earlier] & talk[later] & (threads[earlier] == threads[later])
        close = together & (self.at[later] - self.at[earlier] <= SITTING_GAP_SECONDS)
        linked = close | (together & (threads[later] >= 0))
        # One more entry than there are episodes, so that the neighbour of none is none.
        self.before: Places = np.full(len(self) + 1, -1)
        self.after: Places = np.full(len(self) + 1, -1)
        self.before[later[linked]], self.after[earlier[linked]] = earlier[linked], later[linked]
        self.sitting: Places = np.zeros(len(self), np.int64)
        self.sitting[later] = np.cumsum(~close)


def _code(codes: dict[str, int], name: str | None) -> int:
    return -1 if name is None else codes.setdefault(name, len(codes))
