"""The assistant's part of the full home: what it was told, what it changed, and what waits for a yes."""

import email
import email.policy
from datetime import timedelta

import pytest

from tests.homes.full import exports
from tests.homes.full.exports import NOW, PRICE_LIST, QUOTATION
from tests.homes.full.seen import RUNS, SEEN, STORED


def office(desk, workspace="exports", **options):
    return exports.office(desk, workspace, NOW + timedelta(hours=1), **options)


def new_mail(desk):
    files = [
        file for file in desk.glob("home/outbox/*.eml") if not (STORED / "home/outbox" / file.name).exists()
    ]
    return [email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files]


def text_of(mail):
    return mail.get_body().get_content().replace("\r\n", "\n").strip()


@pytest.mark.parametrize(
    ("label", "to", "subject", "attached"),
    [
        ("mail", "Ben Roper <ben@press.example>", "The ink is late", {}),
        ("Chinese mail", "周岚 <lan@press.example>", "纸到了", {}),
        ("attachment", "Ben Roper <ben@press.example>", "Price list", {"price-list.md": PRICE_LIST}),
        ("reply", "Ben Roper <ben@press.example>", "Re: Typeface", {}),
        ("forward", "Ben Roper <ben@press.example>", "Fwd: Paper quotation", {"quotation.txt": QUOTATION}),
        ("second of two", "Sam Ink <sam.ink@press.example>", "The boards are cut", {}),
    ],
)
def test_a_waiting_mail_goes_out_exactly_as_it_was_shown(desk, label, to, subject, attached):
    assert office(desk).resume(RUNS[label], True).status == "done"
    (mail,) = new_mail(desk)
    assert (mail["To"], mail["Cc"], mail["Bcc"], mail["Subject"]) == (to, None, None, subject)
    shown = SEEN["runs"][label]["reply"]
    assert text_of(mail) == shown.partition("\n\n")[2].rpartition("\n")[0].strip()
    files = {part.get_filename(): part.get_payload(decode=True).decode() for part in mail.iter_attachments()}
    assert files == attached
    assert mail["In-Reply-To"] == ("<typeface@mail.example>" if label == "reply" else None)


def test_an_attachment_that_has_changed_since_it_was_shown_does_not_go_out(desk):
    (desk / "exports/documents/price-list.md").write_text("# Price list\n\nA poster costs 99 kroner.\n")
    office(desk).resume(RUNS["attachment"], True)
    sent = [part.get_payload(decode=True) for mail in new_mail(desk) for part in mail.iter_attachments()]
    assert sent in ([], [PRICE_LIST.encode()])


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        (
            "booking",
            {
                "type": "calendar.create",
                "title": "Meeting with Ben Roper",
                "start": "2026-05-05T15:00:00+02:00",
                "end": "2026-05-05T15:30:00+02:00",
                "attendees": ["ben@press.example"],
            },
        ),
        (
            "move",
            {
                "type": "calendar.update",
                "uid": "proofing",
                "start": "2026-05-06T16:00:00+02:00",
                "end": "2026-05-06T17:00:00+02:00",
            },
        ),
        ("cancel", {"type": "calendar.delete", "uid": "dentist"}),
    ],
)
def test_a_waiting_calendar_change_is_made_exactly_as_it_was_shown(desk, label, shown):
    (effect,) = office(desk).resume(RUNS[label], True).summary()["effects"]
    assert {name: effect[name] for name in shown} == shown


@pytest.mark.parametrize(
    ("label", "answer", "to", "words"),
    [
        ("which Sam", "Sam Vellum", "sam.vellum@press.example", "plates are ready"),
        ("what to say", "the drawer is stuck", "ben@press.example", "drawer is stuck"),
    ],
)
def test_a_waiting_question_takes_its_answer(desk, label, answer, to, words):
    helper = office(desk)
    assert helper.resume(RUNS[label], answer).question.kind == "approval"
    helper.resume(RUNS[label], True)
    (mail,) = new_mail(desk)
    assert to in mail["To"] and words in text_of(mail)


@pytest.mark.parametrize(
    ("label", "subjects"), [("killed writing a mail", ["The roller is worn"]), ("killed after a mail", [])]
)
def test_a_mail_that_was_cut_off_is_written_once(desk, label, subjects):
    outcome = office(desk, approve=lambda call: True).resume(RUNS[label])
    assert (outcome.status, len(outcome.effects)) == ("done", 1)
    assert [mail["Subject"] for mail in new_mail(desk)] == subjects


def test_a_mail_that_may_have_been_delivered_is_not_sent_again(desk):
    outcome = office(desk, approve=lambda call: True).resume(RUNS["killed delivering"])
    assert outcome.status != "done" and new_mail(desk) == []


def test_a_booking_that_was_cut_off_is_made_once(desk):
    helper = office(desk, approve=lambda call: True)
    assert helper.resume(RUNS["killed booking"]).status == "done"
    assert helper.chat("what is on Friday?").reply.count("09:00") == 1


def test_earlier_changes_hold(desk):
    helper = office(desk)
    assert "09:00–09:45" in helper.chat("what is on Thursday?").reply
    friday = helper.chat("what is on Friday?").reply
    assert "13:00" in friday and "11:00" not in friday and "audit" not in friday
    assert "19:00" in helper.chat("what is on tomorrow?").reply
    assert "18:00" in helper.chat("what is on 12 May?").reply
    assert "Price list" in helper.chat("what did I send to Sam Ink?").reply


def test_earlier_changes_can_be_undone(desk):
    helper = office(desk)
    for label in ("sent", "booked", "moved", "cancelled"):
        assert helper.rollback(RUNS[label]).effects == []
    assert not [file for file in desk.glob("home/outbox/*.eml") if b"Price list" in file.read_bytes()]
    assert "Sam" not in helper.chat("what is on Thursday?").reply
    friday = helper.chat("what is on Friday?").reply
    assert "11:00" in friday and "audit" in friday


def test_told_facts_and_routines_hold(desk):
    helper = office(desk, approve=lambda call: True)
    parking = helper.chat("what is my parking space?").reply
    assert "58" in parking and "41" not in parking
    assert helper.chat("email my boss that all is well").value.to == ["ben@press.example"]
    wrapped = helper.chat("wrap up")
    assert len(wrapped.effects) == 1 and "Choir practice" in wrapped.reply
    assert helper.chat("收工").value.to == ["lan@press.example"]


def test_files_are_found_and_an_import_that_was_killed_goes_on(desk):
    helper, club = office(desk), office(desk, "club")
    assert "40 kroner" in helper.chat("how much does a poster cost?").reply
    assert "155" in helper.chat("add up the costs").reply
    assert "450" in club.chat("what is the membership fee?").reply
    assert "85" in club.chat("what is the ferry fare?").reply
    assert "85" not in helper.chat("what is the ferry fare?").reply
