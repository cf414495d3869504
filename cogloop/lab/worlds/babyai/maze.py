"""The agent's body: it acts, puts what it sees in memory, and finds routes through what it remembers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from cogloop.cognition.lookahead.uniform_cost import nearest_first, uniform_cost
from cogloop.lab.worlds.babyai.things import (
    COLOURS,
    KINDS,
    PORTABLE,
    SIDES,
    STATES,
    MazeCell,
    MazeThing,
    Place,
)
from cogloop.lab.worlds.world import World
from cogloop.memory.chunks import DeclarativeMemory
from cogloop.skills.signals import Declined

LEFT, RIGHT, FORWARD, PICK_UP, DROP, TOGGLE, WAIT = range(7)
HEADINGS = list(SIDES.values())

# What a route pays to enter a cell. It finishes a room before it opens a door, and takes any free way
# before one with a thing to move. A locked door is its last resort.
OPEN, CLOSED, BLOCKED, LOCKED = 1, 8, 1_000, 100_000


class Pose(NamedTuple):
    place: Place
    heading: int

    @property
    def ahead(self) -> Place:
        return beside(self.place)[self.heading]


class Route(NamedTuple):
    """The actions that lead to facing the `target`, or if there is an `obstacle` on the way, to facing that."""

    actions: Sequence[int]
    target: Place
    obstacle: bool
    key: MazeThing | None
    """What opens the door that it ends at, if that is locked."""


class Maze:
    def __init__(self, world: World, memory: DeclarativeMemory) -> None:
        self._world = world
        self._memory = memory
        self.pose = Pose((0, 0), 0)
        self.held: MazeCell | None = None
        self.cell = cache(self._recall)
        """What memory says of a place. It is asked anew after each action."""
        self._look()

    def act(self, action: int) -> None:
        if self._world.over:
            raise Declined("The episode is over.")
        self._world.step(action)
        self._memory.clock.sleep(1)
        if action == PICK_UP:
            self.held = self.cell(self.pose.ahead)
        elif action == DROP and self.held:
            self._learn(self.pose.ahead, self.held)
            self.held = None
        self.pose = _after(self.pose, action)
        self._look()

    def follow(self, route: Route | None, until_seen: bool = False) -> None:
        """To its end, or only until its target is seen. Doors are opened on the way."""
        if route is None:
            raise Declined("There is no way there.")
        for action in route.actions:
            if until_seen and self.cell(route.target).kind != "unknown":
                return
            if action == FORWARD and self.cell(self.pose.ahead).state == "closed":
                self.act(TOGGLE)
            self.act(action)

    def route(self, is_target: Callable[[Place], bool]) -> Route | None:
        """The cheapest to any target."""
        moves = uniform_cost(self.pose, self._moves, lambda pose: is_target(pose.ahead)).plan
        if moves is None:
            return None
        poses = list(accumulate(moves, _after, initial=self.pose))
        free = list(takewhile(lambda pose: self._price(pose.place) < BLOCKED, poses))
        end = self.cell(free[-1].ahead)
        key = MazeThing(colour=end.colour, kind="key") if end.state == "locked" else None
        return Route(moves[: len(free) - 1], poses[-1].ahead, len(free) < len(poses), key)

    def route_to(self, thing: MazeThing) -> Route | None:
        return self.route(self.shows(thing))

    def shows(self, thing: MazeThing) -> Callable[[Place], bool]:
        """The test of whether the thing is at a place."""
        room = self._first_room() if thing.side else set()
        return lambda place: thing.fits(self.cell(place), room)

    def holds(self, thing: MazeThing) -> bool:
        return self.held is not None and thing.fits(self.held, self._first_room())

    def _first_room(self) -> set[Place]:
        """The part of it that is known, with its walls and doors."""

        def spread(place: Place) -> Iterator[tuple[None, float, Place]]:
            inside = self.cell(place).kind in ("floor", *PORTABLE)
            return ((None, 1, other) for other in beside(place) if inside)

        return {place for place, _ in nearest_first([(0, 0)], spread, {})}

    def _moves(self, pose: Pose) -> Iterator[tuple[int, float, Pose]]:
        for action, price in ((FORWARD, self._price(pose.ahead)), (LEFT, OPEN), (RIGHT, OPEN)):
            if price:
                yield action, price, _after(pose, action)

    def _price(self, place: Place) -> int:
        """Zero if there is no entering."""
        kind, _, state, _ = self.cell(place)
        if kind in ("floor", "door"):
            return {"open": OPEN, "closed": CLOSED, "locked": LOCKED}[state]
        return BLOCKED if kind in PORTABLE else 0

    def _look(self) -> None:
        """The agent is at the middle of its view's near edge, where it sees what it holds and not the floor."""
        self.cell.cache_clear()
        view = self._world.observation["image"].tolist()
        (x, y), heading = self.pose
        (ahead_x, ahead_y), (right_x, right_y) = HEADINGS[heading], HEADINGS[(heading + 1) % 4]
        for right, column in enumerate(view, -(len(view) // 2)):
            for ahead, (kind, colour, state) in enumerate(reversed(column)):
                place = (x + ahead * ahead_x + right * right_x, y + ahead * ahead_y + right * right_y)
                seen = MazeCell(KINDS[kind], COLOURS[colour], STATES[state], place)
                if place == self.pose.place:
                    seen = (
                        self.cell(place) if self.cell(place).kind == "door" else MazeCell("floor", COLOURS[0])
                    )
                if seen.kind != "unknown" and seen[:3] != self.cell(place)[:3]:
                    self._learn(place, seen)

    def _learn(self, place: Place, cell: MazeCell) -> None:
        """Each sighting is a chunk of its own, so the latest of a place is the most active."""
        self._memory.learn({"place": place, "time": self._memory.clock.time(), **cell._asdict()})
        self.cell.cache_clear()

    def _recall(self, place: Place) -> MazeCell:
        chunk = self._memory.retrieve({"place": place}).chunk
        return MazeCell(*(chunk[slot] for slot in MazeCell._fields)) if chunk else MazeCell()


def beside(place: Place) -> list[Place]:
    return [(place[0] + x, place[1] + y) for x, y in HEADINGS]


def _after(pose: Pose, action: int) -> Pose:
    turn = {LEFT: -1, RIGHT: 1}.get(action, 0)
    return Pose(pose.ahead if action == FORWARD else pose.place, (pose.heading + turn) % 4)
