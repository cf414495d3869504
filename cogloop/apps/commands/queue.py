"""`cogloop queue`: give goals to the workers of a shared home, and see how they keep up."""

import sys
from datetime import datetime

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.runs.agents import tell, warn_without_workers
from cogloop.apps.runs.reading import folded, overview
from cogloop.apps.terminal import say, say_json, say_table, warn
from cogloop.cognition.agent import Agent
from cogloop.cognition.queue import DEFAULT_AGENT
from cogloop.errors import InputError
from cogloop.store.address import DatabaseUrl
from cogloop.store.jobs import Jobs


@click.group()
def command() -> None:
    """Submit goals to workers, and show the queue. It needs a PostgreSQL home."""


@command.command()
@click.argument("request")
@click.option("--to", default=DEFAULT_AGENT, show_default=True, help="The name of the agent.")
@click.option("--key", help="An idempotency key: submitted again, it gives the same run.")
@click.option("--delay", metavar="SECONDS|ISO", help="Begin after so long, or at that time.")
@click.option("--conversation", metavar="NAME", help="Make it a turn of this conversation.")
@click.option("--wait", is_flag=True, help="Wait until the run ends or asks, and print its reply.")
@common_options
def submit(
    common: Common,
    request: str,
    to: str,
    key: str | None,
    delay: str | None,
    conversation: str | None,
    wait: bool,
) -> None:
    """Leave a request for a worker, and print the id of its run."""
    agent = _client(common)
    run = agent.queue.submit(request, key=key, to=to, delay=_delay(delay), conversation=conversation)
    warn_without_workers(agent)
    if wait:
        outcome = agent.queue.wait(run)
        tell(common, outcome)
        if outcome.question and not common.json:
            warn(f"To answer: cogloop runs resume {run} --answer TEXT")
        sys.exit(1 if outcome.status in ("failed", "paused") else 0)
    elif common.json:
        say_json(overview(folded(agent.journal.events(run)), agent.database.jobs))
    else:
        say(run)


@command.command()
@common_options
def status(common: Common) -> None:
    """Count the live workers and each agent's runs. Exits with 1 if runs are due and no worker is alive."""
    workers, agents = figures = _client(common).queue.figures()
    if common.json:
        say_json(figures.summary())
    else:
        say(f"Workers: {workers}." + ("" if agents else " The queue is empty."))
        if rows := [(*backlog[:-1], f"{backlog.longest_wait:,.1f} s") for backlog in agents]:
            say_table(["agent", "running", "queued", "delayed", "longest wait"], rows)
    sys.exit(1 if not workers and any(backlog.queued or backlog.running for backlog in agents) else 0)


def _client(common: Common) -> Agent:
    if not isinstance(common.home, DatabaseUrl):  # before a home is made there
        Jobs().require()
    return Agent(home=common.home, clock=common.clock())


def _delay(text: str | None) -> float | datetime | None:
    if text is None:
        return None
    try:
        return datetime.fromisoformat(text) if "-" in text[1:] else float(text)
    except ValueError:
        raise InputError(
            f"--delay takes seconds or an ISO time such as 2026-03-12T09:10, not {text!r}."
        ) from None
