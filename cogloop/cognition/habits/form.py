"""A plan in the notation that models write, kept with a habit or a lesson as an example for them."""

import json
from enum import Enum
from typing import Any

from cogloop.language.request_values import RequestValues
from cogloop.skills import plan as p


def identifier(name: str) -> str:
    return "".join(character if character.isalnum() else "_" for character in name)


def quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def write(plan: p.Plan, request: RequestValues) -> str:
    """A plan as an example for a model. Raises ValueError for one that this form has no short way to say."""
    match plan:
        case p.Value(value) if isinstance(value, str | int | float | None | Enum):
            return quoted(value.value if isinstance(value, Enum) else value)
        case p.Value(list(items)):
            return write(p.op("list", *items), request)
        case p.Value(value) if found := [s for s in request.sources if value in s.values.values()]:
            return quoted(request.words(found[0].start, found[0].end))
        case p.Get(of, name):
            return f"{write(of, request)}.{name}"
        case p.Call(skill, arguments):
            listed = (f"{name}={write(item, request)}" for name, item in arguments.items())
            return f"{identifier(skill)}({', '.join(listed)})"
        case p.Op("list", items):
            return f"[{', '.join(write(item, request) for item in items)}]"
        case p.Op("count", (items,)):
            return f"len({write(items, request)})"
        case p.Do(steps):
            return "; ".join(write(step, request) for step in steps)
    raise ValueError(f"{type(plan).__name__} has no short form")
