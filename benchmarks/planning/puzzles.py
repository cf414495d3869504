"""Puzzles as skills. The agent's word is not taken: a `Puzzle` keeps the true state."""

from collections.abc import Iterable
from itertools import pairwise, permutations
from random import Random
from typing import Any

from cogloop import Agent, Goal, Outcome, Skill, skill


class Puzzle:
    """`pose` sets a problem, and the skills that `action` makes then work on its state."""

    def __init__(self) -> None:
        self.state: set[str] = set()
        self.skills: list[Skill] = []

    def action(self, name: str, needs: Iterable[str], gives: Iterable[str], removes: Iterable[str]) -> None:
        def act() -> None:
            self._apply(made, {})

        made = skill(act, name=name, effect=True, needs=[*needs], gives=[*gives], removes=[*removes])
        self.skills.append(made)

    def agent(self, **options: Any) -> Agent:
        return Agent(self.skills, approve=lambda call: True, **options)

    def solve(self, agent: Agent, given: Iterable[str], wanted: Iterable[str]) -> Outcome:
        self.state, wanted = set(given), sorted(wanted)
        outcome = agent.run(Goal("the puzzle", conditions=wanted, given=sorted(self.state)))
        if outcome.status == "done" and not self.state.issuperset(wanted):
            raise AssertionError("The agent said that it was done, with the goal unmet.")
        return outcome

    def _apply(self, action: Skill, arguments: dict[str, str]) -> None:
        needs, gives, removes = action.conditions(arguments)
        if not needs <= self.state:
            raise SystemExit(f"The agent called {action.name}, which does not apply.")
        self.state = (self.state - removes) | gives


class Hanoi(Puzzle):
    """One skill for each move of a disc from one thing to another. Discs are numbered from the smallest."""

    def __init__(self, discs: int) -> None:
        super().__init__()
        self._discs = [f"disc{n}" for n in range(discs)]
        for n, disc in enumerate(self._discs):
            for source, target in permutations([*self._discs[n + 1 :], "left", "middle", "right"], 2):
                before, after = (
                    [f"{disc} on {source}", f"{target} clear"],
                    [f"{disc} on {target}", f"{source} clear"],
                )
                self.action(f"move_{disc}_{source}_{target}", [*before, f"{disc} clear"], after, before)

    def move_tower(self, agent: Agent, source: str = "left", target: str = "right") -> Outcome:
        clear = [f"{each} clear" for each in {"disc0", "left", "middle", "right"} - {source}]
        return self.solve(agent, [*_tower(*self._discs, source), *clear], _tower(*self._discs, target))


class Blocks(Puzzle):
    """The blocks world, in two skills whose conditions name their arguments."""

    def __init__(self) -> None:
        super().__init__()
        held, placed = (
            ["holding {block}", "{under} clear"],
            ["{block} on {under}", "{block} clear", "hand empty"],
        )

        def take(block: str, under: str) -> None:
            self._apply(self.skills[0], {"block": block, "under": under})

        def put(block: str, under: str) -> None:
            self._apply(self.skills[1], {"block": block, "under": under})

        self.skills = [
            skill(take, effect=True, needs=placed, gives=held, removes=placed),
            skill(put, effect=True, needs=held, gives=placed, removes=held),
        ]

    def restack(self, agent: Agent, random: Random, blocks: int = 5, spots: int = 3) -> Outcome:
        """From one random arrangement to another, of blocks and spots with names that are new each time."""
        names = [
            f"{kind}{random.getrandbits(32)}"
            for kind, count in (("block", blocks), ("spot", spots))
            for _ in range(count)
        ]
        start, end = (_stacks(names[:blocks], names[blocks:], random) for _ in range(2))
        given = [
            *(each for stack in start for each in _tower(*stack)),
            *(f"{stack[0]} clear" for stack in start),
        ]
        return self.solve(agent, [*given, "hand empty"], (each for stack in end for each in _tower(*stack)))


def _stacks(blocks: list[str], spots: list[str], random: Random) -> list[list[str]]:
    stacks = [[spot] for spot in spots]
    for block in random.sample(blocks, len(blocks)):
        random.choice(stacks).insert(0, block)
    return stacks


def _tower(*downwards: str) -> list[str]:
    return [f"{upper} on {lower}" for upper, lower in pairwise(downwards)]


def searched(outcome: Outcome) -> int:
    """The states that its searches judged."""
    return sum(event.data["states"] for event in outcome.trace if event.kind == "lookahead")
