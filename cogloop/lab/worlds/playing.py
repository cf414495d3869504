"""Playing episodes: each is a new environment, and the player keeps what it has learned."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any

from cogloop.errors import InputError, require
from cogloop.lab.worlds.babyai import BabyAI
from cogloop.lab.worlds.learner import Learner
from cogloop.lab.worlds.world import World

Player = Callable[[World], None]
"""Steps a world until its episode is over, or until it gives up."""

FRAME_MS = 200
GRID_WORLDS = ("BabyAI-", "MiniGrid-")
"""Importing minigrid registers the environments whose ids start so."""


def play(
    environment: str | Callable[[], Any],
    episodes: int = 1,
    seed: int = 0,
    player: Player | None = None,
    draw: Path | str | None = None,
) -> Iterator[World]:
    """Yield each episode as it ends. Episode n is reset with `seed` + n, and the last is drawn as a GIF.

    `environment` is a Gymnasium id, or a function that makes one.
    """
    player = player or shipped_player(environment if isinstance(environment, str) else "world", seed=seed)
    for number in range(episodes):
        drawn = draw is not None and number == episodes - 1
        with closing(_made(environment, drawn) if isinstance(environment, str) else environment()) as made:
            if drawn and made.render_mode != "rgb_array":
                raise InputError("To be drawn, an environment needs render_mode='rgb_array'.")
            world = World(made, seed + number, drawn)
            player(world)
        if draw is not None and drawn:
            first, *later = map(require("PIL.Image", "worlds").fromarray, world.frames)
            first.save(draw, "GIF", save_all=True, append_images=later, duration=FRAME_MS, loop=0)
        yield world


def shipped_player(environment: str, **options: Any) -> Player:
    """The options are `Agent`'s."""
    return BabyAI(**options) if environment.startswith("BabyAI-") else Learner(environment, **options)


def _made(name: str, drawn: bool) -> Any:
    gymnasium = require("gymnasium", "worlds")
    with redirect_stdout(sys.stderr):
        if name.startswith(GRID_WORLDS):
            require("minigrid", "worlds")
        try:
            return gymnasium.make(name, **({"render_mode": "rgb_array"} if drawn else {}))
        except (gymnasium.error.Error, ImportError) as error:
            raise InputError(f"Cannot make the environment {name}: {error}") from error
