"""What the speeded tasks share: instructions are chunks, and each decision is the retrieval of one.

A rule for another stimulus may be retrieved by mistake. Whatever else is in mind spreads activation to the rules
that it occurs in, which speeds the right one or helps a wrong one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cogloop.lab.participants.participant import Participant, Response, Symbol
from cogloop.lab.population import mean_where
from cogloop.memory.activation import Floats
from cogloop.memory.parameters import Parameters
from cogloop.skills.skill import Context

PRACTICE = 6
"""Trials of practice for each decision. Its responses share them, so more responses are slower (Hick, 1952)."""
GENERAL = Parameters(decay=0.0, noise=0.3, latency_factor=0.33, mismatch=1.9, strength=1.45)
"""The same in every task. Instructions are in use throughout, and so do not decay."""


def instruct(
    person: Participant[Any], decision: str, rules: Mapping[Symbol, Symbol], **slots: Symbol
) -> None:
    """Teach the response to each stimulus."""
    for stimulus, response in rules.items():
        for _ in range(PRACTICE // len(set(rules.values()))):
            person.declarative.learn(
                {"decision": decision, "stimulus": stimulus, "response": response, **slots}
            )


def decide(context: Context, decision: str, stimulus: Symbol, *in_mind: Symbol) -> Symbol:
    rule = context.retrieve({"decision": decision}, near={"stimulus": stimulus}, sources=in_mind).chunk
    assert rule is not None  # there is no threshold
    response: Symbol = rule["response"]
    return response


def general(**changes: Any) -> Parameters:
    return replace(GENERAL, **changes)


def by_cell(cells: Sequence[Any], trials: Sequence[tuple[Any, Response, Symbol]]) -> dict[str, Floats]:
    """Each trial is its cell, its response and the right key. Times are those of right responses."""
    inside = np.array([[cell == own for own, *_ in trials] for cell in cells])
    right = np.array([response.key == key for _, response, key in trials])
    seconds = np.array([response.seconds for _, response, _ in trials])
    return {"rt_s": mean_where(seconds, inside & right), "accuracy": mean_where(right, inside)}
