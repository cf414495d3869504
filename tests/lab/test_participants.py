import numpy as np
import pytest

from cogloop import lab
from cogloop.lab.studies import stroop, tower_of_london

WITH_A_FAST_PATH = [name for name in lab.STUDIES if lab.load(name, agents=True) is not lab.load(name)]
SIGNATURES = {"stroop": 1, "task_switching": 2, "recent_probes": 1, "tower_of_london": 3}
"""The cell that is slower than the first."""


def test_a_response_time_is_the_sum_of_what_the_modules_did():
    person = stroop.instructed()
    response = person.trial({"word": "red in blue ink"})
    spans = person.outcome_of_trial.trace.timeline().rows
    assert response.key == "b"
    assert [span["module"] for span in spans[1::2]] == ["vision", "memory", "memory", "hands"]
    assert response.seconds == pytest.approx(sum(span["end"] - span["start"] for span in spans))


def test_a_trial_is_timed_from_its_last_onset_and_lasts_its_time():
    person = stroop.instructed()
    assert person.trial({"word": "red in red ink"}, onsets={"word": 3}, seconds=10).seconds < 1
    assert person.clock.time() == pytest.approx(10)


def test_the_word_slows_the_ink_only_by_spreading_activation():
    def seconds(strength, word):
        return stroop.instructed(0, strength).trial({"word": f"{word} in red ink"}).seconds

    assert seconds(1.45, "red") < seconds(1.45, "blue") == seconds(0, "blue") == seconds(0, "red")


def test_looking_further_ahead_solves_a_problem_that_needs_a_detour():
    def solved(span):
        person = tower_of_london.instructed(1.0, span, 0.0, np.random.default_rng(0))
        return tower_of_london.attempt(person, ("rbg", "", ""), 3)[1]

    assert solved(30) and not solved(1)


def test_the_agents_of_the_fan_effect_take_the_times_of_the_fast_path():
    fast, agents = (lab.run(lab.load("fan_effect", agents), participants=1) for agents in (False, True))
    np.testing.assert_allclose(agents.series["target_latency_s"].model, fast.series["target_latency_s"].model)


@pytest.mark.extra
@pytest.mark.parametrize("name", WITH_A_FAST_PATH)
def test_the_fast_path_agrees_with_the_agents(name):
    """In each series, the agents' means lie as near the fast path's as those of so small a sample would."""
    slow = lab.load(name, agents=True)
    size = max(2, slow.participants // 4)
    fast, agents = lab.run(name, participants=400).scores, lab.run(slow, participants=size).scores
    for series, scores in fast.items():
        scored = np.isfinite(scores).any(axis=0)
        scores, own = scores[:, scored], agents[series][:, scored]
        errors = np.nanmean(own, axis=0) - np.nanmean(scores, axis=0)
        expected = np.sqrt(np.nanvar(scores, axis=0).mean() / size)
        assert np.sqrt(np.mean(errors**2)) <= 2 * expected + 1e-9, series


@pytest.mark.extra
@pytest.mark.parametrize(("name", "slower"), SIGNATURES.items())
def test_times_and_errors_are_like_peoples(name, slower):
    series = lab.run(name, workers=lab.Workers()).series
    times, accuracies = series["rt_s"], series["accuracy"]
    assert np.abs(times.model / times.human - 1).mean() <= 0.08
    assert np.abs(accuracies.model - accuracies.human).mean() <= 0.05
    assert 0.5 <= (times.model[slower] - times.model[0]) / (times.human[slower] - times.human[0]) <= 2


@pytest.mark.parametrize("name", [*SIGNATURES, "simon"])
def test_a_speeded_task_has_at_most_three_parameters_of_its_own(name):
    assert len(lab.load(name).parameters) <= 3
