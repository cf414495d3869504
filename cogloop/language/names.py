"""Whether some words can be a name. The search, habits and replies put no others in a blank for one."""

import re

from cogloop.language.request_values import RequestValues

LONGEST = 8
"""Tokens in a name whose capitals show where it ends, or in a Chinese one."""
LONGEST_IN_LOWER_CASE = 3

_NO_NAME = ("function", "hedge", "all", "join", "someone", "everyone", "ones", "them", "calendar", "urgent")
_VAGUE = re.compile(r"no(body|ne|w)|(some|any|every)(one|body|thing|where)|t?here|twice|\w{5,}(ly|ever)")
_MARKS = frozenset("-./_&'+")


def is_name(request: RequestValues, start: int, end: int) -> bool:
    """It holds no time, negation or quantifier, is no phrase with a structure, and has one case throughout."""
    tokens, span = request.tokens, range(start, end)
    if not 0 < len(span) <= LONGEST or any(request.is_timed(at) or tokens[at].kind == "quote" for at in span):
        return False
    if not all(start < at < end - 1 and _joins(request, at) for at in span if tokens[at].kind == "mark"):
        return False
    words = [at for at in span if tokens[at].kind == "word" and request.keys[at] != "'s"]
    lower = [at for at in words if not request.has_capital(at)]
    if len(lower) == len(words):
        return len(lower) <= LONGEST_IN_LOWER_CASE and not has_grammar(request, start, end)
    joints = all(at < end - 1 and request.after(at, "in_name") > at for at in lower)
    return joints and not any(request.after(at, "all", "everyone") > at for at in span)


def _joins(request: RequestValues, at: int) -> bool:
    """Whether a mark is within a name, as in "O'Neill", "St. Louis" and "Marks & Sons", and ends no sentence."""
    mark = request.keys[at]
    touches = len(request.gap(at, at + 1)) == 1
    return mark in _MARKS and (touches or mark == "&" or (mark == "." and len(request.keys[at - 1]) <= 3))


def has_grammar(request: RequestValues, start: int, end: int) -> bool:
    """Whether a stretch has a word or a mark that says something of its own, such as "not", "all" or "twice"."""
    at = start
    while at < end:
        whole = request.after(at, "compound")  # the 都 of 成都 does not mean "all"
        vague = not request.has_capital(at) and _VAGUE.fullmatch(request.keys[at])
        stray = request.tokens[at].kind == "mark" and request.keys[at] not in _MARKS
        if whole == at and (vague or stray or request.after(at, *_NO_NAME) > at):
            return True
        at = max(whole, at + 1)
    return False


def is_identifier(text: str) -> bool:
    """Whether a text shows by itself that it is a code, as a word in lower case does not."""
    return " " not in text and (text.isupper() or any(character.isdigit() for character in text))
