"""A workflow's state changes by differences, so a step costs the same however long the history is."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cache
from pathlib import PurePath
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel

from cogloop.skills.typecheck import Check, alternatives, checker
from cogloop.store.codec import register

State = TypeVar("State", bound=BaseModel)

_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)
_IMMUTABLE = (str, int, float, bytes, Decimal, date, time, timedelta, PurePath, Enum)


@register
@dataclass(slots=True)
class Changes:
    """Fields with a new value, and lists or dicts that only gained items."""

    replaced: dict[str, Any] = field(default_factory=dict)
    extended: dict[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.replaced or self.extended)


def changed(state: State, changes: Changes) -> State:
    new = _shallow_copy(state)
    changed_fields(vars(new), changes)
    return new


def changed_fields(fields: dict[str, Any], changes: Changes) -> dict[str, Any]:
    fields.update(changes.replaced)
    for name, more in changes.extended.items():
        fields[name] = fields[name] | more if isinstance(more, dict) else fields[name] + more
    return fields


def working_copy(state: State) -> State:
    """A copy that an operation may change in place. It is deep only where the types call for it."""
    draft = _shallow_copy(state)
    for name, copier in _copiers(type(state)).items():
        vars(draft)[name] = copier(getattr(state, name))
    return draft


def difference(old: BaseModel, new: Mapping[str, Any]) -> Changes:
    """What `new` changes, checked against the types and constraints of the fields."""
    replaced, extended = {}, {}
    before, checks = old.__dict__, _checks(type(old))
    for name, value in new.items():
        if name not in checks:
            raise TypeError(f"{type(old).__name__} has no field {name!r}")
        was = before[name]
        if value is was or value == was:
            continue
        try:
            gained = (
                _gained(was, value) if type(was) in (list, dict) and name in _growing(type(old)) else None
            )
            if gained is None:
                replaced[name] = checks[name](value)
            else:
                extended[name] = checks[name](gained)
        except TypeError as error:
            raise TypeError(f"field {name}: {error}") from None
    changes = Changes(replaced, extended)
    if _has_validators(type(old)) and changes:
        type(old).model_validate(changed(old, changes).__dict__, by_name=True)
    return changes


def _shallow_copy(state: State) -> State:
    """What `copy.copy` gives, in a quarter of its time. A tick makes two, and was a tenth slower with that."""
    if state.__pydantic_extra__ is not None or state.__pydantic_private__ is not None:
        return copy.copy(state)
    new = object.__new__(type(state))
    _set_fields(new, vars(state).copy())
    _set_given(new, state.__pydantic_fields_set__.copy())
    _set_extra(new, None)
    _set_private(new, None)
    return new


def _gained(was: Any, value: Any) -> Any:
    if type(was) is type(value) is list and value[: len(was)] == was:
        return value[len(was) :]
    if type(was) is type(value) is dict and was.items() <= value.items():
        return {key: item for key, item in value.items() if key not in was}
    return None


@cache
def _checks(model: type[BaseModel]) -> dict[str, Check]:
    return {name: checker(info.rebuild_annotation()) for name, info in model.model_fields.items()}


@cache
def _growing(model: type[BaseModel]) -> frozenset[str]:
    """The fields whose new items can be checked alone; a constraint such as a length needs the whole."""
    return frozenset(name for name, info in model.model_fields.items() if not info.metadata)


@cache
def _has_validators(model: type[BaseModel]) -> bool:
    return bool(
        model.__pydantic_decorators__.field_validators or model.__pydantic_decorators__.model_validators
    )


@cache
def _copiers(model: type[BaseModel]) -> dict[str, Any]:
    return {
        name: copy.copy if _is_flat(info.annotation) else copy.deepcopy
        for name, info in model.model_fields.items()
        if not _is_immutable(info.annotation)
    }


def _is_flat(annotation: Any) -> bool:
    return all(
        get_origin(kind) in (list, dict, set) and get_args(kind) and all(map(_is_immutable, get_args(kind)))
        for kind in alternatives(annotation)
    )


def _is_immutable(annotation: Any) -> bool:
    def holds(kind: Any) -> bool:
        if get_origin(kind) in (tuple, frozenset):
            return all(item is ... or _is_immutable(item) for item in get_args(kind))
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return bool(kind.model_config.get("frozen"))
        return get_origin(kind) is Literal or (isinstance(kind, type) and issubclass(kind, _IMMUTABLE))

    return all(map(holds, alternatives(annotation)))
