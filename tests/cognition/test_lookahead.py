"""Goals given as conditions: the search, its verdicts, and plans that meet a changing world."""

from itertools import combinations
from random import Random
from typing import Literal

import pytest

from benchmarks.planning.puzzles import Blocks, Hanoi, Puzzle
from cogloop import Agent, Goal, InputError, Limits, NotDone, SimulatedClock, WorldChanged, recipe, skill
from cogloop.cognition.lookahead.task import Operator
from cogloop.cognition.lookahead.uniform_cost import uniform_cost
from cogloop.plan import Do, Parallel, call


def step(name, body=None, **options):
    def act() -> None:
        if body:
            body()

    return skill(act, name=name, **options)


def agent_of(*skills, **options):
    return Agent(skills, approve=lambda call: True, clock=SimulatedClock(), without=["episodes"], **options)


def reach(agent, *conditions, given=()):
    return agent.run(Goal("the goal", conditions=conditions, given=given))


def failing(error, times=99):
    left = [error] * times

    def body():
        if left:
            raise left.pop()

    return body


@pytest.mark.parametrize("discs", [2, 5])
def test_a_tower_of_hanoi_takes_the_fewest_moves(discs):
    puzzle = Hanoi(discs)
    outcome = puzzle.move_tower(puzzle.agent())
    assert (outcome.status, len(outcome.skills)) == ("done", 2**discs - 1)


def test_on_random_tasks_the_verdict_and_the_cost_are_those_of_blind_search():
    verdicts = set()
    for seed in range(40):
        random, names = Random(seed), "abcdef"
        operators = [
            Operator(*(frozenset(random.sample(names, size)) for size in (1, 2, 2)), random.randint(1, 4))
            for _ in range(7)
        ]
        start, goal = frozenset("a"), frozenset("def")
        best = uniform_cost(
            start,
            lambda state, among=operators: [(o, o.cost, o.after(state)) for o in among if o.needs <= state],
            goal.issubset,
        ).plan
        skills = [
            step(str(n), needs=o.needs, gives=o.gives, removes=o.removes, cost=o.cost)
            for n, o in enumerate(operators)
        ]
        outcome = reach(agent_of(*skills), *goal, given=start)
        verdicts.add(outcome.status)
        if best is None:
            assert "unreachable" in outcome.reply and not outcome.skills
        else:
            assert sum(operators[int(name)].cost for name in outcome.skills) == sum(o.cost for o in best)
    assert verdicts == {"done", "failed"}


def test_unreachable_is_told_apart_from_not_found():
    # Each switch turns two lamps on or off, so an odd number is never lit.
    puzzle, lamps = Puzzle(), "abcde"
    for pair in combinations(lamps, 2):
        on, off = ([f"{lamp} {state}" for lamp in pair] for state in ("on", "off"))
        puzzle.action(f"on_{pair}", off, on, off)
        puzzle.action(f"off_{pair}", on, off, on)
    problem = [f"{lamp} off" for lamp in lamps], [f"{lamp} on" for lamp in lamps]
    assert "It is unreachable" in puzzle.solve(puzzle.agent(), *problem).reply
    reply = puzzle.solve(puzzle.agent(limits=Limits(states=3)), *problem).reply
    assert "Limits.states" in reply and "there may be one" in reply and "unreachable" not in reply
    assert "nothing leads to tea" in puzzle.solve(puzzle.agent(), problem[0], ["a on", "tea"]).reply


def test_a_plan_longer_than_the_usual_ticks_is_carried_out(monkeypatch):
    monkeypatch.setattr("cogloop.cognition.guards.TICKS", 10)
    chain = [step(f"s{n}", needs=f"at {n}", gives=f"at {n + 1}", removes=f"at {n}") for n in range(30)]
    assert reach(agent_of(*chain), "at 30", given="at 0").status == "done"
    assert reach(agent_of(*chain, limits=Limits(ticks=10)), "at 30", given="at 0").ticks == 10


def test_a_skill_that_has_been_failing_gives_way_to_a_dearer_route():
    agent = agent_of(
        step("fly", gives="there"),
        step("board", gives="aboard", cost=2),
        step("sail", needs="aboard", gives="there", cost=2),
    )
    assert reach(agent, "there").skills == ["fly"]
    for _ in range(8):
        agent.procedural.observe("fly", "", False)
    assert reach(agent, "there").skills == ["board", "sail"]


def test_a_reward_chooses_between_routes_to_the_same_conditions():
    routes = [
        each
        for side in ("left", "right")
        for each in (step(side, gives=side), step(f"eat_{side}", needs=side, gives="fed"))
    ]
    agent = agent_of(*routes)
    first = reach(agent, "fed")
    agent.reward(first.run, -10)
    assert (first.skills[0], reach(agent, "fed").skills[0]) == ("left", "right")


