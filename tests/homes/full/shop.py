"""A user's program, as it stood when the full home was written. Its names and types must never change."""

import os
import signal
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum, IntFlag
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import BaseModel, HttpUrl

from cogloop import Agent, Context, Retryable, SimulatedClock, Unclear, Workflow, skill

NOW = datetime(2026, 5, 4, 9, tzinfo=UTC)


class Finish(Enum):
    MATT = "matt"
    GLOSS = "gloss"


class Sides(IntFlag):
    FRONT = 1
    BACK = 2


class Size(NamedTuple):
    width: int
    height: int


@dataclass(frozen=True)
class Paper:
    name: str
    size: Size
    finish: Finish
    tags: frozenset[str] = field(default_factory=frozenset)


class Job(BaseModel):
    class Customer(BaseModel):
        name: str
        site: HttpUrl

    number: int
    customer: Customer
    paper: Paper
    sides: Sides
    price: Decimal
    proof: bytes
    pages: list[str]
    extras: dict[object, object]


JOB = Job(
    number=7,
    customer=Job.Customer(name="周岚", site="https://lan.example/shop"),
    paper=Paper("laid", Size(148, 210), Finish.MATT, frozenset({"acid-free", "ivory"})),
    sides=Sides.FRONT | Sides.BACK,
    price=Decimal("1200.50"),
    proof=bytes(range(256)) * 2,
    pages=[f"Page {number} of the almanac" for number in range(40)],
    extras={
        "$": "a key that looks like a tag",
        (1, 2): {3, 4},
        "due": datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Oslo")),
        "naive": datetime(2026, 5, 1, 8),
        "day": date(2026, 5, 6),
        "hour": time(14, 30),
        "drying": timedelta(hours=36, microseconds=5),
        "zone": ZoneInfo("Asia/Shanghai"),
        "id": UUID(int=7),
        "plates": Path("plates/7.pdf"),
        "presses": [IPv4Address("192.0.2.7"), IPv6Address("2001:db8::7")],
        "large": 2**70,
        "limit": float("inf"),
        "none": None,
    },
)


@dataclass
class Charge:
    """Its `cents` was stored after `__post_init__` had run, and its `receipt` was not stored at all."""

    cents: int
    receipt: int = field(init=False, default=0)

    def __post_init__(self):
        self.cents *= 100


class Press:
    """Cannot be stored."""

    name = "the old press"


class Binding(BaseModel):
    sheets: list[str] = []
    threads: dict[str, int] = {}
    finish: Finish = Finish.MATT
    shipped: bool = False


