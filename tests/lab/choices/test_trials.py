import numpy as np
import pytest

from cogloop import limits
from cogloop.errors import InputError
from cogloop.lab import choices

CLEAN = "participant,trial,response,reward\n7,1,left,0.5\n7,2,right,-1.5\n7,3,,\n7,4,left,0\n8,1,right,2.5\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **layout):
        (tmp_path / "trials.csv").write_text(text, encoding)
        return choices.read_trials(tmp_path / "trials.csv", choices.ChoiceTask(**layout))

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        ("".join(f"{n or ''},{line}" for n, line in enumerate(CLEAN.splitlines(True))), "utf-8"),
        (CLEAN.replace(",", ";").replace(".", ","), "utf-16"),
        (
            "Pilot study\n\n" + CLEAN.replace("participant", "Participant").replace(",,", ",NA,NA"),
            "utf-8-sig",
        ),
        (
            "participant,trial,response,reward\n7,4,left,0\n8,1,right,2.5\n7,2,right,-1.5\n7,1,left,0.5\n",
            "utf-8",
        ),
    ],
)
def test_a_file_as_people_save_it_gives_the_trials_of_the_clean_one(read, text, encoding):
    trials = read(text, encoding)
    assert (trials.people, trials.task.options, trials.task.unit) == ([7, 8], ("left", "right"), 1.5)
    assert trials.responses[..., 0].tolist() == [[0, 1, 0], [1, -1, -1]]
    np.testing.assert_allclose(trials.rewards * 1.5, [[0.5, -1.5, 0], [2.5, np.nan, np.nan]])


def test_trials_may_be_numbered_within_blocks_whose_stimuli_are_new(read):
    text = "participant,game,trial,picture,response,reward\nP1,2,1,cat,1,1\nP1,1,2,cat,2,0\nP1,1,1,cat,1,0\n"
    trials = read(text, block="game", stimulus="picture")
    assert (trials.situations.ravel().tolist(), trials.rewards.tolist()) == ([0, 0, 1], [[0, 0, 1]])


def test_a_loss_is_one_with_either_sign(read):
    text = "participant,trial,response,reward,loss\n1,1,1,100,-250\n1,2,2,100,250\n1,3,2,50,\n"
    assert read(text, loss="loss", unit=1).rewards.tolist() == [[-150, -150, 50]]


def test_participants_whose_names_are_the_same_number_stay_apart(read):
    assert read("participant,trial,response,reward\n1.1,1,a,1\n1.10,1,b,1\n").people == ["1.1", "1.10"]


@pytest.mark.parametrize(
    ("text", "layout", "message"),
    [
        (CLEAN, {"block": "game"}, "no column 'game'"),
        (
            CLEAN,
            {"options": ["left", "up"]},
            "line 3: the column 'response' holds 'right', and the responses are",
        ),
        (CLEAN.replace("-1.5", "lots"), {}, "line 3: the column 'reward' holds 'lots'"),
        (CLEAN.replace("7,4", "7,2"), {}, "lines 3 and 5 are both trial 2 of participant 7"),
        (CLEAN.replace("7,4", "NaN,4"), {}, "line 5: the column 'participant' is empty"),
        (CLEAN.replace("right", "left"), {}, "from 2 to 30 different responses"),
        (CLEAN, {"state": "trial"}, "state goes with response2"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, layout, message):
    with pytest.raises(InputError, match=message):
        read(text, **layout)


def test_too_many_situations_are_refused_by_the_name_of_the_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "CHOICE_SITUATIONS", 2)
    with pytest.raises(InputError, match="CHOICE_SITUATIONS"):
        read("participant,trial,b,response,reward\n1,1,1,1,0\n1,2,2,2,0\n1,3,3,1,0\n", block="b")
