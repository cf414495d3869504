"""What a user says when the last request was misread: "that's wrong", "no, I meant …"."""

from typing import NamedTuple

from cogloop.language.surface import Surface


class Objection(NamedTuple):
    meant: str
    """The request that was meant instead, if the user gave one."""


def objection_in(text: str) -> Objection | None:
    words = Surface(text)
    start = words.skip(0, "demurring")
    end = words.skip(start, "misread")
    if end < (meant := words.after(end, "rephrasing")) and (meant := words.skip(meant)) < len(words):
        return Objection(words.between(meant, len(words)))
    return Objection("") if start < end == len(words) else None
