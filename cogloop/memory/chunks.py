"""Declarative memory in the ACT-R sense: chunks of slots, which compete for retrieval by activation."""

import math
from array import array
from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogloop.errors import InputError
from cogloop.memory import activation
from cogloop.memory.activation import MINIMUM_AGE, SMALLEST_DRAW, Floats
from cogloop.memory.parameters import Parameters
from cogloop.store.clock import Clock, SimulatedClock
from cogloop.text.display import RowTable, Tabular

Chunk = Mapping[str, Any]
Rows = NDArray[np.int64]

FEW_USES = 96
"""Up to here a Python loop over the candidates' uses is faster than setting up arrays."""
ROUNDING = 1e-9
GIVING_UP = 0.0
"""With no threshold, a failure takes as long as at this one, which is ACT-R's default."""
LARGEST_EXPONENT = 700
NO_SLOTS: Chunk = MappingProxyType({})


class Retrieval(NamedTuple):
    """A chunk and its activation, term by term. A failure has no chunk, and the best candidate's terms."""

    chunk: Chunk | None
    latency: float
    base_level: float = -math.inf
    spreading: float = 0.0
    mismatch: float = 0.0
    noise: float = 0.0

    @property
    def activation(self) -> float:
        return self.base_level + self.spreading + self.mismatch + self.noise

    def __bool__(self) -> bool:
        return self.chunk is not None


