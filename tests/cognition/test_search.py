from typing import Literal

import pytest
from pydantic import BaseModel

from cogloop import Agent, Goal, InputError, recipe, skill
from cogloop.plan import Ref, call


class Order(BaseModel):
    number: int
    total: float


class Receipt(BaseModel):
    paid_back: float


@skill(examples=["查询订单"])
def look_up_order(number: int) -> Order:
    """Find an order by its number."""
    return Order(number=number, total=59.0)


@skill(effect=True, examples=["退款"])
def refund(order: Order) -> Receipt:
    """Pay an order back."""
    return Receipt(paid_back=order.total)


@skill(effect=True)
def transfer(amount: float, source: int, target: int) -> str:
    """Move money between accounts."""
    return f"{amount} {source}>{target}"


@skill
def weather(city: str, unit: Literal["celsius", "fahrenheit"] = "celsius") -> str:
    """The weather forecast for a city."""
    return f"{city}/{unit}"


@pytest.fixture
def agent():
    return Agent([look_up_order, refund, transfer, weather], approve=lambda call: True)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("refund order 1042", Receipt(paid_back=59)),
        ("Please refund order #1042.", Receipt(paid_back=59)),
        ("can you pay back order 7?", Receipt(paid_back=59)),
        ("issue a refund for order 7", Receipt(paid_back=59)),
        ("给订单1042退款", Receipt(paid_back=59)),
        ("look up order 1042", Order(number=1042, total=59)),
        ("order 1042", Order(number=1042, total=59)),
        ("what is the total of order 3?", 59),
        ("transfer 50 to account 7 from account 3", "50.0 3>7"),
        ("what's the weather in New York", "New York/celsius"),
        ("weather in Oslo in fahrenheit", "Oslo/fahrenheit"),
    ],
)
def test_names_docstrings_and_types_are_enough_to_plan(agent, text, value):
    outcome = agent.run(text)
    assert (outcome.status, outcome.value) == ("done", value)


@pytest.mark.parametrize(
    "text",
    [
        "don't refund order 1042",
        "refund every order except 1042",
        "refund order 1042 if it is damaged",
        "refund half of order 1042",
        "refund orders 1 and 2",
        "I refunded order 1042",
        "did you refund order 1042?",
        "cancel order 1042",
        "不要给订单1042退款",
        "transfer 50 3 7",
    ],
)
def test_no_effect_unless_every_word_is_accounted_for(agent, text):
    outcome = agent.run(text)
    assert outcome.status in ("declined", "asked")
    assert not outcome.effects


def test_a_phrase_is_not_taken_for_a_name(agent):
    assert agent.run("weather in the capital of Peru").status == "declined"


def test_how_many_counts_a_list():
    def list_orders(customer: str) -> list[str]:
        return [customer] * 3

    assert Agent([list_orders]).run("how many orders from Ines?").value == 3


def test_a_missing_value_is_asked_for(agent):
    assert agent.chat("refund an order").status == "asked"
    assert agent.chat("1042").effects[0].arguments["order"].number == 1042


def test_looking_is_preferred_to_asking():
    def customer_number() -> int:
        return 7

    def show_balance(customer_number: int) -> float:
        return customer_number * 2.0

    assert Agent([customer_number, show_balance]).run("show the balance").value == 14


def test_a_source_that_may_have_nothing_becomes_a_conditional_step():
    def cached_order(number: int) -> Order | None:
        return None

    dear = skill(look_up_order.body, cost=5)
    outcome = Agent([cached_order, dear, refund], approve=lambda call: True).run("refund order 5")
    assert outcome.status == "done"
    assert outcome.skills[-2:] == ["look_up_order", "refund"]


def test_preconditions_are_chained_and_met_once():
    def step(name, **options):
        def body() -> None: ...

        return skill(body, name=name, **options)

    agent = Agent(
        [
            step("brew", needs=["hot", "ground"], gives=["coffee"]),
            step("boil", needs=["power"], gives=["hot"]),
            step("grind", needs=["power"], gives=["ground"]),
            step("plug_in", gives=["power"]),
        ]
    )
    assert agent.run(Goal("coffee", conditions=["coffee"])).skills == ["plug_in", "boil", "grind", "brew"]
    assert agent.run(Goal("coffee", conditions="coffee", given=["hot", "ground"])).skills == ["brew"]
    assert "no skills" in agent.run(Goal("tea", conditions="tea")).reply


def test_bad_input_is_named(agent):
    with pytest.raises(InputError, match="empty"):
        agent.run("  ")
    with pytest.raises(InputError, match="'x' a type"):
        Agent([lambda x: x])


def test_a_number_that_names_one_thing_is_not_taken_for_another():
    def get_ticket(ticket_id: int) -> str:
        """Fetch a ticket."""
        raise KeyError(ticket_id)

    def list_stale(days: int = 30) -> list[str]:
        """List stale tickets."""
        return [f"older than {days}"]

    agent = Agent([list_stale, get_ticket])
    assert agent.run("list stale tickets from 12 days").value == ["older than 12"]
    outcome = agent.run("get ticket 12")
    assert (outcome.status, set(outcome.skills)) == ("failed", {"get_ticket"})


class Kiln(BaseModel):
    name: str


@pytest.fixture
def pottery():
    def find_kiln(name: str) -> Kiln:
        return Kiln(name=name)

    @skill(effect=True)
    def heat(kiln: Kiln, degrees: int) -> str:
        return f"{kiln.name} {degrees}"

    @skill(effect=True)
    def empty(kiln: Kiln) -> str:
        return kiln.name

    return Agent([find_kiln, heat, empty], approve=lambda call: True)


@pytest.mark.parametrize(
    ("text", "value"),
    [("heat kiln north to 900", "north 900"), ("heat north to 900", "north 900"), ("empty kiln 4", "4")],
)
def test_a_number_is_a_name_only_if_nothing_else_is(pottery, text, value):
    assert pottery.run(text).value == value


@pytest.mark.parametrize(
    "text", ["empty all kilns", "empty every kiln", "empty kiln north 4", "empty everything"]
)
def test_a_quantifier_is_no_name_and_no_number_is_dropped(pottery, text):
    outcome = pottery.run(text)
    assert (outcome.status, outcome.skills) == ("declined", [])


def test_a_refusal_names_the_words_that_no_skill_has(agent):
    assert agent.run("cancel order 1042").reply.endswith("place: cancel.")
    assert agent.run("取消订单1042").reply.endswith("：取消。")


def test_a_recipe_that_holds_an_effect_needs_its_verb_too():
    body = call(refund, order=call(look_up_order, number=Ref("number")))
    reimburse = recipe(body, {"number": int}, name="reimburse")
    agent = Agent([look_up_order, refund, reimburse], approve=lambda call: True)
    assert not agent.run("order 5 reimbursed").effects
    assert agent.run("reimburse order 5").effects


def test_a_look_up_that_gives_none_has_found_nothing():
    def find_order(number: int) -> Order | None:
        return Order(number=1, total=2) if number == 1 else None

    agent = Agent([find_order])
    assert [agent.run(f"total of order {number}").status for number in (2, 1, 2)] == [
        "declined",
        "done",
        "declined",
    ]
