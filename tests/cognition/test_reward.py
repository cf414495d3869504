import math
from collections import Counter
from random import Random

import pytest
from pydantic import BaseModel

from cogloop import Agent, Context, Goal, InputError, Profile, SimulatedClock, Workflow, skill
from cogloop.memory.activation import learn_utility
from cogloop.plan import call


class Rat(BaseModel):
    at: str = ""


def maze(depth=2, food="rr", seconds=0.0):
    """Turns are added to the way so far. Only the end of one way has food."""
    flow = Workflow("maze", Rat, lambda rat: len(rat.at) == depth, "utility", situation=lambda rat: rat.at)

    def turning(side):
        def turn(state: Rat, context: Context) -> None:
            context.clock.sleep(seconds)
            state.at += side
            if len(state.at) == depth:
                context.reward(10 if state.at == food else -1)

        return turn

    for side in "lr":
        flow.operation(name=side)(turning(side))
    return flow


def utilities(agent):
    return {(row["situation"], row["option"][5]): row["utility"] for row in agent.utilities.table()}


def test_a_reward_reaches_each_earlier_choice_less_the_time_since():
    flow = maze(food="ll", seconds=2)
    agent = Agent(workflows=[flow], clock=SimulatedClock())
    assert "reward 10" in str(agent.run(flow.goal(Rat())).trace)
    assert utilities(agent) == pytest.approx(
        {("", "l"): learn_utility(0, 10, 4), ("l", "l"): learn_utility(0, 10, 2)}
    )


def test_a_maze_of_several_turns_is_learned_and_not_without_utilities():
    def ends(**options):
        flow = maze(depth=3, food="rlr")
        agent = Agent(workflows=[flow], clock=SimulatedClock(), seed=0, **options)
        return [agent.run(flow.goal(Rat())).value.at for _ in range(16)]

    assert set(ends()[-4:]) == {"rlr"}
    assert set(ends(without=["utilities"])) == {"lll"}


def test_foresight_passes_worth_back_over_rewards_that_lie_between():
    def first_choices(foresight):
        flow = Workflow("path", Rat, lambda rat: len(rat.at) == 2, "utility", situation=lambda rat: rat.at)

        def going(way):
            def go(state: Rat, context: Context) -> None:
                context.reward(
                    {"": {"a": 1, "b": 0}, "a": {"a": 0, "b": 0}, "b": {"a": 9, "b": 9}}[state.at][way]
                )
                state.at += way

            return go

        for way in "ab":
            flow.operation(name=way)(going(way))
        profile = Profile(foresight=foresight, initial_utility=10, learning_rate=0.5)
        agent = Agent(workflows=[flow], clock=SimulatedClock(), profile=profile, without=["memory"])
        return {way[0] for way in [agent.run(flow.goal(Rat())).value.at for _ in range(25)][-3:]}

    assert (first_choices(0.0), first_choices(1.0)) == ({"a"}, {"b"})


def test_noisy_choice_follows_the_softmax_and_its_seed():
    def choices(seed):
        flow = Workflow("pull", Rat, lambda rat: len(rat.at) == 400, "utility")
        for name, cost in (("a", 1.0), ("b", 2.0)):

            def pull(state: Rat, name: str = name) -> None:
                state.at += name

            flow.operation(name=name, cost=cost)(pull)
        return Agent(workflows=[flow], profile=Profile(noise=1), seed=seed).run(flow.goal(Rat())).value.at

    first = choices(1)
    assert first == choices(1) != choices(2)
    assert first.count("a") / 400 == pytest.approx(1 / (1 + math.exp(-1 / math.sqrt(2))), abs=0.07)


def pull(arm: str) -> str:
    return arm


EITHER = Goal("win", ways=[call("pull", arm="left"), call("pull", arm="secret")])


def test_a_reward_from_outside_is_kept_in_the_home_until_it_is_forgotten(tmp_path):
    agent = Agent([pull], home=tmp_path, clock=SimulatedClock())
    outcome = agent.run(EITHER)
    agent.reward(outcome.run, -5)
    assert (outcome.value, agent.resume(outcome.run).status) == ("left", "done")
    assert [event.kind for event in agent.outcome(outcome.run).trace][-2:] == ["outcome", "reward"]

    later = Agent([pull], home=tmp_path, clock=SimulatedClock())
    outcome = later.run(EITHER)
    later.reward(outcome.run, 5)
    assert outcome.value == "secret"
    later.memory.forget("secret")
    assert ["secret" in row["option"] for row in later.utilities.table()] == [False]


