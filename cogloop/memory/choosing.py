"""The equations of choosing as people do, as pure functions of floats or of arrays.

`p` has the attributes of `ChoiceParameters`. An agent's are floats. A population's are arrays, with a value for
each person or each draw. An age is the number of rewards since the option's own.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from cogloop.memory.activation import learn_utility, traces

Numbers = Any
"""A float, or an array that broadcasts with the other arguments."""

AVERAGE_RATE = 0.1
SPAN = 100
"""How many of the latest choices leave a trace."""
LASTING = traces(np.arange(1, SPAN + 1), 0.5)
BRIEF = traces(np.arange(1, SPAN + 1), 1.5)
"""What a choice adds to a base level, by how many choices ago it was made. `LASTING` has the usual decay."""


class PastChoices(NamedTuple):
    """The latest `SPAN` choices along the last axis, the latest first. All are numbers, and -1 is none."""

    situation: Numbers
    option: Numbers
    previous: Numbers
    """The option that had been taken in that situation the time before."""


class Cues(NamedTuple):
    """What one's own choices say for an option, whatever came of them. Each is named for its weight."""

    habit: Numbers
    inertia: Numbers
    repetition: Numbers
    momentum: Numbers
    sequence: Numbers
    nearness: Numbers
    scanning: Numbers
    curiosity: Numbers


def felt(p: Any, reward: Numbers) -> Numbers:
    """The outcome that a reward is to the chooser: the value function of Tversky and Kahneman (1992)."""
    return np.where(reward < 0, -p.loss_weight, np.sign(reward)) * np.abs(reward) ** p.curvature


def averaged(average: Numbers, outcome: Numbers) -> Numbers:
    """The average outcome over all situations, after one more."""
    return learn_utility(average, outcome, rate=AVERAGE_RATE)


def expected(p: Any, average: Numbers) -> Numbers:
    """The utility of an option that is untried or forgotten, given the `average` outcome."""
    return p.initial_utility + p.generalisation * (average - p.initial_utility)


def recalled(p: Any, learned: Numbers, known: Numbers, age: Numbers, baseline: Numbers) -> Numbers:
    """An option's utility now. What was `learned` fades toward the `baseline`, where one not `known` stands."""
    return baseline + known * (learned - baseline) * np.exp(-p.forgetting * age)


def relearned(p: Any, utility: Numbers, outcome: Numbers) -> Numbers:
    """The delta rule, with a rate of its own for bad news (Frank et al., 2007)."""
    down = p.learning_rate if p.disappointment_rate is None else p.disappointment_rate
    return learn_utility(utility, outcome, rate=np.where(outcome < utility, down, p.learning_rate))


def noted(p: Any, outcome: Numbers, baseline: Numbers) -> Numbers:
    """What the working store keeps of an outcome: by how much it was good enough."""
    return outcome - baseline - p.aspiration


def in_mind(p: Any, note: Numbers, age: Numbers, load: Numbers) -> Numbers:
    """What is left of a note. It fades faster when `load` situations share the store (Collins and Frank, 2012)."""
    return note * np.exp(-p.working_decay * load**p.interference * age)


def prospect(arrivals: Numbers, departures: Numbers, best: Numbers, baseline: Numbers) -> Numbers:
    """What an option gains from one situation that it leads to, whose `best` utility is given (Daw et al., 2011).

    Of the option's `departures`, so many `arrivals` were there. One more counts as having led nowhere special.
    """
    return arrivals / (departures + 1) * (best - baseline)


def uncertainty(tries: Numbers) -> Numbers:
    """The variance of a mean of so many outcomes and one prior guess, as a share of the guess's."""
    return 1 / (1 + tries)


def cues(past: PastChoices, now: PastChoices, last_place: Numbers, tries: Numbers) -> Cues:
    """The cues for the choice `now`, whose options lie along the axis before the last.

    `last_place` is where the previous option stands among them, or -1. `tries` is how often each was taken here.
    """
    places = np.arange(len(now.option))
    same = past.option == now.option
    here = past.situation == now.situation
    again = (now.option == now.previous)[..., 0]
    stayed = np.where(past.option == past.previous, 0.5, -0.5) * (past.previous >= 0)
    followed = here & (past.previous == now.previous) & (past.previous >= 0)
    return Cues(
        habit=np.vecdot(same & here, LASTING),
        inertia=np.vecdot(same, BRIEF),
        repetition=again,
        momentum=again * np.vecdot(stayed, BRIEF),
        sequence=~again * np.vecdot(same & followed, BRIEF),
        nearness=(abs(places - last_place) == 1) & (last_place >= 0),
        scanning=places == (last_place + 1) % len(places),
        curiosity=uncertainty(tries),
    )


def log_odds(p: Any, utility: Numbers, note: Numbers, ahead: Numbers, own: Cues, doubt: Numbers) -> Numbers:
    """How strongly an option is chosen: its weight in a softmax is the exponential of this.

    `doubt` is the mean uncertainty of the options. It adds noise, as in Thompson sampling (Gershman, 2018).
    """
    temperature = math.sqrt(2) * p.noise * np.exp(p.random_exploration * doubt)
    total = utility / temperature + p.working_weight * note + p.look_ahead * ahead
    for name, cue in zip(Cues._fields, own, strict=True):
        total += getattr(p, name) * cue
    return total
