"""What is forgotten leaves the office for good, while the user's files keep it."""

from datetime import timedelta
from pathlib import Path

import pytest

from cogloop.memory import Memory
from cogloop.office import assistant
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database
from tests.office.test_approvals import NOW, Desk
from tests.office.test_workspace import mail, mbox, write

GATE = "# Gate\nThe gate code is Zebra4411.\nThe bins go out on Friday.\n"
SERIES = (
    "BEGIN:VEVENT\nUID:s\nSUMMARY:Choir\nDTSTART:20310520T180000Z\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;COUNT=1\nEND:VEVENT\n"
    "BEGIN:VEVENT\nUID:s\nRECURRENCE-ID:20310520T180000Z\nDTSTART:20310521T180000Z\nLOCATION:Zebra4411\nEND:VEVENT\n"
)
HOLDING = {
    "gate.md": GATE,
    "codes.csv": "door,code\nfront,Zebra4411\nback,Otter7\n",
    "Zebra4411.txt": "named after it",
    "a.mbox": mbox(mail(1, "It is Zebra4411.\nBring a torch."), mail(2, "Fine.\n\n> It is Zebra4411.")),
    "choir.ics": SERIES,
    "guard.vcf": "BEGIN:VCARD\nFN:Gil Guard\nNOTE:Knows Zebra4411\nEND:VCARD\n",
}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.delenv("COGLOOP_SMTP", raising=False)
    desk = Desk(tmp_path)
    write(desk.root, HOLDING)
    return desk


def forget(desk, words):
    """As another process would."""
    with Memory(desk.home, embedder=None) as memory:
        memory.forget(words)


def stored(desk):
    return b"".join(path.read_bytes() for path in desk.home.rglob("*") if path.is_file()).lower()


def test_no_later_import_brings_it_back_and_the_rest_stays(desk):
    desk.open()
    forget(desk, "Zebra4411")
    assert {name: (desk.root / name).read_text() for name in HOLDING} == HOLDING
    write(desk.root, {name: text + "\n" for name, text in HOLDING.items()} | {"copy.md": GATE})
    workspace = Workspace(desk.root, Database(desk.home), NOW)
    workspace.refresh()
    assert b"zebra4411" not in stored(desk)
    assert [d.source for d in workspace.documents() if "bins" in d.text] == ["copy.md", "gate.md"]
    assert [found.body.strip() for found in workspace.search("torch")] == ["Bring a torch."]
    assert [person.name for person in workspace.people()] == ["Colm Hayes"]
    assert next(t for d in workspace.documents() for t in d.tables).rows == (("back", "Otter7"),)
    later = workspace.events(NOW + timedelta(days=3), NOW + timedelta(days=9))
    assert [(event.title, event.start.day) for event in later] == [("Choir", 21)]


def test_an_open_chat_loses_it_at_once_and_keeps_the_rest(desk):
    agent = desk.open()
    assert "Zebra4411" in agent.chat("what is the gate code?").reply
    assert "0101" in agent.chat("Colm's number").reply
    for words in ("Zebra4411", "Colm Hayes"):
        forget(desk, words)
    replies = [agent.chat(line).reply for line in ("his number", "what is the gate code?", "Colm's number")]
    assert not any(secret in reply for reply in replies for secret in ("Zebra4411", "0101"))
    assert "Friday" in agent.chat("when do the bins go out?").reply
    assert b"zebra4411" not in stored(desk)


def test_it_leaves_the_outbox_and_the_calendar_changes(desk):
    agent = desk.open(approve=lambda call: True)
    for line in (
        "email Colm that the password is Walrus9902",
        "email Colm that the ink has come",
        "send the gate document to Colm",
        'book a meeting called "Walrus9902 handover" tomorrow at 4pm',
    ):
        assert agent.chat(line).effects
    for words in ("Walrus9902", "Zebra4411"):
        forget(desk, words)
    assert "Walrus" not in agent.chat("what is on tomorrow?").reply
    desk.open()
    assert (len(list(desk.home.glob("outbox/*.eml"))), desk.attached()) == (1, [])
    assert b"walrus9902" not in stored(desk)


def test_a_file_that_holds_it_is_not_attached(desk):
    forget(desk, "Zebra4411")
    outcome = desk.open(approve=lambda call: True).chat("send the gate document to Colm")
    assert (outcome.status, desk.attached()) == ("declined", [])
    assert "had me forget" in outcome.reply


def test_what_is_forgotten_during_an_import_is_left_out_of_it(desk):
    def forget_meanwhile(done, total, source):
        if source == "work.ics":  # all the other files have been read, and none is stored yet
            forget(desk, "Zebra4411")

    desk.open(progress=forget_meanwhile)
    assert b"zebra4411" not in stored(desk)


def test_an_assistant_with_no_home_forgets_its_outbox_too(desk):
    agent = assistant(desk.root, now=NOW, approve=lambda call: True)
    sent = agent.chat("email Colm that the password is Walrus9902").value
    agent.memory.forget("Walrus9902")
    assert not Path(sent.file).exists()


def test_a_relation_in_the_profile_is_forgotten_too(desk):
    write(desk.root, {"profile.toml": 'email = "rhea@inkwell.example"\nmanager = "ada@inkwell.example"'})
    agent = desk.open()
    assert "ada@inkwell.example" in agent.chat("who is my manager?").reply
    forget(desk, "ada@inkwell.example")
    assert "ada@" not in agent.chat("who is my manager?").reply
