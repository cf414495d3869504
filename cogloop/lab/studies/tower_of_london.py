"""Moving three balls between pegs that hold three, two and one, to match a picture in the fewest moves.

The participant puts both pictures in mind, and looks ahead with the planner's search, one imagined board at a time.
Moves that seem to put a ball in its place are imagined first. After a few boards the search stops, and they go to
the best one, and look ahead again from there. So planning time levels off, and long problems take extra moves.
"""

from collections.abc import Iterator
from itertools import islice, permutations
from typing import ClassVar

import numpy as np

from cogloop.cognition.lookahead.uniform_cost import nearest_first, path_to
from cogloop.cognition.workflow import Workflow
from cogloop.lab.data import Design
from cogloop.lab.participants.participant import PERSON, Mind, Participant, Symbol
from cogloop.lab.population import Population
from cogloop.lab.studies import BATTERY, DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.skills.skill import Context

Board = tuple[str, ...]
"""The balls on each peg, from the bottom."""

HEIGHTS = (3, 2, 1)
START: Board = ("rg", "b", "")
GOALS: dict[int, list[Board]] = {
    2: [("", "br", "g"), ("r", "g", "b")],
    3: [("rb", "g", ""), ("r", "gb", "")],
    4: [("gr", "b", ""), ("b", "gr", ""), ("gb", "", "r"), ("", "gb", "r")],
    5: [("br", "g", ""), ("b", "g", "r"), ("grb", "", ""), ("gbr", "", "")],
}
"""The experiment's twelve problems, by their fewest moves."""
IMAGINING_S = PERSON.cycle_seconds + PERSON.look_seconds + PERSON.hold_seconds
"""For one board: choosing a move, looking at its ball, and changing the mental picture."""


def moves(board: Board) -> dict[str, Board]:
    """Each move, as `from>to`, with the board after it."""
    after = {}
    for source, target in permutations(range(len(board)), 2):
        if board[source] and len(board[target]) < HEIGHTS[target]:
            pegs = list(board)
            pegs[source], pegs[target] = board[source][:-1], board[target] + board[source][-1]
            after[f"{source}>{target}"] = tuple(pegs)
    return after


def misplaced(board: Board, goal: Board) -> int:
    """How many balls are not in their place, or lie on one that is not."""
    pegs = zip(board, goal, strict=True)
    return sum(not wanted.startswith(peg[: height + 1]) for peg, wanted in pegs for height in range(len(peg)))


class Planning(Mind):
    lasting: ClassVar = ("plan",)

    held: int = 0
    """How many of the pegs that were seen are in the mental picture."""
    plan: tuple[str, ...] = ()


def instructed(pull: float, span: float, noise: float, rng: np.random.Generator) -> Participant[Planning]:
    def knowledge(task: Workflow[Planning]) -> None:
        @task.operation(when=lambda state: state.plan and state.key is None)
        def move(state: Planning) -> None:
            state.key, state.plan = state.plan[0], state.plan[1:]

        @task.operation(module="imagination", when=lambda state: state.held < len(state.seen))
        def hold(state: Planning, context: Context) -> None:
            context.clock.sleep(PERSON.hold_seconds)
            state.held += 1

        @task.operation(
            module="imagination", when=lambda state: not (state.unseen or state.plan or state.key)
        )
        def look_ahead(state: Planning, context: Context) -> None:
            pegs = tuple(map(str, state.seen.values()))
            board, goal = pegs[:3], pegs[3:]

            def imagined(before: Board) -> Iterator[tuple[str, float, Board]]:
                for name, after in moves(before).items():
                    setback = pull * (misplaced(after, goal) - misplaced(before, goal))
                    yield name, float(np.exp(setback + rng.logistic(0, noise))), after

            parents: dict[Board, tuple[Board, str]] = {}
            boards = []
            for each, _ in islice(nearest_first([board], imagined, parents), 1, 1 + int(span + rng.random())):
                context.clock.sleep(IMAGINING_S)
                boards.append(each)
                if each == goal:
                    break
            state.plan = tuple(path_to(min(boards, key=lambda each: misplaced(each, goal)), parents))

    return Participant(Planning, knowledge, rng=rng)


def attempt(person: Participant[Planning], goal: Board, fewest: int) -> tuple[float, bool]:
    """The time to the first move, and whether the goal is reached in the fewest moves."""
    board, seconds = START, []
    person.mind = Planning()
    for _ in range(fewest):
        pegs: dict[str, Symbol] = {f"peg {place}": peg for place, peg in enumerate(board + goal)}
        response = person.trial(pegs)
        board = moves(board)[str(response.key)]
        seconds.append(response.seconds)
    return seconds[0], board == goal


def simulate(people: Population, design: Design, pull: float, span: float, noise: float) -> Scores:
    def session(rng: np.random.Generator) -> Scores:
        person, cells = instructed(pull, span, noise, rng), []
        for fewest in design["min_moves"].tolist():
            cells.append(np.mean([attempt(person, goal, fewest) for goal in GOALS[fewest]], axis=0))
        return dict(zip(("rt_s", "accuracy"), np.transpose(cells), strict=True))

    return people.each(session)


study = Study(
    "tower_of_london",
    simulate,
    DATA / "tower_of_london.csv",
    conditions=["min_moves"],
    parameters={
        "pull": Free(0.6, 0.0, 3.0),
        "span": Free(7.6, 2.0, 12.0),
        "noise": Free(0.345, 0.0, 2.0),
    },
    participants=200,
    batch=10,
    title="Planning time grows with a problem's length, and then levels off",
    citation=BATTERY["citation"],
    provenance=BATTERY["provenance"],
)
