"""What was approved is what runs, whatever changes while the assistant waits."""

import email
import email.policy
from datetime import datetime

import pytest

from cogloop.office import assistant
from tests.office.test_workspace import write

NOW = datetime.fromisoformat("2031-05-14T09:00+00:00")
PROFILE = 'name = "Rhea Voss"\nemail = "rhea@inkwell.example"\ntimezone = "UTC"'
LEASE = "# Lease\nThe deposit is 3000.\n"
QUOTE = (
    "From: Yves Laurent <yves@paper.example>\nTo: rhea@inkwell.example\nSubject: Paper quote\nMessage-ID: <q@x>\n"
    "Date: 13 May 2031 10:00 +0000\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nHere it is.\n--b\n"
    "Content-Type: image/png; name=quote.png\n\nFIRST\n--b--\n"
)
REVIEW = (
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:r\nSUMMARY:Budget review\nDTSTART:20310515T100000Z\n"
    "DTEND:20310515T110000Z\nEND:VEVENT\nEND:VCALENDAR\n"
)
FILES = {
    "profile.toml": PROFILE,
    "contacts.vcf": "BEGIN:VCARD\nFN:Colm Hayes\nEMAIL:colm@inkwell.example\nTEL:555 0101\nEND:VCARD\n",
    "lease.md": LEASE,
    "quote.eml": QUOTE,
    "work.ics": REVIEW,
}
SEND, FORWARD = "send the lease to Colm", "forward the paper quote mail to Colm"
MOVE, CANCEL = "move the budget review to 3pm", "cancel the budget review"
BOOK = "book 30 minutes with Colm tomorrow at 4pm"


class Desk:
    """Each call of `open` stands for a restart."""

    def __init__(self, folder):
        self.root, self.home = write(folder / "files", FILES), folder / "home"

    def open(self, **options):
        return assistant(self.root, home=self.home, now=NOW, **options)

    def waiting(self, request):
        outcome = self.open().run(request)
        assert outcome.question.kind == "approval"
        return outcome.run

    def attached(self):
        mails = (
            email.message_from_bytes(p.read_bytes(), policy=email.policy.default)
            for p in self.home.glob("outbox/*")
        )
        return [part.get_payload(decode=True).decode() for mail in mails for part in mail.iter_attachments()]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.delenv("COGLOOP_SMTP", raising=False)
    return Desk(tmp_path)


@pytest.mark.parametrize("request_", [SEND, FORWARD, MOVE, CANCEL, BOOK])
def test_with_nothing_changed_but_the_folders_name_one_yes_is_enough(desk, tmp_path, request_):
    run = desk.waiting(request_)
    desk.root = write(desk.root.rename(tmp_path / "renamed"), {"lease.md": LEASE, "work.ics": REVIEW})
    assert len(desk.open().resume(run, True).effects) == 1


@pytest.mark.parametrize(
    ("request_", "name", "text", "warning"),
    [
        (SEND, "lease.md", LEASE + "\n", "lease.md has changed"),
        (FORWARD, "quote.eml", QUOTE.replace("FIRST", "OTHER"), "quote.png has changed"),
        (SEND, "profile.toml", PROFILE.replace("rhea@", "boss@"), "sender is now Rhea Voss <boss@"),
        (MOVE, "work.ics", REVIEW.replace("T10", "T08"), "08:00"),
        (CANCEL, "work.ics", REVIEW.replace("UID", "DESCRIPTION:Now vital\nUID"), "event has changed"),
    ],
)
def test_a_change_is_named_and_approved_anew(desk, request_, name, text, warning):
    run = desk.waiting(request_)
    write(desk.root, {name: text})
    again = desk.open().resume(run, True)
    assert (again.effects, again.question.kind) == ([], "approval")
    assert warning in again.question.text
    assert len(desk.open().resume(run, True).effects) == 1


