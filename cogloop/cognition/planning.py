"""Plan: climb a ladder of ways to find a plan, and stop at the first rung that has one. Planning never acts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from cogloop.cognition import agenda, guards
from cogloop.cognition.execution import Means
from cogloop.cognition.goals import Goal, Pursuit
from cogloop.cognition.run import Run
from cogloop.cognition.voice import phrase
from cogloop.language.reading import Intent
from cogloop.memory.procedural import ProceduralMemory
from cogloop.skills.library import Library
from cogloop.skills.notation import show
from cogloop.skills.plan import Ask, Plan, Ref, walk
from cogloop.skills.skill import Context, Skill
from cogloop.skills.validator import problems

if TYPE_CHECKING:
    from cogloop.cognition.workflow import Workflow
    from cogloop.memory import Memory

GOAL_VALUE = 20.0
"""G in ACT-R's expected gain, PG − C. A call costs 1 unless its skill says otherwise."""
ASKING_COST = 25.0
"""More than a goal is worth, so that the agent looks before it asks."""
PRECEDENT_WEIGHT = 4.0
LEAST_SIMILARITY = 0.5
WAYS_RECORDED = 6

_FINAL_STATE = Ref("state")


class Rating(NamedTuple):
    utility: float
    success: float
    cost: float


@dataclass
class Problem:
    """What a rung of the ladder knows of the goal to plan for."""

    pursuit: Pursuit
    run: Run
    planner: "Planner"
    obstacles: list[tuple[str, str]] = field(default_factory=list)
    """The guard and the detail for each plan that was turned down."""
    unplaced: Sequence[str] = ()
    """The words that the search found in no skill."""
    veto: str = ""
    """Why a model's plan was dropped."""

    @property
    def goal(self) -> Goal:
        return self.pursuit.goal

    @property
    def library(self) -> Library:
        return self.planner.means.library

    @property
    def context(self) -> Context:
        run = self.run
        return Context(run.clock, self.planner.means.random, run.id, "", run.request, run.language, run.note)

    @cached_property
    def intent(self) -> Intent | None:
        """The request in words: the user's, or the description of a goal that says nothing more."""
        goal = self.goal
        if goal.intent or goal.ways or goal.conditions or goal.workflow:
            return goal.intent
        intents = self.planner.means.voice.read(goal.description, self.run.clock.now()).intents
        return intents[0] if len(intents) == 1 else None

    def rate(self, plan: Plan) -> Rating:
        """Expected gain. It is hopeful of what has little evidence, and wary of what has just failed."""
        hope = success = 1.0
        cost = ASKING_COST * sum(isinstance(node, Ask) for node in walk(plan))
        for skill in self.library.used_by(plan):
            estimate = self.planner.procedural.estimate(skill.name, self.goal.context)
            wariness = 0.5 ** self.pursuit.strikes.get(skill.name, 0)
            hope *= estimate.hope * wariness
            success *= estimate.mean * wariness
            cost += skill.cost
        return Rating(GOAL_VALUE * hope - cost, success, cost)

    def obstacle(self, plan: Plan, skills: Sequence[Skill] | None = None) -> str | None:
        """Why a valid plan may not be tried now."""
        skills = self.library.used_by(plan) if skills is None else skills
        means = self.planner.means
        if self.run.avoided and any(skill.name in self.run.avoided for skill in skills):
            return "avoided"
        if (self.pursuit.setbacks or self.pursuit.idle) and (
            guard := guards.ruled_out(plan, skills, self.pursuit, means.limits)
        ):
            return guard
        for skill in skills:
            if not means.caller.is_available(skill):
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


class Rung(NamedTuple):
    name: str
    propose: Callable[[Problem], Iterable[Plan]]
    guesses: bool = False
    """A guess must not overrule a surer way that looked and found nothing."""


