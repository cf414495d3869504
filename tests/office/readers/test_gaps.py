"""What could not be read is told in answers and by `cogloop doctor`."""

import json

import pytest
from click.testing import CliRunner

from cogloop.apps.commands.doctor import command
from cogloop.office import assistant
from tests.office.readers.files import lines, pdf
from tests.office.readers.test_calendars import calendar
from tests.office.readers.test_mail import HEAD, MIXED
from tests.office.readers.test_pdf import SCAN
from tests.office.test_bounds import opened
from tests.office.test_workspace import MAY, write

FILES = {
    "lease.pdf": pdf(lines("The deposit for the workshop is 900 pounds."), SCAN),
    "insurance-policy.pdf": pdf(lines("Secret"), password="x"),
    "gate.txt": "The gate code is 4471.",
    "holiday.jpg": b"\xff\xd8\0",
    "team.ics": calendar("SUMMARY:Audit\nDTSTART:soon", "SUMMARY:Choir\nDTSTART:20260604T100000"),
}


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return write(tmp_path_factory.mktemp("files"), FILES), tmp_path_factory.mktemp("home")


@pytest.mark.parametrize(
    ("question", "note"),
    [
        ("how much is the deposit for the workshop?", "scanned pages of lease.pdf"),
        ("what is the excess on the insurance policy?", "insurance-policy.pdf, which is encrypted"),
        ("am I free tomorrow at 3pm?", "could not read all of team.ics"),
        ("what is the gate code?", ""),
    ],
)
def test_an_answer_names_the_gap_that_it_may_depend_on(folders, monkeypatch, question, note):
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "none")
    agent = assistant(folders[0], now=MAY)
    said = agent.chat(question).reply.partition("\nNote: ")[2]
    agent.close()
    assert (note in said, bool(said)) == (True, bool(note))


def test_a_series_that_repeats_too_often_is_said_to_be_past_a_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "none")
    files = {"pings.ics": calendar("SUMMARY:Ping\nDTSTART:20200101T100000\nRRULE:FREQ=MINUTELY")}
    agent = assistant(write(tmp_path, files), now=MAY)
    assert "pings.ics, which is past a limit" in agent.chat("am I free tomorrow at 3pm?").reply
    agent.close()


def test_doctor_lists_what_was_not_read(folders):
    root, home = folders
    for more in (["--workspace", str(root)], []):
        output = CliRunner().invoke(command, ["--home", str(home), "--json", *more]).stdout
        rows = [row for row in map(json.loads, output.splitlines()) if row["item"] == "file"]
        assert {row["detail"].partition(":")[0] for row in rows} == FILES.keys() - {"gate.txt"}


def test_files_are_read_again_when_the_readers_change(tmp_path, monkeypatch):
    root = write(tmp_path / "files", {"fee.md": "Fee: ~~10~~12"})
    with monkeypatch.context() as older:
        older.setattr("cogloop.office.workspace.workspace.READERS_VERSION", 0)
        older.setattr("cogloop.office.workspace.importer.read_blocks", lambda data, *_: [data.decode()])
        assert "10" in opened(root, tmp_path / "home").documents()[0].text
    assert opened(root, tmp_path / "home").documents()[0].text == "Fee: 12"


def test_mails_with_one_id_and_time_are_copies_only_if_they_say_the_same(tmp_path):
    def notice(code, footer=""):
        parts = f"{MIXED}\n{footer}\n--b\nContent-Type: text/plain; name=code.txt\n\n{code}\n--b--\n"
        return f"Message-ID: <a@x>\n{HEAD.decode()}{parts}"

    workspace = opened(
        write(tmp_path, {"1.eml": notice(11), "2.eml": notice(22), "3.eml": notice(11, "A list")})
    )
    found = {mail.attachments[0].text: workspace.attachments(mail)[0].data for mail in workspace.mail()}
    assert (workspace.count_mail(), found) == (2, {"11": b"11", "22": b"22"})
