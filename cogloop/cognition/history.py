"""Going back in a run: fork it, or replay it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cogloop.cognition.cycle import Stages, cycle
from cogloop.cognition.driver import Driver
from cogloop.cognition.events import (
    Answered,
    Approved,
    Called,
    Closed,
    Forked,
    Noticed,
    Planned,
    Returned,
    RunEvent,
    Sensed,
)
from cogloop.cognition.execution import Execution
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.intake import check_remembered
from cogloop.cognition.outcome import Outcome, outcome_of
from cogloop.cognition.phrases import phrase
from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.skills.caller import Caller, Return
from cogloop.skills.evaluator import Invoke
from cogloop.skills.setback import Setback
from cogloop.skills.skill import Context
from cogloop.skills.typecheck import same
from cogloop.store.attempts import Attempts
from cogloop.store.clock import Clock

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


def fork(driver: Driver, run_id: str, tick: int, avoid: list[str]) -> str:
    parent = driver.load(run_id)
    check_remembered(parent)
    if unknown := [name for name in avoid if name not in driver.runtime.library]:
        raise InputError(f"There is no skill {unknown[0]!r} to avoid.")
    child = driver.copy(parent.up_to(tick))
    child.record(Forked(parent.id, avoid))
    driver.runtime.save(child)
    return child.id


def replay(driver: Driver, run_id: str) -> Outcome:
    events = driver.load(run_id).events
    first_plan = next(
        (index for index, event in enumerate(events) if isinstance(event, Planned)), len(events)
    )
    again = driver.copy(events[:first_plan])
    verdicts = [event.approved for event in events if isinstance(event, Approved)]
    runtime = replace(
        driver.runtime,
        caller=_Recording(driver.clock, events),
        approve=lambda call: verdicts.pop(0) if verdicts else None,
        save=lambda run: None,
        attempts=Attempts(),
        senses=_RecordedSenses(events[first_plan:], again) if driver.runtime.senses else None,
    )
    stages = replace(driver.stages, plan=_RecordedPlans(events, driver.stages.plan), reflect=lambda *_: None)
    _play(Execution(again, runtime, inline=True), stages, events[first_plan:])
    return outcome_of(again)


class _RecordedSenses:
    """Gives what was sensed after as many calls as the replay has made: at a call's end, or else between steps."""

    def __init__(self, events: Sequence[RunEvent], run: Run) -> None:
        self._run = run
        self._unplayed: dict[tuple[int, bool], list[Sensed]] = defaultdict(list)
        calls = 0
        for event in events:
            calls += isinstance(event, Called)
            if isinstance(event, Sensed):
                self._unplayed[calls, bool(event.skill)].append(event)

    def __call__(self, expected: frozenset[str]) -> frozenset[str]:
        due = self._unplayed[len(list(self._run.all(Called))), bool(self._run.calls)]
        if not due:
            return expected
        sensed = due.pop(0)
        return expected.difference(sensed.lost).union(sensed.found)


class _Recording(Caller):
    """Answers calls from a run's events, so that nothing is called again."""

    def __init__(self, clock: Clock, events: Sequence[RunEvent]) -> None:
        super().__init__(clock)
        started: dict[str, Called] = {}
        self._unplayed: list[tuple[Called, Returned]] = []
        for event in events:
            if isinstance(event, Called):
                started[event.path] = event
            elif isinstance(event, Returned):
                self._unplayed.append((started[event.path], event))

    def __call__(self, call: Invoke, context: Context, loop: "AbstractEventLoop | None" = None) -> Return:
        operation = call.skill.origin == "operation"
        arguments = {
            name: value for name, value in call.arguments.items() if not (operation and name == "state")
        }
        for index, (made, result) in enumerate(self._unplayed):
            if made.skill == call.skill.name and same(made.arguments, arguments):
                del self._unplayed[index]
                return Return(result.value, result.problem)
        return Return(problem=Setback("fatal", phrase(context.language, "diverged"), call.skill.name))


class _RecordedPlans:
    """Plans as the run chose them, since what the agent has learned from it would now choose otherwise."""

    def __init__(self, events: Sequence[RunEvent], planner: Callable[[Pursuit, Run], None]) -> None:
        self._unplayed = [event for event in events if isinstance(event, Planned | Closed)]
        self._planner = planner

    def __call__(self, pursuit: Pursuit, run: Run) -> None:
        event = next((event for event in self._unplayed if event.goal == pursuit.number), None)
        if event is None:
            self._planner(pursuit, run)
        else:
            self._unplayed.remove(event)
            run.record(replace(event))


def _play(execution: Execution, stages: Stages, later: Sequence[RunEvent]) -> None:
    """Run the cycle, and give it the recorded percepts and answers as they fall due."""
    run = execution.run
    notices = [event for event in later if isinstance(event, Noticed)]
    answers = [event for event in later if isinstance(event, Answered)]
    while True:
        for _ in cycle(run, stages, execution, execution.runtime.limits):
            while notices and notices[0].tick <= run.tick:
                run.record(replace(notices.pop(0)))
        if run.question and answers:
            run.tick += 1
            run.record(replace(answers.pop(0)))
        elif notices:
            run.record(replace(notices.pop(0)))
        else:
            return
