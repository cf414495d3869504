"""Reading a result that was written as JSON, as YAML, or as plain indented lines (`nobj`)."""

import json
import math
import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cogloop import limits
from cogloop.models.answers import conform, read_json, unfenced
from cogloop.skills.prompts.source import FilePlace, PromptError, read_yaml
from cogloop.skills.prompts.templates import as_text

_BULLET = re.compile(r"[-*•](?: +|$)")
_FIELD = re.compile(r"([^:：]+?)\s*(?::(?: +|$)|：\s*)(.*)")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Shape:
    schema: Mapping[str, Any]
    notation: str

    def read(self, text: str) -> Any:
        """The validated value, or a ValueError that tells the model what is wrong."""
        if self.notation == "json" or (self.notation != "text" and unfenced(text).startswith(("{", "["))):
            return read_json(text, self.schema)
        if self.notation == "text":
            return conform(_coerced(text, self.schema), self.schema)
        try:
            body = unfenced(text)
            value = read_yaml(body, FilePlace("line")) if self.notation == "yaml" else _outline(body)
        except PromptError as error:
            raise ValueError(f"it is not valid YAML, at {error}") from None
        return conform(_coerced(value, self.schema), self.schema)

    def settle(self, value: Any) -> Any:
        """A result that the script made itself, rather than the model for this shape."""
        if not isinstance(value, str):
            return conform(json.loads(as_text(value) or "null"), self.schema)
        try:
            return self.read(value)
        except ValueError:
            if self.schema.get("type") in ("object", "array") or not self.schema:
                raise
            return conform(_coerced(value, self.schema), self.schema)


def _outline(text: str) -> Any:
    lines = [line.expandtabs(4).rstrip() for line in text.splitlines() if line.strip()]
    rows = deque((len(line) - len(line.lstrip()), line.lstrip()) for line in lines)
    if len(rows) == 1 and not (_FIELD.fullmatch(rows[0][1]) or _BULLET.match(rows[0][1])):
        return rows[0][1]
    value = _level(rows, 0) if rows else ""
    if rows:
        raise ValueError(f"the line {rows[0][1]!r} is not `name: value`, or is wrongly indented")
    return value


def _level(rows: deque[tuple[int, str]], depth: int) -> Any:
    """The list, the fields or the text that starts at the first row."""
    if depth > limits.PROMPT_NESTING:
        raise ValueError("it is nested too deeply")
    indent = rows[0][0]
    if _BULLET.match(rows[0][1]):
        items = []
        while rows and rows[0][0] == indent and (bullet := _BULLET.match(rows[0][1])):
            if rest := rows.popleft()[1][bullet.end() :]:
                rows.appendleft((indent + bullet.end(), rest))
            items.append(_level(rows, depth + 1) if rows and rows[0][0] > indent else "")
        return items
    fields: dict[str, Any] = {}
    while (
        rows
        and rows[0][0] == indent
        and not _BULLET.match(rows[0][1])
        and (field := _FIELD.fullmatch(rows[0][1]))
    ):
        rows.popleft()
        nested = rows and (rows[0][0] > indent or (rows[0][0] == indent and _BULLET.match(rows[0][1])))
        value = _level(rows, depth + 1) if nested and not field[2] else field[2]
        while field[2] and rows and rows[0][0] > indent:
            value += "\n" + rows.popleft()[1]
        fields[field[1].strip("*\"' ")] = value
    return fields or rows.popleft()[1]


def _coerced(value: Any, schema: Any) -> Any:
    """Unquoted text does not say whether 12 is a number, so the schema decides."""
    if not isinstance(schema, Mapping):
        return value
    declared = schema.get("type", [])
    types = [declared] if isinstance(declared, str) else declared
    if "string" in types and isinstance(value, dict) and len(value) == 1:  # a list item that holds a colon
        return ": ".join(map(as_text, next(iter(value.items()))))
    if isinstance(value, dict):
        return {str(k): _coerced(item, schema.get("properties", {}).get(k)) for k, item in value.items()}
    if "array" in types and isinstance(value, str):
        value = [item.strip(" \"'") for item in re.split("[,，、]", value.strip("[]")) if item.strip()]
    if isinstance(value, list):
        return [_coerced(item, schema.get("items")) for item in value]
    if "string" in types:
        return value if value is None and "null" in types else as_text(value)
    return _scalar(value, types) if isinstance(value, str) else value


def _scalar(text: str, types: list[str]) -> Any:
    word = text.strip().lower()
    if "boolean" in types and word in _TRUTH:
        return _TRUTH[word]
    if "null" in types and word in ("", "null", "none"):
        return None
    if {"integer", "number"} & set(types) and re.fullmatch(r"[-+]?\d+(\.\d+)?(e[-+]?\d+)?", word):
        return (
            int(word) if word.lstrip("+-").isdigit() else float(word) if math.isfinite(float(word)) else text
        )
    return text
