"""An operation of a workflow is a skill that runs on a copy of the state, and returns what it changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from cogloop.cognition.state import Changes, changed, difference, working_copy
from cogloop.errors import InputError
from cogloop.skills.plan import Call, Ref
from cogloop.skills.skill import Skill, consult, skill


@dataclass(frozen=True)
class Operation:
    name: str
    declared: Skill
    """The user's function, with its options."""
    skill: Skill
    plan: Call
    when: Callable[..., bool] | None
    then: str


def declare(
    workflow: str, function: Callable[..., Any], then: str, options: Mapping[str, Any], *given: str
) -> Operation:
    """`given` names the parameters that it gets besides its state."""
    options = dict(options)
    when = options.pop("when", None)
    inner = options.pop("inner", {})
    plain = replace(skill(function, **options), inner=inner)
    wrapped = _over_changes(plain, workflow, *given)
    return Operation(plain.name, plain, wrapped, Call(wrapped.name, {"state": Ref("state")}), when, then)


def _over_changes(plain: Skill, workflow: str, *given: str) -> Skill:
    """The skill that runs an operation on a copy of the state, and returns what changed."""
    if "state" not in plain.parameters:
        raise InputError(f"Operation {plain.name} needs a parameter named `state`.")
    for name, parameter in plain.parameters.items():
        if parameter.required and name not in ("state", *given):
            raise InputError(f"Operation {plain.name} is given only its state. Put {name!r} in the state.")
    function, happened = plain.function, plain.happened

    def run(state: BaseModel, **rest: Any) -> Changes:
        draft = working_copy(state)
        return changes_by(state, draft, function(state=draft, **rest))

    async def run_async(state: BaseModel, **rest: Any) -> Changes:
        draft = working_copy(state)
        return changes_by(state, draft, await function(state=draft, **rest))

    def with_state_as_result(hook: Callable[..., Any] | None) -> Callable[..., Any] | None:
        if hook is None:
            return None
        return lambda state, result, **rest: consult(
            hook, state=state, result=changed(state, result or Changes()), **rest
        )

    def changes_if_happened(state: BaseModel, **rest: Any) -> Changes | None:
        assert happened is not None
        found = consult(happened, state=(draft := working_copy(state)), **rest)
        return None if found is None or found is False else changes_by(state, draft, found)

    return replace(
        plain,
        name=f"{workflow}.{plain.name}",
        body=run_async if plain.is_async else run,
        returns=Changes,
        origin="operation",
        expect=with_state_as_result(plain.expect),
        undo=with_state_as_result(plain.undo),
        happened=happened and changes_if_happened,
        fallback=plain.fallback and _over_changes(plain.fallback, workflow),
    )


def changes_by(state: BaseModel, draft: BaseModel, returned: Any) -> Changes:
    """What an operation changed: in its `draft` of the state, or by what it `returned`."""
    if returned is None:
        return difference(state, draft.__dict__)
    if isinstance(returned, type(state)):
        return difference(state, returned.__dict__)
    if isinstance(returned, Mapping):
        return difference(state, {**draft.__dict__, **returned})
    raise TypeError(
        f"an operation returns its state, a dict of fields or None, not {type(returned).__name__}"
    )
