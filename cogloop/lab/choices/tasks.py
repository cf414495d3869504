"""The five bundled tasks: the layout of their files, their worlds, and the field's own model of each.

The worlds are drawn afresh from each task's protocol. They are for simulation, and no prediction looks at them.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cogloop.lab.choices import baselines
from cogloop.lab.choices.model import ChoiceModel
from cogloop.lab.choices.trials import ChoiceTask
from cogloop.lab.choices.world import Schedule
from cogloop.memory.activation import Floats

# The net amounts of ten equally likely cards from each deck, in hundreds.
CARDS = (
    np.array([[100], [100], [50], [50]])
    - np.array([[150, 200, 250, 300, 350] + [0] * 5, [1250] + [0] * 9, [50] * 5 + [0] * 5, [250] + [0] * 9])
) / 100


class Bundled(NamedTuple):
    task: ChoiceTask
    world: Callable[[np.random.Generator], Schedule]
    baseline: ChoiceModel


def one_block(pays: Floats) -> Schedule:
    zeros = np.zeros(len(pays), np.int64)
    return Schedule(pays, zeros, zeros)


def two_armed(rng: np.random.Generator) -> Schedule:
    """20 games of 10 choices, each between two new arms (Gershman, 2018)."""
    games = np.repeat(np.arange(20), 10)
    return Schedule(rng.normal(rng.normal(0, 10, (20, 2))[games], 1).round() / 10, games, games)


def four_armed(rng: np.random.Generator) -> Schedule:
    """150 choices among four arms whose pay drifts between 1 and 100 (Daw et al., 2006)."""
    means = [rng.normal(50, 15, 4)]
    for drift in rng.normal(0, 2.8, (149, 4)):
        means.append(50 + 0.9836 * (means[-1] - 50) + drift)
    return one_block(rng.normal(means, 4).round().clip(1, 100) / 50)


def iowa(rng: np.random.Generator) -> Schedule:
    """100 cards from four decks. The first two pay more, and lose in the long run (Bechara et al., 1994)."""
    return one_block(CARDS[np.arange(4), rng.integers(10, size=(100, 4))])


def rlwm(rng: np.random.Generator) -> Schedule:
    """Blocks of 2 to 6 new pictures, each shown 9 times and with one right key of three (Collins and Frank, 2012)."""
    sizes = rng.permutation([2, 3, 4, 5, 6] * 3)
    firsts = sizes.cumsum() - sizes
    shown = np.concatenate(
        [f + rng.permutation(n) for f, n in zip(firsts, sizes, strict=True) for _ in range(9)]
    )
    return Schedule(
        np.eye(3)[rng.integers(3, size=sizes.sum())][shown], np.repeat(np.arange(15), 9 * sizes), shown
    )


def two_step(rng: np.random.Generator) -> Schedule:
    """200 first choices, which usually lead to their own state, where the chance of pay drifts (Daw et al., 2011)."""
    chances = [rng.uniform(0.25, 0.75, (2, 2))]
    for drift in rng.normal(0, 0.025, (199, 2, 2)):
        chances.append((chances[-1] + drift).clip(0.25, 0.75))
    states = np.arange(2) ^ (rng.random((200, 1)) >= baselines.COMMON)
    paid = rng.random((200, 2, 2)) < np.array(chances)[np.arange(200)[:, None], states]
    return replace(one_block(paid.astype(float)), leads_to=1 + states)


TASKS = {
    "two_armed": Bundled(ChoiceTask(block="block", options=(1, 2), unit=10), two_armed, baselines.KALMAN),
    "four_armed": Bundled(ChoiceTask(options=(1, 2, 3, 4), unit=50), four_armed, baselines.DELTA_RULE),
    "iowa": Bundled(
        ChoiceTask(reward="win", loss="loss", options=(1, 2, 3, 4), unit=100), iowa, baselines.ORL
    ),
    "rlwm": Bundled(
        ChoiceTask(block="block", stimulus="stimulus", options=(1, 2, 3), unit=1), rlwm, baselines.RLWM
    ),
    "two_step": Bundled(
        ChoiceTask(state="state", response2="response2", options=(0, 1), unit=1), two_step, baselines.HYBRID
    ),
}
