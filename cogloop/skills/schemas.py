"""Python types for what is declared in JSON Schema, so that the planner can chain it with typed functions."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from types import GenericAlias, NoneType
from typing import Any, Literal, get_args, get_origin
from urllib.parse import unquote

# A whole number is a `number` too, and as a float it would lose its digits past the sixteenth.
_SCALARS = {"string": str, "integer": int, "number": int | float, "boolean": bool, "null": NoneType}


def annotation_of(schema: Any, root: Any = None, inside: tuple[str, ...] = ()) -> Any:
    """The nearest type, which may allow more than the schema does.

    `root` is the document in which references are looked up, and `inside` the references being followed.
    """
    root = schema if root is None else root
    if not isinstance(schema, Mapping):
        return Any
    if isinstance(reference := schema.get("$ref"), str):
        return (
            Any if reference in inside else annotation_of(_followed(schema, root), root, (*inside, reference))
        )
    allowed, kind = [schema["const"]] if "const" in schema else schema.get("enum"), schema.get("type")
    if isinstance(allowed, list) and allowed and all(isinstance(v, str | int | None) for v in allowed):
        return _union([NoneType if value is None else Literal[value] for value in allowed])
    if isinstance(kind, list):
        return _union([annotation_of({**schema, "type": each}, root, inside) for each in kind])
    if members := _listed(schema, "anyOf") or _listed(schema, "oneOf"):
        typed = [{"type": kind, **member} if kind else member for member in members]
        return _union([annotation_of(member, root, inside) for member in typed])
    if kind == "array":
        items = None if "prefixItems" in schema else schema.get("items")
        return GenericAlias(list, annotation_of(items, root, inside))
    if kind is None:
        narrower = (annotation_of(member, root, inside) for member in _listed(schema, "allOf"))
        return next((found for found in narrower if found is not Any), Any)
    return dict[str, Any] if kind == "object" else _SCALARS.get(str(kind), Any)


def fields_in(
    schema: Any, root: Any = None, inside: tuple[str, ...] = ()
) -> tuple[dict[str, Any], list[str]]:
    """The schemas of an object's fields, wherever they are declared, and the names that are always needed."""
    root = schema if root is None else root
    if not isinstance(schema, Mapping):
        return {}, []
    if isinstance(reference := schema.get("$ref"), str):
        return (
            ({}, [])
            if reference in inside
            else fields_in(_followed(schema, root), root, (*inside, reference))
        )
    fields, required = dict(schema.get("properties") or {}), list(schema.get("required") or ())
    for member in _listed(schema, "allOf"):
        more, needed = fields_in(member, root, inside)
        fields, required = more | fields, required + needed
    variants = [fields_in(member, root, inside)[0] for member in _listed(schema, "anyOf", "oneOf")]
    for name in [name for variant in variants for name in variant]:
        fields.setdefault(name, {"anyOf": [variant[name] for variant in variants if name in variant]})
    return {**fields, **{name: {} for name in required if name not in fields}}, required


def _followed(schema: Mapping[str, Any], root: Any) -> dict[str, Any]:
    """The schema with its `$ref` replaced by what that points to. Nothing outside `root` is looked up."""
    start, *steps = unquote(schema["$ref"]).split("/")
    target = root if start == "#" else None
    for step in steps:
        parts = {str(n): item for n, item in enumerate(target)} if isinstance(target, list) else target
        target = parts.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(parts, Mapping) else None
    beside = {keyword: value for keyword, value in schema.items() if keyword != "$ref"}
    return {**target, **beside} if isinstance(target, Mapping) else beside


def _listed(schema: Mapping[str, Any], *keywords: str) -> list[Mapping[str, Any]]:
    lists = [schema[keyword] for keyword in keywords if isinstance(schema.get(keyword), list)]
    return [member if isinstance(member, Mapping) else {} for members in lists for member in members]


def _union(types: list[Any]) -> Any:
    if not types or Any in types:
        return Any
    values = tuple(value for kind in types if get_origin(kind) is Literal for value in get_args(kind))
    others = [kind for kind in types if get_origin(kind) is not Literal]
    return reduce(or_, [Literal[values], *others] if values else others)
