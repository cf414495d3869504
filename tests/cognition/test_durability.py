import asyncio
import sqlite3
import subprocess
import sys
import threading

import pytest

from cogloop import (
    Agent,
    Appraisal,
    CogloopError,
    Context,
    Goal,
    InputError,
    Limits,
    SimulatedClock,
    Unclear,
    skill,
)
from cogloop.skills.plan import Ask, Do, ForEach, Parallel, Ref, Value, call


class Crash(BaseException):
    """Passes through the agent as Ctrl-C does."""


class Bank:
    def __init__(self, home=None):
        self.home, self.paid, self.reads, self.keys, self.crash = home, [], 0, [], None

    def read(self) -> int:
        self.reads += 1
        return self.reads

    def pay(self, amount: int, context: Context) -> int:
        self.keys.append(context.key)
        crash, self.crash = self.crash, None
        if crash != "before":
            self.paid.append(amount)
        if crash:
            raise Crash
        return amount

    def agent(self, approve=lambda call: True, **options):
        return Agent([self.read, skill(self.pay, effect=True, **options)], home=self.home, approve=approve)

    def crashed(self, when, **options):
        self.crash, agent = when, self.agent(**options)
        run = agent.start(Do((call("read"), call("pay", amount=5))))
        with pytest.raises(Crash):
            agent.resume(run)
        assert agent.outcome(run).status == "paused"
        return run


@pytest.fixture
def bank(tmp_path):
    return Bank(tmp_path)


def test_an_approval_waits_across_a_restart_and_its_sibling_does_not_run_again(bank):
    asked = bank.agent(None).run(Parallel((call("read"), call("pay", amount=5))))
    assert (asked.status, bank.paid) == ("asked", [])
    assert "pay(amount=5)" in asked.reply
    assert bank.agent(None).resume(asked.run).status == "asked"
    assert bank.agent(None).resume(asked.run[:6], "yes").value == [1, 5]
    assert bank.agent(None).resume(asked.run).status == "done"
    assert (bank.reads, bank.paid) == (1, [5])


def test_a_refused_effect_ends_the_goal_with_no_other_way_tried(bank):
    outcome = bank.agent(lambda call: call.arguments["amount"] == 2).run(
        Goal("pay", [call("pay", amount=1), call("pay", amount=2)])
    )
    assert (outcome.status, bank.paid) == ("declined", [])


def test_a_dialogue_reports_each_effect_once(bank):
    agent = bank.agent()
    agent.stages.evaluate = lambda *_: Appraisal(
        "task", [Goal("g", Do((call("pay", amount=1), call("pay", amount=Ask("How much?")))))]
    )
    assert [[e.result for e in agent.chat(text).effects] for text in ("pay twice", "2")] == [[1], [2]]


@pytest.mark.parametrize(("when", "answer"), [("after", True), ("before", False)])
def test_an_effect_in_flight_at_a_crash_is_shown_as_uncertain(bank, when, answer):
    run = bank.crashed(when)
    assert bank.agent().resume(run).question.kind == "uncertain"
    assert bank.agent().resume(run, answer).status == "done"
    assert (bank.reads, bank.paid) == (1, [5])


@pytest.mark.parametrize("when", ["before", "after"])
def test_an_effect_in_flight_is_checked_if_the_skill_can_tell(bank, when):
    options = {"happened": lambda amount: amount if amount in bank.paid else None}
    assert bank.agent(**options).resume(bank.crashed(when, **options)).value == 5
    assert bank.paid == [5]


def test_an_idempotent_effect_is_repeated_with_its_key(bank):
    bank.agent(idempotent=True).resume(bank.crashed("after", idempotent=True))
    assert len(bank.keys) == 2
    assert bank.keys[0] == bank.keys[1]


def test_an_effect_that_times_out_is_uncertain():
    release = threading.Event()

    @skill(effect=True, timeout=0.01, happened=lambda: None)
    def wire() -> None:
        release.wait()

    outcome = Agent([wire], approve=lambda call: True).run(call("wire"))
    release.set()
    assert (outcome.question.kind, outcome.skills) == ("uncertain", ["wire"])


def test_an_agent_without_the_skills_leaves_a_run_alone(bank):
    run = bank.crashed("before")
    with pytest.raises(InputError, match="needs the skill read"):
        Agent(home=bank.home).resume(run)
    assert bank.agent().outcome(run).status == "paused"


def test_two_agents_cannot_advance_one_run(tmp_path):
    def meddle(context: Context) -> str:
        with pytest.raises(CogloopError, match="another process"):
            Agent([meddle], home=tmp_path).resume(context.run)
        return "kept out"

    assert Agent([meddle], home=tmp_path).run(call("meddle")).value == "kept out"


