import io
import json
import shlex
import sys
import threading

import keyring
import pytest
from keyring.backend import KeyringBackend

from benchmarks.servers import HOST, PASSWORD, PASSWORD_VARIABLE
from cogloop.apps import background_sync
from cogloop.apps.cli import main
from cogloop.apps.dialogues import OfficeDialogue
from cogloop.apps.options import Common

pytestmark = pytest.mark.extra


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.entries = {}

    def get_password(self, service, name):
        return self.entries.get((service, name))

    def set_password(self, service, name, password):
        self.entries[service, name] = password

    def delete_password(self, service, name):
        del self.entries[service, name]


@pytest.fixture
def cogloop(user, capsys, monkeypatch):
    def run(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main([*shlex.split(line), "--home", str(user.home)])
        return ended.value.code, *capsys.readouterr()

    return run


def adding(user, server="imap", *, trusted=True):
    settings = user.servers.settings(user.email)
    line = f"account add work --email {user.email} --{server} {getattr(settings, server)}"
    return f"{line} --ca {settings.authorities}" if trusted else line


def test_an_account_is_added_with_the_keyring_used_without_a_folder_and_removed(user, cogloop, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", ring := MemoryKeyring())
    user.receive("Boathouse", "The door code for the boathouse is 58213.")
    code, said, _ = cogloop(adding(user), f"{PASSWORD}\n")
    assert (code, list(ring.entries.values())) == (0, [PASSWORD]) and "INBOX, Outgoing" in said
    [listed] = map(json.loads, cogloop("account list --json")[1].splitlines())
    assert (listed["name"], listed["password"], bool(listed["synced"])) == ("work", "the keyring", True)
    assert PASSWORD.encode() not in user.stored_bytes() and b"58213" in user.stored_bytes()
    assert "ada@mill.example" in cogloop('ask "what is Ada Quill\'s email address?"')[1]
    assert cogloop("account remove work")[:2] == (0, "Removed work.\n")
    assert (ring.entries, cogloop("account list --json")[1], len(user.uids("INBOX"))) == ({}, "", 1)
    assert b"58213" not in user.stored_bytes()
    assert cogloop("account remove work")[0] == 2


def test_a_command_gives_the_password_but_may_not_hold_it(user, cogloop, tmp_path):
    (tmp_path / "secret").write_text(f"{PASSWORD}\nnotes\n")
    code, _, error = cogloop(f"{adding(user)} --password-command 'echo {PASSWORD}'")
    assert code == 2 and "must not hold the password" in error
    assert cogloop(f"{adding(user)} --password-command 'cat {tmp_path}/secret'")[0] == 0
    assert PASSWORD.encode() not in user.stored_bytes()


@pytest.mark.parametrize("server", ["imap", "smtp", "caldav", "carddav"])
@pytest.mark.parametrize(("fault", "words"), [("password", "refused the"), ("certificate", "is not trusted")])
def test_a_wrong_password_or_certificate_is_one_line_and_adds_nothing(
    user, cogloop, monkeypatch, server, fault, words
):
    if fault == "password":
        monkeypatch.setenv(PASSWORD_VARIABLE, "mistyped")
    line = adding(user, server, trusted=fault != "certificate")
    code, _, error = cogloop(f"{line} --password-env {PASSWORD_VARIABLE}")
    assert (code, error.count("\n")) == (1, 1) and words in error and "mistyped" not in error
    assert cogloop("account list --json")[1] == ""


def test_a_chat_gets_new_mail_by_itself_and_offline_says_how_old_its_mail_is(user, line_to, monkeypatch):
    class Pause:
        """Holds the background thread between two syncs."""

        waiting, going = threading.Semaphore(0), threading.Semaphore(0)

        def sleep(self, seconds):
            self.waiting.release()
            self.going.acquire()

        def one_more_sync(self):
            self.going.release()
            assert self.waiting.acquire(timeout=120)

    monkeypatch.setattr(background_sync, "time", pause := Pause())
    line = line_to(user.servers.imaps_port)
    user.add("imap", imap=f"{HOST}:{line.port}")
    dialogue = OfficeDialogue(Common(user.home, None, (), True), user.root, False)
    dialogue.prepare()
    dialogue.keep_in_sync()
    assert pause.waiting.acquire(timeout=120)
    user.receive("Boathouse")
    pause.one_more_sync()
    reply = dialogue.turn("what is Ada Quill's email address?")["reply"]
    assert "ada@mill.example" in reply and "is from" not in reply
    line.bytes_left = 0
    pause.one_more_sync()
    reply = dialogue.turn("what is Ada Quill's email address?")["reply"]
    assert "ada@mill.example" in reply and "What I have of the account work is from 2026-06-10" in reply
