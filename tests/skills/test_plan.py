import pytest

from cogloop import Agent, InputError, recipe
from cogloop.skills.plan import Call, Do, ForEach, Get, If, Let, Ref, Select, Value, call, op
from cogloop.store.codec import dumps, loads

ROWS = Value([{"who": "a", "n": 3}, {"who": "b", "n": 5}, {"who": "a", "n": None}, {"who": "c", "n": 5}])
N, WHO = Get(Ref("item"), "n"), Get(Ref("item"), "who")


def double(x: int) -> int:
    return 2 * x


PLANS = [
    (Get(Select(ROWS, where=op("gt", N, 3)), "who"), ["b", "c"]),
    (Get(Select(ROWS, order_by=N, descending=True), "n"), [5, 5, 3, None]),
    (Get(Select(ROWS, order_by=N, descending=True, limit=1, ties=True), "who"), ["b", "c"]),
    (Get(Select(ROWS, order_by=N, offset=1, limit=1), "who"), ["b"]),
    (
        Get(
            Select(
                ROWS, group_by=WHO, order_by=op("count", Get(Ref("item"), "items")), descending=True, limit=1
            ),
            "key",
        ),
        ["a"],
    ),
    (op("sum", ForEach(Value([1, 2]), call("double", x=Ref("item")))), 6),
    (Do((Let("y", call("double", x=2)), If(op("eq", Ref("y"), 4), Value("yes"), Value("no")))), "yes"),
    (op("and", False, op("divide", 1, 0)), False),
    (call("quadruple", x=3), 12),
]


@pytest.mark.parametrize(("plan", "value"), PLANS)
def test_a_plan_has_its_value_and_survives_storage(plan, value):
    quadruple = recipe(call("double", x=call("double", x=Ref("x"))), {"x": int}, int, name="quadruple")
    assert Agent([double, quadruple]).run(plan).value == value
    assert loads(dumps(plan)) == plan


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        (call("triple"), "no skill 'triple'"),
        (Call("double"), "needs the argument 'x'"),
        (call("double", x=1, y=2), "no parameter 'y'"),
        (call("double", x="many"), "expected int"),
        (Ref("nobody"), "nothing is named"),
        (op("launch"), "no operator"),
    ],
)
def test_an_invalid_plan_is_refused_before_it_runs(plan, fault):
    with pytest.raises(InputError, match=fault):
        Agent([double]).run(plan)


def test_a_plan_cannot_reach_private_attributes():
    assert Agent().run(Get(Value(1), "__class__")).status == "failed"
