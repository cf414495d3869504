"""Small versions of the benchmarks of the cycle. They check results, never times."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import population, retrieval, steps, ticks
from benchmarks.planning import competition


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
    assert ticks.ours()() == ticks.theirs(subsymbolic=True)() == ticks.theirs(subsymbolic=False)() == 100
    for build in (steps.cogloop, steps.langgraph, steps.langgraph_delta, steps.burr):
        assert build(tmp_path_factory.mktemp("steps"), 5, True)() == 5


@pytest.mark.extra
def test_langgraph_is_also_measured_storing_only_what_is_new():
    whole, delta = (steps.per_step(build, 150, True)[1] for build in (steps.langgraph, steps.langgraph_delta))
    assert delta < whole / 3


@pytest.mark.extra
def test_memories_and_populations_agree_with_pyactup():
    """Each benchmark raises an error if its two sides come to different results."""
    for optimized in (False, True):
        assert [row["filter"] for row in retrieval.compare(200, "uniform", optimized)] == ["none", "1 in 10"]
    assert population.measure(20)["largest_accuracy_difference"] < 0.2


@pytest.mark.extra
def test_every_search_of_pyperplan_gets_the_same_problem(tmp_path):
    (folder := tmp_path / "lamps").mkdir()
    action = "(:action light :parameters (?x) :precondition (dark ?x) :effect (and (lit ?x) (not (dark ?x))))"
    (folder / "domain.pddl").write_text(f"(define (domain lamps) (:predicates (dark ?x) (lit ?x)) {action})")
    problem = "(:objects a b) (:init (dark a) (dark b)) (:goal (and (lit a) (lit b)))"
    (folder / "task1.pddl").write_text(f"(define (problem two) (:domain lamps) {problem})")
    rows = competition.beside_pyperplan(tmp_path)["competition"]
    assert {row["peer"] for row in rows} == competition.PEERS.keys()
    assert {(row["solved"], row["peer_solved"], row["steps_ratio"]) for row in rows} == {(1, 1, 1)}
