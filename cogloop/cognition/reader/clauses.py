"""The reader's opinion of a clause, for the grammar, which reads the values of orders itself."""

import math
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from cogloop.cognition.reader.example import NONE, Example
from cogloop.cognition.reader.forms import reading_of
from cogloop.language.marking import Phrasing, Proposal
from cogloop.language.reading import Odds
from cogloop.language.request_values import RequestValues
from cogloop.skills.plan import Call
from cogloop.store import codec

if TYPE_CHECKING:  # NumPy is not loaded until a clause is read
    from cogloop.cognition.reader.reader import RequestReader

MOST_PROPOSALS = 5
LEAST_PROPOSAL = 0.01


class Clauses:
    """It proposes `skills`, some of which are `orders`.

    `reader` gives the reader for a request, if there is one. It is used only while `lock` is held.
    """

    def __init__(
        self,
        skills: Collection[str],
        orders: Collection[str],
        reader: Callable[[RequestValues], "RequestReader | None"],
        lock: AbstractContextManager[Any],
    ) -> None:
        self._skills = {codec.dumps(Call(name)): name for name in skills}
        self._orders = {codec.dumps(Call(name)) for name in orders}
        self._reader, self._lock = reader, lock
        self._odds: Odds = ()

    def primed(self, odds: Odds) -> "Clauses":
        primed = copy(self)
        primed._odds = odds
        return primed

    def request_chance(self, text: str) -> float:
        with self._lock:
            reader = self._reader(request := reading_of(text))
            chances = reader.chances(request) if reader else {}
        return max((chance for form, chance in chances.items() if form != NONE), default=0.0)

    def order_chance(self, text: str) -> float | None:
        with self._lock:
            if (reader := self._reader(request := reading_of(text))) is None:
                return None
            return sum(chance for form, chance in reader.chances(request).items() if form in self._orders)

    def proposals(self, text: str) -> list[Proposal]:
        with self._lock:
            if (reader := self._reader(request := copy(reading_of(text)))) is None:
                return []
            request.odds = self._odds
            chances = reader.chances(request)
            likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_PROPOSALS]
            forms = [form for form in likeliest if form in self._skills and chances[form] >= LEAST_PROPOSAL]
            # A skill that has nothing to work on must not take the place of a frame's reading.
            forms = [form for form in forms if dict(self._odds).get(self._skills[form], 1) >= 1]
            return [self._proposal(reader, request, form, chances[form]) for form in forms]

    def _proposal(
        self, reader: "RequestReader", request: RequestValues, form: str, chance: float
    ) -> Proposal:
        phrasing = _phrasing(tuple(reader.examples[number] for number in reader.repertoires[form].members))

        def given(values: Sequence[tuple[int, int]]) -> tuple[float, dict[str, Any]]:
            """The words of a title or a message say little of the action, so it is chosen once more without them."""
            hidden = {at for start, end in values for at in request.within(start, end)}
            with self._lock:
                again, (chosen, _) = reader.chances(request, hidden), reader.with_fixed(request, form, hidden)
            return math.sqrt(chance * again[form]), {name: codec.loads(value) for name, value in chosen.fixed}

        return Proposal(self._skills[form], phrasing, given)


@lru_cache(maxsize=128)
def _phrasing(examples: tuple[Example, ...]) -> Phrasing:
    return Phrasing((example.text, example.spans, dict(example.fixed)) for example in examples)
