"""The skills as a model's tools: which it is offered, and how its calls become plans."""

import json
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from cogloop.cognition.consulting.schemas import has_schema, kinds_of, open_parameters, tool_of
from cogloop.cognition.consulting.transcript import REF, Transcript
from cogloop.models.calls import arguments_of
from cogloop.models.chat import Tool, ToolCall, estimate_tokens
from cogloop.skills import plan as p
from cogloop.skills.library import Library
from cogloop.skills.parameter import Parameter
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import fields_of, same, type_name

TOOLS_OFFERED = 40

FIND_TOOLS = Tool(
    "find_more_tools",
    "There are more tools than those listed. Find the ones for a task; they can then be called.",
    {"type": "object", "properties": {"task": {"type": "string"}}, "required": ["task"]},
)


class Toolbox:
    """`governed` skills belong to a domain, and `hidden` ones are never offered."""

    def __init__(self, library: Library, governed: Collection[str], hidden: Collection[str]) -> None:
        self._library = library
        self._governed = governed
        self._hidden = hidden
        self._tools: dict[Skill, Tool] = {}

    @property
    def skills(self) -> list[Skill]:
        return [s for s in self._library.values() if s.origin != "operation" and s.name not in self._hidden]

    @cached_property
    def referred(self) -> frozenset[Any]:
        """The types that a model passes on by reference: those it cannot write, and a domain's own things."""
        taken = _classes(each.annotation for s in self.skills for each in s.parameters.values())
        made = _classes(s.returns for s in self.skills if s.name in self._governed)
        return frozenset(kind for kind in taken if (kind in made and fields_of(kind)) or not has_schema(kind))

    def tool(self, skill: Skill) -> Tool:
        if skill not in self._tools:
            self._tools[skill] = tool_of(skill, self.referred)
        return self._tools[skill]

    def fitting(self, ranked: Sequence[Skill], tokens: int) -> list[Skill]:
        """As many of these as a model is offered at once, from the first."""
        kept: list[Skill] = []
        for skill in ranked[:TOOLS_OFFERED]:
            tokens -= size_of([self.tool(skill)])
            if tokens < 0 and kept:
                break
            kept.append(skill)
        return kept

    def plan(self, call: ToolCall, told: Transcript, zone: tzinfo | None) -> p.Call:
        """The call with typed arguments. A ValueError says what is wrong with it, in words for the model."""
        skill = self._library.get(call.name)
        if skill is None or skill not in self.skills:
            raise ValueError(f"There is no tool {call.name!r}.")
        given, parameters = arguments_of(call), open_parameters(skill)
        if given is None:
            raise ValueError("The arguments must be one JSON object.")
        faults = [f"there is no argument {name!r}" for name in given if name not in parameters]
        arguments = {}
        for name, parameter in parameters.items():
            if name not in given:
                faults += [f"{name} is missing"] if parameter.required else []
                continue
            try:
                value = self._value(given[name], parameter, told)
            except Exception as error:  # a validator of the user's may raise anything
                if given[name] is not None or parameter.required:  # else null means that it is left out
                    faults.append(f"{name}: {error}")
                continue
            if skill.name in self._governed and isinstance(value, datetime) and value.tzinfo is None:
                value = value.replace(tzinfo=zone)  # as the domain's own reading of a time has one
            arguments[name] = p.Value(value)
        if faults:
            raise ValueError(
                f"The arguments are not valid: {'; '.join(faults)}. Correct them and call again."
            )
        return p.Call(skill.name, arguments)

    def _value(self, given: Any, parameter: Parameter, told: Transcript) -> Any:
        kinds = kinds_of(parameter.annotation)
        if given is not None and not self.referred.isdisjoint(_classes(kinds)):
            items = [_thing(item, kinds, told) for item in (given if isinstance(given, list) else [given])]
            return parameter.check(items if isinstance(given, list) else items[0])
        try:
            value = parameter.check(given)
        except TypeError:
            value = parameter.check_json(given)
        if not _is_settled(value, parameter):
            return given
        # A copy of an earlier result stands for that result, which may hold more than the model was shown.
        originals = (
            r
            for r in told.results
            if type(r) is type(value) and fields_of(type(r)) and repr(r) == repr(value)
        )
        return next(originals, value)


def _thing(given: Any, kinds: Sequence[Any], told: Transcript) -> Any:
    """The earlier result that a ref names, or the text itself if the parameter takes words too."""
    if isinstance(given, str) and given in told.things:
        return told.things[given]
    if isinstance(given, str) and str in kinds and not REF.fullmatch(given):
        return given
    raise TypeError(
        f"give the ref of a {' or '.join(map(type_name, _classes(kinds)))} from an earlier result"
    )


def _is_settled(value: Any, parameter: Parameter) -> bool:
    """Whether checking it again leaves it as it is. Every call is checked, and a validator must apply once."""
    with suppress(Exception):
        return same(parameter.check(value), value)
    return False


def size_of(tools: Sequence[Tool]) -> int:
    return sum(
        estimate_tokens(f"{tool.name} {tool.description} {json.dumps(tool.parameters)}") for tool in tools
    )


def _classes(annotations: Iterable[Any]) -> list[type]:
    kinds = (kind for annotation in annotations for kind in kinds_of(annotation) if isinstance(kind, type))
    return list(dict.fromkeys(kind for kind in kinds if kind.__module__ not in ("builtins", "typing")))
