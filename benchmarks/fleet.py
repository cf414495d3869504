"""Workers on one PostgreSQL: what faults do to their effects, how they scale, and what a step costs.

It starts its own server on loopback, which syncs every commit.
"""

import argparse
import gc
import math
import os
import signal
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from benchmarks import steps
from benchmarks.crew import Cable, Ledger, WorkerProcess, order_of, through
from benchmarks.harness import main
from benchmarks.postgres import PostgresServer, postgres
from cogloop import Agent
from cogloop.cognition.events import Answered, Asked, Called, Returned
from cogloop.errors import StorageError
from cogloop.store.journal import Overtaken, RunBusy

LEASE = 1.0
ORDER = ["think", "pay", "post", "think", "outsource", "pay", "think", "post", "pay", "think"]
ENTRIES = [f"{'pay' if name == 'outsource' else name} {step}" for step, name in enumerate(ORDER)]
MIX = {"sigkill": 14, "sigstop": 12, "reset": 6, "silence": 6, "restart": 3, "crash": 1}
"""A connection is cut by a reset or by silence. The database has a clean restart or a crash."""
LONGEST_FAULT = 2.5 * LEASE
"""A freeze or a silence lasts up to this, so that some workers come back in time, and others are replaced."""
PATIENCE_SECONDS = 60
"""With no progress for so long, what is unfinished counts as lost."""


@dataclass
class Seat:
    """A place for a worker, and the fault that it is under."""

    cable: Cable
    worker: WorkerProcess
    mend: Callable[[], None] | None = None
    mended_at: float = 0.0
    thawed_at: float = 0.0
    calm_at: float = 0.0
    """The last time at which it had not been frozen for a whole lease."""

    def strike(self, fault: str, seconds: float) -> None:
        self.mended_at = time.time()
        if fault == "sigkill":
            self.worker.signal(signal.SIGKILL)
            self.worker.kill()
            self.worker.start()
        elif fault == "reset":
            self.cable.reset()
        elif fault == "silence":
            self.cable.silence()
            self.mend, self.mended_at = self.cable.reset, time.time() + seconds
        else:
            self.worker.signal(signal.SIGSTOP)
            self.mend, self.mended_at, self.thawed_at = self._thaw, time.time() + seconds, math.inf

    def _thaw(self) -> None:
        self.worker.signal(signal.SIGCONT)
        self.thawed_at = time.time()

    def is_working(self) -> bool:
        if self.mend and time.time() > self.mended_at:
            self.mend()
            self.mend, self.mended_at = None, time.time()
        if time.time() > self.thawed_at + LEASE:
            self.calm_at = time.time()
        return self.worker.worked_at() > max(self.mended_at, time.time() - 0.2)


class Trial:
    """Four workers on two machines run orders, while faults strike those that are at work."""

    def __init__(self, server: PostgresServer, stack: ExitStack) -> None:
        self._server, url = server, server.url()
        self._ledger, self._client = (
            stack.enter_context(_ledger()),
            stack.enter_context(closing(Agent(home=url))),
        )
        self._seats = []
        for number in range(4):
            cable = stack.enter_context(closing(Cable(server.port)))
            worker = WorkerProcess(
                through(cable, server, url), self._ledger, number % 2, LEASE, concurrency=2
            )
            stack.callback(worker.kill)
            self._seats.append(Seat(cable, worker))
        self._orders: list[str] = []

    def run(self, count: int, random: Random) -> dict[str, Any]:
        faults = list(Counter(MIX).elements()) * math.ceil(count / sum(MIX.values()))
        random.shuffle(faults)
        for fault in faults[:count]:
            deadline = time.time() + PATIENCE_SECONDS
            while not (working := self._tend(ordering=True)):
                if time.time() > deadline:
                    raise RuntimeError(f"No worker works:\n{self._log()[-2000:]}")
            if fault in ("restart", "crash"):
                self._server.restart(crash=fault == "crash")
            else:
                random.choice(working).strike(fault, random.uniform(0.1, LONGEST_FAULT))
            time.sleep(random.uniform(0.05, 0.3))
        self._finish()
        return {"kills": count, **self._audit(), "faults": Counter(faults[:count])}

    def _tend(self, ordering: bool) -> list[Seat]:
        """Keep the queue filled and the questions answered. Returns the workers that are at work."""
        time.sleep(0.05)
        with suppress(StorageError, RunBusy, Overtaken):  # the next round tries again, with the same key
            queue = self._client.queue
            for _ in range(8 - sum(each.queued for each in queue.figures().agents) if ordering else 0):
                number = len(self._orders)
                self._orders.append(queue.submit(order_of(number, ORDER), key=str(number), to="default"))
            for run in list(self._client.journal.newest("asked")):
                self._answer(run)
        return [seat for seat in self._seats if seat.is_working()]

    def _answer(self, run: str) -> None:
        """As a person would: see that no worker is still stuck in the effect, and then look in the ledger."""
        trace = self._client.outcome(run).trace
        asked = [event for event in trace if isinstance(event, Asked)][-1]
        made = [event for event in trace if isinstance(event, Called) and event.effect][-1]
        if all(seat.calm_at > asked.at + LEASE for seat in self._seats):
            happened = f"{made.skill} {made.arguments['step']}" in self._ledger.read(made.arguments["order"])
            self._client.queue.resume(run, happened, seen=len(trace))

    def _finish(self) -> None:
        deadline, left = 0.0, None
        journal = self._client.journal
        while (
            now := [run for status in ("paused", "waiting", "asked") for run in journal.newest(status)]
        ) or any(seat.mend for seat in self._seats):
            if now != left:
                deadline, left = time.time() + PATIENCE_SECONDS, now
            elif time.time() > deadline:
                break
            self._tend(ordering=False)
        time.sleep(LEASE)  # for a worker that has just come back to do its worst

    def _audit(self) -> dict[str, Any]:
        repeated = lost = rerun = 0
        for number, run in enumerate(self._orders):
            seen, outcome = Counter(self._ledger.read(number)), self._client.outcome(run)
            repeated += sum(times - 1 for entry, times in seen.items() if not entry.startswith("think"))
            rerun += sum(times - 1 for entry, times in seen.items() if entry.startswith("think"))
            lost += max(sum(entry not in seen for entry in ENTRIES), outcome.status != "done")
        doubts = Counter(how for run in self._client.journal.runs() for how in _settled(self._client, run))
        return {
            "repeated": repeated,
            "lost": lost,
            "steps": len(self._orders) * len(ORDER),
            "reads_run_again": rerun,
            "writes_refused": self._log().count("Overtaken"),
            "in_doubt": doubts.total(),
            "settled": dict(sorted(doubts.items())),
        }

    def _log(self) -> str:
        return (self._ledger.folder / "workers.log").read_text()


