"""Taking an instance of a class apart, and putting it together again without running its constructor.

The parts are its fields by name, and whatever else it holds under keys that begin with `$`.
"""

import dataclasses
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cached_property, lru_cache, partial
from types import MemberDescriptorType
from typing import Any

from pydantic import BaseModel

from cogloop.store.codec.shapes import field_types, is_named_tuple, is_record
from cogloop.store.codec.standard import Parts

BASE = "$base"
"""Of a subclass of a standard type, its contents as that type."""
ATTRIBUTES = "$attributes"
EXTRA = "$extra"
PRIVATE = "$private"
UNSET = "$unset"
MEMBER = "$member"


def _reduced(base: Any) -> Callable[[Any], Any]:
    return lambda value: base(*base.__reduce_ex__(value, 4)[1])


# The standard types whose subclasses can be rebuilt, each with how to copy the contents past any override.
_BASES: dict[type, Callable[[Any], Any]] = {
    list: list.copy,
    dict: lambda mapping: dict(dict.items(mapping)),
    Counter: lambda mapping: Counter(dict(dict.items(mapping))),
    OrderedDict: lambda mapping: OrderedDict(OrderedDict.items(mapping)),
    defaultdict: lambda mapping: defaultdict(mapping.default_factory, dict.items(mapping)),
    deque: lambda items: deque(deque.__iter__(items), items.maxlen),
    set: set,
    frozenset: frozenset,
    tuple: lambda items: tuple(tuple.__iter__(items)),
    str: str.__str__,
    bytes: lambda raw: bytes(memoryview(raw)),
    int: int.__int__,
    float: float.__float__,
    Decimal: Decimal,
    datetime: _reduced(datetime),
    time: _reduced(time),
    date: lambda day: date(day.year, day.month, day.day),
    timedelta: lambda length: timedelta(length.days, length.seconds, length.microseconds),
}


@lru_cache(maxsize=4096)
def reader_of(kind: Any) -> Callable[[Any], Parts] | None:
    """The function that takes an instance apart, or None if the class has no stored form."""
    if issubclass(kind, Enum):
        return lambda member: {"value": member.value, MEMBER: member.name}
    if issubclass(kind, BaseModel):
        return partial(_model_parts, list(kind.model_fields))
    base = _base_of(kind)
    if base is None and not is_record(kind):
        return None
    names = list(field_types(kind))
    slots = [
        name
        for ancestor in kind.__mro__
        if "__slots__" in vars(ancestor)
        for name, member in vars(ancestor).items()
        if isinstance(member, MemberDescriptorType) and name not in names
    ]

    def parts_of(value: Any) -> Parts:
        try:
            parts = {name: getattr(value, name) for name in names}
        except AttributeError:  # a field with `init=False` that was never set
            parts = {name: getattr(value, name) for name in names if hasattr(value, name)}
        held = getattr(value, "__dict__", None) or {}
        if slots:
            held = held | {name: getattr(value, name) for name in slots if hasattr(value, name)}
        if not held.keys() <= parts.keys() and (others := _other_attributes(kind, held, parts)):
            parts[ATTRIBUTES] = others
        if base is not None:
            parts[BASE] = _BASES[base](value)
        return parts

    return parts_of


def build(kind: Any, parts: Parts) -> Any:
    """The instance that had these parts. Raises if the class cannot hold them."""
    if issubclass(kind, Enum):
        return _member(kind, parts)
    fields = fields_in(parts)
    if issubclass(kind, BaseModel):
        return _model(kind, fields, parts)
    if is_named_tuple(kind):
        value, fields = tuple.__new__(kind, [fields[name] for name in kind._fields]), {}
    elif base := _base_of(kind):
        value = _from_base(kind, base, parts[BASE])
    else:
        value = object.__new__(kind)
    for name, item in (fields | parts.get(ATTRIBUTES, {})).items():
        object.__setattr__(value, name, item)
    return value


def fields_in(parts: Parts) -> Parts:
    return {name: item for name, item in parts.items() if not name.startswith("$")}


def defaults_of(kind: Any, names: set[str]) -> Parts:
    """The defaults of these fields. Raises `KeyError` if one has none."""
    defaults = dict(getattr(kind, "_field_defaults", {}))
    if issubclass(kind, BaseModel):
        for name, info in kind.model_fields.items():
            if name in names and not info.is_required():
                defaults[name] = info.get_default(call_default_factory=True)
    elif dataclasses.is_dataclass(kind):
        for field in dataclasses.fields(kind):
            if field.default is not dataclasses.MISSING:
                defaults[field.name] = field.default
            elif field.name in names and field.default_factory is not dataclasses.MISSING:
                defaults[field.name] = field.default_factory()
    return {name: defaults[name] for name in names}


def _base_of(kind: type) -> type | None:
    return None if is_named_tuple(kind) else next((base for base in kind.__mro__ if base in _BASES), None)


def _other_attributes(kind: type, held: Parts, fields: Parts) -> Parts:
    """Without what a `cached_property` holds, or the stored form would depend on what had been looked at."""
    return {
        name: item
        for name, item in held.items()
        if name not in fields
        and not name.startswith("__")
        and not isinstance(getattr(kind, name, None), cached_property)
    }


def _model_parts(names: list[str], model: BaseModel) -> Parts:
    held, given = model.__dict__, model.__pydantic_fields_set__
    parts = {name: held[name] for name in names if name in held}
    if len(held) > len(parts) and (others := _other_attributes(type(model), held, parts)):
        parts[ATTRIBUTES] = others
    if unset := [name for name in names if name not in given]:
        parts[UNSET] = unset
    if model.__pydantic_extra__:
        parts[EXTRA] = model.__pydantic_extra__
    if model.__pydantic_private__:
        parts[PRIVATE] = model.__pydantic_private__
    return parts


def _model(kind: type[BaseModel], fields: Parts, parts: Parts) -> BaseModel:
    # `model_construct` would fill in defaults and run `model_post_init` again.
    extra, allows_extra = parts.get(EXTRA, {}), kind.model_config.get("extra") == "allow"
    if extra and not allows_extra:
        raise TypeError("it takes no extra fields")
    model = object.__new__(kind)
    ordered = {name: fields[name] for name in kind.model_fields if name in fields}
    state = {
        "__dict__": ordered | parts.get(ATTRIBUTES, {}),
        "__pydantic_fields_set__": {*fields, *extra} - {*parts.get(UNSET, ())},
        "__pydantic_extra__": extra if allows_extra else None,
        "__pydantic_private__": parts.get(PRIVATE, {} if kind.__private_attributes__ else None),
    }
    for name, item in state.items():
        object.__setattr__(model, name, item)
    return model


def _member(kind: type[Enum], parts: Parts) -> Enum:
    member = kind(parts["value"])
    if member.value != parts["value"] or member.name != parts.get(MEMBER, member.name):
        raise ValueError("the member has changed")
    return member


def _from_base(kind: type, base: Any, contents: Any) -> Any:
    """Python refuses `base.__new__` for a subclass written in C, which holds more than can be seen."""
    if type(contents) is not base:
        raise TypeError("it has another base")
    if base in (datetime, time, date, timedelta):
        return base.__new__(kind, *contents.__reduce_ex__(4)[1])
    if base.__hash__ is not None:
        return base.__new__(kind, contents)
    value = base.__new__(kind)
    if base is deque:
        deque.__init__(value, contents, contents.maxlen)
    elif isinstance(contents, dict):
        for key, item in contents.items():
            base.__setitem__(value, key, item)
        if base is defaultdict:
            value.default_factory = contents.default_factory
    else:
        base.__init__(value, contents)
    return value
