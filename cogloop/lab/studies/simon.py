"""Pressing the left or right key for the colour of a box that appears on the left or right.

A prediction, with nothing fitted: the parameters are Stroop's. There is one decision where Stroop has two, and it
is between two keys and not three. The box's side is in mind, and spreads activation to the rule for that side's key.
"""

import numpy as np

from cogloop.cognition.workflow import Workflow
from cogloop.lab.data import Design
from cogloop.lab.participants.deciding import by_cell, decide, general, instruct
from cogloop.lab.participants.participant import Mind, Participant, Symbol
from cogloop.lab.population import Population
from cogloop.lab.studies import BATTERY, DATA, stroop
from cogloop.lab.study import Scores, Study
from cogloop.skills.skill import Context

KEYS: dict[Symbol, Symbol] = {"red": "left", "blue": "right"}
TRIALS = 100


def knowledge(task: Workflow[Mind]) -> None:
    @task.operation(module="memory", when=lambda state: not state.unseen and state.key is None)
    def find_the_key(state: Mind, context: Context) -> None:
        colour, side = str(state.seen["box"]).split(" on the ")
        state.key = decide(context, "key", colour, side)


def simulate(people: Population, design: Design, strength: float) -> Scores:
    def session(rng: np.random.Generator) -> Scores:
        person, trials = Participant(Mind, knowledge, general(strength=strength), rng), []
        instruct(person, "key", KEYS)
        # Like a colour's name, a side's is known before the experiment.
        instruct(person, "name", {f"{side} side": side for side in KEYS.values()})
        for condition in rng.permutation(["congruent", "incongruent"] * (TRIALS // 2)):
            colour, other = rng.permutation(list(KEYS)).tolist()
            side = KEYS[colour if condition == "congruent" else other]
            trials.append((condition, person.trial({"box": f"{colour} on the {side}"}), KEYS[colour]))
        return by_cell(design["condition"].tolist(), trials)

    return people.each(session)


study = Study(
    "simon",
    simulate,
    DATA / "simon.csv",
    conditions=["condition"],
    parameters={"strength": stroop.STRENGTH},
    participants=40,
    batch=5,
    title="A stimulus on the wrong side slows its response",
    citation=BATTERY["citation"],
    provenance="None. The figures are a prediction, and have not been compared with people's.",
)
