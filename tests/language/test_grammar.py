from datetime import UTC, date, datetime
from typing import Literal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cogloop import Agent, Domain, SimulatedClock, skill

PAGED = ["page Ben Roy"]


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("delete the printer ticket", ["drop printer"]),
        ("pls delte ana's late tickets, thx", ["drop printer"]),
        ("删除Ana所有逾期的工单", ["drop printer"]),
        ("remove Ana's tickets that are open or waiting", ["drop printer", "drop badge"]),
        ("remove Ana's tickets that are not closed, except the badge one", ["drop printer"]),
        ("remove Ana's tickets, but only the waiting ones", ["drop badge"]),
        ("Of Ana's tickets, delete the closed ones", ["drop chair"]),
        ("remove the ticket with the latest deadline", ["drop badge"]),
        ("remove my second visit on Friday", ["drop noon"]),
        (
            "Count my visits on Friday. If there are more than 5, remove the first one."
            " Otherwise remove the last one.",
            ["drop noon"],
        ),
        ("remove all visits with Ana", ["drop early", "drop last"]),
        ("remove my visits on Friday after 10am", ["drop noon"]),
        ("I am away on Monday, so remove my visits", ["drop last"]),
        ("Ben is ill, so give his open tickets to Ana", ["laptop to Ana Lind"]),
        ("Ana has some open tickets. Delete them.", ["drop printer"]),
        ("the laptop ticket needs to be closed", ["laptop to closed"]),
        ("change the deadline of the badge ticket to May 29", ["badge to 2026-05-29"]),
        (
            "add a waiting ticket called 'new desk' for Ben, due Friday",
            ["add new desk Ben Roy 2026-05-15 waiting"],
        ),
        ("page whoever has the most tickets", ["page Ana Lind"]),
        ("page everyone who has late tickets", ["page Ana Lind", "page Ben Roy"]),
        ("find the laptop ticket and page its owner", PAGED),
        ("page Ben saying don't delete the chair ticket", ["page Ben Roy don't delete the chair ticket"]),
        ("remove my visits before 11 on Friday", ["drop early"]),
        ("remove my visits after 10 on Friday", ["drop noon"]),
        ("I leave early on Friday, so remove my last visit of the day", ["drop noon"]),
        ("Ana is away on Friday. Remove the visits we have that day", ["drop early"]),
        ("remove Ana's tickets if they are late", ["drop printer"]),
        ("remove Ana's tickets unless they are closed", ["drop printer", "drop badge"]),
        ("Delete Ana's open tickets. Do the same for Ben.", ["drop printer", "drop laptop"]),
        ("Which of Ana's tickets has the latest deadline? Delete it.", ["drop badge"]),
        ("When is my next visit with Ben? Remove it.", ["drop noon"]),
        ("Who has more tickets, Ben or Ana? Page that person.", ["page Ana Lind"]),
        ("page whichever of Ana and Ben has fewer tickets", PAGED),
        ("page Ana, and then Ben", ["page Ana Lind", "page Ben Roy"]),
        ("I am away on Friday. Add a ticket called 'rota' for Ben", ["add rota Ben Roy 2026-05-15 open"]),
        ("make Ben the owner of the badge ticket", ["badge to Ben Roy"]),
        ("give the badge ticket a new deadline of May 29", ["badge to 2026-05-29"]),
        ("The badge ticket has moved from Ana to Ben. Update the owner.", ["badge to Ben Roy"]),
        ("If Ben has open tickets, give Ana all his tickets", ["laptop to Ana Lind"]),
        ("Ben is ill. Delete the tickets he has", ["drop laptop"]),
        ("We are dropping Ana's tickets. Delete Ana's closed tickets.", ["drop chair"]),
        ("remove my visits on Friday and Monday", ["drop early", "drop noon", "drop last"]),
        ("I am in town on Friday and have to go at 11. Remove the visits after that", ["drop noon"]),
        ("To save space, delete the chair ticket", ["drop chair"]),
        ("Ben fixed the laptop ticket. Please update its state.", ["laptop to closed"]),
        ("page Ben saying it's done, then delete the chair ticket", ["page Ben Roy it's done", "drop chair"]),
    ],
)
def test_meanings_compose(desk, text, done):
    assert desk.agent().run(text).status == "done"
    assert desk.done == done


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("Ana has late tickets", True),
        ("Ben has no open tickets", False),
        ("Ana has more than 2 tickets", True),
        ("Ben has more tickets than Ana", False),
        ("the chair ticket is closed", True),
        ("I haven't met Ana in the last 7 days", False),
        ("I have met Ana in the last week", True),
        ("I met Ana last week", False),
        ("I haven't met Ben in the last 7 days", True),
        ("Ana has late tickets and Ben has closed tickets", False),
        ("calls were above 12 on any day last week", True),
        ("calls were above 12 on any day since May 5 and the delay was over 4 on any day since May 5", False),
        ("calls grew by more than 40% since Monday", True),
        ("calls grew by more than 60% since Monday", False),
        ("calls on Monday were more than 40% lower than the previous Monday", True),
        ("the delay was more than 5 last week", False),
        ("calls were more than 50 last week", True),
        ("calls were above 8 on at least 2 days last week", True),
        ("calls were above 8 on at least 3 days last week", False),
        ("peak calls last week were under 20", False),
        ("calls are more than 40% higher than on Monday", True),
        ("calls doubled since Sunday", True),
        ("calls doubled since Monday", False),
        ("Ana has closed fewer than 2 tickets", True),
        ("it has been more than 3 days since I met Ana", False),
        ("I last met Ana more than 1 day ago", True),
        ("the deadline of the printer ticket has passed", True),
        ("the deadline of the badge ticket has passed", False),
        ("any of Ben's tickets are late", True),
    ],
)
def test_a_condition_picks_the_branch(desk, condition, holds):
    desk.agent().run(f"If {condition}, page Ben. Otherwise delete the chair ticket.")
    assert desk.done == (PAGED if holds else ["drop chair"])


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("page Ben unless Ana has late tickets", []),
        ("Does Ben have closed tickets? If not, page him.", PAGED),
        ("If Ben doesn't have open tickets, page Ana. If he does, page Ben.", PAGED),
        ("Does Ben have closed tickets? If he doesn't, page Ben. Otherwise page Ana.", PAGED),
        ("Does Ben have closed tickets? If he has closed tickets, page Ana. Otherwise page Ben.", PAGED),
        ("Check how much calls grew since Monday. If it is over 40%, page Ben.", PAGED),
        ("I like to see Ben often. Did we have a visit this Monday? If not, page him.", PAGED),
        ("Count Ana's tickets. If there are more than 2, page Ben.", PAGED),
    ],
)
def test_a_condition_may_span_sentences(desk, text, done):
    desk.agent().run(text)
    assert desk.done == done


