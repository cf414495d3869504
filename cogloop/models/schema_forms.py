"""A JSON Schema in the forms that servers and samplers can take. Answers are checked against the original."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

Schema = dict[str, Any]

_WRAPPER = "final_answer"
_HOLDS_ONE = ("items", "additionalProperties", "contains", "not", "if", "then", "else", "propertyNames")
_HOLDS_LIST = ("anyOf", "oneOf", "allOf", "prefixItems")
_HOLDS_NAMED = ("properties", "patternProperties", "$defs", "definitions")

# What OpenAI documents for strict mode.
_STRICT_KEYWORDS = frozenset(
    "type title description properties required additionalProperties items enum const anyOf $ref $defs "
    "pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems".split()
)
# What llama-cpp-python turns into a sound grammar. It knows few patterns, and unrolls lengths.
_SAMPLED_KEYWORDS = frozenset(
    "type properties required additionalProperties items prefixItems enum const anyOf oneOf allOf $ref $defs "
    "definitions format".split()
)
_COUNTS = ("minLength", "maxLength", "minItems", "maxItems")
_MOST_UNROLLED = 16
# No classes by letter, look-arounds or long runs.
_SIMPLE_PATTERN = re.compile(r"\^(?!.*(?:\\\w|\(\?|\{\d*,?\d{3})).*\$")
_CLASSES = {"\\d": "0-9", "\\w": "A-Za-z0-9_"}


def rewritten(schema: Any, change: Callable[[Schema], Schema]) -> Any:
    """A copy in which `change` was applied to the schema and to each schema inside it, innermost first."""
    if not isinstance(schema, Mapping):
        return schema
    copy = dict(schema)
    for keyword, inner in schema.items():
        if keyword in _HOLDS_ONE:
            copy[keyword] = rewritten(inner, change)
        elif keyword in _HOLDS_LIST and isinstance(inner, list):
            copy[keyword] = [rewritten(item, change) for item in inner]
        elif keyword in _HOLDS_NAMED and isinstance(inner, Mapping):
            copy[keyword] = {name: rewritten(item, change) for name, item in inner.items()}
    return change(copy)


def has_object_root(schema: Mapping[str, Any]) -> bool:
    return schema.get("type") == "object" and not schema.keys() & {"anyOf", "oneOf", "allOf"}


def with_object_root(schema: Mapping[str, Any]) -> Schema:
    """OpenAI takes only an object at the root, so anything else becomes the one field of an object."""
    if has_object_root(schema):
        return dict(schema)

    def moved(part: Schema) -> Schema:
        target = part.get("$ref")
        if isinstance(target, str) and target.startswith("#") and not target.startswith("#/$defs/"):
            part["$ref"] = f"#/properties/{_WRAPPER}{target[1:]}"
        return part

    inner = rewritten(schema, moved)
    shared = {"$defs": inner.pop("$defs")} if "$defs" in inner else {}
    return {"type": "object", "properties": {_WRAPPER: inner}, "required": [_WRAPPER], **shared}


def unwrapped(text: str) -> str:
    """An answer without the object that `with_object_root` put round it."""
    try:
        value = json.loads(text[text.find("{") : text.rfind("}") + 1])
    except (ValueError, RecursionError):
        return text
    return json.dumps(value[_WRAPPER], ensure_ascii=False) if list(value) == [_WRAPPER] else text


def strict_form(schema: Mapping[str, Any]) -> Schema | None:
    """The schema with its objects closed, for OpenAI's strict mode; None if that mode cannot express it."""
    unfit = []

    def closed(part: Schema) -> Schema:
        part.pop("default", None)
        if "properties" in part:
            part.setdefault("additionalProperties", False)
        if not _fits_strict_mode(part):
            unfit.append(part)
        return part

    strict: Schema = rewritten(schema, closed)
    return None if unfit else strict


def sampled_form(schema: Mapping[str, Any], patterns: bool = False) -> Schema:
    """The part of a schema that llama-cpp-python can sample under. With `patterns`, its grammar may not parse."""

    def plain(part: Schema) -> Schema:
        counts = {name: part[name] for name in _COUNTS if name in part and part[name] <= _MOST_UNROLLED}
        kept = {name: value for name, value in part.items() if name in _SAMPLED_KEYWORDS} | counts
        if patterns and _SIMPLE_PATTERN.fullmatch(pattern := _spelled_out(part.get("pattern", ""))):
            kept["pattern"] = pattern
        return kept

    sampled: Schema = rewritten(schema, plain)
    return sampled


def parameters_form(schema: Mapping[str, Any]) -> Schema:
    """A tool's parameters, with the parts spelled out that JSON Schema lets one omit and OpenAI does not."""

    def complete(part: Schema) -> Schema:
        if part.get("type") == "array":
            part.setdefault("items", {})
        return part

    return {"type": "object", "properties": {}, **rewritten(schema, complete)}


def _spelled_out(pattern: str) -> str:
    """With `\\d` and `\\w` as ranges, inside brackets and outside."""

    def spell(found: re.Match[str]) -> str:
        if found[0] in _CLASSES:
            return f"[{_CLASSES[found[0]]}]"
        return re.sub(r"\\.", lambda escape: _CLASSES.get(escape[0], escape[0]), found[0])

    return re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]", spell, pattern)


def _fits_strict_mode(part: Schema) -> bool:
    if not part.keys() <= _STRICT_KEYWORDS:
        return False
    if "$ref" in part:
        return len(part) == 1
    kinds = part.get("type", ())
    if "object" in kinds:
        all_required = set(part.get("required", ())) == set(part.get("properties", ()))
        return all_required and part.get("additionalProperties") is False
    if "array" in kinds:
        return isinstance(part.get("items"), dict)
    return bool(kinds) or "anyOf" in part
