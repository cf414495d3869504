"""The body of a prompt file, as data."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cogloop.skills.prompts.source import Place
from cogloop.skills.prompts.templates import Formula, Variables


@dataclass(frozen=True, eq=False)
class Step:
    place: Place


Block = tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Slot(Step):
    """Text that the model writes: `[[NAME]]` in a message, or `$AI` as a step."""

    name: str = "AI"
    choices: tuple[str, ...] = ()
    parameters: Mapping[str, Formula] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Call(Step):
    """Of a prompt file or a skill; with a name that starts with `$`, of a directive or a Python function."""

    name: str
    positional: tuple[Formula, ...] = ()
    named: Mapping[str, Formula] = field(default_factory=dict)
    chained: bool = False
    """It is given the last content."""
    variable: str | None = None
    """The name that is its whole argument, as in `$ret: ?=verdict`."""


@dataclass(frozen=True, eq=False)
class Say(Step):
    speaker: str
    parts: tuple[Formula | Slot | Call, ...]
    addressed: tuple[str, ...] = ()
    private: bool = False


@dataclass(frozen=True, eq=False)
class Separator(Step):
    pass


@dataclass(frozen=True, eq=False)
class If(Step):
    test: Formula
    then: Block
    otherwise: Block


@dataclass(frozen=True, eq=False)
class For(Step):
    names: tuple[str, ...]
    items: Formula
    body: Block


@dataclass(frozen=True, eq=False)
class While(Step):
    test: Formula
    body: Block


Pattern = Callable[[Any, Variables], Variables | None]
"""The variables that a match binds, or None when the subject does not match."""


@dataclass(frozen=True, eq=False)
class Match(Step):
    subject: Formula | None
    cases: tuple[tuple[Pattern, Block], ...]
    otherwise: Block
    all_matches: bool
    parallel: bool


def blocks(step: Step) -> list[Block]:
    match step:
        case If():
            return [step.then, step.otherwise]
        case For() | While():
            return [step.body]
        case Match():
            return [*(block for _, block in step.cases), step.otherwise]
        case Say():
            return [tuple(part for part in step.parts if isinstance(part, Step))]
    return []


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for block in blocks(step):
            yield from walk(block)


def closing_slots(steps: Block) -> Iterator[Slot]:
    """The slots whose text can end up as the result, and so must have the shape of `output`."""
    for step in reversed(steps):
        if isinstance(step, Call) and _passes_on(step):
            continue
        if isinstance(step, Slot):
            yield step
        elif isinstance(step, If | Match) or (isinstance(step, Say) and step.speaker != "user"):
            for block in blocks(step):
                yield from closing_slots(block)
        return


def _passes_on(call: Call) -> bool:
    return call.name in ("$print", "$set") or (call.name == "$ret" and not call.positional and not call.named)
