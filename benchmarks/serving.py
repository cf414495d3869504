"""Concurrent clients against a real `cogloop serve` process on loopback, with every response checked."""

import argparse
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from benchmarks import harness
from cogloop import Agent, CogloopError, InputError, skill
from cogloop.apps.runs.tally import percentile

ROUND = 5
"""Requests about one run: start, approve, get, events and report."""


class Order(BaseModel):
    number: int


class Receipt(BaseModel):
    number: int


def shop(home: Path) -> Agent:
    """The agent that is served. Its ledger shows what really happened, apart from the journal."""

    def look_up_order(number: int) -> Order:
        """Find an order by its number."""
        return Order(number=number)

    def refund(order: Order) -> Receipt:
        """Pay an order back."""
        with (home / "ledger").open("a") as ledger:
            ledger.write(f"{order.number}\n")
        return Receipt(number=order.number)

    return Agent([look_up_order, skill(refund, effect=True)], home=home)


class Server:
    def __init__(self, home: Path, *options: str) -> None:
        self.token = secrets.token_urlsafe()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "cogloop", "serve", "--port", "0", "--json", "--home", home, *options],
            stdout=subprocess.PIPE,
            env=os.environ | {"COGLOOP_TOKEN": self.token},
        )
        assert self.process.stdout is not None
        with self.process.stdout as output:
            line = output.readline()
        if not line:
            raise CogloopError(f"The server ended with status {self.process.wait()}.")
        self.address: str = json.loads(line)["url"].removeprefix("http://")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


class Client:
    def __init__(self, server: Server) -> None:
        self._connection = HTTPConnection(server.address, timeout=120)
        self._headers = {"Authorization": f"Bearer {server.token}", "Content-Type": "application/json"}
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self.faults: Counter[str] = Counter()
        self.runs: dict[str, int] = {}

    def send(self, name: str, path: str, body: Any = None) -> str:
        started = time.perf_counter()
        try:
            method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
            self._connection.request(method, path, content, self._headers)
            response = self._connection.getresponse()
            status, text = response.status, response.read().decode()
        except (OSError, HTTPException):
            self._connection.close()
            status, text = 500, "{}"
        self.seconds[name].append(time.perf_counter() - started)
        self.faults["server_errors" if status >= 500 else "refused"] += status != 200
        return text if status == 200 else "{}"

    def work(self, orders: Sequence[int]) -> None:
        with closing(self._connection):
            for number in orders:
                self.faults["mixed_up"] += not self._refund(number)

    def _refund(self, number: int) -> bool:
        """Whether every response was about this client's own order."""
        asked = json.loads(self.send("start", "/runs", {"request": f"refund order {number}"}))
        run = asked.get("run", "none")
        self.runs[run] = number
        done = json.loads(self.send("approve", f"/runs/{run}/approve", {"approved": True}))
        later = json.loads(self.send("get", f"/runs/{run}"))
        stream = self.send("events", f"/runs/{run}/events").partition("event: end")[0]
        events = [json.loads(line[6:]) for line in stream.split("\n") if line.startswith("data: ")]
        return all(
            [
                f"refund order {number}" in self.send("report", f"/runs/{run}/report"),
                asked.get("status") == "asked" and f"number={number})" in asked["reply"],
                done == later and done.get("value") == {"$": "Receipt", "number": number},
                {event["run"] for event in events} == {run} and events[-1]["data"].get("status") == "done",
            ]
        )


@contextmanager
def serving(home: Path) -> Iterator[Server]:
    with closing(Server(home, "--agent", f"{__file__}:shop")) as server:
        yield server


def measure(clients: int = 20, requests: int = 2000) -> dict[str, Any]:
    if clients < 1 or requests < clients * ROUND:
        raise InputError(f"It takes at least one client, and {ROUND} requests for each.")
    orders = range(100_000, 100_000 + requests // ROUND)
    with tempfile.TemporaryDirectory() as folder:
        home, cpu = Path(folder), _children_cpu()
        with serving(home) as server, ThreadPoolExecutor(clients) as pool:
            Client(server).send("ready", "/health")
            crowd = [Client(server) for _ in range(clients)]
            started = time.perf_counter()
            list(pool.map(Client.work, crowd, [orders[first::clients] for first in range(clients)]))
            elapsed = time.perf_counter() - started
        # The server has been killed, so what is read from here on is what was on disk.
        agent, runs = shop(home), {number: run for client in crowd for run, number in client.runs.items()}
        kept = [n for n, run in runs.items() if run in agent.journal and agent.outcome(run).status == "done"]
        (home / "ledger").touch()
        paid = Counter(map(int, (home / "ledger").read_text().split()))
        agent.database.close()
    seconds = {name: [s for client in crowd for s in client.seconds[name]] for name in crowd[0].seconds}
    every = [each for times in seconds.values() for each in times]
    faults = {name: sum(c.faults[name] for c in crowd) for name in ("server_errors", "refused", "mixed_up")}
    return {
        "endpoints": [{"endpoint": name, **_latency(times)} for name, times in seconds.items()],
        "clients": clients,
        **_latency(every),
        "requests_per_second": len(every) / elapsed,
        "server_cpu_ms_per_request": 1000 * (_children_cpu() - cpu) / len(every),
        "runs": len(orders),
        **faults,
        "lost": len(orders) - len(kept),
        "effects_not_once": sum(paid[number] != 1 for number in orders),
    }


def _children_cpu() -> float:
    return os.times().children_user + os.times().children_system


def _latency(seconds: list[float]) -> dict[str, Any]:
    times = [1000 * each for each in seconds]
    return {
        "requests": len(times),
        **{f"p{share}_ms": percentile(times, share / 100) for share in (50, 95, 99)},
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--requests", type=int, default=2000)
    harness.main(measure, parser)
