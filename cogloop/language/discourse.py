"""What the dialogue has been about. A pronoun stands for the most active thing of a kind that fits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from cogloop.language.slots import Kind
from cogloop.language.vocabulary import Vocabulary
from cogloop.memory.activation import MINIMUM_AGE, base_level
from cogloop.text.times import Interval

CAPACITY = 200
TURNS_IN_MIND = 8
"""A thing that has not come up for this long is no longer what "it" means."""
STEP = 0.02
"""How much older each less salient group of one turn counts as, in turns."""


@dataclass
class _Trace:
    item: Any
    kind: Kind
    uses: list[tuple[int, int]] = field(default_factory=list)
    """The turn, and the group within it."""


class Discourse:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._traces: list[_Trace] = []
        self._turn = 0

    def note(self, *groups: Iterable[Any]) -> None:
        """One turn's things, the most salient group first. The members of a group are equally so."""
        kinded = [
            [(i, k) for i in group if (k := self._vocabulary.kind_of(i))][:CAPACITY] for group in groups
        ]
        self._turn += 1
        for place, group in enumerate(filter(None, kinded)):
            for item, kind in group:
                trace = next((t for t in self._traces if t.item == item), None) or _Trace(item, kind)
                if not trace.uses or trace.uses[-1][0] < self._turn:
                    trace.uses.append((self._turn, place))
                    self._traces = [*(t for t in self._traces if t is not trace), trace]
        self._traces = [t for t in self._traces if self._turn - t.uses[-1][0] < TURNS_IN_MIND]

    def focus(self, kinds: Sequence[Kind]) -> list[Any]:
        """The most active thing of these kinds, with those that came up together with it."""
        best = self._most_active(kinds)
        if best is None:
            return []
        return [t.item for t in self._traces if t.kind is best.kind and t.uses[-1] == best.uses[-1]]

    def rank(self, kinds: Sequence[Kind]) -> float | None:
        """How far back the focus of these kinds lies: 0 for the most salient group of the latest turn."""
        best = self._most_active(kinds)
        if best is None:
            return None
        latest = max(trace.uses[-1][0] for trace in self._traces)
        return latest - best.uses[-1][0] + STEP * best.uses[-1][1]

    @property
    def day(self) -> Interval | None:
        """The day of the things that were last talked about, if they share one."""
        for kind in (kind for kind in self._vocabulary.kinds if kind.entity.ahead and kind.entity.time):
            moments = [getattr(item, kind.entity.time or "", None) for item in self.focus([kind])]
            days = {
                m.replace(hour=0, minute=0, second=0, microsecond=0)
                for m in moments
                if isinstance(m, datetime)
            }
            if len(days) == 1:
                return Interval(start := days.pop(), start + timedelta(days=1), "day")
        return None

    def _most_active(self, kinds: Sequence[Kind]) -> _Trace | None:
        fitting = [trace for trace in self._traces if trace.kind in kinds]
        latest = max((trace.uses[-1][0] for trace in fitting), default=0)

        def activation(trace: _Trace) -> float:
            ages = [MINIMUM_AGE + 100 * (latest - turn) + 10 * STEP * place for turn, place in trace.uses]
            return float(base_level(ages))

        return max(fitting, key=activation, default=None)
