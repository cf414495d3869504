"""Questions go through the cycle: the reader chooses a typed skill, and recall follows one that finds nothing."""

import pytest

from benchmarks import ablation
from cogloop.cognition.events import Called, SubgoalAdopted
from cogloop.skills.signals import Declined


def calls(outcome):
    return [e for e in outcome.trace if isinstance(e, Called) and e.skill != "things_in_mind"]


def test_a_question_becomes_a_call_with_typed_values(studio):
    studio.mail("colm", 6, "Stand", "Hello.")
    (called,) = calls(studio.assistant.run("how many emails from Colm last week?"))
    assert (called.skill, called.arguments["person"]) == ("count_mail", "Colm")
    assert called.arguments["period"].start == studio.at(5)


def test_recall_follows_a_skill_that_finds_nothing(studio):
    studio.mail("colm", 9, "Inspection", "The boiler inspection is on 21 May.")
    outcome = studio.assistant.run("when is the boiler inspection?")
    assert [called.skill for called in calls(outcome)] == ["event_details", "answer"]
    assert outcome.status == "done" and "21 May" in outcome.reply


def test_two_questions_in_a_line_are_both_answered(studio):
    studio.event("Proofing", 15, 11, 12)
    reply = studio.ask("what do I have tomorrow and what is Colm's phone number?")
    assert "Proofing" in reply and "555 0101" in reply


def test_two_things_in_one_query_are_both_found(studio):
    studio.write("lease.md", "# Lease\nThe deposit is £3,000.")
    studio.mail("colm", 9, "Lockers", "The locker code is 8841.")
    reply = studio.ask("the deposit and the locker code?")
    assert "3,000" in reply and "8841" in reply


def test_the_free_time_of_others_is_not_guessed(studio):
    studio.event("Proofing", 15, 11, 12)
    with pytest.raises(Declined):
        studio.ask("is Colm free tomorrow at 2?")


@pytest.mark.parametrize("request_", ["draft my weekly report", "draft the weekly report for my boss"])
def test_the_weekly_report_has_sub_goals_and_is_for_the_manager_that_was_told(studio, request_):
    studio.event("Binding workshop", 12, 10, 12)
    studio.tell("I report to Colm")
    outcome = studio.assistant.run(request_)
    assert sum(isinstance(event, SubgoalAdopted) for event in outcome.trace) >= 6
    assert "For Colm Hayes" in outcome.reply and "Binding workshop" in outcome.reply


def test_the_project_of_a_request_is_lost_without_episodes():
    figures = ablation.measure(without=["episodes"], only=["the_project"])
    assert [arm["passed"] for arm in figures["arms"]] == [1, 0]


def test_each_smaller_question_reaches_its_skill(studio):
    studio.event("Proofing", 15, 11, 13)
    studio.event("Stocktake", 15, 12, 14)
    studio.write("courier-terms.md", "# Courier terms\nParcels leave at four.")
    asked = studio.mail("colm", 12, "Stand", "Could you confirm the stand?")
    studio.mail("me", 13, "Re: Stand", "It is confirmed.", to="colm", answers=asked)
    studio.mail("me", 13, "Ink", "It has come.", to="colm")
    studio.mail("yves", 13, "Pallets", "Can you take two pallets?")
    for question, skill, words in [
        ("any clashes tomorrow?", "clashes", "Stocktake"),
        ("which date do we have today", "date_of", "14 May"),
        ("did I reply to Colm", "my_reply", "It is confirmed."),
        ("who do I owe a reply", "replies_owed", "Pallets"),
        ("how many contacts do I have", "count_people", "7"),
        ("where is the courier terms file", "locate_document", "courier-terms.md"),
        ("who was my boss before Nadia?", "my_manager", "Colm"),
        ("what can you do?", "abilities", "Ask me"),
        ("我给Colm发了几封", "count_mail", "共2封"),
        ("Colm给我发了几封", "count_mail", "共1封"),
    ]:
        outcome = studio.assistant.run(question)
        assert calls(outcome)[-1].skill == skill and words in outcome.reply, question


def test_what_was_told_of_a_relative_is_not_taken_for_the_person(studio):
    studio.tell("孙涛的女儿叫小满")
    assert studio.who("孙涛女儿") == []
    assert "小满" in studio.ask("孙涛的女儿叫什么")


def test_a_correction_that_names_what_is_asked_about_replaces_the_earlier_figure(studio):
    for turn in ("remember that my peg is 31", "remember that the hall was redone, my peg is now 58"):
        studio.assistant.chat(turn)
    reply = studio.ask("which peg is mine?")
    assert "58" in reply and "31" not in reply


def test_a_reply_is_sought_to_the_mail_that_has_most_of_the_topics_words(studio):
    studio.mail("me", 8, "Paper samples", "Could you send the samples?", to="yves")
    assert "Paper samples" in studio.ask("has Yves replied about the glossy samples?")