def test_a_step_whose_work_was_undone_is_made_again_under_a_new_plan():
    dropped = WorldChanged("it fell", lost="holding", found="on the floor")
    agent = agent_of(
        step("grasp", needs="on the floor", gives="holding", removes="on the floor", effect=True),
        step("shelve", failing(dropped, 1), needs="holding", gives="shelved", removes="holding", effect=True),
    )
    assert reach(agent, "shelved", given="on the floor").skills == ["grasp", "shelve"] * 2


def test_the_senses_upset_a_plan_and_the_run_replays():
    puzzle, made = Hanoi(3), []

    def senses(expected):
        if len(made) == 4:  # somebody moves the smallest disc to another peg
            made.append("a push")
            under = next(each for each in puzzle.state if each.startswith("disc0 on")).split()[-1]
            puzzle.state ^= {f"disc0 on {under}", f"{under} clear", "disc0 on left", "left clear"}
        return puzzle.state

    agent = Agent(puzzle.skills, senses=senses, approve=lambda call: made.append(call) or True)
    outcome = puzzle.move_tower(agent)
    assert outcome.status == "done" and "sense: " in str(outcome.trace)
    assert [event.kind for event in outcome.trace].count("surprise") == 1
    assert agent.replay(outcome.run).skills == outcome.skills


@pytest.mark.parametrize(("effect", "tries"), [(True, 1), (False, 3)])
def test_a_skill_that_is_not_seen_to_work_has_failed_and_an_effect_is_not_repeated(effect, tries):
    outcome = reach(agent_of(step("pay", gives="paid", effect=effect), senses=lambda expected: ()), "paid")
    assert (outcome.status, outcome.skills) == ("failed", ["pay"] * tries)
    assert "did not bring about paid" in outcome.reply


def test_what_another_goal_undoes_is_brought_about_again():
    agent = agent_of(
        step("light", gives="lit"),
        step("pour", gives="poured"),
        step("air", gives="aired", removes="lit"),
    )
    run = agent.start(Goal("dine", conditions=["lit", "poured"]))
    agent.step(run)
    agent.notify(run, Goal("air the room", conditions="aired", urgent=True))
    assert agent.resume(run).skills == ["light", "air", "pour", "light"]


def test_a_given_plan_gets_steps_between_its_own():
    agent = agent_of(step("load", gives="loaded"), step("fire", needs="loaded", removes="loaded"))
    assert agent.run(Do((call("fire"), call("fire")))).skills == ["load", "fire"] * 2


def test_a_step_waits_for_a_parallel_one_that_gives_what_it_needs():
    agent = Agent([step("sign_in", gives="signed in"), step("fetch", needs="signed in")])
    assert agent.run(Parallel((call("sign_in"), call("fetch")))).skills == ["sign_in", "fetch"]


def test_a_recipe_and_a_skill_with_a_fallback_give_their_conditions():
    agent = agent_of(
        step("stir"),
        recipe(call("stir"), name="mix", gives="mixed", removes="clean"),
        step("wash", failing(NotDone("dry")), gives="clean", fallback=step("wipe")),
    )
    outcome = reach(agent, "clean", "mixed", given="clean")
    assert (outcome.status, outcome.skills) == ("done", ["stir", "wash", "wipe"])


def test_conditions_may_name_arguments():
    puzzle = Blocks()
    assert puzzle.restack(puzzle.agent(), Random(0), blocks=3).status == "done"

    @skill(gives="{room} at {degrees}")
    def heat(room: Literal["hall", "study"], degrees: int) -> int:
        return degrees

    assert reach(agent_of(heat), "study at 20").value == 20
    assert "unreachable" in reach(agent_of(heat), "attic at 20").reply
    assert "unreachable" in reach(agent_of(heat), "hall at warm").reply


def test_a_use_that_fails_is_avoided_and_the_skill_is_not():
    @skill(needs=["at {start}", "road {start} to {end}"], gives="at {end}", removes="at {start}")
    def drive(start: str, end: str) -> str:
        if (start, end) == ("a", "c"):
            raise NotDone("closed")
        return start

    roads = ["road a to c", "road a to b", "road b to c"]
    assert reach(agent_of(drive), "at c", given=["at a", *roads]).value == "b"


def test_needs_that_are_known_only_in_their_turn_become_a_subgoal():
    @skill
    def nearest() -> str:
        return "shed"

    @skill(needs="{place} open")
    def enter(place: str) -> None: ...

    @skill(gives="{place} open")
    def unlock(place: str) -> None: ...

    way = call("enter", place=call("nearest"))
    assert agent_of(nearest, enter, unlock).run(way).skills == ["nearest", "unlock", "enter"]
    stuck = agent_of(nearest, enter).run(way)
    assert (stuck.status, stuck.skills) == ("failed", ["nearest"]) and "shed open" in stuck.reply


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: step("s", removes=[3]), "removes takes texts"),
        (lambda: step("s", gives="{door} open"), "door, which is no parameter"),
        (lambda: Agent(senses={"open"}), "takes a function"),
        (lambda: reach(Agent(senses=lambda expected: "open"), "open"), "as a set of texts"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(mistake, advice):
    with pytest.raises(InputError, match=advice):
        mistake()
