"""People's choices, trial by trial, read from a CSV file with a row for each trial."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from cogloop import limits
from cogloop.errors import InputError
from cogloop.lab.data import Level, level_in_cell, read_table
from cogloop.memory.activation import Floats
from cogloop.text.display import RowTable, Tabular
from cogloop.text.tables.amounts import Mark, is_missing
from cogloop.text.tables.table import Table

Integers = NDArray[np.int64]
Row = Mapping[str, Any]
"""For each role of a column, its level. None is a blank cell."""

ROLES = ("participant", "trial", "block", "stimulus", "response", "state", "response2", "reward", "loss")


@dataclass(frozen=True, kw_only=True)
class ChoiceTask:
    """Which column of a file says what. An empty name means that the task has no such column."""

    participant: str = "participant"
    trial: str = "trial"
    """Orders a person's rows. Without it they are taken as they stand."""
    block: str = ""
    """Each block has new options or stimuli, so what was learned of the last does not apply."""
    stimulus: str = ""
    """What is shown before the choice, if the best response depends on it."""
    response: str = "response"
    state: str = ""
    """In a task of two steps, where the first response led."""
    response2: str = ""
    reward: str = "reward"
    loss: str = ""
    """Its size is taken off the reward, whichever sign it is written with."""
    options: Sequence[Level] = ()
    """The responses, in the order in which they were laid out. By default those in the file, sorted."""
    unit: float | None = None
    """The reward that counts as 1. By default the median size of those that are not 0."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", tuple(self.options))
        if not (self.participant and self.response and self.reward) or bool(self.state) != bool(
            self.response2
        ):
            raise InputError("A task needs participant, response and reward, and state goes with response2.")
        if self.unit is not None and not 0 < self.unit < math.inf:
            raise InputError(f"The unit of reward must be above 0, not {self.unit}.")

    @property
    def columns(self) -> dict[str, str]:
        return {role: getattr(self, role) for role in ROLES if getattr(self, role)}

    @property
    def responses(self) -> tuple[str, ...]:
        """The role of the response at each step of a trial."""
        return ("response", "response2") if self.state else ("response",)


@dataclass(frozen=True, eq=False, repr=False)
class Trials(Tabular):
    """Each person's answered trials. Arrays are people by trials, and then by steps; -1 and NaN are none."""

    task: ChoiceTask
    people: Sequence[Level]
    rows: Sequence[Sequence[Row]]
    blocks: Integers
    situations: Integers
    """Numbered for each person as they are met. A stimulus is another situation in each block."""
    responses: Integers
    """Places among the task's options."""
    rewards: Floats
    """In the task's unit."""
    decimals: Sequence[str] = ("", "")
    """What the file writes after a whole response at each step, as pandas writes 1.0 in a column with blanks."""

    def __len__(self) -> int:
        return len(self.people)

    def __repr__(self) -> str:
        return f"<{self.choices.sum():,} choices of {len(self):,} people>"

    @property
    def choices(self) -> Integers:
        """How many each person made."""
        return np.asarray((self.responses >= 0).sum(axis=(1, 2)))

    def spellings(self, step: int) -> list[str]:
        """The options as the file writes them."""
        return [f"{o}{self.decimals[step]}" if isinstance(o, int) else str(o) for o in self.task.options]

    def take(self, places: Sequence[int] | Integers) -> Self:
        """The trials of the people at these places."""
        rows = [self.rows[place] for place in places]
        arrays = ("blocks", "situations", "responses", "rewards")
        cut = {name: getattr(self, name)[places, : max(map(len, rows))] for name in arrays}
        return replace(self, people=[self.people[place] for place in places], rows=rows, **cut)

    def batches(self, size: int) -> list[Integers]:
        """The places of at most `size` people at a time, those with about as many trials together."""
        return (
            np.array_split(np.argsort(self.choices, kind="stable"), math.ceil(len(self) / size))
            if len(self)
            else []
        )

    def table(self) -> RowTable:
        """A row for each answered trial, laid out as the task's files are."""
        columns = self.task.columns.items()
        return RowTable({name: row.get(role) for role, name in columns} for own in self.rows for row in own)


def read_trials(path: Path | str, task: ChoiceTask) -> Trials:
    """Rows without a response are missed trials, and are passed over. Other columns are not looked at."""
    table, mark = read_table(Path(path), list(task.columns.values()))
    columns = {role: _levels(table, name, mark, role) for role, name in task.columns.items()}
    rows = [
        {"line": line, **dict(zip(columns, cells, strict=True))}
        for line, *cells in zip(table.lines, *columns.values(), strict=True)
    ]
    try:
        trials = trials_of([row for row in rows if row["response"] is not None], task)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    written = (
        next((c for c in table.cells(task.columns[r]) if not is_missing(c)), "") for r in task.responses
    )
    return replace(trials, decimals=[re.sub(r".*?([.,]0+)?$", r"\1", cell) for cell in written])


