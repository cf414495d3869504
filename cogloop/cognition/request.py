"""How well skills account for the words of a request that no grammar covers.

Names, docstrings, examples and types are all the vocabulary there is. An effect is chosen only if the request
has its verb, and every other word is accounted for.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache, lru_cache
from itertools import permutations
from typing import Any, NamedTuple, get_origin

from cogloop.cognition.arguments import BESIDE, SEPARATOR, Arguments, Place, Word, parts, words_of
from cogloop.language.reading import Intent
from cogloop.skills.library import Library, spaced
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives, fields_of, item_of
from cogloop.text.terms import stem

_POINTERS = frozenset("it that this them those these 它 这 那".split())
_FILLERS = _POINTERS | frozenset(
    """a an and asap at can could d for from hey hi i immediately in into just kindly like me my need now number
    of on our please pls s saying thank thanks the then to urgently us want we will with would you
    请 帮 我 把 给 的 一 下 个 吧 了 号 从 到""".split()
)
_LOOKING = frozenset(
    """about are check display do does fetch find get give has have how is know list look many much see show
    tell there up was were what whats when where which who 查 看 找 询 是 多 少 什 么 吗 呢 有 怎 样 哪""".split()
)
_IDLE = _FILLERS | _LOOKING
_ALSO_NAMES = frozenset("A D IT S The US Will".split())
_PARTICLES = frozenset("down in off on out up".split())
_QUANTIFIER = re.compile(
    r"(?:all|both|each|(?:any|every|some)(?:body|one|thing)?)\b(?![-_.])|所有|全部|每个", re.IGNORECASE
)
_HOW_MANY = re.compile(r"\b(?:how many|number of)\b|多少个|几个", re.IGNORECASE)
_LIGHT_VERB = re.compile(r"(?:do|issue|make|perform|process)(?= an? \w)", re.IGNORECASE)
"""In "issue a refund" the noun is the verb."""
_MOST_BLANKS = 5


class Fit(NamedTuple):
    score: tuple[float, int]
    texts: dict[int, Any]
    """The words that fill each blank, by its number. The other blanks must be asked for."""
    field: str
    """The field of the result that the request asks for."""


class Request:
    def __init__(self, intent: Intent, now: datetime, skills: Sequence[Skill], library: Library) -> None:
        self._library = library
        self._skills = skills
        self._intent = intent
        self.arguments = Arguments(intent, now, skills)
        self._mentioned = {at for mention in self.arguments.mentions for at in mention.span}
        verbs = {verb[0] for skill in skills for verb, _ in _verbs(skill)}
        self._words = [
            word
            for word in self.arguments.words
            if self._mentioned.isdisjoint(range(word.start, word.end))
            and (word.text in verbs or not _LIGHT_VERB.match(intent.text, word.start))
        ]
        self._said = {stem(word.text) for word in self._words}
        self.called_for = dict.fromkeys(filter(self._calls_for, skills))
        self.points_back = any(word.text in _POINTERS for word in self._words)

    def _calls_for(self, skill: Skill) -> bool:
        if self._reverses(skill):
            return False
        if not self._library.acts(skill.name):
            idle, name = _idle_terms(_IDLE), _terms(spaced(skill.name))
            return name <= self._said or not self._said.isdisjoint(
                _own_terms(skill) - idle or _own_terms(skill)
            )
        text, mood = self._intent.text, self._intent.mood
        # "Open …" and "Print …" read as requests for information, unless an effect has that very verb.
        orders = mood in ("command", "other") or (mood == "question" and text.isascii() and "?" not in text)
        if self._intent.hedges or not orders:
            return False
        return any(self._has_verb(verb) and particles <= self._said for verb, particles in _verbs(skill))

    def names(self, name: str) -> bool:
        """Whether the request has every telling word of an identifier."""
        telling = {stem(part) for part in parts(name) if part not in _IDLE}
        return bool(telling) and telling <= self._said

    def counts(self, skill: Skill) -> bool:
        """Whether the request wants only the size of what the skill returns."""
        return get_origin(skill.returns) is list and bool(_HOW_MANY.search(self._intent.text))

    def fit(
        self, target: Skill, skills: Sequence[Skill], used: frozenset[int], blanks: Sequence[Place]
    ) -> Fit | None:
        """`used` holds the characters that are arguments, and `blanks` the parameters that take other words."""
        acts = any(skill.effect for skill in skills)
        if self._intent.hedges or not self._mentioned <= used:
            return None
        known = {term for skill in skills for term in _own_terms(skill) | _type_terms(skill)}
        fields = {} if acts else {stem(name.split("_")[-1]): name for name in fields_of(target.returns)}
        idle = _FILLERS if acts else _IDLE
        words = [word for word in self._words if word.text not in idle or (blanks and self._is_name(word))]
        free = [word for word in words if word.start not in used]
        loose = [w for w in free if w.text in idle or not (stem(w.text) in known or stem(w.text) in fields)]
        # An unknown word that opens a command is its verb, and no argument.
        if loose and loose[0] is words[0] and self._intent.mood == "command" and loose[0].text.isascii():
            return None
        if (texts := self._fill(blanks, loose, used)) is None:
            return None
        # Of skills that account for the same words, the one whose name says least besides is meant.
        unsaid = [part for part in parts(target.name) if stem(part) not in self._said and part not in idle]
        asked = [fields[stem(w.text)] for w in free if stem(w.text) in fields and stem(w.text) not in known]
        below = {term for skill in skills if skill is not target for term in _own_terms(skill)}
        adds = self._library.acts(target.name) or bool(
            self._said & _own_terms(target) - below - _idle_terms(idle)
        )
        score = len(words) - len(loose) + 2 * acts + 0.5 * adds - 0.1 * (not adds and len(unsaid))
        return Fit((score, len(used)), texts, asked[0] if asked else "")

    def strange_words(self) -> list[str]:
        """Those that no skill has in its wordings, its types or the fields of its result."""
        known = set(_idle_terms(_IDLE))
        for skill in self._skills:
            fields = (part for name in fields_of(skill.returns) for part in parts(name))
            known |= _own_terms(skill) | _type_terms(skill) | set(map(stem, fields))
        found: list[Word] = []
        for word in (word for word in self._words if stem(word.text) not in known):
            joined = found and found[-1].end == word.start  # Chinese is read a character at a time
            found.append(word._replace(start=found.pop().start) if joined else word)
        return [self._intent.text[word.start : word.end] for word in found]

    def _has_verb(self, verb: list[str]) -> bool:
        """An English clause opens with its verb. A Chinese one may put its object first."""
        clauses: list[list[str]] = [[]]
        for word in self._words:
            if word.text in ("and", "then"):
                clauses.append([])
            elif word.text not in _FILLERS:
                clauses[-1].append(word.text)
        return any(
            said[start : start + len(verb)] == verb
            for said in clauses
            for start in range(1 if verb[0].isascii() else len(said))
        )

    def _reverses(self, skill: Skill) -> bool:
        """Whether `metres_to_miles` is asked for miles in metres."""
        name = " ".join(map(stem, parts(skill.name)))
        if not (found := re.search(r"(\w+) to (\w+)", name)):
            return False
        said = " ".join(stem(word.text) for word in self._words)
        return bool(re.search(rf"\b{found[2]} (?:to|into|in) {found[1]}\b", said))

    def _is_name(self, word: Word) -> bool:
        """As in "ring Will" and "row A": a small word with a capital, inside a sentence."""
        text = self._intent.text
        inside = text[: word.start].rstrip(" ,")[-1:].isalnum()
        return (
            inside and text[word.start : word.end] in _ALSO_NAMES and not (text.isupper() or text.istitle())
        )

    def _fill(
        self, blanks: Sequence[Place], loose: Sequence[Word], used: frozenset[int]
    ) -> dict[int, Any] | None:
        """Each run of unknown words goes to a blank; failing that, all of them go to one."""
        runs: list[Word] = []
        for word in loose:
            joined = runs and not self.arguments.between(runs[-1].end, word.start)
            runs.append(word._replace(start=runs.pop().start) if joined else word)
        whole = [runs[0]._replace(end=runs[-1].end)] if runs else []
        for stretches in (runs, whole) if len(blanks) <= _MOST_BLANKS else ():
            rated = [
                (rating, order)
                for order in permutations(range(len(blanks)), len(stretches))
                if (rating := self._rate(stretches, [blanks[n] for n in order], used)) is not None
                and all(
                    n in order or (b.required and not item_of(b.annotation)) for n, b in enumerate(blanks)
                )
            ]
            if rated:
                order = max(rated, key=lambda pair: pair[0])[1]
                return {n: self._value(s, blanks[n]) for n, s in zip(order, stretches, strict=True)}
        return None

    def _rate(self, stretches: Sequence[Word], places: Sequence[Place], used: frozenset[int]) -> int | None:
        """An effect must be sure which words go where, and takes an optional text only by its label."""
        pairs = list(zip(stretches, places, strict=True))
        if not all(used.isdisjoint(range(s.start, s.end)) and self._can_fill(s, place) for s, place in pairs):
            return None
        affinities = [self.arguments.affinity(stretch, place) for stretch, place in pairs]
        unsure = [place for place, a in zip(places, affinities, strict=True) if place.acts and a < BESIDE]
        return None if unsure[1:] or not all(place.required for place in unsure) else sum(affinities)

    def _can_fill(self, stretch: Word, place: Place) -> bool:
        """A name is no phrase with a structure of its own, and has no time tacked on."""
        if any(c.start < at < c.end for c in self.arguments.compounds for at in (stretch.start, stretch.end)):
            return False
        if place.takes_prose:
            return True
        inner = self.arguments.between(stretch.start, stretch.end)[1:-1]
        allowed = {"and"} if item_of(place.annotation) else set()
        if {w.text for w in inner if not self._is_name(w)} & _IDLE - allowed:
            return False
        text = self._intent.text
        return not _QUANTIFIER.match(text, stretch.start) and not (
            " " in text[stretch.start : stretch.end]
            and any(
                stretch.start <= when.start < stretch.end and when.text.islower()
                for when in self.arguments.times
            )
        )

    def _value(self, stretch: Word, place: Place) -> Any:
        text = self._intent.text[stretch.start : stretch.end]
        return SEPARATOR.split(text) if item_of(place.annotation) else text


@lru_cache(maxsize=4096)
def _terms(text: str) -> frozenset[str]:
    return frozenset(stem(word.text) for word in words_of(text))


@cache
def _idle_terms(words: frozenset[str]) -> frozenset[str]:
    return _terms(" ".join(words))


def _wordings(skill: Skill) -> tuple[str, ...]:
    return (spaced(skill.name), skill.description, *skill.examples)


def _own_terms(skill: Skill) -> frozenset[str]:
    return frozenset().union(*map(_terms, _wordings(skill)))


def _type_terms(skill: Skill) -> frozenset[str]:
    types = [kind for parameter in skill.parameters.values() for kind in alternatives(parameter.annotation)]
    names = [*skill.parameters, *(getattr(kind, "__name__", "") for kind in (*types, skill.returns))]
    return _terms(spaced(" ".join(names)))


def _verbs(skill: Skill) -> Iterator[tuple[list[str], set[str]]]:
    """What each wording starts with (a word, or two Chinese characters), and the "off" of `turn_off`."""
    name = parts(skill.name)
    particles = _PARTICLES.intersection([*name[1:2], name[-1]]) if name else frozenset()
    for text in _wordings(skill):
        everything = [word.text for word in words_of(text)]
        if words := [word for word in everything if word not in _FILLERS and not word.isdigit()]:
            yield words[:1] if words[0].isascii() else words[:2], set(particles.intersection(everything))
