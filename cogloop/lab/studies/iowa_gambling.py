"""Drawing 100 cards from four decks, two of which pay more but lose in the long run.

Each draw is from the deck whose utility, expected gain less expected loss, is highest after noise. A card's
net amount is felt on a compressed scale, so a rare large loss puts people off less than frequent small ones.
Gains and losses are learned at their own rates: the rich decks attract at once, and disappoint slowly.
"""

import numpy as np

from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation

DECKS = "ABCD"
BLOCKS, BLOCK_TRIALS = 5, 20
# The net amounts of ten equally likely cards from each deck, in hundreds.
CARDS = (
    np.array([[100], [100], [50], [50]])
    - np.array([[150, 200, 250, 300, 350] + [0] * 5, [1250] + [0] * 9, [50] * 5 + [0] * 5, [250] + [0] * 9])
) / 100


def simulate(
    people: Population,
    design: Design,
    curvature: float,
    loss_weight: float,
    gain_rate: float,
    loss_rate: float,
    noise: float,
) -> Scores:
    trials, everyone = BLOCKS * BLOCK_TRIALS, np.arange(len(people))
    felt = np.maximum(np.stack([CARDS, -CARDS], axis=-1), 0) ** curvature
    cards = (people.uniform(trials) * CARDS.shape[1]).astype(int)
    noises = people.noise(noise, trials, len(DECKS))
    expected, choices = np.zeros((len(people), len(DECKS), 2)), np.zeros((len(people), trials))
    for trial in range(trials):
        utilities = expected[..., 0] - loss_weight * expected[..., 1]
        deck = choices[:, trial] = (utilities + noises[:, trial]).argmax(axis=1)
        expected[everyone, deck] = activation.learn_utility(
            expected[everyone, deck], felt[deck, cards[:, trial]], rate=(gain_rate, loss_rate)
        )
    blocks = choices.reshape(-1, BLOCKS, BLOCK_TRIALS)[:, design["block"] - 1]
    return {name: (blocks == deck).mean(axis=2) for deck, name in enumerate(DECKS)}


study = Study(
    "iowa_gambling",
    simulate,
    DATA / "iowa_gambling.csv",
    conditions=["block"],
    parameters={
        "curvature": Free(0.57, 0.05, 1.0),
        "loss_weight": Free(0.8, 0.2, 4.0),
        "gain_rate": Free(0.49, 0.01, 1.0),
        "loss_rate": Free(0.082, 0.01, 1.0),
        "noise": Free(0.336, 0.02, 1.0),
    },
    participants=8000,
    title="People slowly leave the decks that lose",
    citation="Steingroever, H., et al. (2015). Data from 617 healthy participants performing the Iowa"
    " gambling task: A many labs collaboration. Journal of Open Psychology Data, 3(1).",
    provenance="Computed from a copy of the trial data (reidya3/CA4015_First_Assignment at 131b5a7), for"
    " Horstmann's 162 people.",
)
