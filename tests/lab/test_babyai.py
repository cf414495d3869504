"""The BabyAI agent, in minigrid's real levels."""

import pytest

from benchmarks.planning import babyai
from cogloop import lab
from cogloop.lab.worlds.babyai import BabyAI

pytestmark = pytest.mark.extra


def test_it_solves_the_hard_levels_as_a_fresh_environment_confirms():
    assert [row["succeeded"] for row in babyai.levels(episodes=5, seed=0)["babyai"]] == [5, 5, 5]


def test_the_planner_finds_the_unlocking_and_the_clearing():
    player = BabyAI()
    (world,) = lab.play("BabyAI-BlockedUnlockPickup-v0", player=player)
    assert world.success and {"clear_way", "unlock", "put_down"} <= set(player.outcomes[0].skills)
    assert len(player.agent.declarative) > 30


def test_it_does_worse_with_no_memory():
    scores = [row["succeeded"] for row in babyai.memory_ablation(episodes=4, seed=0)["memory"]]
    assert scores[0] == 4 > scores[-1]
