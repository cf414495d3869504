import json
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from cogloop import InputError, lab
from cogloop.apps.commands.lab import command
from cogloop.lab.worlds.spaces import situation_of


class Scripted:
    """Gives these rewards, and then ends in one way or the other."""

    action_space = observation_space = None

    def __init__(self, rewards, terminates=True, info=None):
        self.rewards, self.terminates, self.info = list(rewards), terminates, info or {}

    def reset(self, seed):
        print("hello")
        return seed, {}

    def step(self, action):
        reward = self.rewards.pop(0)
        last = not self.rewards
        return 0, reward, last and self.terminates, last and not self.terminates, self.info

    def close(self):
        pass


def to_the_end(world):
    while not world.over:
        world.step(0)


@pytest.mark.parametrize(
    ("environment", "success"),
    [
        (Scripted([0, 0, 1]), True),
        (Scripted([0, 0, 0]), False),
        (Scripted([-1, -1, -1]), True),
        (Scripted([-1, -1, -100]), False),
        (Scripted([-1, -1, -1], terminates=False), False),
        (Scripted([1, 1, 1]), False),
        (Scripted([1, 1, 1], terminates=False), True),
        (Scripted([0, 5], info={"is_success": False}), False),
    ],
)
def test_success_is_read_from_the_rewards(environment, success):
    assert [world.success for world in lab.play(lambda: environment, player=to_the_end)] == [success]


def test_each_episode_has_the_next_seed_and_prints_to_standard_error(capsys):
    worlds = list(lab.play(lambda: Scripted([0, 1]), 2, seed=7, player=to_the_end))
    assert [(world.seed, world.actions) for world in worlds] == [(7, [0, 0]), (8, [0, 0])]
    assert capsys.readouterr() == ("", "hello\nhello\n")
    with pytest.raises(InputError, match="over"):
        worlds[0].step(0)


def played(*arguments):
    result = CliRunner().invoke(command, ["play", *map(str, arguments), "--json"], catch_exceptions=False)
    return [
        json.loads(line, object_hook=lambda x: SimpleNamespace(**x)) for line in result.stdout.splitlines()
    ]


@pytest.mark.extra
def test_a_world_is_learned_and_its_actions_replay(tmp_path):
    import gymnasium

    episodes = played(
        "CliffWalking-v1", "--episodes", 200, "--draw", tmp_path / "a.gif", "--plot", tmp_path / "a.png"
    )
    assert episodes[0].steps > 100 and min(episode.steps for episode in episodes[-20:]) <= 15
    environment = gymnasium.make("CliffWalking-v1")
    environment.reset(seed=episodes[-1].seed)
    assert (
        [environment.step(action)[2] for action in episodes[-1].actions][-1] is episodes[-1].success is True
    )
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF") and (tmp_path / "a.png").exists()


@pytest.mark.extra
@pytest.mark.parametrize("name", ["Blackjack-v1", "CartPole-v1", "Pendulum-v1", "MiniGrid-Empty-5x5-v0"])
def test_worlds_with_other_spaces_are_played(name):
    assert [len(episode.actions) > 0 for episode in played(name, "--episodes", 2)] == [True, True]


@pytest.mark.parametrize(("low", "high"), [(10, 100), (-1, 1), (0, 0.006), (-np.inf, np.inf)])
def test_a_continuous_observation_is_cut_into_six_ranges_whatever_its_scale(low, high):
    space = SimpleNamespace(low=np.array([low], float), high=np.array([high], float))
    values = np.linspace(max(low, -3), 3 if high == np.inf else high, 60)
    assert len({situation_of(np.array([value]), space) for value in values}) == 6


@pytest.mark.extra
def test_only_a_home_that_is_named_keeps_what_was_learned(tmp_path, monkeypatch):
    monkeypatch.setenv("COGLOOP_HOME", str(tmp_path / "usual"))
    assert played("FrozenLake-v1") == played("FrozenLake-v1") and not (tmp_path / "usual").exists()
    kept = ["FrozenLake-v1", "--episodes", 5, "--home", tmp_path / "kept"]
    assert played(*kept) != played(*kept)
