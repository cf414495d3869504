"""Kills runs with SIGKILL at random moments, resumes them, and audits what they did.

The world is a file to which every effect appends a line, however often it is called. A step is acknowledged
once a subscriber has heard its result. Of the three effects, one can tell whether it happened, one relies on
its idempotency key, and one can do neither, so that a user who looks at the world must answer for it.
"""

import argparse
import os
import random
import signal
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.harness import main
from cogloop import Agent, Context, skill
from cogloop.skills.plan import Do, ForEach, Parallel, Ref, Value, call

ORDERS = 6
EFFECTS = ("charge", "reserve", "post")
PAUSE_SECONDS = 0.002
"""Before and after each effect, as the way to a remote service and back would take."""
KILLS_A_RUN = 8


class World:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, log: str, line: str) -> None:
        with (self.folder / log).open("a") as file:
            file.write(line + "\n")

    def read(self, log: str) -> list[str]:
        path = self.folder / log
        return path.read_text().splitlines() if path.exists() else []

    def act(self, line: str) -> str:
        time.sleep(PAUSE_SECONDS)
        self.write("effects", line)
        time.sleep(PAUSE_SECONDS)
        return line

    def agent(self) -> Agent:
        def price(order: int) -> str:
            self.write("reads", f"price {order}")
            return f"price {order}"

        @skill(
            effect=True,
            happened=lambda order: f"charge {order}" if f"charge {order}" in self.read("effects") else None,
        )
        def charge(order: int) -> str:
            return self.act(f"charge {order}")

        @skill(effect=True, idempotent=True)
        def reserve(order: int, context: Context) -> str:
            if f"reserve {order} {context.key}" not in self.read("effects"):
                self.act(f"reserve {order} {context.key}")
            return f"reserve {order}"

        @skill(effect=True, preview=lambda order: f"post {order}")
        def post(order: int) -> str:
            return self.act(f"post {order}")

        return Agent([price, charge, reserve, post], home=self.folder, approve=lambda call: True)

    def start(self) -> str:
        price, charge, reserve, post = (call(name, order=Ref("item")) for name in ("price", *EFFECTS))
        agent = self.agent()
        run = agent.start(ForEach(Value(list(range(ORDERS))), Do((price, Parallel((charge, reserve)), post))))
        agent.database.close()
        return run

    def work(self, run: str, ready: int) -> None:
        agent = self.agent()
        agent.subscribe(
            lambda event: self.write("acknowledged", event.data["path"]) if event.kind == "result" else None
        )
        os.write(ready, b"!")
        outcome = agent.resume(run)
        while outcome.question:
            self.write("questions", outcome.question.kind)
            outcome = agent.resume(run, outcome.question.text.splitlines()[1] in self.read("effects"))

    def look(self, run: str) -> tuple[str, Counter[str]]:
        """The run's status, and how many results the journal holds for each step."""
        agent = self.agent()
        outcome = agent.outcome(run)
        agent.database.close()
        return outcome.status, Counter(
            event.data["path"] for event in outcome.trace if event.kind == "result"
        )


def was_killed(world: World, run: str, delay: float | None) -> bool:
    """Resume the run in a new process, and kill that after `delay` seconds."""
    listen, ready = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            world.work(run, ready)
        except BaseException:
            traceback.print_exc()
        os._exit(0)
    os.close(ready)
    os.read(listen, 1)
    os.close(listen)
    if delay is not None:
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def audit(world: World, rng: random.Random, longest: float, most_kills: int) -> Counter[str]:
    run, tally, status = world.start(), Counter(runs=1), "paused"
    lost: set[str] = set()
    while status != "done":
        killed = was_killed(world, run, rng.uniform(0, longest) if tally["kills"] < most_kills else None)
        status, results = world.look(run)
        lost |= set(world.read("acknowledged")) - set(results)
        if not killed:
            break
        tally["kills"] += status != "done"
    done = Counter(" ".join(line.split()[:2]) for line in world.read("effects"))
    tally["repeated"] = sum(count - 1 for count in done.values())
    tally["lost"] = len(lost) + sum(count - 1 for count in results.values())
    tally["effects_missing"] = ORDERS * len(EFFECTS) - len(done)
    tally["runs_not_resumed"] = int(status != "done")
    tally["shown_as_uncertain"] = len(world.read("questions"))
    return tally


def measure(kills: int = 200, seed: int = 0) -> dict[str, Any]:
    rng, total = random.Random(seed), Counter(kills=0, repeated=0, lost=0)
    with tempfile.TemporaryDirectory() as folder:
        started = time.monotonic()
        audit(World(Path(folder)), rng, 0, 0)
        whole_run = time.monotonic() - started
    while total["kills"] < kills:
        with tempfile.TemporaryDirectory() as folder:
            total.update(audit(World(Path(folder)), rng, whole_run / 4, KILLS_A_RUN))
    return dict(total)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    main(measure, parser)
