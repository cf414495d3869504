"""Cycles per second, beside pyactr. Both count over 100 facts, and do the same in each cycle.

They test six rules, choose by utility between the two that match, and retrieve the next fact.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import BaseModel

from benchmarks.harness import in_turns, main
from cogloop import Agent, Context, Profile, Workflow
from cogloop.memory import DeclarativeMemory

FACTS = 100
RULES = {
    "wait": "waiting",
    "rest": "resting",
    "stop": "done",
    "check": "checking",
    "count": "on",
    "step": "on",
}
"""The phase in which each rule matches. The count stays in the phase `on`."""
NOISE = 0.5


class Count(BaseModel):
    number: int
    end: int
    phase: str = "on"


def ours() -> Callable[[], int]:
    """The whole agent with nothing turned off: journal, guards, estimates and episodes."""
    facts = DeclarativeMemory(rng=0)
    for number in range(FACTS):
        facts.learn({"first": number, "second": number + 1})
    counting = Workflow("counting", Count, done=lambda state: state.number == state.end, planner="utility")

    def count_on(state: Count, context: Context) -> None:
        fact = context.retrieve({"first": state.number})
        assert fact.chunk is not None
        state.number = fact.chunk["second"]

    def matches_in(phase: str) -> Callable[[Count], bool]:
        return lambda state: state.phase == phase and state.number != state.end

    for name, phase in RULES.items():
        counting.operation(name=name, when=matches_in(phase))(count_on)
    agent = Agent(
        workflows=[counting], memory=facts, profile=Profile(noise=NOISE, cycle_seconds=0.05), seed=0
    )
    return lambda: int(agent.run(counting.goal(Count(number=0, end=FACTS))).value.number)


def theirs(subsymbolic: bool) -> Callable[[], int]:
    """With no trace and no display. Unless `subsymbolic`, it has no noise and no activation."""
    import pyactr

    warnings.filterwarnings("ignore", module="pyactr")
    pyactr.chunktype("order", ("first", "second"))
    pyactr.chunktype("count", ("number", "end", "phase"))
    model = pyactr.ACTRModel(subsymbolic=subsymbolic, utility_noise=NOISE, retrieval_threshold=-100)
    for number in range(FACTS):
        model.decmem.add(pyactr.makechunk(typename="order", first=number, second=number + 1), -1)
    for name, phase in RULES.items():
        model.productionstring(
            name,
            f"=g> isa count number =x end ~=x phase {phase} =retrieval> isa order first =x second =y"
            " ==> =g> isa count number =y +retrieval> isa order first =y",
        )
    # With the first fact at hand, it needs no extra rule and no extra cycle to start.
    model.goal.add(pyactr.makechunk(typename="count", number=0, end=FACTS, phase="on"))
    model.retrieval.add(pyactr.makechunk(typename="order", first=0, second=1))

    def count() -> int:
        model.simulation(trace=False, gui=False).run(max_time=1e6)
        return int(next(iter(model.goal)).number.values)

    return count


def counts(build: Callable[[], Callable[[], int]], runs: int) -> Callable[[], None]:
    """Build so many models, and return the work of running them."""
    counters = [build() for _ in range(runs)]

    def count_all() -> None:
        if any(count() != FACTS for count in counters):
            raise RuntimeError("A model did not count to the end.")

    return count_all


def measure() -> dict[str, Any]:
    sides: dict[str, tuple[Callable[[], Callable[[], int]], int]] = {
        "cogloop": (ours, 30),  # more runs, so that its turn is about as long as the others'
        "pyactr": (partial(theirs, subsymbolic=True), 2),
        "pyactr_symbolic": (partial(theirs, subsymbolic=False), 2),
    }
    seconds = in_turns({name: partial(counts, *side) for name, side in sides.items()}, rounds=5)
    rates = {name: runs * FACTS / seconds[name] for name, (_, runs) in sides.items()}
    return {
        "speedup": rates["cogloop"] / rates["pyactr"],
        "speedup_over_symbolic": rates["cogloop"] / rates["pyactr_symbolic"],
        "cycles_per_second": rates,
    }


if __name__ == "__main__":
    main(measure, argparse.ArgumentParser(description=__doc__))
