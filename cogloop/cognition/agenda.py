"""The goal queue: which goal gets the next tick."""

import math
from collections.abc import Callable
from itertools import combinations

from cogloop.cognition.events import Asked, Cancelled, Closed
from cogloop.cognition.goals import Pursuit, Status
from cogloop.cognition.phrases import phrase
from cogloop.cognition.run import Run
from cogloop.skills.setback import Cause
from cogloop.skills.signals import Question


def ready(run: Run, can_advance: Callable[[Pursuit], bool]) -> list[Pursuit]:
    """The goals that can move, by urgency, priority and deadline. An urgent goal holds the rest back."""
    if len(run.goals) == 1:
        return run.open[:] if run.open and can_advance(run.open[0]) else []
    contested = {pursuit for pair in _conflicts(run) for pursuit in pair}
    free = [
        pursuit
        for pursuit in run.open
        if pursuit.root not in contested and all(other.status != "open" for other in pursuit.awaits.values())
    ]
    if run.question is None and any(pursuit.root.urgent for pursuit in free):
        free = [pursuit for pursuit in free if pursuit.root.urgent]
    return sorted(filter(can_advance, free), key=lambda pursuit: (_rank(pursuit.root), pursuit.root.number))


def settle(run: Run) -> None:
    """End the goals that lost a conflict, or whose ground has gone. A tie goes to the user."""
    if len(run.goals) == 1:
        return
    for first, second in _conflicts(run):
        if first.status == second.status == "open":
            _settle_conflict(run, first, second)
    while lapsed := next(((p, other) for p in run.open if (other := _missing_support(p))), None):
        pursuit, other = lapsed
        reply = phrase(
            run.language, "unsupported", goal=pursuit.goal.description, other=other.goal.description
        )
        end(run, pursuit, "declined", reply)


def is_unsettled(run: Run) -> bool:
    return (run.question is None and bool(_conflicts(run))) or any(map(_missing_support, run.open))


def end(
    run: Run,
    pursuit: Pursuit,
    status: Status,
    reply: str,
    cause: Cause | None = None,
    guard: str | None = None,
) -> None:
    """Close a goal that was not met, with whatever sub-goals it still has."""
    for child in [other for other in run.open if other.parent is pursuit]:
        end(run, child, "dropped", "")
    if done := run.done_so_far(pursuit):
        reply = phrase(run.language, "partly", done=done, why=reply)
    run.record(Closed(pursuit.number, status, reply=reply, cause=cause, guard=guard))


def give_up(run: Run, pursuit: Pursuit, guard: str, detail: str = "") -> None:
    why = phrase(run.language, guard)
    if pursuit.setbacks and not detail:
        setback = pursuit.setbacks[-1][1]
        detail = f"{setback.skill}: {setback.reason}" if setback.skill else setback.reason
    if detail:
        why = phrase(run.language, "last setback", why=why, reason=detail.rstrip(".。"))
    reply = phrase(run.language, "gave up", goal=pursuit.goal.description, why=why)
    if pursuit.outlook:
        reply += " " + pursuit.outlook
    for step in run.calls.values():
        if step.effect and pursuit in step.goal.lineage():
            reply += " " + phrase(run.language, "still running", skill=step.skill)
    end(run, pursuit, "failed", reply, guard=guard, cause="fatal" if guard == "stopped" else "fault")


def cancel(run: Run, why: str = "cancelled") -> None:
    """End the whole run where it stands. Its reply says what had been done, and what may have been."""
    language = run.language
    doubts = [
        phrase(language, "still running", skill=step.skill) for step in run.calls.values() if step.effect
    ]
    reply = " ".join([phrase(language, why), *doubts])
    if done := "\n".join(filter(None, map(run.done_so_far, run.open))):
        reply = phrase(language, "partly", done=done, why=reply)
    for pursuit in run.open[::-1]:
        run.record(Closed(pursuit.number, "dropped"))
    run.record(Cancelled(reply))


def _rank(pursuit: Pursuit) -> tuple[bool, float, float]:
    deadline = pursuit.goal.deadline
    return (not pursuit.urgent, -pursuit.priority, deadline.timestamp() if deadline else math.inf)


def _conflicts(run: Run) -> list[tuple[Pursuit, Pursuit]]:
    if not any(pursuit.goal.conflicts for pursuit in run.open):
        return []
    return [
        (first, second)
        for first, second in combinations(run.open, 2)
        if first.goal.name in second.goal.conflicts or second.goal.name in first.goal.conflicts
    ]


def _settle_conflict(run: Run, first: Pursuit, second: Pursuit) -> None:
    path = f"{first.number}/against{second.number}"
    if _rank(first) != _rank(second):
        winner, loser = sorted((first, second), key=_rank)
    elif path in run.results:
        winner, loser = (first, second) if run.results[path] == first.goal.description else (second, first)
    else:
        if run.question is None:
            options = (first.goal.description, second.goal.description)
            text = "\n".join([phrase(run.language, "conflict"), f"1. {options[0]}", f"2. {options[1]}"])
            run.record(Asked(first.number, path, Question(text, "choice", options)))
        return
    reply = phrase(run.language, "outranked", goal=loser.goal.description, other=winner.goal.description)
    end(run, loser, "dropped", reply)


def _missing_support(pursuit: Pursuit) -> Pursuit | None:
    needed = (other for name, other in pursuit.awaits.items() if name in pursuit.goal.after)
    return next((other for other in needed if other.status not in ("open", "done")), None)
