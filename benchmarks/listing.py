"""The time to list and filter runs, with few runs and with ten times as many, on both stores."""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import harness
from benchmarks.postgres import postgres
from cogloop import Agent, skill
from cogloop.apps.runs.reading import folded, overview
from cogloop.store.database import Database
from cogloop.store.journal import Journal
from cogloop.store.tables.runs import Addition, checksum

PAGE = 20
TRIES = 15


@skill(effect=True)
def pay(amount: int) -> int:
    """Pay an amount."""
    return amount


def fill(database: Database, runs: int) -> str:
    """Add finished runs until there are so many, and return the id of the oldest.

    The oldest few wait for approval, in a conversation of their own, so a filter finds them only past all others.
    The others are copies of one real run, in one long conversation.
    """
    agent, table = Agent([pay], home=database), database.runs
    if not table.count():
        for number in range(PAGE + 1):
            agent.chat(f"pay {number}", conversation="old")
        agent.resume(agent.chat("pay 5", conversation="long").run, True)
    first, *_, last = table.ids()
    events = table.events(last)
    with database.transaction():
        for number in range(table.count(), runs):
            table.append(Addition(f"copy{number:012}", 0, events, {}, "done", checksum("long")))
    return first


def listings(journal: Journal, oldest: str) -> dict[str, tuple[Callable[[], list[Any]], int]]:
    """What `cogloop runs list` and GET /runs do, and how many runs each must find."""

    def page(runs: Iterator[str]) -> list[Any]:
        return [overview(folded(journal.events(run))) for run in islice(runs, PAGE)]

    deep = journal.runs()[PAGE]
    return {
        "newest": (lambda: page(journal.newest()), PAGE),
        "a common status": (lambda: page(journal.newest("done")), PAGE),
        "a rare status": (lambda: page(journal.newest("asked")), PAGE),
        "a status that none has": (lambda: page(journal.newest("failed")), 0),
        "an old conversation": (lambda: page(journal.newest(None, "old")), PAGE),
        "a status that a long conversation lacks": (lambda: page(journal.newest("asked", "long")), 0),
        "the last page": (lambda: page(journal.newest(before=deep)), PAGE),
        "the start of an id": (lambda: page(iter([journal.find(oldest[:10])])), 1),
    }


def milliseconds(work: Callable[[], list[Any]], expected: int) -> float:
    """The least wall time, since the server's work is not in this process's CPU time."""
    times = []
    for _ in range(TRIES):
        start = time.perf_counter()
        found = work()
        times.append(time.perf_counter() - start)
        assert len(found) == expected
    return 1000 * min(times)


def compare(store: str, home: str, runs: int) -> list[dict[str, Any]]:
    times = []
    with closing(Database(home)) as database:
        for size in (runs // 10, runs):
            oldest = fill(database, size)
            asked = listings(Agent(home=database).journal, oldest)
            times.append({name: milliseconds(*listing) for name, listing in asked.items()})
    few, many = times
    return [
        {
            "store": store,
            "listing": name,
            "few_ms": few[name],
            "many_ms": many[name],
            "ratio": many[name] / few[name],
        }
        for name in few
    ]


def measure(runs: int) -> dict[str, Any]:
    with TemporaryDirectory() as folder, postgres(durable=False) as server:
        rows = [*compare("SQLite", folder, runs), *compare("PostgreSQL", server.new_database(), runs)]
    return {"listings": rows, "runs": runs, "worst_ratio": max(row["ratio"] for row in rows)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100_000, help="the larger number of runs")
    harness.main(measure, parser)
