"""The kind of value that a question asks for, such as a price or a date, and whether a text holds one."""

import re
from typing import Literal, get_args

from cogloop.office.answers.cues import cue, has, without

Kind = Literal["why", "clock", "length", "share", "code", "money", "number", "when", "where", "who"]
FIGURES = ("clock", "length", "share", "code", "money", "number", "when")
_NEAREST = {"money": "number", "share": "number", "code": "number", "clock": "when", "length": "when"}
_QUESTION_WORD = re.compile(r"(?:how|wh)|.*[多几哪谁啥何什]")
_NUMBERING = re.compile(
    r"第[\d一二三四五六七八九十百零]+[条款项章节]|（[一二三四五六七八九十]+）|^[一二三四五六七八九十]+、",
    re.M,
)


def asked_for(question: str) -> tuple[Kind | None, bool]:
    """The kind of answer, and whether it is asked for outright: "how much" is, and "price" is not."""
    found = [(kind, words) for kind in get_args(Kind) for words in cue(f"ask_{kind}").findall(question)]
    outright = [kind for kind, words in found if _QUESTION_WORD.match(words)]
    # A bare 多少 leaves it to a noun, such as 价格, to say what is counted.
    if outright and (outright[0] != "number" or "how many" in question):
        return outright[0], True
    return found[0][0] if found else None, bool(outright)


def holds(kind: Kind, text: str) -> float:
    """How surely a text holds an answer of the kind."""
    text = _NUMBERING.sub(" ", text)
    if kind == "money" and has(kind, text):  # before 2.45 is taken for a time of day
        return 1.0
    if kind in ("number", "money", "code"):
        text = re.sub(r"\b(?:19|20)\d\d\b|\bq\d\b", " ", without(text, "dated", "clock"))
    if kind == "money":
        text = re.sub(r"[a-z]+-?\d+|\d+[a-z]\b", " ", text)  # a reference or a seat is no sum
        text = without(text, "length", "counted")
    if has(kind, text):
        return 0.5 if kind == "where" else 1.0
    return 0.5 * (kind in _NEAREST and has(_NEAREST[kind], text))
