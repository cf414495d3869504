"""What a parameter takes, in the terms in which a person would say it. Its type, name and description tell."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from cogloop.skills.typecheck import alternatives, item_of
from cogloop.store.codec import register
from cogloop.text.terms import fold
from cogloop.text.tokens import tokenise

IDENTIFIERS = frozenset("code id key no number ref".split())
TextKind = Literal["prose", "identifier", "address", "time", "name"]

_TYPES = (int, float, Decimal, bool, str, Path, date, datetime, time, timedelta, Any)
_MESSAGES = frozenset(
    """answer body comment confirm confirmation content message note prompt question reply request response sentence
    text""".split()
)
_PROSE = _MESSAGES | frozenset(
    "description keyword keywords phrase query reason subject summary task title topic words".split()
)
_GIVES_EXAMPLES = re.compile(
    r"\b(?:e\.g\b\.?|such as|for (?:example|instance)|examples?:)[,:]? *(.+)", re.IGNORECASE
)
_PRESCRIBES = re.compile(r"\b(?:format|ISO|abbreviat)", re.IGNORECASE)


@register
@dataclass(frozen=True)
class Expected:
    """It is stored with a question, so it holds the names of types and no types."""

    skill: str
    parameter: str
    types: tuple[str, ...]
    """Those of its types, or of its items' types, that a person can type: `int`, `date`, `str` and so on."""
    options: tuple[Any, ...] = ()
    many: bool = False
    description: str = ""

    @classmethod
    def of(cls, skill: str, parameter: str, annotation: Any) -> "Expected":
        item = item_of(annotation)
        kinds = [getattr(kind, "__supertype__", kind) for kind in alternatives(item or annotation)]
        options = [option for kind in kinds for option in _options(kind)]
        notes = [note for note in getattr(annotation, "__metadata__", ()) if isinstance(note, FieldInfo)]
        description = " ".join(note.description or "" for note in notes)
        types = tuple(kind.__name__ for kind in kinds if kind in _TYPES)
        return cls(skill, parameter, types, tuple(options), item is not None, description)

    def takes(self, *types: str) -> bool:
        return any(name in self.types for name in types)

    @property
    def text_kind(self) -> TextKind | None:
        """What sort of text its name asks for; None if it takes no text."""
        if not self.takes("str", "Path", "Any"):
            return None
        words = name_parts(self.parameter) or ("",)
        last = words[-1].removesuffix("s")
        if last in IDENTIFIERS:
            return "identifier"
        if last == "email" or words[-2:] == ("email", "address"):
            return "address"
        if last in ("date", "time", "day", "when", "deadline", "datetime"):
            return "time"
        return "prose" if words[-1] in _PROSE or words[0] in ("message", "query") else "name"

    @property
    def is_message(self) -> bool:
        """Whether its text is for somebody to read, so that any words at all may be meant."""
        return self.text_kind == "prose" and name_parts(self.parameter)[-1] in _MESSAGES

    @property
    def examples(self) -> list[str]:
        """The values that its description shows."""
        quoted = [token.key for token in tokenise(self.description, {}) if token.kind == "quote"]
        listed = _GIVES_EXAMPLES.search(self.description)
        if quoted or not listed:
            return quoted
        # The comma of "Austin, TX" parts no examples.
        items = re.split(r",(?! [A-Z]{2}\b) *| or ", re.split(r"\)|\.(?: |$)", listed[1])[0])
        return [item.strip() for item in items if item.strip() not in ("", "etc")]

    def suits(self, text: str) -> bool:
        """Whether a text, as it stands, has the form that the parameter's name and description ask for."""
        kind = self.text_kind
        if kind in ("address", "identifier") and ("@" in text) != (kind == "address"):
            return False
        if kind == "prose":
            return True
        if not (examples := self.examples):
            # A time can be written in so many forms that any description may be asking for one.
            return not (self.description and kind == "time") and not _PRESCRIBES.search(self.description)
        qualified = [example for example in examples if "," in example]
        return _form(text) in map(_form, qualified or examples)


@lru_cache(maxsize=65_536)
def name_parts(name: str) -> tuple[str, ...]:
    """The words of an identifier, folded: `getPage2` has get, page and 2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|[\W_]", " ", name)
    return tuple(fold(token.key) for token in tokenise(spaced, {}))


def _options(kind: Any) -> tuple[Any, ...]:
    if get_origin(kind) is Literal:
        return get_args(kind)
    return tuple(kind) if isinstance(kind, type) and issubclass(kind, Enum) else ()


def _form(text: str) -> str:
    """Texts of one form differ only in their words and figures. A short code is no word, and a year no day."""
    if re.fullmatch(r"[a-z]{2}|[A-Z]{2,5}", text):
        return "code" if text.islower() else "CODE"
    form = re.sub(
        r"[^\W\d]+(?:[ .'’-]+[^\W\d]+)*", lambda m: "A" if re.fullmatch("[A-Z]{2}", m[0]) else "a", text
    )
    dated = len(re.findall(r"\d+", text)) > 1
    return re.sub(r"\d+", lambda figure: "Y" if dated and len(figure[0]) == 4 else "9", form)
