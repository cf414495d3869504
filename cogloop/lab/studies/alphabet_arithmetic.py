"""Verifying statements such as C + 4 = G, as counting gives way to recall.

Each participant is an agent on a simulated clock. On a trial it tries to recall the sum, counts along the
alphabet a letter a tick if that fails, and answers. Either way the sum is then used once more, and so is
likelier to be recalled next time. The three groups differ only in how often they meet each addend.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from cogloop.cognition.agent import Agent
from cogloop.cognition.guards import Limits
from cogloop.cognition.workflow import Workflow
from cogloop.errors import CogloopError
from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory.activation import Floats
from cogloop.memory.chunks import DeclarativeMemory
from cogloop.memory.parameters import Parameters

LETTERS = {2: "AD", 3: "BE", 4: "CF"}
REPEATS = {"control_s": (2, 2, 2), "standard_s": (3, 2, 1), "reverse_s": (1, 2, 3)}
"""How often a set holds each problem with the addend 2, 3 and 4."""
BLOCKS, SETS = 3, 8


class Trial(NamedTuple):
    letter: str
    addend: int
    claim: str


class Progress(BaseModel):
    trial: int = 0
    reached: str = ""
    to_count: int | None = None
    """None until memory has been searched."""
    agrees: bool | None = None
    """The latest answer."""


def verification(
    trials: Sequence[Trial], memory: DeclarativeMemory, count_s: float, response_s: float
) -> Workflow[Progress]:
    workflow = Workflow("verify", Progress, done=lambda state: state.trial == len(trials))

    @workflow.operation(when=lambda state: state.to_count is None)
    def recall(state: Progress) -> None:
        letter, addend, _ = trials[state.trial]
        found = memory.retrieve({"letter": letter, "addend": addend})
        memory.clock.sleep(found.latency)
        state.reached, state.to_count = (found.chunk["sum"], 0) if found.chunk else (letter, addend)

    @workflow.operation(when=lambda state: bool(state.to_count))
    def count(state: Progress) -> None:
        memory.clock.sleep(count_s)
        state.reached, state.to_count = _after(state.reached, 1), (state.to_count or 0) - 1

    @workflow.operation(when=lambda state: state.to_count == 0)
    def answer(state: Progress) -> None:
        letter, addend, claim = trials[state.trial]
        memory.learn({"letter": letter, "addend": addend, "sum": state.reached})
        memory.clock.sleep(response_s)
        state.agrees, state.to_count, state.trial = state.reached == claim, None, state.trial + 1

    return workflow


def latencies(
    trials: Sequence[Trial], memory: DeclarativeMemory, count_s: float, response_s: float
) -> Floats:
    """Run the trials back to back, and read the time of each answer from the trace."""
    workflow, start = verification(trials, memory, count_s, response_s), memory.clock.time()
    # Sums are kept as chunks and operations never compete, so episodes and success counts would go unread.
    agent = Agent(
        workflows=[workflow],
        clock=memory.clock,
        limits=Limits(ticks=2 + sum(2 + trial.addend for trial in trials)),
        without=["memory", "learning"],
    )
    outcome = agent.run(workflow.goal(Progress()))
    if outcome.status != "done":
        raise CogloopError(f"A simulated participant gave up: {outcome.reply}")
    answered = [e.at for e in outcome.trace if e.kind == "result" and e.data["skill"] == "verify.answer"]
    return np.diff(answered, prepend=start)


def simulate(
    people: Population,
    design: Design,
    decay: float,
    threshold: float,
    noise: float,
    latency_factor: float,
    count_s: float,
    response_s: float,
) -> Scores:
    parameters = Parameters(decay=decay, noise=noise, threshold=threshold, latency_factor=latency_factor)

    def participant(group: str, rng: np.random.Generator) -> list[float]:
        problems = _set_of(REPEATS[group])
        trials = [problems[place] for _ in range(BLOCKS * SETS) for place in rng.permutation(len(problems))]
        memory = DeclarativeMemory(parameters, rng=rng)
        seconds = latencies(trials, memory, count_s, response_s).reshape(BLOCKS, -1)
        addends = np.reshape([trial.addend for trial in trials], seconds.shape)
        cells = zip(design["block"] - 1, design["addend"], strict=True)
        return [seconds[block, addends[block] == addend].mean() for block, addend in cells]

    return {
        group: [participant(group, rng) for rng in people.group(group).streams] for group in design.series
    }


def _set_of(repeats: tuple[int, ...]) -> list[Trial]:
    """Each problem comes with its true sum and with the letter after that."""
    return [
        Trial(letter=letter, addend=addend, claim=_after(letter, addend + error))
        for (addend, letters), times in zip(LETTERS.items(), repeats, strict=True)
        for letter in letters * times
        for error in (0, 1)
    ]


def _after(letter: str, steps: int) -> str:
    return chr(ord(letter) + steps)


study = Study(
    "alphabet_arithmetic",
    simulate,
    DATA / "alphabet_arithmetic.csv",
    conditions=["block", "addend"],
    parameters={
        "threshold": Free(0.791, -0.5, 3.0),
        "noise": Free(0.361, 0.05, 1.0),
        "latency_factor": Free(0.078, 0.05, 5.0),
        "count_s": Free(0.71, 0.2, 1.0),
        "response_s": Free(1.018, 0.3, 1.3),
        "decay": 0.5,
    },
    participants=40,
    batch=1,
    title="Counting gives way to recall",
    citation="Zbrodoff, N. J. (1995). Why is 9 + 7 harder than 2 + 3? Strength and interference as"
    " explanations of the problem-size effect. Memory & Cognition, 23(6), 689-700.",
    provenance=TUTORIAL.format(unit=4),
)