class DeclarativeMemory(Tabular):
    """Chunks held in this process. Retrieving neither strengthens a chunk nor moves the clock: `learn` it
    again for the one, and `clock.sleep(retrieval.latency)` for the other.

    Every request takes the slots that must match, `near` slots that cost activation as they differ, and
    `sources`, the values in the focus of attention, which spread activation to the chunks that hold them.
    """

    def __init__(
        self,
        parameters: Parameters | None = None,
        *,
        clock: Clock | None = None,
        rng: np.random.Generator | int | None = None,
    ) -> None:
        self.parameters = parameters or Parameters()
        self.clock = clock or SimulatedClock()
        self.rng = np.random.default_rng(rng)
        self._chunks: list[Chunk] = []
        self._rows: dict[frozenset[tuple[str, Any]], int] = {}
        self._holding: dict[tuple[str, Any], array[int]] = {}
        self._having: dict[str, array[int]] = {}
        self._uses: list[array[float]] = []
        self._counts = array("q")
        self._ceilings = array("d")
        self._ceilings_from = (-math.inf, self.parameters)

    def __len__(self) -> int:
        return len(self._chunks)

    def __iter__(self) -> Iterator[Chunk]:
        return iter(self._chunks)

    def learn(self, slots: Chunk, at: float | None = None) -> Chunk:
        """Store a chunk, or strengthen the identical one, now or at an earlier clock time."""
        now = self.clock.time()
        if at is None:
            at = now
        elif not -math.inf < at <= now:
            raise InputError(f"A chunk cannot be learned at {at} when the clock reads {now}.")
        key = _key(slots)
        row = self._rows.get(key)
        if row is None:
            row = self._rows[key] = self._add(slots)
        insort(self._uses[row], at)
        self._counts[row] += 1
        if self._ceilings[row] < math.inf:
            self._raise_ceiling(row, now)
        return self._chunks[row]

    def history(self, slots: Chunk) -> list[float]:
        """When the chunk was learned, the earliest time first."""
        row = self._rows.get(_key(slots))
        return [] if row is None else self._uses[row].tolist()

    def base_level(self, slots: Chunk, at: float | None = None) -> float:
        """A chunk's base level now, or at another time from its uses until then; -inf without any."""
        at = self.clock.time() if at is None else at
        uses = array("d", self.history(slots))
        uses = uses[: bisect_right(uses, at)]
        return float(_base_levels([uses], at, self.parameters)[0]) if uses else -math.inf

    def table(self) -> RowTable:
        levels = self._base_levels(np.arange(len(self))).tolist()
        described = zip(self._chunks, self._counts, levels, strict=True)
        return RowTable(
            [{**chunk, "uses": n, "base_level": level} for chunk, n, level in described], "Chunks"
        )

    def retrieve(
        self, slots: Chunk = NO_SLOTS, *, near: Chunk = NO_SLOTS, sources: Sequence[Hashable] = ()
    ) -> Retrieval:
        """The most active match, unless it is below the threshold. Of equals, the one stored first."""
        p = self.parameters
        candidates = self._candidates(slots, tuple(near))
        if not len(candidates):
            return self._result(None, -math.inf, 0.0, 0.0, 0.0)
        if _is_exact(p) and not (near or sources) and self._few(candidates):
            return self._retrieve_among_few(candidates)
        rows = _as_rows(candidates)
        terms = self._context(rows, near, sources)
        context = terms[0] + terms[1] + terms[2] if near or sources else terms[2]
        if len(rows) > FEW_USES:
            places, levels = self._contenders(rows, context)
        else:
            places, levels = np.arange(len(rows)), self._base_levels(rows)
        best = np.argmax(levels + context[places])
        place = places[best]
        return self._result(self._chunks[rows[place]], float(levels[best]), *(float(t[place]) for t in terms))

    def explain(
        self, slots: Chunk = NO_SLOTS, *, near: Chunk = NO_SLOTS, sources: Sequence[Hashable] = ()
    ) -> list[Retrieval]:
        """Every candidate of a request with all its terms, the most active first, whatever the threshold."""
        rows = _as_rows(self._candidates(slots, tuple(near)))
        terms = np.stack([self._base_levels(rows), *self._context(rows, near, sources)], axis=-1)
        found = [
            self._result(None, *values)._replace(chunk=self._chunks[row])
            for row, values in zip(rows.tolist(), terms.tolist(), strict=True)
        ]
        return sorted(found, key=lambda retrieval: -retrieval.activation)

    def blend(
        self, slot: str, slots: Chunk = NO_SLOTS, *, near: Chunk = NO_SLOTS, sources: Sequence[Hashable] = ()
    ) -> float | None:
        """The consensus value of a numeric slot among the matches that reach the threshold, if any do."""
        p = self.parameters
        rows = _as_rows(self._candidates(slots, (*near, slot)))
        levels = self._base_levels(rows) + sum(self._context(rows, near, sources))
        reached = levels >= p.threshold
        if not reached.any():
            return None
        values = np.array([self._chunks[row][slot] for row in rows[reached].tolist()], dtype=object)
        if not all(isinstance(value, int | float | np.number) for value in values):
            raise InputError(f"Only numbers can be blended, and the slot {slot!r} holds something else.")
        return float(
            activation.blend(values, levels[reached], p.temperature or math.sqrt(2) * p.noise or 1.0)
        )

    def _add(self, slots: Chunk) -> int:
        if not slots:
            raise InputError("A chunk needs at least one slot.")
        row = len(self._chunks)
        self._chunks.append(MappingProxyType(dict(slots)))
        self._uses.append(array("d"))
        self._counts.append(0)
        self._ceilings.append(math.inf)
        for pair in slots.items():
            self._holding.setdefault(pair, array("q")).append(row)
            self._having.setdefault(pair[0], array("q")).append(row)
        return row

    def _candidates(self, slots: Chunk, present: tuple[str, ...]) -> Sequence[int]:
        """The rows, ascending, that hold these values and have the `present` slots."""
        try:
            lists = [self._holding.get(pair, ()) for pair in slots.items()]
        except TypeError:
            raise _unhashable(slots) from None
        if present:
            lists += [self._having.get(slot, ()) for slot in present]
        if len(lists) < 2:
            return lists[0] if lists else range(len(self._chunks))
        shortest = min(lists, key=len)
        if len(shortest) <= FEW_USES:
            wanted, needed, chunks = slots.items(), set(present), self._chunks
            return [row for row in shortest if wanted <= chunks[row].items() and needed <= chunks[row].keys()]
        rows = _as_rows(shortest)
        for other in lists:
            if other is not shortest and len(other) < len(self._chunks):
                rows = rows[np.isin(rows, _as_rows(other), kind="table")]
        return array("q", rows.tobytes())

    def _few(self, rows: Sequence[int]) -> bool:
        return len(rows) <= FEW_USES and sum(map(self._counts.__getitem__, rows)) <= FEW_USES

    def _retrieve_among_few(self, rows: Sequence[int]) -> Retrieval:
        p, now = self.parameters, self.clock.time()
        power, best = -p.decay, (-math.inf, rows[0], -math.inf, 0.0)
        for row in rows:
            strength = noise = 0.0
            for at in self._uses[row]:
                strength += (now - at if now - at > MINIMUM_AGE else MINIMUM_AGE) ** power
            level = math.log(strength) + p.base_constant if strength else -math.inf
            if p.noise:
                draw = self.rng.random() or SMALLEST_DRAW
                noise = p.noise * math.log(draw / (1 - draw))
            if level + noise > best[0]:
                best = (level + noise, row, level, noise)
        return self._result(self._chunks[best[1]], best[2], 0.0, 0.0, best[3])

    def _contenders(self, rows: Rows, context: Floats) -> tuple[Rows, Floats]:
        """The places in `rows` that can win, and their base levels.

        A base level only falls until its chunk is used again, so the one last worked out is a ceiling. The
        favourite by those is worked out anew, and then only the chunks whose ceilings reach it.
        """
        p, now = self.parameters, self.clock.time()
        if now < self._ceilings_from[0] or p is not self._ceilings_from[1]:
            self._ceilings = array("d", [math.inf]) * len(self)
        self._ceilings_from = (now, p)
        ceilings = np.frombuffer(self._ceilings)
        hopes = (ceilings if len(rows) == len(self) else ceilings[rows]) + context
        favourite = hopes.argmax(axis=0, keepdims=True)
        levels = self._base_levels(rows[favourite])
        places = np.flatnonzero(hopes >= levels + context[favourite] - ROUNDING)
        if len(places) > 1:
            others = places[places != favourite]
            levels = np.insert(self._base_levels(rows[others]), np.searchsorted(others, favourite), levels)
        ceilings[rows[places]] = levels
        return places, levels

    def _raise_ceiling(self, row: int, now: float) -> None:
        """By the exact equation, a use adds no more than the strongest trace. The others must be worked out."""
        since, p = self._ceilings_from
        if _is_exact(p):
            strongest = p.base_constant - p.decay * math.log(MINIMUM_AGE)
            self._ceilings[row] = np.logaddexp(self._ceilings[row], strongest)
        else:
            self._ceilings[row] = _base_levels([self._uses[row]], now, p)[0]
            self._ceilings_from = (max(since, now), p)

    def _base_levels(self, rows: Rows) -> Floats:
        return _base_levels(
            list(map(self._uses.__getitem__, rows.tolist())), self.clock.time(), self.parameters
        )

    def _context(self, rows: Rows, near: Chunk, sources: Sequence[Hashable]) -> tuple[Floats, Floats, Floats]:
        """Spreading, mismatch and noise."""
        p, zeros = self.parameters, np.zeros(len(rows))
        spread = mismatch = noise = zeros
        if sources:
            strengths = [self._associations(rows, source) for source in sources]
            spread = activation.spreading(np.stack(strengths, axis=-1), p.attention)
        if near:
            similarities = [self._similarities(rows, slot, value) for slot, value in near.items()]
            mismatch = activation.partial_matching(np.stack(similarities, axis=-1), p.mismatch)
        if p.noise and len(rows):
            noise = activation.logistic_noise(self.rng, p.noise, len(rows))
        return spread, mismatch, noise

    def _associations(self, rows: Rows, source: Hashable) -> Floats:
        holders = Counter(row for slot in self._having for row in self._holding.get((slot, source), ()))
        slots = np.zeros(len(self._chunks))
        slots[list(holders)] = list(holders.values())
        return activation.association(1 + holders.total(), self.parameters.strength, slots[rows])

    def _similarities(self, rows: Rows, slot: str, wanted: Any) -> Floats:
        compare = self.parameters.similarity.get(slot, lambda a, b: -1.0)
        values = [self._chunks[row][slot] for row in rows.tolist()]
        alike = {value: 0.0 if value == wanted else compare(wanted, value) for value in set(values)}
        if not all(-1 <= similarity <= 0 for similarity in alike.values()):
            raise InputError(f"The similarity of the slot {slot!r} must lie between -1 and 0.")
        return np.array([alike[value] for value in values], dtype=np.float64)

    def _result(
        self, chunk: Chunk | None, level: float, spread: float, mismatch: float, noise: float
    ) -> Retrieval:
        p, total = self.parameters, level + spread + mismatch + noise
        if total < p.threshold or total == -math.inf:
            chunk, total = None, p.threshold if p.threshold > -math.inf else GIVING_UP
        exponent = -p.latency_exponent * total if p.latency_exponent else 0.0
        seconds = p.latency_factor * math.exp(min(exponent, LARGEST_EXPONENT))
        return Retrieval(chunk, seconds, level, spread, mismatch, noise)


