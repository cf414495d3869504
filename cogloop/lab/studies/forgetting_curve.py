"""Learning a list of 13 syllables by heart, and learning it again after a delay.

Each reading is a use of every syllable, and is followed by an attempt to recite them all. Savings is the share
of the readings that is spared the second time. The parameters are fitted to Ebbinghaus alone, and then held
against the three people who repeated his experiment.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogloop.lab.data import Design
from cogloop.lab.participants.participant import PERSON, Mind, Participant
from cogloop.lab.participants.remembering import ANSWER, rememberer
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation
from cogloop.memory.activation import Floats
from cogloop.memory.parameters import Parameters

SYLLABLES = 13
READING_S = 6.0
"""Assumed: a reading and an attempt at reciting."""
MOST_READINGS = 60
EBBINGHAUS_DELAYS_S = {1200: 19 * 60, 3600: 63 * 60, 32400: 525 * 60}
"""His first three delays were not quite the nominal ones."""


def simulate(people: Population, design: Design, decay: float, threshold: float, noise: float) -> Scores:
    ages = READING_S * np.arange(1, MOST_READINGS + 1)
    fresh = activation.traces(ages, decay).cumsum()
    # The list is recited only if its unluckiest syllable is.
    worst = people.noise(noise, 1 + len(design), MOST_READINGS, SYLLABLES).min(axis=-1)
    learning = _readings(fresh, worst[:, 0], threshold)

    def savings(delays: list[float]) -> Floats:
        saved = np.empty((len(people), len(delays)))
        for row, delay in enumerate(delays):
            # What is left of the first n readings, at the test after each new one.
            left = activation.traces(ages[:, None] + delay + ages, decay).cumsum(axis=0)
            saved[:, row] = 1 - _readings(left[learning - 1] + fresh, worst[:, 1 + row], threshold) / learning
        return saved

    return {name: savings(_delays(design, name)) for name in design.series}


def _readings(strengths: Floats, noises: Floats, threshold: float) -> NDArray[np.intp]:
    """How many readings pass until the first perfect recital, or until the learner gives up."""
    recited = np.log(strengths) + noises >= threshold
    return np.where(recited.any(axis=1), recited.argmax(axis=1) + 1, MOST_READINGS)


def with_agents(people: Population, design: Design, **memory: Any) -> Scores:
    parameters = Parameters(latency_factor=0.0, **memory)

    def readings_needed(person: Participant[Mind]) -> int:
        """A reading is tried out just before the next, and the recital ends at its first failure."""
        for reading in range(1, MOST_READINGS + 1):
            start = person.clock.time()
            for place in range(SYLLABLES):
                person.declarative.learn({"place": place, ANSWER: place})
            person.clock.sleep(READING_S / 2)
            recited = all(person.trial({"place": place}).key == place for place in range(SYLLABLES))
            person.clock.sleep(max(0.0, start + READING_S - person.clock.time()))
            if recited:
                return reading
        return MOST_READINGS

    def savings(delay: float, rng: np.random.Generator) -> float:
        person = rememberer(parameters, rng, profile=replace(PERSON, key_seconds=0.0))
        learning = readings_needed(person)
        person.clock.sleep(delay)
        return 1 - readings_needed(person) / learning

    return people.each(
        lambda rng: {name: [savings(x, rng) for x in _delays(design, name)] for name in design.series}
    )


def _delays(design: Design, learner: str) -> list[float]:
    nominal: list[float] = design["delay_s"].tolist()
    return (
        [EBBINGHAUS_DELAYS_S.get(int(delay), delay) for delay in nominal]
        if learner == "ebbinghaus"
        else nominal
    )


study = Study(
    "forgetting_curve",
    simulate,
    DATA / "forgetting_curve.csv",
    conditions=["delay_s"],
    # Below a threshold of 1.5, a list would be learned in only a handful of readings.
    parameters={"decay": Free(0.151, 0.05, 0.6), "threshold": Free(1.5, 1.5, 2.5), "noise": 0.1},
    participants=2000,
    batch=250,
    fit_to=["ebbinghaus"],
    title="Forgetting is fast at first and then slow",
    citation="Murre, J. M. J., & Dros, J. (2015). Replication and analysis of Ebbinghaus' forgetting curve."
    " PLoS ONE, 10(7), e0120644, Table 3.",
    provenance="Third parties' transcriptions of the table. Three agree on Ebbinghaus and Dros; Mack and Seitz"
    " rest on one.",
)
on_agents = replace(study, simulate=with_agents, participants=10, batch=1)
