"""Rolling a run back. Each compensation is journalled before and after, so that none is repeated unasked."""

from collections.abc import Mapping
from contextlib import suppress

from cogloop.cognition.events import Asked, Compensated, Rewound, Stalled, UndoBegun, UndoFailed, Undone
from cogloop.cognition.goals import Step
from cogloop.cognition.phrases import phrase
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.errors import CogloopError, InputError, StorageError
from cogloop.memory.forgetting import TOMBSTONE
from cogloop.skills.caller import CHANGED_NOTHING, call_hook, explain, listed
from cogloop.skills.evaluator import Invoke
from cogloop.skills.signals import Question
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import leaves
from cogloop.store.codec import lost_type, unbuilt_type
from cogloop.store.journal import Overtaken

FAILED_GOALS = -1
"""In place of a tick: what is undone is the effects of the failed goals that asked for it."""


def roll_back(run: Run, runtime: Runtime, tick: int) -> None:
    """Undo the effects made after `tick`, the latest first, and put the run back where it then stood.

    It stops with a question if an earlier try left a compensation in doubt.
    """
    earlier = Run(run.id, run.clock, events=run.up_to(tick))
    if any(event.to < tick < event.tick for event in run.all(Rewound)):
        raise InputError(f"Tick {tick} of run {run.id} has itself been rolled back.")
    kept = {step.key for step in (*earlier.effects, *earlier.calls.values()) if step.effect}
    unsure = [step for step in run.calls.values() if step.effect and step.key not in kept]
    if _undo_all([step for step in run.effects if step.tick > tick], unsure, run, runtime, tick):
        run.record(Rewound(tick, len(earlier.goals)))


def compensate(run: Run, runtime: Runtime) -> None:
    """Undo the effects of the failed goals that asked for it. They stay failed, and the reply says how this went."""
    made, unsure = (
        [
            step
            for step in steps
            if step.effect and step.goal.root.goal.roll_back and step.goal.root.status == "failed"
        ]
        for steps in (run.effects, run.calls.values())
    )
    if run.compensated or not (made or run.rolling_back_to == FAILED_GOALS):
        return
    try:
        if _undo_all(made, unsure, run, runtime, FAILED_GOALS):
            undone = ", ".join(event.skill for event in run.all(Undone))
            run.record(Compensated(phrase(run.language, "rolled back", skills=undone)))
    except CogloopError as error:
        if isinstance(error, StorageError | Overtaken):
            raise
        if run.undoing is None:
            run.record(Compensated(str(error)))
        else:  # it may have been undone even so, which the next `resume` settles
            run.record(Stalled(str(error)))


def _undo_all(steps: list[Step], unsure: list[Step], run: Run, runtime: Runtime, to: int) -> bool:
    """The latest first. False if it has stopped with a question."""
    skills = {step.skill: found for step in steps if (found := runtime.library.find(step.skill))}
    _check(run, steps, unsure, skills)
    if run.undoing and run.undoing.key not in [step.key for step in steps]:
        raise CogloopError(f"Run {run.id} was being rolled back further. Resume it to settle that first.")
    run.tick += 1
    for step in reversed(steps):
        call = Invoke(step.path, skills[step.skill], step.arguments, None)
        undone = run.undoing is not None and _was_undone(call, step, run, runtime)
        if undone is None:
            return False
        if not undone:
            _undo(call, step, run, runtime, to)
        run.record(Undone(step.key, step.skill))
        runtime.save(run)
    return True


def _check(run: Run, steps: list[Step], unsure: list[Step], skills: Mapping[str, Skill]) -> None:
    """Refuse before the first compensation, if one of them could not be made."""
    if unsure:
        raise CogloopError(
            f"{unsure[0].skill} may or may not have happened. Resume run {run.id} to settle that first."
        )
    for step in steps:
        values = [step.arguments, step.result]
        if not step.key:
            why = "was done by the run that this one was forked from"
        elif step.skill not in skills or skills[step.skill].undo is None:
            why = "cannot be undone"
        elif run.forgotten and any(value == TOMBSTONE for _, value in leaves(values) if type(value) is str):
            why = "cannot be undone, since part of it has been forgotten"
        elif run.has_gaps and (lost := lost_type(step.arguments) or unbuilt_type(step.result)):
            why = f"cannot be undone, since its {lost} cannot be restored as it was"
        else:
            continue
        raise CogloopError(f"{step.skill} {why}. Nothing was undone.")


def _undo(call: Invoke, step: Step, run: Run, runtime: Runtime, tick: int) -> None:
    assert call.skill.undo is not None
    run.record(UndoBegun(step.key, step.skill, tick))
    runtime.save(run)
    runtime.caller.confirm(run.id)
    try:
        call_hook(call.skill.undo, call, runtime.context(run, step.key), result=step.result)
    except CHANGED_NOTHING as error:
        run.record(UndoFailed(step.key, step.skill, explain(error)))
        raise CogloopError(f"Could not undo {step.skill}: {explain(error)}") from error
    except Exception as error:
        raise CogloopError(
            f"Could not undo {step.skill}: {explain(error).rstrip('.')}. That may have taken effect even so;"
            f" resume run {run.id} to settle it."
        ) from error


def _was_undone(call: Invoke, step: Step, run: Run, runtime: Runtime) -> bool | None:
    """Whether a compensation that started has taken effect; None once the user has been asked."""
    assert run.undoing is not None
    path = f"{step.path}:undo{run.undoing.tick}"
    if call.skill.origin == "agent":  # its own journal knows how far it got
        return False
    if path in run.results:
        return bool(run.results[path])
    # An effect that is still found proves nothing: a refund leaves the payment on the books.
    with suppress(Exception):
        if (
            call.skill.happened
            and call_hook(call.skill.happened, call, runtime.context(run, step.key)) is None
        ):
            return True
    if run.asked is None:
        question = Question(phrase(run.language, "uncertain undo", preview=listed(call)), "uncertain")
        run.record(Asked(step.goal.number, path, question, step.skill))
    return None
