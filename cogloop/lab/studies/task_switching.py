"""Judging a digit's colour, size or parity, as a cue says. Each task has two cues.

There are three decisions: the cue's task, the digit's category in that task, and the category's key. The first is
made while the eyes wait for the digit, so a long interval hides it. The last cue and task are still in mind: they
speed their own rules, and after a switch the old task's rule may be retrieved in place of the new one's.
"""

from typing import ClassVar

import numpy as np

from cogloop.cognition.workflow import Workflow
from cogloop.lab.data import Design
from cogloop.lab.participants.deciding import by_cell, decide, general, instruct
from cogloop.lab.participants.participant import Mind, Participant, Symbol
from cogloop.lab.population import Population
from cogloop.lab.studies import BATTERY, DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.skills.skill import Context

CARDS = [(colour, digit) for colour in ("orange", "blue") for digit in (1, 2, 3, 4, 6, 7, 8, 9)]
CATEGORIES: dict[Symbol, dict[Symbol, Symbol]] = {
    "colour": {f"{colour} {digit}": colour for colour, digit in CARDS},
    "size": {f"{colour} {digit}": "high" if digit > 5 else "low" for colour, digit in CARDS},
    "parity": {f"{colour} {digit}": "odd" if digit % 2 else "even" for colour, digit in CARDS},
}
KEYS: dict[Symbol, Symbol] = {"orange": "z", "blue": "m", "high": "z", "low": "m", "odd": "z", "even": "m"}
CUES: dict[Symbol, Symbol] = {f"{task} cue {number}": task for task in CATEGORIES for number in (1, 2)}
TRIALS = 440


class Switching(Mind):
    lasting: ClassVar = ("last_cue", "last_task")

    last_cue: Symbol = ""
    last_task: Symbol = ""
    task: Symbol | None = None
    category: Symbol | None = None


def knowledge(task: Workflow[Switching]) -> None:
    @task.operation(module="memory", when=lambda state: state.seen and state.task is None)
    def prepare(state: Switching, context: Context) -> None:
        state.task = decide(context, "task", state.seen["cue"], state.last_cue, state.last_task)

    @task.operation(module="memory", when=lambda state: state.task and not (state.unseen or state.category))
    def judge(state: Switching, context: Context) -> None:
        card = {"decision": "category", "stimulus": state.seen["digit"]}
        rule = context.retrieve(card, near={"task": state.task}, sources=[state.last_task]).chunk
        state.category = rule["response"] if rule else None

    @task.operation(module="memory", when=lambda state: state.category and state.key is None)
    def find_the_key(state: Switching, context: Context) -> None:
        state.key = decide(context, "key", str(state.category))
        state.last_cue, state.last_task = state.seen["cue"], str(state.task)


def simulate(people: Population, design: Design, strength: float, mismatch: float, practice: float) -> Scores:
    memory = general(strength=strength, mismatch=mismatch, base_constant=practice)

    def session(rng: np.random.Generator) -> Scores:
        person = Participant(Switching, knowledge, memory, rng)
        instruct(person, "task", CUES)
        instruct(person, "key", KEYS)
        for task, categories in CATEGORIES.items():
            instruct(person, "category", categories, task=task)
        cue, trials = next(iter(CUES)), []
        for _ in range(TRIALS):
            switch, interval = rng.choice(design["switch"]), int(rng.choice(design["cti"]))
            cue = str(rng.choice([other for other in CUES if _change(cue, other) == switch]))
            card = str(rng.choice(list(CATEGORIES["colour"])))
            response = person.trial({"cue": cue, "digit": card}, onsets={"digit": interval / 1000})
            trials.append(((interval, switch), response, KEYS[CATEGORIES[CUES[cue]][card]]))
        return by_cell(list(zip(design["cti"], design["switch"], strict=True)), trials)

    return people.each(session)


def _change(before: Symbol, cue: Symbol) -> str:
    return "cue_stay" if cue == before else "cue_switch" if CUES[cue] == CUES[before] else "task_switch"


study = Study(
    "task_switching",
    simulate,
    DATA / "task_switching.csv",
    conditions=["cti", "switch"],
    parameters={
        "strength": Free(3.2, 3.0, 4.5),
        "mismatch": Free(1.9, 1.0, 3.0),
        "practice": Free(-0.27, -1.0, 1.0),
    },
    participants=16,
    batch=2,
    title="A switch of task costs time, and preparing saves only part of it",
    citation=BATTERY["citation"],
    provenance=BATTERY["provenance"],
)
