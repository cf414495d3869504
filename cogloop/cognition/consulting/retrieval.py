"""What a model is shown besides the request: the skills, solved cases, lessons and facts that bear on it."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cogloop.cognition.consulting.toolbox import Toolbox
from cogloop.cognition.habits.store import Case, Habits, Lesson
from cogloop.language.request_values import RequestValues
from cogloop.memory import Memory
from cogloop.memory.semantic import Fact
from cogloop.models.embeddings import Vectors, try_embed
from cogloop.skills.library import spaced
from cogloop.skills.plan import Plan
from cogloop.skills.skill import Skill
from cogloop.text.terms import content_terms

CASES_COMPARED = 200
CASES_SHOWN = 2
FACTS_SHOWN = 3
ALIKE = 0.5


@dataclass(frozen=True)
class PromptMaterial:
    skills: list[Skill]
    relevance: dict[str, float]
    """Of each skill, the likeness of the request to its description, an example, or a case that it solved."""
    by_meaning: bool
    """Without an embedding model only shared words count, and a low relevance says little."""
    cases: list[Case]
    lessons: list[Lesson]
    facts: list[Fact]


class MaterialRetriever:
    def __init__(self, tools: Toolbox, memory: Memory | None, habits: Habits | None) -> None:
        self._tools = tools
        self._memory = memory
        self._habits = habits
        self._vectors: dict[str, Vectors] = {}
        if memory is not None:
            memory.on_forget(self._vectors.clear)

    def material_for(self, request: RequestValues, text: str) -> PromptMaterial:
        skills = self._tools.skills
        cases = [] if self._habits is None else self._habits.cases()[-CASES_COMPARED:]
        said = [
            (s.name, words) for s in skills for words in (f"{spaced(s.name)}: {s.description}", *s.examples)
        ]
        scores, by_meaning = self._likeness(
            text, [words for _, words in said] + [case.request for case in cases]
        )
        alike = [
            (score, case) for score, case in zip(scores[len(said) :], cases, strict=True) if score >= ALIKE
        ]
        alike.sort(key=lambda pair: -pair[0])
        relevance = dict.fromkeys((skill.name for skill in skills), 0.0)
        for (name, _), score in zip(said, scores, strict=False):
            relevance[name] = max(relevance[name], score)
        for score, case in alike:
            # Two requests about one thing are alike whatever they ask, so a case counts for less.
            if (name := case.solution.removeprefix("len(").partition("(")[0]) in relevance:
                relevance[name] = max(relevance[name], score - ALIKE / 2)
        return PromptMaterial(
            skills,
            relevance,
            by_meaning,
            [case for _, case in alike],
            [] if self._habits is None else self._habits.lessons(request),
            self.facts(text),
        )

    def facts(self, text: str) -> list[Fact]:
        return [] if self._memory is None else self._memory.facts.search(text, FACTS_SHOWN)

    def ruled_out(self, request: RequestValues) -> list[Plan]:
        return [] if self._habits is None else self._habits.ruled_out(request)

    def ranked(self, text: str, skills: Sequence[Skill]) -> list[Skill]:
        """The skills by how well they fit a text: in its rarer words, and in meaning."""
        texts = [
            " ".join([spaced(s.name), s.description, *s.examples, *map(spaced, s.parameters)]) for s in skills
        ]
        wanted = set(content_terms(text))
        shared = [wanted.intersection(content_terms(each)) for each in texts]
        counts = Counter(term for terms in shared for term in terms)
        by_words = [sum(math.log(len(skills) / counts[term]) for term in terms) for terms in shared]
        by_meaning, most = self._likeness(text, texts)[0], max(by_words, default=0.0) or 1.0
        scores = {
            s: words / most + 2 * meaning
            for s, words, meaning in zip(skills, by_words, by_meaning, strict=True)
        }
        return sorted(skills, key=lambda skill: -scores[skill])

    def _likeness(self, text: str, others: Sequence[str]) -> tuple[list[float], bool]:
        wanted, *rest = texts = [_without_values(each) for each in (text, *others)]
        new = list(dict.fromkeys(each for each in texts if each not in self._vectors))
        vectors = try_embed(None if self._memory is None else self._memory.embedder, new)
        if vectors is None:
            terms = set(content_terms(wanted))
            return [len(terms.intersection(content_terms(each))) / (len(terms) or 1) for each in rest], False
        self._vectors.update(zip(new, vectors, strict=True))
        query = self._vectors.pop(wanted) if wanted in new and wanted not in rest else self._vectors[wanted]
        return [float(query @ self._vectors[each]) for each in rest], True


def _without_values(text: str) -> str:
    """Figures, names and quotations say nothing of what is to be done with them."""
    return (
        " ".join(re.sub(r'"[^"]*"|[A-Za-z]*\d[\d.]*|(?<=\w )[A-Z][a-z]+(?: [A-Z][a-z]+)*', "", text).split())
        or text
    )
