import asyncio

import pytest

from cogloop import Agent, Goal, InputError, Retryable, SimulatedClock, skill
from cogloop.skills.breaker import Breaker
from cogloop.skills.plan import call


def scripted(name, *results, **options):
    left = list(results)

    def body(x: int = 0) -> int:
        result = left.pop(0)
        if isinstance(result, Exception):
            raise result
        return result

    return skill(body, name=name, **options)


def test_a_retryable_error_is_retried_with_growing_pauses():
    agent = Agent([scripted("a", Retryable(), ConnectionError(), 7, retries=2)], clock=SimulatedClock())
    outcome = agent.run(call("a"))
    assert (outcome.value, outcome.skills, agent.clock.time()) == (7, ["a"], 1.5)


def test_another_error_is_not_retried():
    agent = Agent([scripted("a", KeyError(), 7, retries=2)], without=["replanning"])
    assert agent.run(call("a")).status == "failed"


def test_an_unsafe_effect_cannot_have_retries():
    with pytest.raises(InputError, match="idempotent"):
        scripted("a", effect=True, retries=1)


def test_a_skill_that_times_out_is_cancelled_and_its_fallback_runs():
    @skill(timeout=0.01, fallback=scripted("spare", 3))
    async def slow() -> int:
        await asyncio.sleep(1000)
        return 0

    outcome = Agent([slow]).run(call("slow"))
    assert (outcome.value, outcome.skills) == (3, ["slow", "spare"])


def test_a_pure_skill_is_cached_by_its_arguments():
    agent = Agent([scripted("a", 1, 2, pure=True)])
    assert [agent.run(call("a", x=x)).value for x in (5, 5, 6)] == [1, 1, 2]


def test_a_result_of_the_wrong_type_is_a_mismatch():
    assert "expected int, got str" in Agent([scripted("a", *"xyz")]).run(call("a")).reply


def test_a_breaker_opens_and_then_lets_one_probe_through():
    clock = SimulatedClock()
    breaker = Breaker(clock, 3, 30)
    for _ in range(3):
        assert breaker.admit()
        breaker.failed()
    assert (breaker.state, breaker.admit()) == ("open", False)
    clock.sleep(30)
    assert (breaker.state, breaker.admit(), breaker.admit()) == ("half-open", True, False)
    breaker.succeeded()
    assert breaker.state == "closed"


def test_the_planner_routes_around_an_open_breaker():
    skills = [scripted("a", *[OSError()] * 3, 1), scripted("b", 2, cost=5)]
    agent = Agent(skills, clock=SimulatedClock(), without=["learning"])
    either = Goal("g", [call("a"), call("b")])
    assert agent.run(call("a")).status == "failed"
    assert agent.run(either).skills == ["b"]
    agent.clock.sleep(30)
    assert agent.run(either).skills == ["a"]


def test_an_async_expectation_is_awaited():
    async def is_even(result):
        return result % 2 == 0

    assert Agent([scripted("a", 1, 2, expect=is_even)]).run(call("a")).value == 2
