"""The skills as a model's tools: which it is offered, and how its calls become plans."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from cogloop.cognition.consulting.schemas import has_schema, kind_of, tool_of
from cogloop.models.calls import arguments_of
from cogloop.models.chat import Tool, ToolCall, estimate_tokens
from cogloop.skills import plan as p
from cogloop.skills.library import Library
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import fields_of, type_name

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
        taken = {
            kind
            for s in self.skills
            for each in s.parameters.values()
            if _is_class(kind := kind_of(each.annotation))
        }
        made = {
            kind for s in self.skills if s.name in self._governed and _is_class(kind := kind_of(s.returns))
        }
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

    def plan(self, call: ToolCall, things: Mapping[str, Any], results: Sequence[Any]) -> p.Call:
        """The call with typed arguments. A ValueError says what is wrong with it, in words for the model.

        `things` are the earlier `results` that have a ref.
        """
        skill = self._library.get(call.name)
        if skill is None or skill not in self.skills:
            raise ValueError(f"There is no tool {call.name!r}.")
        given = arguments_of(call)
        if given is None:
            raise ValueError("The arguments must be one JSON object.")
        faults = [f"there is no argument {name!r}" for name in given if name not in skill.parameters]
        arguments = {}
        for name, parameter in skill.parameters.items():
            try:
                if name in given:
                    arguments[name] = p.Value(self._value(given[name], skill, name, things, results))
                elif parameter.required:
                    faults.append(f"{name} is missing")
            except TypeError as error:
                if given[name] is not None or parameter.required:  # else null means that it is left out
                    faults.append(f"{name}: {error}")
        if faults:
            raise ValueError(
                f"The arguments are not valid: {'; '.join(faults)}. Correct them and call again."
            )
        return p.Call(skill.name, arguments)

    def _value(
        self, given: Any, skill: Skill, name: str, things: Mapping[str, Any], results: Sequence[Any]
    ) -> Any:
        parameter = skill.parameters[name]
        kind = kind_of(parameter.annotation)
        if given is not None and _is_class(kind) and kind in self.referred:
            refs = given if isinstance(given, list) else [given]
            if not all(isinstance(ref, str) and ref in things for ref in refs):
                raise TypeError(f"give the ref of a {type_name(kind)} from an earlier result")
            return parameter.check([things[ref] for ref in refs] if refs is given else things[given])
        value = parameter.check(given)
        # A copy of an earlier result stands for that result, which may hold more than the model was shown.
        originals = (
            r for r in results if type(r) is type(value) and fields_of(type(r)) and repr(r) == repr(value)
        )
        return next(originals, value)


def size_of(tools: Sequence[Tool]) -> int:
    return sum(
        estimate_tokens(f"{tool.name} {tool.description} {json.dumps(tool.parameters)}") for tool in tools
    )


def _is_class(kind: Any) -> bool:
    return isinstance(kind, type) and kind.__module__ not in ("builtins", "typing")
