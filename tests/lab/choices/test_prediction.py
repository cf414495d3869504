import json
import math
import subprocess
import sys

import pytest

from cogloop.errors import InputError
from cogloop.lab import choices

TWO_STEP = """participant,trial,response,state,common,response2,reward
4,1,0,0,1,1,1
9,1,1,0,0,0,0
4,2,,,,,
4,3,1,,,,0
9,2,1,1,1,1,1
4,4,1,1,1,0,0
4,5,0,1,0,0,1
4,6,1,1,1,0,1
"""


@pytest.fixture
def predict(tmp_path):
    def predict(task, text):
        (tmp_path / "trials.csv").write_text(text)
        return list(choices.load_fit(task).predict(tmp_path / "trials.csv").records())

    return predict


def test_each_answered_row_gets_chances_in_the_order_of_the_file(predict):
    records = predict("two_step", TWO_STEP)
    rows = [(4, 1, True), (9, 1, True), (4, 3, False), (9, 2, True), (4, 4, True), (4, 5, True), (4, 6, True)]
    assert [(one["participant"], one["trial"], "p2" in one) for one in records] == rows
    for chances in (one[key] for one in records for key in ("p", "p2") if key in one):
        assert list(chances) == ["0", "1"] and min(chances.values()) > 0
        assert sum(chances.values()) == pytest.approx(1)


def test_a_prediction_owes_nothing_to_its_own_outcome_to_later_rows_or_to_other_people(predict):
    [whole] = [one for one in predict("two_step", TWO_STEP) if one["trial"] == 5]
    before = "".join(line for line in TWO_STEP.splitlines(True)[:7] if not line.startswith("9"))
    assert predict("two_step", before + "4,5,0,1,0,1,0\n")[-1] == whole
    assert predict("two_step", before + "4,5,1,0,0,1,0\n")[-1]["p"] == whole["p"]


def test_one_row_is_enough_and_responses_keep_the_spelling_of_the_file(predict):
    [record] = predict("four_armed", "participant,trial,response,reward\n3,1,2.0,40\n")
    assert list(record["p"]) == ["1.0", "2.0", "3.0", "4.0"]
    assert predict("four_armed", "participant,trial,response,reward\n3,1,,\n") == []


def test_two_people_with_opposite_ways_are_each_predicted_to_keep_theirs(predict):
    rows = [f"{who},{n},{deck},50,0\n" for n in range(24) for who, deck in ((1, 3), (2, n % 4 + 1))]
    *_, stayer, cycler = predict("iowa", "participant,trial,response,win,loss\n" + "".join(rows))
    assert stayer["p"]["3"] > 0.8 and cycler["p"]["4"] > 0.6


def test_a_key_that_was_right_for_a_picture_is_expected_only_in_its_block(predict):
    text = "participant,trial,block,stimulus,response,reward\n1,1,1,1,3,1\n1,2,1,2,1,0\n1,3,1,1,3,1\n1,4,2,1,3,1\n"
    *_, same_block, next_block = predict("rlwm", text)
    assert same_block["p"]["3"] > 0.8 > 0.5 > next_block["p"]["3"]


def test_every_stored_population_is_of_the_one_mechanism():
    for name, bundled in choices.TASKS.items():
        stored = choices.load_fit(name)
        assert (
            stored.task == bundled.task
            and stored.model.parameters.keys() == choices.ARCHITECTURE.parameters.keys()
        )
        assert stored.model.free.items() <= choices.ARCHITECTURE.free.items()


@pytest.mark.parametrize("text", ["", "[]", '{"chooser": "Architecture", "model": "m", "parameters": 1}'])
def test_a_file_that_is_no_fit_is_refused(tmp_path, text):
    (tmp_path / "fit.json").write_text(text)
    with pytest.raises(InputError, match="not a saved fit"):
        choices.load_fit(tmp_path / "fit.json")


@pytest.mark.extra
@pytest.mark.parametrize("task", choices.TASKS)
def test_the_command_predicts_agents_with_numpy_alone(task, tmp_path, cogloop):
    file = tmp_path / "agents.csv"
    assert cogloop("lab", "choices", "simulate", task, file, "--participants", 4, "--agents").returncode == 0
    blocked = (
        "import sys; sys.modules.update(dict.fromkeys(['scipy', 'pandas', 'matplotlib', 'distributed']))"
    )
    command = [
        sys.executable,
        "-c",
        f"{blocked}; from cogloop.apps.cli import main; main()",
        "lab",
        "predict",
    ]
    records = map(json.loads, subprocess.check_output([*command, task, file, "--json"]).splitlines())
    trials = choices.read_trials(file, choices.TASKS[task].task)
    nats = [
        -math.log(one["p"][str(row["response"])]) for one, row in zip(records, trials.table(), strict=True)
    ]
    assert sum(nats) / len(nats) < math.log(len(trials.task.options))
