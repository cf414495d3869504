"""Hearing a list of words once, and then recalling them in any order.

Each word enters a small rehearsal buffer and, once that is full, pushes another out, more likely an old one.
The buffer's words share the rehearsals, each of which is a use. Early words have few rivals, which gives
primacy. At the test the buffer is read out, which gives recency; every other word gets one retrieval, helped
by activation from the list, whose fan is its length.
"""

import numpy as np
from numpy.typing import NDArray

from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation

REHEARSAL_S = 0.5
RECALL_S = 90.0
LIST_STRENGTH = 4.0
"""Any value above the log of the longest list's fan would do: the threshold absorbs it."""


def simulate(
    people: Population,
    design: Design,
    capacity: float,
    displacement: float,
    attention: float,
    threshold: float,
    noise: float,
    decay: float,
) -> Scores:
    scores = {}
    for name in design.series:
        length, pace = map(int, name.split("-"))
        group = people.group(name)
        rehearsed, buffered = listen(group, length, round(pace / REHEARSAL_S), capacity, displacement)
        tried_at = length * pace + RECALL_S * group.uniform(length)
        ages = np.take_along_axis(tried_at, rehearsed, axis=1) - REHEARSAL_S * np.arange(rehearsed.shape[1])
        strengths = np.zeros((len(group), length))
        np.add.at(strengths, (np.arange(len(group))[:, None], rehearsed), activation.traces(ages, decay))
        spread = activation.spreading(activation.association(1 + length, LIST_STRENGTH), attention)
        recalled = buffered | (np.log(strengths) + spread + group.noise(noise, length) >= threshold)
        positions = design["position"]
        scores[name] = np.where(positions <= length, recalled[:, np.minimum(positions, length) - 1], np.nan)
    return scores


def listen(
    people: Population, length: int, rehearsals: int, capacity: float, displacement: float
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The word in each rehearsal, and which words end in the buffer. Spans vary so as to average `capacity`."""
    everyone, positions = np.arange(len(people)), np.arange(length)
    spans = np.floor(capacity + people.uniform())
    draws = people.uniform(length, rehearsals)
    buffered = np.zeros((len(people), length), dtype=bool)
    rehearsed = np.empty((len(people), length, rehearsals), dtype=np.intp)
    for word in range(length):
        if word:
            lost = _pick(buffered[:, :word] * np.exp(-displacement * positions[:word]), draws[:, word, 0])
            buffered[everyone, lost] = buffered.sum(axis=1) < spans
        buffered[:, word] = True
        rehearsed[:, word, 0] = word
        for turn in range(1, rehearsals):
            rehearsed[:, word, turn] = _pick(buffered[:, : word + 1], draws[:, word, turn])
    return rehearsed.reshape(len(people), -1), buffered


def _pick(weights: NDArray[np.float64] | NDArray[np.bool_], draws: activation.Floats) -> NDArray[np.intp]:
    """One column for each row, with a chance in proportion to its weight."""
    totals = weights.cumsum(axis=1)
    return np.asarray((totals > draws[:, None] * totals[:, -1:]).argmax(axis=1))


study = Study(
    "free_recall",
    simulate,
    DATA / "free_recall.csv",
    conditions=["position"],
    parameters={
        "capacity": Free(3.31, 2.0, 6.0),
        "displacement": Free(0.274, 0.0, 1.5),
        "attention": Free(0.573, 0.0, 2.0),
        "threshold": Free(0.395, -2.0, 3.0),
        "noise": Free(0.791, 0.1, 1.5),
        "decay": 0.5,
    },
    participants=5000,
    title="The first and last words of a list are recalled best",
    citation="Murdock, B. B. (1962). The serial position effect of free recall. Journal of Experimental"
    " Psychology, 64(5), 482-488.",
    provenance="Computed from a copy of the trial data (ContextLab/memory-models-course at d42f510), without"
    " intrusions or repeats. A series is named for its list length and seconds a word.",
)
