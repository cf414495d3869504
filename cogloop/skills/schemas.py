"""Python types for what is declared in JSON Schema, so that the planner can chain it with typed functions."""

from functools import reduce
from operator import or_
from types import GenericAlias, NoneType
from typing import Any, Literal

_SCALARS = {"string": str, "integer": int, "number": float, "boolean": bool, "null": NoneType}


def annotation_of(schema: Any) -> Any:
    """The nearest type, which may allow more than the schema does."""
    if not isinstance(schema, dict):
        return Any
    allowed, kind = schema.get("enum"), schema.get("type")
    if isinstance(allowed, list) and allowed and all(isinstance(value, str | int) for value in allowed):
        return Literal[tuple(allowed)]
    members = [{**schema, "type": k} for k in kind] if isinstance(kind, list) else schema.get("anyOf")
    if isinstance(members, list) and members:
        types = [annotation_of(member) for member in members]
        return Any if Any in types else reduce(or_, types)
    if kind == "array":
        return GenericAlias(list, annotation_of(schema.get("items")))
    return dict[str, Any] if kind == "object" else _SCALARS.get(str(kind), Any)
