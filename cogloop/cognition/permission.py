"""Whether a call may be made now: not twice, not with a false precondition, and no effect unapproved."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from cogloop.cognition.goals import Pursuit
from cogloop.cognition.run import Run, same
from cogloop.cognition.voice import phrase
from cogloop.errors import InputError
from cogloop.skills.caller import PendingCall, awaited, call_hook, explain, pending
from cogloop.skills.evaluator import Invoke, Setback
from cogloop.skills.signals import Question
from cogloop.skills.skill import Context
from cogloop.store.codec import lost_type

if TYPE_CHECKING:
    from cogloop.cognition.execution import Execution


Approve = Callable[[PendingCall], Awaitable[bool | None] | bool | None]
"""True or False decides. None pauses the run with a question."""


def clear(call: Invoke, pursuit: Pursuit, execution: "Execution") -> Invoke | None:
    """The call, with checked arguments, if it is to be made. Otherwise its result or a question is recorded."""
    run, skill = execution.run, call.skill

    def settle(value: Any, **details: Any) -> Invoke | None:
        run.record("settled", goal=pursuit.number, path=call.key, skill=skill.name, value=value, **details)
        return None

    if run.has_gaps and (lost := _gap(call, pursuit, run)):  # a new plan fetches the value again
        return settle(Setback("changed", phrase(run.language, "not stored", type=lost), skill.name))
    if not pursuit.goal.workflow:
        try:
            call = _checked(call)
        except TypeError as error:
            return settle(Setback("fault", str(error), skill.name))
        if pursuit.root.replanned and (index := _already_made(call, pursuit)) is not None:
            earlier = pursuit.root.steps[index]
            return settle(earlier.problem or earlier.result, reused=index)
    if not (skill.effect or skill.when):
        return call
    if call.key in run.calls:
        repeatable = not skill.effect or (skill.idempotent and not run.calls[call.key].timed_out)
        return call if repeatable else _resolve_doubt(call, pursuit, execution)
    try:
        if skill.when and not _hook(skill.when, call, pursuit, execution):
            return settle(Setback("unmet", "its precondition does not hold", skill.name))
        if not skill.effect:
            return call
        effect = _pending(call, pursuit, execution)
    except Exception as error:
        return settle(Setback("unmet", explain(error), skill.name))
    approved = _approval(effect, f"{call.key}:approval", pursuit, execution)
    if approved is False:
        settle(Setback("refused", phrase(run.language, "denied"), skill.name))
    return call if approved else None


def idempotency_key(call: Invoke, pursuit: Pursuit, run: Run) -> str:
    """The same for every try of one step: after a crash, after a question, and under a new plan."""
    if known := run.keys.get(call.key.rstrip("+")):
        return known
    for failed in pursuit.root.failures:
        if failed.skill == call.skill.name and same(failed.arguments, call.arguments):
            return failed.key
    return f"{run.id}-{len(run.events)}"


def _gap(call: Invoke, pursuit: Pursuit, run: Run) -> str | None:
    """An effect in doubt must be settled first, and an operation may not need the lost part of its state."""
    exempt = call.key in run.calls if call.skill.effect else pursuit.goal.workflow
    try:
        return None if exempt else lost_type(call.arguments)
    except RecursionError:  # a circular value was made in this process
        return None


def _checked(call: Invoke) -> Invoke:
    arguments = {}
    for name, value in call.arguments.items():
        if name not in call.skill.parameters:
            raise TypeError(f"it has no parameter {name!r}")
        try:
            arguments[name] = call.skill.parameters[name].check(value)
        except TypeError as error:
            raise TypeError(f"argument {name!r}: {error}") from None
    return Invoke(call.key, call.skill, arguments, call.accept)


def _already_made(call: Invoke, pursuit: Pursuit) -> int | None:
    """A call under an abandoned plan that stands for this one. Each stands for one call of the new plan."""
    for index, step in enumerate(pursuit.root.steps):
        if (
            step.skill == call.skill.name
            and step.ended
            and not step.stale
            and step.goal.has_left(step.attempt)
            and (step.problem is None or getattr(step.problem, "cause", "") == "unsafe")
            and same(step.arguments, call.arguments)
        ):
            return index
    return None


def _approval(effect: PendingCall, path: str, pursuit: Pursuit, execution: "Execution") -> bool | None:
    run, policy = execution.run, execution.means.approve
    if path in run.results:
        return bool(run.results[path])
    verdict = awaited(policy(effect), execution.loop) if policy else None
    if verdict not in (True, False, None):
        raise InputError(f"An approval policy returns True, False or None, not {verdict!r}.")
    if verdict is None or (verdict and pursuit.root.rung == "guess"):  # a policy approves acts, not readings
        execution.ask(
            pursuit, path, Question(phrase(run.language, "approval", preview=effect.preview), "approval")
        )
        return None
    run.record(
        "approval", goal=pursuit.number, skill=effect.skill, preview=effect.preview, approved=bool(verdict)
    )
    return bool(verdict)


def _resolve_doubt(call: Invoke, pursuit: Pursuit, execution: "Execution") -> Invoke | None:
    """An effect started, and no result came. The skill may know whether it happened; if not, the user must."""
    run, skill = execution.run, call.skill
    step = run.calls[call.key]
    path = f"{call.key}:uncertain{step.tick}"
    found: dict[str, Any] = {}
    if path in run.results:
        if not run.results[path]:
            return call
        found = {"value": None}
        if pursuit.goal.workflow:  # its changes to the state are lost, so the operation would seem still due
            found["problem"] = Setback("unsafe", phrase(run.language, "no result"), skill.name)
    elif skill.happened:
        try:
            result = _hook(skill.happened, call, pursuit, execution)
        except Exception as error:
            run.note("warning", skill=skill.name, reason=explain(error))
        else:
            unclear = result is False and skill.returns is bool  # "it did not", or "it did, and gave False"
            if result is not None and result is not False:
                found = {"value": result}
            elif not (step.overdue or unclear):  # an overdue call may still be running
                return call
    if found:
        data = {"goal": pursuit.number, "path": call.key, "skill": skill.name, "gives": skill.gives, **found}
        run.record("result", happened=True, recovered=True, **data)
    else:
        text = phrase(run.language, "uncertain", preview=_pending(call, pursuit, execution).preview)
        execution.ask(pursuit, path, Question(text, "uncertain"))
    return None


def _pending(call: Invoke, pursuit: Pursuit, execution: "Execution") -> PendingCall:
    return pending(call, _context(call, pursuit, execution), execution.loop)


def _hook(hook: Callable[..., Any], call: Invoke, pursuit: Pursuit, execution: "Execution") -> Any:
    return call_hook(hook, call, _context(call, pursuit, execution), execution.loop)


def _context(call: Invoke, pursuit: Pursuit, execution: "Execution") -> Context:
    return execution.context(idempotency_key(call, pursuit, execution.run), execution.run.note)
