"""From JSON to Python values."""

import json
from enum import Enum
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from cogloop.store.codec.checks import check_format_1, check_valid
from cogloop.store.codec.gaps import Unbuilt, lost_type
from cogloop.store.codec.records import BASE, EXTRA, MEMBER, UNSET, build, defaults_of, fields_in, reader_of
from cogloop.store.codec.shapes import field_types
from cogloop.store.codec.standard import FORMS, Parts
from cogloop.store.codec.tags import TAG, ClassTag, classes_for, current_tag, tag_of


def loads(text: str) -> Any:
    return decode(json.loads(text))


def decode(data: Any) -> Any:
    """The inverse of `encode`. It builds only registered classes, so the data may come from anybody."""
    return Decoder().decode(data)


class Decoder:
    """Decodes several values, and looks each class up once.

    With `search` it also builds the classes of imported modules that were never registered, such as one that
    a skill returns as `Any`. That is only for what this home's own programs wrote.
    """

    def __init__(self, search: bool = False) -> None:
        self._search = search
        self._classes: dict[str, tuple[ClassTag, list[type]]] = {}

    def decode(self, data: Any) -> Any:
        if isinstance(data, list):
            return [self.decode(item) for item in data]
        if not isinstance(data, dict):
            return data
        parts = {key: self.decode(item) for key, item in data.items() if key != TAG}
        if TAG not in data:
            return parts
        text = str(data[TAG])
        if text not in FORMS:
            return self._instance(text, parts, data)
        try:
            return FORMS[text].read(**parts)
        except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError):
            return Unbuilt(text, parts, data)  # its text has been forgotten, or its zone is unknown here

    def _instance(self, text: str, parts: Parts, data: Parts) -> Any:
        if text not in self._classes:
            tag = ClassTag.parse(text)
            self._classes[text] = tag, [kind for kind in classes_for(tag, self._search) if reader_of(kind)]
        tag, kinds = self._classes[text]
        built = []
        for kind in kinds:
            try:
                built.append(build(kind, _checked(kind, tag, parts)))
            except Exception:  # it does not fit this class, whose validators may raise anything
                continue
            if tag_of(kind).origin == tag.origin:
                return built[-1]
        if len(built) == 1:  # of two classes that it may have moved to, neither is sure
            return built[0]
        shown = fields_in(parts) | ({"value": parts[BASE]} if BASE in parts else {})
        extra = parts.get(EXTRA)
        return Unbuilt(
            tag.name, shown | (extra if isinstance(extra, dict) else {}), data | {TAG: current_tag(text)}
        )


def _checked(kind: Any, stored: ClassTag, parts: Parts) -> Parts:
    """The parts to build the class from. Raises if it has changed so that they no longer mean the same."""
    if issubclass(kind, Enum):  # `build` compares the member, and its other members do not matter
        if stored.shape and MEMBER not in parts:
            raise TypeError("it was no enum")
        return parts
    if not stored.origin:
        return _with_later_fields(kind, parts)
    if not stored.shape:
        return _from_format_1(kind, parts)
    current = tag_of(kind)
    if stored.shape != current.shape or not fields_in(parts).keys() <= _field_names(kind):
        raise TypeError("its fields have changed")
    # Unchanged validators are not run again: one may refuse its own output, or a date that has passed since.
    if stored.rules != current.rules and not lost_type(parts):
        check_valid(kind, parts)
    return parts


def _with_later_fields(kind: type, parts: Parts) -> Parts:
    """A field that a release adds to one of cogloop's classes has a default that means "as before"."""
    names, stored = _field_names(kind), fields_in(parts).keys()
    if stored == names:
        return parts
    if not stored <= names:
        raise TypeError("a field is gone")
    added = set(names - stored)
    return parts | defaults_of(kind, added) | {UNSET: [*parts.get(UNSET, ()), *added]}


def _from_format_1(kind: type, parts: Parts) -> Parts:
    names = _field_names(kind)
    if issubclass(kind, BaseModel) and kind.model_config.get("extra") == "allow":
        extra = {name: item for name, item in parts.items() if name not in names}
        parts = {name: item for name, item in parts.items() if name in names} | {EXTRA: extra}
    if fields_in(parts).keys() != names:
        raise TypeError("its fields have changed, or some were not stored")
    if not lost_type(parts):
        check_format_1(kind, parts)
    return parts


@lru_cache(maxsize=4096)
def _field_names(kind: type) -> frozenset[str]:
    return frozenset(field_types(kind))
