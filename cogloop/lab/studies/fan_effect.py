"""Judging whether a person was studied in a place.

Both words of a probe spread activation, less to each fact the more facts they are in. One word, picked at
random, cues a retrieval, and the answer is yes if the fact that comes back is the probe. The facts start out
equally well learned, so the study phase is not simulated.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from cogloop.cognition.workflow import Workflow
from cogloop.lab.data import Design
from cogloop.lab.participants.participant import Mind, Participant, Response, Symbol
from cogloop.lab.participants.remembering import responding_in
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory.chunks import DeclarativeMemory
from cogloop.memory.parameters import Parameters
from cogloop.skills.skill import Context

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

    def session(rng: np.random.Generator) -> Scores:
        memory = DeclarativeMemory(parameters, rng=rng)

        def judge(probe: Mapping[str, Symbol]) -> Response:
            found = memory.retrieve(_cue(probe, rng), sources=list(probe.values()))
            return Response("yes" if found.chunk == probe else "no", response_s + found.latency)

        return _session(design, memory, judge)

    return people.each(session)


def _cue(probe: Mapping[str, Symbol], rng: np.random.Generator) -> Mapping[str, Symbol]:
    slot = "person" if rng.random() < 0.5 else "place"
    return {slot: probe[slot]}


def _session(
    design: Design, memory: DeclarativeMemory, judge: Callable[[Mapping[str, Symbol]], Response]
) -> Scores:
    for person, places in FACTS.items():
        for place in places:
            memory.learn({"person": person, "place": place})

    def seconds(sentence: str, right: str) -> float:
        response = judge(dict(zip(("person", "place"), sentence.split(), strict=True)))
        return response.seconds if response.key == right else np.nan

    cells = list(zip(design["location_fan"] - 1, design["person_fan"] - 1, strict=True))
    return {
        "target_latency_s": [seconds(TARGETS[row][column], "yes") for row, column in cells],
        "foil_latency_s": [seconds(FOILS[row][column], "no") for row, column in cells],
    }


def with_agents(people: Population, design: Design, response_s: float, **memory: Any) -> Scores:
    parameters, profile = Parameters(decay=0.0, **memory), responding_in(response_s, looks=2)

    def session(rng: np.random.Generator) -> Scores:
        def knowledge(task: Workflow[Mind]) -> None:
            @task.operation(module="memory", when=lambda state: not state.unseen and state.key is None)
            def judge(state: Mind, context: Context) -> None:
                found = context.retrieve(_cue(state.seen, rng), sources=list(state.seen.values()))
                state.key = "yes" if found.chunk == state.seen else "no"

        person = Participant(Mind, knowledge, parameters, rng, profile)
        return _session(design, person.declarative, person.trial)

    return people.each(session)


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
on_agents = replace(study, simulate=with_agents, participants=100, batch=25)
