"""How the search, with no grammar and no model, finds a skill's arguments in a request."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
from pydantic import BaseModel, Field

from cogloop import Agent, SimulatedClock, skill


class Shelf(BaseModel):
    id: int
    keeper_id: int = 40


class Crate(BaseModel):
    shelf: int


class Label(BaseModel):
    text: str


class Porter(BaseModel):
    name: str


def find_shelf(shelf_id: int) -> Shelf:
    return Shelf(id=shelf_id)


def find_crate(number: int) -> Crate:
    return Crate(shelf=number)


def get_keeper(keeper_id: int) -> str:
    return f"keeper {keeper_id}"


def rent_of(shelf: Shelf) -> float:
    return shelf.id / 2


def mean(values: list[float]) -> float:
    return sum(values) / len(values)


def miles_to_metres(length: float) -> float:
    return length * 1600


def metres_to_miles(length: float) -> float:
    return length / 1600


def forecast(town: str = "here") -> str:
    return town


def read_file(path: Path) -> Path:
    return path


def takings(start: date, end: date) -> int:
    return (end - start).days


def echo(words: Any) -> Any:
    return words


def shift(source: Shelf, target: Shelf, boxes: int) -> tuple:
    return source.id, target.id, boxes


def hire(vans: int, days: int, size: Literal["small", "very large"] = "small", insure: bool = False) -> tuple:
    return vans, days, size, insure


def pay(amount: float) -> float:
    return amount


def clear_shelf(shelf: Shelf, reason: str = "") -> Label:
    return Label(text=f"{shelf.id}{reason}")


def clear_crate(crate: Crate) -> None: ...


def print_label(label: Label) -> str:
    return label.text


def invite(names: list[str]) -> list[str]:
    return names


def copy(source: str, destination: str) -> tuple:
    return source, destination


def find_porter(name: str) -> Porter:
    return Porter(name=name)


def page(porter: Porter, message: str) -> tuple:
    return porter.name, message


def turn_off(lamp: str) -> str:
    return lamp


def wipe(day: date) -> date:
    return day


@pytest.fixture
def agent():
    reads = [find_shelf, find_crate, get_keeper, rent_of, mean, miles_to_metres, metres_to_miles, forecast]
    effects = [shift, hire, pay, clear_shelf, clear_crate, print_label, invite, copy, turn_off, wipe, page]
    return Agent(
        [
            *reads,
            find_porter,
            read_file,
            takings,
            echo,
            *(skill(function, effect=True) for function in effects),
        ],
        approve=lambda call: True,
        clock=SimulatedClock(datetime(2026, 3, 10, 9)),
    )


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("shift 5 boxes to shelf 2 from shelf 1", (1, 2, 5)),
        ("hire 2 vans for 3 days", (2, 3, "small", False)),
        ("hire 3 days 2 vans", (2, 3, "small", False)),
        ("hire two vans for 3 days, very large, and insure", (2, 3, "very large", True)),
        ("mean of 1, 2 and 6", 3),
        ("invite Ana, Will and Cy Lee", ["Ana", "Will", "Cy Lee"]),
        ("3200 metres to miles", 2),
        ("2 miles in metres", 3200),
        ("forecast", "here"),
        ("forecast for The Hague", "The Hague"),
        ("read file ../a/b_1.txt", Path("../a/b_1.txt")),
        ("copy a.txt to b.txt", ("a.txt", "b.txt")),
        ("copy to attic from cellar", ("cellar", "attic")),
        ("takings from 2026-03-01 to yesterday", 8),
        ("echo good morning", "good morning"),
        ("who is the keeper of shelf 3?", "keeper 40"),
        ("pay the rent of shelf 9", 4.5),
        ("clear shelf 3 with reason damp and print the label", "3damp"),
        ('page Ana "come up"', ("Ana", "come up")),
        ("turn the porch lamp off", "porch"),
    ],
)
def test_each_value_goes_to_the_parameter_that_it_is_meant_for(agent, text, value):
    outcome = agent.run(text)
    assert (outcome.status, outcome.value) == ("done", value), outcome.reply


@pytest.mark.parametrize(
    "text",
    [
        "clear 2 crates",
        "clear 2",
        "clear shelf 3 twice",
        "print the label of shelf 3",
        "hire 2 3",
        "shift 5 1 2",
        "turn on the porch lamp",
        "turn off porch tomorrow",
        "turn the usual lamp off",
        "turn the previous lamp off",
        "wipe before Friday",
        "wipe last week",
        "invite everyone",
    ],
)
def test_an_effect_is_not_made_on_a_guess(agent, text):
    outcome = agent.run(text)
    assert (outcome.status, outcome.skills) == ("declined", [])


def test_an_answer_that_the_parameter_refuses_is_asked_for_once_more():
    def tip(percent: Annotated[int, Field(le=100)]) -> int:
        return percent

    agent = Agent([tip])
    agent.chat("tip")
    assert agent.chat("400").reply.endswith("(int)")
    assert agent.chat("12").value == 12
    assert [agent.chat(text).status for text in ("tip", "400", "300")] == ["asked", "asked", "failed"]


def test_a_habit_reads_no_more_loosely_than_the_search_that_taught_it(agent):
    assert agent.run("wipe tomorrow").value == date(2026, 3, 11)
    assert "by habit" in str(agent.run("wipe yesterday").trace)
    assert not agent.run("wipe last week").effects
    assert [agent.run(f"forecast for {town}").value for town in ("Oslo", "The Hague")] == [
        "Oslo",
        "The Hague",
    ]
