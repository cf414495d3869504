"""The one search of the grammar: lay parts end to end, in any order that a rule admits."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum, auto
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

State = TypeVar("State", bound=Hashable)
BEAM = 20


class Side(Enum):
    """Where a part may stand: in a noun phrase from its head, and in a clause from its verb."""

    ANYWHERE = auto()
    BEFORE = auto()
    AFTER = auto()
    MESSAGE = auto()
    """After the verb, and it ends the clause: a message that is not quoted."""
    BARE_MESSAGE = auto()
    """The same with no marker, so it must also follow the person whom it is for."""
    TRAILING = auto()
    """Anywhere, and even after a message."""
    FRONTED = auto()
    """An object that stands first: "the review must move"."""
    REPORTED = auto()
    """The same in a report, which needs a request after it: "the review has moved to 4, please update it"."""


ANYWHERE, BEFORE, AFTER, MESSAGE, BARE_MESSAGE, TRAILING, FRONTED, REPORTED = Side


class Part(NamedTuple):
    start: int
    end: int
    cost: float
    role: str = ""
    value: Any = None
    side: Side = ANYWHERE


class Path(NamedTuple):
    end: int
    cost: float
    parts: tuple[Part, ...]
    state: Any

    def values(self, role: str) -> list[Any]:
        return [part.value for part in self.parts if part.role == role]

    def value(self, role: str) -> Any:
        return next((part.value for part in self.parts if part.role == role), None)


def paths(
    start: int,
    state: State,
    parts_at: Callable[[int], Iterable[Part]],
    step: Callable[[State, Part], State | None],
) -> Iterator[Path]:
    """The cheapest path to each position in each state. `step` gives the next state, or None to refuse."""
    beams: dict[int, dict[State, Path]] = {start: {state: Path(start, 0.0, (), state)}}
    while beams:
        at = min(beams)
        best = sorted(beams.pop(at).values(), key=attrgetter("cost"))[:BEAM]
        yield from best
        for part in parts_at(at):
            for path in best:
                following = step(path.state, part)
                if following is None:
                    continue
                beam, cost = beams.setdefault(part.end, {}), path.cost + part.cost
                if following not in beam or cost < beam[following].cost:
                    beam[following] = Path(part.end, cost, (*path.parts, part), following)


def cheapest(parts: Iterable[Part]) -> list[Part]:
    """The cheapest part of each extent, role and side."""
    best: dict[tuple[int, str, Side], Part] = {}
    for part in parts:
        key = part.end, part.role, part.side
        if key not in best or part.cost < best[key].cost:
            best[key] = part
    return list(best.values())
