"""How well skills account for the words of a request that no grammar covers.

Names, docstrings, examples and types are all the vocabulary there is. An effect is chosen only if the request
has its verb, and every other word is accounted for.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from typing import Any, Literal, NamedTuple, get_args, get_origin

from cogloop.language.reading import Intent, Mention
from cogloop.memory.terms import CJK, fold, stem
from cogloop.skills.library import spaced
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives

_WORD = re.compile(f"[{CJK}]|[^\\W_{CJK}]+")
_POINTERS = frozenset("it that this them those these 它 这 那".split())
_FILLERS = _POINTERS | frozenset(
    """a an and at can could d for from hey hi i in into just kindly like me my need now number of on our please
    pls s thank thanks the then to us want we will with would you 请 帮 我 把 给 的 一 下 个 吧 了 号 从 到""".split()
)
_LOOKING = frozenset(
    """about are check display do does fetch find get give has have how is know list look many much see show
    tell there up was were what whats when where which who 查 看 找 询 是 多 少 什 么 吗 呢 有 怎 样 哪""".split()
)
_PROSE = frozenset(
    "body comment content message note prompt query question reason request text title topic".split()
)
_IDENTIFIERS = frozenset("code id key n no number ref".split())
_QUANTIFIER = re.compile(
    r"(?:all|both|each|(?:any|every|some)(?:body|one|thing)?)\b(?![-_.])|所有|全部|每个", re.IGNORECASE
)
_HOW_MANY = re.compile(r"\b(?:how many|number of)\b|多少个|几个", re.IGNORECASE)
_ROLES = {
    "from": {"from", "source", "sender", "origin", "start"},
    "to": {"to", "target", "recipient", "destination", "end"},
}
_CUES = {**_ROLES, "into": _ROLES["to"], "从": _ROLES["from"], "到": _ROLES["to"], "给": _ROLES["to"]}


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Fit(NamedTuple):
    score: float
    rest: str
    """The words that stand as a text argument."""
    field: str
    """The field of the result that the request asks for."""


class Request:
    def __init__(self, intent: Intent, skills: Sequence[Skill]) -> None:
        self._skills = skills
        self._intent = intent
        self._mentions = list(intent.mentions)
        everything = _words(intent.text)
        self._words = [w for w in everything if not any(_overlap(w, m) for m in self._mentions)]
        self._cues = [[w.text for w in everything if w.end <= m.start][-2:] for m in self._mentions]
        self.points_back = any(word.text in _POINTERS for word in self._words)

    def calls_for(self, skill: Skill) -> bool:
        if not skill.effect:
            telling = _own_terms(skill) - set(map(stem, _FILLERS | _LOOKING)) or _own_terms(skill)
            return any(stem(word.text) in telling for word in self._words)
        text, mood = self._intent.text, self._intent.mood
        # "Open …" and "Print …" read as requests for information, unless an effect has that very verb.
        orders = mood in ("command", "other") or (mood == "question" and text.isascii() and "?" not in text)
        if self._intent.hedges or not orders:
            return False
        said = [word.text for word in self._words if word.text not in _FILLERS]
        return any(_begins(said, verb) for verb in _verbs(skill))

    def counts(self, skill: Skill) -> bool:
        """Whether the request wants only the size of what the skill returns."""
        return get_origin(skill.returns) is list and bool(_HOW_MANY.search(self._intent.text))

    def in_order(self, skill: Skill) -> list[str]:
        """The parameters that the request labels come first, so that the others cannot take their values."""
        indexes = range(len(self._mentions))
        return sorted(skill.parameters, key=lambda name: not any(self._labels(i, name) for i in indexes))

    def argument(self, skill: Skill, name: str, used: Collection[int]) -> tuple[int, Any] | None:
        """A mention, or a word that is one of the type's values, with a number that stands for it."""
        annotation = skill.parameters[name].annotation
        for index, word in enumerate(self._words, len(self._mentions)):
            if index not in used and word.text in (options := _options(annotation)):
                return index, options[word.text]
        fitting = [
            (index, value)
            for index, mention in enumerate(self._mentions)
            if index not in used
            and (value := _value(mention, annotation)) is not None
            and not self._meant_for_another(index, skill, name)
        ]
        labelled = [pair for pair in fitting if self._labels(pair[0], name, skill)]
        if is_text(annotation):  # a number is text only where nothing else can be meant
            fitting = [
                pair
                for pair in fitting
                if self._mentions[pair[0]].kind != "number" or len(skill.parameters) == 1
            ]
        if labelled or len(fitting) == 1 or (fitting and not skill.effect):
            return (labelled or fitting)[0]
        return None

    def fit(self, target: Skill, skills: Sequence[Skill], used: Collection[int], rest_for: str) -> Fit | None:
        acts = any(skill.effect for skill in skills)
        if self._intent.hedges or any(index not in used for index in range(len(self._mentions))):
            return None
        known = {term for skill in skills for term in _own_terms(skill) | _type_terms(skill)}
        fields = {} if acts else {stem(name.split("_")[-1]): name for name in _fields(target.returns)}
        idle = _FILLERS if acts else _FILLERS | _LOOKING
        words = [
            word
            for index, word in enumerate(self._words, len(self._mentions))
            if index not in used and word.text not in idle
        ]
        loose = [word for word in words if stem(word.text) not in known and stem(word.text) not in fields]
        rest = self._intent.text[loose[0].start : loose[-1].end] if loose else ""
        if bool(loose) != bool(rest_for) or (loose and not self._stands_alone(loose, words, rest_for)):
            return None
        # Of skills that account for the same words, the one whose name says least besides is meant.
        said = {stem(word.text) for word in self._words}
        unsaid = [w for w in _words(spaced(target.name)) if stem(w.text) not in said and w.text not in idle]
        asked = [fields[stem(w.text)] for w in words if stem(w.text) in fields and stem(w.text) not in known]
        below = {term for skill in skills if skill is not target for term in _own_terms(skill)}
        adds = target.effect or bool(said & _own_terms(target) - below - set(map(stem, idle)))
        return Fit(
            len(words) - len(loose) + 2 * acts + 0.5 * adds - 0.1 * (not adds and len(unsaid)),
            rest,
            asked[0] if asked else "",
        )

    def is_number(self, index: int) -> bool:
        return index < len(self._mentions) and self._mentions[index].kind == "number"

    def strange_words(self) -> list[str]:
        """Those that no skill has in its wordings, its types or the fields of its result."""
        known = set(map(stem, _FILLERS | _LOOKING))
        for skill in self._skills:
            fields = (word.text for name in _fields(skill.returns) for word in _words(name))
            known |= _own_terms(skill) | _type_terms(skill) | set(map(stem, fields))
        found: list[Word] = []
        for word in (word for word in self._words if stem(word.text) not in known):
            joined = found and found[-1].end == word.start  # Chinese is read a character at a time
            found.append(word._replace(start=found.pop().start) if joined else word)
        return [self._intent.text[word.start : word.end] for word in found]

    def _stands_alone(self, loose: Sequence[Word], words: Sequence[Word], parameter: str) -> bool:
        """Free text is one stretch, and does not open a command, where an unknown word would be its verb."""
        start, end = loose[0].start, loose[-1].end
        between = {word.text for word in self._words if start < word.start < end}
        if _PROSE.isdisjoint(parameter.split("_")) and (
            between & (_FILLERS | _LOOKING) or _QUANTIFIER.match(self._intent.text, start)
        ):
            return False  # it is a phrase with a structure of its own, and no name
        opens = loose[0] is words[0] and self._intent.mood == "command" and loose[0].text.isascii()
        return not opens and not any(start < mention.start < end for mention in self._mentions)

    def _meant_for_another(self, index: int, skill: Skill, name: str) -> bool:
        """The word before a number says what it is: "ticket 12" is no number of days."""
        noun = self._cues[index][-1] if self._cues[index] else ""
        if self._mentions[index].kind != "number" or noun in _FILLERS or name in _IDENTIFIERS:
            return False
        meant = {n for other in self._skills for n in other.parameters if stem(noun) in _label(n, other)}
        return bool(meant) and name not in meant

    def _labels(self, index: int, name: str, skill: Skill | None = None) -> bool:
        parts = _label(name, skill)
        return any(
            stem(cue) in parts or parts & set(map(stem, _CUES.get(cue, ()))) for cue in self._cues[index]
        )


