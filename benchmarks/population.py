"""A population of paired-associate participants, against the same model in PyACTUp.

Both sides start from the parameters and end with the mean accuracy and latency of each pass, which must agree.
Both are timed by the least CPU time of three runs, taken in turn. Our side is the study's own array code, whereas
PyACTUp runs any model, trial by trial. So the study is also timed on agents, which do that too.
"""

import argparse
import math
import random
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import in_turns, main
from cogloop import lab
from cogloop.errors import CogloopError
from cogloop.lab.population import mean_where
from cogloop.lab.studies.paired_associates import PAIRS, PASSES, PROMPT_S, TRIAL_S, on_agents
from cogloop.memory.activation import Floats

REPEATS = 3
AGENTS = 5
"""They run one after another, so a few tell the time for each."""


def peer_means(participants: int, values: dict[str, float], latencies: bool) -> dict[str, Floats]:
    """PyACTUp at its fastest: indexed, and with optimized learning. It tells an activation only through its
    history, which slows it, so it is also timed without `latencies`."""
    import pyactup

    with warnings.catch_warnings(action="ignore"):
        memory = pyactup.Memory(
            noise=values["noise"],
            decay=values["decay"],
            # Only a retrieval that ends while the noun is showing counts.
            threshold=max(
                values["threshold"], -np.log((PROMPT_S - values["response_s"]) / values["latency_factor"])
            ),
            optimized_learning=True,
            index=["noun"],
        )
    rng, order = random.Random(0), list(range(PAIRS))
    correct, seconds = np.zeros((2, participants, PASSES))
    for participant in range(participants):
        memory.reset()
        for turn in range(PASSES):
            rng.shuffle(order)
            for noun in order:
                memory.activation_history = latencies
                if memory.retrieve({"noun": noun}, rehearse=True) is not None:
                    correct[participant, turn] += 1
                    if latencies:
                        activation = memory.activation_history[-1]["activation"]
                        seconds[participant, turn] += values["response_s"] + values[
                            "latency_factor"
                        ] * math.exp(-activation)
                memory.advance(PROMPT_S)
                memory.learn({"noun": noun, "digit": noun % 10})
                memory.advance(TRIAL_S - PROMPT_S)
    latency = mean_where(seconds / np.maximum(correct, 1), correct > 0, axis=0)
    return {"accuracy": correct.mean(axis=0) / PAIRS, "latency_s": np.nan_to_num(latency)}


def measure(participants: int) -> dict[str, Any]:
    study = lab.load("paired_associates")
    means: dict[str, dict[str, Floats]] = {}

    def ours(study: lab.Study, participants: int) -> dict[str, Floats]:
        return {name: one.model for name, one in lab.run(study, participants=participants).series.items()}

    sides: dict[str, Callable[[], dict[str, Floats]]] = {
        "ours": partial(ours, study, participants),
        "agents": partial(ours, on_agents, AGENTS),
        "peer": partial(peer_means, participants, study.values(), True),
        "bare": partial(peer_means, participants, study.values(), False),
    }

    def keeping_means(side: str) -> Callable[[], None]:
        return lambda: means.update({side: sides[side]()})

    seconds = in_turns({side: partial(keeping_means, side) for side in sides}, REPEATS)
    gaps = {name: float(np.abs(means["ours"][name] - means["peer"][name]).max()) for name in means["peer"]}
    for name, deviation in (("accuracy", 0.11), ("latency_s", 0.3)):  # between participants
        if gaps[name] > 5 * deviation * math.sqrt(2 / participants):
            raise CogloopError(
                f"The two simulations differ by {gaps[name]:.3f} in {name}: not the same work."
            )
    return {
        "participants": participants,
        "cogloop_cpu_s": seconds["ours"],
        "pyactup_cpu_s": seconds["peer"],
        "largest_accuracy_difference": gaps["accuracy"],
        "largest_latency_difference_s": gaps["latency_s"],
        "speedup": seconds["peer"] / seconds["ours"],
        "speedup_if_pyactup_skips_latencies": seconds["bare"] / seconds["ours"],
        "speedup_on_agents": (seconds["peer"] / participants) / (seconds["agents"] / AGENTS),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=300)
    main(measure, parser)
