from dataclasses import replace

import numpy as np
import pytest

from cogloop import lab
from cogloop.cognition.agent import Agent
from cogloop.lab.data import Data
from cogloop.lab.studies import alphabet_arithmetic, building_sticks
from cogloop.memory.parameters import Parameters

QUICK = [name for name in lab.STUDIES if lab.load(name).batch > 100]
TARGETS = {
    "paired_associates": {"accuracy": 0.042, "latency_s": 0.099},
    "fan_effect": 0.053,
    "alphabet_arithmetic": {"control_s": 0.071},
    "probability_matching": 0.015,
    "building_sticks": 18.1,
    "child_addition": 0.066,
    "free_recall": dict.fromkeys(["10-2", "20-1", "20-2", "40-1"], 0.06),
    "iowa_gambling": 0.03,
    "forgetting_curve": {"ebbinghaus": 0.04},
}


def assert_on_target(result):
    target = TARGETS[result.study.name]
    if isinstance(target, dict):
        assert {name: result.series[name].rmsd <= most for name, most in target.items()} == dict.fromkeys(
            target, True
        )
    else:
        assert result.loss() <= target


@pytest.mark.parametrize(
    ("name", "participants"),
    [
        ("paired_associates", 300),
        ("fan_effect", 100),
        ("probability_matching", 3000),
        ("building_sticks", 60),
        ("child_addition", 1000),
        ("free_recall", 1500),
        ("iowa_gambling", 500),
        ("forgetting_curve", 400),
    ],
)
def test_stored_parameters_match_people(name, participants):
    assert_on_target(lab.run(name, participants=participants))


@pytest.mark.extra
def test_alphabet_arithmetic_matches_people_at_full_size():
    study = lab.load("alphabet_arithmetic")
    assert_on_target(
        lab.run(replace(study, data=Data(study.design, {"control_s": study.human["control_s"]})))
    )


@pytest.mark.parametrize("name", lab.STUDIES)
def test_a_study_has_at_most_five_fitted_parameters_and_names_its_source(name):
    study = lab.load(name)
    assert len(study.free) <= 5
    assert study.name == name and study.citation and study.provenance


@pytest.mark.parametrize("name", QUICK)
def test_a_participant_is_the_same_in_a_population_of_any_size(name):
    few, more = (lab.run(name, participants=size, seed=3).scores for size in (2, 5))
    for series in few:
        np.testing.assert_array_equal(few[series], more[series][:2])


@pytest.mark.parametrize("name", QUICK)
def test_every_free_parameter_changes_the_simulation(name):
    before = lab.run(name, participants=10).table().rows
    for parameter, free in lab.load(name).free.items():
        assert lab.run(name, {parameter: free.high}, participants=10).table().rows != before, parameter


def test_gamblers_move_to_the_good_decks():
    series = lab.run("iowa_gambling", participants=1000).series
    good = series["C"].model + series["D"].model
    assert good[-1] - good[0] >= 0.07


def best_gaps(**changes):
    rows = lab.run("spacing", changes, participants=1000).table().rows
    return [
        max((row for row in rows if row["retention_days"] == days), key=lambda row: row["model"])["gap_days"]
        for days in (7, 35, 70, 350)
    ]


def test_the_best_gap_grows_with_the_retention_interval():
    gaps = best_gaps()
    assert gaps == sorted(gaps) and gaps[0] < gaps[-1]


def test_the_best_gap_shrinks_when_decay_hardly_depends_on_activation():
    assert best_gaps(spacing=0.02)[-1] < best_gaps()[-1]


def test_lists_with_no_human_figures_are_predicted_at_their_own_length():
    series = lab.run("free_recall", participants=300).summary()["series"]
    assert [len(series[name]["model"]) for name in series] == [10, 15, 20, 20, 30, 40]
    assert series["15-2"]["human"] is None and series["15-2"]["rmsd"] is None
    curve = series["30-1"]["model"]
    assert curve[0] > np.mean(curve[5:20]) < curve[-3]


@pytest.fixture
def outcomes(monkeypatch):
    seen, run = [], Agent.run
    monkeypatch.setattr(Agent, "run", lambda agent, goal: seen.append(run(agent, goal)) or seen[-1])
    return seen


def test_a_sum_is_counted_once_and_then_recalled_before_counting_ends():
    person = alphabet_arithmetic.instructed(Parameters(threshold=-5, latency_factor=0.1), count_s=0.5)
    counted, recalled = (person.trial({"letter": "C", "addend": 4, "claim": claim}) for claim in "HG")
    assert (counted.key, recalled.key) == ("false", "true")
    assert counted.seconds == pytest.approx(3 * 0.135 + 0.05 + 4 * 0.5 + 0.05 + 0.16)
    assert recalled.seconds < counted.seconds - 1.8


def test_alphabet_arithmetic_speeds_up_most_for_the_frequent_addend():
    series = lab.run("alphabet_arithmetic", participants=5).series
    control, standard, reverse = (one.model.reshape(3, 3) for one in series.values())
    assert (control[0] > control[2]).all()
    assert standard[1, 2] > reverse[1, 2] and standard[1, 0] < reverse[1, 0]


def test_a_strategy_that_fails_is_replaced_within_the_run(outcomes):
    overshot = building_sticks.participant(np.random.default_rng(0), nearness=20, history=0, noise=0.5)
    misleading = 6  # undershooting starts nearer, but cannot reach the goal
    assert not overshot[misleading]
    assert outcomes[misleading].skills[-1] == "sticks.overshoot"
    assert all(outcome.value.length == outcome.value.goal for outcome in outcomes)
