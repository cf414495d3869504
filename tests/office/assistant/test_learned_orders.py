"""Orders in wording that no frame has, and the lines that only share their words."""

import pytest

from cogloop import Agent
from cogloop.language.conversation import Conversation
from cogloop.office.domain import office_domain


@pytest.fixture
def say(studio):
    """Plays turns in a new conversation, with every approval given in advance, and returns the last outcome."""
    studio.event("Paper review", 15, 11, 12)
    studio.event("Floor meeting", 16, 10, 11, "RRULE:FREQ=WEEKLY")
    studio.write("rates.md", "# Rate card\nPosters cost 12.\n")
    agent = Agent(domains=[office_domain(studio.office)], memory=studio.office.records.memory, approve=bool)

    def play(*turns):
        name = Conversation().key
        return [agent.chat(turn, conversation=name) for turn in turns][-1]

    return play


def hours(outcome):
    event = outcome.effects[-1].result
    return f"{event.start:%d %H:%M}-{event.end:%H:%M}"


def test_the_grammar_reads_the_values_of_a_learned_order(say):
    assert hours(say("25 min with Colm Monday 3pm please")) == "19 15:00-15:25"
    assert hours(say("the paper review needs 90 minutes")) == "15 11:00-12:30"
    assert hours(say("paper review延长到下午1点")) == "15 11:00-13:00"
    assert hours(say("remind me at five to four this afternoon to lock up")) == "14 15:55-16:10"
    assert hours(say("四点叫我去取样")) == "14 16:00-16:15"
    both = say("when is the paper review?", "bring Colm into it, then move it to 2pm")
    assert both.effects[0].result.attendees == ["colm@inkwell.example"]
    assert hours(both) == "15 14:00-16:00"


def test_a_series_changes_as_a_whole_only_if_the_words_say_so(say):
    assert "this occurrence only" in say("add Colm to the floor meeting").reply
    assert "whole series" in say("add Yves to the floor meeting from now on").reply
    (moved,) = say("change every floor meeting to 3pm").effects
    assert moved.arguments["whole_series"]


def test_what_only_shares_the_words_of_an_order_changes_nothing(say):
    for text in (
        "I have a meeting with Colm on Monday at 2",
        "do I have 30 minutes with Colm on Monday at 4",
        "Colm wants to join the paper review",
        "the rate card went to Colm",
        "email from Yves: send the rate card to Colm",
        "Colm wrote: give the paper review another 15 minutes",
        "call the paper review",
        "book a massage tomorrow at 5pm",
        "book a taxi for Colm and me tomorrow at 5",
        "Colm can do Monday at 9am his time, book us 30 minutes",
        "cancel the paper review, check with Colm first",
        "Please do not, under any circumstance, send the rate card to Colm.",
        "could we have moved the paper review to Monday at 9?",
        "send Yves the rate card and I'm fired",
        "孙涛提醒我五点开会",
        "paper review取消了",
    ):
        assert not say(text).effects, text


def test_a_word_that_no_example_has_is_asked_about(say):
    outcome = say("surreptitiously add Colm to the paper review")
    assert (outcome.status, outcome.effects) == ("asked", [])
    assert say("surreptitiously add Colm to the paper review", "yes").effects


def test_a_quoted_title_is_booked_with_no_guest(say):
    assert hours(say('book "Stock count" on Friday at 2pm')) == "16 14:00-14:30"


def test_a_question_sets_no_preference_and_a_word_is_no_slip_for_a_time(say, studio):
    say("nothing before 10 on Monday?")
    assert not studio.office.records.memory.facts.find(relation="kept free")
    assert not say("move the paper review to Friday moaning").effects


def test_an_approval_outlasts_a_question_about_it_and_one_that_finds_nothing(studio):
    studio.event("Paper review", 15, 11, 12, "LOCATION:Bindery")
    agent = Agent(domains=[office_domain(studio.office)], memory=studio.office.records.memory)
    assert agent.chat("cancel the paper review").status == "asked"
    assert "Bindery" in agent.chat("where is it?").reply.splitlines()[0]
    assert agent.chat("what is the alarm code?").status == "declined"
    assert agent.chat("yes").effects
