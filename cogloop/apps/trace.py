"""A run's trace in the terminal."""

from itertools import groupby
from typing import TYPE_CHECKING

from cogloop.apps.terminal import console, printable
from cogloop.cognition.trace import STAGES, TraceLine

if TYPE_CHECKING:
    from rich.console import Console

    from cogloop.cognition.outcome import Outcome

_COLOURS = dict(zip(STAGES, ("cyan", "magenta", "yellow", "green", "blue"), strict=True))
_UNEVENTFUL = {"evaluate": "the goal stands", "plan": "the plan holds", "execute": "nothing to do yet"}


def explain(outcome: "Outcome", out: "Console | None" = None) -> None:
    """Print each tick stage by stage. A stage with no event of its own says what it carried over."""
    from rich.table import Column, Table
    from rich.text import Text

    table = Table.grid(Column(no_wrap=True), Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    latest = ""
    for tick, group in groupby(outcome.trace.lines(), lambda line: line.tick):
        lines = list(group)
        label = Text(f"tick {tick}", "bold")
        for stage in STAGES:
            texts = [Text(printable(line.text)) for line in lines if line.stage == stage]
            if not texts and (quiet := latest if stage == "perceive" else _UNEVENTFUL.get(stage)):
                texts = [Text(quiet, "dim")]
            if texts:
                table.add_row(label, Text(stage, _COLOURS[stage]), Text("\n").join(texts))
                label = Text()
        table.add_row()
        latest = _carried(lines)
    (out or console()).print(table)


def _carried(lines: list[TraceLine]) -> str:
    results = [line.text.partition(" ")[0] for line in lines if line.kind == "result"]
    if results:
        return printable(f"the result of {', '.join(results)}")
    return "the new sub-goal" if any(line.kind == "subgoal" for line in lines) else "nothing new"
