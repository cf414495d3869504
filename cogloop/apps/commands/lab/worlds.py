"""`cogloop lab play`: a shipped agent in a Gymnasium environment."""

import os
from pathlib import Path
from statistics import fmean
from typing import Any

import click
from click.core import ParameterSource

from cogloop import lab
from cogloop.apps.commands.lab.options import OUTPUT, in_a_folder, plottable
from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say_json, say_table
from cogloop.lab.worlds.playing import shipped_player

ROWS = 10


def _a_gif(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() != ".gif":
        raise click.BadParameter("name a .gif file.")
    return in_a_folder(context, option, path)


@click.command()
@click.argument("environment", metavar="ENV")
@click.option("--episodes", type=click.IntRange(min=1), default=1, show_default=True)
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Of the first episode."
)
@click.option("--draw", type=OUTPUT, callback=_a_gif, help="Draw the last episode, as a GIF.")
@click.option("--plot", type=OUTPUT, callback=plottable, help="Draw the learning curve.")
@common_options
def play(
    common: Common, environment: str, episodes: int, seed: int, draw: Path | None, plot: Path | None
) -> None:
    """Play episodes of a Gymnasium environment. The agent starts afresh, unless --home is given."""
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")  # frames are drawn in memory, with no screen
    keeps = click.get_current_context().get_parameter_source("home") is ParameterSource.COMMANDLINE
    player = shipped_player(environment, seed=seed, home=common.home if keeps else None)
    played = []
    for world in lab.play(environment, episodes, seed, player, draw):
        played.append(world.summary())
        if common.json:
            say_json(played[-1])
    if not common.json:
        size = -(-episodes // ROWS)
        rows = [_row(start, played[start : start + size]) for start in range(0, episodes, size)]
        say_table(["episodes", "succeeded", "mean reward", "mean steps"], rows, environment)
    if plot:
        lab.learning_curve({environment: [episode["reward"] for episode in played]}).savefig(plot)


def _row(start: int, played: list[dict[str, Any]]) -> list[str]:
    reward, steps = (fmean(episode[name] for episode in played) for name in ("reward", "steps"))
    span = f"{start + 1}–{start + len(played)}" if played[1:] else str(start + 1)
    return [span, str(sum(episode["success"] for episode in played)), f"{reward:.3g}", f"{steps:.0f}"]
