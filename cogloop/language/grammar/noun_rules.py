"""Noun phrases nest: "the owner of the tickets that are not closed" holds one phrase in another.

`things` builds on `relations` and `denials`, and passes them these rules for the phrases inside theirs.
"""

from collections.abc import Callable
from typing import NamedTuple

from cogloop.language.grammar.search import Part

Rule = Callable[..., list[Part]]


class NounRules(NamedTuple):
    """The functions of these names in `things`."""

    things: Rule
    filler: Rule
    marked: Rule
    restrictions: Rule
