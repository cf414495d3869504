"""What the rungs below a model leave to it, although they have a plan."""

from typing import TYPE_CHECKING

from cogloop.cognition.lookahead.solving import prepared_ways
from cogloop.cognition.problem import Problem
from cogloop.skills.plan import Choose, Plan, Refuse, Value, rewrite

if TYPE_CHECKING:  # an agent with no model does not load this
    from cogloop.cognition.consulting.adviser import Adviser


def may_go_before(model: "Adviser", problem: Problem, plan: Plan) -> bool:
    """Only the model can heed its instructions, and only it knows what it has just asked the user."""
    return not (model.instructions and _acts(problem, plan)) and not _model_has_asked(problem)


def may_replace_recall(model: "Adviser", problem: Problem, plan: Plan) -> bool:
    """A question that recall would leave to the model is not the reader's either."""
    return not (problem.intent and problem.intent.ways) or bool(ways_before(model, problem))


def needs_no_wording(model: "Adviser", problem: Problem, plan: Plan) -> bool:
    """Instructions may say how to reply, and the search replies with a skill's bare result."""
    return not (model.instructions and model.leads)


def ways_before(model: "Adviser", problem: Problem) -> list[Plan]:
    """A goal's own ways, or the grammar's readings of a request that are not the model's to answer."""
    ways, intent = prepared_ways(problem), problem.intent
    if intent is None or problem.goal.ways or intent.teaches:
        return ways
    if _model_has_asked(problem):
        return []
    if intent.mood not in ("command", "question"):
        return ways
    if _model_has_called(problem):  # the grammar has not seen what it found, so "it" would be something older
        return []
    return [
        rewrite(way, _as_impasse)
        for way in ways
        if not (model.instructions and _acts(problem, way) and model.leads)
    ]


def ways_in_an_outage(problem: Problem) -> list[Plan]:
    """The look-ups that were left to a model which cannot be reached."""
    if not problem.outage or problem.pursuit.setbacks or _model_has_asked(problem):
        return []
    return [way for way in prepared_ways(problem) if not _acts(problem, way)]


def may_go_in_an_outage(problem: Problem, plan: Plan) -> bool:
    return bool(ways_in_an_outage(problem)) and not _acts(problem, plan)


def _as_impasse(node: Plan) -> Plan:
    """A refusal ends the goal. A choice among nothing gives the same reply, but the model is asked first."""
    if isinstance(node, Refuse) and isinstance(node.reason, Value):
        return Choose(Value(()), question="", missing=str(node.reason.value))
    return node


def _acts(problem: Problem, plan: Plan) -> bool:
    return any(skill.effect or skill.origin == "agent" for skill in problem.library.used_by(plan))


def _model_has_asked(problem: Problem) -> bool:
    return any(goal.model_asks_back for run in problem.earlier[-1:] for goal in run.goals)


def _model_has_called(problem: Problem) -> bool:
    goals = (goal for run in (*problem.earlier, problem.run) for goal in run.goals)
    return any(past.message.calls for goal in goals for past in goal.rounds)
