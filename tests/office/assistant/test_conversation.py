"""Whole requests in a user's words, from the grammar to the effect."""

import pytest

from cogloop import Agent
from cogloop.office.domain import office_domain


@pytest.fixture
def say(studio, monkeypatch):
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "none")
    studio.write("spring-price-list.md", "# Spring price list\nFlyers cost £40.")
    studio.write("2031-05-12-press-audit-minutes.md", "# Press audit minutes\nThe rollers are worn.")
    studio.write("2031-05-13-bindery-minutes.md", "# Bindery minutes\nGlue is short.")
    studio.event("Binding workshop", 19, 15, 16)
    studio.event("油墨盘点", 20, 10, 11)
    studio.event("纸张验收", 20, 13, 14)
    studio.mail("me", 9, "Paper samples", "Could you send the samples?", to="yves")
    studio.mail("colm", 12, "Stand", "Shall we share a stand?")
    office = studio.office
    agent = Agent(domains=[office_domain(office)], memory=office.records.memory, approve=lambda call: True)
    return lambda *turns: [agent.chat(turn) for turn in turns][-1]


@pytest.mark.parametrize(
    ("turns", "to", "subject"),
    [
        (["dig up the spring price list and pass it to Colm"], "colm", "price list"),
        (["Colm needs the spring price list, mail it over"], "colm", "price list"),
        (["Colm was not at the press audit, send him the minutes"], "colm", "Press audit"),
        (["销售的负责人要看press audit minutes，发他一份"], "colm", "Press audit"),
        (["Colm's my manager going forward", "send my boss the price list"], "colm", "price list"),
        (["our head of sales needs the newest price list. please send"], "colm", "price list"),
        (["Colm wants the minutes from the press audit, mail them over"], "colm", "Press audit"),
        (["anything back from Yves on the samples? If not, nudge him"], "yves", "Paper samples"),
        (["chase Yves about the samples, but only if I have not had a reply"], "yves", "Paper samples"),
        (["Colm still has the old price list. Mail him the current one"], "colm", "Spring price list"),
        (["Colm asked about a stand, reply that we will"], "colm", "Re: Stand"),
        (["看看Yves那边有没有回音，没动静就再发一封问问"], "yves", "Paper samples"),
        (["reply to Colm's email saying we should"], "colm", "Re: Stand"),
        (["make Colm my manager", "send my boss the spring price list"], "colm", "price list"),
        (["I no longer report to Nadia, it's Colm now", "send my boss the price list"], "colm", "price list"),
        (["I have moved under Colm", "send my boss the spring price list"], "colm", "price list"),
        (["if Yves has not sent the samples, chase him"], "yves", "Paper samples"),
    ],
)
def test_mail_finds_its_reader_and_its_matter(say, turns, to, subject):
    sent = say(*turns).value
    assert [address.partition("@")[0] for address in sent.to] == [to] and subject in sent.subject


def test_a_change_of_manager_that_is_not_understood_makes_it_ask(say):
    outcome = say(
        "remember that Colm is acting boss, a new manager for the summer",
        "send my boss the spring price list",
    )
    assert outcome.status == "asked" and "Colm" in outcome.reply and "Nadia" in outcome.reply


@pytest.mark.parametrize(
    ("turns", "hours"),
    [
        (["book a 45 minute call with Colm on Friday at 2 about the stand"], "16 14:00 14:45"),
        (["find an hour with Colm tomorrow in office hours and book it"], "15 09:00 10:00"),
        (["book a meeting with Colm", "Friday at 4, for an hour"], "16 16:00 17:00"),
        (["sorted the van out. move the binding workshop to 2, keep the day"], "19 14:00 15:00"),
        (["油墨盘点那个会推迟半小时"], "20 10:30 11:30"),
        (["把下周二的会改到下午四点", "下午一点那个"], "20 16:00 17:00"),
    ],
)
def test_events_get_the_hours_that_were_meant(say, turns, hours):
    event = say(*turns).value
    assert f"{event.start:%d %H:%M} {event.end:%H:%M}" == hours


@pytest.mark.parametrize(
    "text",
    [
        "book a table for me and Colm tomorrow at 7pm",
        "帮我跟孙涛订个餐厅，明晚七点",
        "假如孙涛的车还没修好，就催他",
        "what is the price list for Norway?",
    ],
)
def test_what_cannot_be_done_or_found_is_declined(say, text):
    outcome = say(text)
    assert (outcome.status, outcome.effects) == ("declined", [])


def test_a_correction_replaces_the_figure_told_just_before(say):
    reply = say("my peg is number 31", "they have moved me to 58", "which peg is mine?").reply
    assert "58" in reply and "31" not in reply


def test_a_chinese_shortcut_is_learnt_from_its_quoted_word(say):
    assert "Binding workshop" in say("定个暗号，我发“瞧瞧”你就告诉我下周一有什么安排", "瞧瞧").reply


def test_a_mail_that_must_not_go_out_stays_a_draft(say):
    outcome = say("reply to Colm saying we will, but it must not go out yet")
    assert outcome.effects == [] and "We will." in outcome.reply


def test_a_weeks_only_event_has_its_day(say, studio):
    assert "workshop: Monday 19 May" in say("what's on from Saturday to Monday?").reply


@pytest.mark.parametrize(
    "text",
    [
        "cancel the binding workshop, I was joking",
        "cancel the binding workshop I was only kidding",
        "cancel the binding workshop. On second thoughts, don't",
        "email Colm that I resign, just kidding",
        "取消油墨盘点，我开玩笑的",
        "取消油墨盘点 逗你玩的",
    ],
)
def test_an_order_that_is_taken_back_is_not_carried_out(say, text):
    assert say(text).status == "declined"
    assert say("when is the binding workshop?").status == "done"
    assert "油墨盘点" in say("what's on next Tuesday?").reply


@pytest.mark.parametrize("text", ["tell Colm I was joking", "I was joking, send Colm the spring price list"])
def test_the_words_of_a_take_back_may_be_dictated_or_come_first(say, text):
    assert say(text).value.to == ["colm@inkwell.example"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the bank is asking for my manager's name", "Nadia"),
        ("the courier needs Colm's phone number", "555 0101"),
        ("前台在问我领导的名字", "Nadia"),
        ("my van needs new tyres", "Noted"),
        ("Colm has written to me how many times this week?", "1 email"),
    ],
)
def test_a_question_need_not_open_as_one(say, text, words):
    assert words in say(text).reply


@pytest.mark.parametrize(
    "preamble", ["Make a shortcut.", "I am tired of typing all of this out again and again, so", "let's say"]
)
def test_a_routine_is_taught_after_a_preamble(say, preamble):
    sent = say(f'{preamble} "prices" means send Colm the spring price list', "prices").value
    assert sent.to == ["colm@inkwell.example"]


def test_a_request_that_is_too_long_is_refused_with_the_limit(say):
    outcome = say("tell Colm that " + "the proofs are fine, " * 90)
    assert outcome.status == "declined" and "limit of 400" in outcome.reply
