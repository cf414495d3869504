"""Whether stored fields are still valid for a class that may have changed.

These checks run the class's validators and constructor, on a copy that is thrown away.
"""

import copy
import dataclasses
from typing import Any

from pydantic import BaseModel, ConfigDict, PydanticUserError, TypeAdapter

from cogloop.store.codec.records import ATTRIBUTES, EXTRA, PRIVATE, defaults_of, fields_in, reader_of
from cogloop.store.codec.shapes import field_types
from cogloop.store.codec.standard import Parts


def check_valid(kind: Any, parts: Parts) -> Parts:
    """Raise unless the class takes these fields with their types as they are. Returns the copy's parts."""
    fields = copy.deepcopy(fields_in(parts))
    # A default is not validated when a value is made, so it need not be valid now.
    given = {name: item for name, item in fields.items() if not _is_default(kind, name, item)}
    if issubclass(kind, BaseModel):
        data = given["root"] if kind.__pydantic_root_model__ else given | parts.get(EXTRA, {})
        made = kind.model_validate(data, by_alias=False, by_name=True)
        validated = {name: getattr(made, name) for name in given}
    else:
        annotations = field_types(kind)
        validated = {name: _validated(annotations[name], item) for name, item in given.items()}
        made = kind(**{name: item for name, item in fields.items() if _is_argument(kind, name)})
    if not all(_same_types(parts[name], item) for name, item in validated.items()):
        raise TypeError("a field has another type")
    read = reader_of(kind)
    return read(made) if read else {}


def check_format_1(kind: type, parts: Parts) -> None:
    """Format 1 stored only the constructor's arguments. Raise if an instance holds more than those."""
    made = check_valid(kind, parts)
    if ATTRIBUTES in made or PRIVATE in made or getattr(kind, "__private_attributes__", None):
        raise TypeError("some of its attributes were not stored")


def _is_default(kind: type, name: str, item: Any) -> bool:
    try:
        default = defaults_of(kind, {name})[name]
        return name != "root" and type(item) is type(default) and bool(item == default)
    except (KeyError, ValueError):
        return False


def _is_argument(kind: type, name: str) -> bool:
    return not dataclasses.is_dataclass(kind) or kind.__dataclass_fields__[name].init


def _validated(annotation: Any, item: Any) -> Any:
    if isinstance(annotation, str) or type(item) is annotation:
        return item
    try:
        adapter = TypeAdapter(annotation, config=ConfigDict(arbitrary_types_allowed=True))
    except PydanticUserError:  # models and dataclasses bring their own configuration
        adapter = TypeAdapter(annotation)
    return adapter.validate_python(item)


def _same_types(stored: Any, validated: Any) -> bool:
    if type(stored) is not type(validated):
        return type(stored) is int and type(validated) is float
    if isinstance(stored, dict):
        return _same_types(list(stored.items()), list(validated.items()))
    return not isinstance(stored, list | tuple) or all(map(_same_types, stored, validated))
