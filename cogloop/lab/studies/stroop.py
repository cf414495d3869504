"""Pressing the key for the ink in which a colour word is printed.

There are two decisions: the ink's name, and that name's key. The word is read whether or not it is wanted, and
spreads activation in both, to the right rules if it names the ink and to wrong ones if not.
"""

import numpy as np

from cogloop.cognition.workflow import Workflow
from cogloop.lab.data import Design
from cogloop.lab.participants.deciding import by_cell, decide, general, instruct
from cogloop.lab.participants.participant import Mind, Participant, Symbol
from cogloop.lab.population import Population
from cogloop.lab.studies import BATTERY, DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.skills.skill import Context

KEYS: dict[Symbol, Symbol] = {"red": "r", "green": "g", "blue": "b"}
TRIALS = 96
STRENGTH = 1.45


class Naming(Mind):
    name: Symbol | None = None


def knowledge(task: Workflow[Naming]) -> None:
    @task.operation(module="memory", when=lambda state: not state.unseen and state.name is None)
    def name_the_ink(state: Naming, context: Context) -> None:
        word, ink = str(state.seen["word"]).split(" in ")
        state.name = decide(context, "name", ink, word)

    @task.operation(module="memory", when=lambda state: state.name and state.key is None)
    def find_the_key(state: Naming, context: Context) -> None:
        word, _ = str(state.seen["word"]).split(" in ")
        state.key = decide(context, "key", str(state.name), word)


def instructed(rng: np.random.Generator | int = 0, strength: float = STRENGTH) -> Participant[Naming]:
    person = Participant(Naming, knowledge, general(strength=strength), rng)
    instruct(person, "name", {f"{colour} ink": colour for colour in KEYS})
    instruct(person, "key", KEYS)
    return person


def simulate(people: Population, design: Design, strength: float) -> Scores:
    def session(rng: np.random.Generator) -> Scores:
        person, trials = instructed(rng, strength), []
        for condition in rng.permutation(["congruent", "incongruent"] * (TRIALS // 2)):
            ink, other, _ = rng.permutation(list(KEYS)).tolist()
            word = ink if condition == "congruent" else other
            trials.append((condition, person.trial({"word": f"{word} in {ink} ink"}), KEYS[ink]))
        return by_cell(design["condition"].tolist(), trials)

    return people.each(session)


study = Study(
    "stroop",
    simulate,
    DATA / "stroop.csv",
    conditions=["condition"],
    parameters={"strength": Free(STRENGTH, 1.1, 2.5)},
    participants=40,
    batch=5,
    title="A word that names another colour slows the naming of its ink",
    citation=BATTERY["citation"],
    provenance=BATTERY["provenance"],
)
