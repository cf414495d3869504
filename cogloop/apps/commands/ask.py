"""`cogloop ask`: one request of the office assistant, or of your own agent."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from cogloop.apps.commands.chat import dialogue_options, interactive
from cogloop.apps.options import Common
from cogloop.apps.terminal import warn

if TYPE_CHECKING:
    from cogloop.apps.dialogue import Dialogue


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option(
    "--attach", metavar="FILE", multiple=True, help="An image or a sound, for a model that takes it."
)
@dialogue_options
def command(
    common: Common, open_dialogue: Callable[[], "Dialogue"], text: tuple[str, ...], attach: tuple[str, ...]
) -> None:
    """Make one request. At a terminal, you can answer the questions that it raises."""
    from cogloop.apps.dialogue import checked_request
    from cogloop.models.media import Media

    request, media = checked_request(" ".join(text)), [Media.open(path) for path in attach]
    dialogue = open_dialogue()
    if interactive(common):
        from cogloop.apps.repl import Repl

        turn = Repl(dialogue, lasting=False).until_answered(request, media)
    else:
        dialogue.prepare()
        dialogue.show(turn := dialogue.turn(request, media))
    if turn["status"] == "asked" and not common.json:
        warn(dialogue.phrase("to answer", run=turn["run"]))
    sys.exit(1 if turn["status"] == "failed" else 0)
