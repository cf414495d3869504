"""`cogloop lab`: simulated experiments."""

import logging

import click

from cogloop.apps.commands.lab import choices, studies, worlds

SUBCOMMANDS = [
    studies.list_studies,
    studies.run,
    studies.fit,
    studies.sweep,
    studies.recover,
    studies.compare,
    worlds.play,
    choices.predict,
    choices.group,
]


@click.group(commands=SUBCOMMANDS)
def command() -> None:
    """Run and fit simulated experiments. STUDY is a name from `lab list`, or your own .py file."""
    # A lost scheduler is reported in one line, so Dask's own traceback of it would only be noise.
    logging.getLogger("distributed.client").disabled = True
