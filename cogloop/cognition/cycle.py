"""The cognitive cycle. One tick is one pass."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cogloop.cognition import agenda, guards
from cogloop.cognition.evaluation import Appraisal
from cogloop.cognition.events import Appraised, Perceived, RunEvent, Stopped
from cogloop.cognition.execution import Execution
from cogloop.cognition.goals import Percept, Pursuit
from cogloop.cognition.perception import Situation
from cogloop.cognition.run import Run


@dataclass
class Stages:
    """Assign to a field to replace that stage."""

    perceive: Callable[[Percept, Run], Situation]
    evaluate: Callable[[Situation, Run], Appraisal]
    plan: Callable[[Pursuit, Run], None]
    """Records a `plan` for the goal, or closes it. It never acts."""
    execute: Callable[[Execution, Pursuit], None]
    reflect: Callable[[list[RunEvent], Run], None]
    """Learns from the events of one tick."""


def cycle(run: Run, stages: Stages, execution: Execution, limits: guards.Limits) -> Iterator[None]:
    """Yield after each tick, until every goal is closed or waits for the user."""
    started = run.clock.time()
    while execution.wait_for_work(started):
        if guard := guards.spent(run, limits, started):
            break
        run.tick += 1
        first_event = len(run.events)

        execution.collect()
        while run.inbox:
            situation = stages.perceive(run.inbox[0], run)
            run.record(Perceived(situation.kind, situation.text, situation.mentions))
            appraisal = stages.evaluate(situation, run)
            run.record(Appraised(**vars(appraisal), language=situation.language))
        if execution.runtime.senses:
            execution.monitor.sense()
        agenda.settle(run)

        if focus := execution.choose_focus():
            if focus.plan is None:
                stages.plan(focus, run)
            if focus.status == "open":
                stages.execute(execution, focus)
        agenda.settle(run)

        stages.reflect(run.events[first_event:], run)
        yield
    else:
        guard = None if run.question else "deadlock"

    first_event = len(run.events)
    if guard and run.inbox:
        run.record(Stopped(guard))
    while guard and run.open:
        agenda.give_up(run, run.open[0], guard)
    stages.reflect(run.events[first_event:], run)
