"""`cogloop demo`: a short dialogue on the bundled workspace, tick by tick."""

import tempfile
from contextlib import closing
from pathlib import Path

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import console, printable, say, say_json

INTRODUCTION = """\
An office assistant over an invented person's mail, calendar and documents, with no language model.
Each tick it perceives, evaluates what is needed, plans, and executes one step. When a goal ends, it learns."""


@click.command()
@common_options
def command(common: Common) -> None:
    """Watch four requests go through the cycle. Nothing is sent, and nothing is kept."""
    from cogloop.apps.trace import explain
    from cogloop.lab.scenarios.format import read_scenario
    from cogloop.lab.scenarios.play import bundled
    from cogloop.office import assistant

    scenario, out = read_scenario(bundled() / "office" / "showcase.yaml"), console()
    assert scenario.workspace is not None
    if not common.json:
        say(INTRODUCTION)
    with tempfile.TemporaryDirectory() as home:
        now = common.now or scenario.now
        agent = assistant(
            scenario.workspace, home=Path(home), now=now, approve=lambda call: True, models=common.models
        )
        with closing(agent.database):
            for request in filter(None, (turn.say for turn in scenario.turns)):
                outcome = agent.run(request)
                if common.json:
                    say_json(outcome.summary())
                    continue
                out.print()
                out.rule(request, align="left")
                explain(outcome, out)
                out.print(printable(outcome.reply), style="bold")
    if not common.json:
        say("\nNow try your own files:  cogloop chat --workspace FOLDER")
