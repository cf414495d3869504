"""Going back in a run: fork it, roll it back, or replay it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cogloop.cognition.cycle import Stages, cycle
from cogloop.cognition.driver import Driver
from cogloop.cognition.execution import Execution
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.outcome import Outcome, outcome_of
from cogloop.cognition.run import Run, same
from cogloop.cognition.voice import phrase
from cogloop.errors import CogloopError, InputError
from cogloop.skills.caller import Caller, Return, call_hook, explain
from cogloop.skills.evaluator import Invoke, Setback
from cogloop.skills.skill import Context, Skill
from cogloop.store.clock import Clock
from cogloop.store.journal import Event

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


def up_to(run: Run, tick: int) -> list[Event]:
    if not 0 <= tick <= run.tick:
        raise InputError(f"Run {run.id} has ticks 0 to {run.tick}, and no tick {tick}.")
    return [event for event in run.events if event.tick <= tick and event.kind != "outcome"]


def fork(driver: Driver, run_id: str, tick: int, avoid: list[str]) -> str:
    parent = driver.load(run_id)
    if unknown := [name for name in avoid if name not in driver.means.library]:
        raise InputError(f"There is no skill {unknown[0]!r} to avoid.")
    child = driver.copy(up_to(parent, tick))
    child.record("forked", parent=parent.id, avoid=avoid)
    driver.means.save(child)
    return child.id


def roll_back(execution: Execution, tick: int) -> None:
    """Undo the effects made after `tick`, the latest first, and put the run back where it then stood."""
    run, library = execution.run, _with_fallbacks(execution.means.library)
    earlier = Run(run.id, run.clock, events=up_to(run, tick))
    if any(e.kind == "rewound" and e.data["tick"] < tick < e.tick for e in run.events):
        raise InputError(f"Tick {tick} of run {run.id} has itself been rolled back.")
    kept = {step.key for step in (*earlier.effects, *earlier.calls.values()) if step.effect}
    steps = [step for step in run.effects if step.tick > tick]
    if unsure := [step.skill for step in run.calls.values() if step.effect and step.key not in kept]:
        raise CogloopError(
            f"{unsure[0]} may or may not have happened. Resume run {run.id} to settle that first."
        )
    for step in steps:
        if not step.key:
            raise CogloopError(
                f"{step.skill} was done by the run that this one was forked from. Nothing was undone."
            )
        if step.skill not in library or library[step.skill].undo is None:
            raise CogloopError(f"{step.skill} cannot be undone. Nothing was undone.")
    run.tick += 1
    for step in reversed(steps):
        skill = library[step.skill]
        assert skill.undo is not None
        call = Invoke(step.path, skill, step.arguments, None)
        try:
            call_hook(skill.undo, call, execution.context(step.key, run.note), result=step.result)
        except Exception as error:
            raise CogloopError(f"Could not undo {step.skill}: {explain(error)}") from error
        run.record("undone", key=step.key, skill=step.skill)
        execution.means.save(run)
    run.record("rewound", tick=tick, goals=len(earlier.goals))


def _with_fallbacks(library: Mapping[str, Skill]) -> dict[str, Skill]:
    skills = list(library.values())
    for skill in skills:
        if skill.fallback:
            skills.append(skill.fallback)
    return {skill.name: skill for skill in reversed(skills)}


def replay(driver: Driver, run_id: str) -> Outcome:
    events = driver.load(run_id).events
    first_plan = next((index for index, event in enumerate(events) if event.kind == "plan"), len(events))
    again = driver.copy(events[:first_plan])
    verdicts = [event.data["approved"] for event in events if event.kind == "approval"]
    means = replace(
        driver.means,
        caller=_Recording(driver.clock, events),
        approve=lambda call: verdicts.pop(0) if verdicts else None,
        save=lambda run: None,
    )
    stages = replace(driver.stages, plan=_RecordedPlans(events, driver.stages.plan), reflect=lambda *_: None)
    _play(Execution(again, means, inline=True), stages, events[first_plan:])
    return outcome_of(again)


class _Recording(Caller):
    """Answers calls from a run's events, so that nothing is called again."""

    def __init__(self, clock: Clock, events: Sequence[Event]) -> None:
        super().__init__(clock)
        started: dict[str, dict[str, Any]] = {}
        self._unplayed: list[tuple[dict[str, Any], dict[str, Any]]] = []
        for event in events:
            if event.kind == "call":
                started[event.data["path"]] = event.data
            elif event.kind == "result":
                self._unplayed.append((started[event.data["path"]], event.data))

    def __call__(self, call: Invoke, context: Context, loop: "AbstractEventLoop | None" = None) -> Return:
        operation = call.skill.origin == "operation"
        arguments = {
            name: value for name, value in call.arguments.items() if not (operation and name == "state")
        }
        for index, (made, result) in enumerate(self._unplayed):
            if made["skill"] == call.skill.name and same(made["arguments"], arguments):
                del self._unplayed[index]
                return Return(result["value"], result.get("problem"))
        return Return(problem=Setback("fatal", phrase(context.language, "diverged"), call.skill.name))


class _RecordedPlans:
    """Plans as the run chose them, since what the agent has learned from it would now choose otherwise."""

    def __init__(self, events: Sequence[Event], planner: Callable[[Pursuit, Run], None]) -> None:
        self._unplayed = [event for event in events if event.kind in ("plan", "closed")]
        self._planner = planner

    def __call__(self, pursuit: Pursuit, run: Run) -> None:
        event = next((event for event in self._unplayed if event.data["goal"] == pursuit.number), None)
        if event is None:
            self._planner(pursuit, run)
        else:
            self._unplayed.remove(event)
            run.record(event.kind, **event.data)


def _play(execution: Execution, stages: Stages, later: Sequence[Event]) -> None:
    """Run the cycle, and give it the recorded percepts and answers as they fall due."""
    run = execution.run
    notices = [event for event in later if event.kind == "notice"]
    answers = [event for event in later if event.kind == "answer"]
    while True:
        for _ in cycle(run, stages, execution, execution.means.limits):
            while notices and notices[0].tick <= run.tick:
                run.record("notice", **notices.pop(0).data)
        if run.question and answers:
            run.tick += 1
            run.record("answer", **answers.pop(0).data)
        elif notices:
            run.record("notice", **notices.pop(0).data)
        else:
            return
