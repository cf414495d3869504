"""What the words of a request say of skills, where no grammar covers them.

Names, docstrings, examples and types are all the vocabulary there is.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import get_origin

from cogloop.cognition.search.arguments import Arguments
from cogloop.cognition.search.places import name_stems, words_of
from cogloop.language.reading import Intent
from cogloop.language.request_values import RequestValues
from cogloop.limits import REQUEST_TOKENS
from cogloop.skills.expected import name_parts
from cogloop.skills.library import Library
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import fields_of
from cogloop.text.terms import stem
from cogloop.text.words import lexicon, single_words

_LIGHT_VERB = re.compile(r"(?:do|issue|make|perform|process)(?= an? \w)", re.IGNORECASE)
"""In "issue a refund" the noun is the verb."""
_HARMLESS_MARKS = frozenset(":;()='$€£¥")


class SkillRequest(RequestValues):
    """A request, read against the skills that might carry it out. Sets of numbers are positions of tokens."""

    def __init__(self, intent: Intent, now: datetime, skills: Sequence[Skill], library: Library) -> None:
        super().__init__(intent, now)
        self.skills, self.library = skills, library
        self._mood = intent.mood
        self.readable = not intent.hedges and len(intent.mentions) <= REQUEST_TOKENS
        """It has no negation or condition, and not too many values."""
        self.arguments = Arguments(self, intent.mentions, skills)
        self.verbs = {verb[0] for skill in skills for verb, _ in words_of(skill).verbs}
        self.idle = self.covered("in_any_request") | set(filter(self._says_nothing, range(len(self))))
        """The tokens that need no place."""
        self.idle_in_questions = self.idle | self.covered("in_a_question")
        self._words = [at for at, token in enumerate(self.tokens) if token.kind in ("word", "han")]
        self._stems = {self.stems[at] for at in self._words}
        self._telling = {self.stems[at] for at in self._words if at not in self.idle_in_questions}
        self.called_for = dict.fromkeys(filter(self._calls_for, skills))

    def covered(self, name: str) -> set[int]:
        """The tokens in phrases of a class of the lexicon."""
        return {at for start, end in self.find(name) for at in range(start, end)}

    def names(self, name: str) -> bool:
        """Whether the request has every telling word of an identifier."""
        telling = telling_parts(name)
        return bool(telling) and telling <= self._stems

    def counts(self, skill: Skill) -> bool:
        """Whether the request wants only the size of what the skill returns."""
        return get_origin(skill.returns) is list and self.has("how_many")

    def among(self, terms: Collection[str], taken: Collection[int]) -> set[int]:
        """The tokens that are these terms.

        One Chinese character may as well be part of a name. It counts in a pair that is a term, or if all the
        characters around it do, up to those that are `taken`.
        """
        chinese = [at for at in self._words if self.tokens[at].kind == "han"]
        found = {at for at, term in enumerate(self.stems) if term in terms}.difference(chinese)
        for at in chinese:
            if at + 1 < len(self) and self.keys[at] + self.keys[at + 1] in terms and self.keys[at + 1]:
                found |= {at, at + 1}
        for run in runs_of(at for at in chinese if at not in found and at not in taken):
            if all(self.keys[at] in terms for at in run):
                found.update(run)
        return found

    def strange_words(self) -> list[str]:
        """Those that no skill has in its wordings, its types or the fields of its result."""
        known: set[str] = set()
        for skill in self.skills:
            known.update(
                words_of(skill).own, words_of(skill).types, *map(name_stems, fields_of(skill.returns))
            )
        placed = self.idle_in_questions | self.among(known, self.idle_in_questions)
        return [self.between(run.start, run.stop) for run in runs_of(set(self._words) - placed)]

    def _says_nothing(self, at: int) -> bool:
        key, start = self.keys[at], self.tokens[at].start
        if at and self.tokens[at - 1].kind == "number" and key in single_words("after_number"):
            return True
        if key == "by" and at + 1 < len(self) and self.tokens[at + 1].kind == "number":
            return at > 0 and self.tokens[at - 1].kind == "number"  # "6 by 7"
        if key == "about":
            return at + 1 < len(self) and self.tokens[at + 1].kind != "number"
        light = key not in self.verbs and _LIGHT_VERB.match(self.text, start)
        return self.is_filler(at) or key in _HARMLESS_MARKS or bool(light)

    def _calls_for(self, skill: Skill) -> bool:
        """A look-up needs a word of its own, and an effect its verb, in an order."""
        words = words_of(skill)
        if not self.library.acts(skill.name):
            said = self._telling if telling_parts(f"{skill.name} {skill.description}") else self._stems
            called = name_stems(skill.name) <= self._stems or not said.isdisjoint(words.own)
            return called and not self._reverses(skill)
        mood = self._mood
        # "Open …" and "Print …" read as requests for information, unless an effect has that very verb.
        orders = mood in ("command", "other") or (
            mood == "question" and self.text.isascii() and "?" not in self.text
        )
        called = any(self._has_verb(verb) and particles <= self._stems for verb, particles in words.verbs)
        return orders and called and not self._reverses(skill)

    def _has_verb(self, verb: tuple[str, ...]) -> bool:
        """An English clause opens with its verb. A Chinese one may put its object first."""
        clauses: list[list[str]] = [[]]
        for at in self._words:
            if self.keys[at] in ("and", "then"):
                clauses.append([])
            elif at not in self.idle:
                clauses[-1].append(self.folded[at])
        return any(
            tuple(said[start : start + len(verb)]) == verb
            for said in clauses
            for start in range(1 if verb[0].isascii() else len(said))
        )

    def _reverses(self, skill: Skill) -> bool:
        """Whether `metres_to_miles` is asked for miles in metres."""
        if "to" not in words_of(skill).name:
            return False
        name = " ".join(map(stem, name_parts(skill.name)))
        if not (found := re.search(r"(\w+) to (\w+)", name)):
            return False
        said = " ".join(self.stems[at] for at in self._words)
        return bool(re.search(rf"\b{found[2]} (?:to|into|in) {found[1]}\b", said))


@lru_cache(maxsize=65_536)
def telling_parts(name: str) -> frozenset[str]:
    """The stems of an identifier, without words such as "get" that any question may have."""
    idle = lexicon()["in_any_request"] | lexicon()["in_a_question"]
    return frozenset(stem(part) for part in name_parts(name) if (part,) not in idle)


def runs_of(positions: Iterable[int]) -> list[range]:
    """The positions, as runs of neighbours."""
    groups = groupby(enumerate(sorted(positions)), key=lambda pair: pair[1] - pair[0])
    runs = ([at for _, at in group] for _, group in groups)
    return [range(run[0], run[-1] + 1) for run in runs]
