"""Chunking, after Soar: keep the steps that got out of an impasse, and take them at once in a like state."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, pairwise
from operator import eq

from cogloop.cognition.lookahead.best_first import Operators
from cogloop.cognition.lookahead.chunks import ChunkStore, ProceduralChunk, StepPattern, digest_of
from cogloop.cognition.lookahead.task import Conditions, Operator, Task, cost_of, in_one, states_along
from cogloop.skills.conditions import word_for
from cogloop.skills.library import Library
from cogloop.skills.skill import Skill

TRIES_A_STEP = 3
"""A chunk is given up after this many tries for each of its steps, so that matching costs less than searching."""
DEARER = 1.25
"""A chunk does not fire if its steps cost this many times what they did, as they do after failures."""

Renaming = Mapping[str, str]
"""The word that stands here for each word of a chunk. No two have the same."""

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


class Chunking:
    """Matches chunks against one task, and learns from its plan. With no `store` it does neither."""

    def __init__(self, task: Task, library: Library, store: ChunkStore | None) -> None:
        self._task = task
        self._library = library
        self._store = store
        self._chunks = sorted(store or (), key=lambda chunk: (-chunk.gain, chunk.cost))
        self._fired: list[ProceduralChunk] = []
        self._pattern = cache(self._pattern_of)
        self._by_shape = cache(self._grouped)
        self._applicable = cache(task.applicable)

    @property
    def used(self) -> int:
        return len(self._fired)

    def leaps(self, state: Conditions) -> Iterator[Operators]:
        """The steps of each chunk that applies here. Those that gain most come first."""
        unmet = self._task.goal - state
        for chunk in self._chunks:
            if chunk.gain <= len(unmet) and (steps := self._instance(chunk, state)):
                self._fired.append(chunk)
                yield steps

    def learn(self, plan: Operators) -> None:
        """Keep the whole plan, and each part of it that ends with a condition of the goal met for good."""
        if self._store is None:
            return
        goal = self._task.goal
        states = list(states_along(plan, self._task.start))
        lasting = list(accumulate(reversed(states), frozenset.intersection, initial=goal))[:0:-1]
        cuts = [0]
        for at in range(1, len(states)):
            if lasting[at] != lasting[at - 1] and len(goal & states[at]) > len(goal & states[cuts[-1]]):
                cuts.append(at)
        learned: list[ProceduralChunk] = []
        for start, end in [*pairwise(cuts), (0, len(plan))]:
            steps, met = plan[start:end], goal & states[end] - states[start]
            known = (chunk for chunk in (*self._chunks, *learned) if self._is_instance(steps, chunk))
            gain = len(goal & states[end]) - len(goal & states[start])
            if len(steps) > 1 and gain > 0 and not any(known):
                anchor = max(at for at, step in enumerate(steps) if not met.isdisjoint(step.gives))
                learned.append(self._chunk_of(steps, anchor, gain))
        self._store.keep(learned, self._fired)

    def _instance(self, chunk: ProceduralChunk, state: Conditions) -> Operators | None:
        """Depth first, through the operators that apply. The anchor is bound first, to the goal."""
        task = self._task
        if chunk.steps[0].shape not in self._by_shape(self._applicable(state)):
            return None
        endings = self._matching(chunk.steps[chunk.anchor], task.givers(task.goal - state), {})
        stack: list[tuple[Conditions, Renaming, Operators]] = [(state, names, []) for _, names in endings]
        for _ in range(TRIES_A_STEP * len(chunk.steps) + len(stack)):
            if not stack:
                break
            now, names, steps = stack.pop()
            if len(steps) < len(chunk.steps):
                matches = self._matching(chunk.steps[len(steps)], self._applicable(now), names)
                stack += [(step.after(now), more, [*steps, step]) for step, more in matches]
            elif len(task.goal & now) - len(task.goal & state) >= chunk.gain:
                return steps if cost_of(steps) < DEARER * chunk.cost else None
        return None

    def _matching(
        self, pattern: StepPattern, operators: int, names: Renaming
    ) -> list[tuple[Operator, Renaming]]:
        """Those of a set of operators that fit a step. The one with the most words unchanged comes last."""
        found = [
            (operator, more)
            for operator in self._by_shape(operators).get(pattern.shape, ())
            if (more := _renaming(pattern, self._pattern(operator), names))
        ]
        return sorted(found, key=lambda match: -sum(map(eq, match[1], match[1].values())))[::-1]

    def _is_instance(self, steps: Operators, chunk: ProceduralChunk) -> bool:
        if len(steps) != len(chunk.steps) or cost_of(steps) >= DEARER * chunk.cost:
            return False
        names: Renaming | None = {}
        for pattern, step in zip(chunk.steps, steps, strict=True):
            if names is not None:
                names = _renaming(pattern, self._pattern(step), names)
        return names is not None

    def _grouped(self, operators: int) -> dict[str, list[Operator]]:
        groups = defaultdict(list)
        for operator in self._task.members(operators):
            groups[self._pattern(operator).shape].append(operator)
        return groups

    def _pattern_of(self, operator: Operator) -> StepPattern:
        skill = self._library[operator.step.skill]
        return _pattern(skill, self._objects(operator)) if skill.variables else _pattern_by_words(skill)

    def _objects(self, operator: Operator) -> dict[str, str]:
        call = operator.step
        return {name: word_for(call.arguments[name].value) for name in self._library[call.skill].variables}

    def _chunk_of(self, steps: Operators, anchor: int, gain: int) -> ProceduralChunk:
        """Arguments may be the user's own data, so they are kept only as the variables ?1, ?2 and so on."""
        variables: dict[str, str] = {}
        patterns, declared, skills = [], [], {}
        for step in steps:
            skill = self._library[step.step.skill]
            objects = self._objects(step).items()
            arguments = {name: variables.setdefault(each, f"?{len(variables) + 1}") for name, each in objects}
            patterns.append(_pattern(skill, arguments) if arguments else self._pattern(step))
            declared.append(Operator(*skill.conditions(arguments)))
            skills[skill.name] = digest_of(skill)
        whole = in_one(declared)
        gives = sorted(whole.gives - whole.needs)
        return ProceduralChunk(sorted(whole.needs), gives, patterns, anchor, gain, cost_of(steps), skills)


def _pattern(skill: Skill, objects: Mapping[str, str]) -> StepPattern:
    words = list(objects.values())
    return StepPattern(f"{skill.name}({', '.join(words)})", skill.name, (f"{skill.name}()", *words))


def _pattern_by_words(skill: Skill) -> StepPattern:
    """A skill with no variables names its objects in its conditions. Its shape is where each word stands."""
    places = defaultdict(list)
    for part, conditions in zip("ngr", (skill.needs, skill.gives, skill.removes), strict=True):
        for words in map(_WORD.findall, conditions):
            for at, word in enumerate(words):
                places[word].append(f"{part}{at}/{len(words)}")
    ordered = sorted(("".join(sorted(where)), word) for word, where in places.items())
    return StepPattern(
        skill.name, " ".join(where for where, _ in ordered), tuple(word for _, word in ordered)
    )


def _renaming(pattern: StepPattern, step: StepPattern, names: Renaming) -> Renaming | None:
    """`names`, extended so that the pattern becomes the step. Steps of a kind have some word in common."""
    if pattern.shape != step.shape or not any(map(eq, pattern.words, step.words)):
        return None
    new: dict[str, str] = {}
    for word, other in zip(pattern.words, step.words, strict=True):
        if (names.get(word) or new.setdefault(word, other)) != other:
            return None
    extended = {**names, **new}
    return extended if len(set(extended.values())) == len(extended) else None
