"""Drawing 100 cards from four decks, two of which pay more but lose in the long run.

Each draw is by the decks' learned utilities, with noise. A card's net amount is felt on a compressed scale, so
a rare large loss puts people off less than frequent small ones. Cards that are better and worse than expected
are learned from at their own rates: the rich decks attract at once, and disappoint slowly.
"""

from dataclasses import replace
from functools import partial

from cogloop.lab.choices.sitter import respond
from cogloop.lab.choices.tasks import iowa
from cogloop.lab.data import Design
from cogloop.lab.population import Population
from cogloop.lab.studies import DATA
from cogloop.lab.study import Free, Scores, Study

DECKS = "ABCD"
BLOCKS, BLOCK_TRIALS = 5, 20


def simulate(
    people: Population,
    design: Design,
    gain_rate: float,
    loss_rate: float,
    agents: bool = False,
    **others: float,
) -> Scores:
    parameters = {"learning_rate": gain_rate, "disappointment_rate": loss_rate, **others}
    blocks = respond(people, iowa, parameters, agents).reshape(-1, BLOCKS, BLOCK_TRIALS)[
        :, design["block"] - 1
    ]
    return {name: (blocks == deck).mean(axis=2) for deck, name in enumerate(DECKS)}


study = Study(
    "iowa_gambling",
    simulate,
    DATA / "iowa_gambling.csv",
    conditions=["block"],
    parameters={
        "curvature": Free(0.642, 0.05, 1.0),
        "loss_weight": Free(0.773, 0.2, 4.0),
        "gain_rate": Free(0.399, 0.01, 1.0),
        "loss_rate": Free(0.167, 0.01, 1.0),
        "noise": Free(0.211, 0.02, 1.0),
    },
    participants=8000,
    title="People slowly leave the decks that lose",
    citation="Steingroever, H., et al. (2015). Data from 617 healthy participants performing the Iowa"
    " gambling task: A many labs collaboration. Journal of Open Psychology Data, 3(1).",
    provenance="Computed from a copy of the trial data (reidya3/CA4015_First_Assignment at 131b5a7), for"
    " Horstmann's 162 people.",
)
on_agents = replace(study, simulate=partial(simulate, agents=True), participants=80, batch=10)
