"""Guessing 48 times which of two lights comes on, when one does nine times in ten.

Each guess is the option whose utility is higher after noise. A right guess is rewarded and a wrong one is not.
"""

import numpy as np

from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation

BLOCKS, BLOCK_TRIALS = 4, 12
DOMINANT, P_DOMINANT = 0, 0.9


def simulate(people: Population, design: Design, noise: float, rate: float) -> Scores:
    trials, everyone = BLOCKS * BLOCK_TRIALS, np.arange(len(people))
    lit = np.where(people.uniform(trials) < P_DOMINANT, DOMINANT, 1 - DOMINANT)
    noises = people.noise(noise, trials, 2)
    utilities, guesses = np.zeros((len(people), 2)), np.zeros((len(people), trials))
    for trial in range(trials):
        guess = guesses[:, trial] = (utilities + noises[:, trial]).argmax(axis=1)
        utilities[everyone, guess] = activation.learn_utility(
            utilities[everyone, guess], guess == lit[:, trial], rate=rate
        )
    shares = (guesses == DOMINANT).reshape(-1, BLOCKS, BLOCK_TRIALS).mean(axis=2)
    return {"p_dominant": shares[:, design["block"] - 1]}


study = Study(
    "probability_matching",
    simulate,
    DATA / "probability_matching.csv",
    conditions=["block"],
    parameters={"noise": Free(0.381, 0.05, 1.0), "rate": Free(0.215, 0.02, 0.8)},
    participants=10_000,
    title="Choices drift toward the odds of reward",
    citation="Friedman, M. P., Burke, C. J., Cole, M., Keller, L., Millward, R. B., & Estes, W. K. (1964)."
    " Two-choice behavior under extended training with shifting probabilities of reinforcement."
    " In R. C. Atkinson (Ed.), Studies in mathematical psychology, 250-316.",
    provenance=TUTORIAL.format(unit=6),
)
