"""Workflows: operations on the user's own typed state, chosen one a tick by the same cycle."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, Unpack, overload
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from cogloop.cognition.goals import Goal, Pursuit
from cogloop.cognition.lookahead.imagining import WorkflowLookahead
from cogloop.cognition.notes import Vetoed
from cogloop.cognition.operations import Operation, declare
from cogloop.cognition.problem import ChooseOperation, Problem
from cogloop.cognition.state import State, working_copy
from cogloop.errors import InputError
from cogloop.skills.plan import Call, Plan, Ref, Value
from cogloop.skills.skill import Context, Options, Skill
from cogloop.store.codec import register

if TYPE_CHECKING:
    from cogloop.skills.prompts.prompt import Prompt

Function = TypeVar("Function", bound=Callable[..., Any])


class Workflow(Generic[State]):
    """Runs until `done(state)`; a `fixed` one, until each operation has had its turn.

    The `planner` is `suggested` (follow `then`, else look ahead), `fixed` (in the order declared),
    `utility` (whichever applies and has paid best), or a function of the state and the names of the operations
    that apply, which returns one of them. Utilities are learned apart for each `situation(state)`.
    With `roll_back`, a workflow that fails has its effects undone.
    """

    def __init__(
        self,
        name: str,
        state: type[State],
        done: Callable[[State], object] | None = None,
        planner: Literal["suggested", "fixed", "utility"]
        | Callable[[State, Sequence[str]], str] = "suggested",
        situation: Callable[[State], object] | None = None,
        roll_back: bool = False,
    ) -> None:
        if not (isinstance(state, type) and issubclass(state, BaseModel)):
            raise InputError(f"The state of workflow {name} must be a Pydantic model class.")
        if not callable(planner) and planner not in ("suggested", "fixed", "utility"):
            raise InputError(
                f"A workflow's planner is 'suggested', 'fixed', 'utility' or a function, not {planner!r}."
            )
        if done is None and planner != "fixed":
            raise InputError(
                f"Workflow {name} needs `done`, a test of its state, unless its planner is 'fixed'."
            )
        self.name = name
        self._state = register(state)
        self._done = done
        self._planner = planner
        self._situation = situation
        self._roll_back = roll_back
        self._operations: dict[str, Operation] = {}
        self._invariants: list[Callable[[State, str], object]] = []
        self._recovery: Operation | None = None
        self._lookaheads: WeakKeyDictionary[Pursuit, WorkflowLookahead] = WeakKeyDictionary()

    @overload
    def operation(self, function: Function, /) -> Function: ...
    @overload
    def operation(
        self, /, *, then: str = "", **options: Unpack[Options]
    ) -> Callable[[Function], Function]: ...
    def operation(self, function: Any = None, /, *, then: str = "", **options: Any) -> Any:
        """Declare a function of `state`. It changes its copy in place, or returns a state or a dict of fields.

        `when(state)` is its precondition, and `then` the operation to suggest next. The other options are
        those of `skill`; in their hooks, `result` is the state afterwards.
        """
        if function is None:
            return lambda function: self.operation(function, then=then, **options)  # type: ignore[call-overload]
        operation = declare(self.name, function, then, options)
        if self._operations.setdefault(operation.skill.name, operation) is not operation:
            raise InputError(f"Workflow {self.name} already has an operation {operation.name}.")
        return function

    def prompt(self, prompt: "Prompt", into: str, **options: Any) -> None:
        """Declare a prompt as an operation. Its inputs are fields of the state, and its result goes `into` one.

        Each call that it makes is a step of the run, so its effects are approved, journalled and undone like any.
        """
        wrapped, fields = prompt.as_skill(), self._state.model_fields
        needed = [into, *(name for name, parameter in wrapped.parameters.items() if parameter.required)]
        if missing := [name for name in needed if name not in fields]:
            raise InputError(
                f"The prompt {prompt.name} needs a field {missing[0]!r} in {self._state.__name__}."
            )

        def ask(state: BaseModel, context: Context) -> dict[str, Any]:
            inputs = {name: getattr(state, name) for name in wrapped.parameters if name in fields}
            return {into: prompt.run(inputs, context=context)}

        own = {name: getattr(wrapped, name) for name in ("name", "description", "cost", "effect", "inner")}
        self.operation(ask, **own | options)

    def invariant(self, rule: Function) -> Function:
        """Declare a function of the state and an operation's name. False vetoes it, whoever chose it."""
        self._invariants.append(rule)
        return rule

    def on_error(self, function: Function) -> Function:
        """Declare the error branch: an operation that also takes `error`, and runs when another has failed."""
        self._recovery = declare(self.name, function, "", {}, "error")
        if "error" not in self._recovery.skill.parameters:
            raise InputError(f"The error branch {function.__name__} needs a parameter `error: str`.")
        return function

    def goal(self, state: State, **options: Any) -> Goal:
        """The goal of running this workflow from `state`. The options are `Goal`'s."""
        if not isinstance(state, self._state):
            raise InputError(
                f"Workflow {self.name} takes a {self._state.__name__}, not {type(state).__name__}."
            )
        options = {"description": self.name, "roll_back": self._roll_back, **options}
        return Goal(workflow=self.name, state=working_copy(state), **options)

    def skills(self) -> list[Skill]:
        names = {operation.name for operation in self._operations.values()}
        for operation in self._operations.values():
            if operation.then and operation.then not in names:
                raise InputError(
                    f"Operation {operation.name} suggests {operation.then!r}, which does not exist."
                )
        return [operation.skill for operation in (*self._operations.values(), self._recovery) if operation]

    def is_done(self, pursuit: Pursuit) -> bool:
        if self._done is not None:
            return bool(self._done(pursuit.state))
        return self._recovered(pursuit) or not (
            self._has_just_failed(pursuit) or self._next_in_order(pursuit)
        )

    def situation_of(self, pursuit: Pursuit) -> str:
        context = pursuit.goal.context
        return context if self._situation is None else f"{context} {self._situation(pursuit.state)}".strip()

    def propose(self, problem: Problem, choose: ChooseOperation | None) -> tuple[Sequence[Plan], str]:
        """The operations worth running next, and the rung that found them."""
        pursuit, recovery = problem.pursuit, self._recovery
        if (
            recovery
            and self._has_just_failed(pursuit)
            and pursuit.setbacks[-1][1].skill != recovery.skill.name
        ):
            setback = pursuit.setbacks[-1][1]
            error = Value(f"{setback.skill.rpartition('.')[2]}: {setback.reason}")
            if self._allows(recovery, problem):
                return [Call(recovery.skill.name, {"state": Ref("state"), "error": error})], "error branch"
        if self._planner == "fixed":
            due = self._next_in_order(pursuit)
            return [due.plan] if due and self._allows(due, problem) else [], "fixed order"
        state = pursuit.state
        usable = [
            operation
            for operation in self._operations.values()
            if (operation.when is None or operation.when(state)) and self._allows(operation, problem)
        ]
        if self._planner == "utility":
            return [operation.plan for operation in usable], "utility"
        if len(usable) > 1:
            return self._choose(usable, problem, choose)
        return [usable[0].plan] if usable else [], "rules"

    def _choose(
        self, usable: list[Operation], problem: Problem, choose: ChooseOperation | None
    ) -> tuple[Sequence[Plan], str]:
        pursuit = problem.pursuit
        if callable(self._planner):
            names = [operation.name for operation in usable]
            name = self._planner(pursuit.state, names)
            if name not in names:
                problem.obstacles.insert(0, ("invalid", f"the planner chose {name!r}, not one of {names}"))
            return [operation.plan for operation in usable if operation.name == name], "planner"
        last = self._operations.get(pursuit.operation)
        if (
            last
            and not self._has_just_failed(pursuit)
            and (suggested := [o.plan for o in usable if o.name == last.then])
        ):
            return suggested, "rules"
        usable = [operation for operation in usable if operation.skill.name not in pursuit.idle] or usable
        chosen = choose(problem, [o.skill for o in usable]) if choose and usable[1:] else None
        if picked := [operation.plan for operation in usable if operation.skill is chosen]:
            return picked, "model"
        if usable[1:] and self._done:
            if pursuit not in self._lookaheads:
                self._lookaheads[pursuit] = WorkflowLookahead(self._operations, self._done, self._invariants)
            usable = self._lookaheads[pursuit].best(usable, problem, self._has_just_failed(pursuit)) or usable
        return [operation.plan for operation in usable], "search"

    def _allows(self, operation: Operation, problem: Problem) -> bool:
        if operation.skill.module in problem.run.busy:
            return False
        for invariant in self._invariants:
            if not invariant(problem.pursuit.state, operation.name):
                problem.run.record(Vetoed(operation.skill.name, invariant.__name__))
                problem.obstacles.append(("no operation", f"{invariant.__name__} vetoes {operation.name}"))
                return False
        if guard := problem.obstacle(operation.plan, (operation.skill,)):
            problem.obstacles.append((guard, ""))
        return guard is None

    def _next_in_order(self, pursuit: Pursuit) -> Operation | None:
        names = list(self._operations)
        later = names[names.index(pursuit.operation) + 1 :] if pursuit.operation in names else names
        due = (self._operations[name] for name in later + (names if self._done else []))
        return next((o for o in due if o.when is None or o.when(pursuit.state)), None)

    def _recovered(self, pursuit: Pursuit) -> bool:
        return self._recovery is not None and pursuit.operation == self._recovery.skill.name

    def _has_just_failed(self, pursuit: Pursuit) -> bool:
        return bool(pursuit.setbacks) and pursuit.failed_attempt == pursuit.attempt
