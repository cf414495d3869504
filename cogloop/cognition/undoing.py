"""Rolling a run back. Each compensation is journalled before and after, so that none is repeated unasked."""

from collections.abc import Mapping
from contextlib import suppress

from cogloop.cognition.events import Asked, Rewound, UndoBegun, UndoFailed, Undone
from cogloop.cognition.goals import Step
from cogloop.cognition.phrases import phrase
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.errors import CogloopError, InputError
from cogloop.memory.forgetting import TOMBSTONE
from cogloop.skills.caller import CHANGED_NOTHING, call_hook, explain, listed
from cogloop.skills.evaluator import Invoke
from cogloop.skills.signals import Question
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import leaves
from cogloop.store.codec import lost_type, unbuilt_type


def roll_back(run: Run, runtime: Runtime, tick: int) -> None:
    """Undo the effects made after `tick`, the latest first, and put the run back where it then stood.

    It stops with a question if an earlier try left a compensation in doubt.
    """
    earlier = Run(run.id, run.clock, events=run.up_to(tick))
    steps = [step for step in run.effects if step.tick > tick]
    skills = {step.skill: found for step in steps if (found := runtime.library.find(step.skill))}
    _check(run, earlier, steps, skills, tick)
    if run.undoing and run.undoing.key not in [step.key for step in steps]:
        raise CogloopError(f"Run {run.id} was being rolled back further. Resume it to settle that first.")
    run.tick += 1
    for step in reversed(steps):
        call = Invoke(step.path, skills[step.skill], step.arguments, None)
        undone = run.undoing is not None and _was_undone(call, step, run, runtime)
        if undone is None:
            return
        if not undone:
            _undo(call, step, run, runtime, tick)
        run.record(Undone(step.key, step.skill))
        runtime.save(run)
    run.record(Rewound(tick, len(earlier.goals)))


def _check(run: Run, earlier: Run, steps: list[Step], skills: Mapping[str, Skill], tick: int) -> None:
    """Refuse before the first compensation, if one of them could not be made."""
    if any(event.to < tick < event.tick for event in run.all(Rewound)):
        raise InputError(f"Tick {tick} of run {run.id} has itself been rolled back.")
    kept = {step.key for step in (*earlier.effects, *earlier.calls.values()) if step.effect}
    if unsure := [step.skill for step in run.calls.values() if step.effect and step.key not in kept]:
        raise CogloopError(
            f"{unsure[0]} may or may not have happened. Resume run {run.id} to settle that first."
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
