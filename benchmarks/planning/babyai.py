"""The BabyAI agent. An episode counts only if its actions also succeed in a fresh environment."""

from statistics import fmean
from typing import Any

from cogloop import lab
from cogloop.lab.worlds.babyai import BabyAI
from cogloop.memory import Parameters
from cogloop.memory.activation import base_level

LEVELS = ("BabyAI-BossLevel-v0", "BabyAI-SynthSeq-v0", "BabyAI-GoToImpUnlock-v1")


def levels(episodes: int, seed: int) -> dict[str, Any]:
    return {"babyai": [{"level": level, **_score(level, episodes, seed, BabyAI())} for level in LEVELS]}


def memory_ablation(episodes: int, seed: int) -> dict[str, Any]:
    """A step takes a second. The retrieval threshold is set so that a sighting is lost after so many steps."""
    rows = [{"remembers": "everything", **_score(LEVELS[0], episodes, seed, BabyAI())}]
    for steps in (30, 0):
        fading = BabyAI(Parameters(threshold=float(base_level([steps + 0.5]))))
        rows.append({"remembers": f"{steps} steps", **_score(LEVELS[0], episodes, seed, fading)})
    return {"memory": rows}


def _score(level: str, episodes: int, seed: int, player: BabyAI) -> dict[str, Any]:
    played = [world.actions for world in lab.play(level, episodes, seed, player)]

    def repeat(world: lab.World) -> None:
        for action in played[world.seed - seed]:
            world.step(action)

    succeeded = sum(world.success for world in lab.play(level, episodes, seed, repeat))
    return {"episodes": episodes, "succeeded": succeeded, "mean_steps": fmean(map(len, played))}
