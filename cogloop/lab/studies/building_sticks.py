"""Building a stick of a given length from three others, by overshooting or by undershooting.

Each problem is one run of an agent, on a simulated clock. The two strategies are operations that expect to
reach the goal. One that does not is a surprise: the cycle drops its work, counts the failure in procedural
memory and plans again. The choice weighs those success estimates against how near the first stick comes.
"""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel

from cogloop.cognition.agent import Agent
from cogloop.cognition.workflow import Workflow
from cogloop.errors import CogloopError
from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation
from cogloop.skills.skill import Context
from cogloop.store.clock import SimulatedClock

# The short, long and middling sticks, and the goal, in pixels.
PROBLEMS = (
    (15, 250, 55, 125), (10, 155, 22, 101), (14, 200, 37, 112), (22, 200, 32, 114), (10, 243, 37, 159),
    (22, 175, 40, 73), (15, 250, 49, 137), (10, 179, 32, 105), (20, 213, 42, 104), (14, 237, 51, 116),
    (12, 149, 30, 72), (14, 237, 51, 121), (22, 200, 32, 114), (14, 200, 37, 112), (15, 250, 55, 125),
)  # fmt: skip
MOVE_S = 2.0
"""Assumed: the time to place one stick."""


class Sticks(BaseModel):
    short: int
    long: int
    middling: int
    goal: int
    length: int = 0


def participant(rng: np.random.Generator, nearness: float, history: float, noise: float) -> list[bool]:
    """Whether each problem was begun with the long stick."""

    def choose(state: Sticks, strategies: Sequence[str]) -> str:
        first = {"overshoot": state.long, "undershoot": state.middling}
        utilities = [
            history * agent.procedural.estimate(f"sticks.{name}").mean
            - nearness * abs(state.goal - first[name]) / 100
            for name in strategies
        ]
        return strategies[int(np.argmax(utilities + activation.logistic_noise(rng, noise, len(strategies))))]

    workflow = Workflow("sticks", Sticks, done=_is_built, planner=choose)
    for strategy in (overshoot, undershoot):
        workflow.operation(expect=lambda result: _is_built(result))(strategy)
    agent = Agent(workflows=[workflow], clock=SimulatedClock(), without=["memory"])
    overshot = []
    for short, long, middling, goal in PROBLEMS:
        outcome = agent.run(workflow.goal(Sticks(short=short, long=long, middling=middling, goal=goal)))
        if outcome.status != "done":
            raise CogloopError(f"A simulated participant gave up: {outcome.reply}")
        overshot.append(outcome.skills[0] == "sticks.overshoot")
    return overshot


def overshoot(state: Sticks, context: Context) -> None:
    """Start with the long stick, and cut it down."""
    _build(state, state.long, context)


def undershoot(state: Sticks, context: Context) -> None:
    """Start with the middling stick, and add to it."""
    _build(state, state.middling, context)


def _build(state: Sticks, first: int, context: Context) -> None:
    """Keep closing the gap with the longest stick that fits in it."""
    stick = first
    while stick:
        context.clock.sleep(MOVE_S)
        state.length += stick if state.length < state.goal else -stick
        gap = abs(state.goal - state.length)
        stick = next((size for size in (state.middling, state.short) if size <= gap), 0)


def _is_built(state: Sticks) -> bool:
    return state.length == state.goal


def simulate(people: Population, design: Design, nearness: float, history: float, noise: float) -> Scores:
    overshot = np.array([participant(rng, nearness, history, noise) for rng in people.streams])
    return {"percent_overshoot": 100.0 * overshot[:, design["problem"] - 1]}


study = Study(
    "building_sticks",
    simulate,
    DATA / "building_sticks.csv",
    conditions=["problem"],
    parameters={"nearness": Free(8.1, 0.0, 20.0), "history": Free(9.3, 0.0, 25.0), "noise": 1.0},
    participants=400,
    batch=25,
    title="Strategy follows both appearances and past success",
    citation="Lovett, M. C., & Anderson, J. R. (1996). History of success and current context in problem"
    " solving. Cognitive Psychology, 31, 168-217.",
    provenance=TUTORIAL.format(unit=6),
)
