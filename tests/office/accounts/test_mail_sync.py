import logging
import subprocess
import sys

import pytest

from benchmarks.servers import HOST, PASSWORD, PASSWORD_VARIABLE
from cogloop import limits
from cogloop.memory import Memory
from cogloop.office.accounts import mailbox

pytestmark = pytest.mark.extra


def synced(workspace):
    """Each mail's folder, by its subject."""
    assert workspace.refresh() == []
    return {mail.subject: mail.source.split("/", 3)[3].rpartition("/")[0] for mail in workspace.mail()}


def downloads(workspace):
    read = set()
    workspace.refresh(lambda done, total, source: read.add(source))
    return len(read - {""})


@pytest.fixture(params=["CONDSTORE", "no CONDSTORE"])
def any_server(request, monkeypatch):
    from imapclient import IMAPClient

    has = IMAPClient.has_capability
    monkeypatch.setattr(
        IMAPClient, "has_capability", lambda c, name: f"no {name}" != request.param and has(c, name)
    )


def test_it_follows_arrivals_moves_deletions_and_flags_and_marks_nothing_read(user, any_server):
    user.imap.create_folder("项目.曙光")
    for subject in ("Stays", "Moves", "Goes", "Binned"):
        user.receive(subject)
    user.receive("Read", flags=[b"\\Seen"])
    workspace = user.add("imap")
    assert (downloads(workspace), downloads(workspace)) == (5, 0)
    assert len(user.uids("INBOX", "UNSEEN")) == workspace.count_mail(unread=True) == 4
    stays, moves, goes, binned, read = user.uids("INBOX")
    user.imap.add_flags([stays], [b"\\Seen"])
    user.imap.remove_flags([read], [b"\\Seen"])
    assert downloads(workspace) == 0
    assert [mail.unread for mail in workspace.search("stays") + workspace.search("read")] == [False, True]
    user.imap.move([moves], "项目.曙光")
    user.imap.move([binned], "Wastebasket")
    user.imap.delete_messages([goes])
    user.receive("Mine", folder="Outgoing")
    assert downloads(workspace) == 2
    assert synced(workspace) == {"Stays": "INBOX", "Read": "INBOX", "Moves": "项目/曙光", "Mine": "Outgoing"}
    assert "Mine" in [mail.subject for mail in workspace.mail(outgoing=True)]
    user.imap.rename_folder("项目.曙光", "Done")
    assert synced(workspace)["Moves"] == "Done" and workspace.count_mail() == 4


def test_a_folder_with_a_new_uidvalidity_is_read_again(user):
    workspace = user.add("imap")
    for subject in ("Before", "After"):
        user.imap.create_folder("Boats")
        user.receive(subject, folder="Boats")
        assert synced(workspace) == {subject: "Boats"}
        assert user.uids("Boats") == [1]
        user.imap.unselect_folder()
        user.imap.delete_folder("Boats")


def test_a_large_folder_is_listed_in_parts(user, monkeypatch):
    monkeypatch.setattr(mailbox, "_SEARCHED_AT_ONCE", 2)
    for number in range(5):
        user.receive(f"N{number}")
    assert len(synced(user.add("imap"))) == 5


def test_a_dropped_line_is_one_line_and_the_next_sync_goes_on(user, line_to, monkeypatch):
    monkeypatch.setattr(mailbox, "BATCH_PIECES", 2)
    for number in range(8):
        user.receive(f"N{number}", "word " * 4000)
    line = line_to(user.servers.imaps_port)
    workspace = user.add("imap", imap=f"{HOST}:{line.port}")
    line.bytes_left = 100_000
    assert workspace.refresh() == [f"work is not up to date: The connection to {HOST} was lost"]
    assert [mail.subject for mail in workspace.search("N7")] == ["N7"] and workspace.count_mail() == 4
    line.bytes_left = float("inf")
    assert (downloads(workspace), workspace.count_mail(), workspace.problems) == (4, 8, [])


