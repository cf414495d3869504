"""`cogloop chat`: a dialogue with the office assistant, or with your own agent."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cogloop.apps.options import Common, common_options, workspace_option

if TYPE_CHECKING:
    from cogloop.apps.dialogue import Dialogue


def dialogue_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that say whom to talk to. The command gets a function that opens the `dialogue`."""

    @workspace_option("The folder with your mail, calendars, contacts and documents. It is only read.")
    @click.option(
        "--agent", "named", metavar="MODULE:NAME", help="Your own agent instead, such as shop.py:agent."
    )
    @click.option(
        "--conversation", metavar="NAME", help="Go on with this conversation. By default, a new one."
    )
    @click.option(
        "--instructions", metavar="TEXT", default="", help="Standing orders for the assistant's model."
    )
    @click.option("--yes", "-y", is_flag=True, help="Approve effects without asking.")
    @common_options
    @functools.wraps(command)
    def wrapper(
        common: Common,
        workspace: Path | None,
        named: str | None,
        conversation: str | None,
        instructions: str,
        yes: bool,
        **rest: Any,
    ) -> Any:
        if not (workspace or named):
            workspace = common.own_workspace()
            if workspace is None:
                raise click.UsageError(
                    "Give --workspace DIR for the office assistant, or --agent for your own. "
                    "With `cogloop account add`, the assistant needs no folder."
                )
        if named and instructions:
            raise click.UsageError("Give your own agent its instructions in Python: Agent(instructions=...).")

        def dialogue() -> "Dialogue":
            from cogloop.apps.dialogues import OfficeDialogue, OwnDialogue

            if named or workspace is None:
                return OwnDialogue(common, str(named), yes, conversation)
            return OfficeDialogue(common, workspace, yes, conversation, instructions)

        return command(common, dialogue, **rest)

    return wrapper


def interactive(common: Common) -> bool:
    return not common.json and sys.stdin.isatty() and sys.stdout.isatty()


@click.command()
@dialogue_options
def command(common: Common, open_dialogue: Callable[[], "Dialogue"]) -> None:
    """Talk to the office assistant, or to your own agent. From a pipe, each line is one turn."""
    from cogloop.apps.dialogue import LEAVING

    dialogue = open_dialogue()
    if interactive(common):
        from cogloop.apps.repl import Repl

        dialogue.keep_in_sync()
        Repl(dialogue).run()
        return
    dialogue.prepare()
    dialogue.keep_in_sync()
    for line in sys.stdin:
        dialogue.show(dialogue.turn(line))
        if line.strip() in LEAVING:
            break
