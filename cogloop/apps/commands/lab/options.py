"""What the commands of `cogloop lab` share: their options, their workers and their output."""

import csv
import functools
import hashlib
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from cogloop import lab
from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say_json, say_table, warn
from cogloop.errors import InputError, require
from cogloop.lab.data import level
from cogloop.lab.fitting import EVALUATIONS, METHODS
from cogloop.store.files import write_whole
from cogloop.text.display import RowTable

Texts = tuple[str, ...]

OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)
PLACE_AND_OUTPUT = {"processes", "scheduler", "csv_file", "plot", "x", "save", "as_json", "home"}
"""Options that do not change what is simulated, so a job may be resumed with others."""


@dataclass(frozen=True)
class LabJob:
    """The options that every simulating command takes."""

    common: Common
    simulation: dict[str, Any]
    """The seed and, where it can be chosen, the number of participants."""
    processes: int | None
    scheduler: str | None
    csv_file: Path | None

    @contextmanager
    def resumable(self) -> Iterator[dict[str, Any]]:
        """Arguments for the library, with a checkpoint named for the command and kept until it succeeds."""
        context = click.get_current_context()
        options = sorted(pair for pair in context.params.items() if pair[0] not in PLACE_AND_OUTPUT)
        name = hashlib.sha256(repr((context.info_name, options)).encode()).hexdigest()[:16]
        checkpoint = self.common.folder() / "lab" / f"{name}.jsonl"
        workers = lab.Workers(self.processes, scheduler=self.scheduler, checkpoint=checkpoint, progress=True)
        try:
            yield {**self.simulation, "workers": workers}
        except BaseException:
            if checkpoint.exists():
                warn("What was finished is saved. Run the same command again to resume.")
            raise
        checkpoint.unlink(missing_ok=True)

    def report(self, summary: dict[str, Any], *tables: RowTable, saved: RowTable) -> None:
        if self.common.json:
            say_json(summary)
        else:
            for table in tables:
                say_table(table.columns, table.cells(), table.title or None)
        if self.csv_file:
            write_csv(self.csv_file, saved)


def job_options(action: Callable[..., None]) -> Callable[..., None]:
    size = click.option(
        "--participants", type=click.IntRange(min=1), help="How many; by default, the study's number."
    )
    return size(work_options(action))


def work_options(action: Callable[..., None]) -> Callable[..., None]:
    @click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
    @click.option("--processes", type=click.IntRange(min=0), help="Local processes; 0 for this one alone.")
    @click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    @tidy_file
    @common_options
    @functools.wraps(action)
    def wrapper(common: Common, **rest: Any) -> None:
        simulation: dict[str, Any] = {
            name: rest.pop(name) for name in ("participants", "seed") if name in rest
        }
        action(LabJob(common, simulation, *map(rest.pop, ("processes", "scheduler", "csv_file"))), **rest)

    return wrapper


def search_options(action: Callable[..., None]) -> Callable[..., None]:
    method = click.option("--method", type=click.Choice(METHODS), default=METHODS[0], show_default=True)
    budget = click.option(
        "--evaluations",
        type=click.IntRange(min=1),
        default=EVALUATIONS,
        show_default=True,
        help="For each fit.",
    )
    return method(budget(action))


def in_a_folder(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Checked first, so that a long job does not end with nowhere to write."""
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}.")
    return path


def plottable(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path:
        if path.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise click.BadParameter("name a .png, .svg or .pdf file.")
        require("matplotlib", "lab").use("agg")
    return in_a_folder(context, option, path)


tidy_file = click.option(
    "--csv", "csv_file", type=OUTPUT, callback=in_a_folder, help="Also write a tidy table."
)
setting = click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Fix a parameter.")
plotting = click.option("--plot", type=OUTPUT, callback=plottable, help="Draw the model against people.")
holding_out = click.option(
    "--hold-out", metavar="CONDITION=A,B", multiple=True, help="Predict these levels (or series=NAME)."
)


def parse_pairs(texts: Iterable[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals and value):
            raise InputError(f"Write NAME=VALUE, not {text!r}.")
        if name in pairs:
            raise InputError(f"{name} is given twice.")
        pairs[name] = value
    return pairs


def parse_number(name: str, text: str) -> float:
    number = level(text.strip())
    if isinstance(number, str):
        raise InputError(f"The parameter {name!r} takes a number, not {text!r}.")
    return number


def parse_numbers(texts: Iterable[str]) -> dict[str, float]:
    return {name: parse_number(name, text) for name, text in parse_pairs(texts).items()}


def save_figure(figure: Any, path: Path) -> None:
    image = io.BytesIO()
    figure.savefig(image, format=path.suffix[1:].lower(), dpi=120)
    write_whole(path, image.getvalue())


def write_csv(path: Path, table: RowTable) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""

    def inert(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell

    rows: list[list[Any]] = [table.columns, *([row.get(name) for name in table.columns] for row in table)]
    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(inert, row) for row in rows)
    write_whole(path, text.getvalue())
