import json
from datetime import UTC, date, datetime
from typing import Literal

import pytest
from pydantic import BaseModel

from cogloop import Agent, NotDone, skill
from cogloop.errors import InputError
from cogloop.models.scripted import ScriptedModel
from cogloop.skills.plan import call
from cogloop.store.clock import SimulatedClock


class Bike(BaseModel):
    number: int


@skill
def find_bike(number: int) -> Bike:
    """Find a bike."""
    return Bike(number=number)


@skill(effect=True)
def lock(bike: Bike) -> None:
    """Stop a bike from being hired."""
    if bike.number == 13:
        raise NotDone("jammed")


@skill(effect=True)
def service(bike: Bike) -> None:
    """Send a bike to the workshop."""


@skill(effect=True)
def suspend(rider: str) -> None:
    """Close a rider's account."""


@skill(effect=True)
def notify(rider: str, message: str) -> None:
    """Write to a rider."""


@skill(effect=True)
def reserve(day: date, size: Literal["small", "large"], count: int = 1) -> None:
    """Hold bikes for a day."""


def locking(number):
    return call("lock", bike=call("find_bike", number=number))


def agent_with(*answers, **options):
    options = {
        "approve": lambda call: True,
        "clock": SimulatedClock(datetime(2026, 3, 2, 9, tzinfo=UTC)),
    } | options
    models = [ScriptedModel(*answers, otherwise="cannot()")] if answers else []
    return Agent([find_bike, lock, service, suspend, notify, reserve], models=models, **options)


def done(outcome):
    return [(effect.skill, *effect.arguments.values()) for effect in outcome.effects]


def test_what_a_model_solved_once_needs_no_model_in_the_next_process(tmp_path):
    first = agent_with("lock(find_bike(4))", home=tmp_path).run("put a lock on cycle 4")
    again = agent_with(home=tmp_path).run("put a lock on cycle 71")
    assert (first.model_calls, again.model_calls, done(again)) == (1, 0, [("lock", Bike(number=71))])
    assert [event.data["rung"] for event in again.trace if event.kind == "plan"] == ["habit"]


@pytest.fixture(scope="module")
def taught():
    agent = agent_with()
    agent.teach("ground cycle 4", locking(4))
    agent.teach("kick out Ana Silva", call("suspend", rider="Ana Silva"))
    agent.teach(
        "let Ana know that the stand is full", call("notify", rider="Ana", message="the stand is full")
    )
    agent.teach("earmark 2 small ones tomorrow", call("reserve", day=date(2026, 3, 3), size="small", count=2))
    agent.teach("把4号车扣住", locking(4))
    agent.teach("拉黑张伟", call("suspend", rider="张伟"))
    return agent


@pytest.mark.parametrize(
    ("request_", "effect"),
    [
        ("Could you please ground the cycle #9? Thanks", ("lock", Bike(number=9))),
        ("gruond cycle twelve", ("lock", Bike(number=12))),
        ("kick out Jean-Luc Okafor, please", ("suspend", "Jean-Luc Okafor")),
        ("kick out bo", ("suspend", "bo")),
        ("let Bo Chen know that we can't open", ("notify", "Bo Chen", "we can't open")),
        ("earmark 5 large ones on March 20", ("reserve", date(2026, 3, 20), "large", 5)),
        ("请把27号车扣住吧", ("lock", Bike(number=27))),
        ("帮我拉黑李晓明", ("suspend", "李晓明")),
    ],
)
def test_other_values_and_close_wording_run_the_habit(taught, request_, effect):
    assert done(taught.run(request_)) == [effect]


@pytest.mark.parametrize(
    "near_miss",
    [
        "don't ground cycle 9",
        "never ground cycle 9",
        "unground cycle 9",
        "sell cycle 9",
        "ground all but cycle 9",
        "ground cycle 9 tomorrow",
        "ground cycle 9 if it is idle",
        "ground cycle 9 or 10",
        "ground cycle 9.5",
        "did you ground cycle 9?",
        "ground cycle 9, just kidding",
        "kick out everyone except Bo",
        "kick out nobody",
        "kick out Bo and Cy",
        "kick out Bo temporarily",
        "kick out bo temporarily",
        "kick out Bo on Friday",
        "kick out him",
        "let Bo know that it is full unless he has left",
        "let Bo know that it is full and then delete his account",
        "let Bo know that it is full but don't send it yet",
        "earmark 5 electric ones tomorrow",
        "别把27号车扣住",
        "不要拉黑李明",
        "拉黑除了李明",
        "拉黑李明吗",
    ],
)
def test_a_near_miss_runs_nothing(taught, near_miss):
    outcome = taught.run(near_miss)
    assert not outcome.effects
    assert "habit" not in [event.kind for event in outcome.trace]


def test_a_habit_never_skips_approval():
    agent = agent_with(approve=None)
    agent.teach("ground cycle 4", locking(4))
    outcome = agent.run("ground cycle 5")
    assert (outcome.status, outcome.effects) == ("asked", [])
    assert done(agent.resume(outcome.run, "yes")) == [("lock", Bike(number=5))]


@pytest.mark.parametrize(("number", "approved"), [(4, False), (13, True)])
def test_a_refusal_or_a_failure_leaves_a_lesson_and_no_habit(number, approved):
    agent = agent_with(f"lock(find_bike({number}))", approve=lambda call: approved)
    agent.run(f"put a lock on cycle {number}")
    agent.run("put a lock on cycle 5")
    assert len(agent.habits) == 0
    assert (
        f"Wrong: lock(bike=find_bike(number={number}))" in agent.models[0].requests[-1].messages[-1].content
    )


