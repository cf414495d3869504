import os
import random
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from cogloop import limits
from cogloop.errors import InputError
from cogloop.memory import Memory
from cogloop.memory.cues import Scope, read_cue
from cogloop.office.workspace import Workspace, importer
from cogloop.office.workspace.passages import KINDS
from cogloop.store.database import Database

SAMPLE = Path(__file__).parents[2] / "scenarios" / "workspace"
MAY = datetime(2026, 5, 1, tzinfo=UTC)


def passages(workspace, words):
    """The texts of the passages that recall finds some of the words in."""
    memory = Memory(workspace.database)
    pool = memory.retrieval.gather(
        read_cue(words, MAY.date(), (), memory.entities), Scope(KINDS, workspace.id)
    )
    return [p.text for place, p in enumerate(pool.passages) if pool.features["text.coverage"][place]]


def mail(number, body="Hello", sender="ada@one.example", to="Me Myself <me@two.example>", more=""):
    return (
        f"From: {sender}\nTo: {to}\nSubject: Note {number}\nMessage-ID: <{number}@x>\n"
        f"Date: {number % 28 + 1} May 2026 10:00 +0200\n{more}\n{body}\n"
    )


def mbox(*mails):
    return "".join(f"From x@y Mon May  4 08:00:00 2026\n{text}\n" for text in mails)


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


@pytest.fixture
def opened(tmp_path):
    def open_workspace(files, name="files", database=None, now=MAY):
        workspace = Workspace(write(tmp_path / name, files), database or Database(), now)
        workspace.refresh()
        return workspace

    return open_workspace


def subjects(mails):
    return [found.subject.removeprefix("Note ") for found in mails]


def test_any_layout_is_read_and_litter_is_not(opened):
    workspace = opened(
        {
            "Local Folders/Inbox": mbox(mail(1)),
            "Local Folders/Inbox.msf": "index",
            "Maildir/cur/1777000000.M1.host:2,S": mail(2),
            "Maildir/.Sent/cur/1777000001.M1.host:2,S": mail(3, sender="me@two.example"),
            "Maildir/new/1777000002.M1.host": mail(4),
            "Maildir/tmp/1777000003.M1.host": mail(5),
            "odd/SAVED.EML": mail(6),
            "odd/export.txt": "BEGIN:VCARD\nFN:Bo\nEND:VCARD",
            "new/plan.md": "# Plan",
            "__MACOSX/._plan.md": b"\0\5",
            "~$plan.docx": b"\0",
        }
    )
    assert workspace.problems == []
    assert subjects(workspace.mail()) == ["6", "4", "3", "2", "1"]
    assert (subjects(workspace.mail(unread=True)), subjects(workspace.mail(outgoing=True))) == (["4"], ["3"])
    assert ([p.name for p in workspace.people()], [d.title for d in workspace.documents()]) == (
        ["Bo"],
        ["Plan"],
    )


def test_mail_is_selected_by_people_time_and_words(opened):
    workspace = opened(
        {
            "a.mbox": mbox(
                mail(1, "green tiles"),
                mail(2, "green door", "bo@one.example"),
                mail(3, "门禁密码", to="cy@x.example"),
            )
        }
    )
    assert subjects(workspace.mail(sender=["Ada@one.example"], oldest_first=True)) == ["1", "3"]
    assert subjects(workspace.mail(recipient=["cy@x.example"])) == ["3"]
    assert subjects(workspace.mail(person=["bo@one.example", "cy@x.example"], limit=1)) == ["3"]
    assert workspace.count_mail(since=MAY + timedelta(days=2), until=MAY + timedelta(days=3)) == 1
    assert subjects(workspace.mail(words=["green", "tile"])) == ["1"]
    assert subjects(workspace.search('green "doors" OR NEAR(')) == ["2", "1"]
    assert passages(workspace, "密码") == ["门禁密码"]


def test_a_rare_word_is_found_among_many_matches(opened):
    workspace = opened(
        {"a.mbox": mbox(mail(0, "report on herons"), *(mail(n, "report") for n in range(1, 20)))}
    )
    assert subjects(workspace.search("heron report", limit=3))[0] == "0"
    assert len(workspace.search("heron report", limit=3)) == 3


def test_copies_count_once_and_replies_join_their_thread(opened):
    replies = mail(2, more="In-Reply-To: <1@x>\n"), mail(3, more="In-Reply-To: <2@x>\n")
    workspace = opened({"all.mbox": mbox(mail(1), *replies), "1.eml": mail(1)})
    assert subjects(workspace.mail(thread="1@x")) == ["3", "2", "1"]
    (workspace.root / "1.eml").unlink()
    workspace.refresh()
    assert [found.source for found in workspace.mail()] == ["all.mbox"] * 3


