"""Studying six letters, and saying after a wait whether a probe was among them.

The letters are rehearsed in turn, and stored with their trial, while the eyes wait for the probe. That is held in mind
and tested for familiarity, by retrieving it from any trial. If it is familiar, a second retrieval asks for it from
this trial. A letter of the trial before is often familiar, and so takes a second retrieval to reject.
"""

from string import ascii_uppercase

import numpy as np

from cogloop.cognition.workflow import Workflow
from cogloop.lab.data import Design
from cogloop.lab.participants.deciding import by_cell, general
from cogloop.lab.participants.participant import PERSON, Mind, Participant, Symbol
from cogloop.lab.population import Population
from cogloop.lab.studies import BATTERY, DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.skills.skill import Context

TRIALS, LETTERS = 72, 6
PROBE_S, TRIAL_S, REHEARSAL_S = 5.5, 13.5, 0.5
"""Assumed: from the letters to the probe, to the next letters, and for saying one letter to oneself."""


class Recognising(Mind):
    rehearsals: int = 0
    held: bool = False
    familiar: bool = False


def knowledge(task: Workflow[Recognising]) -> None:
    @task.operation(module="voice", when=lambda state: "letters" in state.seen and "probe" not in state.seen)
    def rehearse(state: Recognising, context: Context) -> None:
        letter = str(state.seen["letters"])[state.rehearsals % LETTERS]
        context.learn({"letter": letter, "trial": state.seen["trial"]})
        context.clock.sleep(REHEARSAL_S - PERSON.cycle_seconds)
        state.rehearsals += 1

    @task.operation(module="imagination", when=lambda state: "probe" in state.seen and not state.held)
    def hold(state: Recognising, context: Context) -> None:
        context.clock.sleep(PERSON.hold_seconds)
        state.held = True

    @task.operation(module="memory", when=lambda state: state.familiar and state.key is None)
    def recollect(state: Recognising, context: Context) -> None:
        found = context.retrieve({"letter": state.seen["probe"]}, near={"trial": state.seen["trial"]})
        state.key = "yes" if found else "no"

    @task.operation(module="memory", when=lambda state: state.held and not (state.familiar or state.key))
    def recognise(state: Recognising, context: Context) -> None:
        state.familiar = bool(context.retrieve({"letter": state.seen["probe"]}))
        state.key = None if state.familiar else "no"


def simulate(
    people: Population, design: Design, threshold: float, practice: float, mismatch: float
) -> Scores:
    memory = general(decay=0.5, threshold=threshold, base_constant=practice, mismatch=mismatch)
    cells = list(zip(design["in_set"].tolist(), design["in_previous"].tolist(), strict=True))

    def session(rng: np.random.Generator) -> Scores:
        person, trials = Participant(Recognising, knowledge, memory, rng), []
        letters: list[str] = rng.permutation(list(ascii_uppercase))[:LETTERS].tolist()
        for trial, (in_set, in_previous) in enumerate(
            rng.permutation(cells * (TRIALS // len(cells))).tolist()
        ):
            # Half of the letters stay from one trial to the next.
            previous, new = letters, rng.permutation(sorted({*ascii_uppercase} - {*letters})).tolist()
            letters = [*rng.permutation(previous)[: LETTERS // 2].tolist(), *new[: LETTERS // 2]]
            fitting = [x for x in ascii_uppercase if (x in letters, x in previous) == (in_set, in_previous)]
            shown: dict[str, Symbol] = {
                "trial": trial,
                "letters": "".join(rng.permutation(letters)),
                "probe": str(rng.choice(fitting)),
            }
            response = person.trial(shown, onsets={"probe": PROBE_S}, seconds=TRIAL_S)
            trials.append(((in_set, in_previous), response, "yes" if in_set else "no"))
        return by_cell(cells, trials)

    return people.each(session)


study = Study(
    "recent_probes",
    simulate,
    DATA / "recent_probes.csv",
    conditions=["in_set", "in_previous"],
    parameters={
        "threshold": Free(-0.33, -1.5, 0.5),
        "practice": Free(0.4, -1.0, 1.0),
        "mismatch": Free(0.45, 0.0, 3.0),
    },
    participants=40,
    batch=5,
    title="A letter from the trial before is hard to reject",
    citation=BATTERY["citation"],
    provenance=BATTERY["provenance"],
)
