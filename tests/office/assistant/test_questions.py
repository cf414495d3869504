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
