import io
import json
from dataclasses import replace

import numpy as np
import pytest

from cogloop import lab
from cogloop.errors import CogloopError, InputError
from cogloop.lab import choices
from cogloop.lab.choices import estimation
from cogloop.lab.choices.model import log_likelihoods, replay
from cogloop.lab.choices.world import simulate, trials_in, yoked

HERE = lab.Workers(0)
DELTA = choices.MODELS["delta_rule"].fixing(initial_value=1, stickiness=0, trace_rate=0)
OWN = """
from cogloop import lab
from cogloop.lab import choices

class Repeater(choices.Chooser):
    def start(self):
        self.last = self.table(draws=False)

    def chances(self, step):
        return choices.chances_of(self.p.stay * self.last[step.here])

    def chose(self, step):
        self.last[step.here] = 0
        self.last[step.chosen] = 1

model = choices.ChoiceModel("repeater", Repeater, {"stay": lab.Free(0, -6, 6)})
"""


def learners(people, length=150, spread=0.8):
    """Trials of people who follow the delta rule, and their true points."""
    rng, bundled = np.random.default_rng(0), choices.TASKS["four_armed"]
    worlds = [bundled.world(rng) for _ in range(people)]
    worlds = [choices.Schedule(w.pays[:length], w.blocks[:length], w.situations[:length]) for w in worlds]
    points = DELTA.start + 0.7 + spread * rng.standard_normal((people, 2))
    responses = simulate(DELTA, points, worlds, rng.random((people, length, 1)))
    return trials_in(worlds, responses, bundled.task), points


def test_an_interrupted_fit_resumes_to_the_same_answer_and_other_data_start_afresh(tmp_path, monkeypatch):
    trials, rounds, step = learners(3, length=10)[0], [], estimation._people_step

    def counted(*arguments):
        rounds.append(1)
        if len(rounds) == 12:
            raise KeyboardInterrupt
        return step(*arguments)

    def fit(trials, path=tmp_path / "checkpoint"):
        return choices.fit(trials, DELTA, rounds=12, workers=lab.Workers(0, checkpoint=path)).table().rows

    monkeypatch.setattr(estimation, "_people_step", counted)
    with pytest.raises(KeyboardInterrupt):
        fit(trials)
    resumed = fit(trials)
    assert len(rounds) == 14 and resumed == fit(trials, None)
    assert fit(replace(trials, rewards=-trials.rewards)) != resumed


def test_a_parameter_that_the_trials_cannot_show_stays_fixed():
    free = choices.fit(learners(2, length=10)[0], rounds=1, workers=HERE).model.free
    assert choices.ARCHITECTURE.free.keys() - free.keys() == {"loss_weight", "interference", "look_ahead"}


@pytest.mark.extra
def test_a_yoked_world_pays_what_the_person_found():
    trials = choices.sit("rlwm", 1)
    pays = yoked(trials, 0, np.random.default_rng(0)).pays
    assert (pays[np.arange(len(pays)), trials.responses[0, :, 0]] == trials.rewards[0]).all()


@pytest.mark.parametrize(
    ("chances", "message"),
    [(lambda self, step: self.p.missing, "failed: AttributeError"), (lambda self, step: 0.9, "a sum of 1")],
)
def test_a_faulty_model_is_named(chances, message):
    model = replace(DELTA, chooser=type("Faulty", (choices.Chooser,), {"chances": chances}))
    with pytest.raises(CogloopError, match=message):
        choices.fit(learners(2, length=3)[0], model, workers=HERE)


def test_a_parameter_can_be_fixed_only_within_its_bounds():
    with pytest.raises(InputError, match="'lapse' must lie between 0 and 1"):
        choices.ARCHITECTURE.fixing(lapse=2)


def test_a_comparison_needs_two_models_and_enough_people():
    trials = learners(2, length=3)[0]
    with pytest.raises(InputError, match="at least two models"):
        choices.compare(trials, ["orl", "orl"])
    with pytest.raises(InputError, match="2 people cannot be dealt into 3 folds"):
        choices.compare(trials, ["orl", "rlwm"])


