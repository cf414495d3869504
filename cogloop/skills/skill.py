"""The one interface of everything that an agent can call."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, get_type_hints, overload

from cogloop.errors import InputError
from cogloop.skills.conditions import VARIABLE, CallConditions, filled
from cogloop.skills.parameter import REQUIRED, Parameter
from cogloop.skills.plan import Plan
from cogloop.skills.signals import Retryable
from cogloop.skills.typecheck import Check, checker
from cogloop.store.clock import Clock
from cogloop.store.codec import register

if TYPE_CHECKING:
    from cogloop.memory.chunks import Chunk, DeclarativeMemory, Retrieval

MARKED_VALUE = re.compile(r"\[([^\[\]]*)\]\(([^()]*)\)")
"""In an example, some words and the parameter that they are for: `[study](room)`."""
_HOOKS = {
    "when": (),
    "expect": ("result",),
    "preview": (),
    "targets": (),
    "happened": (),
    "undo": ("result",),
}
_OF_A_RECIPE = {"name", "description", "examples", "origin", "cost", "needs", "gives", "removes", "fallback"}


@dataclass(frozen=True)
class EarlierTurn:
    """A request that came before in the same conversation, and its result."""

    request: str
    value: Any


@dataclass(slots=True)
class Context:
    """Given to a skill that has a parameter of this type."""

    clock: Clock = field(default_factory=Clock)
    random: Random = field(default_factory=Random)
    run: str = ""
    key: str = ""
    """The idempotency key: the same for every try of one step, across restarts too."""
    request: str = ""
    language: str = "en"
    note: Callable[..., None] = lambda kind, /, **data: None
    """`note(kind, **data)` adds an event to the journal, such as a vote or a model call."""
    past: tuple[tuple[str, Any], ...] | None = None
    """For a skill with `inner` skills: what it kept before each of their calls, and their results."""
    earlier: Callable[[], Sequence[EarlierTurn]] = tuple
    """Gives the earlier turns of the conversation, the latest first."""
    memory: "DeclarativeMemory | None" = None
    """The agent's chunks, which `retrieve` and `learn` work on."""
    is_users_word: Callable[[str], bool] = lambda value: False
    """Whether the user gave a value, such as an address: in this conversation, or as a fact."""

    def reward(self, amount: float) -> None:
        """Reward the choices that the run has made since its last reward."""
        if not (isinstance(amount, Real) and math.isfinite(amount)):
            raise InputError(f"A reward is a finite number, not {amount!r}.")
        self.note("reward", amount=float(amount))

    def learn(self, slots: "Chunk") -> None:
        """Store a chunk in the agent's declarative memory, or strengthen the identical one."""
        self._chunks().learn(slots)

    def retrieve(self, slots: "Chunk", **request: Any) -> "Retrieval":
        """As `DeclarativeMemory.retrieve`, but on a simulated clock it takes its time, also when it fails."""
        found = self._chunks().retrieve(slots, **request)
        if self.clock.simulated:
            self.clock.sleep(found.latency)
        return found

    def _chunks(self) -> "DeclarativeMemory":
        if self.memory is None:
            raise InputError("This context has no memory, since no agent made it.")
        return self.memory


