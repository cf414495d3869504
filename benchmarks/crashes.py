"""Kills processes with SIGKILL at random moments, drops replies, and audits what was done.

Each round upgrades a home of storage format 1, makes a run with effects in it, and rolls that run back. All
three are killed and taken up again. The world is a file to which every effect and every undo appends a line,
however often it is called; some then raise, as when a reply is lost. A step is acknowledged once a subscriber
has heard of it. Of the three effects, one can tell whether it happened, one relies on its idempotency key, and
one can do neither, so that a user who looks at the world must answer for it.
"""

import argparse
import os
import random
import re
import shutil
import signal
import sqlite3
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.harness import main
from cogloop import Agent, CogloopError, Context, Outcome, skill
from cogloop.skills.plan import Do, ForEach, Parallel, Ref, Value, call
from cogloop.store.database import Database

OLD_HOME = Path(__file__).parents[1] / "tests" / "homes" / "full" / "stored" / "home"
AUDITED_TABLES = ("runs", "events", "payloads", "episodes", "facts", "habits", "lessons", "sent_mail")
ORDERS = 6
EFFECTS = ("charge", "reserve", "post")
DEEDS = [f"{effect} {order}" for effect in EFFECTS for order in range(ORDERS)]
UNDOS = [f"undo {deed}" for deed in DEEDS]
REPLIES_DROPPED = 4
"""In each round, of the replies to its 18 effects and 18 undos."""
PAUSE_SECONDS = 0.002
"""Before and after each effect, as the way to a remote service and back would take."""
KILLS_A_ROUND = {"migration": 2, "run": 5, "undo": 3}

Ready = Callable[[], object]
Rows = dict[str, Counter[Any]]


class World:
    """The ledgers, which are plain files beside the home, and the agent that acts on them."""

    def __init__(self, folder: Path, dropped: list[str]) -> None:
        self.folder, self.dropped = folder, dropped
        self.home = Path(shutil.copytree(OLD_HOME, folder / "home"))

    def write(self, log: str, line: str) -> None:
        with (self.folder / log).open("a") as file:
            file.write(line + "\n")

    def read(self, log: str) -> list[str]:
        path = self.folder / log
        return path.read_text().splitlines() if path.exists() else []

    def done(self) -> Counter[str]:
        return Counter(line.partition(",")[0] for line in self.read("effects"))

    def act(self, deed: str, key: str = "") -> str:
        time.sleep(PAUSE_SECONDS)
        self.write("effects", f"{deed},{key}")
        time.sleep(PAUSE_SECONDS)
        if deed in self.dropped:
            self.write("dropped", deed)
            raise ConnectionResetError("the reply was lost")
        return deed

    def agent(self) -> Agent:
        def price(order: int) -> str:
            return f"price {order}"

        def is_charged(order: int) -> str | None:
            self.write("settled", "by_hook")
            done = self.done()
            return (
                f"charge {order}"
                if f"charge {order}" in done and f"undo charge {order}" not in done
                else None
            )

        def undoing(effect: str) -> Callable[[int], str]:
            return lambda order: self.act(f"undo {effect} {order}")

        @skill(effect=True, happened=is_charged, undo=undoing("charge"))
        def charge(order: int) -> str:
            return self.act(f"charge {order}")

        @skill(effect=True, idempotent=True, retries=1, backoff=0, undo=undoing("reserve"))
        def reserve(order: int, context: Context) -> str:
            if f"reserve {order},{context.key}" in self.read("effects"):
                self.write("settled", "by_key")
                return f"reserve {order}"
            return self.act(f"reserve {order}", context.key)

        @skill(effect=True, undo=undoing("post"))
        def post(order: int) -> str:
            return self.act(f"post {order}")

        return Agent([price, charge, reserve, post], home=self.home, approve=lambda call: True)

    def migrate(self, ready: Ready) -> None:
        ready()
        Database(self.home)

    def start(self) -> str:
        price, charge, reserve, post = (call(name, order=Ref("item")) for name in ("price", *EFFECTS))
        agent = self.agent()
        run = agent.start(ForEach(Value(list(range(ORDERS))), Do((price, Parallel((charge, reserve)), post))))
        agent.database.close()
        return run

    def advance(self, run: str, ready: Ready) -> None:
        agent = self._listening(ready)
        outcome = agent.resume(run)
        while outcome.question:
            outcome = agent.resume(run, self._answer(outcome, ""))

    def roll_back(self, run: str, ready: Ready) -> None:
        agent = self._listening(ready)
        for _ in range(4 * len(UNDOS)):
            outcome = agent.outcome(run)
            if any(event.kind == "rewound" for event in outcome.trace):
                return
            try:
                agent.resume(run, self._answer(outcome, "undo ")) if outcome.question else agent.rollback(run)
            except CogloopError as error:
                if not isinstance(error.__cause__, ConnectionResetError):
                    raise

    def look(self, run: str) -> Outcome:
        agent = self.agent()
        with closing(agent.database):
            return agent.outcome(run)

    def _listening(self, ready: Ready) -> Agent:
        def acknowledge(event: Any) -> None:
            if step := step_of(event):
                self.write("acknowledged", step)

        agent = self.agent()
        agent.subscribe(acknowledge)
        ready()
        return agent

    def _answer(self, outcome: Outcome, prefix: str) -> bool:
        """The user looks at the world, to say whether what the question shows has happened."""
        assert outcome.question is not None and outcome.question.kind == "uncertain"
        ((effect, order),) = re.findall(r"(\w+)\(order=(\d+)\)", outcome.question.text)
        self.write("settled", "by_user")
        return f"{prefix}{effect} {order}" in self.done()