@pytest.mark.parametrize(
    "text",
    [
        "don't delete the printer ticket",
        "I deleted the printer ticket",
        "did Ana delete the printer ticket?",
        "delete the printer ticket when Ben agrees",
        "once Ben has agreed, delete the printer ticket",
        "delete the printer ticket if the moon is full",
        "delete Ana's tickets that smell",
        "delete Ana's tickets except the kettle one",
        "delete my tickets",
        "delete the printer ticket and water the plants",
        "delete the printer ticket. No wait, don't delete it",
        "Ben's visit matters. Remove all visits on Friday",
        "All tickets with smudges are junk. Delete them",
        "remove my visits on February 30",
        "delete it",
        "Ben fixed the laptop ticket",
        "delete the printer ticket and then delete the kettle ticket",
        "delete Ana's tickets that I have read",
        "give the printer ticket to Ana and Ben",
        "The laptop ticket. Please update it",
        "if Ben has no blocked tickets, page him",
        "Did Ana wibble last week? If not, frobnicate the desk and page Ben saying hello",
        "remove my visits on Friday apart from the important ones",
        "add a ticket called 'desk' for Ben due Friday, and it can start off in waiting",
    ],
)
def test_what_is_not_fully_understood_changes_nothing(desk, text):
    desk.agent().run(text)
    assert desk.done == []


def test_the_reply_names_the_words_without_a_place(desk):
    outcome = desk.agent().run("delete the printer ticket by carrier pigeon")
    assert outcome.status == "declined"
    assert "by carrier pigeon" in outcome.reply


def test_the_source_gets_the_constraints_that_it_has_parameters_for(desk):
    assert desk.agent().run("count Ana's open tickets").value == 1
    assert desk.searches[-1] == desk.clerks[0]


PIECES = (
    "delete page give the all not no if unless except Ana Ben's it them late tickets visit on Friday after 3 "
    "to closed and , . ? ' \" 把 的 删除 工单 别 10% more than calls saying \x00"
)


@settings(suppress_health_check=list(HealthCheck), max_examples=120)
@given(st.lists(st.sampled_from(PIECES.split(" ")) | st.text(max_size=3), min_size=1, max_size=12))
def test_no_text_crashes_and_a_prohibition_never_acts(desk, words):
    agent, text = desk.agent(), " ".join(words) + " x"
    assert agent.run(text).status != "failed"
    desk.done.clear()
    desk.agent().run("never " + " ".join(word for word in words if word.isalpha()))
    assert desk.done == [] or {"and", "if", "unless"} & set(words)


def test_a_time_can_own_a_value():
    drawn = []

    def draw(gauge: Literal["calls", "delay"], day: date) -> None:
        drawn.append((gauge, day))

    roles = {"gauge": {"markers": "of", "bare": True}, "day": {"bare": True}}
    words = {"actions": {"draw": {"verbs": "draw", "glue": "a picture", "roles": roles}}}
    domain = Domain("easel", skills=[skill(draw, effect=True)], vocabulary=words)
    agent = Agent(domains=[domain], clock=SimulatedClock(datetime(2026, 5, 13, tzinfo=UTC)), approve=bool)
    agent.run("draw yesterday's calls")
    agent.run("draw a picture of today's delay")
    assert drawn == [("calls", date(2026, 5, 12)), ("delay", date(2026, 5, 13))]
