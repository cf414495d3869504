"""A real agent as the participant in a task of choices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import BaseModel

from cogloop.cognition.agent import Agent
from cogloop.cognition.guards import Limits
from cogloop.cognition.outcome import Outcome
from cogloop.cognition.profile import Profile
from cogloop.cognition.workflow import Workflow
from cogloop.errors import CogloopError, InputError
from cogloop.lab.choices.architecture import ARCHITECTURE
from cogloop.lab.choices.fitted import load_fit
from cogloop.lab.choices.prediction import draws_from
from cogloop.lab.choices.tasks import TASKS
from cogloop.lab.choices.trials import Integers, Trials
from cogloop.lab.choices.world import Schedule, simulate, trials_in
from cogloop.lab.population import Population
from cogloop.lab.study import check_names
from cogloop.memory.activation import Floats
from cogloop.skills.skill import Context
from cogloop.store.clock import SimulatedClock


class Progress(BaseModel):
    trial: int
    given: tuple[int, ...] = ()
    """The responses of this trial so far."""
    end: int


class Sitter:
    """A real agent in a world of choices. It has a skill for each response, and each block is one run."""

    def __init__(self, world: Schedule, parameters: Mapping[str, float], seed: int = 0) -> None:
        self._world, self._steps = world, world.pays.ndim - 1
        self._responses: list[tuple[int, ...]] = []
        self._choosing = Workflow(
            "choices",
            Progress,
            done=lambda at: at.trial == at.end,
            planner="utility",
            situation=self._situation,
        )
        for option in range(world.pays.shape[-1]):
            self._choosing.operation(name=f"response_{option}")(self._giving(option))
        self.agent = Agent(
            workflows=[self._choosing],
            profile=Profile(guards=(), breakers=False, time_cost=0.0, **parameters),
            limits=Limits(ticks=self._steps * len(world.pays) + 2),
            clock=SimulatedClock(),
            without=["episodes"],
            seed=seed,
        )
        self.outcomes: list[Outcome] = []

    def sit(self) -> Integers:
        """The responses, as trials by steps."""
        ends = [*np.flatnonzero(np.diff(self._world.blocks)) + 1, len(self._world.blocks)]
        for end in ends:
            outcome = self.agent.run(self._choosing.goal(Progress(trial=len(self._responses), end=end)))
            if outcome.status != "done":
                raise CogloopError(f"The agent could not finish a block: {outcome.reply}")
            self.outcomes.append(outcome)
        return np.array(self._responses)

    def _situation(self, at: Progress) -> int:
        if self._world.leads_to is not None and at.given:
            return int(self._world.leads_to[at.trial, at.given[0]])
        return int(self._world.situations[at.trial])

    def _giving(self, option: int) -> Callable[[Progress, Context], dict[str, Any]]:
        def give(state: Progress, context: Context) -> dict[str, Any]:
            given = (*state.given, option)
            if len(given) < self._steps:
                return {"given": given}
            self._responses.append(given)
            context.reward(float(self._world.pays[state.trial][given]))
            return {"trial": state.trial + 1, "given": ()}

        return give


def respond(
    people: Population,
    world: Callable[[np.random.Generator], Schedule],
    parameters: Mapping[str, float],
    agents: bool = False,
) -> Integers:
    """The responses, people by trials by steps, of people who share these parameters and each have a world."""
    worlds = [world(rng) for rng in people.streams]
    if agents:
        return np.array(_as_agents(people, worlds, [parameters] * len(people)))
    model = replace(ARCHITECTURE, parameters=parameters)
    return simulate(model, np.zeros((len(people), 0)), worlds, _luck(people, worlds))


def sit(task: str, participants: int = 20, *, seed: int = 0, agents: bool = False) -> Trials:
    """Simulated people in a bundled task's world, drawn from its population. With `agents`, each is an `Agent`."""
    check_names([task], TASKS, "task")
    if participants < 1 or seed < 0:
        raise InputError("A simulation needs at least one participant, and a seed of 0 or more.")
    found, people = load_fit(task), Population(participants, seed)
    worlds = [TASKS[task].world(rng) for rng in people.streams]
    if agents:
        return trials_in(worlds, _as_agents(people, worlds, found.people(participants, seed)), found.task)
    points = draws_from(found.mean, found.covariance, participants, seed)
    return trials_in(worlds, simulate(found.model, points, worlds, _luck(people, worlds)), found.task)


def _as_agents(
    people: Population, worlds: Sequence[Schedule], parameters: Sequence[Mapping[str, float]]
) -> list[Integers]:
    everyone = zip(worlds, parameters, people.streams, strict=True)
    return [Sitter(world, own, int(rng.integers(2**63))).sit() for world, own, rng in everyone]


def _luck(people: Population, worlds: Sequence[Schedule]) -> Floats:
    return people.uniform(len(worlds[0].pays), worlds[0].pays.ndim - 1)
