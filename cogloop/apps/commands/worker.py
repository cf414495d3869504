"""`cogloop worker`: run goals from the queue of a shared home."""

from pathlib import Path
from typing import Any

import click

from cogloop.apps.options import Common
from cogloop.apps.runs.agents import agent_options, named_agent
from cogloop.apps.terminal import say, say_json, show_warnings
from cogloop.apps.watching import watch, watching_options
from cogloop.apps.worker import Worker
from cogloop.cognition.queue import checked_name
from cogloop.errors import InputError
from cogloop.store.address import DatabaseUrl
from cogloop.store.jobs import Jobs


@click.command()
@click.option(
    "--name", help="Take the runs submitted to this name. By default the agent's own, or `default`."
)
@click.option(
    "--concurrency", type=click.IntRange(1, 256), default=4, show_default=True, help="Runs at once."
)
@click.option(
    "--grace",
    type=click.IntRange(0),
    default=20,
    show_default=True,
    help="After SIGTERM, the seconds that a run gets before it is handed over.",
)
@click.option("--yes", "-y", is_flag=True, help="Approve every effect.")
@watching_options
@agent_options
def command(
    common: Common,
    name: str | None,
    concurrency: int,
    grace: int,
    yes: bool,
    workspace: Path | None,
    named: str | None,
    **how: Any,
) -> None:
    """Run an agent's goals from the queue of a PostgreSQL home. Start as many as you like, on any machines."""
    if not named and not isinstance(common.home, DatabaseUrl):  # before a workspace is read, or a home made
        Jobs().require()
    if not named and not workspace:
        raise InputError("Say whose runs to take, with --agent MODULE:NAME or --workspace DIR.")
    agent = named_agent(common, workspace, named)
    if name is not None:
        agent.queue.name = checked_name(name)
    watch(agent, **how)
    worker, name, home = Worker(agent, yes), agent.queue.name, str(agent.database.address)
    if common.json:
        say_json({"agent": name, "home": home, "concurrency": concurrency})
    else:
        say(f"Taking the runs of {name} from {home}, {concurrency} at once. Ctrl-C or SIGTERM drains.")
    show_warnings(in_full=False)
    worker.serve(concurrency, grace)
