"""What a caller hands to an agent is checked before anything is journalled."""

from collections.abc import Mapping, Sequence
from typing import Any

from cogloop.cognition.goals import Goal, Percept
from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.language.interpreter import Interpreter
from cogloop.limits import REQUEST_CHARACTERS
from cogloop.models.media import Media
from cogloop.skills.library import Library
from cogloop.skills.notation import show
from cogloop.skills.plan import Call, Plan, walk
from cogloop.skills.typecheck import same
from cogloop.skills.validator import problems

Parts = Sequence[str | Media]
"""A text with images or sounds."""
Request = str | Parts | Goal | Sequence[Goal] | Plan | Percept
NO_ANSWER: Any = object()


def as_percept(request: Request, joining: bool = False) -> Percept:
    if isinstance(request, str):
        request = Percept("text", request)
    elif isinstance(request, list | tuple) and any(isinstance(part, Media) for part in request):
        if joining or not all(isinstance(part, str | Media) for part in request):
            raise InputError(
                "Images and sounds go with the text that starts a run, as in [text, Media.open(path)]."
            )
        text = "\n".join(part for part in request if isinstance(part, str))
        request = Percept("text", text, {"media": [part for part in request if isinstance(part, Media)]})
    elif isinstance(request, Plan):
        request = Goal(show(request), ways=(request,))
    if isinstance(request, Goal):
        request = [request]
    if isinstance(request, list | tuple) and request and all(isinstance(goal, Goal) for goal in request):
        request = Percept("goal", goals=tuple(goal for goal in request if isinstance(goal, Goal)))
    if not isinstance(request, Percept):
        raise InputError(
            f"A request is a text, a goal, a list of goals, a plan or a percept, not {request!r}."
        )
    if request.kind == "text" and not request.text.strip():
        raise InputError("The request is empty. Say what you want done.")
    if request.kind == "text" and len(request.text) > REQUEST_CHARACTERS:
        raise InputError(
            f"A request can have {REQUEST_CHARACTERS:,} characters; this one has {len(request.text):,}."
        )
    return request


def percept_of(
    request: Request, library: Library, workflows: Mapping[str, Any], joining: bool = False
) -> Percept:
    """A request that an agent with these skills can take. Goals `joining` a run may depend on those that it has."""
    request = as_percept(request, joining)
    names = [goal.name for goal in request.goals]
    for goal in request.goals:
        _check_goal(goal, library, workflows)
        if goal.name and names.count(goal.name) > 1:
            raise InputError(f"Two goals are named {goal.name!r}.")
        if not joining and (
            unknown := [n for n in (*goal.after, *goal.follows, *goal.conflicts) if n not in names]
        ):
            raise InputError(
                f"The goal {goal.description!r} refers to {unknown[0]!r}, and no goal has that name."
            )
    return request


def _check_goal(goal: Goal, library: Library, workflows: Mapping[str, Any]) -> None:
    if goal.workflow and goal.workflow not in workflows:
        raise InputError(f"The agent has no workflow {goal.workflow!r}. Give it as Agent(workflows=[...]).")
    if goal.workflow and any(found.name not in library for found in workflows[goal.workflow].skills()):
        raise InputError(f"Declare the operations of workflow {goal.workflow} before making the agent.")
    known = (*goal.after, *goal.follows)
    faults = [fault for way in goal.ways for fault in problems(way, library, known)]
    if goal.verify is not None:
        faults += problems(goal.verify, library, (*known, "result", "state"))
    if faults:
        raise InputError(f"The plan for {goal.description!r} is not valid: {'; '.join(faults)}.")


def check_resumable(run: Run, library: Library, workflows: Mapping[str, Any]) -> None:
    """An agent that lacks a run's skills would only spoil it."""
    for pursuit in run.open:
        goal = pursuit.goal
        plans = [pursuit.plan] if pursuit.plan else goal.ways
        called = [node.skill for plan in plans for node in walk(plan) if isinstance(node, Call)]
        missing = [f"the skill {name}" for name in called if name not in library]
        if goal.workflow and goal.workflow not in workflows:
            missing.insert(0, f"the workflow {goal.workflow}")
        if missing:
            raise InputError(f"Run {run.id} needs {missing[0]}. Resume it with the agent that started it.")


def answer_to(run: Run, answer: Any, interpreter: Interpreter) -> Any:
    question = run.question
    if question is None:
        raise InputError(f"Run {run.id} is not waiting for an answer.")
    if question.kind == "open":
        value = interpreter.value_in(question, answer, run.clock.now()) if isinstance(answer, str) else answer
        if value is None and answer is not None:
            hint = "Give just the value; a text in quotation marks is taken as it stands."
            raise InputError(f"{answer!r} does not answer the question: {question.text} {hint}")
        return value
    options = question.options if question.kind == "choice" else (True, False)
    for option in options:
        if same(option, answer):
            return option
    understood = interpreter.answer(question, answer, run.clock.now()) if isinstance(answer, str) else None
    if understood is None:
        raise InputError(f"{answer!r} does not answer the question: {question.text}")
    return understood


def edits_to(run: Run, answer: Any, arguments: Mapping[str, Any], library: Library) -> dict[str, Any]:
    """The arguments that an approver wants changed, as their parameters' types."""
    asked = run.asked
    if asked is None or asked.question.kind != "approval" or answer is not True:
        raise InputError("Arguments can be changed only together with the approval of a waiting effect.")
    skill = library.find(asked.skill or "")
    if skill is None or skill.origin == "operation" or asked.others:
        raise InputError("This effect can be approved or refused, but its arguments cannot be changed.")
    if not isinstance(arguments, Mapping):
        raise InputError('`arguments` takes a dict, as in arguments={"cents": 1000}.')
    try:
        return skill.checked(arguments)
    except TypeError as error:
        raise InputError(f"Cannot call {skill.name} so: {error}.") from None


def check_remembered(run: Run) -> None:
    if run.forgotten:
        raise InputError(f"Part of run {run.id} has been forgotten, so it cannot go on. Start a new one.")
