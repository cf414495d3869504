"""The front matter of a prompt file."""

import keyword
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic.alias_generators import to_camel

from cogloop.errors import InputError
from cogloop.models.answers import check_schema
from cogloop.skills.prompts.source import FilePlace

Thinking = Literal["off", "first", "last", "deep"]

_LABELS = {"name", "title", "version", "author", "license", "tag", "tags", "_id"}
_UNSUPPORTED = {"prompt", "templateFormat", "autoRunLLMIfPromptAvailable", "extends", "disableGeneralCaller"}
_ELSEWHERE = {
    "api_key": "Keys come from the environment.",
    "apiKey": "Keys come from the environment.",
    "shouldThink": "It belongs at the top of the front matter.",
    "forceJson": "It belongs at the top of the front matter.",
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class InputSpec(_Strict):
    required: bool = False
    default: Any = None
    description: str = ""
    example: Any = None
    index: int | None = Field(default=None, ge=0)
    type: Literal["string", "integer", "number", "boolean", "array", "object"] | None = None


class ResponseFormat(_Strict):
    type: Literal["json", "yaml", "nobj", "text"] = "json"

    @field_validator("type", mode="before")
    @classmethod
    def _synonyms(cls, name: Any) -> Any:
        return "json" if name in ("json_object", "json_schema") else name


class ModelParameters(_Strict):
    """How the model is asked. A slot can set any of these for itself."""

    model: str | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    top_p: float | None = Field(default=None, ge=0, le=1)
    max_tokens: int | None = Field(default=None, ge=1)
    seed: int | None = None
    stop: str | list[str] | None = None
    response_format: ResponseFormat | None = None

    def updated(self, changes: Mapping[str, Any], place: FilePlace) -> "ModelParameters":
        try:
            return ModelParameters.model_validate({**self.model_dump(exclude_none=True), **changes})
        except ValidationError as error:
            raise _explained(error, place, {}) from None

    def sampling(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True, exclude={"model", "response_format"})


class _ModelPermissions(_Strict):
    call: list[str] | None = None

    @field_validator("call", mode="before")
    @classmethod
    def _listed(cls, globs: Any) -> Any:
        return [globs] if isinstance(globs, str) else globs


class Permissions(_Strict):
    ai: _ModelPermissions = _ModelPermissions()


class FrontMatter(BaseModel):
    """Any key that is not a field is a value for the templates, and fills the input of its name."""

    model_config = ConfigDict(extra="allow", frozen=True, alias_generator=to_camel)

    description: str = ""
    type: str | None = None
    input: dict[str, InputSpec] = {}
    output: dict[str, Any] | None = None
    parameters: ModelParameters = ModelParameters()
    format_string_strategy: Literal["Deferred", "Immediate", "Raw"] = "Deferred"
    imports: list[str] = Field([], alias="import")
    roles: dict[str, str] = {}
    tools: list[str] = []
    permissions: Permissions = Permissions()
    should_think: Thinking = "off"
    force_json: bool = True
    memoized: bool = True

    @property
    def values(self) -> dict[str, Any]:
        return self.model_extra or {}


def normalised(matter: Any, place: FilePlace, lines: Mapping[str, FilePlace]) -> dict[str, Any]:
    """Front matter with each of its short forms spelt out, so that a base's can be merged with it."""
    if not isinstance(matter, dict) or not all(isinstance(key, str) for key in matter):
        raise place.error("the front matter must be `name: value` lines.")
    for key in matter.keys() & {*_UNSUPPORTED, "api_key", "apiKey"}:
        raise lines.get(key, place).unsupported(key, _ELSEWHERE.get(key, ""))
    spelt = {key: value for key, value in matter.items() if value is not None}
    for key in spelt.keys() & {"import", "tools"}:
        spelt[key] = [spelt[key]] if isinstance(spelt[key], str) else spelt[key]
    if "input" in spelt:
        inputs = _named(spelt["input"], lines.get("input", place))
        spelt["input"] = {
            name: _input(name, spec, lines.get("input", place)) for name, spec in inputs.items()
        }
    if "roles" in spelt:
        roles = _named(spelt["roles"], lines.get("roles", place))
        spelt["roles"] = {name: file or name for name, file in roles.items()}
    if isinstance(spelt.get("shouldThink"), bool):
        spelt["shouldThink"] = "first" if spelt["shouldThink"] else "off"
    return spelt


def merged(base: Mapping[str, Any], derived: Mapping[str, Any]) -> dict[str, Any]:
    together = {**base, **derived}
    for key in base.keys() & derived.keys():
        if key in ("input", "parameters", "roles") and isinstance(derived[key], dict):
            together[key] = {**base[key], **derived[key]}
        elif key == "import" and isinstance(derived[key], list):
            together[key] = [*base[key], *derived[key]]
    return together


def validated(matter: Mapping[str, Any], place: FilePlace, lines: Mapping[str, FilePlace]) -> FrontMatter:
    try:
        settings = FrontMatter.model_validate(matter)
        if settings.output is not None:
            check_schema(settings.output)
    except ValidationError as error:
        raise _explained(error, place, lines) from None
    except InputError as error:
        raise lines.get("output", place).error(f"output: {error}") from None
    for name in settings.roles.keys() & {"system", "user", "assistant", "then", "else", "do"}:
        raise lines.get("roles", place).error(f"a role cannot be called {name}.")
    return settings


def unused(settings: FrontMatter, words: set[str]) -> set[str]:
    """Keys that are no setting and that nothing reads, such as a misspelt `ouput`."""
    return settings.values.keys() - settings.input.keys() - _LABELS - words


def _named(entries: Any, place: FilePlace) -> dict[Any, Any]:
    named: dict[Any, Any] = {}
    for entry in entries if isinstance(entries, list) else [entries]:
        if not isinstance(entry, str | dict):
            raise place.error(f"{entry!r} should be a name, or `name: …`.")
        named |= entry if isinstance(entry, dict) else {entry: None}
    return named


def _input(name: Any, spec: Any, place: FilePlace) -> Any:
    if not (isinstance(name, str) and name.isidentifier()) or name in ("self", *keyword.kwlist[:3]):
        raise place.error(f"{name!r} cannot name an input: use letters, digits and underscores.")
    return spec if isinstance(spec, dict) else {"default": spec}


def _explained(error: ValidationError, place: FilePlace, lines: Mapping[str, FilePlace]) -> InputError:
    problem = error.errors()[0]
    path = [str(part) for part in problem["loc"]]
    place = lines.get(path[0], place) if path else place
    if problem["type"] == "extra_forbidden":
        return place.unsupported(".".join(path), _ELSEWHERE.get(path[-1], ""))
    return place.error(f"{'.'.join(path)}: {problem['msg']}.")
