from dataclasses import replace
from pathlib import Path

import numpy as np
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


def lines(tmp_path, text, simulate, **free):
    """A study without noise, whose condition is n."""
    (tmp_path / "means.csv").write_text(text)

    def everyone(people, design, **values):
        return {name: np.tile(row, (len(people), 1)) for name, row in simulate(design["n"], **values).items()}

    parameters = {name: lab.Free(*numbers) for name, numbers in free.items()}
    return lab.Study("lines", everyone, tmp_path / "means.csv", ["n"], parameters, participants=1)


def parabola(tmp_path, figures):
    text = "n,y\n" + "".join(f"{n},{y}\n" for n, y in enumerate(figures, 1))
    return lines(
        tmp_path, text, lambda n, a, b, c: {"y": a + b * n + c * n**2}, **dict.fromkeys("abc", (0, -3, 3))
    )


def timed(tmp_path, per_second):
    rows = [(1, 0.452, 0.95), (2, 0.497, 0.9), (3, 0.555, 0.85), (4, 0.598, 0.8)]
    return lines(
        tmp_path,
        "n,accuracy,time\n" + "".join(f"{n},{right},{time * per_second:g}\n" for n, time, right in rows),
        lambda n, step, slip: {"time": (0.4 + step * n) * per_second, "accuracy": 1 - slip * n},
        step=(0.03, 0, 0.1),
        slip=(0.15, 0, 0.25),
    )


def test_the_loss_does_not_depend_on_the_unit_of_a_measure(tmp_path):
    assert lab.run(timed(tmp_path, 1000)).loss() == pytest.approx(lab.run(timed(tmp_path, 1)).loss())


@pytest.mark.parametrize("figures", [[1.1, 1.9, 3.2], [1.1, 1.9, 3.2, 3.9]])
def test_a_model_that_could_fit_anything_is_not_ranked_by_its_fit(tmp_path, figures):
    study = parabola(tmp_path, figures)
    with pytest.raises(InputError, match="3 free parameters, too many"):
        lab.compare([study, study.fixing(c=0)])


@pytest.mark.extra
def test_held_out_cells_rank_a_line_above_the_parabola_through_its_noise(tmp_path):
    study = parabola(tmp_path, [1.1, 1.9, 3.2, 3.9, 5.1])
    line, curve = lab.compare(
        [study, study.fixing(c=0)], hold_out={"n": [4, 5]}, **quick(evaluations=400)
    ).table()
    assert (line["free"], curve["bic"]) == (2, None) and curve["loss"] < line["loss"]


@pytest.mark.extra
def test_proportions_are_fitted_beside_milliseconds(tmp_path):
    found = lab.fit(timed(tmp_path, 1000), workers=lab.Workers(0))
    assert found.parameters == pytest.approx({"step": 0.05, "slip": 0.05}, abs=0.002)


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
