"""What a task of choices shows and pays, and a population that sits it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cogloop.lab.choices.model import ChoiceModel, Sitting
from cogloop.lab.choices.trials import ChoiceTask, Integers, Row, Trials, trials_of
from cogloop.memory.activation import Floats

NEAREST = 5
"""A yoked outcome is drawn from those of so many trials: enough to vary, and few enough to follow a drift."""
UNTRIED_QUANTILE = 0.05


@dataclass(frozen=True, eq=False)
class Schedule:
    """One person's world, drawn beforehand. Each array has the trials along its first axis."""

    pays: Floats
    """By response; in a task of two steps, by first and then by second response. In the task's unit."""
    blocks: Integers
    situations: Integers
    """Numbered from 0, with new numbers in each block."""
    leads_to: Integers | None = None
    """In a task of two steps, the situation that each first response leads to."""


def simulate(model: ChoiceModel, points: Floats, worlds: Sequence[Schedule], luck: Floats) -> Integers:
    """The responses, people by trials by steps, of people with these points. `luck` is uniform, of that shape."""
    length, everyone = luck.shape[1], np.arange(len(worlds))

    def stacked(name: str) -> Any:
        """A world that ends early goes on with its last trial, and nobody looks at the responses."""
        arrays = (getattr(world, name) for world in worlds)
        return np.array([array[np.minimum(np.arange(length), len(array) - 1)] for array in arrays])

    pays, blocks, situations = stacked("pays"), stacked("blocks"), stacked("situations")
    leads_to = stacked("leads_to") if luck.shape[2] > 1 else situations
    size = (len(worlds), max(situations.max(), leads_to.max()) + 1, pays.shape[-1])
    sitting, responses = Sitting(model, points[:, None], size), np.zeros(luck.shape, np.int64)
    for trial in range(length):
        for step in range(luck.shape[2]):
            shown = leads_to[everyone, trial, responses[:, trial, 0]] if step else situations[:, trial]
            below = sitting.ask(blocks[:, trial], shown)[:, :-1, 0].cumsum(axis=1)
            responses[:, trial, step] = (below < luck[:, trial, step, None]).sum(axis=1)
            sitting.answer(responses[:, trial, step])
        sitting.reward(pays[(everyone, trial, *responses[:, trial].T)])
    return responses


def trials_in(
    worlds: Sequence[Schedule], responses: Sequence[Integers] | Integers, task: ChoiceTask
) -> Trials:
    """What people who gave these responses went through."""

    def rows(person: int, world: Schedule) -> Iterator[Row]:
        for trial, given in enumerate(responses[person][: len(world.pays)].tolist()):
            pay = round(float(world.pays[trial][tuple(given)]) * (task.unit or 1), 6)
            row: dict[str, Any] = {"participant": person + 1, "trial": trial + 1}
            row |= {"block": int(world.blocks[trial]) + 1, "stimulus": int(world.situations[trial]) + 1}
            row |= {role: task.options[place] for role, place in zip(task.responses, given, strict=True)}
            if world.leads_to is not None:
                row["state"] = int(world.leads_to[trial, given[0]])
            if np.isnan(pay):
                yield row | {"reward": None, "loss": None}
            else:
                yield row | ({"reward": max(pay, 0), "loss": min(pay, 0)} if task.loss else {"reward": pay})

    return trials_of([row for person, world in enumerate(worlds) for row in rows(person, world)], task)


def yoked(trials: Trials, person: int, rng: np.random.Generator) -> Schedule:
    """A world like the one that a person met, for a task of which only the data are known.

    A response leads to, and pays, what it did on one of the nearest trials on which the person gave it in that
    situation. One that they never gave there pays as little as their worst twentieth of trials.
    """
    length, options = len(trials.rows[person]), len(trials.task.options)
    situations, responses = trials.situations[person, :length], trials.responses[person, :length]
    rewards = trials.rewards[person, :length]

    def borrowed(values: Any, step: int, shown: Integers, default: float) -> Any:
        """Trials by responses, in the situations `shown`."""
        table = np.full((length, options), default)
        for situation, response in np.unique(np.c_[situations[:, step], responses[:, step]], axis=0):
            own = np.flatnonzero(
                (situations[:, step] == situation) & (responses[:, step] == response) & whole
            )
            wanted = np.flatnonzero(shown == situation)
            if own.size:
                nearest = np.abs(wanted[:, None] - own).argsort(axis=1, kind="stable")[:, :NEAREST]
                drawn = nearest[np.arange(len(wanted)), rng.integers(nearest.shape[1], size=len(wanted))]
                table[wanted, response] = values[own[drawn]]
        return table

    whole = np.isfinite(rewards) & (responses[:, -1] >= 0)
    little = float(np.quantile(rewards[whole], UNTRIED_QUANTILE, method="lower")) if whole.any() else 0.0
    blocks, first = trials.blocks[person, :length], situations[:, 0]
    if situations.shape[1] == 1:
        pays = borrowed(rewards, 0, first, little)
        pays[~np.isfinite(rewards)] = np.nan
        return Schedule(pays, blocks, first)
    leads_to = borrowed(situations[:, 1], 0, first, situations.max())
    return Schedule(
        np.stack([borrowed(rewards, 1, s, little) for s in leads_to.T], axis=1), blocks, first, leads_to
    )
