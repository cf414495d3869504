"""What a run's journal shows of how a goal was solved, or why it was not."""

from collections.abc import Iterator

from cogloop.cognition.events import Approved, Planned
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.notes import HabitUsed
from cogloop.cognition.run import Run
from cogloop.skills import plan as p


def attempts_of(pursuit: Pursuit, run: Run) -> Iterator[tuple[p.Plan, str]]:
    return ((event.plan, event.rung) for event in run.all(Planned) if event.goal == pursuit.number)


def habit_used(pursuit: Pursuit, run: Run) -> int | None:
    used = [event.habit for event in run.all(HabitUsed) if event.goal == pursuit.number]
    return used[-1] if used else None


def needed_the_model(pursuit: Pursuit, run: Run) -> bool:
    """It made no call, or chose its calls by their results. Neither can be read off the request."""
    settled = pursuit.status == "done" or (pursuit.status == "declined" and not pursuit.steps)
    return settled and pursuit.rung == "model" and "output" not in run.settings


def was_refused(pursuit: Pursuit, run: Run) -> bool:
    answers = (verdict for path, verdict in run.results.items() if path.endswith(":approval"))
    verdicts = (event.approved for event in run.all(Approved))
    return pursuit.status == "declined" and not all((*answers, *verdicts))


def proven_plan(pursuit: Pursuit, run: Run) -> p.Plan | None:
    """The plan by which a goal was done; for one that only handed over to a sub-goal, the sub-goal's."""
    if pursuit.status != "done":
        return None
    if isinstance(pursuit.plan, p.Achieve):
        return proven_plan([other for other in run.goals if other.parent is pursuit][-1], run)
    return pursuit.solution
