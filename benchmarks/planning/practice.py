"""What chunks save: on the same puzzle with other objects, and over many random problems."""

import math
import time
from collections.abc import Callable, Sequence
from random import Random
from statistics import correlation, fmean, linear_regression
from typing import Any

from benchmarks.planning.puzzles import Blocks, Hanoi, searched
from cogloop import Outcome

Trial = tuple[int, int, float]
"""The states searched, the steps taken and the CPU seconds."""


def hanoi(sizes: Sequence[int] = (2, 4, 6, 8)) -> dict[str, Any]:
    """The second time, the tower goes between other pegs."""
    rows = []
    for discs in sizes:
        puzzle = Hanoi(discs)
        agent = puzzle.agent()
        first, again = _trial(puzzle.move_tower, agent), _trial(puzzle.move_tower, agent, "middle", "left")
        names = ("states", "steps", "seconds", "again_states", "again_steps", "again_seconds")
        rows.append({"discs": discs, **dict(zip(names, (*first, *again), strict=True))})
    return {"hanoi": rows}


def blocks(agents: int = 12, doublings: int = 6, size: int = 5, seed: int = 100) -> dict[str, Any]:
    """The same random problems with and without chunking, in spans of trials that double."""
    trials = 2**doublings - 1
    played = {
        arm: [_practise(seed + number, trials, size, without) for number in range(agents)]
        for arm, without in (("", []), ("without_", ["chunking"]))
    }
    rows, middles = [], []
    for first in (2**n for n in range(doublings)):
        row: dict[str, Any] = {"trials": f"{first}-{2 * first - 1}"}
        for arm, runs in played.items():
            span = [trial for run in runs for trial in run[first - 1 : 2 * first - 1]]
            for name, values in zip(("states", "steps", "seconds"), zip(*span, strict=True), strict=True):
                row[arm + name] = fmean(values)
        rows.append(row)
        middles.append((3 * first - 1) / 2)
    # Problems differ widely, so the curve is of each span's search as a share of its search without chunks.
    shares, logs = (
        [math.log(row["states"] / row["without_states"]) for row in rows],
        list(map(math.log, middles)),
    )
    fit = {
        "exponent": linear_regression(logs, shares).slope,
        "power_r2": correlation(logs, shares) ** 2,
        "exponential_r2": correlation(middles, shares) ** 2,
    }
    return {"practice": rows, "law": fit}


def _practise(seed: int, trials: int, size: int, without: list[str]) -> list[Trial]:
    puzzle, random = Blocks(), Random(seed)
    agent = puzzle.agent(without=["episodes", *without])
    return [_trial(puzzle.restack, agent, random, size) for _ in range(trials)]


def _trial(solve: Callable[..., Outcome], *arguments: Any) -> Trial:
    start = time.process_time()
    outcome = solve(*arguments)
    if outcome.status != "done":
        raise AssertionError(outcome.reply)
    return searched(outcome), len(outcome.skills), time.process_time() - start
