"""What becomes of a stored value when the user's program has changed before it is read."""

import json
import sys
from types import ModuleType

import pytest
from pydantic import create_model

from cogloop import Agent, InputError, Workflow
from cogloop.store.codec import Decoder, dumps, fingerprint, loads, lost_type, register, tags

IMPORTS = """
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from typing import *
from pydantic import *
"""
MODEL = "class Bill(BaseModel):\n "
DATACLASS = "@dataclass\nclass Bill:\n "
TUPLE = "class Bill(NamedTuple):\n "
LIMITED = """sum: float
 @field_validator("sum")
 @classmethod
 def check(cls, sum):
  assert sum < LIMIT
  return sum
LIMIT = """
CHECKED = "sum: float\n def __post_init__(self):\n  assert self.sum < "


class Program:
    """Modules that can be declared, and then dropped as if their process had ended."""

    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self.restart()

    def restart(self):
        self._monkeypatch.undo()
        self._monkeypatch.setitem(tags._registered, "Bill", [])

    def declare(self, source, module="shop", registered=True):
        made = ModuleType(module)
        self._monkeypatch.setitem(sys.modules, module, made)
        exec(IMPORTS + source, vars(made))
        return register(made.Bill) if registered else made.Bill


@pytest.fixture
def program(monkeypatch):
    return Program(monkeypatch)


def stored_by_format_1(**fields):
    return json.dumps({"$": "shop:Bill", **fields})


@pytest.mark.parametrize("kind", [MODEL, DATACLASS, TUPLE])
@pytest.mark.parametrize(
    "fields", ["total: float = 0.0", "sum: float\n tip: float = 0.0", "sum: Decimal", "sum: str", "pass"]
)
def test_a_field_that_was_renamed_added_retyped_or_removed_leaves_a_gap_that_shows_the_old_fields(
    program, kind, fields
):
    text = dumps(program.declare(kind + "sum: float")(sum=59.5))
    program.restart()
    program.declare(kind + fields)
    for back in (loads(text), loads(stored_by_format_1(sum=59.5))):
        assert (lost_type([back]), dict(back)) == ("Bill", {"sum": 59.5})
    assert dumps(loads(text)) == text


@pytest.mark.parametrize(
    ("before", "looser", "stricter"),
    [
        (MODEL + "sum: float", MODEL + "sum: float = Field(lt=99)", MODEL + "sum: float = Field(lt=9)"),
        (MODEL + LIMITED + "100", MODEL + LIMITED + "99", MODEL + LIMITED + "9"),
        (DATACLASS + CHECKED + "100", DATACLASS + CHECKED + "99", DATACLASS + CHECKED + "9"),
        (TUPLE + "sum: Literal[59.5]", TUPLE + "sum: Literal[59.5, 1]", TUPLE + "sum: Literal[1]"),
    ],
)
def test_a_value_that_no_longer_validates_is_a_gap_and_one_that_still_does_is_not(
    program, before, looser, stricter
):
    texts = [dumps(program.declare(before)(sum=59.5)), stored_by_format_1(sum=59.5)]
    program.restart()
    bill = program.declare(looser)
    assert [loads(text) for text in texts] == [bill(sum=59.5)] * 2
    program.restart()
    program.declare(stricter)
    assert [lost_type(loads(text)) for text in texts] == ["Bill"] * 2


@pytest.mark.parametrize(
    ("members", "survives"),
    [("DUE = 1\n LATE = 3", True), ("DUE = 2\n PAID = 1", False), ("OPEN = 1", False), ("DUE = 5", False)],
)
def test_an_enum_member_must_keep_its_name_and_value(program, members, survives):
    text = dumps({program.declare("class Bill(Enum):\n DUE = 1\n PAID = 2").DUE})
    program.restart()
    bill = program.declare("class Bill(Enum):\n " + members)
    assert loads(text) == {bill.DUE} if survives else lost_type(loads(text)) == "Bill"


def test_a_class_survives_a_move_and_another_spelling_of_its_types(program):
    value = program.declare(MODEL + "sum: Optional[List[float]]")(sum=[1.5])
    text = dumps(value)
    assert "shop" not in text
    program.restart()
    assert lost_type(loads(text)) == "Bill"
    moved = program.declare(MODEL + "sum: None | list[float]", "accounts")
    assert loads(text) == loads(stored_by_format_1(sum=[1.5])) == moved(sum=[1.5])
    assert fingerprint(loads(text)) == fingerprint(value)


def test_two_classes_of_one_name_stay_apart(program):
    source = DATACLASS + "sum: float"
    bills = [program.declare(source, module)(1.5) for module in ("shop", "bank")]
    text = dumps(bills)
    assert loads(text) == bills
    program.restart()
    program.declare(source, "shop", registered=False)
    bank = program.declare(source, "bank")
    assert [lost_type(bill) or type(bill) for bill in loads(text)] == ["Bill", bank]
    program.restart()
    for module in ("one", "other"):
        program.declare(source, module)
    assert [lost_type(bill) for bill in loads(text)] == ["Bill", "Bill"]


def test_a_class_that_was_declared_again_replaces_the_old_one(program):
    text = dumps(program.declare(DATACLASS + "sum: float")(1.5))
    program.declare(DATACLASS + "total: float")
    assert lost_type(loads(text)) == "Bill"


def test_only_a_search_finds_a_class_that_no_annotation_names(program):
    text = dumps(program.declare(DATACLASS + "sum: float")(1.5))
    program.restart()
    bill = program.declare(DATACLASS + "sum: float", registered=False)
    assert lost_type(loads(text)) == "Bill"
    assert Decoder(search=True).decode(json.loads(text)) == bill(1.5)


@pytest.mark.parametrize(
    "source",
    [
        DATACLASS + "sum: dict\n paid: int = field(init=False, default=0)",
        DATACLASS + "sum: dict\n def __post_init__(self): self.paid = 0",
        DATACLASS + "sum: Counter",
        MODEL + "sum: dict\n _paid: int = 0",
    ],
)
def test_what_format_1_did_not_store_is_a_gap(program, source):
    program.declare(source)
    assert lost_type(loads(stored_by_format_1(sum={"a": 1}))) == "Bill"


def test_a_value_of_format_1_is_not_changed_by_its_constructor(program):
    program.declare(DATACLASS + "sum: int\n def __post_init__(self): self.sum *= 100")
    assert loads(stored_by_format_1(sum=1200)).sum == 1200


@pytest.mark.parametrize("nested", [False, True])
def test_a_workflow_whose_state_has_changed_waits_for_the_class_as_it_was(program, tmp_path, nested):
    def agent(fields):
        program.restart()
        bill = program.declare(MODEL + fields)
        kind = create_model("Books", bills=(list[bill], ...), __module__="shop") if nested else bill
        flow, seen = Workflow("books", kind, done=lambda state: len(seen) == 2), []

        @flow.operation
        def look(state: kind) -> None:
            seen.append(state.bills[0] if nested else state)
            seen[-1].looks += 1

        made = bill(sum=59.5)
        return Agent(workflows=[flow], home=tmp_path), flow.goal(kind(bills=[made]) if nested else made), seen

    first, goal, _ = agent("sum: float\n looks: int = 0")
    run = first.step(first.start(goal)).run
    changed, _, seen = agent("total: float = 0.0\n looks: int = 0")
    with pytest.raises(InputError, match="holds a Bill in its state"):
        changed.resume(run)
    assert seen == []
    restored, _, seen = agent("sum: float\n looks: int = 0")
    assert restored.resume(run).status == "done"
    assert (seen[-1].sum, seen[-1].looks) == (59.5, 3)
