import os
import shutil
import signal
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from cogloop import lab
from cogloop.errors import CogloopError, InputError

EXAMPLE = Path(__file__).parents[2] / "examples/study/retention.py"
GRID = {"decay": [0.3, 0.4, 0.5], "threshold": [-2, -1]}


def cells(study, workers, grid=GRID):
    return lab.sweep(study, grid, participants=12, workers=workers).by_cell().rows


def test_local_processes_give_the_same_figures_as_this_one():
    study = replace(lab.load(EXAMPLE), batch=5)
    assert cells(study, lab.Workers(1)) == cells(study, lab.Workers(0))


@pytest.mark.extra
def test_a_sweep_runs_in_other_processes_by_default():
    def simulate(people, design, **_):
        return {"recall": people.uniform(8) * 0 + os.getpid()}

    assert os.getpid() not in {
        row["model"] for row in cells(replace(lab.load(EXAMPLE), simulate=simulate), None)
    }


def counting(calls, stop_after=None):
    """The example, with its calls noted by the test. A model that itself held them would be another model."""

    class Counted(lab.Study):
        def scores(self, people, values, *rest):
            if len(calls) == stop_after:
                raise KeyboardInterrupt
            calls.append(values)
            return super().scores(people, values, *rest)

    return Counted(**vars(lab.load(EXAMPLE)))


def test_an_interrupted_sweep_resumes_where_it_stopped(tmp_path):
    path, calls = tmp_path / "sweep.jsonl", []
    with pytest.raises(KeyboardInterrupt):
        cells(counting([], stop_after=4), lab.Workers(0, checkpoint=path))
    path.write_bytes(path.read_bytes()[:-20])  # as a crash in the middle of a write would leave it
    assert cells(counting(calls), lab.Workers(0, checkpoint=path)) == cells(EXAMPLE, lab.Workers(0))
    assert len(calls) == 3
    cells(counting(calls), lab.Workers(0, checkpoint=path))
    assert len(calls) == 3


@pytest.mark.extra
@pytest.mark.parametrize("method", ["evolution", "nelder-mead"])
def test_an_interrupted_fit_resumes_to_the_same_answer(tmp_path, method):
    def fit(study, path=None):
        workers = lab.Workers(0, checkpoint=path)
        return lab.fit(study, method=method, evaluations=40, participants=10, workers=workers).summary()

    whole, rest = [], []
    with pytest.raises(KeyboardInterrupt):
        fit(counting([], stop_after=15), tmp_path / "fit.jsonl")
    assert fit(counting(rest), tmp_path / "fit.jsonl") == fit(counting(whole))
    assert rest == whole[15:]


def test_a_checkpoint_is_not_used_once_the_study_has_been_edited(tmp_path):
    file = Path(shutil.copytree(EXAMPLE.parent, tmp_path / "study")) / EXAMPLE.name
    before = cells(file, lab.Workers(0, checkpoint=tmp_path / "c"))
    file.write_text(file.read_text().replace("SECONDS_APART = 20", "SECONDS_APART = 2000"))
    assert cells(file, lab.Workers(0, checkpoint=tmp_path / "c")) != before


STUDY = """
from pathlib import Path
import numpy as np
from cogloop import lab
{top}
def simulate(people, design, decay):
    {line}
    return dict(recall=np.full((len(people), len(design)), decay * factor))
study = lab.Study("s", simulate, {csv!r}, ["presentations", "delay_s"], dict(decay=0.5))
"""


@pytest.mark.parametrize(
    ("top", "line", "file", "text"),
    [
        ("import helping", "factor = helping.FACTOR", "helping.py", "FACTOR = {}"),
        (
            "from helping import Gain",
            "factor = Gain().size",
            "helping.py",
            "class Gain:\n size = property(lambda _: {})",
        ),
        ("", "from helping import gain; factor = gain()", "helping.py", "def gain(size={}): return size"),
        ("", "factor = float(Path(__file__).with_name('gain.csv').read_text())", "gain.csv", "{}"),
    ],
)
def test_a_checkpoint_is_not_used_once_what_the_study_uses_has_changed(
    tmp_path, monkeypatch, top, line, file, text
):
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    csv = str(EXAMPLE.with_suffix(".csv"))
    (tmp_path / "s.py").write_text(STUDY.format(top=top, line=line, csv=csv))
    for factor in (1, 10):
        (tmp_path / file).write_text(text.format(factor))
        found = cells(tmp_path / "s.py", lab.Workers(0, checkpoint=tmp_path / "c"), {"decay": [0.5]})
        sys.modules.pop("helping", None)
        assert found[0]["model"] == 0.5 * factor


def test_a_value_that_changes_between_two_jobs_changes_their_results():
    gain = {"size": 1}
    study = replace(
        lab.load(EXAMPLE), simulate=lambda people, design, **_: {"recall": np.full((12, 8), gain["size"])}
    )
    with lab.Workers(0) as workers:
        for gain["size"] in (1, 2):
            assert cells(study, workers)[0]["model"] == gain["size"]


def test_another_file_is_never_taken_for_a_checkpoint(tmp_path):
    (tmp_path / "thesis.txt").write_text("Chapter 1")
    with pytest.raises(InputError, match="not a checkpoint"):
        cells(EXAMPLE, lab.Workers(0, checkpoint=tmp_path / "thesis.txt"))
    assert (tmp_path / "thesis.txt").read_text() == "Chapter 1"


@pytest.mark.extra
def test_a_local_worker_that_dies_is_reported():
    with pytest.raises(CogloopError, match="worker process died"):
        cells(replace(lab.load(EXAMPLE), simulate=lambda people, design, **_: os._exit(1)), lab.Workers(1))


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


@pytest.mark.extra
def test_a_cluster_that_loses_a_worker_mid_sweep_gives_the_same_figures(cluster, tmp_path, cogloop):
    study, victim = lab.load(EXAMPLE), tmp_path / "victim"

    def simulate(people, design, **values):
        if values["decay"] == 0.4 and values["threshold"] == -1 and not victim.exists():
            victim.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return study.simulate(people, design, **values)

    found = cells(replace(study, simulate=simulate), lab.Workers(scheduler=cluster.scheduler_address))
    assert int(victim.read_text()) != os.getpid()
    assert found == cells(study, lab.Workers(0))

    fit = ("lab", "fit", EXAMPLE, "--evaluations", 20, "--participants", 10, "--json")
    remote = cogloop(*fit, "--scheduler", cluster.scheduler_address)
    assert remote.returncode == 0 and remote.stdout == cogloop(*fit, "--processes", 0).stdout


@pytest.mark.extra
def test_a_cluster_fits_choices_as_this_process_does(cluster):
    trials, model = lab.choices.sit("iowa", 4), replace(lab.choices.MODELS["orl"], batch=2)
    remote, local = (
        lab.choices.fit(trials, model, rounds=4, workers=workers).by_participant().rows
        for workers in (lab.Workers(scheduler=cluster.scheduler_address), lab.Workers(0))
    )
    assert remote == local