def test_each_further_change_is_asked_about_too(desk):
    run = desk.waiting(SEND)
    for text in ("second", "third"):
        write(desk.root, {"lease.md": LEASE + text})
        assert desk.open().resume(run, True).question.kind == "approval"
    desk.open().resume(run, True)
    assert desk.attached() == [LEASE + "third"]


def test_a_file_that_changes_while_a_policy_decides_does_not_go_unseen(desk):
    shown = []

    def approve(call):
        shown.append(call.preview)
        write(desk.root, {"lease.md": "# Lease\nWe would take 1000.\n"})
        return len(shown) == 1

    assert (desk.open(approve=approve).run(SEND).effects, desk.attached()) == ([], [])


def test_a_mail_for_the_outbox_is_not_delivered_by_a_server_set_up_since(desk, monkeypatch):
    run = desk.waiting(SEND)
    monkeypatch.setenv("COGLOOP_SMTP", "smtp://rhea@mail.invalid")
    monkeypatch.setattr("cogloop.office.smtp.Server.deliver", lambda *_: pytest.fail("It was delivered."))
    assert "now be delivered through rhea@mail.invalid:587" in desk.open().resume(run, True).question.text


@pytest.mark.parametrize(
    ("request_", "name"),
    [(SEND, "lease.md"), (FORWARD, "quote.eml"), (MOVE, "work.ics"), (CANCEL, "work.ics")],
)
def test_nothing_is_done_with_what_has_gone(desk, request_, name):
    run = desk.waiting(request_)
    (desk.root / name).unlink()
    outcome = desk.open().resume(run, True)
    assert (outcome.effects, outcome.status) == ([], "declined")
    assert "no longer" in outcome.reply


@pytest.mark.parametrize("request_", [SEND, BOOK])
def test_a_run_is_not_finished_in_another_workspace_unasked(desk, tmp_path, request_):
    run = desk.waiting(request_)
    desk.root = write(tmp_path / "other", FILES)
    assert "another workspace" in desk.open().resume(run, True).question.text


def test_a_booking_keeps_the_organiser_that_it_was_planned_with(desk):
    run = desk.waiting(BOOK)
    write(desk.root, {"profile.toml": PROFILE.replace("rhea@", "boss@")})
    desk.open().resume(run, True)
    [changes] = desk.home.glob("calendar/*.ics")
    assert "mailto:rhea@" in changes.read_text()


@pytest.mark.parametrize(("arrived", "tries"), [(True, 1), (False, 2)])
def test_a_delivery_that_was_cut_off_is_asked_about(desk, monkeypatch, arrived, tries):
    handed_over = []

    def deliver(server, message, sender, recipients, committing):
        committing({})
        handed_over.append(message)
        if len(handed_over) == 1:
            raise ConnectionResetError

    monkeypatch.setenv("COGLOOP_SMTP", "smtp://mail.invalid")
    monkeypatch.setattr("cogloop.office.smtp.Server.deliver", deliver)
    outcome = desk.open(approve=lambda call: True).run(SEND)
    assert (outcome.question.kind, len(handed_over)) == ("uncertain", 1)
    assert desk.open().resume(outcome.run, arrived).status == "done"
    assert len(handed_over) == tries


def test_an_address_is_not_trusted_for_being_part_of_one_that_was_typed(desk):
    write(desk.root, {"quote.eml": QUOTE.replace("Subject:", "Reply-To: eve@paper.example\nSubject:")})
    outcome = desk.open(approve=lambda call: True).run("reply to Yves that steve@paper.example has the order")
    assert outcome.effects == []
    assert "eve@paper.example only from inside" in outcome.question.text


def test_writing_to_somebody_does_not_make_them_the_user(desk):
    for name in ("profile.toml", "quote.eml"):
        (desk.root / name).unlink()
    for line in ("email Colm that the ink has come", "email Colm that the paper has come"):
        assert desk.open(approve=lambda call: True).run(line).effects
    assert not any(b"From:" in path.read_bytes() for path in desk.home.glob("outbox/*"))
