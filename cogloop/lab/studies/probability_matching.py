"""Guessing 48 times which of two lights comes on, when one does nine times in ten.

Each guess is the option whose utility is higher after noise. A right guess is rewarded and a wrong one is not.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from cogloop.lab.choices.sitter import respond
from cogloop.lab.choices.tasks import one_block
from cogloop.lab.choices.world import Schedule
from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study

BLOCKS, BLOCK_TRIALS = 4, 12
DOMINANT, P_DOMINANT = 0, 0.9


def lights(rng: np.random.Generator) -> Schedule:
    lit = np.where(rng.random(BLOCKS * BLOCK_TRIALS) < P_DOMINANT, DOMINANT, 1 - DOMINANT)
    return one_block(np.eye(2)[lit])


def simulate(people: Population, design: Design, noise: float, rate: float, agents: bool = False) -> Scores:
    guesses = respond(people, lights, {"noise": noise, "learning_rate": rate}, agents)
    shares = (guesses == DOMINANT).reshape(-1, BLOCKS, BLOCK_TRIALS).mean(axis=2)
    return {"p_dominant": shares[:, design["block"] - 1]}


study = Study(
    "probability_matching",
    simulate,
    DATA / "probability_matching.csv",
    conditions=["block"],
    parameters={"noise": Free(0.4, 0.05, 1.0), "rate": Free(0.218, 0.02, 0.8)},
    participants=10_000,
    title="Choices drift toward the odds of reward",
    citation="Friedman, M. P., Burke, C. J., Cole, M., Keller, L., Millward, R. B., & Estes, W. K. (1964)."
    " Two-choice behavior under extended training with shifting probabilities of reinforcement."
    " In R. C. Atkinson (Ed.), Studies in mathematical psychology, 250-316.",
    provenance=TUTORIAL.format(unit=6),
)
on_agents = replace(study, simulate=partial(simulate, agents=True), participants=80, batch=10)
