import gzip
from datetime import timedelta

import pytest
from click.testing import CliRunner
from pydantic import BaseModel

from cogloop import Agent, Goal, InputError, Limits, SimulatedClock, Workflow, load_prompt, skill
from cogloop.apps.commands.runs import command
from cogloop.cognition.archive import restore
from cogloop.plan import call
from cogloop.skills.plan import Op

DAY = 86_400


@pytest.fixture
def ledger():
    return []


@pytest.fixture
def book(ledger):
    @skill(effect=True, undo=lambda what: ledger.remove(what))
    def book(what: str) -> str:
        ledger.append(what)
        return what

    return book


def test_a_late_answer_cancels_the_run_in_any_later_agent(tmp_path, book, ledger):
    clock = SimulatedClock()
    first = Agent([book], home=tmp_path, clock=clock, limits=Limits(waiting=60))
    early, late, unheard = (first.run(call("book", what=what)).run for what in "abc")
    later = Agent([book], home=tmp_path, clock=clock)
    clock.sleep(59)
    assert later.resume(early, True).status == "done"
    clock.sleep(1)
    for outcome in (later.resume(late, True), Agent(home=tmp_path, clock=clock).outcome(unheard)):
        assert (outcome.status, outcome.reply) == (
            "cancelled",
            "No answer came in time, so this was cancelled.",
        )
    assert ledger == ["a"] and later.resume(late).status == "cancelled"


def test_whether_an_effect_happened_is_asked_for_ever():
    @skill(effect=True)
    def pay() -> None:
        raise ConnectionError

    agent = Agent([pay], clock=SimulatedClock(), approve=lambda call: True, limits=Limits(waiting=1))
    run = agent.run(call("pay")).run
    agent.clock.sleep(DAY)
    assert agent.outcome(run).question.kind == "uncertain"


@pytest.mark.parametrize("stored", [True, False])
def test_only_runs_that_ended_long_ago_are_pruned(tmp_path, book, stored):
    agent = Agent([book], home=tmp_path if stored else None, clock=SimulatedClock())
    ended, waiting = (agent.run(call("book", what=what * 500)).run for what in "ab")
    agent.resume(ended, True)
    agent.clock.sleep(10 * DAY)
    recent = agent.run("1 + 1").run
    assert agent.prune(timedelta(days=5)) == [ended]
    assert agent.journal.runs() == [waiting, recent]
    assert agent.resume(waiting, True).value == "b" * 500


def test_an_archive_brings_runs_back_whole(tmp_path, book, ledger):
    home, archive = tmp_path / "home", tmp_path / "old.jsonl.gz"
    agent = Agent([book], home=home, clock=SimulatedClock(), approve=lambda call: True)
    before = agent.run(call("book", what="a" * 500))

    def runs(*arguments):
        return (
            CliRunner()
            .invoke(command, [*map(str, arguments), "--home", str(home)], catch_exceptions=False)
            .output
        )

    with pytest.raises(InputError, match="--discard"):
        runs("prune", "--older-than", 1)
    assert runs("prune", "--older-than", 1, "--archive", archive) == "Runs pruned: 1.\n"
    assert agent.journal.runs() == [] and archive.stat().st_mode & 0o077 == 0
    with pytest.raises(InputError, match="exists already"):
        runs("prune", "--older-than", 1, "--archive", archive)
    assert [runs("restore", archive), runs("restore", archive)] == [
        "Runs restored: 1.\n",
        "Runs restored: 0.\n",
    ]
    assert str(agent.outcome(before.run).trace) == str(before.trace)
    agent.rollback(before.run)
    assert ledger == []

    archive.write_bytes(gzip.compress(b'{"run": "x"}\n'))
    with pytest.raises(InputError, match="damaged"):
        runs("restore", archive)


def test_what_was_forgotten_does_not_come_back_from_an_archive(tmp_path, book):
    agent = Agent([book], home=tmp_path, clock=SimulatedClock(), approve=lambda call: True)
    _, by_id, kept = (agent.run(call("book", what=what)).run for what in ("Zelda Quirk", "a taxi", "a room"))
    agent.prune(timedelta(0), tmp_path / "old.gz")
    agent.memory.forget("Zelda Quirk")
    agent.memory.forget(by_id)
    assert restore(agent.database, tmp_path / "old.gz") == agent.journal.runs() == [kept]


class Trip(BaseModel):
    city: str = "Oslo"
    room: str = ""
    seat: str = ""


def trip(tmp_path, book, ledger, undo_seat=None, **options):
    (path := tmp_path / "stay.ai.yaml").write_text(
        '---\ninput: [city]\n---\n- -> book(what="room in {{city}}")\n'
    )
    flow = Workflow("trip", Trip, planner="fixed", **options)
    flow.prompt(load_prompt(path, skills=[book]), into="room")

    @flow.operation(effect=True, undo=undo_seat or (lambda: ledger.remove("seat")))
    def fly(state: Trip) -> None:
        ledger.append("seat")
        state.seat = f"12A, for the {state.room}"

    @flow.operation
    def insure(state: Trip) -> None:
        raise ValueError(f"no cover for {state.seat}")

    return flow


def test_a_workflow_that_fails_is_rolled_back_with_its_prompts_effects(tmp_path, book, ledger):
    def agent(**options):
        flow = trip(tmp_path, book, ledger, **options)
        return Agent([book], workflows=[flow], home=tmp_path / "home", approve=lambda call: True), flow.goal(
            Trip()
        )

    undoing, goal = agent(roll_back=True)
    outcome = undoing.run([Goal("dinner", ways=[call("book", what="table")]), goal])
    assert (outcome.status, ledger, len(outcome.effects)) == ("failed", ["table"], 1)
    assert "12A, for the room in Oslo" in outcome.reply and outcome.reply.endswith("undone: trip.fly, book.")
    assert undoing.resume(outcome.run).reply == outcome.reply

    keeping, goal = agent()
    assert (keeping.run(goal).status, ledger) == ("failed", ["table", "room in Oslo", "seat"])


def test_a_prompts_effect_in_a_workflow_waits_for_approval_across_a_restart(tmp_path, book, ledger):
    flows = [trip(tmp_path, book, ledger) for _ in range(2)]
    asked = Agent(workflows=flows[:1], home=tmp_path / "home").run(flows[0].goal(Trip()))
    assert "room in Oslo" in asked.reply and ledger == []
    again = Agent(workflows=flows[1:], home=tmp_path / "home").resume(asked.run, True)
    assert "trip.fly" in again.reply and ledger == ["room in Oslo"]


def test_an_undo_that_is_cut_off_is_asked_about_and_not_repeated(tmp_path, book, ledger):
    def undo_seat():
        ledger.remove("seat")
        raise ConnectionError

    flow = trip(tmp_path, book, ledger, undo_seat, roll_back=True)
    agent = Agent(workflows=[flow], approve=lambda call: True)
    paused = agent.run(flow.goal(Trip()))
    assert (paused.status, ledger) == ("paused", ["room in Oslo"])
    assert agent.resume(paused.run).question.kind == "uncertain"
    assert (agent.resume(paused.run, True).status, ledger) == ("failed", [])


def test_nothing_is_undone_if_one_effect_cannot_be(book, ledger):
    @skill(effect=True)
    def post() -> None:
        pass

    def fail() -> None:
        raise ValueError

    steps = Op("list", (call("book", what="a"), call("post"), call("fail")))
    outcome = Agent([book, post, fail], approve=lambda call: True).run(Goal("all", [steps], roll_back=True))
    assert (outcome.status, ledger) == ("failed", ["a"]) and outcome.reply.endswith("Nothing was undone.")