def trials_of(rows: Sequence[Row], task: ChoiceTask) -> Trials:
    """The trials in answered rows. The task that they come back with has its options and its unit."""
    people: dict[Level, list[Row]] = {}
    for row in rows:
        _check(row, task)
        people.setdefault(row["participant"], []).append(row)
    task = _completed(task, rows)
    ordered = [_in_order(own, task) for own in people.values()]
    shape = (len(people), max(map(len, ordered), default=0))
    blocks, rewards = np.full(shape, -1), np.full(shape, np.nan)
    situations, responses = np.full((2, *shape, len(task.responses)), -1)
    places = {option: place for place, option in enumerate(task.options)}
    for person, own in enumerate(ordered):
        met: dict[object, int] = {}
        begun: dict[object, int] = {}
        for trial, row in enumerate(own):
            block = blocks[person, trial] = begun.setdefault(row.get("block"), len(begun))
            rewards[person, trial] = _net(row) / (task.unit or 1)
            for step, role in enumerate(task.responses):
                shown = row.get("state" if step else "stimulus")
                if not step or shown is not None:
                    situations[person, trial, step] = met.setdefault((block, step, shown), len(met))
                    responses[person, trial, step] = places.get(row[role], -1)
        if len(met) > limits.CHOICE_SITUATIONS:
            raise InputError(
                f"participant {own[0]['participant']} meets more than {limits.CHOICE_SITUATIONS:,} blocks and"
                " stimuli (CHOICE_SITUATIONS)."
            )
    return Trials(task, list(people), ordered, blocks, situations, responses, rewards)


def _levels(table: Table, name: str, mark: Mark, role: str) -> list[Level | None]:
    """A participant's name stays text unless it is a plain whole number: 007 is not 7, nor is 1.10 1.1."""
    cells = table.cells(name)
    read: dict[str, Level | None] = {}
    for text in set(cells):
        found = level_in_cell(text, mark)
        is_name = role == "participant" and (not isinstance(found, int) or re.match(r"0\d", text))
        read[text] = None if is_missing(text) else text if is_name else found
    return [read[text] for text in cells]


def _check(row: Row, task: ChoiceTask) -> None:
    def refuse(role: str, why: str) -> InputError:
        return InputError(f"line {row.get('line')}: the column {task.columns[role]!r} {why}.")

    for role in task.columns:
        value = row[role]
        if value is None and role in ("participant", "trial", "block", "stimulus"):
            raise refuse(role, "is empty, though there is a response")
        if isinstance(value, str) and role in ("trial", "reward", "loss"):
            raise refuse(role, f"holds {value!r}, which is not a plain number")
        if role in task.responses and task.options and value not in (None, *task.options):
            raise refuse(role, f"holds {value!r}, and the responses are {', '.join(map(str, task.options))}")


def _completed(task: ChoiceTask, rows: Sequence[Row]) -> ChoiceTask:
    given = {row[role] for row in rows for role in task.responses} - {None}
    options = task.options or sorted(given, key=lambda option: (isinstance(option, str), option))
    if not 2 <= len(options) <= limits.CHOICE_OPTIONS:
        raise InputError(
            f"a task has from 2 to {limits.CHOICE_OPTIONS} different responses (CHOICE_OPTIONS), and the column"
            f" {task.response!r} has {len(options):,}."
        )
    sizes = [abs(net) for net in map(_net, rows) if abs(net) > 0]
    return replace(task, options=options, unit=task.unit or float(np.median(sizes or [1.0])))


def _in_order(rows: list[Row], task: ChoiceTask) -> list[Row]:
    """Trials may be numbered throughout, or afresh in each block."""
    if not task.trial:
        return rows
    if len({row["trial"] for row in rows}) == len(rows):
        return sorted(rows, key=lambda row: row["trial"])
    blocks = list(dict.fromkeys(row.get("block") for row in rows))
    if all(isinstance(block, int | float) for block in blocks):
        blocks = sorted(blocks, key=float)  # type: ignore[arg-type]
    places: dict[tuple[int, float], Row] = {}
    for row in rows:
        if (first := places.setdefault((blocks.index(row.get("block")), row["trial"]), row)) is not row:
            raise InputError(
                f"lines {first.get('line')} and {row.get('line')} are both trial {row['trial']} of participant"
                f" {row['participant']}. If trials are numbered within blocks, name the column of blocks."
            )
    return [places[place] for place in sorted(places)]


def _net(row: Row) -> float:
    """NaN if there was no feedback."""
    gain, loss = row["reward"], row.get("loss")
    return math.nan if gain is None and loss is None else float((gain or 0) - abs(loss or 0))
