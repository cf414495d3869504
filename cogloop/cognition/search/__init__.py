"""Search over skills for a request in words."""

from collections.abc import Collection, Iterable

from cogloop.cognition.problem import Problem
from cogloop.cognition.search.words import WordSearch
from cogloop.skills.plan import Plan


class SkillSearch:
    """`reserved` skills belong to a domain or a workflow, whose own grammar or rules say when they apply."""

    def __init__(self, reserved: Collection[str]) -> None:
        self._reserved = reserved

    def __call__(self, problem: Problem) -> Iterable[Plan]:
        if problem.goal.ways:
            return ()
        skills = [
            skill
            for skill in problem.library.values()
            if skill.name not in self._reserved and skill.origin not in ("operation", "habit")
        ]
        intent = problem.intent
        if not skills or intent is None or intent.ways:
            return ()
        return WordSearch(problem, skills, intent).plans()
