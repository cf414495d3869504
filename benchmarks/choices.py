"""Nats a choice on held-out people: the architecture, the field's own models, and each mechanism switched off."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import cpu_seconds, main
from cogloop.lab import Workers, choices
from cogloop.lab.choices.checks import per_choice
from cogloop.lab.choices.fitted import POPULATIONS, ROUNDS
from cogloop.lab.choices.prediction import predicted

CENTAUR = {"two_armed": 0.296, "four_armed": 0.703, "iowa": 0.889, "rlwm": 0.538, "two_step": 0.500}
"""As published by Binz et al. (2025). Its samples and splits are not these."""
HELD_OUT = 3
"""Every third person."""
BATCH = 300
"""One process does all the work here, and is quicker with everybody at once."""


def scores(
    name: str, trials: choices.Trials, without: list[str], rounds: int, workers: Workers
) -> dict[str, Any]:
    unseen = np.arange(len(trials)) % HELD_OUT == HELD_OUT - 1
    fitted, held_out = trials.take(np.flatnonzero(~unseen)), trials.take(np.flatnonzero(unseen))

    def fit(model: choices.ChoiceModel) -> choices.ChoiceFit:
        return choices.fit(fitted, replace(model, batch=BATCH), rounds=rounds, workers=workers)

    ours, field = fit(choices.ARCHITECTURE), fit(choices.TASKS[name].baseline)
    predictions = []
    seconds = cpu_seconds(lambda: predictions.append(ours.predict(held_out)), repeats=1)
    rivals = {"field": field.predict(held_out)}
    rivals["without_adaptation"] = predicted(ours.model, ours.mean[None], held_out, workers)
    for mechanism in without:
        if ours.model.mechanisms[mechanism].keys() & ours.model.free.keys():
            rivals[f"without_{mechanism}"] = fit(ours.model.without(mechanism)).predict(held_out)
    [own] = predictions
    surprise = {"cogloop": own.surprise} | {rival: found.surprise for rival, found in rivals.items()}
    return {
        "people": len(held_out),
        "nats": {model: float(total.sum() / held_out.choices.sum()) for model, total in surprise.items()},
        "error_of_difference": {
            rival: per_choice(found.surprise - own.surprise, held_out)[1] for rival, found in rivals.items()
        },
        "error": per_choice(own.surprise, held_out)[1],
        "centaur": CENTAUR[name],
        "cpu_s_for_100_people": 100 * seconds / len(held_out),
    }


def measure(
    data: Path, tasks: list[str], without: list[str], store: bool, rounds: int, checkpoint: Path | None
) -> dict[str, Any]:
    figures = {}
    with Workers(0, checkpoint=checkpoint, progress=True) as workers:
        for name in tasks:
            trials = choices.read_trials(data / f"{name}.csv", choices.TASKS[name].task)
            if store:
                found = choices.fit(
                    trials, replace(choices.ARCHITECTURE, batch=BATCH), rounds=rounds, workers=workers
                )
                found.save(POPULATIONS / f"{name}.json")
                figures[name] = {row["parameter"]: row["value"] for row in found.table()}
            else:
                figures[name] = scores(name, trials, without, rounds, workers)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with TASK.csv for each task")
    parser.add_argument("--tasks", nargs="+", choices=list(choices.TASKS), default=list(choices.TASKS))
    mechanisms = list(choices.ARCHITECTURE.mechanisms)
    parser.add_argument(
        "--without", nargs="+", choices=mechanisms, default=[], help="also refit with each off"
    )
    parser.add_argument(
        "--store", action="store_true", help="instead, fit everybody and rewrite the populations"
    )
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="of each fit")
    parser.add_argument("--checkpoint", type=Path, help="a file from which an interrupted run resumes")
    main(measure, parser)
