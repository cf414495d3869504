"""The commands of `cogloop lab` that run, fit and sweep studies of group means."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import numpy as np

from cogloop import lab
from cogloop.apps.commands.lab.options import (
    LabJob,
    Texts,
    holding_out,
    job_options,
    parse_number,
    parse_numbers,
    parse_pairs,
    plotting,
    save_figure,
    search_options,
    setting,
)
from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, say_table
from cogloop.errors import InputError
from cogloop.lab.data import Level, level
from cogloop.lab.study import check_names
from cogloop.limits import SWEEP_POINTS
from cogloop.text.display import RowTable

VECTORISED_BATCH = 100
"""A study that takes this many people at once is over before worker processes could start."""

along = click.option("--x", metavar="CONDITION", help="What runs along the axis of the plot.")


@click.command("list")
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


@click.command()
@click.argument("study")
@click.option(
    "--agents", is_flag=True, help="Run each participant on the cycle, not by the study's fast path."
)
@setting
@plotting
@along
@job_options
def run(job: LabJob, study: str, agents: bool, settings: Texts, plot: Path | None, x: str | None) -> None:
    """Simulate a study with its stored parameters."""
    loaded = lab.load(study, agents)
    check_names([x] if x else [], loaded.conditions, "condition")
    quick = loaded.batch >= VECTORISED_BATCH and job.processes is None and job.scheduler is None
    workers = lab.Workers(0 if quick else job.processes, scheduler=job.scheduler, progress=True)
    result = lab.run(loaded, parse_numbers(settings), **job.simulation, workers=workers)
    job.report(result.summary(), result.table(), _deviations(result), saved=result.table())
    if not job.common.json:
        say("Parameters: " + ", ".join(f"{name}={value:.4g}" for name, value in result.parameters.items()))
        if loaded.citation or loaded.provenance:
            say(f"Human data: {loaded.citation} {loaded.provenance}")
    _draw(result, plot, x)


@click.command()
@click.argument("study")
@setting
@holding_out
@search_options
@plotting
@along
@job_options
def fit(
    job: LabJob, study: str, settings: Texts, hold_out: Texts, plot: Path | None, x: str | None, **search: Any
) -> None:
    """Fit a study's free parameters to its human data."""
    loaded = _fixed(study, settings)
    check_names([x] if x else [], loaded.conditions, "condition")
    with job.resumable() as shared:
        found = lab.fit(loaded, hold_out=_levels(hold_out), **search, **shared)
    job.report(found.summary(), found.table(), _deviations(found.result), saved=found.result.table())
    if not job.common.json and found.result.study.free:
        ending = "converged after" if found.converged else "stopped at its budget, after"
        say(f"The search {ending} {found.evaluations} evaluations. To run with these values, add:")
        say(" ".join(f"--set {name}={found.parameters[name]:.5g}" for name in found.result.study.free))
    _draw(found.result, plot, x)


@click.command()
@click.argument("study")
@click.option("--vary", metavar="NAME=A,B,C|LOW:HIGH:COUNT", multiple=True, required=True, help="An axis.")
@setting
@job_options
def sweep(job: LabJob, study: str, vary: Texts, settings: Texts) -> None:
    """Simulate a study over a grid of parameters."""
    loaded, grid = (
        _fixed(study, settings),
        {name: _axis(name, text) for name, text in parse_pairs(vary).items()},
    )
    with job.resumable() as shared:
        swept = lab.sweep(loaded, grid, **shared)
    summary = {"study": loaded.name, "points": swept.table().rows, "best": swept.best.parameters}
    job.report(summary, swept.table(), saved=swept.by_cell() if job.csv_file else RowTable([]))


@click.command()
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


@click.command()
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
    values = parse_numbers(settings)
    return lab.load(study).fixing(**values) if values else lab.load(study)


def _levels(texts: Iterable[str]) -> dict[str, list[Level]]:
    return {
        name: [level(part.strip()) for part in text.split(",")] for name, text in parse_pairs(texts).items()
    }


def _axis(name: str, text: str) -> list[float]:
    if ":" not in text:
        return [parse_number(name, part) for part in text.split(",")]
    *ends, count = [parse_number(name, part) for part in text.split(":")]
    if len(ends) != 2 or not isinstance(count, int) or not 2 <= count <= SWEEP_POINTS:
        raise InputError(f"Write a range as {name}=LOW:HIGH:COUNT, with a whole COUNT of 2 or more.")
    return [float(f"{value:.12g}") for value in np.linspace(ends[0], ends[1], count)]


def _deviations(result: lab.Result) -> RowTable:
    return RowTable(
        {"series": name, "RMSD": "no human figures" if series.held_back else series.rmsd, "r": series.r}
        for name, series in result.series.items()
    )


def _draw(result: lab.Result, path: Path | None, x: str | None) -> None:
    if path:
        save_figure(lab.model_against_human(result, x), path)
