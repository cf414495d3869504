"""Orders reach the right people with the right words and times, or do nothing."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest

from cogloop import Agent
from cogloop.office.domain import office_domain


@pytest.fixture
def chat(studio):
    """Plays turns, and returns the last outcome. With `ask`, nothing is approved in advance."""
    agents = []

    def play(*turns, ask=False):
        if not agents:
            office = studio.office
            approve = None if ask else bool
            agents.append(
                Agent(domains=[office_domain(office)], memory=office.records.memory, approve=approve)
            )
        return [agents[0].chat(turn) for turn in turns][-1]

    return play


def sent(outcome):
    (effect,) = outcome.effects
    draft = effect.arguments["draft"]
    return [address.email.partition("@")[0] for address in draft.recipients], draft.body


@pytest.mark.parametrize(
    ("text", "to", "words"),
    [
        ("tell Colm we accept his offer", ["colm"], "We accept your offer."),
        ("tell Colm he needs to sign and I'll call him", ["colm"], "You need to sign and I'll call you."),
        ("ask Colm if he's driving", ["colm"], "if you're driving"),
        ("tell Colm that Yves sent his invoice", ["colm"], "Yves sent his invoice."),
        ("tell Colm the driver says he can wait", ["colm"], "The driver says he can wait."),
        ('tell Colm "he is not bob@x.example"', ["colm"], "He is not bob@x.example."),
        ("email Colm: cancel the van and send the bill to Yves", ["colm"], "send the bill to Yves"),
        ("email Colm, Yves that the van is back", ["colm", "yves"], "\nThe van is back."),
        ("email Colm, I mean Yves, that the van is back", ["yves"], "\nThe van is back."),
        ("tell Colm, Yves, 孙涛 the van is back", ["colm", "yves", "st"], "\nThe van is back."),
        ("告诉孙涛他的车修好了", ["st"], "你的车修好了"),
        ("告诉孙涛、孙晓梅和Colm车修好了", ["st", "sxm", "colm"], "\n车修好了"),
    ],
)
def test_a_message_reaches_its_readers_in_direct_speech(chat, text, to, words):
    recipients, body = sent(chat(text))
    assert recipients == to
    assert words in body


@pytest.mark.parametrize("address", ["d'arcy@x.example", "søren@x.example", "post@köln.example"])
def test_an_address_with_an_apostrophe_or_an_accent_is_used_whole(chat, address):
    outcome = chat(f"tell {address} that the van is back", "tell them that it is clean")
    (effect,) = outcome.effects
    assert (outcome.status, effect.result.to) == ("done", [address])


@pytest.mark.parametrize(
    "text",
    [
        "tell Colm Burke the van is back",
        "告诉孙涛明车修好了",
        "告诉我孙涛的电话",
        "cancel the room for the binding workshop",
        "delete the email about the binding workshop",
        "cancel the binding workshop and tell Zora it is off",
        "book an hour with Colm and Zora on Friday at 2",
        "book a call with Yves on Friday at 9am his time",
        "send Colm the trade fair slides",
    ],
)
def test_these_do_nothing(studio, chat, text):
    studio.event("Binding workshop", 19, 10, 11, "LOCATION:Room 2")
    studio.mail("yves", 12, "Trade fair slides", "Could you make some?")
    assert chat(text).effects == []


def test_a_booking_is_changed_before_it_is_approved(studio, chat):
    turns = ("book half an hour with Colm on Friday at 2", "make it 3pm", "add Yves", "without Colm", "yes")
    (effect,) = chat(*turns, ask=True).effects
    assert (effect.result.start, effect.result.attendees) == (studio.at(16, 15), ["yves@papeterie.example"])


def test_a_draft_is_changed_and_sent(chat):
    outcome = chat("draft a mail to Colm saying the van is back", "cc Yves", "ok, send it")
    assert sent(outcome)[0] == ["colm", "yves"]


def test_of_two_addresses_the_one_in_use_is_taken_or_else_it_asks(studio, chat):
    studio.card("ida", "Ida Marsh", "ida@one.example", "EMAIL:marsh@two.example")
    studio.card("uma", "Uma Reed", "uma@one.example", "EMAIL:reed@two.example")
    studio.mail("Uma Reed <reed@two.example>", 12, "Hello", "Hello.")
    assert sent(chat("tell Uma the van is back"))[0] == ["reed"]
    assert sent(chat("tell uma@one.example the van is back"))[0] == ["uma"]
    assert chat("tell Ida the van is back").status == "asked"
    assert sent(chat("the second"))[0] == ["marsh"]


def test_a_home_address_is_the_one_that_the_card_marks_so(studio, chat):
    studio.card("ida", "Ida Marsh", "ida@one.example", "EMAIL;TYPE=HOME:ida..m@two.example")
    outcome = chat("tell Ida at her home address that the van is back")
    assert sent(outcome)[0] == ["ida..m"]
    assert b'"ida..m"@two.example' in Path(outcome.effects[0].result.file).read_bytes()
    assert chat("tell Colm at his home address that the van is back").status == "declined"


def test_an_approval_that_comes_too_late_is_asked_again(studio, chat):
    chat("book half an hour with Colm today at 10am", ask=True)
    studio.office.records.workspace.clock.sleep(3 * 3600)
    outcome = chat("yes")
    assert (outcome.status, outcome.effects) == ("asked", [])
    assert "has passed" in outcome.reply


def test_a_length_across_a_clock_change_is_time_that_passes(chat):
    (effect,) = chat("book 3 hours with Colm on 26 October at 12:30am").effects
    start, end = (datetime.timestamp(moment) for moment in (effect.result.start, effect.result.end))
    assert timedelta(seconds=end - start) == timedelta(hours=3)


def test_with_no_calendar_nobody_is_called_free(chat):
    outcome = chat("if I am free on Friday at 2, book an hour with Colm then")
    assert (outcome.effects, outcome.status) == ([], "declined")
    assert "no calendar" in outcome.reply


def test_a_draft_is_not_sent_unasked_after_a_change_that_was_not_understood(chat):
    outcome = chat(
        "draft a mail to Colm saying the van is back", "no, the fellow from Tuesday's thing", "send it"
    )
    assert (outcome.status, outcome.effects) == ("asked", [])


@pytest.mark.parametrize(("meeting", "mails"), [("binding workshop", 1), ("press check", 0), ("regatta", 0)])
def test_a_condition_on_a_cancellation(studio, chat, meeting, mails):
    studio.event("Binding workshop", 19, 10, 11, "STATUS:CANCELLED")
    studio.event("Press check", 19, 12, 13)
    assert len(chat(f"if the {meeting} is cancelled, tell Colm I am free").effects) == mails
