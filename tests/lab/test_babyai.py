"""The BabyAI agent, in minigrid's real levels."""

import pytest

from benchmarks.planning import babyai
from cogloop import lab
from cogloop.lab.worlds.babyai import BabyAI
from cogloop.memory import Parameters

pytestmark = pytest.mark.extra


def test_it_solves_the_hard_levels_as_a_fresh_environment_confirms():
    assert [row["succeeded"] for row in babyai.levels(episodes=5, seed=0)["babyai"]] == [5, 5, 5]


def test_the_planner_finds_the_unlocking_and_the_clearing():
    player = BabyAI()
    (world,) = lab.play("BabyAI-BlockedUnlockPickup-v0", player=player)
    assert world.success and {"clear_way", "unlock", "put_down"} <= set(player.outcomes[0].skills)
    assert len(player.agent.declarative) > 30


def test_it_fails_a_mission_that_needs_memory_if_it_has_only_its_view():
    players = BabyAI(), BabyAI(Parameters(threshold=0.1))
    worlds = [next(lab.play("BabyAI-GoToImpUnlock-v1", seed=1, player=player)) for player in players]
    assert [world.success for world in worlds] == [True, False]
