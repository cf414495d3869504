"""`cogloop lab`: run, fit and sweep simulated experiments."""

import csv
import functools
import hashlib
import io
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np

from cogloop import lab
from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, say_table, warn
from cogloop.errors import InputError, require
from cogloop.lab.data import Level, level
from cogloop.lab.fitting import EVALUATIONS, METHODS
from cogloop.limits import SWEEP_POINTS
from cogloop.store.files import write_whole
from cogloop.text.display import RowTable

Texts = tuple[str, ...]

OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)
VECTORISED_BATCH = 100
"""A study that takes this many people at once is over before worker processes could start."""
PLACE_AND_OUTPUT = {"processes", "scheduler", "csv_file", "plot", "as_json", "home"}
"""Options that do not change what is simulated, so a job may be resumed with others."""


@dataclass(frozen=True)
class LabJob:
    """The options that every simulating command takes."""

    common: Common
    participants: int | None
    seed: int
    processes: int | None
    scheduler: str | None
    csv_file: Path | None

    @contextmanager
    def resumable(self) -> Iterator[dict[str, Any]]:
        """Arguments for the library, with a checkpoint named for the command and kept until it succeeds."""
        context = click.get_current_context()
        options = sorted(pair for pair in context.params.items() if pair[0] not in PLACE_AND_OUTPUT)
        name = hashlib.sha256(repr((context.info_name, options)).encode()).hexdigest()[:16]
        checkpoint = self.common.home / "lab" / f"{name}.jsonl"
        workers = lab.Workers(self.processes, scheduler=self.scheduler, checkpoint=checkpoint, progress=True)
        try:
            yield {"participants": self.participants, "seed": self.seed, "workers": workers}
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
            _write_csv(self.csv_file, saved)


def job_options(action: Callable[..., None]) -> Callable[..., None]:
    @click.option(
        "--participants", type=click.IntRange(min=1), help="How many; by default, the study's number."
    )
    @click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
    @click.option("--processes", type=click.IntRange(min=0), help="Local processes; 0 for this one alone.")
    @click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    @click.option("--csv", "csv_file", type=OUTPUT, callback=_in_a_folder, help="Also write a tidy table.")
    @common_options
    @functools.wraps(action)
    def wrapper(common: Common, **rest: Any) -> None:
        shared = [rest.pop(name) for name in ("participants", "seed", "processes", "scheduler", "csv_file")]
        action(LabJob(common, *shared), **rest)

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