def test_rolling_back_undoes_in_reverse_and_the_run_can_go_on(bank):
    undone = []
    agent = bank.agent(undo=lambda result: undone.append(result))
    run = agent.run(ForEach(Value([1, 2, 3]), call("pay", amount=Ref("item")))).run
    paused = agent.rollback(run, 1)
    assert (undone, paused.status, len(paused.effects)) == ([3, 2], "paused", 1)
    assert bank.agent().resume(run).value == [1, 2, 3]
    assert bank.paid == [1, 2, 3, 2, 3]
    assert len(set(bank.keys)) == 5
    assert "rewound" in str(agent.rollback(run).trace)
    assert undone == [3, 2, 3, 2, 1]


def test_nothing_is_undone_if_something_cannot_be(bank):
    agent = bank.agent()
    outcome = agent.run(call("pay", amount=1))
    with pytest.raises(CogloopError, match="pay cannot be undone"):
        agent.rollback(outcome.run)
    assert agent.outcome(outcome.run).status == "done"


def test_a_fork_shares_the_past_and_takes_another_branch(bank):
    agent = bank.agent()
    asked = agent.run(Do((call("read"), call("pay", amount=Ask("How much?")))))
    agent.resume(asked.run, "1")
    assert agent.resume(agent.fork(asked.run, asked.ticks), "2").value == 2
    assert (bank.reads, agent.outcome(asked.run).value) == (1, 1)
    first = agent.run(Goal("g", [call("read"), Do((call("pay", amount=7), call("pay", amount=8)))]))
    assert agent.resume(agent.fork(first.run, 0, avoid=["read"])).value == 8


def test_a_replay_calls_nothing_and_comes_to_the_same_end(bank):
    agent = bank.agent(None)
    run = agent.run(call("pay", amount=call("read"))).run
    original = agent.resume(run, True)
    again = bank.agent(None).replay(run)
    assert (again.status, again.value, again.skills) == ("done", original.value, original.skills)
    assert (bank.reads, bank.paid, again.effects, agent.journal.runs()) == (1, [1], [], [run])


def test_a_large_value_is_stored_once(tmp_path):
    def load() -> str:
        return "x" * 50_000

    def echo(text: str) -> str:
        return text

    agent = Agent([load, echo], home=tmp_path)
    run = agent.run(call("echo", text=call("echo", text=call("load")))).run
    with sqlite3.connect(agent.database.path) as connection:
        sizes = [
            connection.execute(f"SELECT sum(length(data)) FROM {t}").fetchone()[0]
            for t in ("events", "payloads")
        ]
    assert sum(sizes) < 60_000
    assert agent.outcome(run).value == load()


def test_independent_steps_and_goals_run_at_once():
    meeting = threading.Barrier(2, timeout=20)

    def meet() -> int:
        return meeting.wait()

    assert sorted(Agent([meet]).run(Parallel((call("meet"),) * 2)).value) == [0, 1]
    assert sorted(Agent([meet]).run([Goal("a", call("meet")), Goal("b", call("meet"))]).value) == [0, 1]


def test_no_more_calls_run_at_once_than_the_limit():
    running, most = set(), []

    async def work(number: int) -> None:
        running.add(number)
        await asyncio.sleep(0.005)
        most.append(len(running))
        running.remove(number)

    plan = ForEach(Value(range(9)), call("work", number=Ref("item")), parallel=True)
    Agent([work], limits=Limits(concurrency=3)).run(plan)
    assert len(most) == 9
    assert max(most) <= 3


def test_a_hanging_skill_stalls_neither_the_other_goals_nor_the_exit():
    script = """
import threading
from cogloop import Agent, Goal, Limits, plan
def hang() -> None: threading.Event().wait()
def quick() -> int: return 1
goals = [Goal(name, plan.call(name)) for name in ("hang", "quick")]
print(Agent([hang, quick], limits=Limits(seconds=1)).run(goals).value)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert result.stdout.strip() == "[None, 1]"


def test_run_and_arun_work_inside_an_event_loop():
    async def which_loop() -> int:
        return id(asyncio.get_running_loop())

    async def main():
        agent = Agent([which_loop])
        assert (await agent.arun(call("which_loop"))).value == id(asyncio.get_running_loop())
        assert agent.run(call("which_loop")).status == "done"

    asyncio.run(main())


def test_an_agent_is_a_skill_of_another_and_passes_its_questions_up():
    def greet(language: str = "") -> str:
        """Greet the guests."""
        if not language:
            raise Unclear("In which language?", "language")
        return f"hello in {language}"

    outer = Agent([Agent([greet]).as_skill("host")])
    asked = outer.run(call("host", request="greet the guests"))
    assert asked.reply == "In which language?"
    assert outer.resume(asked.run, "Welsh").value == "hello in Welsh"


def test_subscribers_hear_every_event_and_cannot_break_the_run(bank):
    agent, heard = Agent([bank.read], clock=SimulatedClock()), []
    agent.subscribe(lambda event: 1 / 0)
    stop = agent.subscribe(heard.append)
    outcome = agent.run(call("read"))
    stop()
    agent.run(call("read"))
    assert heard == agent.journal.events(outcome.run)
