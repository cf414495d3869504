import pytest

from cogloop import Agent, Appraisal, Goal, InputError, Percept
from cogloop.cognition.council import CouncilRunner, evaluate_with
from cogloop.skills.councils import Council, Member, Vote
from cogloop.skills.plan import Call


def raise_alarm() -> str:
    """Raise the alarm."""
    return "ringing"


def double_number(number: int) -> int:
    """Double a number."""
    return 2 * number


def watch(text):
    return Vote("fire", 0.9, "smoke") if "smoke" in text else None


def noted(events, kind):
    return [event.data for event in events if event.kind == kind]


def test_a_council_is_a_skill_that_an_agent_finds_and_every_vote_is_journalled():
    council = Council("screen", [watch, Member("calm", Vote("fine", 0.2))], description="Screen a message.")
    outcome = Agent([council]).run('screen the message "smoke in the hall"')
    assert outcome.value.decision == "fire"
    assert [(v["council"], v["member"], v["verdict"]) for v in noted(outcome.trace, "vote")] == [
        ("screen", "watch", "fire"),
        ("screen", "calm", "fine"),
    ]


def test_a_council_evaluates_and_the_agents_own_rules_take_over_when_it_abstains():
    agent = Agent([raise_alarm, double_number])
    alarm = Appraisal("problem", [Goal("raise the alarm", ways=[Call("raise_alarm")])])
    evaluate_with(agent, Council("watch", [watch]), {"fire": alarm})
    urgent = agent.run(Percept("sensor", "smoke on floor 2"))
    (appraisal,) = noted(urgent.trace, "appraisal")
    assert (urgent.value, appraisal["need"], appraisal["confidence"]) == ("ringing", "problem", 0.9)
    ordinary = agent.run("double number 4")
    assert ordinary.value == 8 and noted(ordinary.trace, "vote")[0]["abstained"]


def test_a_verdict_that_is_a_need_keeps_the_goals_of_the_request():
    agent = Agent([double_number])
    evaluate_with(agent, Council("needs", [Member("m", "information")]))
    outcome = agent.run("double number 4")
    assert (outcome.value, noted(outcome.trace, "appraisal")[0]["need"]) == (8, "information")
    with pytest.raises(InputError, match="appraisals"):
        evaluate_with(agent, Council("c", [watch], labels=["fire"]))


def test_a_clerk_leaves_each_case_as_a_run_in_the_home(tmp_path):
    decision, run = CouncilRunner(Council("watch", [watch], home=tmp_path))("smoke")
    later = Agent(home=tmp_path)
    assert later.outcome(run).value == decision
    assert noted(later.journal.events(run), "vote")[0]["reason"] == "smoke"
