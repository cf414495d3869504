"""Which skills bear on a goal, and with which values a skill whose conditions name its parameters can be used."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any

from cogloop.skills.conditions import VARIABLE, word_for
from cogloop.skills.parameter import Parameter
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import choices_of

Binding = dict[str, str]
"""The words that stand for each variable."""


class TooManyGroundings(Exception):
    """The skills can be used in more ways than the budget allows."""


def relevant(
    skills: Iterable[Skill], goal: Iterable[str], needs_of: Callable[[Skill], Iterable[str]]
) -> list[Skill]:
    """The skills that may give what the goal wants, or what those need, and so on. They keep their order."""
    skills = [skill for skill in skills if skill.gives]
    giving: dict[str, list[Skill]] = defaultdict(list)
    for skill in skills:
        for condition in skill.gives:
            giving[condition].append(skill)
    patterns = [condition for condition in giving if VARIABLE.search(condition)]
    found: set[Skill] = set()
    wanted, seen = list(goal), set()
    while wanted:
        if (condition := wanted.pop()) in seen:
            continue
        seen.add(condition)
        others = giving if VARIABLE.search(condition) else patterns
        for given in [condition, *(other for other in others if _may_be_same(condition, other))]:
            for skill in giving.get(given, ()):
                if skill not in found:
                    found.add(skill)
                    wanted += needs_of(skill)
    return [skill for skill in skills if skill in found]


def groundings(
    skills: Sequence[Skill], holds: Collection[str], goal: Collection[str], budget: int
) -> dict[Skill, list[dict[str, Any]]]:
    """For each skill, the arguments under which its needs could come to hold, if nothing were ever removed.

    A variable that is in none of its skill's needs takes every object that some condition names.
    """
    lifted = [skill for skill in skills if skill.variables]
    plain = [skill for skill in skills if not skill.variables]
    found: dict[Skill, dict[tuple[str, ...], dict[str, Any]]] = {skill: {} for skill in lifted}
    facts = _Facts(lifted)
    new = {*holds, *(condition for skill in plain for condition in skill.gives)} if lifted else set()
    facts.find_objects([*new, *goal, *(need for skill in skills for need in skill.needs)] if lifted else ())
    while True:
        facts.add(new)
        new = set()
        for skill in lifted:
            for binding in facts.bindings(skill, budget):
                words = tuple(binding[name] for name in skill.variables)
                if words not in found[skill] and (arguments := _arguments(skill, binding)):
                    found[skill][words] = arguments
                    new |= skill.conditions(arguments).gives
        if sum(map(len, found.values())) > budget:
            raise TooManyGroundings
        if not new:
            used = {skill: [ways[words] for words in sorted(ways)] for skill, ways in found.items()}
            return {skill: used.get(skill, [{}]) for skill in skills}


class _Facts:
    """The conditions that can come to hold, indexed by the skills' patterns that they match."""

    def __init__(self, skills: Sequence[Skill]) -> None:
        self._known: set[str] = set()
        self._objects: set[str] = set()
        self._matches: dict[str, list[Binding]] = {
            pattern: [] for skill in skills for pattern in (*skill.needs, *skill.gives, *skill.removes)
        }

    def find_objects(self, conditions: Iterable[str]) -> None:
        for condition, pattern in product(set(conditions), self._matches):
            if not VARIABLE.search(condition) and (match := _regex(pattern).fullmatch(condition)):
                self._objects.update(match.groups())

    def add(self, conditions: set[str]) -> None:
        for condition, pattern in product(conditions - self._known, self._matches):
            if match := _regex(pattern).fullmatch(condition):
                self._matches[pattern].append(match.groupdict())
        self._known |= conditions

    def bindings(self, skill: Skill, budget: int) -> list[Binding]:
        tables = [self._matches[need] for need in skill.needs]
        needed = {name for need in skill.needs for name in VARIABLE.findall(need)}
        for name in skill.variables:
            if name not in needed:
                choices = map(word_for, choices_of(skill.parameters[name].annotation))
                tables.append([{name: word} for word in list(choices) or self._objects])
        bindings: list[Binding] = [{}]
        while tables and bindings:
            # The table that adds the fewest variables goes next, which keeps the joins small.
            table = min(tables, key=lambda rows: len(rows[0].keys() - bindings[0].keys()) if rows else -1)
            tables.remove(table)
            bindings = list(_joined(bindings, table, budget))
        return bindings


def _joined(bindings: Sequence[Binding], rows: Sequence[Binding], budget: int) -> Iterator[Binding]:
    """Each binding, extended by each row that agrees with it."""
    shared = [name for name in rows[0] if name in bindings[0]] if rows else []
    agreeing = defaultdict(list)
    for row in rows:
        agreeing[tuple(row[name] for name in shared)].append(row)
    for binding in bindings:
        for row in agreeing[tuple(binding[name] for name in shared)]:
            if (budget := budget - 1) < 0:
                raise TooManyGroundings
            yield binding | row


def _arguments(skill: Skill, binding: Binding) -> dict[str, Any] | None:
    """None if some words are no value of their parameter's type."""
    with suppress(TypeError):
        return {name: _value(skill.parameters[name], binding[name]) for name in skill.variables}
    return None


def _value(parameter: Parameter, words: str) -> Any:
    choices = {word_for(choice): choice for choice in choices_of(parameter.annotation)}
    value = parameter.check(choices.get(words, words))
    if word_for(value) != words:
        raise TypeError(f"{words!r} would be written {word_for(value)!r}")
    return value


@lru_cache(maxsize=4096)
def _regex(pattern: str) -> re.Pattern[str]:
    text, *rest = VARIABLE.split(pattern)
    parts, names = [re.escape(text)], set()
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        parts += [f"(?P={name})" if name in names else f"(?P<{name}>.+?)", re.escape(text)]
        names.add(name)
    return re.compile("".join(parts))


def _may_be_same(first: str, second: str) -> bool:
    """By the text before their first variable and after their last."""
    one, other = VARIABLE.split(first), VARIABLE.split(second)
    starts = one[0].startswith(other[0]) or other[0].startswith(one[0])
    return starts and (one[-1].endswith(other[-1]) or other[-1].endswith(one[-1]))
