"""The body of a prompt file, as data."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cogloop import limits
from cogloop.skills.prompts.source import FilePlace
from cogloop.skills.prompts.templates import Formula, Variables


@dataclass(frozen=True, eq=False)
class ScriptStep:
    place: FilePlace


Block = tuple[ScriptStep, ...]


@dataclass(frozen=True, eq=False)
class AnswerSlot(ScriptStep):
    """Text that the model writes: `[[NAME]]` in a message, or `$AI` as a step."""

    name: str = "AI"
    choices: tuple[str, ...] = ()
    parameters: Mapping[str, Formula] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class CallStep(ScriptStep):
    """Of a prompt file or a skill; with a name that starts with `$`, of a directive or a Python function."""

    name: str
    positional: tuple[Formula, ...] = ()
    named: Mapping[str, Formula] = field(default_factory=dict)
    chained: bool = False
    """It is given the last content."""
    variable: str | None = None
    """The name that is its whole argument, as in `$ret: ?=verdict`."""


@dataclass(frozen=True, eq=False)
class Say(ScriptStep):
    speaker: str
    parts: tuple[Formula | AnswerSlot | CallStep, ...]
    addressed: tuple[str, ...] = ()
    private: bool = False


@dataclass(frozen=True, eq=False)
class Separator(ScriptStep):
    pass


@dataclass(frozen=True, eq=False)
class IfStep(ScriptStep):
    test: Formula
    then: Block
    otherwise: Block


@dataclass(frozen=True, eq=False)
class For(ScriptStep):
    names: tuple[str, ...]
    items: Formula
    body: Block

    def turns(self, scope: Variables) -> list[dict[str, Any]]:
        """The names of each turn. One takes each item (of a mapping, each key); two take the index or key too."""
        items = self.items(scope)
        items = range(items) if isinstance(items, int) else () if items is None else items
        if isinstance(items, str) or not isinstance(items, Iterable):
            raise self.place.error(f"$for needs a list, a mapping or a count, not {items!r}.")
        turns: list[dict[str, Any]] = []
        for key, item in items.items() if isinstance(items, Mapping) else enumerate(items):
            if len(turns) == limits.PROMPT_LOOP_TURNS:
                raise self.place.error(f"$for has more than {limits.PROMPT_LOOP_TURNS:,} items.")
            single = key if isinstance(items, Mapping) else item
            turns.append(
                dict(zip(self.names, (key, item) if len(self.names) == 2 else (single,), strict=True))
            )
        return turns


@dataclass(frozen=True, eq=False)
class While(ScriptStep):
    test: Formula
    body: Block


Pattern = Callable[[Any, Variables], Variables | None]
"""The variables that a match binds, or None when the subject does not match."""


@dataclass(frozen=True, eq=False)
class Match(ScriptStep):
    subject: Formula | None
    cases: tuple[tuple[Pattern, Block], ...]
    otherwise: Block
    all_matches: bool
    parallel: bool


def blocks(step: ScriptStep) -> list[Block]:
    match step:
        case IfStep():
            return [step.then, step.otherwise]
        case For() | While():
            return [step.body]
        case Match():
            return [*(block for _, block in step.cases), step.otherwise]
        case Say():
            return [tuple(part for part in step.parts if isinstance(part, ScriptStep))]
    return []


def walk(steps: Iterable[ScriptStep]) -> Iterator[ScriptStep]:
    for step in steps:
        yield step
        for block in blocks(step):
            yield from walk(block)


def closing_slots(steps: Block) -> Iterator[AnswerSlot]:
    """The slots whose text can end up as the result, and so must have the shape of `output`."""
    for step in reversed(steps):
        if isinstance(step, CallStep) and _passes_on(step):
            continue
        if isinstance(step, AnswerSlot):
            yield step
        elif isinstance(step, IfStep | Match) or (isinstance(step, Say) and step.speaker != "user"):
            for block in blocks(step):
                yield from closing_slots(block)
        return


def _passes_on(call: CallStep) -> bool:
    return call.name in ("$print", "$set") or (call.name == "$ret" and not call.positional and not call.named)
