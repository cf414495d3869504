"""A study of your own: words seen once or three times, and recalled after a delay.

    cogloop lab run examples/study/retention.py
    cogloop lab fit examples/study/retention.py --hold-out delay_s=960

The figures in retention.csv are made up. Put your own in their place.
"""

from pathlib import Path

import numpy as np

from cogloop.lab import Design, Free, Population, Scores, Study
from cogloop.memory.activation import base_level

WORDS = 12
SECONDS_APART = 20


def simulate(people: Population, design: Design, decay: float, threshold: float, noise: float) -> Scores:
    recall = np.empty((len(people), len(design)))
    for row, (seen, delay) in enumerate(zip(design["presentations"], design["delay_s"], strict=True)):
        level = base_level(delay + SECONDS_APART * np.arange(seen), decay)
        recall[:, row] = (level + people.noise(noise, WORDS) >= threshold).mean(axis=1)
    return {"recall": recall}


study = Study(
    "retention",
    simulate,
    Path(__file__).with_name("retention.csv"),
    conditions=["presentations", "delay_s"],
    parameters={"decay": Free(0.5, 0.1, 0.9), "threshold": Free(-2.0, -4.0, 0.0), "noise": 0.5},
    participants=300,
)
