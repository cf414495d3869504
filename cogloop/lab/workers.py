"""Where simulations run: in this process, in local processes or on a Dask cluster, with the same results."""

import hashlib
import json
import logging
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any, Self, TypeVar

import cloudpickle
import numpy as np

from cogloop.errors import CogloopError, InputError, require
from cogloop.lab.checkpoint import Arrays, Checkpoint
from cogloop.lab.population import Population
from cogloop.lab.results import GroupMeans, Result, estimate
from cogloop.lab.study import Study

IN_FLIGHT = 512
"""Batches handed out at once, which bounds the memory of a large sweep."""
IDLE_SECONDS = 20
CONNECT_SECONDS = 10

Answer = TypeVar("Answer")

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

    def key(self, fingerprint: str) -> str:
        parts = [fingerprint, self.values, self.participants, self.seed, self.series]
        return hashlib.sha256(json.dumps(parts, default=float).encode()).hexdigest()[:32]

    @property
    def firsts(self) -> range:
        """The first participant of each batch."""
        return range(0, self.participants, self.study.batch)

    def batch(self, first: int) -> Arrays:
        people = Population(min(self.study.batch, self.participants - first), self.seed, first)
        return self.study.scores(people, self.values, self.series)

    def joined(self, batches: Mapping[int, Arrays]) -> Arrays:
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
        self._fingerprints: dict[Study, str] = {}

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
        self._fingerprints.clear()  # in a notebook, a model may change between two jobs
        with self, shown as self._bar:
            yield

    def run(self, simulation: Simulation) -> Result:
        """A result that keeps every participant's scores."""
        [(_, scores)] = self._simulate([simulation])
        return _result(simulation, _estimates(scores), scores)

    def means(self, simulations: Sequence[Simulation]) -> list[Result]:
        """A result for each, in order, from the checkpoint where it has one."""
        needed = {key: s for s in simulations if self._checkpoint.get(key := self._key(s)) is None}
        self._bar.update(
            sum(len(s.firsts) for s in simulations) - sum(len(s.firsts) for s in needed.values())
        )
        for simulation, scores in self._simulate(list(needed.values())):
            self._checkpoint.add(self._key(simulation), _estimates(scores))
        return [_result(s, self._checkpoint.get(self._key(s)) or {}, {}) for s in simulations]

    def gather(self, calls: Iterable[Callable[[], Answer]]) -> list[Answer]:
        """What each call returns, in order. Each counts as a batch of the job."""
        answers = dict(self._answers(calls))
        return [answers[number] for number in range(len(answers))]

    def once(self, key: str, batches: int, work: Callable[[], Arrays]) -> Arrays:
        """What `work`, of so many batches, returns. It is not done again if the checkpoint has its key."""
        if (stored := self._checkpoint.get(key)) is not None:
            self._bar.update(batches)
            return stored
        self._checkpoint.add(key, arrays := work())
        return arrays

    def each_once(self, calls: Mapping[str, Callable[[], Arrays]]) -> list[Arrays]:
        """As `gather`, for calls by their keys. Those whose key the checkpoint has are not made again."""
        needed = [key for key in calls if self._checkpoint.get(key) is None]
        self._bar.update(len(calls) - len(needed))
        for number, arrays in self._answers(calls[key] for key in needed):
            self._checkpoint.add(needed[number], arrays)
        return [self._checkpoint.get(key) or {} for key in calls]

    def _key(self, simulation: Simulation) -> str:
        if simulation.study not in self._fingerprints:
            self._fingerprints[simulation.study] = simulation.study.fingerprint()
        return simulation.key(self._fingerprints[simulation.study])

    def _simulate(self, simulations: Sequence[Simulation]) -> Iterator[tuple[Simulation, Arrays]]:
        """Each simulation with its scores, as soon as all its batches are in."""
        gathered: dict[int, dict[int, Arrays]] = {}
        tasks = [(simulation, first) for simulation in simulations for first in simulation.firsts]
        for number, batch in self._answers(partial(simulation.batch, first) for simulation, first in tasks):
            simulation, first = tasks[number]
            batches = gathered.setdefault(id(simulation), {})
            batches[first] = batch
            if len(batches) == len(simulation.firsts):
                yield simulation, simulation.joined(gathered.pop(id(simulation)))

    def _answers(self, calls: Iterable[Callable[[], Answer]]) -> Iterator[tuple[int, Answer]]:
        """The number and the answer of each call, as it ends."""
        numbered = enumerate(calls)
        here = ((number, call()) for number, call in numbered)
        for answer in here if self._processes == 0 else self._elsewhere(numbered):
            self._bar.update()
            yield answer

    def _elsewhere(self, calls: Iterator[tuple[int, Callable[[], Answer]]]) -> Iterator[tuple[int, Answer]]:
        pending: dict[Future[Answer], int] = {}
        try:
            while True:
                for number, call in islice(calls, IN_FLIGHT - len(pending)):
                    pending[self._started().submit(_unpack_and_call, cloudpickle.dumps(call))] = number
                if not pending:
                    return
                for future in wait(pending, return_when=FIRST_COMPLETED).done:
                    yield pending.pop(future), future.result()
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


def _unpack_and_call(call: bytes) -> Any:
    """The work travels as bytes. Left to itself, Dask would send a user's function by name, which no worker
    can import, and then wait for ever."""
    return cloudpickle.loads(call)()


def _estimates(scores: Arrays) -> Arrays:
    return {name: np.array(estimate(table)) for name, table in scores.items()}


def _result(simulation: Simulation, stacked: Arrays, scores: Arrays) -> Result:
    estimates = {name: GroupMeans(*pair) for name, pair in stacked.items()}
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