@pytest.mark.extra
@pytest.mark.parametrize("method", ["hierarchical", "maximum-likelihood"])
def test_a_fit_finds_each_persons_parameters_and_its_intervals_hold_them(method):
    trials, points = learners(100)
    true = DELTA.values_at(points)
    found = choices.fit(trials, replace(DELTA, batch=100), method=method, rounds=30, workers=HERE)
    value, low, high = (
        found.by_participant().to_frame()[c].to_numpy().reshape(-1, 2) for c in ("value", "low", "high")
    )
    assert 0.88 <= np.mean((low < true) & (true < high)) <= 0.99
    ranks = [values.argsort(axis=0).argsort(axis=0).T for values in (value, true)]
    assert min(np.corrcoef(*pair)[0, 1] for pair in zip(*ranks, strict=True)) > 0.6
    if method == "maximum-likelihood":
        fits = log_likelihoods(replay(DELTA, np.stack([found.points, points], axis=1), trials), trials)
        at_estimate, at_truth = fits.sum(axis=(1, 2)).T
        assert (at_estimate > at_truth - 0.01).all()
    for row, typical in zip(found.table(), DELTA.values_at(DELTA.start + 0.7), strict=True):
        assert row["people_low"] < row["low"] < typical < row["high"] < row["people_high"]


@pytest.mark.extra
def test_the_model_that_made_the_data_wins_and_only_it_passes_the_predictive_check(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    trials, own = learners(24)[0], tmp_path / "own.py"
    best, worse = choices.compare(trials, [own, DELTA], folds=2, rounds=12, workers=HERE).table()
    assert worse["model"] == "repeater" and worse["behind"] > 3 * worse["error"] > best["behind"] == 0
    inside = {}
    for model in (DELTA, own):
        checked = choices.check(choices.fit(trials, model, rounds=15, workers=HERE), workers=HERE)
        inside[model] = np.mean([row["low"] <= row["human"] <= row["high"] for row in checked.table()])
    assert inside[DELTA] > 0.65 and inside[own] < 0.4
    checked.plot().savefig(io.BytesIO())


@pytest.mark.extra
@pytest.mark.parametrize("task", choices.TASKS)
def test_each_baseline_beats_guessing_in_its_task_and_can_be_checked(task):
    trials = choices.sit(task, 8)
    found = choices.fit(trials, choices.TASKS[task].baseline, rounds=8, workers=HERE)
    assert found.predict(trials).nats < 0.97 * np.log(len(trials.task.options))
    assert len(choices.check(found, replicates=2, workers=HERE).series) == 3


@pytest.mark.extra
def test_the_commands_take_a_file_and_a_model_of_ones_own(tmp_path, cogloop):
    file, own, saved = tmp_path / "raw.csv", tmp_path / "own.py", tmp_path / "fit.json"
    own.write_text(OWN)
    learners(12, length=60)[0].table().to_frame().rename(columns={"response": "key"}).to_csv(file)
    given = (file, "--column", "response=key", "--chooser", own, "--rounds", 10, "--json")
    outputs = ("--save", saved, "--plot", tmp_path / "check.png", "--csv", tmp_path / "people.csv")
    fitted = cogloop("lab", "choices", "fit", *given, *outputs, "--processes", 1)
    assert fitted.stdout == cogloop("lab", "choices", "fit", *given, "--processes", 0).stdout
    assert len(json.loads(fitted.stdout)["participants"]) == 12 and (tmp_path / "check.png").exists()
    assert "Give that model" in cogloop("lab", "predict", saved, file).stderr
    assert "nats a choice" in cogloop("lab", "predict", saved, file, "--chooser", own).stdout
    recovered = json.loads(cogloop("lab", "choices", "recover", *given, "--processes", 0).stdout)
    assert recovered["parameters"][0]["r"] > 0.7
    compared = cogloop("lab", "choices", "compare", *given, "--chooser", "delta_rule", "--processes", 0)
    assert json.loads(compared.stdout)["models"][0]["model"] == "delta_rule"
    assert "--chooser" in cogloop("lab", "choices", "fit", *given, "--model", "orl").stderr
