"""A stored value comes back exactly, or as a gap."""

import json
import math
import threading
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum, Flag, IntEnum
from fractions import Fraction
from functools import cached_property
from ipaddress import ip_address, ip_interface, ip_network
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from pydantic import (
    AnyUrl,
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    PrivateAttr,
    RootModel,
    SecretStr,
    field_validator,
)

from cogloop.store.codec import Unstored, dumps, encode, fingerprint, loads, lost_type, untagged

OSLO = ZoneInfo("Europe/Oslo")
T = TypeVar("T")


class Colour(Enum):
    RED = "red"
    PAIR = (1, 2)


class Size(IntEnum):
    SMALL = 1


class Access(Flag):
    READ = 1
    WRITE = 2


class Point(NamedTuple):
    x: int
    y: int = 0


class Box(BaseModel, Generic[T]):
    item: T


class Names(RootModel[list[str]]):
    pass


class Tags(list):
    def __init__(self, owner, items):
        super().__init__(items)
        self.owner = owner


class Shouting(dict):
    def __setitem__(self, key, value):
        super().__setitem__(key + "!", value)


class Ranking(OrderedDict): ...


class Tally(Counter): ...


class Groups(defaultdict): ...


class Queue(deque): ...


class Sku(str): ...


class Cents(int): ...


class Money(Decimal): ...


class Deadline(datetime): ...


class Birthday(date): ...


class Pause(timedelta): ...


class Flags(frozenset): ...


@dataclass
class Ticket:
    price: int
    scans: int = field(init=False, default=0)
    seat: str = field(init=False, repr=False, compare=False)

    def __post_init__(self):
        self.price *= 2
        self._code = f"T{self.price}"

    @cached_property
    def lock(self):
        return threading.Lock()


@dataclass(frozen=True, slots=True)
class Stamp:
    value: int

    def __post_init__(self):
        object.__setattr__(self, "value", self.value + 1)


class Account(BaseModel):
    model_config = ConfigDict(extra="allow")
    cents: int = Field(alias="euros")
    note: str = ""
    _visits: int = PrivateAttr(0)

    @field_validator("cents", mode="before")
    @classmethod
    def from_text(cls, text):
        return int(text.removesuffix(" EUR")) * 100

    def model_post_init(self, context):
        self._visits += 1


EXACT = [
    [Decimal("1.10"), Decimal("-0"), Fraction(1, 3), 1 + 2j, range(1, 9, 2), UUID(int=7), -0.0, math.inf, 2**64],
    [b"\0\xff", bytearray(b"a"), "caf\udce9", "\ud83d" + "\ude00", {"\ud83d" + "\ude00": 1}],
    [(1, [2]), {1, 2}, frozenset({(1,)}), {1: "a", (2,): "b"}, {"$": "tuple", "value": []}, {"$base": 1}],
    [Counter("aab"), Counter({1: -1}), OrderedDict(b=1, a=2), MappingProxyType({"a": 1})],
    [defaultdict(list, a=[1]), defaultdict(None, a=1), deque([1, 2], maxlen=2), deque()],
    [datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=OSLO), datetime(2026, 3, 29, 2, 30, tzinfo=OSLO)],
    [datetime(2026, 1, 1, fold=1), datetime(2026, 1, 1, tzinfo=timezone(timedelta(hours=3), "MSK")), datetime.min],
    [time(9, tzinfo=OSLO), time(1, fold=1), time(2, tzinfo=UTC), date(2026, 1, 1), OSLO, UTC],
    [timedelta.max, timedelta.min, timedelta(days=99_999, microseconds=1), timedelta(days=9999, microseconds=-1)],
    [Path("a/b"), PurePosixPath("a"), PureWindowsPath("c:/a"), HttpUrl("http://a.example"), AnyUrl("http://a.example")],
    [ip_address("10.0.0.1"), ip_interface("10.0.0.1/8"), ip_network("fd00::/8")],
    [Colour.RED, Colour.PAIR, Size.SMALL, Access.READ | Access.WRITE, Access(0), {Colour.RED: 1}],
    [Point(1), Box[int](item=1), Box[Point](item=Point(1, 2)), Names(["a"]), Stamp(1)],
    [Shouting(a=1), Ranking(b=1, a=2), Tally("aab"), Groups(set, a={1}), Queue([1], 3), Flags({1})],
    [Sku("a"), Cents(5), Money("1.50"), Deadline(2026, 10, 25, 2, tzinfo=OSLO, fold=1), Birthday(2000, 1, 2), Pause(1)],
    [np.float32(0.1), np.int8(3), np.bool_(True), np.str_("a"), np.float64(0.1)],
]  # fmt: skip