@pytest.mark.parametrize("amount", [math.nan, math.inf, "5", None])
def test_a_reward_is_a_finite_number(amount):
    agent = Agent([pull])
    with pytest.raises(InputError, match="finite number"):
        agent.reward(agent.run(EITHER).run, amount)


def test_a_step_into_a_dead_end_counts_as_a_failure():
    flow = Workflow("maze", Rat, done=lambda rat: rat.at == "food")

    @flow.operation(when=lambda state: not state.at)
    def left(state: Rat, context: Context) -> None:
        state.at = "dead end"

    @flow.operation(when=lambda state: not state.at)
    def right(state: Rat, context: Context) -> None:
        state.at = "food"

    agent = Agent(workflows=[flow], clock=SimulatedClock())
    assert [agent.run(flow.goal(Rat())).status for _ in range(3)] == ["failed", "done", "done"]
    assert (agent.procedural.estimate("maze.left"), agent.procedural.estimate("maze.right")) == (
        (0, 1),
        (2, 0),
    )


def test_losing_is_no_outage_and_the_better_arm_is_learned():
    random = Random(3)

    def arm(name, chance):
        def play() -> bool:
            return random.random() < chance

        return skill(play, name=name, expect=lambda result: result)

    agent = Agent([arm("poor", 0.1), arm("rich", 0.6)], clock=SimulatedClock(), without=["memory"])
    firsts = [agent.run(Goal("win", ways=[call("poor"), call("rich")])).skills[0] for _ in range(40)]
    assert Counter(firsts[20:])["rich"] >= 18


def test_a_profile_says_which_guards_and_breakers_apply():
    def calls(profile):
        tries = []

        def flaky() -> int:
            tries.append(1)
            if len(tries) < 8:
                raise ConnectionError
            return len(tries)

        return Agent([flaky], clock=SimulatedClock(), profile=profile).run(call("flaky")).status, len(tries)

    assert calls(Profile()) == calls(Profile(guards=())) == ("failed", 3)
    assert calls(Profile(guards=["fruitless"], breakers=False)) == ("failed", 5)
    assert calls(Profile(guards=(), breakers=False)) == ("done", 8)


@pytest.mark.parametrize(
    "wrong",
    [
        {"noise": -1},
        {"learning_rate": 2},
        {"guards": "budget"},
        {"cycle_seconds": math.inf},
        {"foresight": "1"},
    ],
)
def test_a_wrong_profile_is_refused(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        Profile(**wrong)


def unfed():
    """One turn, with no reward of its own."""
    flow = Workflow("maze", Rat, lambda rat: rat.at, "utility")

    def turning(side):
        def turn(state: Rat) -> None:
            state.at = side

        return turn

    for side in "lr":
        flow.operation(name=side)(turning(side))
    return flow


def test_a_reward_that_comes_late_in_real_time_is_still_a_reward(monkeypatch):
    flow = unfed()
    agent = Agent(workflows=[flow])
    run = agent.run(flow.goal(Rat())).run
    later = agent.clock.time() + 3600
    monkeypatch.setattr(type(agent.clock), "time", lambda clock: later)
    agent.reward(run, 10)
    assert utilities(agent) == {("", "l"): 2}


def test_choices_that_were_rolled_back_can_be_punished():
    flow = unfed()
    agent = Agent(workflows=[flow], clock=SimulatedClock())
    run = agent.run(flow.goal(Rat())).run
    agent.rollback(run)
    agent.reward(run, -10)
    assert utilities(agent) == {("", "l"): -2}


def test_an_agent_with_no_home_keeps_its_utilities_when_it_forgets_something_else():
    flow = unfed()
    agent = Agent(workflows=[flow], clock=SimulatedClock())
    agent.reward(agent.run(flow.goal(Rat())).run, 10)
    agent.memory.record("crossing", "a zebra crossing")
    assert agent.memory.forget("zebra crossing")
    assert utilities(agent) == {("", "l"): 2}


def test_another_agents_work_in_the_home_leaves_a_habit_of_choice_as_it_was(tmp_path):
    def leaning(home, other_home):
        flow = unfed()
        agent = Agent(workflows=[flow], home=home, profile=Profile(noise=0.1, habit=1.0), seed=0)
        agent.run(flow.goal(Rat()))
        Agent(home=other_home).run("1 + 1")
        agent.run("1 + 1")
        return agent.utilities.of("", ["maze.l(state=state)", "maze.r(state=state)"])

    assert leaning(tmp_path / "shared", tmp_path / "shared") == leaning(tmp_path / "own", None) != [0, 0]
