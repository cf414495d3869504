"""The CPU time to list and filter runs, with few runs and with ten times as many, on both stores."""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import harness
from benchmarks.postgres import PostgresServer, postgres
from cogloop import Agent, skill
from cogloop.apps.runs.reading import folded, overview
from cogloop.store.database import Database
from cogloop.store.journal import Journal, open_journal

PAGE = 20
TRIES = 9

_COPY_RUNS = """
    INSERT INTO runs (id, status, conversation)
    WITH RECURSIVE copies (n) AS (SELECT CAST(? AS BIGINT) UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
    SELECT 'copy' || n, status, conversation FROM copies, runs WHERE number = ?"""
_COPY_EVENTS = """
    INSERT INTO events SELECT number, seq, tick, kind, at, data FROM runs, events
    WHERE run = ? AND number > (SELECT max(run) FROM events) ORDER BY number, seq"""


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
    sql = database._connection.query  # one by one, the copies would take minutes
    ((model,),) = sql("SELECT min(number) FROM runs WHERE status = 'done'")
    with database.transaction():
        sql(_COPY_RUNS, (table.count(), runs - 1, model))
        sql(_COPY_EVENTS, (model,))
    return table.ids()[0]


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


def milliseconds(work: Callable[[], list[Any]], expected: int, clock: Callable[[], float]) -> float:
    start = clock()
    found = work()
    spent = clock() - start
    assert len(found) == expected
    return 1000 * spent


def cpu_clock(server: PostgresServer | None) -> Callable[[], float]:
    """The CPU seconds of this process, and of the server's processes that serve it."""
    sql = "SELECT pid FROM pg_stat_activity WHERE application_name LIKE 'cogloop %'"
    counters = [Path(f"/proc/{pid}/schedstat") for (pid,) in server.execute(sql)] if server else []
    return lambda: time.process_time() + sum(int(file.read_text().split()[0]) for file in counters) / 1e9


def compare(homes: list[str], runs: int, server: PostgresServer | None = None) -> Iterator[dict[str, Any]]:
    """The two homes are timed by turns, since a shared machine's speed drifts."""
    with closing(Database(homes[0])) as small, closing(Database(homes[1])) as large:
        both = [
            listings(open_journal(each), fill(each, size))
            for each, size in ((small, runs // 10), (large, runs))
        ]
        clock = cpu_clock(server)
        for name in both[0]:
            tries = [[milliseconds(*asked[name], clock) for asked in both] for _ in range(TRIES)]
            few, many = map(min, zip(*tries, strict=True))
            store = "PostgreSQL" if server else "SQLite"
            yield {"store": store, "listing": name, "few_ms": few, "many_ms": many, "ratio": many / few}


def measure(runs: int) -> dict[str, Any]:
    with TemporaryDirectory() as folder, postgres(durable=False) as server:
        rows = list(compare([f"{folder}/few", f"{folder}/many"], runs))
        rows += compare([server.new_database(), server.new_database()], runs, server)
    return {"listings": rows, "runs": runs, "worst_ratio": max(row["ratio"] for row in rows)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100_000, help="the larger number of runs")
    harness.main(measure, parser)