def is_text(annotation: Any) -> bool:
    return str in alternatives(annotation)


def _label(parameter: str, skill: Skill | None) -> set[str]:
    """The words of a parameter's name and, for a skill's only parameter, the last word of the skill's."""
    parts = {stem(part) for part in spaced(parameter).lower().split()}
    if skill and len(skill.parameters) == 1:
        parts |= {stem(word.text) for word in _words(spaced(skill.name))[-1:]}
    return parts


def _words(text: str) -> list[Word]:
    return [Word(fold(match[0]), match.start(), match.end()) for match in _WORD.finditer(text)]


def _overlap(word: Word, mention: Mention) -> bool:
    return word.start < mention.start + len(mention.text) and word.end > mention.start


def _wordings(skill: Skill) -> tuple[str, ...]:
    return (spaced(skill.name), skill.description, *skill.examples)


def _own_terms(skill: Skill) -> set[str]:
    return {stem(word.text) for text in _wordings(skill) for word in _words(text)}


def _type_terms(skill: Skill) -> set[str]:
    types = [kind for parameter in skill.parameters.values() for kind in alternatives(parameter.annotation)]
    names = [*skill.parameters, *(getattr(kind, "__name__", "") for kind in (*types, skill.returns))]
    return {stem(word.text) for name in names for word in _words(spaced(name))}


