"""What a run's journal shows of how a goal was solved, or why it was not."""

from collections.abc import Iterator

from cogloop.cognition.events import Approved, Planned
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.notes import HabitUsed
from cogloop.cognition.run import Run
from cogloop.language.surface import Surface
from cogloop.skills import plan as p
from cogloop.text.numbers import find_numbers
from cogloop.text.terms import content_terms

MOST_FRAMING_WORDS = 6
"""How many words a model may add to a result, and still only have put it in a sentence."""


def attempts_of(pursuit: Pursuit, run: Run) -> Iterator[tuple[p.Plan, str]]:
    return ((event.plan, event.rung) for event in run.all(Planned) if event.goal == pursuit.number)


def habit_used(pursuit: Pursuit, run: Run) -> int | None:
    used = [event.habit for event in run.all(HabitUsed) if event.goal == pursuit.number]
    return used[-1] if used else None


def needed_the_model(pursuit: Pursuit, run: Run) -> bool:
    """It made no call, or chose its calls by their results. Neither can be read off the request."""
    settled = pursuit.status == "done" or (pursuit.status == "declined" and not pursuit.steps)
    return settled and pursuit.rung == "model" and "output" not in run.settings


def was_judged(pursuit: Pursuit, run: Run) -> bool:
    """Whether a model drew a conclusion from what it looked up: a yes or a no, a figure, or words of its own.

    A habit would reply with the bare result, which is no answer to such a request.
    """
    results = [result for past in pursuit.rounds for result in (past.results or {}).values()]
    if not results or run.effects or all(isinstance(result, bool) for result in results):
        return False
    found, reply = f"{pursuit.goal.description} {results}", Surface(pursuit.reply)
    known = {token.key for token in Surface(found).tokens}
    decides = reply.after(0, "verdict") > 0 and reply.keys[0] not in known
    figures = {number.value for number in find_numbers(reply.text) if number.value != 1}
    figures -= {number.value for number in find_numbers(found)}
    own_words = set(content_terms(reply.text)) - set(content_terms(found))
    return decides or bool(figures) or len(own_words) > MOST_FRAMING_WORDS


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
