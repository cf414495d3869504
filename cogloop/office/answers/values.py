"""Whether a text holds the kind of value that a question asks for."""

import re

from cogloop.office.answers.cues import has, without
from cogloop.office.answers.question import Kind

_NUMBERING = re.compile(
    r"第[\d一二三四五六七八九十百零]+[条款项章节]|（[一二三四五六七八九十]+）|^[一二三四五六七八九十]+、",
    re.M,
)


def holds(kind: Kind | None, text: str) -> float:
    """How surely a text holds an answer of the kind."""
    if kind is None or kind == "who":
        return 0.0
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
    near = {
        "money": "number",
        "clock": "when",
        "when": "length",
        "length": "when",
        "share": "number",
        "code": "number",
    }
    return 0.5 * (kind in near and has(near[kind], text))
