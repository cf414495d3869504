"""`cogloop chat`: a dialogue with the office assistant."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cogloop.apps.options import Common, common_options


def office_options(command: Callable[..., Any]) -> Callable[..., Any]:
    workspace = click.option(
        "--workspace",
        "-w",
        required=True,
        type=click.Path(path_type=Path),
        envvar="COGLOOP_WORKSPACE",
        metavar="DIR",
        help="The folder with your mail, calendars, contacts and documents. It is only read.",
    )
    yes = click.option("--yes", "-y", is_flag=True, help="Approve mail and calendar changes without asking.")
    return workspace(yes(common_options(command)))


def interactive(common: Common) -> bool:
    return not common.json and sys.stdin.isatty() and sys.stdout.isatty()


@click.command()
@office_options
def command(common: Common, workspace: Path, yes: bool) -> None:
    """Talk to the office assistant. From a pipe, each line is one turn of the dialogue."""
    from cogloop.apps.dialogue import LEAVING, Dialogue

    dialogue = Dialogue(common, workspace, yes)
    if interactive(common):
        from cogloop.apps.repl import Repl

        Repl(dialogue).run()
        return
    dialogue.prepare()
    for line in sys.stdin:
        dialogue.show(dialogue.turn(line))
        if line.strip() in LEAVING:
            break
