"""A population of paired-associate participants, against the same model in PyACTUp."""

import argparse
import random
import warnings
from typing import Any

import numpy as np

from benchmarks.harness import cpu_seconds, main
from cogloop import lab
from cogloop.errors import CogloopError
from cogloop.lab.studies.paired_associates import PAIRS, PASSES, PROMPT_S, TRIAL_S
from cogloop.memory.activation import Floats


def peer_scores(participants: int, values: dict[str, float]) -> Floats:
    """Accuracy by participant and pass. PyACTUp is at its fastest: indexed, with optimized learning and no
    activation history. It has no latencies, which cogloop works out as well."""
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
    rng, order, correct = random.Random(0), list(range(PAIRS)), np.zeros((participants, PASSES))
    for participant in range(participants):
        memory.reset()
        for turn in range(PASSES):
            rng.shuffle(order)
            for noun in order:
                recalled = memory.retrieve({"noun": noun}, rehearse=True)
                correct[participant, turn] += recalled is not None
                memory.advance(PROMPT_S)
                memory.learn({"noun": noun, "digit": noun % 10})
                memory.advance(TRIAL_S - PROMPT_S)
    return correct / PAIRS


def measure(participants: int) -> dict[str, Any]:
    study, accuracy = lab.load("paired_associates"), {}

    def ours() -> None:
        accuracy["ours"] = lab.run(study, participants=participants).series["accuracy"].model

    def peer() -> None:
        accuracy["peer"] = peer_scores(participants, study.values()).mean(axis=0)

    our_seconds = cpu_seconds(ours)
    peer_scores(1, study.values())  # so that its import is not timed
    peer_seconds = cpu_seconds(peer, repeats=1)
    difference = float(np.abs(accuracy["ours"] - accuracy["peer"]).max())
    if difference > 0.8 / participants**0.5:  # about five standard errors
        raise CogloopError(f"The two simulations differ by {difference:.3f} in accuracy: not the same work.")
    return {
        "participants": participants,
        "cogloop_cpu_s": our_seconds,
        "pyactup_cpu_s": peer_seconds,
        "largest_accuracy_difference": difference,
        "speedup": peer_seconds / our_seconds,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=1000)
    main(measure, parser)