def step_of(event: Any) -> str:
    """The step that this event ends well, if it ends one."""
    if event.kind == "result" and not event.data.get("problem"):
        return str(event.data["path"])
    return f"undo {event.data['key']}" if event.kind == "undone" else ""


def stored(file: Path) -> tuple[int, Rows]:
    """A database's version and audited rows. They are read from a copy, so that reading repairs nothing."""
    with tempfile.TemporaryDirectory() as folder:
        for part in file.parent.glob(f"{file.name}*"):
            shutil.copy(part, folder)
        with closing(sqlite3.connect(Path(folder) / file.name)) as connection:
            rows = {table: Counter(connection.execute(f"SELECT * FROM {table}")) for table in AUDITED_TABLES}
            return connection.execute("PRAGMA user_version").fetchone()[0], rows


def in_a_process(work: Callable[[Ready], None], kill_after: float | None) -> tuple[bool, float]:
    """Whether the process was killed, and how long it lasted once it was ready."""
    listen, ready = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            work(lambda: os.write(ready, b"!"))
        except BaseException:
            traceback.print_exc()
        os._exit(0)
    os.close(ready)
    os.read(listen, 1)
    os.close(listen)
    started = time.monotonic()
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1]), time.monotonic() - started


class Audit:
    """Plays rounds and keeps the counts. A first round with no kills shows how long each phase takes."""

    def __init__(self, seed: int) -> None:
        self.counts = Counter(kills=0, repeated=0, lost=0)
        self.killed_in = Counter(dict.fromkeys(KILLS_A_ROUND, 0))
        self.settled = Counter(by_hook=0, by_key=0, by_user=0)
        self._random = random.Random(seed)
        self._seconds: dict[str, float] = {}
        self._old_version, self._old_rows = stored(OLD_HOME / "cogloop.db")
        with tempfile.TemporaryDirectory() as folder:
            home = World(Path(folder), []).home
            Database(home).close()
            self._new_rows = stored(home / "cogloop.db")[1]

    def play_round(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            world = World(Path(folder), self._random.sample(DEEDS + UNDOS, REPLIES_DROPPED))
            self._phase("migration", world.migrate, lambda: self._is_migrated(world))
            self.counts["lost"] += _differences(stored(world.home / "backups/format-1.db")[1], self._old_rows)
            run, lost = world.start(), set[str]()

            def look() -> Outcome:
                outcome = world.look(run)
                steps = Counter(filter(None, map(step_of, outcome.trace)))
                lost.update(step for step in world.read("acknowledged") if steps[step] != 1)
                return outcome

            ended = self._phase(
                "run", lambda ready: world.advance(run, ready), lambda: look().status == "done"
            )
            undone = self._phase(
                "undo",
                lambda ready: world.roll_back(run, ready),
                lambda: any(event.kind == "rewound" for event in look().trace),
            )
            done = world.done()
            missing = sum(deed not in done for deed in DEEDS + UNDOS)
            self.settled.update(world.read("settled"))
            self.counts.update(
                runs=1,
                repeated=sum(count - 1 for count in done.values()),
                lost=len(lost) + missing,
                effects_missing=missing,
                runs_not_resumed=int(not (ended and undone)),
                replies_dropped=len(world.read("dropped")),
            )

    def _phase(self, name: str, work: Callable[[Ready], None], has_ended: Callable[[], bool]) -> bool:
        """Kill the work and take it up again until it ends, and return whether it ended well."""
        most = KILLS_A_ROUND[name] if name in self._seconds else 0
        for kills in range(most + 1):
            # A migration starts afresh each time, while the other two go on from where they were.
            longest = self._seconds.get(name, 0) * (1 if name == "migration" else 1.5 / (most + 1))
            killed, seconds = in_a_process(work, self._random.uniform(0, longest) if kills < most else None)
            if not killed and (kills == 0 or name == "migration"):  # the least is the least disturbed by load
                self._seconds[name] = min(seconds, self._seconds.get(name, seconds))
            if (ended := has_ended()) or not killed:
                break
            self.counts["kills"] += 1
            self.killed_in[name] += 1
        return ended

    def _is_migrated(self, world: World) -> bool:
        """The home must be all as it was, or all as an undisturbed migration leaves it, with no row fewer."""
        version, rows = stored(world.home / "cogloop.db")
        is_old = version == self._old_version
        self.counts["lost"] += _differences(rows, self._old_rows if is_old else self._new_rows)
        self.counts["lost"] += sum(
            max(0, self._old_rows[table].total() - rows[table].total()) for table in rows
        )
        return not is_old


def _differences(found: Rows, expected: Rows) -> int:
    return sum(((found[table] - rows) | (rows - found[table])).total() for table, rows in expected.items())


def measure(kills: int = 200, seed: int = 0) -> dict[str, Any]:
    audit = Audit(seed)
    # Where nothing can be resumed, no kill counts, so the rounds need a limit of their own.
    while audit.counts["kills"] < kills and audit.counts["runs"] <= kills:
        audit.play_round()
    return {
        **audit.counts,
        "shown_as_uncertain": audit.settled["by_user"],
        "kills_during": dict(audit.killed_in),
        "doubts_settled": dict(audit.settled),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    main(measure, parser)
