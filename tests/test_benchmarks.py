"""Small versions of the benchmarks of the cycle. They check results, never times."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import steps, ticks


def test_runs_killed_at_random_repeat_and_lose_nothing():
    command = [sys.executable, "-m", "benchmarks.crashes", "--kills", "10", "--seed", "1", "--json"]
    figures = json.loads(
        subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[1], check=True).stdout
    )
    assert figures["kills"] >= 10 and figures["replies_dropped"] > 0
    assert [figures[name] for name in ("repeated", "lost", "effects_missing", "runs_not_resumed")] == [0] * 4


def test_a_step_takes_no_more_disk_as_the_history_grows():
    short, long = (steps.per_step(steps.cogloop, count, True)[1] for count in (100, 600))
    assert long < min(1.2 * short, 600)


@pytest.mark.extra
def test_workers_under_faults_repeat_and_lose_nothing():
    options = ["--faults", "12", "--runs-each", "1", "--steps-timed", "5", "--json"]
    command = [sys.executable, "-m", "benchmarks.fleet", *options]
    figures = json.loads(
        subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[1], check=True).stdout
    )
    assert [figures[name] for name in ("kills", "repeated", "lost")] == [12, 0, 0]
    assert figures["steps"] > 0 and {"scaling", "cpu_ratio"} <= figures.keys()


@pytest.mark.extra
def test_the_peers_do_the_same_work(tmp_path_factory):
    assert ticks.ours()() == ticks.theirs()() == 100
    for build in (steps.cogloop, steps.langgraph, steps.burr):
        assert build(tmp_path_factory.mktemp("steps"), 5, True)() == 5
