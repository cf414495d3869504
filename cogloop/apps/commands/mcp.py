"""`cogloop mcp`: offer memory and an agent to MCP hosts."""

from pathlib import Path
from typing import Any

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.watching import watch, watching_options
from cogloop.errors import require


@click.command()
@click.option("--workspace", type=click.Path(path_type=Path), help="Be the office assistant for this folder.")
@click.option("--yes", is_flag=True, help="Approve every effect that the host asks for.")
@watching_options
@common_options
def command(common: Common, workspace: Path | None, yes: bool, **how: Any) -> None:
    """Offer memory and an agent to an MCP host, over standard input and output."""
    from cogloop.apps.mcp_server import mcp_server
    from cogloop.cognition.agent import Agent

    require("mcp", "mcp")  # before a workspace is read, which can take long
    approve = (lambda call: True) if yes else None
    if workspace is None:
        agent = Agent(home=common.home, clock=common.clock(), approve=approve, models=common.models)
    else:
        from cogloop.office import assistant

        agent = assistant(workspace, home=common.home, now=common.now, approve=approve, models=common.models)
    watch(agent, **how)
    mcp_server(agent).run()
