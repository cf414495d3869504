"""Routing accuracy: train a router on DIR/train.csv, store it, and put each text of DIR/test.csv to it."""

import argparse
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks import harness
from cogloop.apps.labelled import read_labelled
from cogloop.apps.terminal import warn
from cogloop.errors import CogloopError, require
from cogloop.skills.councils import load_council, train_router
from cogloop.store.database import Database

COVERAGES = (0.5, 0.7, 0.8, 0.9, 0.95, 1.0)
STRANGERS = 500

Curve = NDArray[np.float64]


def measure(
    data: Path,
    embeddings: Sequence[str] | None = None,
    plot: Path | None = None,
    labels: int | None = None,
    outside: Path | None = None,
) -> dict[str, Any]:
    examples, golden = (read_labelled(data / name, warn) for name in ("train.csv", "test.csv"))
    every = sorted({label for _, label in examples})
    kept = set(Random(0).sample(every, min(labels or len(every), len(every))))
    strangers = {
        "other_labels": [text for text, label in golden if label in every and label not in kept],
        "other_subjects": [text for text, _ in read_labelled(outside, warn)] if outside else [],
    }
    if labels:
        examples, golden = ([pair for pair in pairs if pair[1] in kept] for pairs in (examples, golden))
    started = time.process_time()
    router = train_router(examples, embedder=embeddings or "default", progress=warn)
    trained = time.process_time()
    with tempfile.TemporaryDirectory() as home, closing(Database(home)) as database:
        router.save("routing", database)
        council = load_council("routing", database)
        figures = council.check(golden)
        decided = time.process_time()
        abstains = {
            kind: fmean(
                council.decide(text, record=False).abstained for text in texts[:: 1 + len(texts) // STRANGERS]
            )
            for kind, texts in strangers.items()
            if texts
        }

    cases, validated = figures.cases, router.summary()
    curves = {"council": curve([(case.confidence, case.decision == case.answer) for case in cases])}
    members = []
    for place, member in enumerate(validated["members"]):
        marks = [(case.votes[place].confidence, case.votes[place].verdict == case.answer) for case in cases]
        curves[member["member"]] = own = curve(marks)
        members.append({**member, "accuracy": float(own[-1]), "cross_validated": member["accuracy"]})
    places = [max(round(coverage * len(cases)), 1) - 1 for coverage in COVERAGES]
    return {
        "accuracy": figures.accuracy,
        "best_member": max(member["accuracy"] for member in members),
        "cross_validated": validated["accuracy"],
        "examples": len(examples),
        "cases": len(cases),
        "labels": validated["labels"],
        "members": members,
        "coverage": [
            {"coverage": coverage, "accuracy": float(curves["council"][place])}
            for coverage, place in zip(COVERAGES, places, strict=True)
        ],
        "at_threshold": {
            "threshold": validated["threshold"],
            "coverage": figures.coverage,
            "accuracy": figures.covered_accuracy,
        },
        "none_of_these": abstains,
        "train_cpu_seconds": trained - started,
        "decide_cpu_ms": 1000 * (decided - trained) / len(cases),
        "plot": plot and draw(curves, plot),
    }


def curve(marks: Sequence[tuple[float, bool]]) -> Curve:
    """The accuracy of the most confident case, of the two most confident, and so on."""
    right = [was_right for _, was_right in sorted(marks, key=lambda mark: -mark[0])]
    accuracy: Curve = np.cumsum(right) / np.arange(1.0, len(right) + 1)
    return accuracy


def draw(curves: dict[str, Curve], path: Path) -> str | None:
    """The figures took minutes, so they are still printed if the plot cannot be made."""
    try:
        figure = require("matplotlib.figure", "lab").Figure(figsize=(6, 3.8), layout="constrained")
        axes = figure.subplots()
        for name, accuracy in curves.items():
            style = {"color": "black", "linewidth": 2, "zorder": 3} if name == "council" else {"linewidth": 1}
            shown = slice(len(accuracy) // 2, None)
            axes.plot(
                100 * np.arange(1, len(accuracy) + 1)[shown] / len(accuracy),
                100 * accuracy[shown],
                label=name,
                **style,
            )
        axes.set(xlabel="coverage: cases decided, most confident first (%)", ylabel="accuracy (%)")
        axes.grid(alpha=0.3)
        axes.legend(frameon=False)
        figure.savefig(path, dpi=110)
    except (CogloopError, OSError, ValueError) as error:
        warn(f"No plot was drawn. {error}")
        return None
    return str(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, required=True, metavar="DIR", help="holds train.csv and test.csv"
    )
    parser.add_argument(
        "--embeddings", action="append", metavar="SPEC", help="as for `cogloop council train`"
    )
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="draw accuracy against coverage")
    parser.add_argument(
        "--labels", type=int, help="train on so many labels; the other labels' texts are strangers"
    )
    parser.add_argument(
        "--outside", type=Path, metavar="FILE", help="labelled texts on other subjects, as strangers"
    )
    harness.main(measure, parser)
