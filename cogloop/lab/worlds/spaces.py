"""Gymnasium's spaces as a few options and situations, which is what utilities are learned over."""

import hashlib
from itertools import product
from typing import Any

import numpy as np

from cogloop.errors import InputError, require
from cogloop.limits import WORLD_ACTIONS

LEVELS = 6
"""How many ranges of a continuous quantity are told apart."""
WIDEST = 1e30
"""Some environments write the largest float where they mean no bound."""
LONGEST_NAME = 80


def actions_of(space: Any) -> list[Any]:
    """Every action. A continuous one has its lowest, middle and highest value."""
    spaces = require("gymnasium.spaces", "worlds")
    if isinstance(space, spaces.Discrete):
        choices: list[Any] = [range(space.start, space.start + space.n)]
    elif isinstance(space, spaces.MultiDiscrete):
        choices = [range(low, low + n) for low, n in zip(space.start.flat, space.nvec.flat, strict=True)]
    elif isinstance(space, spaces.MultiBinary):
        choices = [(0, 1)] * int(np.prod(space.shape))
    elif isinstance(space, spaces.Box) and space.is_bounded():
        choices = [
            np.linspace(low, high, 3) for low, high in zip(space.low.flat, space.high.flat, strict=True)
        ]
    else:
        raise InputError(f"The learner cannot list the actions of {space}. Write a player for this world.")
    if np.prod([len(choice) for choice in choices], dtype=float) > WORLD_ACTIONS:
        raise InputError(f"The learner takes up to {WORLD_ACTIONS:,} actions, and {space} has more.")
    if isinstance(space, spaces.Discrete):
        return list(choices[0])
    return [np.array(action, space.dtype).reshape(space.shape) for action in product(*choices)]


def situation_of(observation: Any, space: Any) -> str:
    """A name that is the same for observations that look alike."""
    name = str(_coarse(observation, space))
    return name if len(name) <= LONGEST_NAME else hashlib.blake2b(name.encode(), digest_size=8).hexdigest()


def _coarse(observation: Any, space: Any) -> Any:
    if isinstance(observation, dict):
        return [_coarse(observation[key], part) for key, part in space.items()]
    if isinstance(observation, tuple):
        return [_coarse(each, part) for each, part in zip(observation, space, strict=False)]
    values = np.asarray(observation)
    if values.dtype.kind != "f":
        return values.tolist()
    width = space.high.astype(float) - space.low
    is_bounded = (width > 0) & (width < WIDEST)
    squashed = (np.tanh(values) + 1) / 2  # which gives an unbounded quantity a range too
    shares = np.divide(values - space.low, width, out=np.array(squashed, float), where=is_bounded)
    return np.clip(shares * LEVELS, 0, LEVELS - 1).astype(int).tolist()
