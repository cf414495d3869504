"""Plan: climb a ladder of ways to find a plan, and stop at the first rung that has one. Planning never acts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cogloop.cognition import agenda, guards
from cogloop.cognition.choice import Choice
from cogloop.cognition.events import Planned
from cogloop.cognition.goals import BY_A_MODEL, Pursuit
from cogloop.cognition.output import output_of
from cogloop.cognition.phrases import phrase
from cogloop.cognition.problem import ChooseOperation, Problem, Rung
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.cognition.workflow import Workflow
from cogloop.memory.procedural import ProceduralMemory
from cogloop.skills.plan import Plan, Ref

_FINAL_STATE = Ref("state")


class Stall(Exception):
    """Only a model could go on, and none answers. The run can be resumed once one does."""


class Planner:
    def __init__(
        self,
        runtime: Runtime,
        procedural: ProceduralMemory,
        choose: Choice,
        workflows: Mapping[str, Workflow[Any]],
        ladder: Iterable[Rung],
        replans: bool = True,
        choose_operation: ChooseOperation | None = None,
    ) -> None:
        self.runtime = runtime
        self.procedural = procedural
        self.choose = choose
        self.workflows = workflows
        self.ladder = list(ladder)
        self.replans = replans
        self.choose_operation = choose_operation

    def __call__(self, pursuit: Pursuit, run: Run) -> None:
        problem = Problem(pursuit, run, self.runtime, self.procedural)
        guard = self.runtime.profile.heeds(guards.stuck(pursuit, self.runtime.limits))
        if pursuit.setbacks:
            cause = pursuit.setbacks[-1][1].cause
            acted = any(step.goal.root is pursuit.root for step in run.effects)
            # A model that took over after the setback is told what has been done, and goes on.
            half_done = cause == "declined" and acted and not pursuit.rounds
            if cause == "fatal" or not self.replans or half_done:
                guard = "stopped"
        if guard:
            problem.obstacles.append((guard, ""))
        elif self._operate(problem) if pursuit.goal.workflow else self._climb(problem):
            return
        self._end(problem)

    def _climb(self, problem: Problem) -> bool:
        problem.pursuit.outlook = ""
        for rung in self.ladder:
            offers = [offer for offer in rung(problem) if problem.admits(offer.plan)]
            if not offers:
                continue
            problem.pursuit.outlook = ""
            plan, name, message = offers[0]
            if message is None:
                self.choose(problem, [offer.plan for offer in offers], name, problem.goal.context)
            else:
                problem.run.record(Planned(problem.pursuit.number, plan, name, message=message))
            if name in BY_A_MODEL:  # so that a crash does not cost the call again
                self.runtime.save(problem.run)
            return True
        return False

    def _operate(self, problem: Problem) -> bool:
        pursuit, workflow = problem.pursuit, self.workflows[problem.goal.workflow]
        plans, rung = (
            ([_FINAL_STATE], "rules")
            if workflow.is_done(pursuit)
            else workflow.propose(problem, self.choose_operation)
        )
        if len(plans) > 1 or (plans and rung == "utility"):
            self.choose(problem, plans, rung, workflow.situation_of(pursuit))
        elif plans:
            problem.run.record(Planned(pursuit.number, plans[0], rung))
        elif problem.run.busy:  # an operation may apply once a module has finished
            pursuit.waits_for_modules = True
        return bool(plans or problem.run.busy)

    def _end(self, problem: Problem) -> None:
        pursuit, run = problem.pursuit, problem.run
        setbacks = [setback for _, setback in pursuit.setbacks]
        if problem.outage:
            raise Stall(" ".join([*(setback.reason for setback in setbacks[-1:]), str(problem.outage)]))
        if pursuit.rounds and not problem.obstacles:
            raise Stall(phrase(run.language, "needs its model"))
        if setbacks and not pursuit.rounds and all(setback.cause == "declined" for setback in setbacks):
            first, *later = [setback.reason for setback in setbacks if setback.reason] or [_why_not(problem)]
            # A later skill's bare "no" adds nothing, but the lines below it show what it found instead.
            reasons = [first, *(reason for reason in later if "\n" in reason)]
            agenda.end(run, pursuit, "declined", "\n".join(dict.fromkeys(reasons)), cause="declined")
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
    if problem.run.media:
        return phrase(language, "cannot see")
    if output_of(problem.run) is not None:
        return phrase(language, "no such type")
    listed = ", ".join(dict.fromkeys(words or problem.unplaced))
    return phrase(language, "unplaced" if listed else "not understood", words=listed)


def last_resort(problem: Problem) -> Iterable[Plan]:
    plan = problem.intent and problem.intent.last_resort
    return [plan] if plan else []
