"""What a record class is made of, and digests that tell whether it has changed since a value was stored."""

import dataclasses
import hashlib
import inspect
import re
from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum
from types import CodeType, FunctionType, MethodType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

_CONSTANTS = (str, bytes, int, float, Decimal, date, timedelta, re.Pattern, Enum)
_DEPTH = 8


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def is_record(kind: type) -> bool:
    """Whether it is a Pydantic model, a dataclass, a named tuple or an enum."""
    return is_named_tuple(kind) or dataclasses.is_dataclass(kind) or issubclass(kind, BaseModel | Enum)


def field_types(kind: Any) -> dict[str, Any]:
    """The annotation of each field, in order. One that cannot be resolved stays text."""
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    if is_named_tuple(kind):
        written: dict[str, Any] = dict.fromkeys(kind._fields, Any)
    elif dataclasses.is_dataclass(kind):
        written = {field.name: field.type for field in dataclasses.fields(kind)}
    else:
        return {}
    try:
        hints = get_type_hints(kind, include_extras=True)
    except (NameError, TypeError):
        hints = {}
    return {name: hints.get(name, annotation) for name, annotation in written.items()}


def shape_digest(kind: type) -> str:
    """It changes when a field is added, removed, renamed or given another type; not when a class moves."""
    fields = [f"{name}: {_type_text(annotation)}" for name, annotation in field_types(kind).items()]
    fields += getattr(kind, "__private_attributes__", ())
    bases = [base.__name__ for base in kind.__mro__ if base.__module__ == "builtins"]
    return digest(repr([bases, fields if is_named_tuple(kind) else sorted(fields)]))


def rules_digest(kind: Any) -> str:
    """It changes with the class's constraints and the code of its validators. Empty if it has none."""
    rules: list[Any] = [_constraints(annotation) for annotation in field_types(kind).values()]
    rules += [getattr(kind, "__post_init__", None), getattr(kind, "model_config", None)]
    rules += [field.metadata for field in getattr(kind, "__pydantic_fields__", {}).values()]
    if getattr(kind, "__pydantic_post_init__", None):
        rules.append(inspect.unwrap(kind.model_post_init))
    if declared := getattr(kind, "__pydantic_decorators__", None):
        for group in ("field_validators", "model_validators", "validators", "root_validators"):
            rules += [(found.func, found.info) for found in getattr(declared, group).values()]
    rules = [rule for rule in rules if rule]
    return digest(_rule_text(rules, _DEPTH)) if rules else ""


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="backslashreplace"), digest_size=4).hexdigest()


def _type_text(annotation: Any) -> str:
    """The same for `Optional[List[X]]` and `list[X] | None`, and wherever X is declared."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _type_text(arguments[0])
    if origin is Literal:  # its values are a constraint
        return "Literal"
    if origin in (Union, UnionType):
        return " | ".join(sorted({_type_text(argument) for argument in arguments}))
    if origin is not None:
        return _type_text(origin) + (f"[{', '.join(map(_type_text, arguments))}]" if arguments else "")
    if annotation is None or isinstance(annotation, str):
        return annotation or "NoneType"
    return str(getattr(annotation, "__name__", type(annotation).__name__))


def _constraints(annotation: Any) -> list[Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return list(arguments)
    if origin is Annotated:
        return [*_constraints(arguments[0]), *arguments[1:]]
    return [constraint for argument in arguments for constraint in _constraints(argument)]


def _rule_text(rule: Any, depth: int) -> str:
    """A description that holds no memory address, so that it is the same in every process."""
    if rule is None or isinstance(rule, _CONSTANTS):
        return repr(rule)
    parts = [_rule_text(part, depth - 1) for part in _rule_parts(rule)] if depth else []
    return (
        f"{type(rule).__name__}({', '.join(sorted(parts) if isinstance(rule, set | frozenset) else parts)})"
    )


def _rule_parts(rule: Any) -> list[Any]:
    if isinstance(rule, MethodType):
        return [rule.__func__]
    if isinstance(rule, FunctionType):  # with the limits and helpers that it names
        named = [rule.__globals__.get(name) for name in rule.__code__.co_names]
        return [
            rule.__code__,
            *(x for x in named if isinstance(x, (*_CONSTANTS, tuple, frozenset, FunctionType))),
        ]
    if isinstance(rule, CodeType):
        return [rule.co_code, rule.co_names, rule.co_consts]
    if isinstance(rule, Mapping):
        return list(rule.items())
    if isinstance(rule, list | tuple | set | frozenset):
        return list(rule)
    if isinstance(rule, type):
        return [rule.__name__]
    if dataclasses.is_dataclass(rule):
        return [getattr(rule, field.name, None) for field in dataclasses.fields(rule)]
    return [getattr(rule, "metadata", None), getattr(rule, "__dict__", None)]  # Pydantic's `Field(...)`
