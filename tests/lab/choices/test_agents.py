import math
from dataclasses import asdict, replace
from random import Random

import numpy as np
import pytest

from cogloop import Profile
from cogloop.cognition.events import Planned
from cogloop.errors import InputError
from cogloop.lab import choices
from cogloop.lab.choices.model import replay
from cogloop.lab.choices.world import trials_in
from cogloop.memory.activation import softmax
from cogloop.memory.experience import open_utilities
from cogloop.memory.utilities import ChoiceParameters
from cogloop.store.database import Database

MODEL = choices.ARCHITECTURE


def shortened(world, trials):
    return replace(
        world, **{name: array[:trials] for name, array in asdict(world).items() if array is not None}
    )


def chances_by_the_agent(sitter, parameters):
    """From what the cycle recorded of each choice: the value of every option that it weighed."""
    planned = [
        e for outcome in sitter.outcomes for e in outcome.trace if isinstance(e, Planned) and e.situation
    ]
    values = [
        [way["learned"] + way["utility"] for way in sorted(e.considered, key=lambda w: w["plan"])]
        for e in planned
    ]
    chances = softmax(values, math.sqrt(2) * parameters["noise"])
    return (1 - parameters["lapse"]) * chances + parameters["lapse"] / chances.shape[-1]


@pytest.mark.parametrize(
    ("task", "length"),
    [
        ("two_armed", 25),
        ("iowa", 25),
        ("rlwm", 70),
        ("two_step", 20),
        *(pytest.param(task, None, marks=pytest.mark.extra) for task in choices.TASKS),
    ],
)
def test_an_agent_and_the_fast_path_agree_at_every_choice(task, length):
    rng = np.random.default_rng(1)
    world = shortened(choices.TASKS[task].world(rng), length)
    point = MODEL.start + 0.4 * rng.standard_normal(len(MODEL.free))
    parameters = dict(zip(MODEL.free, MODEL.values_at(point).tolist(), strict=True))
    sitter = choices.Sitter(world, parameters)
    trials = trials_in([world], [sitter.sit()], choices.TASKS[task].task)
    slow = chances_by_the_agent(sitter, parameters)
    np.testing.assert_allclose(replay(MODEL, point[None, None], trials).reshape(slow.shape), slow, atol=1e-4)


def test_only_an_agent_that_looks_ahead_learns_from_a_reward_that_another_way_led_to():
    def prefers_b(look_ahead):
        utilities = open_utilities(
            ChoiceParameters(noise=1, habit=1e-9, look_ahead=look_ahead), Database(None)
        )
        for first, state, reward in [
            ("a", "left", 0),
            ("b", "right", 0),
            ("a", "right", 1),
            ("a", "left", 0),
        ]:
            for situation, option in (("start", first), (state, "go")):
                utilities.chose(situation, option)
                utilities.credit(situation, option, reward, 0, None)
            utilities.rewarded(reward)
        a, b = utilities.of("start", ["a", "b"])
        return b > a

    assert prefers_b(10) and not prefers_b(0)


def test_a_lapse_overrules_every_reason_that_often():
    utilities, random = open_utilities(ChoiceParameters(noise=0.1, lapse=0.4), Database(None)), Random(0)
    worse = [np.argmax(np.add([100, 0], utilities.noises(2, random))) for _ in range(1000)]
    assert np.mean(worse) == pytest.approx(0.2, abs=0.04)


@pytest.mark.parametrize(
    ("values", "message"),
    [({"habit": 1}, "noise must be above 0"), ({"noise": 1, "lapse": 2}, "lapse must lie between")],
)
def test_a_profile_that_cannot_work_is_refused(values, message):
    with pytest.raises(InputError, match=message):
        Profile(**values)
