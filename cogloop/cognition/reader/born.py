"""The examples that skills and domains are declared with: `heat the [study](room) to [21](degrees)`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from cogloop.cognition.reader.example import WHOLE, Example, Span
from cogloop.cognition.reader.forms import Forms, reading_of
from cogloop.errors import InputError
from cogloop.language.declaration import examples_of
from cogloop.language.domain import Domain
from cogloop.language.surface import Surface
from cogloop.skills.library import Library
from cogloop.skills.plan import Call
from cogloop.skills.skill import MARKED_VALUE, Skill
from cogloop.skills.typecheck import choices_of
from cogloop.store import codec

NO_SKILL = "none"
"""What a domain lists its examples of "none of these" under."""


class Line(NamedTuple):
    """An example as it was written, and the name of its skill."""

    skill: str
    text: str

    def fault(self, what: str) -> InputError:
        return InputError(f"The example {self.text!r} of {self.skill}: {what}.")


def lines_of(library: Library, domains: Sequence[Domain]) -> Iterator[Line]:
    """A skill's examples that carry values, and all those of a domain."""
    for skill in library.values():
        yield from (Line(skill.name, text) for text in skill.examples if MARKED_VALUE.search(text))
    for domain in domains:
        for name, text in examples_of(domain):
            if name != NO_SKILL and name not in library:
                raise InputError(
                    f"Domain {domain.name} has examples of {name!r}, but there is no such skill."
                )
            is_recall = domain.recall is not None and name == domain.recall.name and "(question" not in text
            yield Line(name, f"{text}[](question={WHOLE})" if is_recall else text)


def parse(line: Line, library: Library) -> Example:
    text = MARKED_VALUE.sub(r"\1", line.text).strip()
    if not (tokens := Surface(text).tokens):
        raise line.fault("it has no words")
    if line.skill not in library:
        return Example(text)
    skill, spans, fixed = library[line.skill], [], []
    for mark in MARKED_VALUE.finditer(line.text):
        tags = []
        for part in filter(None, map(str.strip, mark[2].split(","))):
            tag, fixes, value = map(str.strip, part.partition("="))
            name, _, aspect = map(str.strip, tag.partition(":"))
            if name not in skill.parameters:
                raise line.fault(f"there is no parameter {name!r}, only {', '.join(skill.parameters)}")
            if fixes:
                fixed.append((name, _fixed(value, skill, name, line)))
            else:
                tags.append(f"{name}:{aspect}" if aspect else name)
        start = len(MARKED_VALUE.sub(r"\1", line.text[: mark.start()]).lstrip())
        inside = [
            at for at, token in enumerate(tokens) if token.start < start + len(mark[1]) and start < token.end
        ]
        if tags and not (inside and mark[1].strip()):
            raise line.fault(f"a value with no words is written []({tags[0]}=VALUE)")
        if tags:
            spans.append(Span(inside[0], inside[-1] + 1, ",".join(sorted(tags))))
    return Example(text, codec.dumps(Call(skill.name)), tuple(spans), tuple(sorted(fixed)))


def check(line: Line, example: Example, forms: Forms) -> None:
    """Raise InputError unless the example's own words give a valid call."""
    if example.form and example.form not in forms.framed:
        try:
            forms.filled(example, reading_of(example.text))
        except ValueError as error:
            raise line.fault(str(error)) from None


def _fixed(written: str, skill: Skill, name: str, line: Line) -> str:
    if written == WHOLE:
        return WHOLE
    parameter = skill.parameters[name]
    readings: list[object] = [
        choice
        for choice in choices_of(parameter.annotation)
        if isinstance(choice, Enum) and choice.name == written
    ]
    with suppress(ValueError):
        readings.append(json.loads(written.lower() if written in ("True", "False") else written))
    for value in (*readings, written):
        with suppress(TypeError):
            return codec.dumps(parameter.check(value))
    raise line.fault(f"{name} cannot be {written}")
