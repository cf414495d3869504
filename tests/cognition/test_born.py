"""Examples that carry values are the habits that an agent is born with."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import product
from random import Random
from typing import Literal

import pytest

from cogloop import Agent, Domain, Entity, skill
from cogloop.cognition.reader.example import Example
from cogloop.cognition.reader.forms import Forms, form_of, reading_of
from cogloop.cognition.reader.reader import RequestReader
from cogloop.errors import InputError
from cogloop.skills.library import Library
from cogloop.store.clock import SimulatedClock
from cogloop.text.times import Interval

NOW = datetime(2026, 3, 4, 9, tzinfo=UTC)


def heater(*examples):
    @skill(effect=True, examples=examples)
    def heat(
        room: str, degrees: float, mode: Literal["eco", "boost"] = "eco", day: date | None = None
    ) -> list:
        """Set a thermostat."""
        return [room, degrees, mode, day]

    return Agent([heat], approve=lambda call: True, clock=SimulatedClock(NOW))


@pytest.fixture(scope="module")
def house():
    return heater(
        "warm the [study](room) up to [21](degrees)",
        "make the [attic](room) toasty [](degrees=25, mode=boost)",
        "I want [19](degrees) in the [hall](room) on [Friday](day)",
        "把[书房](room)调到[21](degrees)度",
    )


@pytest.mark.parametrize(
    ("request_", "value"),
    [
        ("please warm the guest room up to 18.5", ["guest room", 18.5, "eco", None]),
        ("make the porch toasty", ["porch", 25, "boost", None]),
        ("I want twenty in the den tomorrow", ["den", 20, "eco", date(2026, 3, 5)]),
        ("把卧室调到十九度", ["卧室", 19, "eco", None]),
    ],
)
def test_one_line_is_enough_for_its_wording(house, request_, value):
    assert house.run(request_).value == value


@pytest.mark.parametrize(
    "near_miss",
    [
        "don't make the porch toasty",
        "make the porch toasty if it snows",
        "did you make the porch toasty?",
        "别把卧室调到19度",
    ],
)
def test_a_near_miss_has_no_effect(house, near_miss):
    assert not house.run(near_miss).effects


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("warm the [study](place) to [21](degrees)", "no parameter 'place'"),
        ("warm the [study](room)", "degrees"),
        ("warm the [study](room) to [cosy](degrees)", "'cosy' cannot be read as degrees"),
        ("warm the [study](room) to [21](degrees) [](mode=loud)", "mode cannot be loud"),
        ("warm the [study](room) [](degrees)", "degrees=VALUE"),
    ],
)
def test_a_faulty_example_is_named_when_the_agent_is_made(line, told):
    with pytest.raises(InputError, match=told):
        heater(line)


@dataclass
class Keeper:
    name: str


@skill
def find_keeper(name: str) -> Keeper:
    return Keeper(name.title())


@skill
def shifts(keeper: Keeper, period: Interval | None = None) -> list:
    return ["shifts", keeper.name, period and period.first_day]


@skill
def diet(animal: str, treats: bool = False) -> list:
    return ["diet", animal, treats]


@skill
def handbook(question: str) -> list:
    return ["handbook", question]


def zoo_examples():
    openings = ("", "tell me ", "I wonder ", "do you know ")
    keepers = product(openings, ("Ana", "Bo Chen", "Cy"), ("last week", "yesterday", "on Monday"))
    animals = list(product(openings, ("otters", "red pandas", "owls", "goats")))
    return {
        "shifts": [f"{a}which shifts [{b}](keeper) worked [{c}](period:past)" for a, b, c in keepers],
        "diet": [f"{a}what the [{b}](animal) eat" for a, b in animals]
        + [f"{a}which treats the [{b}](animal) like [](treats=true)" for a, b in animals],
        "handbook": [
            f"{a}what the rule on {b} is" for a, b in product(openings, ("keys", "boots", "visits"))
        ],
        "none": [f"{a}why the {b} is closed" for a, b in product(openings, ("shop", "gate", "road"))],
    }


def zoo(**options):
    domain = Domain(
        "zoo",
        entities=[Entity(Keeper, resolve=find_keeper)],
        skills=[shifts, diet],
        recall=handbook,
        **({"vocabulary": {}, "examples": zoo_examples()} | options),
    )
    return Agent(domains=[domain], clock=SimulatedClock(NOW))


def rungs(outcome):
    return [event.data["rung"] for event in outcome.trace if event.kind == "plan"]


@pytest.mark.parametrize(
    ("request_", "value"),
    [
        ("know which shifts Dee Park worked on Friday?", ["shifts", "Dee Park", date(2026, 2, 27)]),
        ("tell what the snow leopards eat", ["diet", "snow leopards", False]),
        ("you know which treats the camels like", ["diet", "camels", True]),
        ("what the rule on gloves is", ["handbook", "what the rule on gloves is"]),
    ],
)
def test_many_examples_carry_over_to_new_wording(request_, value):
    outcome = zoo().run(request_)
    assert (outcome.value, rungs(outcome)) == (value, ["habit"])


@pytest.mark.parametrize(
    "request_", ["why is the cafe closed?", "what do the owls not eat?", "who won the cup?"]
)
def test_what_is_none_of_these_goes_to_the_next_rung(request_):
    assert "habit" not in rungs(zoo().run(request_))


def test_a_checked_look_up_gets_every_unknown_word():
    agent = zoo(checked=["diet"])
    assert agent.run("tell me what the owls eat").value == ["diet", "owls", False]
    assert agent.run("tell me what elderly owls eat").value == ["diet", "elderly owls", False]
    assert agent.run("what the rule on gloves is").value[0] == "handbook"


def test_words_may_stand_for_an_option():
    agent = heater("warm the [hall](room) to [19](degrees) [quickly](mode:boost)")
    assert agent.run("warm the hall to 19 quickly").value == ["hall", 19, "boost", None]
    assert agent.run("warm the hall to 19 slowly").status == "declined"


def test_one_more_example_leaves_other_readings_as_they_were():
    def chances(lines):
        reader = RequestReader(Forms(Library([diet, handbook])))
        reader.study([Example(text, form_of(name)) for name, text in lines])
        return [reader.chances(reading_of(f"{word} otters today"))[form_of("diet")] for word in words]

    words = "feed wash count move weigh paint lock check film brush name train visit call tag".split()
    random = Random(0)
    lines = [(random.choice(["diet", "handbook"]), f"{a} and {b} otters") for a, b in product(words, words)]
    assert chances([("diet", "zebras graze"), *lines[:-1]]) == pytest.approx(chances(lines[:-1]), abs=0.02)


def test_declared_examples_are_learned_once_for_all_homes(monkeypatch):
    zoo().run("tell what the camels eat")
    monkeypatch.delattr(RequestReader, "study")
    assert zoo().run("tell what the camels eat").value == ["diet", "camels", False]


def test_each_vocabulary_file_adds_its_examples(tmp_path):
    (tmp_path / "en.yaml").write_text("examples:\n  diet:\n    - what do [otters](animal) get for lunch\n")
    (tmp_path / "zh.yaml").write_text("examples:\n  diet:\n    - '[水獭](animal)午饭吃什么'\n", "utf-8")
    agent = zoo(vocabulary=tmp_path, examples=None)
    assert agent.run("what do owls get for lunch").value == ["diet", "owls", False]
    assert agent.run("熊猫午饭吃什么").value == ["diet", "熊猫", False]
    with pytest.raises(InputError, match="no such skill"):
        zoo(examples={"fly": ["take off"]})
