"""The `cogloop` command."""

import os
import re
import sys
from importlib import import_module
from typing import Any

import click

from cogloop.errors import CogloopError, InputError

# Each is the `command` of the module with its name. The summaries are here so that --help imports none.
COMMANDS = {
    "demo": "Watch four requests go through the cycle, tick by tick.",
    "ask": "Make one request of the office assistant.",
    "chat": "Talk to the office assistant.",
    "account": "Add, list and remove mail, calendar and contacts accounts.",
    "run": "Play scenarios.",
    "compare": "Show two scenario results side by side.",
    "runs": "List, show, resume, cancel, fork and report on runs.",
    "memory": "Import, recall, inspect, forget, consolidate and export.",
    "skills": "List skills with their success estimates and origin.",
    "habits": "List, export, import and delete learned habits.",
    "prompt": "Run prompt files.",
    "models": "Download local language models.",
    "council": "Train and consult councils.",
    "lab": "Run and fit simulated experiments.",
    "serve": "Serve an agent over HTTP.",
    "worker": "Run an agent's goals from the queue of a PostgreSQL home.",
    "queue": "Submit goals to workers, and show the queue.",
    "mcp": "Offer memory and an agent to MCP hosts.",
    "home": "Copy a home, as between a folder and PostgreSQL.",
    "doctor": "Say which extras, models and settings are in place.",
}


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"cogloop.apps.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:  # it quotes the arguments, and a misplaced home may be among them
            masked = re.sub(r"(postgres\S*?://)\S*(@|password=)[^\s)']*", r"\1...", error.message)
            if masked == error.message:
                raise
            raise click.UsageError(masked, error.ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cogloop")
def cli() -> None:
    """A cognitive architecture: rules first, and a language model only at an impasse."""


def main(arguments: list[str] | None = None) -> None:
    from cogloop.apps.terminal import show_warnings, use_utf8, warn

    # By default NumPy's idle threads spin long after each product, which starves the embedder.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    use_utf8()
    show_warnings(in_full=True)
    try:
        cli(options_last(sys.argv[1:] if arguments is None else arguments), prog_name="cogloop")
    except CogloopError as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        warn(
            f"Error: {error.strerror}: {os.fsdecode(error.filename)}" if error.filename else f"Error: {error}"
        )
        sys.exit(1)


def options_last(arguments: list[str]) -> list[str]:
    """Let the common options come before the command, as in `cogloop --home DIR memory facts`."""
    leading = 0
    while leading < len(arguments) and arguments[leading].split("=")[0] in (
        "--home",
        "--now",
        "--model",
        "--json",
    ):
        leading += 1 if arguments[leading] == "--json" or "=" in arguments[leading] else 2
    rest = arguments[leading:]
    end = rest.index("--") if "--" in rest else len(rest)
    return [*rest[:end], *arguments[:leading], *rest[end:]]
