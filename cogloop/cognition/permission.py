"""Whether a call may be made now: not twice, not with a false precondition, and no effect unapproved."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cogloop.cognition.approval import Approvals, PreviewedCall, approval_path
from cogloop.cognition.events import Returned, Settled
from cogloop.cognition.goals import Pursuit, Step
from cogloop.cognition.monitoring import Monitor
from cogloop.cognition.notes import Warned
from cogloop.cognition.phrases import phrase
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.skills.caller import call_hook, explain
from cogloop.skills.evaluator import Invoke
from cogloop.skills.setback import Cause, Setback
from cogloop.skills.signals import Declined
from cogloop.skills.skill import Context
from cogloop.skills.typecheck import same
from cogloop.store.codec import lost_type


class Permission:
    def __init__(self, run: Run, runtime: Runtime, monitor: Monitor) -> None:
        self._run = run
        self._runtime = runtime
        self._monitor = monitor
        self._approvals = Approvals(run, runtime)

    def clear(self, call: Invoke, pursuit: Pursuit) -> Invoke | None:
        """The call as it is to be made, or None once its result, a question or a sub-goal has been recorded instead."""
        run, skill = self._run, call.skill
        checked = self._checked(call, pursuit)
        if call.key in run.calls and (skill.effect or run.calls[call.key].effect):
            return self._resolve_doubt(call, checked, pursuit)
        if isinstance(checked, Setback):
            return self._settle(call, pursuit, checked)
        call = checked
        if (
            pursuit.root.replanned
            and not (pursuit.rounds or pursuit.goal.workflow)
            and (index := _already_made(call, pursuit, run.holds)) is not None
        ):
            earlier = pursuit.root.steps[index]
            return self._settle(call, pursuit, earlier.problem or earlier.result, reused=index)
        if skill.needs and not pursuit.goal.workflow and call.key not in run.calls:
            if isinstance(ready := self._monitor.prepare(call, pursuit), Setback):
                return self._settle(call, pursuit, ready)
            if not ready:
                return None
        if not (skill.effect or skill.when) or call.key in run.calls:
            return call
        meant, context = self._approvals.edited(call), self._context(call, pursuit)
        try:
            if skill.when and not call_hook(skill.when, meant, context, self._run.loop):
                return self._settle(
                    call, pursuit, Setback("unmet", "its precondition does not hold", skill.name)
                )
            if not skill.effect:
                return call
            later = self._later(call, pursuit)
            shown = self._approvals.show(call, context, approval_path(call))
        except Exception as error:
            cause: Cause = "declined" if isinstance(error, Declined) else "unmet"
            return self._settle(call, pursuit, Setback(cause, explain(error), skill.name))
        approved = self._approvals.decide(shown, context, pursuit, later)
        if approved is False:
            self._settle(call, pursuit, Setback("refused", phrase(run.language, "denied"), skill.name))
        return meant if approved else None

    def key(self, call: Invoke, pursuit: Pursuit) -> str:
        """The idempotency key: the same for every try of one step, after a crash or under a new plan."""
        run = self._run
        if known := run.keys.get(call.key.rstrip("+")):
            return known
        for failed in pursuit.root.failures:
            if failed.skill == call.skill.name and same(failed.arguments, call.arguments):
                return failed.key
        return f"{run.id}-{len(run.events)}"

    def _later(self, first: Invoke, pursuit: Pursuit) -> list[PreviewedCall]:
        """Before a request's first effect, the others that were foreseen. Raises `Declined` if one of them does."""
        root, found = pursuit.root, []
        if root.forecast is None or any(step.effect for step in root.steps):
            return []
        for call in (call for call in root.forecast.effects if call.key != first.key):
            try:
                call = replace(call, arguments=call.skill.checked(call.arguments))
                found.append(self._approvals.show(call, self._context(call, pursuit), approval_path(call)))
            except Declined:
                raise
            except Exception:  # it may need the effects before it, so it is shown in its turn
                root.forecast.partial = True
        return found

    def _checked(self, call: Invoke, pursuit: Pursuit) -> Invoke | Setback:
        run, skill = self._run, call.skill
        # An operation that only reads may not need the lost part of its state.
        if (
            run.has_gaps
            and (skill.effect or not pursuit.operates_at(call.key))
            and (lost := _lost_type(call))
        ):
            return Setback("changed", phrase(run.language, "not stored", type=lost), skill.name)
        if pursuit.operates_at(call.key):
            return call
        try:
            return replace(call, arguments=skill.checked(call.arguments))
        except TypeError as error:
            return Setback("fault", str(error), skill.name)

    def _settle(self, call: Invoke, pursuit: Pursuit, value: Any, reused: int | None = None) -> Invoke | None:
        self._run.record(Settled(pursuit.number, call.key, call.skill.name, value, reused))
        return None

    def _resolve_doubt(self, call: Invoke, checked: Invoke | Setback, pursuit: Pursuit) -> Invoke | None:
        """An effect started, and no result came. The skill may know whether it happened; if not, the user must."""
        run, skill, step = self._run, call.skill, self._run.calls[call.key]
        obstacle = checked if isinstance(checked, Setback) else None
        call = call if isinstance(checked, Setback) else checked
        meant, context = self._approvals.edited(call), self._context(call, pursuit)
        path = f"{call.key}:uncertain{step.tick}"
        failure = Setback("unsafe", step.error, skill.name) if step.error else None
        if run.results.get(path):
            # What an operation changed in the state is lost, so it would seem still due.
            lost = Setback("unsafe", phrase(run.language, "no result"), skill.name)
            return self._recover(step, True, None, lost if pursuit.operates_at(call.key) else None)
        if path in run.results:
            if obstacle or (failure and step.repeated):
                return self._recover(step, False, None, obstacle or failure)
            if skill.happened and (found := self._look(skill.happened, meant, context))[0]:
                return self._recover(step, True, found[1], None)  # it came through while the question waited
            if self._approvals.still_shown(call, context, path):
                return meant
        elif obstacle is None:
            repeatable = skill.idempotent and not (step.timed_out or step.error)
            if not repeatable and skill.happened:
                happened, result = self._look(skill.happened, meant, context)
                if happened or (happened is False and failure):
                    return self._recover(step, happened, result, None if happened else failure)
                # A call that is overdue, or whose process may only be frozen or cut off, may yet take effect.
                is_over = not step.overdue and self._runtime.attempts.has_stopped(step.key, step.tick)
                repeatable = happened is False and is_over
            if repeatable and self._approvals.still_shown(call, context, approval_path(call)):
                return meant
        self._approvals.ask_whether_it_happened(meant, context, pursuit, path, step.error)
        return None

    def _look(self, check: Callable[..., Any], call: Invoke, context: Context) -> tuple[bool | None, Any]:
        """Whether the skill's own check finds that the effect happened, if it can tell, and the result."""
        try:
            result = call_hook(check, call, context, self._run.loop)
        except Exception as error:
            self._run.record(Warned(explain(error), call.skill.name))
            return None, None
        if result is False and call.skill.returns is bool:  # "it did not", or "it did, and gave False"
            return None, None
        return (False, None) if result is None or result is False else (True, result)

    def _recover(self, step: Step, happened: bool, value: Any, problem: Setback | None) -> Invoke | None:
        found = self._runtime.library.find(step.skill)
        ended = Returned(step.goal.number, step.path, step.skill, value, problem=problem, happened=happened)
        if found and happened:
            _, gives, removes = found.conditions(step.arguments)
            ended.gives, ended.removes = sorted(gives), sorted(removes)
        self._run.record(replace(ended, recovered=True))
        return None

    def _context(self, call: Invoke, pursuit: Pursuit) -> Context:
        return self._runtime.context(self._run, self.key(call, pursuit))


def _lost_type(call: Invoke) -> str | None:
    try:
        return lost_type([call.arguments, call.past])
    except RecursionError:  # a circular value was made in this process
        return None


def _already_made(call: Invoke, pursuit: Pursuit, holds: set[str]) -> int | None:
    """A call under an abandoned plan that stands for this one. Each stands for one call of the new plan.

    A search for conditions plans a step again only if what it gave has since been removed.
    """
    for index, step in enumerate(pursuit.root.steps):
        if (
            step.skill == call.skill.name
            and step.ended
            and not step.stale
            and (not pursuit.goal.conditions or holds.issuperset(step.gives))
            and step.goal.has_left(step.attempt)
            and (step.problem is None or getattr(step.problem, "cause", "") == "unsafe")
            and same(step.arguments, call.arguments)
        ):
            return index
    return None
