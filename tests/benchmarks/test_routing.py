from pathlib import Path

import pytest

from benchmarks import routing


@pytest.fixture
def data(tmp_path):
    (tmp_path / "train.csv").write_bytes(
        (Path(__file__).parents[2] / "examples/tickets/tickets.csv").read_bytes()
    )
    (tmp_path / "test.csv").write_text("text,category\nwhere is my parcel,delivery\nmy password,weather\n")
    return tmp_path


def test_a_wrong_decision_counts_against_the_council_and_its_members(data):
    figures = routing.measure(data)
    assert (figures["accuracy"], figures["best_member"], figures["coverage"][-1]["accuracy"]) == (0.5,) * 3


def test_the_curve_takes_the_most_confident_cases_first():
    assert list(routing.curve([(0.2, False), (0.9, True)])) == [1, 0.5]


@pytest.mark.extra
def test_the_plot_is_drawn(data):
    routing.measure(data, ["none"], data / "plot.png")
    assert (data / "plot.png").read_bytes().startswith(b"\x89PNG")
