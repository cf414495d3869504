"""One noisy retrieval with the exact base-level equation, beside PyACTUp on the same histories.

A second passes before each, and the chunk that comes back is used once more. cogloop's first retrieval works out
the base levels that later ones prune by, so it is reported too. So are both sides with optimized learning, the
approximation that PyACTUp offers for speed.
"""

import argparse
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import cpu_seconds, in_turns, main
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
        "with_optimized_learning": compare(chunks, "uniform", optimized=True),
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


def compare(size: int, shape: str, optimized: bool = False) -> list[dict[str, Any]]:
    import pyactup

    ours = DeclarativeMemory(Parameters(noise=NOISE, recent=0 if optimized else None), rng=0)
    ours.clock.sleep(SPAN_SECONDS + 1)
    # The index is its fastest setting for the filter.
    theirs = pyactup.Memory(noise=NOISE, decay=0.5, optimized_learning=optimized, index=["group"])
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

    rows, our_calls, their_calls = [], 20, max(20_000 // size, 1)
    for label, request in (("none", {}), (f"1 in {GROUPS}", {"group": 3})):
        ours.parameters = replace(
            ours.parameters
        )  # with new parameters, it drops the base levels it has kept
        first_ms = 1000 * cpu_seconds(partial(our_turn, request), repeats=1)
        sides = {
            "ours": partial(_turns, our_turn, request, our_calls),
            "theirs": partial(_turns, their_turn, request, their_calls),
        }
        seconds = in_turns(sides, rounds=3)
        ours_ms, theirs_ms = 1000 * seconds["ours"] / our_calls, 1000 * seconds["theirs"] / their_calls
        times = {"cogloop_ms": ours_ms, "pyactup_ms": theirs_ms, "speedup": theirs_ms / ours_ms}
        first = {"first_speedup": theirs_ms / first_ms}
        rows.append({"chunks": size, "histories": shape, "filter": label, **times, **first})
    return rows


def check_agreement(ours: DeclarativeMemory, theirs: Any) -> None:
    noisy, ours.parameters = ours.parameters, replace(ours.parameters, noise=0.0)
    with warnings.catch_warnings(action="ignore"):  # it warns that no noise makes a poor temperature
        theirs.noise = 0
    if ours.retrieve({"group": 3}).chunk != dict(theirs.retrieve({"group": 3})):
        raise CogloopError("Without noise, the two memories should retrieve the same chunk.")
    ours.parameters, theirs.noise = noisy, NOISE


def _turns(turn: Callable[[Any], object], request: dict[str, int], calls: int) -> Callable[[], object]:
    return lambda: [turn(request) for _ in range(calls)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chunks", type=int, default=100_000, help="the size of the larger memory")
    main(measure, parser)
