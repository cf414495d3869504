"""Whether a value has a type, whether one type can stand for another, and what a type is made of."""

import dataclasses
import json
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, PydanticUserError, TypeAdapter, ValidationError

Check = Callable[[Any], Any]


def checker(annotation: Any, as_json: bool = False) -> Check:
    """A function that returns its argument as that type, or raises TypeError.

    `as_json` is for a value that was read from JSON, in which even a strict type takes a date as text.
    """
    if annotation is Any:
        return lambda value: value

    @cache
    def adapter() -> TypeAdapter[Any]:
        try:
            return TypeAdapter(annotation, config=ConfigDict(arbitrary_types_allowed=True))
        except PydanticUserError:  # models and dataclasses bring their own configuration
            return TypeAdapter(annotation)

    def check(value: Any) -> Any:
        if type(value) is annotation:
            return value
        try:
            return adapter().validate_json(json.dumps(value)) if as_json else adapter().validate_python(value)
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"]))
            detail = f"{where}: {problem['msg']}" if where else problem["msg"]
            raise TypeError(
                f"expected {type_name(annotation)}, got {type(value).__name__} ({detail})"
            ) from None

    return check


def same(left: Any, right: Any) -> bool:
    """Equality that tolerates values, such as arrays, whose comparison has no single answer."""
    try:
        return bool(left == right)
    except ValueError:
        return False


def leaves(value: Any, names: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each plain value inside a collection or a record, with the keys and field names that lead to it."""
    pending, seen = [(names, value)], set()
    while pending:
        path, item = pending.pop()
        if isinstance(item, Mapping):
            parts = [((*path, str(key)), part) for key, part in item.items()]
        elif isinstance(item, list | tuple | set | frozenset):
            parts = [(path, part) for part in item]
        elif isinstance(item, BaseModel):
            parts = [((*path, name), part) for name, part in item]
        elif dataclasses.is_dataclass(item):
            parts = [
                ((*path, each.name), getattr(item, each.name, None)) for each in dataclasses.fields(item)
            ]
        else:
            yield path, item
            continue
        if id(item) not in seen:  # a value may hold itself
            seen.add(id(item))
            pending += reversed(parts)


def alternatives(annotation: Any) -> tuple[Any, ...]:
    """The members of a union, without None and without `Annotated`."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return alternatives(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return tuple(
            a for member in get_args(annotation) if member is not NoneType for a in alternatives(member)
        )
    return (annotation,)


def fits(given: Any, wanted: Any) -> bool:
    """Whether a value of the type `given` can be passed as `wanted`. `Any` fits both ways."""
    return any(_fits(g, w) for g in alternatives(given) for w in alternatives(wanted))


def _fits(given: Any, wanted: Any) -> bool:
    if given is Any or wanted is Any or given == wanted or (given is int and wanted is float):
        return True
    if get_origin(given) is Literal:
        return all(_fits(type(value), wanted) for value in get_args(given))
    base, wanted_base = get_origin(given) or given, get_origin(wanted) or wanted
    if not (isinstance(base, type) and isinstance(wanted_base, type) and issubclass(base, wanted_base)):
        return False
    return all(map(fits, get_args(given), get_args(wanted)))


def type_name(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return type_name(arguments[0])
    if origin in (Union, UnionType, Literal):
        return " | ".join(map(repr if origin is Literal else type_name, arguments))
    if origin is not None:
        return f"{type_name(origin)}[{', '.join(map(type_name, arguments))}]"
    return "None" if annotation is NoneType else getattr(annotation, "__name__", str(annotation))


def choices_of(annotation: Any) -> list[Any]:
    """The values of a closed type, as they are written."""
    found: list[Any] = []
    for kind in alternatives(annotation):
        if get_origin(kind) is Literal:
            found += get_args(kind)
        elif kind is bool:
            found += [True, False]
        elif isinstance(kind, type) and issubclass(kind, Enum):
            found += [member.value for member in kind]
    return found


def item_of(annotation: Any) -> Any:
    """The type of a collection's items, or None if it is no collection."""
    for kind in alternatives(annotation):
        if getattr(get_origin(kind) or kind, "__name__", "") in ("list", "tuple", "set", "Sequence"):
            return next(iter(get_args(kind)), Any)
    return None


def fields_of(annotation: Any) -> dict[str, Any]:
    for kind in alternatives(annotation):
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return {name: field.annotation for name, field in kind.model_fields.items()}
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            try:
                hints = get_type_hints(kind)
            except NameError:
                hints = {}
            return {field.name: hints.get(field.name, Any) for field in dataclasses.fields(kind)}
    return {}
