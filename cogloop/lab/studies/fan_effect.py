"""Judging whether a person was studied in a place.

Both words of a probe spread activation, less to each fact the more facts they are in. One word, picked at
random, cues a retrieval, and the answer is yes if the fact that comes back is the probe. The facts start out
equally well learned, so the study phase is not simulated.
"""

import numpy as np

from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory.chunks import DeclarativeMemory
from cogloop.memory.parameters import Parameters

FACTS = {
    "hippie": ("park", "church", "bank"),
    "captain": ("park", "cave"),
    "debutante": ("bank",),
    "fireman": ("park",),
    "giant": ("beach", "castle", "dungeon"),
    "earl": ("castle", "forest"),
    "lawyer": ("store",),
}
# Rows are the fan of the place, and columns that of the person.
TARGETS = (
    ("lawyer store", "captain cave", "hippie church"),
    ("debutante bank", "earl castle", "hippie bank"),
    ("fireman park", "captain park", "hippie park"),
)
FOILS = (
    ("fireman store", "captain store", "giant store"),
    ("fireman bank", "captain bank", "giant bank"),
    ("lawyer park", "earl park", "giant park"),
)


def simulate(
    people: Population, design: Design, strength: float, latency_factor: float, response_s: float
) -> Scores:
    parameters = Parameters(decay=0.0, strength=strength, latency_factor=latency_factor)
    cells = list(zip(design["location_fan"] - 1, design["person_fan"] - 1, strict=True))

    def participant(rng: np.random.Generator) -> Scores:
        memory = DeclarativeMemory(parameters, rng=rng)
        for person, places in FACTS.items():
            for place in places:
                memory.learn({"person": person, "place": place})

        def judge(sentence: str, studied: bool) -> float:
            probe = dict(zip(("person", "place"), sentence.split(), strict=True))
            cue = "person" if rng.random() < 0.5 else "place"
            found = memory.retrieve({cue: probe[cue]}, sources=list(probe.values()))
            return response_s + found.latency if (found.chunk == probe) == studied else np.nan

        return {
            "target_latency_s": [judge(TARGETS[row][column], True) for row, column in cells],
            "foil_latency_s": [judge(FOILS[row][column], False) for row, column in cells],
        }

    return people.each(participant)


study = Study(
    "fan_effect",
    simulate,
    DATA / "fan_effect.csv",
    conditions=["location_fan", "person_fan"],
    parameters={
        "strength": Free(1.59, 1.4, 3.0),
        "latency_factor": Free(0.665, 0.2, 2.0),
        "response_s": Free(0.804, 0.3, 1.1),
    },
    participants=400,
    title="The more facts about a thing, the slower each is recognised",
    citation="Anderson, J. R. (1974). Retrieval of propositional information from long-term memory."
    " Cognitive Psychology, 5, 451-474 (volume as the tutorial gives it).",
    provenance=TUTORIAL.format(unit=5),
)
