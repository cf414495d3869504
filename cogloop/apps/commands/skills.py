"""`cogloop skills`: what the agent can do, and how well each skill has worked."""

import tempfile

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say_json, say_table


@click.command()
@click.option("--agent", "named", metavar="MODULE:NAME", help="List your own agent's, such as shop.py:agent.")
@common_options
def command(common: Common, named: str | None) -> None:
    """List the assistant's skills, the home's habits, and any other skill that has been used with this home."""
    from cogloop.apps.runs.agents import named_agent
    from cogloop.office import assistant
    from cogloop.office.workspace import Workspace
    from cogloop.store.database import Database

    if named:
        rows = named_agent(common, None, named).table().rows
    else:
        with tempfile.TemporaryDirectory() as no_files:
            rows = assistant(Workspace(no_files, Database(common.home), common.now)).table().rows
    if common.json:
        for row in rows:
            say_json(row)
        return
    say_table(
        ["skill", "origin", "success", "evidence", "description"],
        [
            (
                r["skill"] + " (effect)" * r["effect"],
                r["origin"],
                f"{r['success']:.2f}",
                f"{r['evidence']:.3g}",
                r["description"],
            )
            for r in rows
        ],
    )
