"""`cogloop mcp`: offer memory and an agent to MCP hosts."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from cogloop.apps.options import Common
from cogloop.apps.runs.agents import agent_options, named_agent
from cogloop.apps.terminal import show_warnings
from cogloop.apps.watching import watch, watching_options
from cogloop.errors import require


@click.command()
@click.option("--yes", "-y", is_flag=True, help="Approve every effect that the host asks for.")
@watching_options
@agent_options
def command(common: Common, yes: bool, workspace: Path | None, named: str | None, **how: Any) -> None:
    """Offer memory and an agent to an MCP host, over standard input and output."""
    from cogloop.apps.mcp_server import mcp_server

    require("mcp", "mcp")  # before a workspace is read, which can take long
    with redirect_stdout(sys.stderr):  # what the user's file prints is no part of the protocol
        agent = named_agent(common, workspace, named)
    watch(agent, **how)
    show_warnings(in_full=False)
    mcp_server(agent, yes).run()
