"""CPU and disk per durable step, beside LangGraph and Burr.

Each commits every step to SQLite (WAL, synchronous=FULL) before the next begins. CPU is measured on a counter,
the cheapest state for the peers; bytes on a history that grows by 200 characters a step. LangGraph is also run
with its DeltaChannel, which is in beta, and like cogloop stores only what a step adds.
"""

import argparse
import gc
import operator
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, TypedDict

from pydantic import BaseModel

from benchmarks.harness import main
from cogloop import Agent, Limits, Workflow

Build = Callable[[Path, int, bool], Callable[[], int]]


class Work(BaseModel):
    count: int = 0
    history: list[str] = []


class GraphWork(TypedDict):
    count: int
    history: Annotated[list[str], operator.add]


def entry(count: int) -> str:
    return f"{count:08} ".ljust(200, "x")


def cogloop(home: Path | str, steps: int, growing: bool) -> Callable[[], int]:
    flow = Workflow("work", Work, done=lambda state: state.count == steps)

    @flow.operation
    def work(state: Work) -> None:
        state.count += 1
        if growing:
            state.history.append(entry(state.count))

    agent = Agent(workflows=[flow], home=home, limits=Limits(ticks=steps + 1))
    return lambda: int(agent.run(flow.goal(Work())).value.count)


def langgraph(folder: Path, steps: int, growing: bool, schema: type = GraphWork) -> Callable[[], int]:
    from langgraph.checkpoint.sqlite import SqliteSaver

    saver = SqliteSaver(durable(sqlite3.connect(folder / "peer.db", check_same_thread=False)))
    return graph_on(saver, steps, growing, schema)


def langgraph_delta(folder: Path, steps: int, growing: bool) -> Callable[[], int]:
    from langgraph.channels import DeltaChannel

    class DeltaWork(TypedDict):
        count: int
        history: Annotated[list[str], DeltaChannel(lambda history, writes: [*history, *chain(*writes)])]

    return langgraph(folder, steps, growing, DeltaWork)


def graph_on(saver: Any, steps: int, growing: bool, schema: type = GraphWork) -> Callable[[], int]:
    from langgraph.graph import END, START, StateGraph

    def work(state: Any) -> dict[str, Any]:
        count = state["count"] + 1
        return {"count": count, "history": [entry(count)]} if growing else {"count": count}

    builder = StateGraph(schema)
    builder.add_node("work", work)
    builder.add_edge(START, "work")
    builder.add_conditional_edges("work", lambda state: END if state["count"] == steps else "work")
    saver.setup()
    graph = builder.compile(checkpointer=saver)
    config = {"configurable": {"thread_id": "1"}, "recursion_limit": steps + 10}
    return lambda: int(graph.invoke({"count": 0, "history": []}, config, durability="sync")["count"])


def burr(folder: Path, steps: int, growing: bool) -> Callable[[], int]:
    from burr.core import ApplicationBuilder, action, default, when
    from burr.core.persistence import SQLitePersister

    def work(state: Any) -> Any:
        state = state.update(count=state["count"] + 1)
        return state.append(history=entry(state["count"])) if growing else state

    def stop(state: Any) -> Any:
        return state

    persister = SQLitePersister(str(folder / "peer.db"), "states")
    durable(persister.connection)
    persister.initialize()
    fields = ["count", "history"] if growing else ["count"]
    application = (
        ApplicationBuilder()
        .with_actions(work=action(reads=fields, writes=fields)(work), stop=action(reads=[], writes=[])(stop))
        .with_transitions(("work", "stop", when(count=steps)), ("work", "work", default))
        .with_state(count=0, history=[])
        .with_entrypoint("work")
        .with_state_persister(persister)
        .build()
    )
    return lambda: int(application.run(halt_after=["stop"])[2]["count"])


def durable(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    return connection


def per_step(build: Build, steps: int, growing: bool) -> tuple[float, float]:
    """Microseconds of CPU, and bytes of database beyond the empty one."""
    with tempfile.TemporaryDirectory() as name:
        work = build(Path(name), steps, growing)
        gc.collect()  # so that none pays for another's garbage
        empty, start = stored_bytes(Path(name)), time.process_time()
        if work() != steps:
            raise RuntimeError(f"{build.__name__} did not take {steps} steps.")
        return (time.process_time() - start) / steps * 1e6, (stored_bytes(Path(name)) - empty) / steps


def stored_bytes(folder: Path) -> int:
    with closing(sqlite3.connect(next(folder.glob("*.db")))) as connection:
        return int(
            connection.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()[0]
        )


def measure() -> dict[str, Any]:
    builds: list[Build] = [cogloop, langgraph, burr, langgraph_delta]
    rounds = [[per_step(build, 1000, False)[0] for build in builds] for _ in range(5)]
    cpu = [min(times) for times in zip(*rounds, strict=True)]
    growing = [per_step(build, 1000, True) for build in builds]
    long_run = per_step(cogloop, 10_000, True)[1]
    rows = [
        {"system": build.__name__, "cpu_us": plain, "cpu_us_growing": slower, "bytes_growing": size}
        for build, plain, (slower, size) in zip(builds, cpu, growing, strict=True)
    ]
    return {
        "per_step_at_1000": rows,
        "cpu_ratio": cpu[0] / cpu[1],
        "burr_ratio": cpu[0] / cpu[2],
        "bytes_per_step_at_10000": long_run,
        "bytes_growth": long_run / growing[0][1],
    }


if __name__ == "__main__":
    main(measure, argparse.ArgumentParser(description=__doc__))
