import math

import pytest
from pydantic import BaseModel

from cogloop import Agent, Clock, Context, Goal, InputError, Profile, SimulatedClock, Workflow, skill
from cogloop.memory import DeclarativeMemory, Parameters
from cogloop.plan import call


class Busy(BaseModel):
    seen: int = 0
    said: int = 0


def two_modules():
    flow = Workflow("both", Busy, done=lambda state: state.seen == 2 and state.said == 1, planner="utility")

    @flow.operation(module="voice", when=lambda state: not state.said)
    def say(state: Busy, context: Context) -> None:
        context.clock.sleep(1.0)
        state.said += 1

    @flow.operation(module="vision", when=lambda state: state.seen < 2)
    def look(state: Busy, context: Context) -> None:
        context.clock.sleep(0.2)
        state.seen += 1

    return flow


def timed(**options):
    flow = two_modules()
    return Agent(workflows=[flow], profile=Profile(cycle_seconds=0.05), **options), flow.goal(Busy())


def spans(trace):
    return [(row["module"], round(row["start"], 3), round(row["end"], 3)) for row in trace.timeline()]


SPANS = [
    ("cycle", 0.0, 0.05), ("voice", 0.05, 1.05), ("cycle", 0.05, 0.1), ("vision", 0.1, 0.3),
    ("cycle", 0.3, 0.35), ("vision", 0.35, 0.55),
]  # fmt: skip


def test_modules_work_side_by_side_and_each_does_one_thing_at_a_time():
    agent, goal = timed(clock=SimulatedClock())
    outcome = agent.run(goal)
    assert (outcome.value, agent.clock.time()) == (Busy(seen=2, said=1), pytest.approx(1.05))
    assert spans(outcome.trace) == SPANS
    assert agent.replay(outcome.run).value == outcome.value


def test_a_module_is_still_at_work_after_a_restart(tmp_path):
    clock = SimulatedClock()
    agent, goal = timed(clock=clock, home=tmp_path)
    run = agent.start(goal)
    agent.step(run), agent.step(run)
    assert spans(timed(clock=clock, home=tmp_path)[0].resume(run).trace) == SPANS


def test_goals_share_the_modules():
    def waiting(name, module):
        def wait(context: Context) -> float:
            context.clock.sleep(1)
            return context.clock.time()

        return skill(wait, name=name, module=module)

    agent = Agent(
        [waiting("a", "hands"), waiting("b", "hands"), waiting("c", "voice")], clock=SimulatedClock()
    )
    assert agent.run([Goal(name, ways=[call(name)]) for name in "abc"]).value == [1, 2, 1]


def capital(country: str, context: Context) -> str:
    fact = context.retrieve({"country": country}).chunk
    return fact["capital"] if fact else "?"


def test_declarative_memory_serves_an_agent_and_takes_a_finite_time_also_to_fail():
    memory = DeclarativeMemory(Parameters(latency_factor=0.5))
    memory.learn({"country": "Peru", "capital": "Lima"}, at=-4)
    agent = Agent([capital], memory=memory)
    assert (agent.run(call("capital", country="Peru")).value, agent.clock.time()) == ("Lima", 1.0)
    assert (agent.run(call("capital", country="Mali")).value, agent.clock.time()) == ("?", 1.5)
    assert math.isfinite(memory.base_level({"country": "Peru", "capital": "Lima"}))
    with pytest.raises(InputError, match="same clock"):
        Agent(memory=memory, clock=Clock())
