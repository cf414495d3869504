"""Whether a text answers the question that is open, and how."""

from collections.abc import Callable, Sequence
from typing import Any

from cogloop.language.domain import Domain
from cogloop.language.surface import Surface
from cogloop.text.numbers import find_numbers
from cogloop.text.terms import content_terms


def consent(text: Surface) -> bool | None:
    """Only a plain yes is one: "yes, but to Ana" is a new request."""
    if text.only("no"):
        return False
    return True if text.only("yes") else None


def choice(
    text: Surface, options: Sequence[Any], describe: Callable[[Any], str], domains: Sequence[Domain]
) -> Any:
    start = text.skip(0, "polite", "meaning")
    end = next(at for at in range(start, len(text) + 1) if text.skip(at, "polite") == len(text))
    words = text.between(start, end) or text.text
    lines = [describe(option) for option in options]
    exact = [
        o
        for o, line in zip(options, lines, strict=True)
        if line.casefold() in (text.text.strip().casefold(), words.casefold())
    ]
    if len(exact) == 1:
        return exact[0]
    if (place := _place(Surface(words), len(options))) is not None:
        return options[place]
    if text.has("closed") and not text.has("meaning"):
        denied = Surface(words)
        rest = denied.between(denied.after(0, "contrast"), len(denied))
        out = _fitting(rest, options, lines, domains) if denied.after(0, "contrast") else []
        left = [option for option in options if option not in out]
        return left[0] if out and len(left) == 1 else None
    fitting = _fitting(words, options, lines, domains)
    return fitting[0] if len(fitting) == 1 else None


def _fitting(
    words: str, options: Sequence[Any], lines: list[str], domains: Sequence[Domain]
) -> Sequence[Any]:
    for domain in domains:
        if domain.narrow and len(found := domain.narrow(words, options)) == 1:
            return found
    wanted = set(content_terms(words)) - {"one"}
    return [
        o for o, line in zip(options, lines, strict=True) if wanted and wanted <= set(content_terms(line))
    ]


def _place(text: Surface, count: int) -> int | None:
    """ "2", "the second one", "the latter"."""
    start = text.skip(0, "article", "number_sign", "option")
    for name, place in (("former", 0), ("latter", count - 1)):
        if text.after(start, name) > start and text.skip(
            text.after(start, name), "one", "counter", "polite"
        ) == len(text):
            return place
    numbers = find_numbers(text.text)
    if start >= len(text) or not numbers or numbers[0].start != text.tokens[start].start:
        return None
    rest = Surface(text.text[numbers[0].end :])
    if rest.skip(0, "one", "counter", "option", "polite") < len(rest) or numbers[0].value not in range(
        1, count + 1
    ):
        return None
    return int(numbers[0].value) - 1
