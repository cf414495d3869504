"""The BabyAI agent. A mission's verbs are skills with needs; what does not hold becomes a sub-goal.

Nothing here says when to explore, unlock a door or clear the way. The planner works that out from the conditions,
and again whenever the senses show that things are not as it hoped.
"""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from cogloop import Agent, Domain, Entity, Limits, Outcome, SimulatedClock, Skill, skill
from cogloop.lab.worlds.babyai.maze import DROP, PICK_UP, TOGGLE, WAIT, Maze, beside
from cogloop.lab.worlds.babyai.things import UNKNOWN, MazeThing, Place
from cogloop.lab.worlds.world import World
from cogloop.memory import DeclarativeMemory, Parameters

PATIENT = Limits(fruitless=20, repeats=20)
"""To look for a thing and find the way blocked, several times over, is no reason to give up."""


class BabyAI:
    """A player, with a new `agent` for each episode. `recall` is for its memory, and `options` are `Agent`'s."""

    def __init__(self, recall: Parameters | None = None, **options: Any) -> None:
        self._recall = recall
        self._options = {"limits": PATIENT, "without": ["habits", "episodes"], **options}
        self.outcomes: list[Outcome] = []
        """Of the last episode."""

    def __call__(self, world: World) -> None:
        memory = DeclarativeMemory(self._recall, clock=SimulatedClock())
        mind = Explorer(Maze(world, memory))
        missions = Domain(
            "missions",
            vocabulary=Path(__file__).with_name("missions.yaml"),
            entities=[Entity(MazeThing, resolve=skill(mind.think_of))],
            skills=mind.skills(),
        )
        self.agent = Agent(domains=[missions], senses=mind.senses, memory=memory, **self._options)
        # The grammar has no "after you", so each side of it is a request of its own.
        requests = reversed(world.observation["mission"].split(" after you "))
        self.outcomes = [self.agent.run(request) for request in requests if not world.over]


class Explorer:
    """The skills and the senses, for one episode."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._wanted: list[MazeThing] = []

    def skills(self) -> list[Skill]:
        """The first four are a mission's verbs. The others hope to bring a thing in reach."""
        in_reach, free, holding = "{thing} in reach", "hands free", "holding {thing}"
        unlocked = "{thing} not locked"
        return [
            skill(self.go_to, needs=in_reach),
            skill(self.open_door, needs=[in_reach, unlocked]),
            skill(self.pick_up, needs=[in_reach, free], gives=holding, removes=[in_reach, free]),
            skill(self.put_next_to, needs=[holding, "{other} in reach"], removes=holding),
            skill(self.put_down, needs=holding, gives=[in_reach, free], removes=holding),
            skill(self.explore, needs=["{thing} not seen", "unknown in reach"], gives=in_reach),
            skill(self.clear_way, needs=["{thing} blocked", free], gives=in_reach),
            skill(self.unlock, needs=["{key} unlocks {thing}", "holding {key}"], gives=[in_reach, unlocked]),
        ]

    def senses(self, expected: frozenset[str]) -> Iterator[str]:
        """What memory says of the things that are wanted, of the unknown, and of the keys that those call for."""
        maze, things = self._maze, [*self._wanted, UNKNOWN]
        yield f"holding {maze.held.colour} {maze.held.kind}" if maze.held else "hands free"
        for thing in things:
            route = maze.route_to(thing)
            if maze.holds(thing):
                yield f"holding {thing}"
            elif route is None:
                yield f"{thing} not seen"
            if route and not route.obstacle:
                yield f"{thing} in reach"
            if route and route.obstacle and not route.key:
                yield f"{thing} blocked"
            if route and route.key:
                yield f"{route.key} unlocks {thing}"
                if route.key not in things:
                    things.append(route.key)
            elif thing.kind == "door":
                yield f"{thing} not locked"

    def think_of(self, kind: str, colour: str = "", side: str = "") -> MazeThing:
        """Bear in mind a thing that the mission speaks of, beside the one before. It may not have been seen yet."""
        self._wanted = [*self._wanted[-1:], MazeThing(colour=colour, kind=kind, side=side)]
        return self._wanted[-1]

    def go_to(self, thing: MazeThing) -> None:
        """Go and face a thing."""
        self._maze.follow(route := self._maze.route_to(thing))
        if route and not route.actions:  # the world judges only after an action
            self._maze.act(WAIT)

    def open_door(self, thing: MazeThing) -> None:
        """Open a door, after closing it if it is open."""
        self._maze.follow(self._maze.route_to(thing))
        if self._maze.cell(self._maze.pose.ahead).state == "open":
            self._maze.act(TOGGLE)
        self._maze.act(TOGGLE)

    def pick_up(self, thing: MazeThing) -> None:
        """Pick a thing up."""
        self._maze.follow(self._maze.route_to(thing))
        self._maze.act(PICK_UP)

    def put_next_to(self, thing: MazeThing, other: MazeThing) -> None:
        """Put what is held next to another thing."""
        maze, shows = self._maze, self._maze.shows(other)
        maze.follow(maze.route(lambda place: self._is_floor(place) and any(map(shows, beside(place)))))
        maze.act(DROP)

    def put_down(self, thing: MazeThing) -> None:
        """Put what is held where it is in nobody's way, or else wherever there is room."""
        aside = self._maze.route(self._is_out_of_the_way)
        self._maze.follow(aside if aside and not aside.obstacle else self._maze.route(self._is_floor))
        self._maze.act(DROP)

    def explore(self, thing: MazeThing) -> None:
        """Look at the nearest unknown place, and so on, until the thing is seen or no such place is in reach."""
        while not self._maze.route_to(thing):
            route = self._maze.route_to(UNKNOWN)
            if route is None or route.obstacle:
                return
            self._maze.follow(route, until_seen=True)

    def clear_way(self, thing: MazeThing) -> None:
        """Move the first obstacle on the way to a thing."""
        self.pick_up(thing)  # its route ends at the obstacle
        self.put_down(thing)

    def unlock(self, thing: MazeThing, key: MazeThing) -> None:
        """Unlock the door that is a thing, or that is on the way to it."""
        self._maze.follow(self._maze.route_to(thing))
        self._maze.act(TOGGLE)

    def _is_floor(self, place: Place) -> bool:
        return self._maze.cell(place).kind == "floor"

    def _is_out_of_the_way(self, place: Place) -> bool:
        """Whether it is floor, with only floor and walls around it."""
        around = product(range(place[0] - 1, place[0] + 2), range(place[1] - 1, place[1] + 2))
        kinds = {self._maze.cell(each).kind for each in around}
        return self._is_floor(place) and kinds <= {"floor", "wall"}
