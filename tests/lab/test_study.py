import sys
from dataclasses import replace
from pathlib import Path

import cloudpickle
import numpy as np
import pytest

from cogloop import lab
from cogloop.errors import CogloopError, InputError
from cogloop.lab.results import estimate

EXAMPLE = Path(__file__).parents[2] / "examples/study/retention.py"


@pytest.fixture
def study():
    return lab.load(EXAMPLE)


def test_streams_differ_by_participant_seed_and_group():
    draws = [lab.Population(50, seed).uniform() for seed in (0, 1)] + [
        lab.Population(50).group("b").uniform()
    ]
    assert len(np.unique(draws)) == 150


def test_the_batch_size_does_not_change_the_result(study):
    assert (
        lab.run(replace(study, batch=7), participants=20).summary()
        == lab.run(study, participants=20).summary()
    )


def test_the_standard_error_ignores_missing_scores():
    mean, error = estimate(np.array([[1.0, np.nan], [3.0, np.nan], [np.nan, np.nan], [5.0, 2.0]]))
    assert mean.tolist() == [3.0, 2.0]
    assert error[0] == pytest.approx(2 / 3**0.5) and np.isnan(error[1])


def test_intervals_cover_the_true_mean_about_95_times_in_100(study):
    uniform = replace(study, simulate=lambda people, design: {"recall": people.uniform(8)}, parameters={})
    rows = [row for seed in range(50) for row in lab.run(uniform, participants=60, seed=seed).table()]
    assert 0.91 < np.mean([row["low"] < 0.5 < row["high"] for row in rows]) < 0.98


def test_results_are_tidy(study):
    result = lab.run(study, participants=3)
    assert result.table().columns == ["series", "presentations", "delay_s", "model", "low", "high", "human"]
    first = [
        row["score"] for row in result.by_participant() if (row["presentations"], row["delay_s"]) == (1, 15)
    ]
    assert len(first) == 3 and np.mean(first) == pytest.approx(result.table().rows[0]["model"])


def test_a_cell_with_no_score_leaves_no_rmsd(study, caplog):
    empty = replace(
        study, simulate=lambda people, design: {"recall": people.uniform(8) * np.nan}, parameters={}
    )
    result = lab.run(empty, participants=2)
    assert result.series["recall"].rmsd is None and result.loss() == np.inf
    assert "no RMSD" in caplog.text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"parameters": {"decay": 0.5, "threshold": 0, "noise": 1, "speed": 1}}, "speed"),
        ({"parameters": {"decay": 0.5, "threshold": 0}}, "noise"),
        ({"parameters": {"decay": lab.Free(2, 0, 1)}}, "'decay' must lie between 0 and 1"),
        ({"parameters": {"decay": lab.Free(1, 1, 0)}}, "'decay' needs a lower bound"),
        ({"parameters": {"decay": (0.5, 0, 1)}}, "'decay' must be a finite number"),
        ({"fit_to": ["recal"]}, "Did you mean recall"),
        ({"data": "nowhere.csv"}, "nowhere.csv"),
        ({"simulate": lambda people, design, **_: {"hits": 0}}, "column 'recall'.*simulates: hits"),
        ({"simulate": lambda people, design, **_: {"recall": [1, 2]}}, r"shape \(2,\)"),
        ({"simulate": lambda people, design, **_: design["lag"]}, "no condition 'lag'"),
        ({"simulate": lambda people, design, **_: None}, "must return a dict"),
    ],
)
def test_a_fault_in_a_study_is_named(study, changes, message):
    with pytest.raises(InputError, match=message):
        lab.run(replace(study, **changes), participants=2)


def test_a_crash_in_a_simulation_gives_its_line(study):
    with pytest.raises(CogloopError, match=r"ZeroDivisionError.*test_study.py, line \d+"):
        lab.run(replace(study, simulate=lambda people, design, **_: 1 / 0))


@pytest.mark.parametrize(
    ("source", "message"), [("x = (", "SyntaxError"), ("\ny", "line 2"), ("x = 1", "must set")]
)
def test_a_file_that_is_no_study_says_why(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(InputError, match=message):
        lab.load(tmp_path / "mine.py")


def test_a_typo_among_numeric_levels_is_named_when_the_simulation_trips_on_it(study, tmp_path):
    (tmp_path / "human.csv").write_text("presentations,delay_s,recall\n1,15,0.7\n1,6O,0.5")
    with pytest.raises(CogloopError, match="'delay_s' was read as text, because it holds '6O'"):
        lab.run(replace(study, data=tmp_path / "human.csv"))


def test_a_study_file_finds_its_data_and_modules_from_any_folder_and_on_a_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "rates.csv").write_text("delay,rate\n1,0.5\n2,0.25\n")
    (tmp_path / "halving.py").write_text("def rate(delay): return 0.5**delay")
    (tmp_path / "mine.py").write_text(
        "import halving\nfrom cogloop import lab\n"
        "def simulate(people, design): return {'rate': 0 * people.uniform(2) + halving.rate(design['delay'])}\n"
        "study = lab.Study('mine', simulate, 'rates.csv', ['delay'])"
    )
    sent = cloudpickle.dumps(lab.load(tmp_path / "mine.py"))
    del sys.modules["halving"]
    (tmp_path / "halving.py").unlink()
    assert lab.run(cloudpickle.loads(sent), participants=2).series["rate"].rmsd == 0


def test_data_in_place_of_a_study_or_of_a_path_is_explained(study):
    with pytest.raises(InputError, match=r"Name a \.py file"):
        lab.load(EXAMPLE.with_suffix(".csv"))
    with pytest.raises(InputError, match="to_csv"):
        replace(study, data={"delay_s": [1, 2]})
