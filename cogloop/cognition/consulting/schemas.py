"""A skill as a model is told of it: its description, and the JSON Schema of its arguments."""

import inspect
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from docstring_parser import Docstring, parse
from pydantic import ConfigDict, Field, PydanticUserError, WithJsonSchema, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from cogloop.models.chat import Tool
from cogloop.skills.parameter import REQUIRED, Parameter
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives, item_of, leaves, type_name

_ANY_TYPE = ConfigDict(arbitrary_types_allowed=True)


def tool_of(skill: Skill, referred: Collection[Any] = ()) -> Tool:
    """A value whose type is among `referred` is given as the `ref` of an earlier result."""
    docstring = parse((inspect.getdoc(skill.body) or "") if callable(skill.body) else "")
    return Tool(
        skill.name, _description(skill, docstring), skill.input_schema or _schema(skill, docstring, referred)
    )


def open_parameters(skill: Skill) -> dict[str, Parameter]:
    """The parameters that a model may fill. Only the user answers another agent's question."""
    kept = "answer" if skill.origin == "agent" else None
    return {name: each for name, each in skill.parameters.items() if name != kept}


def kinds_of(annotation: Any) -> tuple[Any, ...]:
    """The types that a value of this type can have, with a collection's items in place of the collection."""
    return tuple(
        kind for option in alternatives(annotation) for kind in alternatives(item_of(option) or option)
    )


def has_schema(kind: Any) -> bool:
    try:
        create_model("Probe", value=(kind, ...)).model_json_schema()
    except PydanticUserError:
        return False
    return True


def _description(skill: Skill, docstring: Docstring) -> str:
    """The whole docstring above its sections, unless the skill was given another description."""
    whole = (docstring.description or "").strip()
    return (
        whole if whole and skill.description.startswith(whole.split("\n")[0].strip()) else skill.description
    )


def _schema(skill: Skill, docstring: Docstring, referred: Collection[Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        f"field{number}": (Annotated[_shown(parameter, referred), Field(alias=name)], _default(parameter))
        for number, (name, parameter) in enumerate(open_parameters(skill).items())
    }
    schema: dict[str, Any] = create_model("Arguments", __config__=_ANY_TYPE, **fields).model_json_schema(
        schema_generator=_Compact
    )
    schema = _inlined(schema, schema.get("$defs", {}), ())
    if not any("$ref" in path for path, _ in leaves(schema["properties"])):
        schema.pop("$defs", None)
    for argument in docstring.params:
        if argument.description and argument.arg_name in schema["properties"]:
            described = schema["properties"][argument.arg_name]
            texts = (described.get("description"), " ".join(argument.description.split()))
            described["description"] = " ".join(dict.fromkeys(filter(None, texts)))
    return dict(schema)


def _shown(parameter: Parameter, referred: Collection[Any]) -> Any:
    annotation = parameter.annotation
    kinds = kinds_of(annotation)
    things = dict.fromkeys(type_name(kind) for kind in kinds if isinstance(kind, type) and kind in referred)
    if not things:
        notes = [note for note in getattr(annotation, "__metadata__", ()) if isinstance(note, str)]
        return Annotated[annotation, Field(description=" ".join(notes))] if notes else annotation
    described = f"The ref of a {' or '.join(things)} in an earlier result"
    ref = {"type": "string", "description": f"{described}, or words for one" if str in kinds else described}
    return Annotated[Any, WithJsonSchema({"type": "array", "items": ref} if item_of(annotation) else ref)]


def _default(parameter: Parameter) -> Any:
    if parameter.factory:
        return Field(default_factory=parameter.factory)
    return ... if parameter.default is REQUIRED else parameter.default


class _Compact(GenerateJsonSchema):
    """Without what costs tokens and tells a model nothing: titles, and that an optional value may be null."""

    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> JsonSchemaValue:
        """One odd parameter, such as a callback, must not keep a model from all the tools."""
        return {"description": "It cannot be written as JSON."}

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        """The discriminator points to definitions that are written out, and some servers refuse `oneOf`."""
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        return {key: value for key, value in super().model_schema(schema).items() if key != "title"}

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().default_schema(schema)
        if found.get("default", True) is not None:
            return found
        del found["default"]
        options = [option for option in found.get("anyOf", ()) if option != {"type": "null"}]
        if len(options) == 1:
            del found["anyOf"]
            return {**options[0], **found}
        return found


def _inlined(part: Any, definitions: Mapping[str, Any], above: tuple[str, ...]) -> Any:
    """The schema with each `$ref` written out, since many servers drop them. A recursive one stays."""
    if isinstance(part, list):
        return [_inlined(item, definitions, above) for item in part]
    if not isinstance(part, dict):
        return part
    name = str(part.get("$ref", "")).rpartition("/")[2]
    if name in definitions and name not in above:
        rest = {key: value for key, value in part.items() if key != "$ref"}
        return _inlined(definitions[name] | rest, definitions, (*above, name))
    return {
        key: value if key == "$defs" else _inlined(value, definitions, above) for key, value in part.items()
    }
