"""The inputs and the result of a script, as Python types and as JSON Schema."""

from collections.abc import Mapping
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from cogloop.errors import InputError
from cogloop.skills.parameter import REQUIRED, Parameter
from cogloop.skills.prompts.script import Script
from cogloop.skills.prompts.settings import Permissions
from cogloop.skills.schemas import annotation_of
from cogloop.skills.skill import Skill


def parameters(script: Script) -> dict[str, Parameter]:
    """An input with no `type` takes anything. A file that declares no input may still read `content`."""
    found = {}
    for name in script.positions() if script.settings.input else {"content"} & script.words:
        spec = script.settings.input.get(name)
        if spec is None:
            return {name: Parameter(str)}
        default = script.settings.values.get(name, spec.default)
        found[name] = Parameter(
            annotation_of({"type": spec.type}), REQUIRED if spec.required and default is None else default
        )
    return found


def bound_inputs(script: Script, inputs: Mapping[str, Any]) -> dict[str, Any]:
    variables = {**script.settings.values, **inputs}
    for name, parameter in parameters(script).items():
        if inputs.get(name) is not None:
            try:
                variables[name] = parameter.check(inputs[name]) if script.settings.input else inputs[name]
            except TypeError as error:
                raise InputError(f"{script.name}, input {name}: {error}.") from None
        elif not parameter.required:
            variables[name] = parameter.default
        elif spec := script.settings.input.get(name):
            hint = f" ({spec.description})" if spec.description else ""
            example = "" if spec.example is None else f", such as {spec.example!r}"
            raise InputError(f"{script.name} needs the input {name}{hint}{example}.")
    return variables


def granted(inputs: Mapping[str, Any]) -> list[str] | None:
    """The globs of `permissions.ai.call`, if the caller gave any."""
    try:
        return Permissions.model_validate(inputs.get("permissions") or {}).ai.call
    except ValidationError:
        raise InputError('permissions takes the form {"ai": {"call": ["GLOB", …]}}.') from None


def arguments_schema(target: Script | Skill) -> dict[str, Any]:
    typed = target.parameters if isinstance(target, Skill) else parameters(target)
    properties: dict[str, Any] = {}
    definitions: dict[str, Any] = {}
    for name, parameter in typed.items():
        try:
            properties[name] = TypeAdapter(parameter.annotation).json_schema()
        except PydanticUserError:
            raise InputError(
                f"{target.name} cannot be a tool: its parameter {name} has no JSON form."
            ) from None
        definitions |= properties[name].pop("$defs", {})
        if isinstance(target, Script) and (spec := target.settings.input.get(name)) and spec.description:
            properties[name]["description"] = spec.description
    required = [name for name, parameter in typed.items() if parameter.required]
    schema = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
    return {**schema, "$defs": definitions} if definitions else schema
