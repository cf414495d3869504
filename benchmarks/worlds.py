"""The agent with no knowledge learns Taxi and FrozenLake, beside tabular Q-learning and itself without reward."""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from benchmarks.harness import main
from cogloop import lab
from cogloop.errors import require
from cogloop.lab.worlds.learner import PLAYING
from cogloop.lab.worlds.playing import Player

WORLDS = ("Taxi", "FrozenLake")
LAST = 200


class QLearning:
    """Watkins (1989), with the agent's learning rate, discount and hopeful start, which do its exploring."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._values: dict[tuple[int, int], float] = defaultdict(lambda: PLAYING.initial_utility)

    def __call__(self, world: lab.World) -> None:
        values, actions = self._values, range(world.action_space.n)
        while not world.over:
            state = world.observation
            action = max(actions, key=lambda action: (values[state, action], self._random.random()))
            target = world.step(action)
            if not world.terminated:
                target += PLAYING.foresight * max(values[world.observation, other] for other in actions)
            values[state, action] += PLAYING.learning_rate * (target - values[state, action])


def measure(episodes: int = 800, seed: int = 0, plots: Path | None = None) -> dict[str, Any]:
    registration, rows = require("gymnasium.envs.registration", "worlds"), []
    for world in WORLDS:
        name = f"{world}-v{registration.find_highest_version(None, world)}"
        learners: dict[str, Player] = {"cogloop": lab.Learner(seed=seed), "Q-learning": QLearning(seed)}
        played = {who: list(lab.play(name, episodes, seed, player)) for who, player in learners.items()}
        # It does not change with practice, so it plays only as many episodes as are scored.
        unrewarded = list(
            lab.play(name, LAST, seed, lab.Learner(seed=seed, without=["episodes", "utilities"]))
        )
        for who, ended in {**played, "cogloop without reward": unrewarded}.items():
            success, reward = (
                fmean(each.summary()[x] for each in ended[-LAST:]) for x in ("success", "reward")
            )
            rows.append({"world": name, "learner": who, "success": success, "reward": reward})
        if plots:
            rewards = {who: [sum(each.rewards) for each in ended] for who, ended in played.items()}
            lab.learning_curve(rewards, name).savefig(plots / f"{world.lower()}.png", dpi=80)
    return {"last_episodes": rows}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=800)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plots", type=Path, metavar="FOLDER")
    main(measure, parser)