def _verbs(skill: Skill) -> Iterator[list[str]]:
    """What each wording starts with: a word, or two Chinese characters."""
    for text in _wordings(skill):
        words = [word.text for word in _words(text) if word.text not in _FILLERS and not word.text.isdigit()]
        if words:
            yield words[:1] if words[0].isascii() else words[:2]


def _begins(said: list[str], verb: list[str]) -> bool:
    """An English command opens with its verb. A Chinese one may put its object first."""
    starts = range(1 if verb[0].isascii() else len(said))
    return any(said[start : start + len(verb)] == verb for start in starts)


def _fields(annotation: Any) -> list[str]:
    kinds = alternatives(annotation)
    return [
        name
        for kind in kinds
        for name in getattr(kind, "model_fields", getattr(kind, "__dataclass_fields__", ()))
    ]


def _options(annotation: Any) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for kind in alternatives(annotation):
        if get_origin(kind) is Literal:
            options |= {fold(str(value)): value for value in get_args(kind)}
        elif isinstance(kind, type) and issubclass(kind, Enum):
            options |= {fold(member.name): member for member in kind}
    return options


def _value(mention: Mention, annotation: Any) -> Any:
    kinds, value = alternatives(annotation), mention.value
    if mention.kind == "number":
        if int in kinds and value == int(value):
            return int(value)
        if Decimal in kinds:
            return Decimal(str(value))
        return float(value) if float in kinds else mention.text if str in kinds else None
    if mention.kind == "time":
        moment = getattr(value, "start", value)
        if isinstance(moment, datetime) and (datetime in kinds or date in kinds):
            return moment if datetime in kinds else moment.date()
        value = getattr(value, "duration", None) or value
    return (
        value
        if isinstance(value, tuple(kind for kind in kinds if isinstance(kind, type) and kind is not Any))
        else None
    )