def _in_a_folder(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Checked first, so that a long job does not end with nowhere to write."""
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}.")
    return path


def _plottable(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path:
        if path.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise click.BadParameter("name a .png, .svg or .pdf file.")
        require("matplotlib", "lab").use("agg")
    return _in_a_folder(context, option, path)


setting = click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Fix a parameter.")
plotting = click.option("--plot", type=OUTPUT, callback=_plottable, help="Draw the model against people.")
holding_out = click.option(
    "--hold-out", metavar="CONDITION=A,B", multiple=True, help="Predict these levels (or series=NAME)."
)


@click.group()
def command() -> None:
    """Run and fit simulated experiments. STUDY is a name from `lab list`, or your own .py file."""
    # A lost scheduler is reported in one line, so Dask's own traceback of it would only be noise.
    logging.getLogger("distributed.client").disabled = True


@command.command("list")
@common_options
def list_studies(common: Common) -> None:
    """List the bundled studies."""
    studies = [lab.load(name) for name in lab.STUDIES]
    if not common.json:
        say_table(["study", "finding", "fitted"], [(s.name, s.title, len(s.free)) for s in studies])
        return
    for study in studies:
        about = {name: getattr(study, name) for name in ("title", "citation", "provenance", "parameters")}
        say_json({"study": study.name, "series": list(study.human), **about})


@command.command()
@click.argument("study")
@setting
@plotting
@job_options
def run(job: LabJob, study: str, settings: Texts, plot: Path | None) -> None:
    """Simulate a study with its stored parameters."""
    loaded = lab.load(study)
    quick = loaded.batch >= VECTORISED_BATCH and job.processes is None and job.scheduler is None
    workers = lab.Workers(0 if quick else job.processes, scheduler=job.scheduler, progress=True)
    result = lab.run(
        loaded, _numbers(settings), participants=job.participants, seed=job.seed, workers=workers
    )
    job.report(result.summary(), result.table(), _deviations(result), saved=result.table())
    if not job.common.json:
        say("Parameters: " + ", ".join(f"{name}={value:.4g}" for name, value in result.parameters.items()))
        if loaded.citation or loaded.provenance:
            say(f"Human data: {loaded.citation} {loaded.provenance}")
    _draw(result, plot)


@command.command()
@click.argument("study")
@setting
@holding_out
@search_options
@plotting
@job_options
def fit(job: LabJob, study: str, settings: Texts, hold_out: Texts, plot: Path | None, **search: Any) -> None:
    """Fit a study's free parameters to its human data."""
    with job.resumable() as shared:
        found = lab.fit(_fixed(study, settings), hold_out=_levels(hold_out), **search, **shared)
    job.report(found.summary(), found.table(), _deviations(found.result), saved=found.result.table())
    if not job.common.json and found.result.study.free:
        ending = "converged after" if found.converged else "stopped at its budget, after"
        say(f"The search {ending} {found.evaluations} evaluations. To run with these values, add:")
        say(" ".join(f"--set {name}={found.parameters[name]:.5g}" for name in found.result.study.free))
    _draw(found.result, plot)


@command.command()
@click.argument("study")
@click.option("--vary", metavar="NAME=A,B,C|LOW:HIGH:COUNT", multiple=True, required=True, help="An axis.")
@setting
@job_options
def sweep(job: LabJob, study: str, vary: Texts, settings: Texts) -> None:
    """Simulate a study over a grid of parameters."""
    loaded, grid = _fixed(study, settings), {name: _axis(name, text) for name, text in _pairs(vary).items()}
    with job.resumable() as shared:
        swept = lab.sweep(loaded, grid, **shared)
    summary = {"study": loaded.name, "points": swept.table().rows, "best": swept.best.parameters}
    job.report(summary, swept.table(), saved=swept.by_cell() if job.csv_file else RowTable([]))


@command.command()
@click.argument("study")
@click.option("--repeats", type=click.IntRange(min=1), default=5, show_default=True)
@setting
@search_options
@job_options
def recover(job: LabJob, study: str, repeats: int, settings: Texts, **search: Any) -> None:
    """See whether fitting finds known parameters again."""
    loaded = _fixed(study, settings)
    with job.resumable() as shared:
        found = lab.recover(loaded, repeats=repeats, **search, **shared)
    summary = {"study": loaded.name, "parameters": found.table().rows, "repeats": found.by_repeat().rows}
    job.report(summary, found.by_repeat(), found.table(), saved=found.by_repeat())


@command.command()
@click.argument("studies", metavar="STUDY...", nargs=-1, required=True)
@click.option(
    "--variant", "variants", metavar="NAME=VALUE,…", multiple=True, help="The first, with these fixed."
)
@holding_out
@search_options
@job_options
def compare(job: LabJob, studies: Texts, variants: Texts, hold_out: Texts, **search: Any) -> None:
    """Fit several models of the same data, and rank them."""
    models = [*map(lab.load, studies), *(_fixed(studies[0], variant.split(",")) for variant in variants)]
    with job.resumable() as shared:
        table = lab.compare(models, hold_out=_levels(hold_out), **search, **shared).table()
    job.report({"models": table.rows}, table, saved=table)


def _fixed(study: str, settings: Iterable[str]) -> lab.Study:
    values = _numbers(settings)
    return lab.load(study).fixing(**values) if values else lab.load(study)


def _pairs(texts: Iterable[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals and value):
            raise InputError(f"Write NAME=VALUE, not {text!r}.")
        if name in pairs:
            raise InputError(f"{name} is given twice.")
        pairs[name] = value
    return pairs


def _number(name: str, text: str) -> float:
    number = level(text.strip())
    if isinstance(number, str):
        raise InputError(f"The parameter {name!r} takes a number, not {text!r}.")
    return number


def _numbers(texts: Iterable[str]) -> dict[str, float]:
    return {name: _number(name, text) for name, text in _pairs(texts).items()}


def _levels(texts: Iterable[str]) -> dict[str, list[Level]]:
    return {name: [level(part.strip()) for part in text.split(",")] for name, text in _pairs(texts).items()}


def _axis(name: str, text: str) -> list[float]:
    if ":" not in text:
        return [_number(name, part) for part in text.split(",")]
    *ends, count = [_number(name, part) for part in text.split(":")]
    if len(ends) != 2 or not isinstance(count, int) or not 2 <= count <= SWEEP_POINTS:
        raise InputError(f"Write a range as {name}=LOW:HIGH:COUNT, with a whole COUNT of 2 or more.")
    return [float(f"{value:.12g}") for value in np.linspace(ends[0], ends[1], count)]


def _deviations(result: lab.Result) -> RowTable:
    return RowTable(
        {"series": name, "RMSD": "no human figures" if series.held_back else series.rmsd, "r": series.r}
        for name, series in result.series.items()
    )


def _draw(result: lab.Result, path: Path | None) -> None:
    if path:
        image = io.BytesIO()
        lab.model_against_human(result).savefig(image, format=path.suffix[1:].lower(), dpi=120)
        write_whole(path, image.getvalue())


def _write_csv(path: Path, table: RowTable) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""

    def inert(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell

    rows: list[list[Any]] = [table.columns, *([row.get(name) for name in table.columns] for row in table)]
    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(inert, row) for row in rows)
    write_whole(path, text.getvalue())
