"""`cogloop serve`: an agent over HTTP."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cogloop.apps.options import Common
from cogloop.apps.runs.agents import agent_options, named_agent
from cogloop.apps.terminal import say, say_json, show_warnings
from cogloop.apps.watching import watch, watching_options
from cogloop.errors import require


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes a free one."
)
@click.option("--yes", "-y", is_flag=True, help="Approve every effect that a client asks for.")
@watching_options
@agent_options
def command(
    common: Common, port: int, yes: bool, workspace: Path | None, named: str | None, **how: Any
) -> None:
    """Serve an agent on 127.0.0.1. With neither --workspace nor --agent, serve memory and councils.

    Clients send the token in COGLOOP_TOKEN, or else the one in the home's serve.token.
    """
    for module in ("fastapi", "uvicorn"):
        require(module, "serve")
    from cogloop.apps.server.app import HOST, application, listening, serve
    from cogloop.apps.server.gate import token_of

    with listening(port) as listener:  # before a workspace is read, which can take long
        agent = named_agent(common, workspace, named)
        watch(agent, **how)
        token, place = token_of(agent.database)
        app, url = application(agent, token, yes), f"http://{HOST}:{listener.getsockname()[1]}"
        if common.json:
            say_json({"url": url, "token_in": place})
        else:
            say(f"Serving on {url}, as {url}/openapi.json describes. The token is in {place}. Ctrl-C stops.")
        show_warnings(in_full=False)
        with suppress(KeyboardInterrupt):
            serve(app, listener)
