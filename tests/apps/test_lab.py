import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cogloop import lab

EXAMPLE = Path(__file__).parents[2] / "examples/study/retention.py"
HERE = ("--processes", 0, "--participants", 10)


def test_list_names_the_studies(cogloop):
    listed = [json.loads(line)["study"] for line in cogloop("lab", "list", "--json").stdout.splitlines()]
    assert listed == list(lab.STUDIES) and len(listed) == 15


def test_run_needs_no_extra():
    blocked = (
        "import sys; sys.modules.update(dict.fromkeys(['scipy', 'pandas', 'matplotlib', 'distributed']))"
    )
    code = f"{blocked}; from cogloop.apps.cli import main; main()"
    arguments = ["lab", "run", "spacing", "--participants", "5", "--json"]
    printed = json.loads(subprocess.check_output([sys.executable, "-c", code, *arguments]))
    [(name, series)] = printed["series"].items()
    assert (printed["study"], name) == ("spacing", "gap_days_and_recall")
    assert len(series["model"]) == len(series["human"]) == 26 and series["rmsd"] > 0


def test_the_seed_and_the_parameters_decide_the_figures(cogloop):
    def figures(*options):
        return json.loads(cogloop("lab", "run", EXAMPLE, *HERE, "--json", *options).stdout)["series"]

    assert figures() == figures()
    assert figures("--seed", 1) != figures() != figures("--set", "decay=0.3")


def test_a_sweep_writes_a_tidy_file_and_leaves_no_checkpoint(cogloop, tmp_path):
    grid = ("--vary", "decay=0.3:0.7:3", "--vary", "threshold=-2,-1")
    done = cogloop("lab", "sweep", EXAMPLE, *grid, *HERE, "--json", "--csv", tmp_path / "cells.csv")
    swept = json.loads(done.stdout)
    lowest = min(swept["points"], key=lambda point: point["loss"])
    assert swept["best"] == {"decay": lowest["decay"], "threshold": lowest["threshold"], "noise": 0.5}
    assert (tmp_path / "cells.csv").stat().st_mode & 0o777 == 0o600
    rows = list(csv.DictReader((tmp_path / "cells.csv").read_text().splitlines()))
    assert len(rows) == 6 * 8 and rows[0]["threshold"] == "-2.0"
    assert not list((tmp_path / "home/lab").iterdir())


def test_the_same_command_resumes_an_interrupted_sweep(cogloop, tmp_path, monkeypatch):
    file = Path(shutil.copytree(EXAMPLE.parent, tmp_path / "study")) / EXAMPLE.name
    stop = "    import os\n    if decay == 0.7 and os.getenv('STOP'): raise KeyboardInterrupt\n    recall ="
    file.write_text(file.read_text().replace("    recall =", stop))
    sweep = ("lab", "sweep", file, "--vary", "decay=0.3,0.5,0.7", *HERE, "--json")
    monkeypatch.setenv("STOP", "1")
    assert "again to resume" in cogloop(*sweep).stderr
    monkeypatch.delenv("STOP")
    resumed = cogloop(*sweep)
    assert "Resuming: 2 finished" in resumed.stderr
    assert resumed.stdout == cogloop(*sweep).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "fan"], "no study 'fan'"),
        (["run", "missing.py"], "no file"),
        (["run", "spacing", "--set", "decya=0.3"], "Did you mean decay"),
        (["run", "spacing", "--set", "decay=9"], "'decay' must lie between"),
        (["run", "spacing", "--set", "decay=nan"], "'decay' takes a number"),
        (["run", "spacing", "--set", "decay"], "NAME=VALUE"),
        (["run", "spacing", "--participants", 0], "--participants"),
        (["run", "spacing", "--csv", "no/such/folder.csv"], "no folder"),
        (["sweep", "spacing", "--vary", "decay=0.1:0.2"], "LOW:HIGH:COUNT"),
        (["fit", "spacing", "--hold-out", "gap_days=3"], "no gap_days '3'"),
        (["compare", "spacing"], "two models"),
    ],
)
def test_wrong_use_is_named(cogloop, arguments, message):
    done = cogloop("lab", *arguments)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


@pytest.mark.extra
def test_fit_recover_and_compare_print_their_tables(cogloop, tmp_path):
    search = (EXAMPLE, "--evaluations", 20, *HERE)
    fitted = cogloop("lab", "fit", *search, "--hold-out", "delay_s=960", "--plot", tmp_path / "fit.png")
    assert "held out" in fitted.stdout and "--set decay=" in fitted.stdout
    assert (tmp_path / "fit.png").read_bytes().startswith(b"\x89PNG")
    assert (
        len(json.loads(cogloop("lab", "recover", *search, "--repeats", 2, "--json").stdout)["repeats"]) == 4
    )
    assert (
        "retention (decay=0.1)"
        in cogloop("lab", "compare", *search, "--variant", "decay=0.1", "--json").stdout
    )