def _settled(client: Agent, run: str) -> Iterator[str]:
    """For each effect that a fault left in doubt, who settled it and what they found."""
    begun, judge = set(), "check"
    for event in client.outcome(run).trace:
        if isinstance(event, Answered):
            judge = "person"
        elif isinstance(event, Called) and event.effect:
            if event.path in begun:
                yield f"by {judge}: had not happened"
            begun.add(event.path)
            judge = "check"
        elif isinstance(event, Returned) and event.recovered:
            yield f"by {judge}: had happened"


def throughput(server: PostgresServer, workers: int, runs_each: int) -> float:
    """Steps a second, with one run at a time in each worker, from the first step's start to the last run's end."""
    url = server.new_database()
    with _ledger() as ledger, closing(Agent(home=url)) as client, ExitStack() as stack:
        crew = [WorkerProcess(url, ledger, number, 10, concurrency=1) for number in range(workers)]
        for worker in crew:
            stack.callback(worker.kill)

        def batch(size: int, delay: float) -> list[Any]:
            due = datetime.now(UTC) + timedelta(seconds=delay)
            goals = [order_of(number, ["think"] * 10) for number in range(size)]
            runs = [client.queue.submit(goal, to="default", delay=due) for goal in goals]
            return [event for run in runs for event in client.queue.wait(run, PATIENCE_SECONDS).trace]

        while not all(worker.worked_at() for worker in crew):  # a process's first run loads what it needs
            batch(workers, 0)
        events = batch(workers * runs_each, 1)
    calls = [event.at for event in events if isinstance(event, Called)]
    return len(calls) / float(max(event.at for event in events) - min(calls))


def step_costs(server: PostgresServer, count: int) -> list[dict[str, Any]]:
    """Microseconds of CPU for a step, in the process and in the server: the best of three runs for each system."""
    from langgraph.checkpoint.postgres import PostgresSaver

    def cost(system: str, work: Callable[[], int]) -> dict[str, Any]:
        # Neither pays for another's garbage, nor for writing out its new database.
        gc.collect()
        server.execute("CHECKPOINT")
        served, own = _server_seconds(server), time.process_time()
        if work() != count:
            raise RuntimeError(f"{system} did not take {count} steps.")
        own, served = (
            (time.process_time() - own) / count * 1e6,
            (_server_seconds(server) - served) / count * 1e6,
        )
        return {"system": system, "process_us": own, "server_us": served, "cpu_us": own + served}

    ours, theirs = [], []
    for _ in range(3):
        ours.append(cost("cogloop", steps.cogloop(server.new_database(), count, False)))
        with PostgresSaver.from_conn_string(server.new_database()) as saver:
            theirs.append(cost("langgraph", steps.graph_on(saver, count, False)))
    return [min(tries, key=lambda row: row["cpu_us"]) for tries in (ours, theirs)]


def _server_seconds(server: PostgresServer) -> float:
    """The CPU time of all its processes, ended ones too. It is 0 where there is no /proc."""
    first, ticks = (server.root / "data" / "postmaster.pid").read_text().split()[0], 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if first in (path.parent.name, fields[1]):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


@contextmanager
def _ledger() -> Iterator[Ledger]:
    with tempfile.TemporaryDirectory() as folder:
        yield Ledger(Path(folder))


def measure(faults: int, runs_each: int, steps_timed: int, seed: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as machine, postgres(durable=True) as server:
        os.environ.update(XDG_STATE_HOME=machine, COGLOOP_EMBEDDINGS="none")
        os.environ["COGLOOP_LEASE_SECONDS"] = str(LEASE)
        with ExitStack() as stack:  # first, since a crash takes longer to recover from with each database
            figures = Trial(server, stack).run(faults, Random(seed))
        os.environ["COGLOOP_LEASE_SECONDS"] = "10"
        costs = step_costs(server, steps_timed)
        one, four = (throughput(server, workers, runs_each) for workers in (1, 4))
    return figures | {
        "scaling": four / one,
        "steps_a_second": {"one_worker": one, "four_workers": four},
        "cpu_ratio": costs[0]["cpu_us"] / costs[1]["cpu_us"],
        "per_step": costs,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=210)
    parser.add_argument(
        "--runs-each", type=int, default=12, help="for each worker, when throughput is measured"
    )
    parser.add_argument("--steps-timed", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    main(measure, parser)
