"""What is written inside a line: slots and calls in messages, chains, mentions and match patterns."""

import operator
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from cogloop.skills.prompts.source import FilePlace, read_yaml
from cogloop.skills.prompts.steps import AnswerSlot, CallStep, Pattern, Say
from cogloop.skills.prompts.templates import Formula, Variables, arguments, as_text, expression, template

_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_JINJA_OR_SLOT = re.compile(
    r"{%[-+]?\s*raw\s*[-+]?%}.*?(?:endraw\s*[-+]?%}|\Z)|{{.*?(?:}}|\Z)|{%.*?(?:%}|\Z)|{#.*?(?:#}|\Z)"
    r"|(?P<slot>\[\[(?= *(?:@|[^\W\d][\w-]* *(?::|\]\]|\]?$))))",
    re.DOTALL | re.MULTILINE,
)
_CALL = re.compile(r"(\$?\w[\w./-]*)\s*(?:\((.*)\))?", re.DOTALL)
_MENTION = re.compile(r"\s*@([\w-]+)(?:[(（](PM|DM|私)[)）]\s*[,，]?|\s*[,，])\s*")
_NUMBER = r"-?\d+(?:\.\d+)?"
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


def message(speaker: str, text: str, place: FilePlace, roles: Collection[str], raw: bool) -> Say:
    """Slots and mentions are found here, in the file's own text, so that no value can bring one in."""
    addressed, private, position = [], False, 0
    while roles and (mention := _MENTION.match(text, position)):
        if mention[1] not in roles:
            raise place.error(f"@{mention[1]} is not one of the roles: {', '.join(roles)}.")
        addressed.append(mention[1])
        private, position = private or bool(mention[2]), mention.end()
    return Say(place, speaker, tuple(_parts(text, place, raw)), tuple(addressed), private)


def _parts(text: str, place: FilePlace, raw: bool) -> Iterator[Formula | AnswerSlot | CallStep]:
    def words(start: int, end: int) -> Iterator[Formula]:
        if piece := text[start:end]:
            yield (lambda variables: piece) if raw else template(piece, at(start))

    def at(position: int) -> FilePlace:
        return place.below(text.count("\n", 0, position))

    start = position = 0
    while found := _JINJA_OR_SLOT.search(text, position):
        position = found.end() if found["slot"] or not raw else found.start() + 1
        if found["slot"]:
            yield from words(start, found.start())
            end = _closing(text, position, at(position))
            inside = text[position:end].strip()
            yield call(inside[1:], at(position)) if inside.startswith("@") else _slot(inside, at(position))
            start = position = end + 2
    yield from words(start, len(text))


def _closing(text: str, start: int, place: FilePlace) -> int:
    # Choices are plain words, in which an apostrophe opens no quotation.
    choices = re.compile(r"[\w -]+: *\|[^\]]*\]\]").match(text, start)
    end = choices.end() - 2 if choices else next(_outside_brackets("]]", text, start), None)
    if end is None:
        raise place.error("[[ is never closed with ]].")
    return end


def _outside_brackets(sign: str, text: str, start: int = 0) -> Iterator[int]:
    depth = 0
    for token in re.compile(rf"{_QUOTED}|(?P<sign>(?={re.escape(sign)}).)|[][(){{}}]", re.DOTALL).finditer(
        text, start
    ):
        if token["sign"] and depth == 0:
            yield token.start()
        else:
            depth += (token[0] in "([{") - (token[0] in ")]}")


def _slot(text: str, place: FilePlace) -> AnswerSlot:
    name, _, rest = (part.strip() for part in text.partition(":"))
    choices: tuple[str, ...] = ()
    if rest.startswith("/"):
        raise place.unsupported("A regular expression in a slot", "List the answers, as in [[NAME:|a|b]].")
    if rest.startswith("|"):
        if re.search(r"[^\d\s]:\s*(\d+|random)\s*$", rest):
            raise place.unsupported("Choosing several answers, or one at random,")
        listed, *options = re.split(r"[:,]\s*(?=\w+\s*=)", rest, maxsplit=1)
        choices, rest = tuple(filter(None, map(str.strip, listed.split("|")))), "".join(options)
        if not choices:
            raise place.error(f"[[{name}:|…]] lists no answers.")
    positional, parameters = arguments(rest, place)
    if positional:
        raise place.error(f"a slot takes name=value parameters or |a|b answers, not {rest!r}.")
    return AnswerSlot(place, name, choices, parameters)


def call(text: str, place: FilePlace, chained: bool = False) -> CallStep:
    found = _CALL.fullmatch(text.strip())
    if not found:
        raise place.error(f"{text.strip()!r} is not a call such as name(x=1).")
    return CallStep(place, found[1], *arguments(found[2] or "", place), chained)


def chain(text: str, place: FilePlace) -> Iterator[CallStep]:
    """`-> a -> b`, or `$a -> b`, whose first link is given no content."""
    arrows = list(_outside_brackets("->", text))
    for number, (start, end) in enumerate(zip([-2, *arrows], [*arrows, len(text)], strict=True)):
        if number or end:
            yield call(text[start + 2 : end], place, chained=number > 0)


def pattern(text: str, place: FilePlace) -> Pattern:
    """A case of `$match`: /regex/, ?=test, > 3, 1..5, [a, b], or a plain value."""
    if found := re.fullmatch(r"/(.*)/([ims]*)", text, re.DOTALL):
        return _regex(f"(?{found[2]}){found[1]}" if found[2] else found[1], place)
    if text.startswith("?="):
        test = expression(text, place)
        return lambda subject, variables: {} if test({**variables, "value": subject}) else None
    if found := re.fullmatch(rf"([<>]=?)\s*({_NUMBER})", text):
        compare, bound = _COMPARISONS[found[1]], float(found[2])
        return _numeric(lambda number: compare(number, bound))
    if found := re.fullmatch(rf"({_NUMBER})\.\.(<?)({_NUMBER})", text):
        low, high, below = float(found[1]), float(found[3]), _COMPARISONS[found[2] or "<="]
        return _numeric(lambda number: low <= number and below(number, high))
    if text.startswith("{"):
        raise place.unsupported("An object pattern in $match", "Test the fields with ?=.")
    listed = read_yaml(text, place) if text.startswith("[") else None
    allowed = set(map(as_text, listed)) if isinstance(listed, list) else {text}
    return lambda subject, variables: {} if as_text(subject).strip() in allowed else None


def _regex(text: str, place: FilePlace) -> Pattern:
    try:
        regex = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", text))
    except (re.error, OverflowError) as error:
        raise place.error(f"invalid regular expression: {error}.") from None

    def matches(subject: Any, variables: Variables) -> Variables | None:
        found = regex.search(as_text(subject))
        return found.groupdict() if found else None

    return matches


def _numeric(test: Callable[[float], bool]) -> Pattern:
    def matches(subject: Any, variables: Variables) -> Variables | None:
        try:
            return {} if test(float(subject)) else None
        except (TypeError, ValueError):
            return None

    return matches
