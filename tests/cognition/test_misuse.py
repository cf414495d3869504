import pytest
from pydantic import BaseModel

from cogloop import Agent, Goal, InputError, Limits, Workflow, recipe, skill
from cogloop.plan import Do, ForEach, Ref, call


def double(n: int) -> int:
    return 2 * n


def broken(n: int) -> int:
    raise ValueError("down")


class Till(BaseModel):
    coins: int = 0

    def count(self) -> int:
        return self.coins


def add_coins(state: Till, coins: int) -> None: ...


def empty(state: Till) -> None: ...


def declare_too_late():
    flow = Workflow("till", Till, planner="fixed")
    agent = Agent(workflows=[flow])
    flow.operation(empty)
    agent.run(flow.goal(Till()))


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: skill(double, retry=3), "no option 'retry', only .*retries"),
        (lambda: skill(double, backoff=2), "needs retries"),
        (lambda: skill("twice"), r"@skill\(name="),
        (lambda: skill(double, timeout="3"), "plain numbers"),
        (lambda: skill(double, effect=True, preview="Double it"), "preview must be a function"),
        (lambda: skill(double, expect=lambda r: r > 0), "takes 'r', but can take only n, context, result"),
        (lambda: skill(double, effect=True, happened=lambda result: result), "takes 'result'"),
        (lambda: Agent(double), r"skills=\["),
        (lambda: Agent([double], approve=True), "approve=lambda"),
        (lambda: Agent([double], limits={"ticks": 3}), r"Limits\("),
        (lambda: Agent().resume(Agent([double]).run(call(double, n=1))), "outcome.run"),
        (lambda: Agent(clock="2026-03-12"), r"Clock\("),
        (lambda: Agent(rules=["urgent"]), "A rule is a function"),
        (lambda: Limits(ticks="many"), "ticks must be a number"),
        (lambda: Goal("pay", priority="high"), "priority is a number"),
        (lambda: skill(Till.count), "is a method"),
        (lambda: Agent([recipe(call("treble", n=1), name="sums")]), "recipe sums .* no skill 'treble'"),
        (lambda: Agent().run(Do([call("treble")])), "no skill 'treble'"),
        (lambda: Agent([double]).run(ForEach([1], call(double, n=Ref("item")))), r"\[1\] is not a plan"),
        (lambda: Workflow("till", Till, planner="fixed").operation(add_coins), "Put 'coins' in the state"),
        (declare_too_late, "before making the agent"),
    ],
)
def test_a_mistake_is_refused_at_once_with_the_fix(mistake, advice):
    with pytest.raises(InputError, match=advice):
        mistake()


def test_a_plain_function_is_a_fallback_and_an_effects_needs_approval():
    assert Agent([skill(broken, fallback=double)]).run(call("broken", n=2)).value == 4
    agent = Agent(
        [skill(broken, effect=True, fallback=double)], approve=lambda c: c.skill == "broken" or None
    )
    assert agent.run(call("broken", n=2)).status == "asked"


def test_retry_on_may_be_a_list():
    outcome = Agent([skill(broken, retries=1, backoff=0, retry_on=[ValueError])]).run(call("broken", n=1))
    assert any(event.kind == "retry" for event in outcome.trace)


@pytest.mark.parametrize("error", [KeyError, ValueError])
def test_one_request_for_a_missing_thing_does_not_rest_the_skill(error):
    def price(item: str) -> int:
        if item != "tea":
            raise error(item)
        return 3

    agent = Agent([price])
    assert agent.run(call(price, item="tee")).status == "failed"
    assert agent.run(call(price, item="tea")).value == 3
    for _ in range(3):
        agent.run(call(price, item="tee"))
    assert "resting" in agent.run(call(price, item="tea")).reply
