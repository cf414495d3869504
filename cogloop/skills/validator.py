"""The one check of a plan, whoever wrote it."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from cogloop.skills import plan as p
from cogloop.skills.operators import OPERATORS
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import fits, type_name


def problems(plan: p.Plan, library: Mapping[str, Skill], names: Iterable[str] = ()) -> list[str]:
    """What is wrong with a plan: unknown skills, operators, names or arguments, and types that cannot fit."""
    validator = _Validator(library)
    validator.type_of(plan, dict.fromkeys(names, Any))
    return validator.found


def gives_type(plan: p.Plan, library: Mapping[str, Skill], wanted: Any) -> bool:
    """Whether the plan's value is sure to be of this type."""
    given = _Validator(library).type_of(plan, {})
    return given is not Any and not isinstance(wanted, Mapping) and given == wanted


class _Validator:
    def __init__(self, library: Mapping[str, Skill]) -> None:
        self.library = library
        self.found: list[str] = []

    def type_of(self, node: p.Plan, names: dict[str, Any]) -> Any:
        """The node's type where it is plain to see, else Any."""
        match node:
            case p.Ref(name):
                if name not in names:
                    self.found.append(f"nothing is named {name!r}")
                return names.get(name, Any)
            case p.Call():
                return self._call(node, names)
            case p.Let(name, value):
                names[name] = self.type_of(value, names)
                return names[name]
            case p.Op(name) if name not in OPERATORS:
                self.found.append(f"there is no operator {name!r}")
            case p.Select(name=name) | p.ForEach(name=name):
                names = {**names, name: Any}
            case p.Do():
                names = dict(names)
            case _ if not isinstance(node, p.Plan):
                self.found.append(f"{node!r} is not a plan, such as call(...) or Value(...)")
                return Any
        required = (getattr(node, field.name) for field in fields(node) if field.type == "Plan")
        if bare := [part for part in required if not isinstance(part, p.Plan)]:
            return self.type_of(bare[0], names)
        for child in p.children(node):
            self.type_of(child, names)
        return Any

    def _call(self, node: p.Call, names: dict[str, Any]) -> Any:
        skill = self.library.get(node.skill)
        if skill is None:
            self.found.append(f"there is no skill {node.skill!r}")
            return Any
        for name, parameter in skill.parameters.items():
            if parameter.required and name not in node.arguments:
                self.found.append(f"{skill.name} needs the argument {name!r}")
        for name, argument in node.arguments.items():
            given = self.type_of(argument, names)
            if name not in skill.parameters:
                self.found.append(f"{skill.name} has no parameter {name!r}")
            elif isinstance(argument, p.Value):
                try:
                    skill.parameters[name].check(argument.value)
                except TypeError as error:
                    self.found.append(f"{skill.name}, argument {name!r}: {error}")
            elif not fits(given, wanted := skill.parameters[name].annotation):
                self.found.append(
                    f"{skill.name}, argument {name!r}: expected {type_name(wanted)}, got {type_name(given)}"
                )
        if node.expect is not None:
            self.type_of(node.expect, {**names, "result": skill.returns})
        return skill.returns
