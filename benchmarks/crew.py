"""Real `cogloop worker` processes, the ways in which they fail, and the shop whose orders they run."""

import multiprocessing
import os
import select
import signal
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.postgres import HOST, PostgresServer
from cogloop import Agent, Goal, delegate, skill
from cogloop.plan import Do, call

STEP_SECONDS = 0.05

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["benchmarks.warm_worker"])


class Ledger:
    """What the world has seen, in files that the product knows nothing of: for each order, a line for each step."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, order: int, entry: str) -> None:
        with (self.folder / f"order-{order}").open("a") as file:
            file.write(f"{entry}\n")
        (self.folder / f"worker-{os.getpid()}").touch()

    def read(self, order: int) -> list[str]:
        path = self.folder / f"order-{order}"
        return path.read_text().splitlines() if path.exists() else []


def shop(home: Any) -> Agent:
    ledger = Ledger(Path(os.environ["FLEET_LEDGER"]))

    def act(order: int, entry: str) -> str:
        """A fault can come before the world has changed, or after."""
        time.sleep(STEP_SECONDS / 2)
        ledger.write(order, entry)
        time.sleep(STEP_SECONDS / 2)
        return entry

    def think(order: int, step: int) -> str:
        """Wait as a model's call would."""
        return act(order, f"think {step}")

    def was_paid(order: int, step: int) -> str | None:
        return f"pay {step}" if f"pay {step}" in ledger.read(order) else None

    @skill(effect=True, happened=was_paid)
    def pay(order: int, step: int) -> str:
        """An effect that has a check."""
        return act(order, f"pay {step}")

    @skill(effect=True)
    def post(order: int, step: int) -> str:
        """An effect that has none."""
        return act(order, f"post {step}")

    @delegate("default")
    def outsource(order: int, step: int) -> Goal:
        """Have another run make a payment."""
        return Goal("pay", ways=[call("pay", order=order, step=step)])

    return Agent([think, pay, post, outsource], home=home, approve=lambda call: True)


def order_of(number: int, skills: list[str]) -> Goal:
    steps = [call(name, order=number, step=step) for step, name in enumerate(skills)]
    return Goal(f"order {number}", ways=[Do(tuple(steps))])


class Cable:
    """A worker's way to the server."""

    def __init__(self, port: int) -> None:
        self._target, self._listener = port, socket.create_server((HOST, 0))
        self.port = self._listener.getsockname()[1]
        self._ends: list[socket.socket] = []
        self._carries = threading.Event()
        self._carries.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def silence(self) -> None:
        """Nothing gets through, and neither end is told."""
        self._carries.clear()

    def reset(self) -> None:
        """Break its connections, with whatever they hold. New ones work."""
        ends, self._ends = self._ends, []
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        self._carries.set()

    def close(self) -> None:
        self._listener.close()
        self.reset()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=self._listener.accept()[:1], daemon=True).start()

    def _carry(self, near: socket.socket) -> None:
        with suppress(OSError), near, socket.create_connection((HOST, self._target)) as far:
            self._ends += [near, far]
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for source in select.select([near, far], [], [])[0]:
                    data = source.recv(1 << 16)
                    self._carries.wait()
                    if not data:
                        return
                    (far if source is near else near).sendall(data)


class WorkerProcess:
    """Workers with the same `machine` share its local folder. What they log goes to `workers.log`."""

    def __init__(self, url: str, ledger: Ledger, machine: int, lease: float, concurrency: int) -> None:
        self._ledger = ledger
        self._arguments = [
            "worker",
            "--agent",
            f"{__name__}:shop",
            "--home",
            url,
            f"--concurrency={concurrency}",
        ]
        self._settings = {
            "FLEET_LEDGER": str(ledger.folder),
            "XDG_STATE_HOME": str(ledger.folder / f"machine-{machine}"),
            "COGLOOP_LEASE_SECONDS": str(lease),
            "COGLOOP_EMBEDDINGS": "none",
        }
        self.start()

    def start(self) -> None:
        self._process = _processes.Process(target=_work, args=(self._arguments, self._settings), daemon=True)
        self._process.start()

    def signal(self, number: signal.Signals) -> None:
        assert self._process.pid is not None
        if not self._process.is_alive():
            raise RuntimeError(
                f"A worker ended by itself:\n{(self._ledger.folder / 'workers.log').read_text()[-2000:]}"
            )
        os.kill(self._process.pid, number)

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def worked_at(self) -> float:
        """When it last wrote to the ledger, or 0."""
        sign = self._ledger.folder / f"worker-{self._process.pid}"
        return sign.stat().st_mtime if sign.exists() else 0.0


def through(cable: Cable, server: PostgresServer, url: str) -> str:
    return server.url(url.rpartition("/")[2], cable.port)


def _work(arguments: list[str], settings: dict[str, str]) -> None:
    from cogloop.apps.cli import main

    os.environ.update(settings)
    with Path(settings["FLEET_LEDGER"], "workers.log").open("a") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    main(arguments)
