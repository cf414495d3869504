"""The five speeded tasks beside people: times, accuracies and signature effects, and what each mechanism adds."""

import argparse
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks.harness import main
from cogloop import lab
from cogloop.memory.activation import Floats

EFFECTS = {
    "stroop": (1, 0),
    "simon": (1, 0),
    "task_switching": (2, 0),
    "recent_probes": (1, 0),
    "tower_of_london": (3, 0),
}
"""The slow and the quick cell of each task's signature effect."""
SWITCHED_OFF = {
    "spreading": {"strength": 0.0},
    "partial matching": {"mismatch": 100.0},
    "look-ahead": {"span": 1.0},
}


def compared(study: lab.Study, seed: int) -> dict[str, Any]:
    series = lab.run(study, seed=seed).series
    times, accuracies, (slow, quick) = series["rt_s"], series["accuracy"], EFFECTS[study.name]
    return {
        "time_error": _known(np.abs(times.model / times.human - 1).mean()),
        "accuracy_error": _known(np.abs(accuracies.model - accuracies.human).mean()),
        "effect_s": _known(times.model[slow] - times.model[quick]),
        "human_effect_s": _known(times.human[slow] - times.human[quick]),
    }


def _known(figure: Floats) -> float | None:
    return float(figure) if np.isfinite(figure) else None


def measure(seed: int = 0) -> dict[str, Any]:
    studies = [lab.load(name) for name in EFFECTS]
    return {
        "tasks": [{"task": study.name, **compared(study, seed)} for study in studies],
        "ablation": [
            {
                "without": name,
                "task": study.name,
                **compared(replace(study, parameters={**study.parameters, **off}), seed),
            }
            for name, off in SWITCHED_OFF.items()
            for study in studies
            if off.keys() <= study.free.keys()
        ],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    main(measure, parser)
