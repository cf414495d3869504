"""Verifying statements such as C + 4 = G, as counting gives way to recall.

The participant reads the three symbols. Then memory and counting race, side by side, for the sum (Logan, 1988).
Either way the sum is used once more, and so comes more surely and more quickly next time. The three groups differ
only in how often they meet each addend. Looking and pressing take their standard times.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogloop.cognition.workflow import Workflow
from cogloop.lab.data import Design
from cogloop.lab.participants.participant import PERSON, Mind, Participant
from cogloop.lab.population import Population, mean_where
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation
from cogloop.memory.activation import Floats
from cogloop.memory.parameters import Parameters
from cogloop.skills.skill import Context

LETTERS, ADDENDS = "ADBECF", np.array([2, 2, 3, 3, 4, 4])
"""The six problems."""
REPEATS = {"control_s": (2, 2, 2), "standard_s": (3, 2, 1), "reverse_s": (1, 2, 3)}
"""How often a set holds each problem with the addend 2, 3 and 4: so often true, and so often false."""
BLOCKS, SETS = 3, 8


class Adding(Mind):
    asked_memory: bool = False
    counted: int = 0
    sum: str = ""


def instructed(memory: Parameters, count_s: float, rng: np.random.Generator | int = 0) -> Participant[Adding]:
    def knowledge(task: Workflow[Adding]) -> None:
        @task.operation(when=lambda state: state.sum and state.key is None)
        def compare(state: Adding, context: Context) -> None:
            context.learn({"letter": state.seen["letter"], "addend": state.seen["addend"], "sum": state.sum})
            state.key = "true" if state.sum == state.seen["claim"] else "false"

        @task.operation(module="memory", when=lambda state: not (state.unseen or state.asked_memory))
        def recall(state: Adding, context: Context) -> None:
            fact = context.retrieve({"letter": state.seen["letter"], "addend": state.seen["addend"]}).chunk
            state.asked_memory, state.sum = True, fact["sum"] if fact else ""

        @task.operation(module="voice", when=lambda state: not (state.unseen or state.sum))
        def count(state: Adding, context: Context) -> None:
            context.clock.sleep(count_s - PERSON.cycle_seconds)
            state.counted += 1
            if state.counted == state.seen["addend"]:
                state.sum = _after(str(state.seen["letter"]), state.counted)

    return Participant(Adding, knowledge, memory, rng)


def with_agents(people: Population, design: Design, count_s: float, **memory: Any) -> Scores:
    def session(problems: NDArray[np.intp], rng: np.random.Generator) -> list[float]:
        person, seconds = instructed(Parameters(**memory), count_s, rng), []
        for problem in problems:
            letter, addend = LETTERS[problem], int(ADDENDS[problem])
            claim = _after(letter, addend + int(rng.integers(2)))
            seconds.append(person.trial({"letter": letter, "addend": addend, "claim": claim}).seconds)
        return seconds

    scores = {}
    for name in design.series:
        group = people.group(name)
        problems = _problems(group, name)
        scores[name] = _by_cell(design, problems, np.array(list(map(session, problems, group.streams))))
    return scores


def simulate(
    people: Population,
    design: Design,
    decay: float,
    threshold: float,
    noise: float,
    latency_factor: float,
    count_s: float,
) -> Scores:
    reading = 3 * (PERSON.cycle_seconds + PERSON.look_seconds) + PERSON.cycle_seconds
    pressing = PERSON.cycle_seconds + PERSON.key_seconds
    scores = {}
    for name in design.series:
        group = people.group(name)
        problems = _problems(group, name)
        noises, seconds, uses = group.noise(noise, problems.shape[1]), *np.zeros((2, *problems.shape))
        now = np.zeros(len(group))
        for trial in range(problems.shape[1]):
            same = problems[:, :trial] == problems[:, trial, None]
            ages = np.where(same, (now + reading)[:, None] - uses[:, :trial], np.nan)
            level = activation.base_level(ages, decay) + noises[:, trial]
            recalling = np.where(level < threshold, np.inf, activation.latency(level, latency_factor))
            thinking = np.minimum(recalling, count_s * ADDENDS[problems[:, trial]])
            uses[:, trial] = now + reading + thinking + PERSON.cycle_seconds
            seconds[:, trial] = uses[:, trial] + pressing - now
            now = now + seconds[:, trial]
        scores[name] = _by_cell(design, problems, seconds)
    return scores


def _problems(people: Population, group: str) -> NDArray[np.intp]:
    """Each participant's problem in each trial."""
    in_a_set = np.repeat(np.arange(len(LETTERS)), 2 * np.repeat(REPEATS[group], 2))
    return in_a_set[people.orders(BLOCKS * SETS, len(in_a_set))].reshape(len(people), -1)


def _by_cell(design: Design, problems: NDArray[np.intp], seconds: Floats) -> Floats:
    blocks = 1 + np.arange(problems.shape[1]) * BLOCKS // problems.shape[1]
    inside = (blocks == design["block"][:, None]) & (ADDENDS[problems][:, None] == design["addend"][:, None])
    return mean_where(seconds[:, None], inside)


def _after(letter: str, steps: int) -> str:
    return chr(ord(letter) + steps)


study = Study(
    "alphabet_arithmetic",
    simulate,
    DATA / "alphabet_arithmetic.csv",
    conditions=["block", "addend"],
    parameters={
        "threshold": Free(0.356, -0.5, 3.0),
        "noise": Free(0.526, 0.05, 1.0),
        "latency_factor": Free(1.618, 0.05, 5.0),
        "count_s": Free(1.086, 0.2, 1.5),
        "decay": 0.5,
    },
    participants=200,
    batch=100,
    title="Counting gives way to recall",
    citation="Zbrodoff, N. J. (1995). Why is 9 + 7 harder than 2 + 3? Strength and interference as"
    " explanations of the problem-size effect. Memory & Cognition, 23(6), 689-700.",
    provenance=TUTORIAL.format(unit=4),
)
on_agents = replace(study, simulate=with_agents, participants=6, batch=1)
