"""Which of a workflow's operations may be tried out ahead, and what that says of the one to take next."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from cogloop.cognition.lookahead.routes import ImaginedOperation, Routes
from cogloop.cognition.lookahead.sealing import ReachesOutside, Sealer
from cogloop.cognition.operations import Operation, changes_by
from cogloop.cognition.phrases import phrase
from cogloop.cognition.problem import Problem
from cogloop.cognition.state import changed, working_copy
from cogloop.skills.skill import Skill

Test = Callable[..., object]
STATES_A_TRY = 2
"""What trying one operation takes from `Limits.states`."""


class WorkflowLookahead:
    """Looks ahead for one goal. Once that has failed, or has used up its budget, it does not try again."""

    def __init__(self, operations: Mapping[str, Operation], done: Test, invariants: Sequence[Test]) -> None:
        self._operations = list(operations.values())
        self._tests = [done, *invariants]
        self._opaque = {each.name for each in self._operations if _deals_with_the_world(each.declared)}
        self._routes: Routes | None = None
        self._spent = 0.0
        self._given_up = False

    def best(self, usable: Sequence[Operation], problem: Problem, afresh: bool) -> list[Operation]:
        """Those that start a cheapest way on; none if that cannot be told. A surprising state is searched from."""
        if self._given_up or any(operation.name in self._opaque for operation in usable):
            return []
        try:
            names = self._routes.best_in(problem.pursuit.state) if self._routes and not afresh else []
            names = names or self._search(problem)
        except (ReachesOutside, RecursionError):  # the state, or a test of it, is more than plain data
            self._given_up = True
            return []
        return [operation for operation in usable if operation.name in names]

    def _search(self, problem: Problem) -> list[str]:
        pursuit, seal = problem.pursuit, Sealer()
        vouched_for = any(each.declared.pure for each in self._operations)
        if not vouched_for:
            seal(pursuit.state)  # whose methods the tests may call
        done, *invariants = self._tests if vouched_for else map(seal, self._tests)
        allowed = (each for each in self._operations if not problem.obstacle(each.plan, (each.skill,)))
        imagined = [self._imagined(each, invariants, seal, problem) for each in allowed]
        routes = self._routes = Routes(imagined, done, seal)
        searched = routes.search(pursuit.state, problem.runtime.limits.states / STATES_A_TRY - self._spent)
        self._spent += routes.spent
        if routes.tries:
            problem.run.record(searched)
        if searched.result != "found":
            self._given_up = True
            pursuit.outlook = phrase(problem.run.language, f"outlook {searched.result}")
        return routes.best_in(pursuit.state)

    def _imagined(
        self, operation: Operation, invariants: Sequence[Test], seal: Sealer, problem: Problem
    ) -> ImaginedOperation:
        skill = operation.declared
        when, function = operation.when if skill.pure else seal(operation.when), None
        if operation.name not in self._opaque:
            with suppress(ReachesOutside):
                if not skill.pure:
                    seal(problem.pursuit.state)
                function = skill.function if skill.pure else seal(skill.function)
        if function is None:
            self._opaque.add(operation.name)

        def applies(state: Any) -> bool:
            return (when is None or when(state)) and all(test(state, operation.name) for test in invariants)

        def after(state: Any) -> Any:
            assert function is not None
            draft = working_copy(state)
            return changed(state, changes_by(state, draft, function(state=draft)))

        cost = problem.loss(operation.plan, (operation.skill,))
        return ImaginedOperation(operation.name, applies, after if function else None, operation.then, cost)


def _deals_with_the_world(skill: Skill) -> bool:
    """As far as its options tell."""
    may_fail = skill.timeout or skill.retries or skill.fallback
    acts = skill.effect or skill.context_parameter or skill.module or skill.is_async
    return bool(acts or (may_fail and not skill.pure))
