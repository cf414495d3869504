"""A home from every released storage format opens, whole."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from cogloop.skills.councils import load_council
from tests.homes import make


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name)
def home(request, tmp_path):
    home = Path(shutil.copytree(request.param, tmp_path / "home"))
    with closing(sqlite3.connect(home / "cogloop.db")) as connection, connection:
        connection.execute("UPDATE workspaces SET root = ?", (bytes((tmp_path / "exports").resolve()),))
    return home


def test_there_is_a_stored_home():
    assert (Path(__file__).parent / "format-1" / "cogloop.db").is_file()


def test_runs_can_be_read_resumed_and_undone(home):
    agent = make.agent(home)
    finished, waiting, stepped = agent.journal.runs()[:3]
    assert agent.outcome(finished).effects[0].arguments == {"parcel": make.Parcel(number=1, sent=make.NOW)}
    assert agent.rollback(finished).effects == []
    assert agent.resume(waiting, True).value == 2
    assert agent.resume(stepped).value == make.Tally(seen=[0, 1, 2])
    assert all(str(agent.outcome(run).trace) for run in agent.journal.runs())


def test_memories_and_what_was_learned_are_there(home):
    agent = make.agent(home)
    assert agent.memory.recall("釉", kind="message")[0].episode.id == "note"
    assert agent.memory.facts.get("阿达", "desk").value == "9"
    assert agent.memory.facts.get("阿达", "desk", as_of=datetime(2026, 2, 1, tzinfo=UTC)).value == "4"
    assert agent.memory.similar("recall parcel 1")[0].episode.status == "done"
    assert agent.procedural.estimate("find_parcel").mean > 0.7
    assert agent.run("where is box 8").value.number == 8


def test_the_assistant_has_its_facts_routines_changes_and_waiting_approval(home):
    helper = make.office(home.parent)
    waiting = [run for run in helper.journal.runs() if "ink is late" in helper.outcome(run).reply]
    assert len(helper.resume(waiting[0], True).effects) == 1
    assert len(list((home / "outbox").glob("*.eml"))) == 2
    assert "7731" in helper.chat("what is my bicycle lock code?").reply
    assert "15:00" in helper.chat("what is on tomorrow?").reply
    assert "proofs are ready" in helper.chat("proofs").reply


def test_councils_keep_their_queue_record_and_router(home):
    council = make.council(home)
    assert len(council.waiting()) == 1
    assert council.weights()["unsure"] < 1
    assert load_council("desk", home).decide("another invoice").decision == "bills"
