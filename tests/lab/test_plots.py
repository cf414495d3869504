import io
from dataclasses import replace

import pytest

from cogloop import Agent, SimulatedClock, lab, plan, skill
from cogloop.errors import InputError
from cogloop.memory.chunks import DeclarativeMemory


@skill
def greet() -> str:
    return "hello"


@pytest.fixture
def log():
    agent = Agent([greet], clock=SimulatedClock(), without=["memory"])
    log = lab.SkillLog(agent)
    for _ in range(2):
        agent.run(plan.call("greet"))
    log.stop()
    agent.run(plan.call("greet"))
    return log


def test_a_skill_log_follows_the_estimate_until_it_is_stopped(log):
    rows = [(row["run"], row["success"], row["called"]) for row in log.table() if row["skill"] == "greet"]
    assert rows == [(0, 1 / 2, False), (1, 2 / 3, True), (2, 3 / 4, True)]


def test_there_is_no_plot_of_a_chunk_that_was_never_learned():
    with pytest.raises(InputError, match="has learned"):
        lab.activation_over_time(DeclarativeMemory(), [{"word": "absent"}])


@pytest.mark.extra
def test_skill_learning_draws_the_estimates(log):
    [line] = lab.skill_learning(log).axes[0].lines
    assert list(line.get_ydata()) == [1 / 2, 2 / 3, 3 / 4]


@pytest.mark.extra
def test_activation_falls_between_uses_and_labels_stay_text():
    memory = DeclarativeMemory()
    for _ in range(2):
        memory.learn({"price": r"$\frac$"})
        memory.clock.sleep(50)
    figure = lab.activation_over_time(memory)
    figure.savefig(io.BytesIO())
    levels = figure.axes[0].lines[0].get_ydata()
    assert (levels[1:] > levels[:-1]).sum() == 1
    assert levels[-1] == pytest.approx(memory.explain()[0].base_level)


@pytest.mark.extra
def test_each_series_gets_a_panel_with_the_model_and_people():
    result = lab.run("fan_effect", participants=5)
    targets, _ = lab.model_against_human(result).axes
    model, people = (line.get_ydata().tolist() for line in targets.lines[:2])
    assert model == result.series["target_latency_s"].model[:3].tolist()
    assert people == [1.111, 1.174, 1.222]


@pytest.mark.extra
def test_the_axis_is_the_finest_condition_unless_another_is_chosen():
    spacing = lab.load("spacing")
    result = lab.run(replace(spacing, conditions=spacing.conditions[::-1]), participants=5)
    assert lab.model_against_human(result).axes[0].get_xlabel() == "gap_days"
    assert lab.model_against_human(result, x="retention_days").axes[0].get_xlabel() == "retention_days"
    with pytest.raises(InputError, match="Did you mean gap_days"):
        lab.model_against_human(result, x="gap_day")
