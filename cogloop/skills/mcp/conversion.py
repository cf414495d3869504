"""An MCP tool's declaration as a skill, and its results as values."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from keyword import iskeyword
from typing import Any

from pydantic_core import to_jsonable_python

from cogloop import limits
from cogloop.skills.parameter import REQUIRED, Parameter
from cogloop.skills.schemas import annotation_of, fields_in
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import Check, checker


@dataclass(frozen=True)
class _SchemaParameter(Parameter):
    """Also held to what its type cannot say, such as bounds, so that a bad call is neither approved nor sent."""

    schema: Any = field(default=True, repr=False)
    root: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def check(self) -> Check:
        typed = checker(self.annotation)

        def check(given: Any) -> Any:
            value = typed(given)
            if (value is not None or self.required) and (fault := self._fault(value)):
                raise TypeError(fault)
            return value

        return check

    def _fault(self, value: Any) -> str | None:
        from jsonschema.exceptions import best_match
        from jsonschema.validators import Draft202012Validator, validator_for
        from referencing import Registry

        with suppress(Exception):  # if the schema itself is at fault, the server must judge
            # An empty registry, or a remote $ref would be fetched.
            validator = validator_for(self.root, Draft202012Validator)(dict(self.root), registry=Registry())
            if fault := best_match(
                validator.evolve(schema=self.schema).iter_errors(to_jsonable_python(value))
            ):
                return ": ".join([*map(str, fault.absolute_path), fault.message[:200]])
        return None


def skill_of(name: str, tool: Any, effect: bool, send: Callable[[dict[str, Any]], Any]) -> Skill:
    """`send` takes the arguments under the tool's own names, and gives the SDK's result."""
    declared, required = fields_in(tool.input_schema)
    parameters: dict[str, Parameter] = {}
    own_names = {}
    for own, schema in declared.items():
        own_names[parameter := identifier(own, parameters)] = own
        kind = annotation_of(schema, tool.input_schema)
        kind, default = (kind, REQUIRED) if own in required else (kind | None, None)
        parameters[parameter] = _SchemaParameter(kind, default, schema=schema, root=tool.input_schema)
    # The SDK's servers put a result that is not an object under this one key.
    results = (tool.output_schema or {}).get("properties") or {}
    wrapped = list(results) == ["result"]

    def call(**arguments: Any) -> Any:
        given = {own_names.get(key, key): value for key, value in arguments.items()}
        result = send(to_jsonable_python({k: v for k, v in given.items() if v is not None or k in required}))
        structured = result.structured_content
        if wrapped and isinstance(structured, dict):
            return structured.get("result")
        if isinstance(structured, dict):
            return _with_links(structured, result)
        return structured if tool.output_schema else text_of(result)

    call.__doc__ = description = (tool.description or tool.title or tool.name).strip()
    returns = annotation_of(results["result"] if wrapped else tool.output_schema, tool.output_schema)
    return Skill(
        name,
        " ".join(description.partition("\n\n")[0].split()),
        call,
        parameters,
        returns if tool.output_schema else str | dict[str, Any],
        origin="mcp",
        effect=effect,
        input_schema=_renamed(tool.input_schema, {own: name for name, own in own_names.items()}),
    )


def identifier(name: str, taken: Mapping[str, object]) -> str:
    """Plans name skills and parameters as Python does."""
    word = re.sub(r"\W|^(?=\d)", "_", name)
    while word in taken or not word or iskeyword(word) or word == "self":
        word += "_"
    return word


def text_of(result: Any) -> str:
    """Images and other media are named, not carried."""
    text = "\n".join(map(_part_text, result.content))
    if not text and result.structured_content is not None:
        text = json.dumps(result.structured_content, ensure_ascii=False)
    cut = len(text) > limits.MCP_TEXT_CHARACTERS
    return text[: limits.MCP_TEXT_CHARACTERS] + ("\n[the rest was cut off]" if cut else "")


def _part_text(part: Any) -> str:
    inner = getattr(part, "resource", part)
    if hasattr(inner, "text"):
        return str(inner.text)
    if not hasattr(inner, "uri"):
        return f"[{part.type}]"
    about = getattr(part, "description", None)
    return f"[{getattr(part, 'name', part.type)}]({inner.uri})" + (f": {about}" if about else "")


def _with_links(structured: dict[str, Any], result: Any) -> dict[str, Any]:
    """Text beside structured content says the same again, but a link may stand nowhere else."""
    links = [str(part.uri) for part in result.content if part.type == "resource_link"]
    missing = [link for link in links if link not in str(structured)]
    return {"resource_links": missing, **structured} if missing else structured


def _renamed(schema: Mapping[str, Any], names: Mapping[str, str]) -> Mapping[str, Any]:
    """The tool's schema, with the skill's names for its fields, and with all of them declared at the top."""
    if all(own == name for own, name in names.items()) and list(schema.get("properties") or ()) == [*names]:
        return schema
    declared, required = fields_in(schema)
    kept = {key: value for key, value in schema.items() if key not in ("$ref", "allOf", "anyOf", "oneOf")}
    properties = {names[own]: inner for own, inner in declared.items()}
    return {**kept, "properties": properties, "required": [names[own] for own in dict.fromkeys(required)]}