class Planner:
    def __init__(
        self,
        means: Means,
        procedural: ProceduralMemory,
        memory: "Memory | None",
        workflows: Mapping[str, "Workflow[Any]"],
        ladder: Iterable[Rung],
        replans: bool = True,
    ) -> None:
        self.means = means
        self.procedural = procedural
        self.memory = memory
        self.workflows = workflows
        self.ladder = list(ladder)
        self.replans = replans
        self.choose_operation: Callable[[Problem, Sequence[Skill]], Skill | None] = lambda problem, skills: (
            None
        )
        """Consulted when several operations of a workflow apply and nothing says which comes next."""

    def __call__(self, pursuit: Pursuit, run: Run) -> None:
        problem = Problem(pursuit, run, self)
        guard = guards.stuck(pursuit, self.means.limits)
        if pursuit.setbacks:
            cause = pursuit.setbacks[-1][1].cause
            acted = any(step.goal.root is pursuit.root for step in run.effects)
            if cause == "fatal" or not self.replans or (cause == "declined" and acted):
                guard = "stopped"
        if guard:
            problem.obstacles.append((guard, ""))
        elif self._operate(problem) if pursuit.goal.workflow else self._climb(problem):
            return
        self._end(problem)

    def _climb(self, problem: Problem) -> bool:
        declined = any(setback.cause == "declined" for _, setback in problem.pursuit.setbacks)
        for rung in self.ladder:
            if not (rung.guesses and declined) and (
                plans := list(filter(problem.admits, rung.propose(problem)))
            ):
                self._adopt_best(problem, plans, rung.name)
                return True
        return False

    def _operate(self, problem: Problem) -> bool:
        pursuit, workflow = problem.pursuit, self.workflows[problem.goal.workflow]
        plans, rung = ([_FINAL_STATE], "rules") if workflow.is_done(pursuit) else workflow.propose(problem)
        if len(plans) == 1:
            problem.run.record("plan", goal=pursuit.number, plan=plans[0], rung=rung)
        elif plans:
            self._adopt_best(problem, plans, rung)
        return bool(plans)

    def _adopt_best(self, problem: Problem, plans: Sequence[Plan], rung: str) -> None:
        ratings = [problem.rate(plan) for plan in plans]
        bonuses = self._precedents(problem, plans) if len(plans) > 1 else [0.0]
        ranked = sorted(
            zip(plans, ratings, bonuses, strict=True), key=lambda x: (-x[1].utility - x[2], -x[1].success)
        )
        considered = [
            {"plan": show(plan), **rating._asdict(), "precedent": bonus}
            for plan, rating, bonus in ranked[:WAYS_RECORDED]
        ]
        problem.run.record(
            "plan", goal=problem.pursuit.number, plan=ranked[0][0], rung=rung, considered=considered
        )

    def _precedents(self, problem: Problem, plans: Sequence[Plan]) -> list[float]:
        """A plan gains if its skills met a similar goal before, and loses if they failed it."""
        bonuses = [0.0] * len(plans)
        if self.memory is None or problem.goal.workflow:
            return bonuses
        names = [{skill.name for skill in self.means.library.used_by(plan)} for plan in plans]
        for found in self.memory.similar(problem.goal.description):
            episode = found.episode
            if found.score < LEAST_SIMILARITY or not isinstance(episode.plan, Plan):
                continue
            used = {skill.name for skill in self.means.library.used_by(episode.plan)}
            weight = PRECEDENT_WEIGHT * found.score * {"done": 1, "failed": -1}.get(episode.status, 0)
            # The very same request is what the success estimates already count, and they fade.
            if (
                used in names
                and weight
                and not bonuses[names.index(used)]
                and episode.request != problem.goal.description
            ):
                bonuses[names.index(used)] = weight
                problem.run.note(
                    "recall", id=episode.id, text=episode.text, score=found.score, signals=dict(found.signals)
                )
                self.memory.strengthen(episode.id)
        return bonuses

    def _end(self, problem: Problem) -> None:
        pursuit, run = problem.pursuit, problem.run
        setbacks = [setback for _, setback in pursuit.setbacks]
        if setbacks and all(setback.cause == "declined" for setback in setbacks):
            agenda.end(run, pursuit, "declined", setbacks[0].reason, cause="declined")
        elif problem.obstacles or setbacks:
            guard, detail = problem.obstacles[0] if problem.obstacles else ("failed path", "")
            agenda.give_up(run, pursuit, guard, detail)
        elif pursuit.goal.workflow or pursuit.goal.conditions:
            agenda.give_up(run, pursuit, "no operation" if pursuit.goal.workflow else "no way")
        else:
            agenda.end(run, pursuit, "declined", _why_not(problem), cause="declined")


def _why_not(problem: Problem) -> str:
    intent, language = problem.intent, problem.run.language
    words: Sequence[str] = (*intent.unplaced, *intent.hedges) if intent else ()
    if problem.veto and not words:
        return phrase(language, "vetoed", reason=problem.veto)
    listed = ", ".join(dict.fromkeys(words or problem.unplaced))
    return phrase(language, "unplaced" if listed else "not understood", words=listed)


def declared_ways(problem: Problem) -> Iterable[Plan]:
    """A goal's own ways compete. The readings of a request are tried in the grammar's order."""
    if problem.goal.ways or problem.intent is None:
        return problem.goal.ways
    return next(([way] for way in problem.intent.ways if problem.admits(way)), [])


def last_resort(problem: Problem) -> Iterable[Plan]:
    plan = problem.intent and problem.intent.last_resort
    return [plan] if plan else []
