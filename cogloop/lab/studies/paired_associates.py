"""Learning 20 noun-digit pairs over 8 passes.

A trial shows the noun for 5 s and then the digit for 5 s. The noun prompts a retrieval. Seeing the digit is
one use of the pair, and having recalled it is another.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from cogloop.lab.data import Design
from cogloop.lab.participants.remembering import ANSWER, rememberer, responding_in
from cogloop.lab.population import Population, mean_where
from cogloop.lab.studies import DATA, TUTORIAL
from cogloop.lab.study import Free, Scores, Study
from cogloop.memory import activation
from cogloop.memory.parameters import Parameters

PAIRS, PASSES = 20, 8
PROMPT_S, TRIAL_S = 5.0, 10.0


def simulate(
    people: Population,
    design: Design,
    decay: float,
    threshold: float,
    noise: float,
    latency_factor: float,
    response_s: float,
) -> Scores:
    onsets = TRIAL_S * (people.orders(PASSES, PAIRS) + PAIRS * np.arange(PASSES)[:, None])
    noises = people.noise(noise, PASSES, PAIRS)
    first_seen, uses = onsets[:, 0] + PROMPT_S, np.zeros((len(people), PAIRS))
    accuracy, latency = np.zeros((2, len(people), PASSES))
    for turn in range(PASSES):  # pairs do not interact, so the trials of a pass can run side by side
        level = activation.optimized_base_level(uses, onsets[:, turn] - first_seen, decay) + noises[:, turn]
        seconds = response_s + activation.latency(level, latency_factor, threshold=threshold)
        correct = (level >= threshold) & (seconds < PROMPT_S)
        accuracy[:, turn], latency[:, turn] = correct.mean(axis=1), mean_where(seconds, correct)
        uses += 1 + correct
    return _scores(design, accuracy, latency)


def with_agents(people: Population, design: Design, response_s: float, **memory: Any) -> Scores:
    parameters = Parameters(recent=0, **memory)

    def session(rng: np.random.Generator) -> Scores:
        person = rememberer(parameters, rng, strengthens=True, profile=responding_in(response_s, looks=1))
        correct, seconds = np.zeros((PASSES, PAIRS), dtype=bool), np.zeros((PASSES, PAIRS))
        for turn in range(PASSES):
            for noun in rng.permutation(PAIRS).tolist():
                key, seconds[turn, noun] = person.trial({"noun": noun}, seconds=PROMPT_S)
                correct[turn, noun] = key == noun % 10 and seconds[turn, noun] < PROMPT_S
                person.trial({"noun": noun, ANSWER: noun % 10}, seconds=TRIAL_S - PROMPT_S)
        return _scores(design, correct.mean(axis=1), mean_where(seconds, correct))

    return people.each(session)


def _scores(design: Design, accuracy: activation.Floats, latency: activation.Floats) -> Scores:
    latency[..., 0] = 0.0  # nobody can be right on the first pass, for which the human table has a zero
    return {"accuracy": accuracy[..., design["pass"] - 1], "latency_s": latency[..., design["pass"] - 1]}


study = Study(
    "paired_associates",
    simulate,
    DATA / "paired_associates.csv",
    conditions=["pass"],
    parameters={
        "decay": Free(0.291, 0.2, 0.8),
        "threshold": Free(-1.129, -3.5, 0.0),
        "noise": Free(0.653, 0.1, 1.0),
        "latency_factor": Free(0.889, 0.05, 1.5),
        "response_s": Free(0.823, 0.2, 1.2),
    },
    participants=4000,
    scales={"latency_s": 2.5},
    title="Recall gets surer and faster with practice",
    citation="Anderson, J. R. (1981). Interference: The relationship between response latency and response"
    " accuracy. JEP: Human Learning and Memory, 7, 326-343.",
    provenance=TUTORIAL.format(unit=4) + " The latency of pass 1 is a placeholder.",
)
on_agents = replace(study, simulate=with_agents, participants=40, batch=5)
