"""One noisy retrieval with the exact base-level equation, beside PyACTUp on the same histories.

A second passes before each, and the chunk that comes back is used once more.
"""

import argparse
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.harness import cpu_seconds, main
from cogloop.errors import CogloopError
from cogloop.memory import DeclarativeMemory, Parameters

USES, GROUPS, NOISE = 10, 10, 0.25
SPAN_SECONDS = 1e6


def measure(chunks: int = 100_000) -> dict[str, Any]:
    rows = [
        row
        for size in (1000, chunks)
        for shape in ("uniform", "heavy-tailed")
        for row in compare(size, shape)
    ]
    return {
        "speedup": rows[4]["speedup"],
        "least_speedup": min(row["speedup"] for row in rows[4:]),
        "least_speedup_at_1000": min(row["speedup"] for row in rows[:4]),
        "retrievals": rows,
    }


def history(size: int, shape: str, rng: np.random.Generator) -> list[tuple[float, int]]:
    """(time, chunk) pairs. Heavy-tailed, every chunk has one use and Zipf's law shares out the others."""
    owners = np.repeat(np.arange(size), USES)
    if shape == "heavy-tailed":
        popularity = rng.permutation(1 / np.arange(1, size + 1))
        extra = rng.choice(size, size * (USES - 1), p=popularity / popularity.sum())
        owners = np.concatenate([np.arange(size), extra])
    times = np.sort(rng.uniform(0, SPAN_SECONDS, len(owners)))
    return list(zip(times.tolist(), rng.permutation(owners).tolist(), strict=True))


def compare(size: int, shape: str) -> list[dict[str, Any]]:
    import pyactup

    ours = DeclarativeMemory(Parameters(noise=NOISE), rng=0)
    ours.clock.sleep(SPAN_SECONDS + 1)
    theirs = pyactup.Memory(noise=NOISE, decay=0.5, index=["group"])  # its fastest setting for the filter
    for at, chunk in history(size, shape, np.random.default_rng(size)):
        slots = {"item": chunk, "group": chunk % GROUPS}
        ours.learn(slots, at)
        theirs.time = at
        theirs.learn(slots)
    theirs.time = ours.clock.time()
    check_agreement(ours, theirs)

    def our_turn(request: dict[str, int]) -> None:
        ours.clock.sleep(1)
        ours.learn(ours.retrieve(request).chunk or {})

    def their_turn(request: dict[str, int]) -> None:
        theirs.advance()
        theirs.retrieve(request, rehearse=True)

    rows = []
    for label, request in (("none", {}), (f"1 in {GROUPS}", {"group": 3})):
        ours_ms = _milliseconds(our_turn, request, 20)
        theirs_ms = _milliseconds(their_turn, request, max(20_000 // size, 1))
        times = {"cogloop_ms": ours_ms, "pyactup_ms": theirs_ms, "speedup": theirs_ms / ours_ms}
        rows.append({"chunks": size, "histories": shape, "filter": label, **times})
    return rows


def check_agreement(ours: DeclarativeMemory, theirs: Any) -> None:
    noisy, ours.parameters = ours.parameters, Parameters()
    with warnings.catch_warnings(action="ignore"):  # it warns that no noise makes a poor temperature
        theirs.noise = 0
    if ours.retrieve({"group": 3}).chunk != dict(theirs.retrieve({"group": 3})):
        raise CogloopError("Without noise, the two memories should retrieve the same chunk.")
    ours.parameters, theirs.noise = noisy, NOISE


def _milliseconds(retrieve: Callable[[Any], object], request: dict[str, int], calls: int) -> float:
    return 1000 * cpu_seconds(lambda: [retrieve(request) for _ in range(calls)]) / calls


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chunks", type=int, default=100_000, help="the size of the larger memory")
    main(measure, parser)