def again(value):
    return loads(dumps(value).encode().decode())


@pytest.mark.parametrize("values", EXACT, ids=lambda values: type(values[0]).__name__)
def test_a_value_comes_back_with_its_type(values):
    for value in values:
        back = again(value)
        assert (back, type(back), repr(back), lost_type(back)) == (value, type(value), repr(value), None)
        assert fingerprint(back) == fingerprint(value)
        json.dumps(untagged(encode(value)), allow_nan=False)


def test_what_equality_cannot_compare_comes_back_too():
    assert math.isnan(again(math.nan))
    assert again([-(7**9000)]) == [-(7**9000)]
    for array in (np.arange(6, dtype=np.int16).reshape(2, 3), np.zeros((0, 4), np.float32)):
        back = again(array)
        assert (back.dtype, back.shape, back.tolist()) == (array.dtype, array.shape, array.tolist())


def test_a_dataclass_keeps_all_it_holds_and_is_not_constructed_again():
    ticket = Ticket(10)
    ticket.scans = 3
    before = fingerprint(ticket)
    assert ticket.lock and fingerprint(ticket) == before
    back = again(ticket)
    assert vars(back) == {"price": 20, "scans": 3, "_code": "T20"}
    assert lost_type(back) is None


def test_a_model_keeps_its_private_attributes_extras_and_what_was_set():
    account = Account(euros="12 EUR", branch=("north", 1))
    account._visits += 5
    back = again(account)
    assert back == account
    assert (back.cents, back._visits, back.branch) == (1200, 6, ("north", 1))
    assert back.model_fields_set == {"cents", "branch"}


def test_a_subclass_keeps_its_attributes_and_its_constructor_is_not_needed():
    back = again(Tags("ada", [1]))
    assert (type(back), back, back.owner) == (Tags, [1], "ada")


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (object(), "object"),
        (SecretStr("hunter2"), "SecretStr"),
        (defaultdict(lambda: 7, a=1), "defaultdict"),
        (Groups(lambda: 7), "Groups"),
        (np.array([object()]), "ndarray"),
        (np.ma.array([1, 2], mask=[0, 1]), "MaskedArray"),
        ({object(): 1}, "object"),
        (deque([Counter({object(): 1})]), "object"),
        (Tags(object(), []), "object"),
        (Account(euros="1 EUR", handle=object()), "object"),
    ],
)
def test_what_has_no_stored_form_is_a_gap_wherever_it_stands(value, name):
    assert lost_type(again(value)) == name
    assert "hunter2" not in dumps(value)


def test_no_class_is_imported_or_called_to_decode():
    assert again(object()) == Unstored("object")
    for tag in ("subprocess:Popen", "Popen", "argparse:Namespace", "pstats:FunctionProfile"):
        back = loads(json.dumps({"$": tag, "args": "true"}))
        assert (lost_type(back), back["args"]) == (tag.rpartition(":")[2], "true")


def test_a_fingerprint_tells_values_and_types_apart_but_not_the_order_of_keys():
    values = [
        1,
        1.0,
        True,
        "1",
        Cents(1),
        Size.SMALL,
        Decimal(1),
        [1],
        (1,),
        {1},
        {"a": 1},
        Counter(a=1),
        Point(1),
    ]
    assert len({fingerprint(value) for value in values}) == len(values)
    assert fingerprint({"a": 1, "b": {"x", "y"}}) == fingerprint({"b": {"y", "x"}, "a": 1})