class Shop:
    """The skills, and the world that they change: one line in a ledger file for each thing that they do.

    The process is killed when it writes the line `fatal`.
    """

    def __init__(self, folder, fatal=None):
        self.home, self._ledger, self._fatal = folder / "home", folder / "ledger.txt", fatal
        self._ledger.touch()
        self._earlier = len(self._lines())
        self.received = []
        self.binding = self._binding()

    def did(self):
        """What has been done since this object was made, without the keys."""
        return [line.partition(" #")[0] for line in self._lines()[self._earlier :]]

    def keys(self, deed):
        """The idempotency key of every time that `deed` was done."""
        return [line.partition(" #")[2] for line in self._lines() if line.startswith(f"{deed} #")]

    def agent(self, at=NOW, **options):
        clock = SimulatedClock(at)
        store = Agent(self._store_skills(), home=self.home, clock=clock).as_skill("store", "Ask the store.")
        skills = [*self._reads(), *self._effects(), store]
        return Agent(skills, workflows=[self.binding], home=self.home, clock=clock, seed=0, **options)

    def _lines(self):
        return self._ledger.read_text("utf-8").splitlines()

    def _do(self, deed, key=""):
        with self._ledger.open("a", encoding="utf-8") as file:
            file.write(f"{deed} #{key}\n")
        if deed == self._fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    def _reads(self):
        tries = Counter()

        def find_job(number: int) -> Job:
            """Find a job."""
            self._do(f"find {number}")
            return JOB.model_copy(update={"number": number})

        def weigh(crate: int) -> int:
            """Weigh a crate."""
            self._do(f"weigh {crate}")
            return crate * 10

        def measure(crate: int) -> int:
            """Measure a crate."""
            return crate * 3

        def open_press() -> Press:
            self._do("open the press")
            return Press()

        def make_charge() -> Charge:
            charge = Charge(12)
            charge.receipt = 42
            return charge

        def pick_ink(colour: str = "") -> str:
            if not colour:
                raise Unclear("Which ink?", "colour", ["sepia", "indigo"])
            return f"{colour} ink"

        @skill(retries=1)
        def call_mill() -> str:
            tries["mill"] += 1
            if tries["mill"] == 1:
                raise Retryable("the line is busy")
            return "the mill answers"

        def jam() -> str:
            raise RuntimeError("the feeder jammed")

        @skill(pure=True)
        def annotate(context: Context) -> str:
            context.note("recall", text="an old proof", score=0.5)
            context.note("margin", paper=JOB.paper, width=3)
            context.note("plan", drawn="by hand")
            return "annotated"

        return [find_job, weigh, measure, open_press, make_charge, pick_ink, call_mill, jam, annotate]

    def _effects(self):
        @skill(effect=True, preview=lambda job: f"Print job {job.number} for {job.price}")
        def print_job(job: Job) -> int:
            self.received.append(job)
            self._do(f"print {job.number}")
            return job.number

        @skill(effect=True, preview=lambda charge: f"Charge {charge.cents} cents on receipt {charge.receipt}")
        def bill(charge: Charge) -> str:
            self._do(f"Charge {charge.cents} cents on receipt {charge.receipt}")
            return "billed"

        @skill(effect=True, preview=lambda press: f"Oil {press.name}")
        def oil(press: Press) -> str:
            self._do(f"oil {press.name}")
            return "oiled"

        @skill(effect=True, undo=lambda amount, context: self._do(f"refund {amount}", context.key))
        def pay(amount: int, context: Context) -> int:
            self._do(f"pay {amount}", context.key)
            return amount

        @skill(effect=True, idempotent=True)
        def stamp(crate: int, context: Context) -> int:
            self._do(f"stamp {crate}", context.key)
            return crate

        def was_posted(crate, context):
            return crate if context.key in self.keys(f"post {crate}") else None

        @skill(effect=True, happened=was_posted)
        def post(crate: int, context: Context) -> int:
            self._do(f"post {crate}", context.key)
            return crate

        @skill(effect=True)
        def wire(amount: int) -> int:
            self._do(f"wire {amount}")
            raise TimeoutError("the bank did not answer")

        return [print_job, bill, oil, pay, stamp, post, wire]

    def _store_skills(self):
        @skill(effect=True, undo=lambda shelf: self._do(f"release {shelf}"))
        def reserve(shelf: int) -> int:
            """Reserve a shelf."""
            self._do(f"reserve {shelf}")
            return shelf

        return [reserve]

    def _binding(self):
        binding = Workflow("binding", Binding, done=lambda state: state.shipped)

        @binding.operation(when=lambda state: len(state.sheets) < 3)
        def fold(state: Binding) -> None:
            state.sheets.append(f"sheet {len(state.sheets)} " * 60)
            state.threads[f"thread {len(state.sheets)}"] = len(state.sheets)

        @binding.operation(when=lambda state: len(state.sheets) == 3 and state.finish is Finish.MATT)
        def varnish(state: Binding) -> dict:
            return {"finish": Finish.GLOSS}

        @binding.operation(when=lambda state: state.finish is Finish.GLOSS, effect=True)
        def ship(state: Binding) -> None:
            self._do(f"ship {len(state.sheets)} {state.finish.value}")
            state.shipped = True

        @binding.operation
        def trim(state: Binding) -> None:
            state.sheets.clear()

        @binding.invariant
        def never_trim(state: Binding, operation: str) -> bool:
            return operation != "trim"

        return binding
