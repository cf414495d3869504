"""`cogloop ask`: one request of the office assistant."""

import sys
from pathlib import Path

import click

from cogloop.apps.commands.chat import interactive, office_options
from cogloop.apps.options import Common
from cogloop.apps.terminal import warn


@click.command()
@click.argument("text", nargs=-1, required=True)
@office_options
def command(common: Common, text: tuple[str, ...], workspace: Path, yes: bool) -> None:
    """Make one request. At a terminal, you can answer the questions that it raises."""
    from cogloop.apps.dialogue import Dialogue, checked_request

    request = checked_request(" ".join(text))
    dialogue = Dialogue(common, workspace, yes)
    if interactive(common):
        from cogloop.apps.repl import Repl

        turn = Repl(dialogue).until_answered(request)
    else:
        dialogue.prepare()
        dialogue.show(turn := dialogue.turn(request))
    if turn["status"] == "asked" and not common.json:
        warn(dialogue.phrase("to answer", run=turn["run"]))
    sys.exit(1 if turn["status"] == "failed" else 0)