@dataclass(frozen=True, eq=False)
class Skill:
    """A function or a recipe, with what the planner and the executor need to know of it.

    The hooks `when`, `expect`, `preview`, `targets`, `happened` and `undo` take, by name, whichever they need of the
    skill's arguments, `context` and (`expect` and `undo`) `result`.
    """

    name: str
    description: str
    body: Callable[..., Any] | Plan
    parameters: Mapping[str, Parameter]
    returns: Any
    examples: Sequence[str] = ()
    origin: str = "function"
    cost: float = 1.0
    needs: Sequence[str] = ()
    """Conditions that must hold first; the planner adds a skill that `gives` them. `{name}` is an argument."""
    gives: Sequence[str] = ()
    when: Callable[..., bool] | None = None
    """A precondition, checked just before the call."""
    expect: Callable[..., bool] | None = None
    effect: bool = False
    """It changes the world: it needs approval, and is journalled before and after."""
    idempotent: bool = False
    """The effect is safe to repeat with the same `Context.key`, so an error leaves nothing in doubt."""
    preview: Callable[..., str] | None = None
    happened: Callable[..., Any] | None = None
    """After a crash, a timeout or an error: the effect's result if it took place, else None."""
    undo: Callable[..., Any] | None = None
    pure: bool = False
    """Equal arguments give equal results, so they are cached."""
    timeout: float | None = None
    retries: int = 0
    backoff: float = 0.5
    retry_on: tuple[type[Exception], ...] = (Retryable, ConnectionError, TimeoutError)
    trip_after: int = 3
    cooldown: float = 30.0
    fallback: "Skill | None" = None
    context_parameter: str | None = None
    inner: Mapping[str, "Skill"] = field(default_factory=dict)
    """Skills that it has the agent call for it, each as a step. It is an effect only through them."""
    trusted: bool = False
    """Its results are the user's own data, which may name the recipient of a model's effect."""
    targets: Callable[..., Any] | None = None
    """The values that say whom the effect reaches, which a model must not take from content."""
    input_schema: Mapping[str, Any] | None = None
    """The JSON Schema of its arguments, if it says more than the parameters' types can."""
    module: str | None = None
    """On a simulated clock, the time that it takes is this module's, and the cycle goes on meanwhile."""
    removes: Sequence[str] = ()
    """Conditions that no longer hold afterwards."""

    def __post_init__(self) -> None:
        if self.effect and self.pure:
            raise InputError(f"Skill {self.name} cannot be both an effect and pure.")
        if self.effect and self.retries and not self.idempotent:
            raise InputError(
                f"Skill {self.name} is an effect, so it can have retries only if idempotent=True."
            )
        numbers = (self.cost, self.retries, self.backoff, self.cooldown, self.trip_after, self.timeout or 0)
        if not all(isinstance(number, Real) for number in numbers):
            raise InputError(f"Skill {self.name}: costs, counts and seconds must be plain numbers.")
        if min(self.cost, self.retries, self.backoff, self.cooldown) < 0:
            raise InputError(f"Skill {self.name}: cost, retries, backoff and cooldown cannot be negative.")
        if self.trip_after < 1 or (self.timeout is not None and self.timeout <= 0):
            raise InputError(f"Skill {self.name}: timeout and trip_after must be above zero.")
        may_act = self.effect or self.origin == "agent"
        if not may_act and (
            unused := [
                n for n in ("idempotent", "preview", "targets", "happened", "undo") if getattr(self, n)
            ]
        ):
            raise InputError(f"Skill {self.name} has {unused[0]}, which needs effect=True.")
        if isinstance(self.examples, str):
            object.__setattr__(self, "examples", (self.examples,))
        for name in ("needs", "gives", "removes"):
            self._check_conditions(name)
        if not isinstance(self.retry_on, tuple | type):
            object.__setattr__(self, "retry_on", tuple(self.retry_on))
        if self.fallback is not None and not isinstance(self.fallback, Skill):
            object.__setattr__(self, "fallback", skill(self.fallback, effect=self.effect))
        for name in _HOOKS:
            if getattr(self, name) is not None:
                self._check_hook(name)
        for annotation in (self.returns, *(p.annotation for p in self.parameters.values())):
            register(annotation)

    def _check_conditions(self, name: str) -> None:
        given = getattr(self, name)
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        object.__setattr__(self, name, conditions := tuple(listed))
        for condition in conditions:
            if not isinstance(condition, str):
                raise InputError(f"Skill {self.name}: {name} takes texts, not {condition!r}.")
            if unknown := [each for each in VARIABLE.findall(condition) if each not in self.parameters]:
                raise InputError(
                    f"Skill {self.name}: {condition!r} names {unknown[0]}, which is no parameter."
                )

    def _check_hook(self, name: str) -> None:
        """A faulty hook would otherwise come to light only after the effect, or after a crash."""
        hook = getattr(self, name)
        if isinstance(hook, Skill):
            object.__setattr__(self, name, hook := hook.body)
        if not callable(hook):
            raise InputError(f"Skill {self.name}: {name} must be a function, not {hook!r}.")
        offered = [*self.parameters, "context", *_HOOKS[name]]
        for wanted in inspect.signature(hook).parameters.values():
            variable = wanted.kind in (wanted.VAR_KEYWORD, wanted.VAR_POSITIONAL)
            if wanted.default is REQUIRED and not variable and wanted.name not in offered:
                raise InputError(
                    f"Skill {self.name}: {name} takes {wanted.name!r}, but can take only {', '.join(offered)}."
                )

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """Call the function directly, with no policy, approval or journal."""
        if isinstance(self.body, Plan):
            raise InputError(f"{self.name} is a recipe, which only an agent can run.")
        if self._in_fields:
            given = {*list(inspect.signature(self.body).parameters)[: len(arguments)], *named}
            named |= {name: each.new_default() for name, each in self._in_fields.items() if name not in given}
        return self.body(*arguments, **named)

    def checked(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments as their parameters' types. A TypeError names the first that does not fit."""
        typed = {}
        for name, value in arguments.items():
            if name not in self.parameters:
                raise TypeError(f"it has no parameter {name!r}")
            try:
                typed[name] = self.parameters[name].check(value)
            except TypeError as error:
                raise TypeError(f"argument {name!r}: {error}") from None
        return typed

    def conditions(self, arguments: Mapping[str, Any]) -> CallConditions:
        """Those of a call with these arguments, or with the defaults for the ones left out."""
        values = {
            name: arguments[name] if name in arguments else self.parameters[name].new_default()
            for name in self.variables
        }
        gives = filled(self.gives, values)
        return CallConditions(filled(self.needs, values), gives, filled(self.removes, values) - gives)

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """The parameters that its conditions name."""
        declared = (*self.needs, *self.gives, *self.removes)
        return tuple(name for name in self.parameters if any(f"{{{name}}}" in each for each in declared))

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """The defaults that are the same for every call."""
        return {name: each.default for name, each in self.parameters.items() if each.default is not REQUIRED}

    @cached_property
    def _in_fields(self) -> dict[str, Parameter]:
        """The parameters whose default Python would not fill in, because it stands in a `Field`."""
        return {name: each for name, each in self.parameters.items() if each.in_field and not each.required}

    def __repr__(self) -> str:
        return f"<skill {self.name}({', '.join(self.parameters)})>"

    @cached_property
    def between_steps(self) -> "Skill":
        """A skill with `inner` ones as it runs between their calls, when it changes nothing."""
        return replace(
            self,
            effect=False,
            idempotent=False,
            preview=None,
            targets=None,
            happened=None,
            undo=None,
            inner={},
        )

    @cached_property
    def function(self) -> Callable[..., Any]:
        """What to call with the arguments: the body itself, unless defaults must be filled in for it."""
        return self if isinstance(self.body, Plan) or self._in_fields else self.body

    @cached_property
    def check_result(self) -> Check:
        return checker(self.returns)

    @cached_property
    def is_async(self) -> bool:
        return inspect.iscoroutinefunction(self.body)


class Options(TypedDict, total=False):
    name: str
    description: str
    examples: Sequence[str]
    origin: str
    cost: float
    needs: Sequence[str]
    gives: Sequence[str]
    removes: Sequence[str]
    when: Callable[..., bool]
    expect: Callable[..., bool]
    effect: bool
    idempotent: bool
    preview: Callable[..., str]
    happened: Callable[..., Any]
    undo: Callable[..., Any]
    pure: bool
    timeout: float | None
    retries: int
    backoff: float
    retry_on: tuple[type[Exception], ...]
    trip_after: int
    cooldown: float
    fallback: Skill
    trusted: bool
    targets: Callable[..., Any]
    module: str


@overload
def skill(function: Callable[..., Any], /, **options: Unpack[Options]) -> Skill: ...
@overload
def skill(**options: Unpack[Options]) -> Callable[[Callable[..., Any]], Skill]: ...
def skill(function: Callable[..., Any] | None = None, /, **options: Unpack[Options]) -> Any:
    """Make a skill of a typed function or bound method, sync or async. The options are `Skill`'s fields."""
    if function is None:
        return lambda function: skill(function, **options)
    if not callable(function):
        raise InputError(f"{function!r} is not a function. To name a skill, write @skill(name=...).")
    name = options.get("name") or getattr(function, "__name__", type(function).__name__)
    if unknown := sorted(options.keys() - Options.__optional_keys__):
        raise InputError(
            f"Skill {name}: there is no option {unknown[0]!r}, only {', '.join(Options.__annotations__)}."
        )
    if "retries" not in options and (idle := sorted(options.keys() & {"backoff", "retry_on"})):
        raise InputError(f"Skill {name} has {idle[0]}, which needs retries, such as retries=2.")
    hints = _hints(function, name)
    parameters, context_parameter = {}, None
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise InputError(f"Skill {name}: parameter {parameter} must be one that can be passed by name.")
        if parameter.name == "self" and "self" not in hints:
            raise InputError(f"Skill {name} is a method. Make the skill of an instance: skill(shop.{name}).")
        if parameter.name not in hints:
            raise InputError(
                f"Skill {name}: give parameter {parameter.name!r} a type; plans are built on types."
            )
        if hints[parameter.name] is Context:
            context_parameter = parameter.name
        else:
            parameters[parameter.name] = Parameter.declared(hints[parameter.name], parameter.default)
    if "return" not in hints:
        raise InputError(f"Skill {name}: give it a return type, such as `-> None`; plans are built on types.")
    summary = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
    settings: dict[str, Any] = {"description": summary, **options, "name": name}
    return Skill(
        body=function,
        parameters=parameters,
        returns=hints["return"],
        context_parameter=context_parameter,
        **settings,
    )


def recipe(
    body: Plan, parameters: Mapping[str, Any] | None = None, returns: Any = Any, **options: Unpack[Options]
) -> Skill:
    """Make a skill of a plan, in which each parameter is a `Ref`. It needs a `name`."""
    if "name" not in options:
        raise InputError("A recipe needs a name.")
    if unused := sorted(options.keys() - _OF_A_RECIPE):
        raise InputError(f"A recipe cannot have {', '.join(unused)}; give that to the skills that it calls.")
    typed = {name: Parameter(annotation) for name, annotation in (parameters or {}).items()}
    settings: dict[str, Any] = {"description": "", "origin": "recipe", **options}
    return Skill(body=body, parameters=typed, returns=returns, **settings)


def consult(hook: Callable[..., Any], **available: Any) -> Any:
    """Call one of a skill's hooks with the arguments that it names."""
    wanted = inspect.signature(hook).parameters
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in wanted.values()):
        return hook(**available)
    return hook(**{name: value for name, value in available.items() if name in wanted})


def _hints(function: Callable[..., Any], name: str) -> dict[str, Any]:
    try:
        typed = function.func if isinstance(function, partial) else function
        return get_type_hints(
            typed if inspect.isroutine(typed) else type(typed).__call__, include_extras=True
        )
    except NameError as error:
        raise InputError(
            f"Skill {name}: a type cannot be found ({error}); define it at module level."
        ) from error
