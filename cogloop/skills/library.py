"""The skills that an agent has, found by name or by type."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from cogloop.errors import InputError
from cogloop.skills.plan import Call, Plan, walk
from cogloop.skills.skill import Skill, skill
from cogloop.skills.typecheck import alternatives, fields_of, fits


class Library(Mapping[str, Skill]):
    def __init__(self, skills: Iterable[Any] = ()) -> None:
        self._skills: dict[str, Skill] = {}
        self._by_result: dict[type, list[Skill]] = defaultdict(list)
        """The skills whose result may be of each class."""
        for item in skills:
            self.add(item)

    def __getitem__(self, name: str) -> Skill:
        return self._skills[name]

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._skills))

    def __len__(self) -> int:
        return len(self._skills)

    def add(self, item: Any) -> Skill:
        """Add a skill, a typed function, or anything that has `as_skill`."""
        if hasattr(item, "as_skill"):
            item = item.as_skill()
        if not callable(item):
            raise InputError(f"{item!r} is not a skill. Give a typed function, with or without @skill.")
        added = item if isinstance(item, Skill) else skill(item)
        if added.name not in self._skills:
            self._skills[added.name] = added
            bases = (base for kind in alternatives(added.returns) for base in getattr(kind, "__mro__", ()))
            for base in {object, *bases} if added.returns is not Any else ():
                self._by_result[base].append(added)
        elif self._skills[added.name] is not added:
            raise InputError(f"Two skills are named {added.name}. Rename one with @skill(name=...).")
        return added

    def find(self, name: str) -> Skill | None:
        """The skill of a step: one of the library's, or a fallback or an inner skill of one."""
        skills = [self._skills[name]] if name in self._skills else list(self.values())
        for found in skills:
            if found.name == name:
                return found
            skills += [*found.inner.values(), *filter(None, [found.fallback])]
        return None

    def acts(self, name: str) -> bool:
        """Whether a skill is an effect, or a recipe that holds one."""
        if (own := self._skills.get(name)) and not isinstance(own.body, Plan):
            return own.effect
        return self.has_effect(Call(name))

    def has_effect(self, plan: Plan) -> bool:
        return any(found.effect for found in self.used_by(plan))

    def returning(self, annotation: Any) -> list[Skill]:
        """The skills whose result can be passed as this type. Only a record's subclasses can stand for it."""
        kinds = alternatives(annotation)
        base = kinds[0] if len(kinds) == 1 and fields_of(annotation) else object
        return [found for found in self._by_result.get(base, ()) if fits(found.returns, annotation)]

    def used_by(self, plan: Plan) -> list[Skill]:
        """The skill of each call in a plan, and in the recipes that it calls."""
        used: list[Skill] = []
        plans = [plan]
        for each in plans:
            for node in walk(each):
                if isinstance(node, Call) and (found := self.get(node.skill)):
                    if isinstance(found.body, Plan) and found not in used:
                        plans.append(found.body)
                    used.append(found)
        return used


def spaced(name: str) -> str:
    """An identifier as words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name)
