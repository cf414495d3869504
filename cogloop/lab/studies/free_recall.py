"""Hearing a list of words once, and then recalling them in any order.

Each word enters a small rehearsal buffer and, once that is full, pushes another out, more likely an old one.
The buffer's words share the rehearsals, each of which is a use. Early words have few rivals, which gives
primacy. At the test the buffer is read out, which gives recency; every other word gets one retrieval, helped
by activation from the list, whose fan is its length.
"""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from cogloop.cognition.workflow import Workflow
from cogloop.lab.data import Design
from cogloop.lab.participants.participant import PERSON, Mind, Participant
from cogloop.lab.participants.remembering import NO_ANSWER
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation
from cogloop.memory.parameters import Parameters
from cogloop.skills.skill import Context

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


class Rehearsing(Mind):
    lasting: ClassVar = ("buffer",)

    buffer: tuple[int, ...] = ()
    """The words that are being rehearsed, each named by its position."""
    rehearsals: int = 0


def with_agents(
    people: Population, design: Design, capacity: float, displacement: float, **memory: Any
) -> Scores:
    parameters = Parameters(strength=LIST_STRENGTH, latency_factor=0.0, **memory)

    def recalled(length: int, pace: int, rng: np.random.Generator) -> list[float]:
        span = int(capacity + rng.random())

        def knowledge(task: Workflow[Rehearsing]) -> None:
            @task.operation(module="voice", when=lambda state: "word" in state.seen)
            def rehearse(state: Rehearsing, context: Context) -> None:
                """The new word first, which pushes another out of a full buffer, and then any in the buffer."""
                word = int(rng.choice(state.buffer) if state.rehearsals else state.seen["word"])
                if not state.rehearsals and len(state.buffer) >= span:
                    odds = np.exp(-displacement * np.array(state.buffer))
                    lost = rng.choice(state.buffer, p=odds / odds.sum())
                    state.buffer = tuple(held for held in state.buffer if held != lost)
                state.buffer = tuple(dict.fromkeys((*state.buffer, word)))
                context.learn({"list": "today", "word": word})
                state.rehearsals += 1
                state.over = state.rehearsals * REHEARSAL_S >= pace
                context.clock.sleep(0.0 if state.over else REHEARSAL_S - PERSON.cycle_seconds)

            @task.operation(module="memory", when=lambda state: "try" in state.seen and state.key is None)
            def recall(state: Rehearsing, context: Context) -> None:
                word = state.seen["try"]
                found = word in state.buffer or context.retrieve({"word": word}, sources=["today"])
                state.key = word if found else NO_ANSWER

        person = Participant(Rehearsing, knowledge, parameters, rng)
        for word in range(length):
            person.trial({"word": word}, seconds=pace)
        keys = [
            person.trial({"try": word}, seconds=RECALL_S / length).key
            for word in rng.permutation(length).tolist()
        ]
        return [float(place - 1 in keys) if place <= length else np.nan for place in design["position"]]

    sizes = {name: [int(number) for number in name.split("-")] for name in design.series}
    return people.each(
        lambda rng: {name: recalled(length, pace, rng) for name, (length, pace) in sizes.items()}
    )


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
on_agents = replace(study, simulate=with_agents, participants=200, batch=10)
