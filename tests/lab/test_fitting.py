from dataclasses import replace
from pathlib import Path

import pytest

from cogloop import lab
from cogloop.errors import InputError
from cogloop.lab.data import Data
from cogloop.lab.fitting import METHODS, split

EXAMPLE = Path(__file__).parents[2] / "examples/study/retention.py"


def quick(**options):
    return {
        "method": "nelder-mead",
        "evaluations": 60,
        "participants": 40,
        "workers": lab.Workers(0),
        **options,
    }


def with_recall(study, figures):
    return replace(study, data=Data(study.design, {"recall": figures}))


def test_held_out_cells_and_series_are_kept_from_the_fit():
    fitted, held = split(lab.load("paired_associates"), {"pass": [7, "8"], "series": ["latency_s"]})
    assert {name: int(rows.sum()) for name, rows in fitted.items()} == {"accuracy": 6}
    assert {name: int(rows.sum()) for name, rows in held.items()} == {"accuracy": 2, "latency_s": 8}


@pytest.mark.parametrize(
    ("hold_out", "message"),
    [
        ({"lag": [1]}, "no condition 'lag'"),
        ({"pass": [9]}, "no pass '9'"),
        ({"pass": range(1, 9)}, "left to fit"),
    ],
)
def test_a_bad_hold_out_is_named(hold_out, message):
    with pytest.raises(InputError, match=message):
        split(lab.load("paired_associates"), hold_out)


def test_only_models_of_the_same_data_can_be_compared():
    with pytest.raises(InputError, match="same data"):
        lab.compare(["spacing", "fan_effect"])


@pytest.mark.extra
@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_the_parameters_behind_simulated_data(method):
    study = lab.load(EXAMPLE)
    made = lab.run(study, {"decay": 0.35, "threshold": -1.2}, seed=9).series["recall"].model
    found = lab.fit(with_recall(study, made), **quick(method=method, evaluations=200))
    assert found.parameters == pytest.approx({"decay": 0.35, "threshold": -1.2, "noise": 0.5}, rel=0.2)


@pytest.mark.extra
def test_a_fit_stays_within_its_bounds_and_says_when_it_touches_one():
    study = lab.load(EXAMPLE)
    narrow = replace(study, parameters={"decay": lab.Free(0.15, 0.1, 0.2), "threshold": -2.0, "noise": 0.5})
    [row] = lab.fit(narrow, **quick()).table()
    assert row["value"] == pytest.approx(0.2) and row["at_bound"]


@pytest.mark.extra
def test_held_out_figures_cannot_sway_the_fit():
    study = lab.load(EXAMPLE)
    spoiled = with_recall(study, study.human["recall"] + (study.design["delay_s"] == 960))
    clean, dirty = (lab.fit(one, hold_out={"delay_s": [960]}, **quick()) for one in (study, spoiled))
    assert clean.parameters == dirty.parameters
    assert clean.held_out_loss < 0.1 < 0.9 < dirty.held_out_loss


@pytest.mark.extra
def test_recovery_tells_a_parameter_that_matters_from_one_that_does_not():
    study = lab.load(EXAMPLE)
    idle = replace(
        study, simulate=lambda people, design, decay, **_: study.simulate(people, design, decay, -2, 0.5)
    )
    decay, threshold = lab.recover(idle, repeats=5, **quick()).table()
    assert decay["r"] > 0.95 and decay["rmse"] < 0.03
    assert threshold["rmse"] > 0.2


@pytest.mark.extra
def test_comparison_prefers_the_model_that_can_forget():
    study = lab.load(EXAMPLE)
    best, worse = lab.compare([study.fixing(decay=0.1), study], **quick()).table()
    assert (best["model"], best["free"], worse["free"]) == ("retention", 2, 1)
    assert worse["delta_bic"] > 10
