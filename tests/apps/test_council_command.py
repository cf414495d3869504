import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from cogloop import InputError
from cogloop.apps.labelled import read_labelled

EXAMPLES = Path(__file__).parents[2] / "examples"
TICKETS, LOANS = EXAMPLES / "tickets/tickets.csv", EXAMPLES / "loans/loans.yaml"


@pytest.fixture
def council(cogloop):
    def run(*arguments, stdin=""):
        done = cogloop("council", *arguments, "--json", stdin=stdin)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    assert run("train", "desk", TICKETS)[0]["labels"] == 3
    return run


def test_decide_answers_every_line_in_order_and_gives_its_best_label_even_in_doubt(council):
    first, blank, strange, last = council(
        "decide", "desk", stdin="I forgot the password\n\n🦆\r\nrefund the charge"
    )
    assert (first["decision"], first["abstained"], last["decision"]) == ("account", False, "billing")
    assert [vote["member"] for vote in first["votes"]] == ["words", "letters"]
    assert blank["abstained"] and strange["abstained"] and strange["decision"]


def test_decide_answers_a_line_before_the_next_one_comes(council):
    command = [sys.executable, "-m", "cogloop", "council", "decide", "desk", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("where is my parcel", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["decision"] == "delivery"


def test_a_doubtful_case_is_reviewed_counted_and_learned(council, cogloop):
    council("decide", "desk", "quack quack", "--peek")
    assert council("review", "desk") == []
    council("decide", "desk", "quack quack")
    (case,) = council("review", "desk")
    assert "quack quack" in cogloop("council", "review", "desk").stdout
    assert cogloop("council", "answer", "desk", case["number"], "ducks").returncode == 2
    assert council("answer", "desk", case["number"], "ducks", "--new")[0]["waiting"] == 0
    assert council("stats", "desk")[0]["accuracy"] == 0
    council("train", "desk", TICKETS, "--feedback")
    assert council("decide", "desk", "quack")[0]["decision"] == "ducks"
    assert council("delete", "desk", "--cases") == [{"router": True, "cases": 2}]
    assert council("list") == []


def test_check_exits_with_1_below_the_mark(cogloop, tmp_path):
    golden = EXAMPLES / "loans/golden.csv"
    assert cogloop("council", "check", LOANS, golden, "--at-least", 1).returncode == 0
    (tmp_path / "wrong.csv").write_text(golden.read_text().replace("boiler,approve", "boiler,refuse"))
    done = cogloop("council", "check", LOANS, tmp_path / "wrong.csv", "--at-least", 1)
    assert done.returncode == 1 and "7 of 8" in done.stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ("decide", "nobody", "x"),
        ("stats", "nobody"),
        ("decide", LOANS, " "),
        ("train", "a/b", TICKETS),
        ("train", "a", LOANS),
    ],
)
def test_bad_input_exits_with_2(cogloop, arguments):
    done = cogloop("council", *arguments)
    assert (done.returncode, done.stdout) == (2, "") and done.stderr.startswith("Error: ")


@pytest.mark.parametrize(
    "content",
    [
        'text,category\n"café, please",food\n"two\nlines",misc\n'.encode("utf-8-sig"),
        'May;;\r\n\r\nN;Category ;TEXT\r\n1;food;café, please\r\n;;\r\n2;misc;"two\r\nlines"\r\n3;;lost\r\n'.encode(
            "cp1252"
        ),
        'label\tmessage\nfood\tcafé, please\nlabel\tmessage\nmisc\t"two\nlines"'.encode("utf-16"),
        '{"text": "café, please", "category": "food"}\n{"text": "two\\nlines", "category": "misc"}'.encode(),
    ],
)
def test_a_table_is_read_as_people_export_it(tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content)
    assert read_labelled(tmp_path / "t.csv", print) == [("café, please", "food"), ("two\nlines", "misc")]


def test_spare_cells_are_text_or_a_note_as_the_known_labels_show_and_are_otherwise_refused(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("text,category,\nsoup, food ,\ntea, please,food\ncake,food,check this\n")
    assert read_labelled(path, print) == [("soup", "food"), ("tea, please", "food"), ("cake", "food")]
    path.write_text("text,category,note\nsoup,food,\ntea, please,food,\nnail,tool,,\n")
    assert read_labelled(path, print) == [("soup", "food"), ("tea, please", "food"), ("nail", "tool")]
    path.write_text("text,category\nsoup,food\ntea,milk,sugar\n")
    with pytest.raises(InputError, match="starts 'tea' has more cells"):
        read_labelled(path, print)


def test_a_label_is_one_with_spaces_or_underscores(tmp_path):
    (tmp_path / "t.csv").write_text("text,category\na,lost_key\nb,Lost key\nc,lost_key\n")
    assert {label for _, label in read_labelled(tmp_path / "t.csv", print)} == {"lost_key"}


def test_a_case_that_is_nested_too_deeply_does_not_end_the_stream(council):
    deep, after = council("decide", "desk", stdin='{"a":' * 300 + "1" + "}" * 300 + "\nrefund the charge")
    assert "too deeply" in deep["reason"] and after["decision"] == "billing"


def test_what_was_skipped_or_merged_is_reported(tmp_path):
    (tmp_path / "t.csv").write_text("Betreff,Team\na,Sales\nb,sales\nc,Sales\nd,\n")
    told = []
    assert {label for _, label in read_labelled(tmp_path / "t.csv", told.append, "betreff", "team")} == {
        "Sales"
    }
    assert "skipped 1 of 4 rows" in told[0] and "read sales as Sales" in told[1]
    with pytest.raises(InputError, match=r"has: Betreff, Team.*--text"):
        read_labelled(tmp_path / "t.csv", print)


@pytest.mark.parametrize(
    ("script", "lines"),
    [
        (
            "tickets/desk.py",
            ["Emergency", "Ready to send from billing", "Held for delivery", "waits for a person"],
        ),
        ("loans/decide.py", ["sound: approve", "veto by compliance", "for a person to review"]),
    ],
)
def test_the_examples_run_with_no_model(capsys, script, lines):
    runpy.run_path(str(EXAMPLES / script))["main"]()
    printed = capsys.readouterr().out
    assert [line for line in lines if line not in printed] == []
