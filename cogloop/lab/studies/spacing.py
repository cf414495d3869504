"""Learning facts, reviewing them once after a gap, and being tested after a further delay.

A use decays faster the more active the fact already was (Pavlik and Anderson, 2005), so an early review is
soon lost, while a late one comes after the first session has faded. Time between sessions counts for less than
time within one. The numbers of facts and exposures, and their pace, are assumed.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from cogloop.lab.data import Design
from cogloop.lab.participants.remembering import ANSWER, NO_ANSWER, rememberer
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation
from cogloop.memory.parameters import Parameters

FACTS = 32
FIRST_EXPOSURES, REVIEW_EXPOSURES = 3, 2
ROUND_S = 180.0
"""From one exposure of a fact to the next within a session."""
DAY_S = 86_400.0


def simulate(
    people: Population,
    design: Design,
    decay: float,
    spacing: float,
    threshold: float,
    noise: float,
    time_scale: float,
) -> Scores:
    exposures = np.arange(FIRST_EXPOSURES + REVIEW_EXPOSURES)
    gaps, delays = (time_scale * DAY_S * design[name][:, None] for name in ("gap_days", "retention_days"))
    times = ROUND_S * exposures + gaps * (exposures >= FIRST_EXPOSURES)
    decays = activation.spacing_decays(times, spacing, decay)
    levels = activation.base_level(times[:, -1:] + ROUND_S + delays - times, decays)
    # A participant meets every schedule with the same noise, so that luck cannot reorder the gaps.
    recalled = levels[:, None] + people.noise(noise, 1, FACTS) >= threshold
    return {"gap_days_and_recall": recalled.mean(axis=-1)}


def with_agents(people: Population, design: Design, time_scale: float, **memory: Any) -> Scores:
    parameters = Parameters(latency_factor=0.0, **memory)

    def recall_after(gap: float, delay: float, rng: np.random.Generator) -> float:
        person = rememberer(parameters, rng)
        for rounds, days in ((FIRST_EXPOSURES, gap), (REVIEW_EXPOSURES, delay)):
            for fact in list(range(FACTS)) * rounds:
                person.trial({"question": fact, ANSWER: fact}, seconds=ROUND_S / FACTS)
            person.clock.sleep(time_scale * DAY_S * days)
        keys = [person.trial({"question": fact}, seconds=ROUND_S / FACTS).key for fact in range(FACTS)]
        return 1 - keys.count(NO_ANSWER) / FACTS

    schedules = list(zip(design["gap_days"], design["retention_days"], strict=True))
    return people.each(lambda rng: {"gap_days_and_recall": [recall_after(*days, rng) for days in schedules]})


study = Study(
    "spacing",
    simulate,
    DATA / "spacing.csv",
    conditions=["retention_days", "gap_days"],
    parameters={
        "decay": Free(0.307, 0.05, 0.5),
        "spacing": Free(0.384, 0.02, 2.0),
        "threshold": Free(-2.904, -4.0, 0.5),
        "noise": Free(0.281, 0.03, 0.6),
        "time_scale": Free(0.0372, 0.0005, 0.1),
    },
    participants=4000,
    title="The longer a memory must last, the later its review should come",
    citation="Cepeda, N. J., Vul, E., Rohrer, D., Wixted, J. T., & Pashler, H. (2008). Spacing effects in"
    " learning: A temporal ridgeline of optimal retention. Psychological Science, 19, 1095-1102.",
    provenance="A third party's unverified reading of Figure 3a, said to be within 0.02. Good for shape only.",
)
on_agents = replace(study, simulate=with_agents, participants=6, batch=1)
