"""An agent as a skill of another."""

from typing import Any

from cogloop.cognition.driver import Driver
from cogloop.cognition.intake import NO_ANSWER
from cogloop.errors import CogloopError
from cogloop.skills.signals import Declined, NotDone, Question, Unclear
from cogloop.skills.skill import Context, Skill, skill


def delegate_to(driver: Driver, name: str, description: str) -> Skill:
    """The inner run is named by the step's idempotency key, so another try resumes it and repeats nothing."""

    def delegate(request: str, context: Context, answer: str | bool = "") -> Any:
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
        context.note("delegated", run=outcome.run, status=outcome.status, effects=len(outcome.effects))
        if outcome.question:
            passed_up = Unclear(outcome.reply, "answer")
            if outcome.question.kind in (
                "approval",
                "uncertain",
            ):  # so that it is answered only as what it is
                passed_up.question = Question(outcome.reply, outcome.question.kind)
            raise passed_up
        if outcome.status != "done":
            raise (Declined if outcome.status == "declined" else CogloopError)(outcome.reply)
        return outcome.value

    def undo(context: Context) -> None:
        if question := driver.roll_back(driver.load(context.key), 0).question:
            raise NotDone(f"{question.text} Answer that in run {context.key}, then roll back again.")

    return skill(delegate, name=name, description=description, origin="agent", undo=undo)
