"""`cogloop lab predict` and `cogloop lab choices`: people's choices, trial by trial."""

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from cogloop.apps.commands.lab.options import (
    OUTPUT,
    LabJob,
    Texts,
    in_a_folder,
    parse_numbers,
    parse_pairs,
    plotting,
    save_figure,
    setting,
    tidy_file,
    work_options,
    write_csv,
)
from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, say_table
from cogloop.errors import InputError
from cogloop.lab import choices
from cogloop.lab.choices.checks import FOLDS
from cogloop.lab.choices.fitted import METHODS, ROUNDS, load_model
from cogloop.lab.choices.trials import ROLES
from cogloop.lab.data import level
from cogloop.lab.study import check_names
from cogloop.text.display import RowTable

INPUT = click.Path(dir_okay=False, path_type=Path)


def _json_file(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix != ".json":
        raise click.BadParameter("name a .json file.")
    return in_a_folder(context, option, path)


@click.command()
@click.argument("task")
@click.argument("file", type=INPUT)
@click.option("--chooser", metavar="FILE.py", help="Your own model, if the fit is of one.")
@tidy_file
@common_options
def predict(common: Common, task: str, file: Path, chooser: str | None, csv_file: Path | None) -> None:
    """Predict each choice in FILE from that person's past. TASK is a bundled task, or a fit's .json file."""
    predictions = choices.load_fit(task, chooser).predict(file)
    trials = predictions.trials
    if common.json:
        for record in predictions.records():
            say_json(record)
    elif len(trials):
        each = zip(trials.people, trials.choices.tolist(), predictions.surprise, strict=True)
        table = RowTable(
            {"participant": who, "choices": count, "nats": total / count} for who, count, total in each
        )
        say_table(table.columns, table.cells())
        say(f"{predictions.nats:.4g} nats a choice. Guessing gives {math.log(len(trials.task.options)):.4g}.")
    else:
        say(f"No row of {file} has a response.")
    if csv_file:
        write_csv(csv_file, predictions.table())


def fitting_options(action: Callable[..., None]) -> Callable[..., None]:
    """Gives the command the trials of its file."""

    @click.argument("file", type=INPUT)
    @click.option(
        "--task", type=click.Choice(list(choices.TASKS)), help="The file is laid out as this task's are."
    )
    @click.option(
        "--column", "columns", metavar="ROLE=NAME", multiple=True, help=f"Roles: {', '.join(ROLES)}."
    )
    @click.option(
        "--options", metavar="A,B,…", help="The responses, in the order in which they were laid out."
    )
    @click.option("--method", type=click.Choice(METHODS), default=METHODS[0], show_default=True)
    @click.option(
        "--rounds", type=click.IntRange(min=1), default=ROUNDS, show_default=True, help="If hierarchical."
    )
    @work_options
    @functools.wraps(action)
    def wrapper(
        job: LabJob, file: Path, task: str | None, columns: Texts, options: str | None, **rest: Any
    ) -> None:
        if (
            click.get_current_context().get_parameter_source("models")
            is click.core.ParameterSource.COMMANDLINE
        ):
            raise InputError("--model is for language models. Name a model of choices with --chooser.")
        changes: dict[str, Any] = {
            role: "" if name == "-" else name for role, name in parse_pairs(columns).items()
        }
        check_names(changes, ROLES, "role")
        if options:
            changes["options"] = [level(option.strip()) for option in options.split(",")]
        layout = choices.TASKS[task].task if task else choices.ChoiceTask()
        action(job, choices.read_trials(file, replace(layout, **changes)), **rest)

    return wrapper


choosing = click.option(
    "--chooser",
    default="cogloop",
    show_default=True,
    help=f"Your own .py file, or one of {', '.join(choices.MODELS)}.",
)


@click.group("choices")
def group() -> None:
    """Fit, compare and simulate models of choices. FILE is a CSV file with a row for each trial."""


@group.command()
@choosing
@setting
@click.option("--save", type=OUTPUT, callback=_json_file, help="Write the population, for `lab predict`.")
@plotting
@fitting_options
def fit(
    job: LabJob,
    trials: choices.Trials,
    chooser: str,
    settings: Texts,
    save: Path | None,
    plot: Path | None,
    **search: Any,
) -> None:
    """Find the parameters of each person, and of the population."""
    with job.resumable() as shared:
        found = choices.fit(trials, _fixed(chooser, settings), **search, **shared)
        people = found.by_participant()
        summary = {"model": found.model.name, "population": found.table().rows, "participants": people.rows}
        job.report(summary, found.table(), saved=people)
        if save:
            found.save(save)
        if plot:
            save_figure(choices.check(found, **shared).plot(), plot)


@group.command()
@choosing
@setting
@fitting_options
def recover(job: LabJob, trials: choices.Trials, chooser: str, settings: Texts, **search: Any) -> None:
    """See whether a fit to such trials finds known parameters again."""
    with job.resumable() as shared:
        found = choices.recover(
            choices.fit(trials, _fixed(chooser, settings), **search, **shared), **search, **shared
        )
    summary = {"parameters": found.table().rows, "repeats": found.by_repeat().rows}
    job.report(summary, found.table(), saved=found.by_repeat())


@group.command()
@click.option(
    "--chooser", "choosers", multiple=True, default=["cogloop"], help="A model, as for `fit`. Give several."
)
@click.option(
    "--without", multiple=True, metavar="MECHANISM", help="Adds the first model, with this switched off."
)
@click.option("--folds", type=click.IntRange(min=2), default=FOLDS, show_default=True)
@fitting_options
def compare(job: LabJob, trials: choices.Trials, choosers: Texts, without: Texts, **search: Any) -> None:
    """Rank models by how well they predict people to whom they were not fitted."""
    models = [load_model(name) for name in choosers]
    with job.resumable() as shared:
        found = choices.compare(trials, [*models, *map(models[0].without, without)], **search, **shared)
    job.report({"models": found.table().rows}, found.table(), saved=found.by_participant())


@group.command()
@click.argument("task", type=click.Choice(list(choices.TASKS)))
@click.argument("file", type=OUTPUT, callback=in_a_folder)
@click.option("--participants", type=click.IntRange(min=1), default=20, show_default=True)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--agents", is_flag=True, help="Let a real agent be each participant. It is slower.")
def simulate(task: str, file: Path, participants: int, seed: int, agents: bool) -> None:
    """Write to FILE the trials of simulated people in a bundled task."""
    if file.exists():
        raise InputError(f"{file} exists, and may hold real trials. Name a new file.")
    write_csv(file, choices.sit(task, participants, seed=seed, agents=agents).table())


def _fixed(chooser: str, settings: Texts) -> choices.ChoiceModel:
    values = parse_numbers(settings)
    return load_model(chooser).fixing(**values) if values else load_model(chooser)
