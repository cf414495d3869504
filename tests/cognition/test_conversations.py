"""A question waits in its own conversation, through side questions and restarts."""

import asyncio

import pytest

from cogloop import Agent, InputError, skill

paid = []


@skill
def get_ticket(number: int) -> str:
    """Get a ticket."""
    return "open"


@skill(effect=True)
def close_ticket(number: int) -> str:
    """Close a ticket."""
    paid.append(number)
    return "closed"


@pytest.fixture
def desk(tmp_path):
    paid.clear()
    return lambda: Agent([get_ticket, close_ticket], home=tmp_path)


def test_a_yes_answers_only_in_its_own_conversation_also_after_a_restart(desk):
    assert desk().chat("close ticket 4", conversation="a").status == "asked"
    agent = desk()
    assert not agent.chat("yes", conversation="b").effects and not agent.chat("yes").effects
    assert agent.chat("yes", conversation="a").value == "closed" and paid == [4]


def test_the_default_conversation_shows_its_question_again_after_a_restart(desk):
    desk().chat("close ticket 4")
    agent = desk()
    assert "number=4" in agent.chat("yes").reply and paid == []
    assert agent.chat("yes").status == "done" and paid == [4]


def test_an_approval_outlasts_a_side_question(desk):
    agent = desk()
    agent.chat("close ticket 4")
    aside = agent.chat("get ticket 9")
    assert aside.value == "open" and "close_ticket(number=4)" in aside.reply
    agent.chat("yes")
    assert paid == [4]


@pytest.mark.parametrize(("between", "made"), [(["close ticket 5", "yes"], [5]), (["never mind"], [])])
def test_another_order_or_a_take_back_replaces_the_question(desk, between, made):
    agent = desk()
    for line in ["close ticket 4", *between, "yes"]:
        agent.chat(line)
    assert paid == made


def test_chat_answers_the_question_of_a_run_and_works_async(desk):
    agent = desk()
    agent.run("close ticket 4")
    assert asyncio.run(agent.achat("yes")).value == "closed"


@pytest.mark.parametrize("name", ["", 7, "x" * 201])
def test_a_conversation_needs_a_name(desk, name):
    with pytest.raises(InputError, match="name"):
        desk().chat("get ticket 1", conversation=name)
