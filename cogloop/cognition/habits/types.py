"""What the plan form needs to know of a type."""

import dataclasses
from enum import Enum
from typing import Any, Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from cogloop.skills.typecheck import alternatives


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
