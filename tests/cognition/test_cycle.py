from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogloop import (
    Agent,
    Appraisal,
    Context,
    Declined,
    Goal,
    InputError,
    Limits,
    Percept,
    Refused,
    SimulatedClock,
    WorldChanged,
    recipe,
    skill,
)
from cogloop.skills.plan import Achieve, Call, Choose, Do, Ref, Value, call, op


def action(name, result=None, fails=0, **options):
    """A skill that fails `fails` times and then works."""
    left = [fails]

    def body() -> object:
        left[0] -= 1
        if left[0] >= 0:
            raise RuntimeError(f"{name} is broken")
        return result

    return skill(body, name=name, **options)


def agent_of(*skills, **options):
    return Agent(skills, **{"clock": SimulatedClock(), "seed": 0, "approve": lambda call: True, **options})


def goal(name, *ways, **options):
    return Goal(
        name, [call(way) if isinstance(way, str) else way for way in ways or [name]], name=name, **options
    )


def kinds(outcome):
    return [event.kind for event in outcome.trace]


def test_a_failure_is_a_percept_that_causes_replanning():
    outcome = agent_of(action("a", fails=9), action("b", 2, cost=3)).run(goal("g", "a", "b"))
    assert (outcome.status, outcome.value, outcome.skills) == ("done", 2, ["a", "b"])
    assert [e.data["need"] for e in outcome.trace if e.kind == "appraisal"] == ["task", "problem"]


def test_without_replanning_the_first_failure_is_the_end():
    outcome = agent_of(action("a", fails=9), action("b", cost=3), without=["replanning"]).run(
        goal("g", "a", "b")
    )
    assert (outcome.status, outcome.skills) == ("failed", ["a"])


def test_a_result_that_is_not_as_expected_causes_replanning():
    doubtful = Call("a", expect=op("gt", Ref("result"), 0))
    assert agent_of(action("a", -1), action("b", 5, cost=3)).run(goal("g", doubtful, "b")).value == 5


def test_a_new_plan_repeats_neither_reads_nor_effects():
    agent = agent_of(action("read"), action("pay", effect=True), action("x", fails=9), action("y", cost=2))
    ways = [Do((call("read"), call("pay"), call(last))) for last in "xy"]
    assert agent.run(goal("g", *ways)).skills == ["read", "pay", "x", "y"]


def test_a_changed_world_makes_it_look_again():
    prices = [10, 12]

    def quote() -> int:
        return prices.pop(0)

    @skill(effect=True)
    def buy(price: int) -> int:
        if price != 12:
            raise WorldChanged("the price has moved")
        return price

    outcome = agent_of(quote, buy).run(call("buy", price=call("quote")))
    assert (outcome.value, len(outcome.effects)) == (12, 1)


def test_an_effect_that_raised_is_not_tried_again_unasked():
    outcome = agent_of(action("pay", fails=1, effect=True)).run(goal("pay"))
    assert (outcome.status, outcome.skills) == ("asked", ["pay"])
    assert "pay is broken" in outcome.reply


def test_finding_nothing_is_declined_in_the_skills_words():
    def find() -> str:
        raise Declined("There is none.")

    outcome = agent_of(find).run(Achieve("look", (call("find"),)))
    assert (outcome.status, outcome.reply) == ("declined", "There is none.")


def test_a_skill_that_gives_no_reason_still_gets_a_reply():
    def find() -> str:
        raise Declined

    assert agent_of(find).run(Achieve("look", (call("find"),))).reply.endswith("so I did nothing.")


@pytest.mark.parametrize(("signal", "reply"), [(Declined, "a guess"), (Refused, "It cannot be known.")])
def test_another_way_is_tried_unless_a_skill_refuses(signal, reply):
    def work_out() -> str:
        raise signal("It cannot be known.")

    @skill(cost=5)
    def guess() -> str:
        return "a guess"

    assert agent_of(work_out, guess).run(Achieve("know", (call("work_out"), call("guess")))).reply == reply


def test_goals_go_by_dependency_then_urgency_priority_and_deadline():
    goals = [
        goal("a"),
        goal("b", deadline=datetime(2030, 1, 1, tzinfo=UTC)),
        goal("c", priority=1),
        goal("d", urgent=True, after=["e"]),
        goal("e", priority=-5),
    ]
    assert agent_of(*map(action, "abcde")).run(goals).skills == list("edcba")


def test_a_goal_gets_the_value_of_the_one_it_waits_for_or_lapses_with_it():
    goals = [goal("a"), goal("b", op("add", Ref("a"), 1), after="a")]
    assert agent_of(action("a", 1)).run(goals).value == [1, 2]
    assert "was not done" in agent_of(action("a", fails=9)).run(goals).reply


def test_an_urgent_goal_interrupts_another_which_then_resumes():
    agent = agent_of(*map(action, ["one", "two", "alarm"]))
    run = agent.start(Do((call("one"), call("two"))))
    assert agent.step(run).status == "paused"
    agent.notify(run, goal("alarm", urgent=True))
    outcome = agent.resume(run)
    assert outcome.skills == ["one", "alarm", "two"]
    assert "interrupt for: alarm" in str(outcome.trace)


def test_the_higher_of_two_conflicting_goals_wins_and_a_tie_is_asked():
    agent = agent_of(action("open"), action("shut"))
    assert agent.run([goal("open", conflicts="shut"), goal("shut", priority=1)]).skills == ["shut"]
    tied = agent.run([goal("open", conflicts="shut"), goal("shut")])
    assert (tied.status, tied.skills) == ("asked", [])
    assert agent.resume(tied.run, "open").skills == ["open"]


