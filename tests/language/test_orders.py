"""What is an order, what is asked about first, and how an order is corrected."""

import pytest

from cogloop import Agent, SimulatedClock
from tests.language.conftest import NOW


@pytest.mark.parametrize(
    "text",
    [
        "Delete the chair ticket?",
        "Maybe I should delete the chair ticket",
        "Can I delete the chair ticket?",
        "We are dropping the chair ticket",
        "Ben wrote: delete the chair ticket",
        "Delete the chair ticket. That would be silly.",
        "Delete the chair ticket, I am still thinking about it",
        "Delete the chair ticket and we are in trouble",
        "page Ben saying it is done was my first idea",
        "page Ben saying it is done. Hmm, I will ring him",
        "page Ben saying it is done, sit on it for now",
        "page Ben saying it is done, but let me read it first",
        "page Ben saying it is done once Ana agrees",
    ],
)
def test_a_doubtful_order_is_asked_about_whatever_the_policy(desk, text):
    agent = desk.agent()
    outcome = agent.chat(text)
    assert (outcome.status, desk.done) == ("asked", [])
    assert "not sure that you want this done" in outcome.reply
    assert len(agent.chat("yes").effects) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Could you delete the chair ticket?",
        "I need to delete the chair ticket",
        "I need the chair ticket to go",
        "Delete the chair ticket, I do not need it",
        "Delete the chair ticket because it would confuse people",
        "Delete the printer ticket, sorry, the chair ticket",
        "page Ben, no wait, delete the chair ticket",
    ],
)
def test_an_order_runs(desk, text):
    desk.agent().run(text)
    assert desk.done == ["drop chair"]


def test_a_correction_that_only_takes_back_does_nothing(desk):
    desk.agent().run("Delete the chair ticket. Actually no, leave it.")
    assert desk.done == []


def test_a_preview_can_be_changed_even_by_another_process(desk, tmp_path):
    def agent():
        return Agent(domains=[desk.domain()], clock=SimulatedClock(NOW), home=tmp_path)

    agent().chat("add a ticket called 'desk' for Ben, due Friday")
    last = agent()
    assert last.chat("for Ana instead").status == "asked"
    assert last.chat("make it waiting").status == "asked"
    assert desk.done == []
    last.chat("yes")
    assert desk.done == ["add desk Ana Lind 2026-05-15 waiting"]


def test_a_new_order_is_no_change_to_the_one_that_waits(desk):
    agent = Agent(domains=[desk.domain()], clock=SimulatedClock(NOW))
    for turn in ("page Ben saying hello", "page Ana", "yes"):
        agent.chat(turn)
    assert desk.done == ["page Ana Lind"]


def test_the_fewest_may_be_none(desk):
    desk.agent().chat("page whoever has the fewest waiting tickets")
    assert desk.done == ["page Ben Roy"]
