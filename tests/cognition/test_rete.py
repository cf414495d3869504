import threading
from datetime import datetime
from itertools import count

import pytest

from cogloop.cognition.agent import Agent
from cogloop.cognition.evaluation import Appraisal, Evaluation
from cogloop.cognition.goals import Goal, Percept
from cogloop.cognition.perception import Situation
from cogloop.cognition.rete import ReteRules
from cogloop.errors import CogloopError, InputError
from cogloop.skills.plan import call
from cogloop.skills.skill import skill

extra = pytest.mark.extra


def event(kind="alert", text="", **data):
    return Situation(kind, text, datetime(2026, 3, 12, 9), data=data)


def rete(*rules, window=0):
    """Each rule is (a function from durable's language to the conditions, the handler)."""
    from durable import lang

    with lang.ruleset("same name every time"):
        for conditions, handler in rules:
            lang.when_all(*conditions(lang))(handler)
    return ReteRules("same name every time", window=window)


def plain_above(*rules):
    return [
        lambda s, bound=bound, act=act: act(s.data) if s.data.get("level", 0) > bound else None
        for bound, act in rules
    ]


def rete_above(*rules):
    def rule(bound, act):
        return (lambda d: [d.m.level > bound]), lambda c: act(c.m)

    return [rete(*(rule(*each) for each in rules))]


@pytest.fixture(params=[plain_above, pytest.param(rete_above, marks=extra)])
def above(request):
    """The same rules, `level > bound` with an action, written in each of the two ways."""
    return request.param


class TestContract:
    def test_the_first_rule_that_applies_names_the_need(self, above):
        rules = above(
            (9, lambda d: Appraisal("problem")), (5, lambda d: None), (1, lambda d: Appraisal("task"))
        )
        needs = [Evaluation(rules)(event(level=level), None).need for level in (10, 6, 2, 0)]
        assert needs == ["problem", "task", "task", "other"]

    def test_the_built_in_rules_come_next(self, above):
        evaluate = Evaluation(above((1, lambda d: Appraisal("information"))))
        assert evaluate(event("surprise", level=2), None).need == "information"
        assert evaluate(event("surprise"), None).need == "problem"

    def test_goals_are_pursued_and_their_effects_wait_for_approval(self, above):
        @skill(effect=True)
        def page(host: str) -> str:
            return f"paged about {host}"

        rules = above((1, lambda d: Appraisal("problem", [Goal("page", call("page", host=d["host"]))])))
        agent = Agent([page], rules=rules)
        outcome = agent.run(Percept("alert", data={"level": 2, "host": "凤凰"}))
        assert outcome.status == "asked"
        assert agent.resume(outcome.run, answer=True).value == "paged about 凤凰"

    @pytest.mark.parametrize(
        ("bound", "level"), [(1e-06, 1e-05), (1e21, 1e22), (1e300, float("inf")), (0, 2**40)]
    )
    def test_numbers_of_any_size_compare_and_arrive_unchanged(self, above, bound, level):
        evaluate = Evaluation(above((bound, lambda d: Appraisal("task", motive=repr(d["level"])))))
        assert evaluate(event(level=level), None).motive == repr(level)
        assert evaluate(event(level=bound), None).need == "other"

    def test_any_data_can_be_in_a_situation(self, above):
        data = {f"field{n}": n for n in range(400)} | {
            "id": 1,
            "sid": 2,
            "nan": float("nan"),
            "at": datetime.min,
        }
        evaluate = Evaluation(above((1, lambda d: Appraisal("task", motive=str(d["field399"])))))
        assert evaluate(event(text="\ud800" + "x" * 70_000, level=2, **data), None).motive == "399"

    def test_a_fault_in_a_rule_is_raised_and_leaves_no_trace(self, above):
        evaluate = Evaluation(above((1, lambda d: Appraisal("task", confidence=1 / (d["level"] - 2)))))
        with pytest.raises(ZeroDivisionError):
            evaluate(event(level=2), None)
        assert evaluate(event(level=4), None).confidence == 0.5
        with pytest.raises(InputError, match="Appraisal or None"):
            Evaluation(above((1, lambda d: "task")))(event(level=2), None)

    def test_many_situations_and_repeated_ones_are_all_evaluated_with_no_thread(self, above):
        before = set(threading.enumerate())
        evaluate = Evaluation(above((1, lambda d: Appraisal("task"))))
        assert all(evaluate(event(level=2, sid=n // 2), None).need == "task" for n in range(2100))
        assert set(threading.enumerate()) <= before


@extra
def test_every_matching_rule_fires_and_priority_orders_them():
    rules = rete(
        (lambda d: [d.m.text.matches(".*down.*")], lambda c: Appraisal("task", [Goal("log")])),
        (lambda d: [d.pri(-1), d.m.kind == "alert"], lambda c: Appraisal("problem", [Goal("page")])),
    )
    appraisal = rules(event(text="it is down"))
    assert (appraisal.need, [goal.description for goal in appraisal.goals]) == ("problem", ["page", "log"])


@extra
def test_rules_chain_through_facts_and_state():
    def mark(c):
        c.s.stage = "marked"
        c.assert_fact({"risk": 1e-05})
        c.post({"nobody": "listens"})

    rules = rete(
        (lambda d: [d.m.kind == "alert"], mark),
        (lambda d: [d.m.risk > 0], lambda c: Appraisal("problem", motive=c.s.stage)),
    )
    assert rules(event()).motive == "marked"
    assert rules(event("other")) is None


@extra
def test_a_window_joins_situations_and_fires_only_for_the_new_one():
    def twice(d):
        return [
            d.c.first << (d.m.kind == "login"),
            d.c.second << ((d.m.kind == "fail") & (d.m.user == d.c.first.user)),
        ]

    rules = rete((twice, lambda c: Appraisal("problem", motive=c.first.place)), window=2)
    situations = [event("login", user="a", place="Oslo"), event("fail", user="a"), event("fail", user="b")]
    results = [rules(situation) for situation in [*situations, event("fail", user="a")]]
    assert [result and result.motive for result in results] == [None, "Oslo", None, None]


@extra
def test_what_the_engine_cannot_do_is_refused_before_it_hangs():
    def equal(n):
        return (lambda d: [d.m.level == n]), lambda c: Appraisal("task", motive=str(n))

    assert rete(*map(equal, range(500)))(event(level=499)).motive == "499"
    with pytest.raises(InputError, match="Split it"):
        rete(*map(equal, range(1000)))
    with pytest.raises(InputError, match="timer"):
        rete((lambda d: [d.timeout("soon")], lambda c: None))
    with pytest.raises(InputError, match="Define it first"):
        ReteRules("absent")
    numbers = count(1)
    with pytest.raises(CogloopError, match="did not come to rest"):
        rete((lambda d: [+d.m.level], lambda c: c.post({"level": next(numbers)})))(event(level=0))


def test_a_python_that_the_library_fails_on_is_named(monkeypatch):
    monkeypatch.setattr("sys.version_info", (3, 13, 0))
    with pytest.raises(CogloopError, match=r"Python 3\.13"):
        ReteRules("any")


@extra
def test_partial_matches_neither_crash_the_engine_nor_pile_up():
    import resource

    def rising(d):
        return [d.c.low << d.m.text.matches(".*up.*"), d.c.high << (d.m.level > d.c.low.level)]

    rules = rete((rising, lambda c: Appraisal("task")), window=1)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    fired = [rules(event(text="up", level=n // 3)) is not None for n in range(3000)]
    assert fired == [False] * 3 + [True, False, False] * 999
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 1.5 * before
