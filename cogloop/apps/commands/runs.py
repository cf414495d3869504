"""`cogloop runs`: look at the journal, and go on with what is in it."""

import sys
from collections import Counter
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any, get_args

import click

from cogloop.apps.commands.chat import interactive
from cogloop.apps.options import Common, common_options
from cogloop.apps.runs.agents import agent_options, changed_arguments, go_on, hand_back, named_agent, tell
from cogloop.apps.runs.plain import plain_event
from cogloop.apps.runs.reading import folded, newest_first, overview, own_events
from cogloop.apps.runs.tally import Tally
from cogloop.apps.terminal import say, say_json, say_table, warn
from cogloop.apps.trace import explain
from cogloop.apps.watching import watch, watching_options
from cogloop.cognition import archive as archives
from cogloop.cognition.agent import Agent
from cogloop.cognition.intake import NO_ANSWER
from cogloop.cognition.outcome import Status, outcome_of
from cogloop.cognition.run import Run
from cogloop.errors import CogloopError, InputError
from cogloop.memory.episodic import shorten
from cogloop.store.address import is_unused
from cogloop.store.database import Database
from cogloop.store.files import write_whole
from cogloop.store.jobs import Activity
from cogloop.store.journal import Journal, open_journal

LAST = "last"


@click.group()
def command() -> None:
    """List, show, resume, cancel, fork, roll back, prune and report on runs. RUN is an id, its start, or `last`."""


@command.command("list")
@click.option(
    "--status", type=click.Choice(get_args(Status) + get_args(Activity)), help="Only runs that stand so."
)
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True, help="How many.")
@common_options
def list_(common: Common, status: str | None, limit: int) -> None:
    """List runs, the newest first."""
    journal = _journal(common)
    listed = (overview(run, journal.jobs) for run in newest_first(journal, status))
    fitting = (row for row in listed if status in (None, row["status"]))
    rows = list(islice(fitting, limit))
    if common.json:
        for row in rows:
            say_json(row)
    elif not rows:
        say(f"There are no {status + ' ' if status else ''}runs in {common.home}.")
    else:
        zone = common.clock().zone
        for row in rows:
            started, request = row["started"].astimezone(zone), shorten(" ".join(row["request"].split()), 100)
            say(f"{row['run']}  {started:%Y-%m-%d %H:%M}  {row['status']:<9}  {request}")


@command.command()
@click.argument("run")
@common_options
def show(common: Common, run: str) -> None:
    """Show a run tick by tick. With --json, its events too."""
    journal = _journal(common)
    found = _read(journal, run)
    told = overview(found, journal.jobs)
    if common.json:
        say_json(told | {"events": list(map(plain_event, found.events))})
        return
    outcome = outcome_of(found)
    say(f"Run {outcome.run}: {told['status']}\n")
    explain(outcome)
    say(outcome.reply)


@command.command()
@click.argument("run")
@click.option("--answer", metavar="TEXT", help="The answer to the run's question.")
@click.option("--arguments", metavar="JSON", help="Approve the waiting call with these arguments changed.")
@click.option("--yes", "-y", is_flag=True, help="Approve its effects, the waiting one too.")
@watching_options
@agent_options
def resume(
    common: Common,
    run: str,
    answer: str | None,
    arguments: str | None,
    yes: bool,
    workspace: Path | None,
    named: str | None,
    **how: Any,
) -> None:
    """Go on with a run. Finished steps do not run again. Without --agent, workers go on with one that is theirs."""
    journal = None if named else _journal(common)
    if journal and journal.jobs.exists and (found := _read(journal, run)).queued:
        agent, run, proceed = named_agent(common, workspace, None), found.id, hand_back
    else:
        (agent, run), proceed = _agent_of(common, run, workspace, named, **how), go_on
    edits = None if arguments is None else changed_arguments(arguments)
    outcome = proceed(
        agent, run, answer if answer is not None else NO_ANSWER if edits is None else True, yes, edits
    )
    tell(common, outcome)
    while outcome.question and interactive(common) and (line := _typed()):
        try:
            outcome = proceed(agent, run, line, yes)
        except InputError as error:
            warn(error)
        else:
            tell(common, outcome)
    if outcome.question and not common.json:
        warn(f"To answer, run this command with --answer TEXT. The run is {run}.")
    sys.exit(1 if outcome.status in ("failed", "paused") and outcome.reply else 0)


@command.command()
@click.argument("run")
@common_options
def cancel(common: Common, run: str) -> None:
    """End a run where it stands. It waits for the calls that a worker has under way, and undoes nothing."""
    run = _find(_journal(common), run)
    outcome = named_agent(common, None, None).cancel(run)
    if outcome.status != "cancelled":
        raise CogloopError(f"Run {run} has ended already: {outcome.status}.")
    tell(common, outcome)


@command.command()
@click.argument("run")
@click.option("--tick", type=int, default=0, help="The last tick to share. By default 0: only the request.")
@click.option("--avoid", metavar="SKILL", multiple=True, help="Plan anew without this skill.")
@agent_options
def fork(
    common: Common, run: str, tick: int, avoid: tuple[str, ...], workspace: Path | None, named: str | None
) -> None:
    """Make a new run that shares this one's past. It waits to be resumed."""
    agent, run = _agent_of(common, run, workspace, named)
    child = agent.fork(run, tick, avoid=avoid)
    if common.json:
        say_json(overview(_read(agent.journal, child)))
    else:
        say(child)
        warn(f"To go on with it: cogloop runs resume {child}")