def _is_exact(p: Parameters) -> bool:
    return p.recent is None and not p.spacing


def _base_levels(histories: "list[array[float]]", now: float, p: Parameters) -> Floats:
    if not histories:
        return np.zeros(0)
    if p.spacing:
        times = _padded(histories)
        levels = activation.base_level(now - times, activation.spacing_decays(times, p.spacing, p.decay))
    elif p.recent is None:
        levels = np.log(_strengths(histories, now, p.decay))
    else:
        counts, lifetimes = list(map(len, histories)), now - np.array([uses[0] for uses in histories])
        if p.recent:
            ages = now - _padded([uses[-p.recent :] for uses in histories])
            levels = activation.hybrid_base_level(ages, counts, lifetimes, p.decay)
        else:
            levels = activation.optimized_base_level(counts, lifetimes, p.decay)
    return levels + p.base_constant


def _strengths(histories: "list[array[float]]", now: float, decay: float) -> Floats:
    if len(histories) == 1:  # which may be long, and so is not copied
        return np.add.reduceat(activation.traces(now - np.frombuffer(histories[0]), decay), [0])
    counts = np.fromiter(map(len, histories), np.int64, len(histories))
    traces = activation.traces(now - np.frombuffer(b"".join(histories)), decay)
    return np.add.reduceat(traces, np.cumsum(counts) - counts)


def _key(slots: Chunk) -> frozenset[tuple[str, Any]]:
    try:
        return frozenset(slots.items())
    except TypeError:
        raise _unhashable(slots) from None


def _unhashable(slots: Chunk) -> InputError:
    return InputError(f"Slot values must be hashable, such as numbers, strings and tuples: {slots!r}.")


def _as_rows(rows: Sequence[int]) -> Rows:
    return np.arange(len(rows)) if isinstance(rows, range) else np.array(rows, dtype=np.int64)


def _padded(histories: Sequence[Sequence[float]]) -> Floats:
    times = np.full((len(histories), max(map(len, histories))), np.nan)
    for row, uses in zip(times, histories, strict=True):
        row[: len(uses)] = uses
    return times
