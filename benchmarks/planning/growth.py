"""How the time of a request grows with skills that have nothing to do with it."""

from dataclasses import make_dataclass
from itertools import islice, product
from typing import Any

from benchmarks.harness import cpu_seconds
from benchmarks.planning.puzzles import Hanoi
from cogloop import Agent, Skill, skill

SIZES = (200, 2_000, 20_000)
FORGETFUL = ["learning", "episodes"]


def among_irrelevant_skills(sizes: tuple[int, ...] = SIZES) -> dict[str, Any]:
    rows = [
        {"skills": size, "conditions_s": _for_conditions(size), "words_s": _for_words(size)} for size in sizes
    ]
    return {"growth": rows}


def _for_conditions(size: int) -> float:
    """Three discs, among skills that can all be used."""
    puzzle = Hanoi(3)
    for number in range(size):
        puzzle.action(f"errand_{number}", ["disc0 clear"], [f"errand {number} done"], [])
    agent = puzzle.agent(without=FORGETFUL)
    return cpu_seconds(lambda: _expect(puzzle.move_tower(agent).skills, 7))


def _for_words(size: int) -> float:
    """A request of two steps, whose verb half of the skills share."""
    nouns = ["".join(letters) for letters in islice(product(*["bdfgklmnprt", "aiou"] * 3), size // 2)]
    skills = [each for noun in nouns for each in _skills_for(noun)]
    agent = Agent(skills, approve=lambda call: True, without=FORGETFUL)
    return cpu_seconds(lambda: _expect(agent.run(f"return {nouns[-1]} 7").skills, 2), repeats=2)


def _skills_for(noun: str) -> list[Skill]:
    record: Any = make_dataclass(noun.title(), [("number", int)])

    def find(number: int) -> record:
        return record(number)

    def give_back(item: record) -> None: ...

    return [skill(find, name=f"find_{noun}"), skill(give_back, name=f"return_{noun}", effect=True)]


def _expect(steps: list[str], count: int) -> None:
    if len(steps) != count:
        raise AssertionError(f"Expected {count} steps, not {steps}.")
