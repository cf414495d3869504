"""Four-year-olds answering sums from memory.

Every addition fact competes for each question. A fact loses activation as its addends differ from those that
were heard, and larger sums have been practised less, so errors are near misses that lean low.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from cogloop.lab.data import Design
from cogloop.lab.participants.participant import Symbol
from cogloop.lab.participants.remembering import ANSWER, rememberer
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation
from cogloop.memory.chunks import Retrieval
from cogloop.memory.parameters import Parameters
from cogloop.skills.skill import Context

FACTS = np.array([(a, b) for a in range(6) for b in range(6) if a + b < 10])
SIMILARITY_STEP = -0.1
SMALL_SUM = 4
LARGEST_LISTED = 8
YEAR_S = 365 * 86_400.0
OTHER = -1
"""No answer, or one above those listed."""


def simulate(
    people: Population, design: Design, threshold: float, noise: float, mismatch: float, practice: float
) -> Scores:
    problems, asked = np.unique(design["problem"], return_inverse=True)
    sums, noises = FACTS.sum(axis=1), people.noise(noise, len(problems), len(FACTS))
    base_levels = np.where(sums <= SMALL_SUM, practice, 0.0)
    answers = np.empty((len(people), len(problems)), dtype=int)
    for trial, problem in enumerate(problems):
        similarities = SIMILARITY_STEP * np.abs(FACTS - [int(addend) for addend in problem.split("+")])
        levels = base_levels + activation.partial_matching(similarities, mismatch) + noises[:, trial]
        said = sums[levels.argmax(axis=1)]
        answers[:, trial] = np.where(
            (levels.max(axis=1) >= threshold) & (said <= LARGEST_LISTED), said, OTHER
        )
    listed = [OTHER if answer == "other" else int(answer) for answer in design["answer"]]
    return {"p_answer": answers[:, asked] == listed}


def with_agents(people: Population, design: Design, practice: float, **memory: Any) -> Scores:
    alike = dict.fromkeys(("first", "second"), lambda heard, known: SIMILARITY_STEP * abs(heard - known))
    # One use a year ago has a base level of 0. A fact with more practice stands for one that is more recent.
    parameters = Parameters(base_constant=0.5 * np.log(YEAR_S), similarity=alike, **memory)

    def nearest(cue: Mapping[str, Symbol], context: Context) -> Retrieval:
        return context.retrieve({}, near=cue)

    def session(rng: np.random.Generator) -> Scores:
        child, said = rememberer(parameters, rng, nearest), {}
        for first, second in FACTS.tolist():
            age = YEAR_S * np.exp(-2 * practice * (first + second <= SMALL_SUM))
            child.declarative.learn({"first": first, "second": second, ANSWER: first + second}, at=-age)
        for problem in dict.fromkeys(design["problem"].tolist()):
            first, second = map(int, problem.split("+"))
            key = child.trial({"first": first, "second": second}).key
            said[problem] = str(key) if key in range(LARGEST_LISTED + 1) else "other"
        cells = zip(design["problem"], design["answer"], strict=True)
        return {"p_answer": [said[problem] == str(answer) for problem, answer in cells]}

    return people.each(session)


study = Study(
    "child_addition",
    simulate,
    DATA / "child_addition.csv",
    conditions=["problem", "answer"],
    parameters={
        "threshold": Free(-0.455, -2.0, 1.5),
        "noise": 0.5,
        "mismatch": Free(16.4, 5.0, 40.0),
        "practice": Free(0.825, 0.0, 3.0),
    },
    participants=10_000,
    title="Children's wrong sums are near misses",
    citation="Siegler, R. S., & Shrager, J. (1984). Strategy choices in addition and subtraction: How do"
    " children know what to do? In C. Sophian (Ed.), Origins of cognitive skills, 229-293.",
    provenance=TUTORIAL.format(unit=5),
)
on_agents = replace(study, simulate=with_agents, participants=400, batch=50)
