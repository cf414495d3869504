"""Cycles per second, counting by one retrieval a cycle over 100 facts, beside pyactr."""

import argparse
import warnings
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from benchmarks.harness import cpu_seconds, main
from cogloop import Agent, SimulatedClock, Workflow
from cogloop.memory import DeclarativeMemory

FACTS = 100
PRODUCTION_SECONDS = 0.05


class Count(BaseModel):
    number: int
    end: int


def ours() -> Callable[[], int]:
    """The whole agent with nothing turned off: journal, planning, estimates and episodes."""
    clock = SimulatedClock()
    facts = DeclarativeMemory(clock=clock, rng=0)
    for number in range(FACTS):
        facts.learn({"first": number, "second": number + 1})
    counting = Workflow("counting", Count, done=lambda state: state.number == state.end)

    @counting.operation(when=lambda state: state.number < state.end)
    def count_on(state: Count) -> None:
        clock.sleep(PRODUCTION_SECONDS)
        fact = facts.retrieve({"first": state.number})
        assert fact.chunk is not None
        state.number = fact.chunk["second"]

    agent = Agent(workflows=[counting], clock=clock, seed=0)
    return lambda: int(agent.run(counting.goal(Count(number=0, end=FACTS))).value.number)


def theirs() -> Callable[[], int]:
    """Symbolic retrieval with no trace and no display, which is pyactr's fastest setting."""
    import pyactr

    warnings.filterwarnings("ignore", module="pyactr")
    pyactr.chunktype("order", ("first", "second"))
    pyactr.chunktype("count", ("number", "end", "phase"))
    model = pyactr.ACTRModel()
    for number in range(FACTS):
        model.decmem.add(pyactr.makechunk(typename="order", first=number, second=number + 1))
    model.productionstring(
        "start", "=g> isa count number =x phase new ==> =g> isa count phase on +retrieval> isa order first =x"
    )
    model.productionstring(
        "count_on",
        "=g> isa count number =x end ~=x phase on =retrieval> isa order first =x second =y"
        " ==> =g> isa count number =y +retrieval> isa order first =y",
    )

    def count() -> int:
        model.goal.add(pyactr.makechunk(typename="count", number=0, end=FACTS, phase="new"))
        model.retrieval.clear()
        model.simulation(trace=False, gui=False).run(max_time=FACTS)
        return int(next(iter(model.goal)).number.values)

    return count


def cycles_per_second(build: Callable[[], Callable[[], int]], runs: int) -> float:
    """Building the model is not timed."""

    def seconds() -> float:
        counters = [build() for _ in range(runs)]

        def count_all() -> None:
            if any(count() != FACTS for count in counters):
                raise RuntimeError("A model did not count to the end.")

        return cpu_seconds(count_all, repeats=1)

    return runs * FACTS / min(seconds() for _ in range(5))


def measure() -> dict[str, Any]:
    cogloop, peer = cycles_per_second(ours, 30), cycles_per_second(theirs, 2)
    return {"speedup": cogloop / peer, "cycles_per_second": {"cogloop": cogloop, "pyactr": peer}}


if __name__ == "__main__":
    main(measure, argparse.ArgumentParser(description=__doc__))
