"""Four-year-olds answering sums from memory.

Every addition fact competes for each question. A fact loses activation as its addends differ from those that
were heard, and larger sums have been practised less, so errors are near misses that lean low.
"""

import numpy as np

from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation

FACTS = np.array([(a, b) for a in range(6) for b in range(6) if a + b < 10])
SIMILARITY_STEP = -0.1
SMALL_SUM = 4
LARGEST_LISTED = 8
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