def test_a_habit_that_keeps_failing_is_retired():
    agent = agent_with()
    number = agent.teach("ground cycle 4", locking(4)).id
    agent.run("ground cycle 5")
    assert agent.habits[number].estimate.mean == 3 / 4
    agent.run("ground cycle 13")
    assert not agent.habits[number].retired
    agent.run("ground cycle 13")
    assert agent.habits[number].retired
    assert not agent.run("ground cycle 6").effects


def test_a_correction_replaces_the_habit_and_rules_the_old_plan_out():
    agent = agent_with("lock(find_bike(4))")
    wrong = agent.run("cycle 4 needs a new lock")
    agent.correct(wrong.run, "service bike 4")
    assert done(agent.run("cycle 8 needs a new lock")) == [("service", Bike(number=8))]
    assert (agent.habits[1].origin, agent.habits[1].retired) == ("model", True)


def test_a_correction_that_was_itself_wrong_is_unlearned():
    agent = agent_with()
    second = agent.correct(agent.run("cycle 4 squeaks").run, "lock bike 4")
    agent.correct(second.run)
    assert agent.run("cycle 5 squeaks").status == "declined"


def test_a_plan_called_wrong_cannot_be_written_again_for_that_wording():
    agent = agent_with("lock(find_bike(4))", "lock(find_bike(8))", "service(find_bike(8))")
    agent.correct(agent.run("cycle 4 needs a new lock").run)
    outcome = agent.run("cycle 8 needs a new lock")
    assert done(agent.resume(outcome.run, True)) == [("service", Bike(number=8))]


def test_a_dialogue_can_correct_and_object():
    agent = agent_with()
    assert agent.chat("ground cycle 4").status == "declined"
    assert done(agent.chat("no, I meant lock bike 4")) == [("lock", Bike(number=4))]
    assert done(agent.chat("ground cycle 5")) == [("lock", Bike(number=5))]
    assert "Noted" in agent.chat("that's wrong").reply
    assert agent.chat("ground cycle 6").status == "declined"


def test_an_objection_to_a_question_is_about_that_request_and_not_the_one_before():
    agent = agent_with(approve=None)
    agent.teach("ground cycle 4", locking(4))
    agent.teach("cycle 4 squeaks", locking(4))
    for turn in ("ground cycle 5", "yes", "cycle 6 squeaks", "no, I meant service bike 6", "yes"):
        agent.chat(turn)
    assert "lock" in agent.run("ground cycle 7").reply
    assert "service" in agent.run("cycle 8 squeaks").reply


def test_mending_a_value_does_not_tie_the_wording_to_it():
    agent = agent_with()
    agent.chat("lock bike 4")
    agent.chat("sorry, I meant lock bike 7")
    assert done(agent.chat("lock bike 4")) == [("lock", Bike(number=4))]


def test_a_finished_run_is_a_demonstration_and_a_search_is_learned_too():
    agent = agent_with()
    agent.teach("cycle 4 squeaks", agent.run("service bike 4"))
    assert done(agent.run("cycle 2 squeaks")) == [("service", Bike(number=2))]
    assert [habit.origin for habit in agent.habits] == ["search", "demonstration"]


@pytest.mark.parametrize(
    ("request_", "plan"),
    [
        ("the usual", call("reserve", day=date(2026, 3, 3), size="small")),
        ("4", locking(4)),
        ("go", call("fly")),
    ],
)
def test_what_would_go_stale_or_match_anything_is_not_taught(request_, plan):
    with pytest.raises(InputError):
        agent_with().teach(request_, plan)


def test_sleep_merges_habits_with_one_plan_and_pairs_those_used_together():
    agent = agent_with()
    agent.teach("ground cycle 4", locking(4))
    agent.teach("cycle 5 was stolen", locking(5))
    agent.teach("kick out Ana", call("suspend", rider="Ana"))
    for request in ("ground cycle 1", "kick out Bo", "cycle 2 was stolen"):
        agent.run(request)
    agent.memory.sleep(dry_run=True)
    assert len(agent.habits) == 3
    agent.memory.sleep()
    merged, other = agent.habits
    assert (len(merged.wordings), merged.estimate.successes, merged.goes_with) == (2, 4, (other.id,))
    assert done(agent.run("cycle 3 was stolen")) == [("lock", Bike(number=3))]


def test_forgetting_a_name_forgets_the_habit_that_was_learned_from_it(tmp_path):
    agent = agent_with(home=tmp_path)
    agent.teach("kick out Ana Silva", call("suspend", rider="Ana Silva"))
    agent.memory.forget("Ana Silva")
    assert list(agent.habits.export()) == []


def test_habits_are_listed_exported_imported_and_deleted(cogloop, tmp_path):
    agent_with(home=tmp_path / "a").teach("ground cycle 4", locking(4))
    listed = json.loads(cogloop("habits", "list", "--json", "--home", tmp_path / "a").stdout)
    assert listed["wordings"] == ["ground cycle {1:number}"]
    assert "0.67" in cogloop("habits", "list", "--home", tmp_path / "a").stdout
    file = tmp_path / "habits.jsonl"
    file.write_text(cogloop("habits", "export", "--home", tmp_path / "a").stdout)
    counts = [json.loads(cogloop("habits", "import", file, "--json").stdout)["imported"] for _ in range(2)]
    assert counts == [1, 0]
    assert agent_with(home=tmp_path / "home").run("ground cycle 2").status == "done"
    assert [cogloop("habits", "delete", n).returncode for n in (9, 10**30, 1)] == [2, 2, 0]
    assert cogloop("habits", "list", "--json").stdout == ""
    file.write_text(file.read_text() + '{"stored": {"plan": 1}}\n')
    assert cogloop("habits", "import", file).returncode == 2
    assert cogloop("habits", "list", "--json").stdout == ""
