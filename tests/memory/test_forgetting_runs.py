"""Forgetting as an agent's user meets it: runs that wait, runs under way, chats and other processes."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cogloop import Agent, Memory, skill
from cogloop.cognition.events import KINDS
from cogloop.memory.forgetting import TOMBSTONE
from cogloop.memory.forgetting.redaction import CYCLE_EVENTS
from cogloop.office import assistant
from cogloop.plan import call

CARD = "BEGIN:VCARD\nFN:{}\nEMAIL:{}\nTEL:{}\nEND:VCARD\n"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def office(tmp_path, home, clock):
    root = tmp_path / "files"
    root.mkdir()
    (root / "profile.toml").write_text(
        'name = "Ida Moss"\nemail = "ida@mill.example"\ntimezone = "Europe/Oslo"\n'
    )
    cards = [
        ("Per Vinter", "pv77@mill.example", "+47 555 0181"),
        ("Una Berg", "una@mill.example", "555 0900"),
    ]
    (root / "contacts.vcf").write_text("".join(CARD.format(*card) for card in cards))
    (root / "shed.md").write_text(
        "# Shed\nThe shed padlock opens with Otter7720.\nThe ladder hangs in the barn.\n"
    )
    return lambda **options: assistant(root, home=home, now=clock.now(), **options)


def forget_elsewhere(home, words):
    with Memory(home, embedder=None) as memory:
        return memory.forget(words)


def on_disk(home, text):
    files = [file for file in home.rglob("*") if file.is_file()]
    return [file.name for file in files if text.lower().encode() in file.read_bytes().lower()]


def test_every_kind_that_a_run_is_folded_from_keeps_its_structure():
    assert {kind for kind, event in KINDS.items() if event.__module__.endswith(".events")} == CYCLE_EVENTS


@pytest.mark.parametrize("has_home", [True, False])
def test_a_waiting_run_ends_and_never_acts_on_a_tombstone(home, has_home):
    sent = []

    @skill(effect=True)
    def send(text: str) -> None:
        sent.append(text)

    agent = Agent([send], home=home if has_home else None)
    doomed, other = (agent.run(call("send", text=text)).run for text in ("the word is otter", "lunch"))
    agent.memory.forget("otter")
    assert [agent.resume(run, True).status for run in (doomed, other)] == ["declined", "done"]
    assert (sent, "otter" in repr(agent.journal.events(doomed))) == (["lunch"], False)


def test_a_run_that_is_being_stepped_ends_at_its_next_step(home):
    @skill
    def say(text: str) -> str:
        return text

    agent = Agent([say], home=home)
    run = agent.start(call("say", text=call("say", text="otter")))
    assert agent.step(run).status == "paused"
    forget_elsewhere(home, "otter")
    assert (agent.step(run).status, on_disk(home, "otter")) == ("declined", [])


def test_a_waiting_run_that_an_earlier_release_redacted_ends(home):
    shutil.copytree(Path(__file__).parents[1] / "homes" / "format-1", home)
    with closing(sqlite3.connect(home / "cogloop.db")) as old, old:
        outcomes = "SELECT number, id FROM runs JOIN events ON run = number WHERE kind = 'outcome'"
        number, run = old.execute(f"{outcomes} GROUP BY number HAVING min(data LIKE '%asked%')").fetchone()
        sql = "UPDATE events SET data = json_set(data, '$.reply', ?) WHERE run = ? AND kind = 'outcome'"
        old.execute(sql, (TOMBSTONE, number))
    assert Agent(home=home).outcome(run).status == "declined"


@pytest.mark.parametrize("word", ["rules", "goal", "approval", "send", "text", "en", "Call", "cost"])
def test_the_words_of_the_journals_own_structure_match_nothing(home, word):
    @skill(effect=True)
    def send(text: str) -> str:
        return "ok"

    agent = Agent([send], home=home)
    run = agent.run(call("send", text="lunch")).run
    agent.resume(run, True)
    before = agent.journal.events(run)
    agent.memory.forget(word)
    after = agent.journal.events(run)[: len(before)]
    for old, new in zip(before, after, strict=True):
        assert (old.kind, old.data.keys()) == (new.kind, new.data.keys())
        for name in ("status", "rung", "skill", "path", "key", "language", "source", "plan", "arguments"):
            assert old.data.get(name) == new.data.get(name)
    assert agent.outcome(run).status == "done"


@pytest.mark.parametrize("by_itself", [True, False])
def test_a_run_under_way_does_not_store_what_is_forgotten_meanwhile(home, by_itself):
    @skill
    def look_up() -> str:
        agent.memory.forget("otter7720") if by_itself else forget_elsewhere(home, "otter7720")
        return "It opens with Otter7720."

    agent = Agent([look_up], home=home)
    outcome = agent.run(call("look_up"))
    assert (outcome.status, agent.outcome(outcome.run).value) == ("done", TOMBSTONE)
    assert on_disk(home, "otter7720") == []


def test_a_contacts_details_go_from_the_runs_and_other_contacts_stay(office, home):
    agent = office()
    assert "0181" in agent.chat("who is Per Vinter?").reply
    other = agent.chat("who is Una Berg?")
    forget_elsewhere(home, "Per Vinter")
    assert [on_disk(home, detail) for detail in ("vinter", "pv77", "555 0181")] == [[], [], []]
    assert agent.outcome(other.run).reply == other.reply
    assert "0181" not in agent.chat("what is Per's number?").reply
    assert "0900" in office().chat("what is Una's number?").reply


def test_an_open_chat_drops_it_and_the_next_import_leaves_it_out(office, home, tmp_path):
    agent, file = office(), tmp_path / "files" / "shed.md"
    assert "Otter7720" in agent.chat("what opens the shed padlock?").reply
    forget_elsewhere(home, "Otter7720")
    assert "Otter7720" not in agent.chat("what opens the shed padlock?").reply
    file.write_text(file.read_text() + "The rake is broken.\n")
    later = office()
    assert "barn" in later.chat("where does the ladder hang?").reply
    assert (on_disk(home, "otter7720"), "Otter7720" in file.read_text()) == ([], True)
    later.memory.allow("otter7720")
    assert "Otter7720" in office().chat("what opens the shed padlock?").reply


def test_sent_mail_and_calendar_files_lose_it_and_keep_the_rest(office, home):
    agent = office(approve=lambda call: True)
    for words in ("Ørret7720", "lunch"):
        assert agent.chat(f"Tell Una that the word is {words}").effects
    for hour, title in ((2, "Ørret7720"), (4, "Lunch")):
        assert agent.chat(f'Book "{title}" with Una tomorrow at {hour}pm').effects
    assert not forget_elsewhere(home, "Oslo").rows.get("calendar_changes")
    assert len(forget_elsewhere(home, "ørret7720").files) == 2
    (mail,), (calendar,) = home.glob("outbox/*"), home.glob("calendar/*")
    assert ("lunch" in mail.read_text(), calendar.read_text().count("BEGIN:VEVENT")) == (True, 1)
    assert on_disk(home, "rret7720") == []
    assert "Lunch" in office().chat("what is on tomorrow?").reply


def test_forgetting_in_a_chat_erases_the_statement_and_what_it_corrected(office, home):
    agent = office()
    for line in ("my bike lock is 90417", "my bike lock is 55281", "my desk is by the window"):
        agent.database.typed_lines.add(f"remember that {line}", 10)
        agent.chat(f"remember that {line}")
    assert "55281" in agent.chat("what is my bike lock?").reply
    assert agent.chat("forget my bike lock").status == "done"
    assert on_disk(home, "90417") == on_disk(home, "55281") == []
    assert "window" in agent.chat("where is my desk?").reply
    agent.chat("remember that my bike lock is 55281")
    assert "55281" in agent.chat("what is my bike lock?").reply
