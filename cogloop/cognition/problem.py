"""A goal that needs a plan, and the tests that any plan for it must pass."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cogloop.cognition import guards
from cogloop.cognition.goals import Goal, Pursuit
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.language.reading import Intent
from cogloop.memory.procedural import ProceduralMemory
from cogloop.models.chat import Message, ModelError
from cogloop.skills.library import Library
from cogloop.skills.plan import Ask, Call, Plan, walk
from cogloop.skills.skill import Skill
from cogloop.skills.validator import problems

GOAL_VALUE = 20.0
"""G in ACT-R's expected gain, PG − C. A call costs 1 unless its skill says otherwise."""
ASKING_COST = 25.0
"""More than a goal is worth, so that the agent looks before it asks."""
LEAST_LOSS = 1e-6
"""No step is quite free, so that a search takes none for nothing."""


class Rating(NamedTuple):
    utility: float
    success: float
    cost: float


@dataclass
class Problem:
    """What a rung of the ladder knows of the goal to plan for."""

    pursuit: Pursuit
    run: Run
    runtime: Runtime
    procedural: ProceduralMemory
    obstacles: list[tuple[str, str]] = field(default_factory=list)
    """The guard and the detail for each plan that was turned down."""
    unplaced: Sequence[str] = ()
    """The words that the search found in no skill."""
    outage: ModelError | None = None
    """Why a model could not be asked."""

    @property
    def goal(self) -> Goal:
        return self.pursuit.goal

    @property
    def library(self) -> Library:
        return self.runtime.library

    @property
    def earlier(self) -> list[Run]:
        """The turns before this one in its conversation."""
        return self.runtime.conversations.before(self.run)

    @cached_property
    def intent(self) -> Intent | None:
        """The request in words: the user's, or the description of a goal that says nothing more."""
        goal = self.goal
        if goal.intent or goal.ways or goal.conditions or goal.workflow:
            return goal.intent
        intents = self.runtime.interpreter.read(goal.description, self.run.clock.now()).intents
        return intents[0] if len(intents) == 1 else None

    def rate(self, plan: Plan, skills: Sequence[Skill] | None = None) -> Rating:
        """Expected gain. It is hopeful of what has little evidence, and wary of what has just failed."""
        hope = success = 1.0
        if self.goal.workflow and isinstance(plan, Call):  # rated at every tick, and known to be one call
            cost, skills = 0.0, [self.library[plan.skill]]
        else:
            cost = ASKING_COST * sum(isinstance(node, Ask) for node in walk(plan))
        for skill in self.library.used_by(plan) if skills is None else skills:
            estimate = self.procedural.estimate(skill.name, self.goal.context)
            wariness = 0.5 ** self.pursuit.strikes.get(skill.name, 0)
            hope *= estimate.hope * wariness
            success *= estimate.mean * wariness
            cost += skill.cost
        return Rating(GOAL_VALUE * hope - cost, success, cost)

    def loss(self, step: Plan, skills: Sequence[Skill]) -> float:
        """What a step takes from the expected gain: its cost, and the goal's value by the chance that it fails."""
        return min(max(GOAL_VALUE - self.rate(step, skills).utility, LEAST_LOSS), 1 / LEAST_LOSS)

    def obstacle(self, plan: Plan, skills: Sequence[Skill] | None = None) -> str | None:
        """Why a valid plan may not be tried now."""
        skills = self.library.used_by(plan) if skills is None else skills
        if self.run.avoided and any(skill.name in self.run.avoided for skill in skills):
            return "avoided"
        if (self.pursuit.setbacks or self.pursuit.idle) and (
            guard := self.runtime.profile.heeds(
                guards.ruled_out(plan, skills, self.pursuit, self.runtime.limits)
            )
        ):
            return guard
        for skill in skills:
            if not self.runtime.caller.is_available(skill):
                return "resting"
        return None

    def admits(self, plan: Plan) -> bool:
        if faults := problems(plan, self.library, self.pursuit.known()):
            self.obstacles.append(("invalid", "; ".join(faults)))
        elif guard := self.obstacle(plan):
            self.obstacles.append((guard, ""))
        else:
            return True
        return False


class Offer(NamedTuple):
    """A plan, and the name of the `rung` that has it. A model that leads the goal adds its `message`."""

    plan: Plan
    rung: str
    message: Message | None = None


Rung = Callable[[Problem], Iterable[Offer]]
"""Offers plans, or abstains with none."""

Propose = Callable[[Problem], Iterable[Plan]]

ChooseOperation = Callable[[Problem, Sequence[Skill]], Skill | None]
"""Consulted when several operations of a workflow apply and nothing says which comes next."""
