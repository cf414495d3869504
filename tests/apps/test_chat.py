import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from cogloop.apps.dialogues import OfficeDialogue
from cogloop.apps.options import Common
from cogloop.apps.repl import Import, Repl
from cogloop.cognition.agent import Agent
from tests.memory.conftest import Hashing

SEND = "email Ada Quill that the keys are here"
KEYS = {"run", "status", "reply", "sources", "effects", "ticks", "skills", "model_calls"}


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "files"
    root.mkdir()
    (root / "profile.toml").write_text('name = "Me"\nemail = "me@two.example"\ntimezone = "Europe/Oslo"')
    (root / "a.vcf").write_text("BEGIN:VCARD\nFN:Ada Quill\nEMAIL:ada@one.example\nEND:VCARD")
    (root / "gate.txt").write_text("Gate\nThe gate code is 4471\x1b]0;title\x07.")
    return root


@pytest.fixture
def chat(cogloop, root):
    def turns(*lines, options=()):
        result = cogloop("chat", "--json", "--workspace", root, *options, stdin="\n".join(lines) + "\n")
        assert result.returncode == 0
        return [json.loads(line) for line in result.stdout.splitlines()]

    return turns


@pytest.fixture
def dialogue(root, tmp_path):
    return OfficeDialogue(Common(tmp_path / "home", None, (), False), root, approved=True)


def outbox():
    return list(Path(os.environ["COGLOOP_HOME"], "outbox").glob("*.eml"))


def test_a_pipe_finishes_embedding_first_and_loads_no_model_if_nothing_is_new(chat, monkeypatch):
    embedder = Hashing()
    monkeypatch.setattr("cogloop.models.retrieval.default_embedder", lambda english: embedder)
    chat("hello")
    assert any("gate code" in text for text in embedder.seen)
    embedder.seen.clear()
    chat("hello")
    assert embedder.seen == []


def test_every_line_gets_one_object(chat, root):
    (root / "bad.docx").write_text("no")
    lines = [
        "",
        "x" * 30_000,
        "/nope",
        "/why",
        "what is the gate code?",
        "/why",
        "/skills",
        "/memory",
        "/files",
    ]
    turns = chat(*lines)
    assert [turn.keys() for turn in turns] == [KEYS] * len(lines)
    assert [turn["status"] for turn in turns] == ["declined"] * 4 + ["done"] * 5
    assert ("4471" in turns[4]["reply"], turns[4]["sources"]) == (True, ["gate.txt"])
    assert (
        "tick 1" in turns[5]["reply"] and "send_mail" in turns[6]["reply"] and "bad.docx" in turns[8]["reply"]
    )


def test_an_effect_is_previewed_approved_and_undone(chat):
    asked, sent, undone, again = chat(SEND, "yes", "/undo", "/undo")
    assert (asked["status"], asked["effects"]) == ("asked", [])
    assert (
        "ada@one.example" in asked["reply"]
        and "keys are here" in asked["reply"]
        and "outside" in asked["reply"]
    )
    assert [effect["to"] for effect in sent["effects"]] == [["ada@one.example"]]
    assert (undone["status"], again["status"], outbox()) == ("done", "declined", [])


def test_no_leaves_nothing_behind(chat):
    assert (chat(SEND, "no")[1]["status"], outbox()) == ("declined", [])


def test_commands_answer_in_the_language_of_the_last_request(chat):
    assert "撤销" in chat("大门的密码是多少？", "/help")[1]["reply"]


@pytest.mark.parametrize("fault", [RuntimeError, KeyboardInterrupt])
def test_a_turn_that_breaks_still_reports_its_effect(dialogue, monkeypatch, fault):
    dialogue.prepare()
    whole = Agent.chat

    def broken(agent, text, **options):
        whole(agent, text, **options)
        raise fault

    monkeypatch.setattr(Agent, "chat", broken)
    try:
        turn = dialogue.turn(SEND)
    except KeyboardInterrupt:
        turn = dialogue.cut_off("Stopped.")
    assert (turn["status"], [Path(effect["file"]) for effect in turn["effects"]]) == ("failed", outbox())
    assert "already happened" in turn["reply"]


def test_files_reads_what_was_added_during_the_dialogue(dialogue, root):
    dialogue.prepare()
    assert dialogue.turn("what is the boathouse code?")["sources"] != ["boat.txt"]
    (root / "boat.txt").write_text("Boathouse\nThe boathouse code is 9902.")
    dialogue.turn("/files")
    assert "9902" in dialogue.turn("what is the boathouse code?")["reply"]


@pytest.mark.parametrize(
    ("text", "folder", "message"),
    [(" ", "", "empty"), ("hello", "nowhere", "does not exist"), ("hello", "a.vcf", "not a folder")],
)
def test_wrong_use_gets_one_message(cogloop, root, text, folder, message):
    result = cogloop("ask", text, "--workspace", root / folder, "--json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_ask_answers_with_its_source_and_no_escape_sequence(cogloop, root):
    result = cogloop("ask", "what is the gate code?", "--workspace", root)
    assert result.returncode == 0
    assert "4471" in result.stdout and "gate.txt" in result.stdout and "\x1b" not in result.stdout


def test_a_reply_comes_before_the_next_line_even_after_bad_bytes(root):
    command = [sys.executable, "-m", "cogloop", "chat", "--json", "--workspace", root]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for line in (b"\xff\xfe\0 what\rnow\r\n", b"what is the gate code?\n"):
            process.stdin.write(line)
            turn = json.loads(process.stdout.readline())
    assert "4471" in turn["reply"]


def test_the_repl_previews_an_approved_effect_and_keeps_its_history(dialogue, capsys):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(f"half a line\x03{SEND}\r\x04")
        Repl(dialogue).run()
    shown = capsys.readouterr().out
    assert "not delivered" in shown and "keys are here" in shown and len(outbox()) == 1
    assert dialogue.workspace.database.typed_lines.latest() == [SEND]


def test_an_import_in_the_background_can_be_stopped(dialogue, monkeypatch):
    refresh, go = dialogue.workspace.refresh, threading.Event()
    monkeypatch.setattr(dialogue.workspace, "refresh", lambda *a, **k: go.wait() and refresh(*a, **k))
    reading = Import(dialogue, embeds=False)
    assert reading.status
    reading.stop()
    go.set()
    reading.wait()
    assert (reading.complete, reading.status, dialogue.workspace.documents()) == (False, "", [])


def test_a_bare_exit_leaves_the_repl(dialogue):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(f"Exit\r{SEND}\r\x04")
        Repl(dialogue).run()
    assert dialogue.agent.journal.runs() == []