def test_a_second_import_reads_only_what_changed_and_drops_what_is_gone(opened, monkeypatch):
    workspace = opened(
        {"a.mbox": mbox(mail(1), mail(2, "walnut")), "b.txt": "walnut", "c.txt": "oak", "d.txt": "ash"}
    )
    parsed = []
    for name in ("read_mail", "read_blocks"):
        reader = getattr(importer, name)
        monkeypatch.setattr(
            importer, name, lambda *a, name=name, reader=reader: parsed.append(name) or reader(*a)
        )
    workspace.refresh()
    assert parsed == []
    (workspace.root / "b.txt").unlink()
    write(workspace.root, {"a.mbox": mbox(mail(1), mail(3)), "c.txt": "birch"})
    workspace.refresh()
    assert parsed == ["read_mail", "read_blocks"]
    assert (subjects(workspace.mail()), [d.text for d in workspace.documents()]) == (
        ["3", "1"],
        ["birch", "ash"],
    )
    assert passages(workspace, "walnut oak") == []


def test_a_stopped_import_keeps_its_work_and_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(importer, "BATCH_PIECES", 4)
    workspace = Workspace(write(tmp_path, {"a.mbox": mbox(*map(mail, range(10)))}), Database())

    def stop(done, total, source):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        workspace.refresh(stop)
    assert workspace.count_mail() == 4
    workspace.refresh()
    assert workspace.count_mail() == 10


def test_workspaces_in_one_home_do_not_mix(opened, tmp_path):
    database = Database(tmp_path / "one" / "home")
    one = opened({"1.eml": mail(1, "walnut")}, "one", database)
    two = opened({"2.eml": mail(2, "walnut")}, "two", database)
    assert (subjects(one.search("walnut")), subjects(two.search("walnut")), one.problems) == (
        ["1"],
        ["2"],
        [],
    )
    assert len(passages(one, "walnut")) == 1


def test_what_cannot_be_read_is_named_each_time_and_the_rest_is_read(opened, monkeypatch, caplog):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    monkeypatch.setattr(limits, "MAIL_BYTES", 1000)
    files = {
        "big.txt": "x" * 2000,
        "bad.docx": "no",
        "bad.ics": "no",
        "bad.eml": "no",
        "a.pst": b"\0\1",
        "ok.txt": "ok",
    }
    workspace = opened(files | {"a.mbox": mbox(mail(1, "x" * 2000), mail(2))})
    os.mkfifo(workspace.root / "pipe.txt")
    (workspace.root / "dangling.txt").symlink_to("nowhere")
    (workspace.root / "loop").symlink_to(workspace.root)
    caplog.clear()
    named = {problem.partition(":")[0] for problem in workspace.refresh()}
    assert named == {*files, "a.mbox", "pipe.txt", "dangling.txt"} - {"ok.txt"}
    assert all(name in caplog.text for name in named)
    assert (subjects(workspace.mail()), len(workspace.documents())) == (["2"], 1)


def test_a_file_name_in_another_encoding(opened):
    workspace = opened({os.fsdecode("会议纪要.txt".encode("gbk")): "ok"})
    assert workspace.read(workspace.documents()[0].source) == b"ok"
    assert workspace.documents()[0].source == "会议纪要.txt"


def test_a_list_of_customers_is_no_address_book(opened):
    table = "name,email,amount\nAda,a@x.example,12"
    assert opened({"orders.csv": table}).people() == []
    assert opened({"Documents/guests.csv": "name,email\nAda,a@x.example"}, "third").people() == []
    assert len(opened({"contacts.csv": table}, "other").people()) == 1


def test_without_a_profile_the_user_and_zone_are_worked_out(opened):
    calendar = (
        "BEGIN:VCALENDAR\nX-WR-TIMEZONE:Europe/Oslo\nBEGIN:VEVENT\nDTSTART:20260504T080000Z\nEND:VEVENT"
    )
    files = {"a.mbox": mbox(mail(1), mail(2, sender="bo@one.example")), "a.ics": calendar}
    profile = opened(files, now=datetime.fromisoformat("2026-05-01T09:00+02:00")).profile
    assert (profile.name, profile.email, profile.timezone) == ("Me Myself", "me@two.example", "Europe/Oslo")
    assert opened(files, now=datetime.fromisoformat("2026-05-01T09:00+09:00")).clock.now().hour == 9


@pytest.mark.parametrize("text", ["name = Ada", 'timezone = "Mars/Olympus"', "email = 7"])
def test_a_broken_profile_is_an_error_that_names_it(opened, text):
    with pytest.raises(InputError, match=r"profile\.toml"):
        opened({"profile.toml": text})


@pytest.mark.parametrize("seed", range(2))
def test_damaged_files_never_stop_an_import_or_a_query(tmp_path, seed):
    chance, root = random.Random(seed), shutil.copytree(SAMPLE, tmp_path / "files")
    pieces = [
        b"\0",
        b"\xff",
        b"\n",
        b"\n ",
        b"=?",
        b'"',
        b";",
        b":",
        b"9999",
        b"<",
        b"--",
        b"\\",
        b"\nFrom ",
        b"=",
        b"",
    ]
    for path in sorted(root.rglob("*.*")):
        if path.suffix != ".toml":
            data = bytearray(path.read_bytes())
            for _ in range(len(data) // 150):
                at = chance.randrange(len(data))
                data[at : at + chance.randrange(4)] = chance.choice(pieces)
            path.write_bytes(data)
    workspace = Workspace(root, Database(), MAY)
    assert workspace.refresh()
    assert len(workspace.mail()) > 20
    assert workspace.events(MAY - timedelta(days=100), MAY)
    assert workspace.people() and workspace.correspondents() and passages(workspace, "the")
