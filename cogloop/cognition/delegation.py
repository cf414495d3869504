"""An agent as a skill of another: in the same process, or by its name, on whichever workers it has."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Unpack

from cogloop.cognition.driver import Driver
from cogloop.cognition.intake import NO_ANSWER, Request
from cogloop.cognition.outcome import ENDED, Outcome, outcome_of
from cogloop.cognition.queue import LOOK_SECONDS, advancing, checked_name
from cogloop.errors import CogloopError, InputError, StorageError
from cogloop.skills.signals import Declined, NotDone, Question, Unclear, Waiting
from cogloop.skills.skill import Context, Options, Skill, skill


def delegate_to(driver: Driver, name: str, description: str) -> Skill:
    """The inner run is named by the step's idempotency key, so another try resumes it and repeats nothing."""

    def ask(request: str, context: Context, answer: str | bool = "") -> Any:
        understood = None
        if context.key in driver.journal:
            run = driver.load(context.key)
            if run.question and isinstance(answer, bool):
                understood = answer if run.question.kind in ("approval", "uncertain") else None
            elif run.question and isinstance(answer, str) and answer:
                understood = driver.runtime.interpreter.answer(run.question, answer, driver.clock.now())
        else:
            run = driver.begin(request, context.key or None)
        outcome = driver.drive(run, NO_ANSWER if understood is None else understood)
        if outcome.question:
            _note(outcome, context)
            passed_up = Unclear(outcome.reply, "answer")
            # It keeps its kind, so that only a yes or a no answers it.
            if outcome.question.kind in ("approval", "uncertain"):
                passed_up.question = Question(outcome.reply, outcome.question.kind)
            raise passed_up
        return _value_of(outcome, context)

    def undo(context: Context) -> None:
        if question := driver.roll_back(driver.load(context.key), 0).question:
            raise NotDone(f"{question.text} Answer that in run {context.key}, then roll back again.")

    return skill(ask, name=name, description=description, origin="agent", undo=undo)


def delegate(
    to: str, *, returns: Any = Any, **options: Unpack[Options]
) -> Callable[[Callable[..., Request]], Skill]:
    """Make a skill of a function that returns a request. The workers of the agent named `to` carry that out.

    The skill `returns` the value of their run, which is named by the step's idempotency key and so is made once.
    """
    checked_name(to)

    def declare(function: Callable[..., Request]) -> Skill:
        plain = skill(function, **options)
        if plain.effect or plain.is_async:
            raise InputError(f"{plain.name} only returns a request, so it is neither an effect nor async.")

        def give(**arguments: Any) -> Any:
            context = (
                arguments[plain.context_parameter] if plain.context_parameter else arguments.pop("_context")
            )
            queue, parent = advancing.get()
            child = queue.give(plain(**arguments), to, parent, context.key)
            # A worker lets go of the run. Any other caller would have to be told to resume it, and so blocks.
            while not (parent.queued or parent.interruption or parent.stopping):
                if rested := queue.at_rest(child.id):
                    child = rested
                    break
                time.sleep(LOOK_SECONDS)
            if (outcome := outcome_of(child)).status not in ENDED:
                raise Waiting(to, child.id)
            return _value_of(outcome, context)

        return replace(
            plain,
            body=give,
            returns=returns,
            origin="agent",
            context_parameter=plain.context_parameter or "_context",
            retries=3,
            retry_on=(StorageError,),
        )

    return declare


def _value_of(outcome: Outcome, context: Context) -> Any:
    _note(outcome, context)
    if outcome.status != "done":
        raise (Declined if outcome.status in ("declined", "cancelled") else CogloopError)(outcome.reply)
    return outcome.value


def _note(outcome: Outcome, context: Context) -> None:
    context.note("delegated", run=outcome.run, status=outcome.status, effects=len(outcome.effects))