def test_a_kill_loses_no_mail_that_was_moving(user):
    user.imap.create_folder("Later")
    user.receive("Moving")
    workspace = user.add("imap")
    workspace.refresh()
    user.imap.move(user.uids("INBOX"), "Later")
    program = (
        "import os, sys; from cogloop.office.workspace import Workspace; from cogloop.store.database import Database\n"
        "Workspace(sys.argv[1], Database(sys.argv[2])).refresh(lambda *_: os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", program, user.root, user.home]).returncode == -9
    assert [mail.subject for mail in workspace.mail()] == ["Moving"]
    assert synced(workspace) == {"Moving": "Later"}


def test_a_wrong_password_is_one_line_loses_nothing_and_is_not_tried_again_unasked(user, monkeypatch):
    user.receive("Kept")
    user.add("imap").refresh()
    monkeypatch.setenv(PASSWORD_VARIABLE, "stale")
    workspace = user.workspace()
    [problem] = workspace.refresh()
    assert f"{HOST} refused the password of {user.email}" in problem and "stale" not in problem
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    workspace.sync(retry=False)
    assert (list(workspace.accounts.faults), workspace.count_mail()) == (["work"], 1)
    assert synced(workspace) == {"Kept": "INBOX"}


def test_starttls_and_a_token_work_and_no_secret_or_mail_is_logged(user, caplog):
    caplog.set_level(logging.DEBUG)
    user.receive("Marmalade")
    caplog.clear()
    assert synced(user.add("imap", imap=f"imap://{HOST}:{user.servers.imap_port}", oauth=True))
    assert "Marmalade" not in caplog.text and PASSWORD not in caplog.text and "XOAUTH2" not in caplog.text
    assert PASSWORD.encode() not in user.stored_bytes()


def test_what_is_forgotten_stays_forgotten_and_stays_on_the_server(user):
    user.imap.create_folder("Old")
    user.receive("Door", "The code is Walrus9902.\n\nBring the ladder.")
    workspace = user.add("imap")
    workspace.refresh()
    Memory(workspace.database).forget("Walrus9902")
    for folder in ("INBOX", "Old"):
        assert synced(workspace) == {"Door": folder}
        assert [mail.body.strip() for mail in workspace.mail()] == ["Bring the ladder."]
        assert b"walrus9902" not in user.stored_bytes().lower()
        user.imap.move(user.uids("INBOX"), "Old") if folder == "INBOX" else None
    assert user.uids("Old", "BODY", "Walrus9902")
    Memory(workspace.database).forget(user.email)
    assert workspace.accounts.named("work")


def test_a_mail_past_the_limit_is_named_once_and_not_fetched(user, monkeypatch):
    monkeypatch.setattr(limits, "MAIL_BYTES", 1000)
    user.receive("Huge", "x" * 2000)
    workspace = user.add("imap")
    [problem] = workspace.refresh()
    assert problem.startswith("imap://work/INBOX/") and "larger than" in problem
    assert (downloads(workspace), workspace.problems) == (0, [problem])


def test_the_client_names_itself_before_it_opens_a_folder(user, monkeypatch):
    """NetEase demands that."""
    from imapclient import IMAPClient

    calls, workspace = [], user.add("imap")
    for name in ("login", "id_", "select_folder"):
        real = getattr(IMAPClient, name)
        monkeypatch.setattr(IMAPClient, name, lambda *a, n=name, f=real, **k: calls.append(n) or f(*a, **k))
    workspace.refresh()
    assert calls[:3] == ["login", "id_", "select_folder"]


def test_of_gmails_labels_only_all_mail_is_read(user, monkeypatch):
    user.imap.create_folder("Everything")
    user.receive("Twice")
    for subject in ("Twice", "Archived"):
        user.receive(subject, folder="Everything")
    user.receive("Unfinished", folder="Everything", flags=[b"\\Draft"])
    workspace = user.add("imap")
    assert synced(workspace) == {"Twice": "INBOX"}
    monkeypatch.setattr("cogloop.office.accounts.imap.is_gmail", lambda client: True)
    assert synced(workspace) == {"Twice": "Everything", "Archived": "Everything"}