@command.command()
@click.argument("run")
@click.option("--tick", type=int, default=0, help="The last tick to keep. By default 0: undo everything.")
@agent_options
def rollback(common: Common, run: str, tick: int, workspace: Path | None, named: str | None) -> None:
    """Undo a run's effects, the latest first. If one has no undo, none is undone."""
    agent, run = _agent_of(common, run, workspace, named)
    made = agent.outcome(run).effects
    outcome = agent.rollback(run, tick)
    undone = made[len(outcome.effects) :][::-1]
    if common.json:
        say_json(outcome.summary() | {"undone": [effect.summary() for effect in undone]})
    else:
        names = ", ".join(effect.skill for effect in undone) or "nothing"
        say(f"Undid {names}. Run {run} stands at tick {tick}.")


@command.command()
@click.option("--older-than", "days", metavar="DAYS", type=click.FloatRange(0, 10**6), required=True)
@click.option(
    "--archive", type=click.Path(dir_okay=False, path_type=Path), help="A new .jsonl.gz file to keep them in."
)
@click.option("--discard", is_flag=True, help="Keep no archive.")
@common_options
def prune(common: Common, days: float, archive: Path | None, discard: bool) -> None:
    """Take the runs that ended long ago out of the journal. What was learned and remembered stays."""
    if (archive is None) != discard:
        raise InputError("Say what becomes of the runs: either --archive FILE or --discard.")
    pruned = (
        [] if is_unused(common.home) else named_agent(common, None, None).prune(timedelta(days=days), archive)
    )
    _tell_count(common, "pruned", pruned)


@command.command()
@click.argument("archive", type=click.Path(dir_okay=False, path_type=Path))
@common_options
def restore(common: Common, archive: Path) -> None:
    """Put the runs of an archive back into the journal."""
    _tell_count(common, "restored", archives.restore(Database(common.home), archive))


def _tell_count(common: Common, verb: str, runs: list[str]) -> None:
    if common.json:
        say_json({verb: runs})
    else:
        say(f"Runs {verb}: {len(runs):,}.")


@command.command()
@click.argument("run", default=LAST)
@click.option(
    "--output",
    "--out",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to write, or - for standard output. By default run-ID.html.",
)
@common_options
def report(common: Common, run: str, output: Path | None) -> None:
    """Write one self-contained HTML page about a run, by default the last."""
    from cogloop.apps.report import page

    found = _read(_journal(common), run)
    output, text = output or Path(f"run-{found.id}.html"), page(found)
    if output == Path("-"):
        sys.stdout.write(text)
        return
    write_whole(output, text)
    if common.json:
        say_json({"run": found.id, "file": output.absolute()})
    else:
        say(output)


@command.command()
@click.option("--limit", type=click.IntRange(1), help="Only the newest so many runs.")
@common_options
def stats(common: Common, limit: int | None) -> None:
    """Success rate and time for each skill; calls and tokens for each model."""
    tally, statuses = Tally(), Counter[str]()
    for run in islice(newest_first(_journal(common)), limit):
        statuses[outcome_of(run).status] += 1
        for event in own_events(run.events):
            tally(event)
    skills, models = tally.skills(), tally.models()
    calls = sum(row["calls"] for row in models)
    if common.json:
        totals = {"runs": statuses.total(), "statuses": statuses, "model_calls": calls}
        say_json(totals | {"skills": skills, "models": models})
        return
    counts = "".join(f", {status}: {count:,}" for status, count in statuses.most_common())
    say(f"Runs: {statuses.total():,}{counts}. Model calls: {calls:,}.")
    if skills:
        say_table(
            ["skill", "calls", "failures", "success", "p50 ms", "p95 ms", "p99 ms"], map(_skill_row, skills)
        )
    if models:
        say_table([name.replace("_", " ") for name in models[0]], [list(row.values()) for row in models])


def _skill_row(row: dict[str, Any]) -> list[object]:
    rate = None if row["success_rate"] is None else f"{row['success_rate']:.0%}"
    times = [None if row[name] is None else f"{1000 * row[name]:,.1f}" for name in ("p50", "p95", "p99")]
    return [row["skill"], row["calls"], row["failures"], rate, *times]


def _journal(common: Common) -> Journal:
    """Looking makes no home where there is none."""
    return Journal() if is_unused(common.home) else open_journal(Database(common.home))


def _find(journal: Journal, run: str) -> str:
    if run != LAST:
        return journal.find(run)
    if (last := next(journal.newest(), None)) is None:
        raise InputError("There are no runs yet.")
    return last


def _read(journal: Journal, run: str) -> Run:
    return folded(journal.events(_find(journal, run)))


def _agent_of(
    common: Common, run: str, workspace: Path | None, named: str | None, **how: Any
) -> tuple[Agent, str]:
    if not named:
        found = _read(_journal(common), run)
        run, workspace = found.id, workspace or _only_workspace(common, found)
    agent = named_agent(common, workspace, named)
    watch(agent, **how)
    return agent, _find(agent.journal, run)


def _only_workspace(common: Common, run: Run) -> Path:
    """A run with a plan can safely be offered to the assistant, which refuses one that needs other skills."""
    from cogloop.office.workspace.identity import renamed_to

    database = Database(common.home)
    folders = [renamed_to(known, database.home) or known.root for known in database.workspaces.all()]
    only = folders[0] if len(folders) == 1 else None
    if only is None or not only.is_dir() or not any(event.kind == "plan" for event in run.events):
        raise InputError(f"Say whose run {run.id} is, with --workspace DIR or --agent MODULE:NAME.")
    return only


def _typed() -> str:
    try:
        return input("> ").strip()
    except EOFError:
        return ""
