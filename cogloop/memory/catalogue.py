"""The columns that recall filters and ranks by, for every passage, as arrays in order of id."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogloop.memory.activation import Floats
from cogloop.memory.episodic import in_order_told
from cogloop.store.database import Database
from cogloop.store.tables.passages import OUTLINE

Places = NDArray[np.int64]
Mask = NDArray[np.bool_]

SITTING_GAP_SECONDS = 2 * 3600.0
"""A longer silence ends a sitting."""
OTHER_LANGUAGES = 0.03
"""With more than this share of its text in other languages, a home needs an embedder that knows them."""
_PAGE = 10_000
_NAMED = ("kind", "speaker", "thread")
_TYPES = {
    "id": np.int64,
    "owner": np.int64,
    "at": np.float64,
    "english": bool,
    "embedded": bool,
    "stamped": bool,
}


class Catalogue:
    """A passage's place is its position in these arrays. Place -1 means none."""

    def __init__(self, database: Database) -> None:
        self._table = database.passages
        self._removals = self._table.removals()
        self._last = 0
        self._columns: dict[str, NDArray[Any]] = {
            name: np.zeros(0, _TYPES.get(name, np.int32)) for name in OUTLINE
        }
        self._codes = {name: _numbering() for name in _NAMED}
        self._arrange()

    def __len__(self) -> int:
        return len(self.ids)

    def refresh(self) -> None:
        """Catch up with the database, which other processes write too."""
        pages, removals = [self._columns], self._table.removals()
        changed, self._removals = removals != self._removals, removals
        if changed:
            kept = np.isin(self.ids, self._table.ids(), assume_unique=True)
            pages = [{name: column[kept] for name, column in self._columns.items()}]
        while rows := self._table.outlines(self._last, _PAGE):
            pages.append(dict(zip(OUTLINE, map(self._column, OUTLINE, zip(*rows, strict=True)), strict=True)))
            self._last = rows[-1][0]
        if changed or len(pages) > 1:
            self._columns = {name: np.concatenate([page[name] for page in pages]) for name in OUTLINE}
            self._arrange()

    def having(self, column: str, names: Iterable[str]) -> Mask:
        """Which passages have one of these kinds, speakers or threads."""
        codes = self._codes[column]
        return np.isin(self._columns[column], [codes[name] for name in names if name in codes])

    def speakers(self, among: Mask) -> list[str]:
        present = set(np.unique(self.speaker[among]).tolist())
        return [name for name, code in self._codes["speaker"].items() if name and code in present]

    def places(self, ids: Places) -> Places:
        places = np.minimum(np.searchsorted(self.ids, ids), len(self) - 1)
        return np.where(self.ids[places] == ids, places, -1)

    def occurrences(self, term: str) -> tuple[Places, Floats]:
        """The places of the passages that hold a term, and how often each does."""
        ids, counts = np.unique(np.array(self._table.occurrences(term), np.int64), return_counts=True)
        places = self.places(ids)
        return places[places >= 0], counts[places >= 0].astype(np.float64)

    def _column(self, name: str, values: tuple[Any, ...]) -> NDArray[Any]:
        coded = list(map(self._codes[name].__getitem__, values)) if name in _NAMED else values
        return np.array(coded, self._columns[name].dtype)  # a time that is None becomes NaN

    def _arrange(self) -> None:
        columns = self._columns
        self.ids: Places = columns["id"]
        self.workspace: Places = columns["workspace"]
        self.sizes: Places = columns["size"]
        self.embedded: Mask = columns["embedded"]
        self.speaker: Places = columns["speaker"]
        self.stamped: Mask = columns["stamped"]
        self.dated: Mask = ~np.isnan(columns["at"])
        at = np.nan_to_num(columns["at"])
        self.at: Floats = in_order_told(at, np.where(self.stamped, at, np.nan), np.inf)
        self.day: Places = columns["day"]
        self.first_day: Places = columns["first_day"]
        self.last_day: Places = columns["last_day"]
        self.english = bool(self.sizes[~columns["english"]].sum() <= OTHER_LANGUAGES * self.sizes.sum())
        new_owner = (np.diff(columns["owner"], prepend=-1) != 0) | (np.diff(columns["kind"], prepend=-1) != 0)
        self.whole: Places = np.cumsum(new_owner)
        """The same number for all the passages of one episode, fact or item."""
        self._link(columns["thread"], columns["kind"])

    def _link(self, threads: Places, kinds: Places) -> None:
        """Neighbours follow each other in a thread or, without one, are spoken in one sitting."""
        talk = (threads > 0) | (self.speaker > 0)
        matter = (self.workspace.astype(np.int64) << 40) + (kinds.astype(np.int64) << 32) + threads
        order = np.lexsort((self.at, matter, talk))
        earlier, later = order[:-1], order[1:]
        together = talk[earlier] & talk[later] & (matter[earlier] == matter[later])
        close = together & (self.at[later] - self.at[earlier] <= SITTING_GAP_SECONDS)
        linked = close | (together & (threads[later] > 0))
        # One more entry than there are passages, so that the neighbour of none is none.
        self.before: Places = np.full(len(self) + 1, -1)
        self.after: Places = np.full(len(self) + 1, -1)
        self.before[later[linked]], self.after[earlier[linked]] = earlier[linked], later[linked]
        self.sitting: Places = np.zeros(len(self), np.int64)
        self.sitting[later] = np.cumsum(~close)


def _numbering() -> dict[str | None, int]:
    """Gives each new name the next number. None is 0."""
    codes: dict[str | None, int] = defaultdict(lambda: len(codes), {None: 0})
    return codes