def test_a_choice_takes_only_one_of_its_options():
    agent = agent_of()
    asked = agent.run(Choose(Value(["red", "blue"]), "Which?", "None."))
    assert "blue" in asked.reply
    with pytest.raises(InputError, match="does not answer"):
        agent.resume(asked.run, "green")
    assert agent.resume(asked.run, "blue").value == "blue"


def test_a_users_rule_makes_goals_of_an_event():
    def smoke(situation):
        return Appraisal("problem", [goal("alarm")]) if situation.data.get("smoke", 0) > 5 else None

    agent = agent_of(action("alarm"), rules=[smoke])
    assert agent.run(Percept("sensor", data={"smoke": 9})).skills == ["alarm"]
    assert agent.run(Percept("mail", "alarm", {"smoke": 1})).skills == []


@pytest.mark.parametrize(
    ("skills", "wish", "guard"),
    [
        ([action(name, fails=99) for name in "abcdefg"], goal("g", *"abcdefg"), "fruitless"),
        ([action("a", fails=99, trip_after=99)], goal("a"), "failed path"),
        ([action("a", 1)], goal("a", verify=op("eq", Ref("result"), 2)), "nothing new"),
        ([recipe(Achieve("again", (call("loop"),)), name="loop")], goal("loop"), "oscillation"),
        ([action("a")], goal("g", Do((call("a"),) * 50)), "budget"),
        ([action("a")], [goal("x", "a", after="y"), goal("y", "a", after="x")], "deadlock"),
    ],
)
def test_each_guard_gives_up_with_its_reason(skills, wish, guard):
    outcome = agent_of(*skills, limits=Limits(ticks=20)).run(wish)
    assert outcome.status == "failed"
    assert outcome.reply.startswith("I gave up")
    assert guard in [event.data.get("guard") for event in outcome.trace]


def test_estimates_and_episodes_survive_a_restart(tmp_path):
    def started():
        return agent_of(action("a", fails=9), action("b", cost=2), home=tmp_path)

    first = started()
    assert first.procedural.estimate("a").mean == 0.5
    first.run(goal("fetch the ledger", "a", "b"))
    second = started()
    assert second.procedural.estimate("a").mean < 0.5 < second.procedural.estimate("b").mean
    assert second.memory.similar("fetch the ledger")[0].episode.status == "done"
    assert second.run(goal("fetch the ledger", "a", "b")).skills == ["b"]


def test_a_repaired_skill_is_tried_again_once_its_failures_have_faded():
    agent = agent_of(action("a", fails=1), action("b", cost=2))
    assert [agent.run(goal("g", "a", "b")).skills for _ in range(2)] == [["a", "b"], ["b"]]
    agent.clock.sleep(60 * 86400)
    assert agent.run(goal("g", "a", "b")).skills == ["a"]


def test_estimates_are_kept_by_context():
    agent = agent_of(action("a", fails=1), action("b", cost=2))
    agent.run(goal("g", "a", "b", context="rain"))
    assert agent.procedural.estimate("a", "rain").mean < agent.procedural.estimate("a", "sun").mean


def test_a_similar_episode_informs_the_plan():
    def second_choice(without):
        agent = agent_of(action("a"), action("b", cost=2), without=without)
        agent.run(goal("print the tax form", "b"))
        return agent.run(goal("print the new tax form", "a", "b")).skills

    assert (second_choice([]), second_choice(["memory"])) == (["b"], ["a"])


def test_a_stage_can_be_replaced():
    agent = agent_of(action("a"))
    agent.stages.evaluate = lambda situation, run: Appraisal("task", [goal("a")])
    assert agent.run("anything at all").skills == ["a"]


conditions = st.lists(st.sampled_from("pqrs"), max_size=2, unique=True)
specs = st.lists(
    st.tuples(
        conditions,
        conditions,
        st.floats(0, 1),
        st.booleans(),
        st.sampled_from([RuntimeError, WorldChanged, Declined]),
    ),
    min_size=1,
    max_size=7,
)


def random_skill(number, needs, gives, rate, effect, error):
    def body(context: Context) -> float:
        if context.random.random() < rate:
            raise error("no")
        return context.random.random()

    return skill(body, name=f"s{number}", needs=needs, gives=gives, effect=effect)


@given(
    specs,
    st.lists(st.sampled_from(["p", "q", "rs", "pqs"]), min_size=1, max_size=3),
    st.integers(0, 99),
    st.integers(1, 25),
)
def test_every_run_ends_within_its_budget_and_equal_seeds_give_equal_traces(specs, wishes, seed, budget):
    def play():
        skills = [random_skill(number, *spec) for number, spec in enumerate(specs)]
        goals = [Goal(f"goal {n}", conditions=list(wanted)) for n, wanted in enumerate(wishes)]
        return agent_of(*skills, seed=seed, limits=Limits(ticks=budget)).run(goals)

    first, second = play(), play()
    if first.status == "asked":  # only an effect that raised leaves something to ask
        assert first.question.kind == "uncertain" and (True, RuntimeError) in [spec[3:] for spec in specs]
    else:
        assert first.status in ("done", "declined", "failed")
    assert first.ticks <= budget
    assert str(first.trace) == str(second.trace)
    assert first.run != second.run
