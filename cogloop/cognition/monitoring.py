"""Keeps the conditions that a run believes in line with its steps and its senses, and notices when a plan is upset."""

from collections.abc import Collection, Iterable

from cogloop.cognition import events as ev
from cogloop.cognition.goals import Goal, Pursuit
from cogloop.cognition.lookahead.operators import as_operator
from cogloop.cognition.phrases import phrase
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.errors import InputError
from cogloop.skills.evaluator import ATTAINED, Attain, Invoke
from cogloop.skills.plan import Do
from cogloop.skills.setback import Cause, Setback


class Monitor:
    def __init__(self, run: Run, runtime: Runtime) -> None:
        self._run = run
        self._library = runtime.library
        self._senses = runtime.senses

    def sense(self) -> None:
        """Between steps, take in what has changed by itself."""
        if not self._run.calls and not self._run.busy:
            self._take_in(self._look(), "", may_replan=True)

    def record(self, returned: ev.Returned, call: Invoke) -> None:
        """Record a call's end with what it gives and removes. If that is not seen to hold, the call has failed."""
        skill = call.skill
        gives = removes = frozenset[str]()
        if returned.problem is None:
            _, gives, removes = skill.conditions(call.arguments)
        seen = self._look(gives, removes)
        if missing := gives - seen:
            cause: Cause = "unsafe" if skill.effect and not skill.idempotent else "mismatch"
            returned.problem = Setback(cause, self._say("did not give", missing), skill.name)
        elif returned.problem is None:
            returned.gives, returned.removes = sorted(gives), sorted(removes)
        self._run.record(returned)
        if self._senses and returned.module is None:
            self._take_in(seen, skill.name, may_replan=returned.problem is None)

    def attain(self, need: Attain, pursuit: Pursuit) -> None:
        _, gives, removes = need.skill.conditions(need.arguments)
        given = sorted(gives & self._look(gives, removes))
        self._run.record(ev.Attained(pursuit.number, need.key, need.skill.name, given, sorted(removes)))

    def unmet(self, pursuit: Pursuit) -> Setback | None:
        """At the end of a plan, every condition of its goal must hold at once."""
        goal = pursuit.goal
        missing = set(goal.conditions) - self._run.holds
        if missing and not (goal.ways or goal.workflow):
            return Setback("changed", self._say("does not hold", missing))
        return None

    def prepare(self, call: Invoke, pursuit: Pursuit) -> Setback | bool:
        """True if the call's needs hold. If not they become a sub-goal, and if that has failed, here is why."""
        run, path = self._run, _needs_path(call)
        needs = call.skill.conditions(call.arguments).needs
        if needs <= run.holds:
            return True
        if isinstance(failure := run.results.get(path), Setback):
            cause = failure.cause if failure.cause in ("refused", "fatal") else "unmet"
            return Setback(cause, failure.reason, call.skill.name)
        goal = Goal(", ".join(sorted(needs)), conditions=sorted(needs), context=pursuit.goal.context)
        run.record(ev.SubgoalAdopted(pursuit.number, path, goal))
        return False

    def must_wait(self, call: Invoke, others_at_work: bool) -> bool:
        """For the sub-goal of its needs; or for other calls, which may be about to give them."""
        if (subgoal := self._run.subgoals.get(_needs_path(call))) and subgoal.status == "open":
            return True
        return others_at_work and not call.skill.conditions(call.arguments).needs <= self._run.holds

    def _look(self, gives: Iterable[str] = (), removes: Iterable[str] = ()) -> frozenset[str]:
        """What holds. The senses are told what is expected, and may leave what they cannot judge as it is."""
        expected = frozenset(self._run.holds.difference(removes).union(gives))
        if self._senses is None:
            return expected
        seen = self._senses(expected)
        if isinstance(seen, str) or not isinstance(seen, Iterable):
            raise InputError(f"`senses` returns the conditions that hold, as a set of texts; not {seen!r}.")
        return frozenset(seen)

    def _take_in(self, seen: frozenset[str], after: str, may_replan: bool) -> None:
        run = self._run
        found, lost = seen - run.holds, run.holds - seen
        if not (found or lost):
            return
        run.record(ev.Sensed(sorted(found), sorted(lost), after))
        focus = run.focus
        if may_replan and focus and self._is_between_steps(focus) and (reason := self._upset(focus)):
            run.record(ev.Surprised(focus.number, Setback("changed", reason)))

    def _is_between_steps(self, pursuit: Pursuit) -> bool:
        """Whether it follows a plan for conditions, and waits for nothing."""
        run = self._run
        waits = run.calls or run.asked or any(other.parent is pursuit for other in run.open)
        return bool(pursuit.goal.conditions and pursuit.plan and pursuit in run.open and not waits)

    def _upset(self, pursuit: Pursuit) -> str | None:
        """Why the rest of its plan is no longer the thing to do."""
        assert pursuit.plan is not None
        run, plan, goal = self._run, pursuit.plan, frozenset(pursuit.goal.conditions)
        key = f"{pursuit.number}/{pursuit.attempt}"
        steps = (
            {f"{key}.{n}": step for n, step in enumerate(plan.steps)} if isinstance(plan, Do) else {key: plan}
        )
        rest = [
            step for path, step in steps.items() if run.results.keys().isdisjoint((path, path + ATTAINED))
        ]
        if goal <= run.holds:
            return phrase(run.language, "met early") if rest else None
        whole = as_operator(Do(tuple(rest)), self._library)
        missing = (whole.needs | (goal - whole.gives)) - run.holds
        return self._say("does not hold", missing) if missing else None

    def _say(self, key: str, conditions: Collection[str]) -> str:
        return phrase(self._run.language, key, conditions=", ".join(sorted(conditions)))


def _needs_path(call: Invoke) -> str:
    return f"{call.key}:needs"
