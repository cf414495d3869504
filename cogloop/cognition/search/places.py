"""The parameters to fill, and the words by which a request can name them and their skills."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from cogloop.language.surface import Surface
from cogloop.skills.expected import Expected, name_parts
from cogloop.skills.skill import MARKED_VALUE, Skill
from cogloop.skills.typecheck import alternatives
from cogloop.text.terms import fold, stem
from cogloop.text.tokens import is_han

PARTICLES = frozenset("down in off on out up".split())

_ALTERNATIVES = re.compile(r"(?:\w+, )*\w+,? or (?:an? )?\w+")
_EXAMPLES_FOLLOW = re.compile(r"\b(?:e\.g\b|for example|such as)", re.IGNORECASE)


@dataclass(frozen=True)
class ArgumentPlace:
    """A parameter to fill. `outer` is the one that the skill's result will fill in its turn."""

    skill: Skill
    name: str
    outer: "ArgumentPlace | None" = None
    acts: bool = False
    """The value ends up in an effect."""

    @property
    def annotation(self) -> Any:
        return self.skill.parameters[self.name].annotation

    @property
    def required(self) -> bool:
        return self.skill.parameters[self.name].required

    @cached_property
    def expected(self) -> Expected:
        return Expected.of(self.skill.name, self.name, self.annotation)

    @property
    def own_labels(self) -> frozenset[str]:
        return name_stems(self.name)

    @cached_property
    def labels(self) -> frozenset[str]:
        """The stems of its name and, if it is a skill's only one, of what that skill's result stands for.

        So "room" labels the number in `find_room(number)`. "Weather" labels no `city`, which is a thing itself.
        """
        alone = sum(p.required or name == self.name for name, p in self.skill.parameters.items()) == 1
        names_a_thing = self.expected.text_kind == "name" and "name" not in self.name
        outer = self.outer.labels if self.outer and alone else frozenset()
        noun = name_parts(self.skill.name)[-1:] if alone and not names_a_thing else ()
        return self.own_labels | outer | set(map(stem, noun))

    def is_value_of_another(self, text: str) -> bool:
        """Whether a text is an option, an example or the default of another parameter of the skill."""
        for name, parameter in self.skill.parameters.items():
            other = ArgumentPlace(self.skill, name).expected
            shown = [
                getattr(value, "name", value)
                for value in (*other.options, *other.examples, parameter.default)
            ]
            if name != self.name and name_parts(text) in (name_parts(v) for v in shown if isinstance(v, str)):
                return True
        return False


@dataclass(frozen=True)
class SkillWords:
    """Stems, and of Chinese both the characters and their pairs."""

    name: frozenset[str]
    own: frozenset[str]
    """Those of its name, description and examples."""
    types: frozenset[str]
    """Those of its parameters' names and of its types."""
    alternatives: frozenset[str]
    """Those that its description lists with "or", which may be values of a parameter."""
    verbs: tuple[tuple[tuple[str, ...], frozenset[str]], ...]
    """What each wording starts with (a word, or two Chinese characters), and the "off" of `turn_off`."""


_words: WeakKeyDictionary[Skill, SkillWords] = WeakKeyDictionary()


def words_of(skill: Skill) -> SkillWords:
    if skill not in _words:
        name = name_parts(skill.name)
        described = _EXAMPLES_FOLLOW.split(skill.description)[0]
        wordings = [
            name,
            _keys(described, names=True),
            *(_keys(text, names=False) for text in skill.examples if not MARKED_VALUE.search(text)),
        ]
        kinds = [
            kind for parameter in skill.parameters.values() for kind in alternatives(parameter.annotation)
        ]
        typed = [*skill.parameters, *(getattr(kind, "__name__", "") for kind in (*kinds, skill.returns))]
        particles = PARTICLES.intersection([*name[1:2], *name[-1:]])
        _words[skill] = SkillWords(
            name=_terms(name),
            own=frozenset().union(*map(_terms, wordings)),
            types=frozenset().union(*map(name_stems, typed)),
            alternatives=_terms(name_parts(" ".join(_ALTERNATIVES.findall(described)))),
            verbs=tuple(
                (verb, particles.intersection(words)) for words in wordings if (verb := _verb(words))
            ),
        )
    return _words[skill]


@lru_cache(maxsize=65_536)
def name_stems(name: str) -> frozenset[str]:
    return frozenset(stem(part) for part in name_parts(name) if part not in ("by", "for", "of", "with"))


def _keys(text: str, names: bool) -> tuple[str, ...]:
    """Without `names`, capitalised words are left out: the Paris of "weather in Paris" is a value."""
    words = Surface(text)
    kept = (at for at, token in enumerate(words.tokens) if token.kind in ("word", "han", "code"))
    return tuple(fold(words.keys[at]) for at in kept if names or not (at and words.has_capital(at)))


def _terms(words: tuple[str, ...]) -> frozenset[str]:
    pairs = (first + second for first, second in pairwise(words) if is_han(first) and is_han(second))
    return frozenset((*map(stem, words), *pairs))


def _verb(words: tuple[str, ...]) -> tuple[str, ...]:
    text = Surface(" ".join(word for word in words if not word.isdigit()))
    rest = text.keys[text.skip(0, "in_any_request") :]
    return rest[:2] if rest and is_han(rest[0]) else rest[:1]
