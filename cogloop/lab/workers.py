"""Where simulations run: in this process, in local processes or on a Dask cluster, with the same results."""

import hashlib
import json
import logging
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import cloudpickle
import numpy as np

from cogloop.errors import CogloopError, InputError, require
from cogloop.lab.checkpoint import Checkpoint
from cogloop.lab.population import Population
from cogloop.lab.results import Result, estimate
from cogloop.lab.study import Study
from cogloop.memory.activation import Floats

IN_FLIGHT = 512
"""Batches handed out at once, which bounds the memory of a large sweep."""
IDLE_SECONDS = 20
CONNECT_SECONDS = 10

Batch = dict[str, Floats]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Simulation:
    """One population at one setting of the parameters."""

    study: Study
    values: Mapping[str, float]
    participants: int
    seed: int
    series: tuple[str, ...]

    def __post_init__(self) -> None:
        if not isinstance(self.participants, Integral) or self.participants < 1:
            raise InputError(f"participants must be a whole number from 1 up, not {self.participants}.")
        if self.seed < 0:
            raise InputError(f"seed must not be negative, not {self.seed}.")

    @property
    def key(self) -> str:
        parts = [self.study.fingerprint, self.values, self.participants, self.seed, self.series]
        return hashlib.sha256(json.dumps(parts, default=float).encode()).hexdigest()[:32]

    @property
    def firsts(self) -> range:
        """The first participant of each batch."""
        return range(0, self.participants, self.study.batch)

    def batch(self, first: int) -> Batch:
        people = Population(min(self.study.batch, self.participants - first), self.seed, first)
        return self.study.scores(people, self.values, self.series)

    def joined(self, batches: Mapping[int, Batch]) -> Batch:
        return {name: np.concatenate([batches[first][name] for first in self.firsts]) for name in self.series}


class Workers:
    """`processes` local processes (by default one a core; 0 for this process alone), or a Dask `scheduler`.

    Sweeps and fits add each finished simulation to the `checkpoint` file, and skip those already in it. Use
    it in a `with` block to keep the processes, or the connection, from one call to the next.
    """

    def __init__(
        self,
        processes: int | None = None,
        *,
        scheduler: str | None = None,
        checkpoint: Path | str | None = None,
        progress: bool = False,
    ) -> None:
        if processes is not None and scheduler is not None:
            raise InputError("Give either a number of local processes or a scheduler, not both.")
        if processes is not None and processes < 0:
            raise InputError(f"The number of processes must not be negative, not {processes}.")
        self._processes, self._scheduler, self._progress = processes, scheduler, progress
        self._path = None if checkpoint is None else Path(checkpoint)
        self._checkpoint = Checkpoint()
        self._executor: Executor | None = None
        self._resources = ExitStack()
        self._depth = 0
        self._bar: Any = None

    def __enter__(self) -> Self:
        if not self._depth:
            self._checkpoint = Checkpoint(self._path)
        self._depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._executor = None
            self._resources.close()

    @contextmanager
    def job(self, label: str, total: int) -> Iterator[None]:
        """Hold the workers, and show one progress bar, for about `total` batches."""
        from tqdm import tqdm

        pace = 0.1 if sys.stderr.isatty() else 5.0
        shown = tqdm(
            desc=label,
            total=total,
            unit="batch",
            leave=False,
            disable=not self._progress,
            mininterval=pace,
            delay=pace,
        )
        with self, shown as self._bar:
            yield

    def run(self, simulation: Simulation) -> Result:
        """A result that keeps every participant's scores."""
        [(_, scores)] = self._simulate([simulation])
        return _result(simulation, {name: estimate(table) for name, table in scores.items()}, scores)

    def means(self, simulations: Sequence[Simulation]) -> list[Result]:
        """A result for each, in order, from the checkpoint where it has one."""
        needed = {s.key: s for s in simulations if self._checkpoint.get(s.key) is None}
        self._bar.update(
            sum(len(s.firsts) for s in simulations) - sum(len(s.firsts) for s in needed.values())
        )
        for simulation, scores in self._simulate(list(needed.values())):
            self._checkpoint.add(simulation.key, {name: estimate(table) for name, table in scores.items()})
        return [_result(s, self._checkpoint.get(s.key), {}) for s in simulations]

    def _simulate(self, simulations: Sequence[Simulation]) -> Iterator[tuple[Simulation, Batch]]:
        """Each simulation with its scores, as soon as all its batches are in."""
        gathered: dict[int, dict[int, Batch]] = {}
        tasks = ((simulation, first) for simulation in simulations for first in simulation.firsts)
        for simulation, first, batch in self._batches(tasks):
            self._bar.update()
            batches = gathered.setdefault(id(simulation), {})
            batches[first] = batch
            if len(batches) == len(simulation.firsts):
                yield simulation, simulation.joined(gathered.pop(id(simulation)))

    def _batches(self, tasks: Iterator[tuple[Simulation, int]]) -> Iterator[tuple[Simulation, int, Batch]]:
        if self._processes == 0:
            yield from ((simulation, first, simulation.batch(first)) for simulation, first in tasks)
            return
        pending: dict[Future[Batch], tuple[Simulation, int]] = {}
        try:
            while True:
                for simulation, first in islice(tasks, IN_FLIGHT - len(pending)):
                    future = self._started().submit(_packed_batch, cloudpickle.dumps(simulation), first)
                    pending[future] = simulation, first
                if not pending:
                    return
                for future in wait(pending, return_when=FIRST_COMPLETED).done:
                    yield *pending.pop(future), future.result()
        except CogloopError:
            raise
        except CancelledError as error:
            raise CogloopError("The cluster dropped the work. Is its scheduler still running?") from error
        except BrokenExecutor as error:
            raise CogloopError("A worker process died, perhaps for want of memory.") from error
        except Exception as error:
            raise CogloopError(f"The workers failed: {type(error).__name__}: {error}") from error

    def _started(self) -> Executor:
        if self._executor is None:
            pool = _local(self._processes) if self._scheduler is None else _cluster(self._scheduler)
            self._executor = self._resources.enter_context(pool)
        return self._executor


def _packed_batch(simulation: bytes, first: int) -> Batch:
    """The study travels as bytes. Left to itself, Dask would send a user's function by name, which no worker
    can import, and then wait for ever."""
    batch: Batch = cloudpickle.loads(simulation).batch(first)
    return batch


def _result(simulation: Simulation, estimates: Any, scores: Batch) -> Result:
    values = dict(simulation.values)
    return Result(simulation.study, values, simulation.participants, simulation.seed, estimates, scores)


@contextmanager
def _local(processes: int | None) -> Iterator[Executor]:
    """Loky, unlike the standard pool, can send functions from a notebook, and needs no guard in a script."""
    import loky

    pool = loky.ProcessPoolExecutor(
        processes or loky.cpu_count(),
        timeout=IDLE_SECONDS,
        initializer=signal.signal,  # Ctrl-C is for the parent, which then ends the workers
        initargs=(signal.SIGINT, signal.SIG_IGN),
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    """Dask gives the batches of a lost worker to the others."""
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address!r} is not a scheduler's address, such as tcp://HOST:8786.") from error
    except OSError as error:
        raise CogloopError(f"No Dask scheduler answers at {address}.") from error
    with client:
        if not client.nthreads():
            logger.warning("The cluster at %s has no workers yet. Waiting for one.", address)
        yield client.get_executor(pure=False)
