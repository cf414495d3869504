"""One turn of a conversation: the answer to the question that waits, or else a new request."""

from dataclasses import replace
from functools import partial
from typing import Any

from cogloop.cognition.conversations import DEFAULT
from cogloop.cognition.driver import Driver
from cogloop.cognition.events import Appraised, Asked, Called
from cogloop.cognition.intake import NO_ANSWER, Parts
from cogloop.cognition.outcome import Outcome, outcome_of
from cogloop.cognition.phrases import phrase
from cogloop.cognition.run import Run
from cogloop.cognition.turn import Turn
from cogloop.errors import InputError
from cogloop.models.chat import OnText
from cogloop.skills.notation import clipped

ASIDES = 3
"""How many side questions may come between a question and its answer."""
REMINDER_CHARACTERS = 120


def chat_turn(
    driver: Driver, text: str | Parts, conversation: str, output: Any, on_text: OnText | None
) -> Turn:
    """A turn whose outcome holds only its own reply and effects."""
    with driver.conversations.named(conversation).held():
        if not isinstance(text, str):
            return Turn(driver, driver.begin(text, conversation=conversation, output=output), on_text=on_text)
        waiting = _waiting(driver, conversation) if text.strip() else None
        question = waiting and waiting.question
        answer = driver.runtime.interpreter.answer(question, text, driver.clock.now()) if question else None
        if waiting and answer is None:  # "who is in it?" may be about what waits for approval
            driver.runtime.interpreter.bear_in_mind(
                [step.result for goal in waiting.goals for step in goal.steps]
            )
        if waiting is None or answer is None:
            run = driver.begin(
                _amended(driver, waiting, text) or text, conversation=conversation, output=output
            )
            return Turn(driver, run, on_text=on_text, retell=partial(_with_reminder, run, waiting))
        # Every program on a home shares the default conversation, so this user may not have seen the question.
        if conversation == DEFAULT and driver.conversations.asking != waiting.id:
            answer = NO_ANSWER
    told, reported = [goal.number for goal in waiting.goals if goal.status != "open"], len(waiting.effects)
    return Turn(
        driver, waiting, answer, on_text=on_text, retell=lambda _: outcome_of(waiting, told, reported)
    )


def _amended(driver: Driver, waiting: Run | None, text: str) -> str | None:
    """The request that waits for approval or for its message, as "make it 3pm" or "say that …" changes it."""
    if not (waiting and waiting.asked) or waiting.effects:
        return None
    question = waiting.asked.question
    if question.kind != "approval" and not (question.expects and question.expects.is_message):
        return None
    intent = waiting.goals[waiting.asked.goal].root.goal.intent
    return driver.runtime.interpreter.amended(intent.text, text, driver.clock.now()) if intent else None


def _with_reminder(run: Run, waiting: Run | None, outcome: Outcome) -> Outcome:
    if waiting and not waiting.has_expired and _outlasts_asides(waiting) and _is_aside(run):
        return replace(outcome, reply=f"{outcome.reply}\n{_reminder(waiting)}")
    return outcome


def _waiting(driver: Driver, conversation: str) -> Run | None:
    """The run whose question is the last thing that this conversation has left open."""
    ids = driver.conversations.runs(conversation, ASIDES + 1)
    if conversation == DEFAULT and (latest := driver.conversations.latest) and latest not in ids:
        ids.append(latest)  # begun by `run`, which names no conversation
    for asides, run_id in enumerate(id for id in reversed(ids) if id in driver.journal):
        run = driver.load(run_id)
        if run.question and (not asides or _outlasts_asides(run)):
            try:
                driver.check(run)
            except InputError:  # it is another agent's
                return None
            return run
        if not _is_aside(run):
            break
    return None


def _outlasts_asides(run: Run) -> bool:
    """Almost any text would answer an open question, so only the very next one may, unless it asks for a time."""
    if run.question is None or run.question.kind != "open":
        return run.question is not None
    return run.question.expects is not None and run.question.expects.text_kind == "time"


def _is_aside(run: Run) -> bool:
    """Whether a run only looked something up. Any other takes the place of the question before it."""
    if run.effects or run.open or any(run.all(Asked)) or any(goal.model_asks_back for goal in run.goals):
        return False
    # A question is an aside even if it found nothing.
    inquired = all(event.need in ("information", "problem") for event in run.all(Appraised))
    return inquired or (any(run.all(Called)) and all(goal.status == "done" for goal in run.goals))


def _reminder(run: Run) -> str:
    assert run.asked is not None
    text = " ".join((run.asked.preview or run.asked.question.text).split())
    return phrase(run.language, "still waiting", question=clipped(text, REMINDER_CHARACTERS))
