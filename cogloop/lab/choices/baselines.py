"""The field's own model for each of the five tasks. They are fitted, and adapt to a person, as any other does."""

from collections.abc import Sequence

import numpy as np

from cogloop.lab.choices.model import ChoiceModel, ChoiceStep, Chooser, chances_of
from cogloop.lab.study import Free
from cogloop.memory.choosing import Numbers

RATE = Free(0.3, 0, 1)
SENSITIVITY = Free(4, 0, 60)
WEIGHT = Free(0.5, -8, 10)
COMMON = 0.7
"""How often a first step leads where it usually does, which people are told."""


class Kalman(Chooser):
    """A Kalman filter, with a bonus and with noise for uncertainty (Gershman, 2018), by a logistic link."""

    def start(self) -> None:
        self.means, self.variances = self.table(), self.table(1.0)

    def chances(self, step: ChoiceStep) -> Numbers:
        p, means, variances = self.p, self.means[step.here], self.variances[step.here]
        total = np.sqrt(variances.sum(axis=1, keepdims=True))
        return chances_of((p.sensitivity + p.thompson / total) * means + p.bonus * np.sqrt(variances))

    def rewarded(self, steps: Sequence[ChoiceStep], reward: Numbers) -> None:
        for chosen in (step.chosen for step in steps):
            gain = self.variances[chosen] / (self.variances[chosen] + self.p.reward_variance)
            self.means[chosen] += gain * (reward - self.means[chosen])
            self.variances[chosen] *= 1 - gain


class DeltaRule(Chooser):
    """The delta rule with a trace of one's own choices (Wilson and Collins, 2019)."""

    def start(self) -> None:
        self.values, self.traces = self.table(self.p.initial_value), self.table()

    def chances(self, step: ChoiceStep) -> Numbers:
        return chances_of(
            self.p.sensitivity * self.values[step.here] + self.p.stickiness * self.traces[step.here]
        )

    def chose(self, step: ChoiceStep) -> None:
        self.traces[step.here] *= 1 - self.p.trace_rate
        self.traces[step.chosen] += self.p.trace_rate

    def rewarded(self, steps: Sequence[ChoiceStep], reward: Numbers) -> None:
        for chosen in (step.chosen for step in steps):
            self.values[chosen] += self.p.rate * (reward - self.values[chosen])


class OutcomeRepresentation(Chooser):
    """ORL learns each deck's value and, apart from that, how often it wins (Haines et al., 2018)."""

    def start(self) -> None:
        self.values, self.frequencies, self.traces = self.table(), self.table(), self.table()

    def chances(self, step: ChoiceStep) -> Numbers:
        p, here = self.p, step.here
        return chances_of(
            self.values[here] + p.frequency * self.frequencies[here] + p.stickiness * self.traces[here]
        )

    def chose(self, step: ChoiceStep) -> None:
        self.traces[step.chosen] = 1
        self.traces[step.here] /= 1 + self.p.trace_decay

    def rewarded(self, steps: Sequence[ChoiceStep], reward: Numbers) -> None:
        p, sign, others = self.p, np.sign(reward), self.shape[2] - 1
        own = np.where(reward >= 0, p.gain_rate, p.loss_rate)
        fictive = np.where(reward >= 0, p.loss_rate, p.gain_rate)
        for step in steps:
            before = self.frequencies[step.chosen]
            self.frequencies[step.here] += fictive * (-sign / others - self.frequencies[step.here])
            self.frequencies[step.chosen] = before + own * (sign - before)
            self.values[step.chosen] += own * (reward - self.values[step.chosen])


class WorkingMemoryMixture(Chooser):
    """RLWM mixes slow learning with a store that is small and fades (Collins and Frank, 2012; Collins, 2018).

    Its set size is the number of stimuli met so far in the block.
    """

    def start(self) -> None:
        self.guess = 1 / self.shape[2]
        self.values, self.held = self.table(self.guess), self.table(self.guess)
        self.seen_at, self.trial = self.table(draws=False), 0

    def chances(self, step: ChoiceStep) -> Numbers:
        p, here = self.p, step.here
        self.held[here] += (1 - (1 - p.decay) ** (self.trial - self.seen_at[here])) * (
            self.guess - self.held[here]
        )
        self.seen_at[here] = self.trial
        share = p.reliance * np.minimum(1, p.capacity / step.load)
        stored, learned = (
            chances_of(p.sensitivity * table[here], p.lapse) for table in (self.held, self.values)
        )
        return share * stored + (1 - share) * learned

    def rewarded(self, steps: Sequence[ChoiceStep], reward: Numbers) -> None:
        self.trial += 1
        for chosen in (step.chosen for step in steps):
            for table, rate in ((self.values, self.p.rate), (self.held, 1)):
                error = reward - table[chosen]
                table[chosen] += rate * np.where(error < 0, self.p.heed_of_errors, 1) * error


class Hybrid(Chooser):
    """Values of the first step are part cached, and part worked out from the second's (Daw et al., 2011)."""

    def start(self) -> None:
        self.values, self.last = self.table(0.5), self.table(draws=False)
        self.led_to = np.zeros((self.shape[0], self.shape[1], self.shape[2], 1), self.dtype)

    def chances(self, step: ChoiceStep) -> Numbers:
        p, values = self.p, self.values[step.here]
        if step.stage:
            return chances_of(p.sensitivity2 * values)
        # Each option is taken to lead usually to the state that it has led to most, compared with the others.
        led_to = self.led_to[:, :-1]
        usual = np.sign(led_to - led_to.mean(axis=2, keepdims=True))
        best = self.values[:, :-1].max(axis=2, keepdims=True)
        planned = ((COMMON - 0.5) * usual * (best - 0.5)).sum(axis=1)
        mixed = p.planning * planned + (1 - p.planning) * values
        return chances_of(p.sensitivity * mixed + p.stickiness * self.last[step.here])

    def rewarded(self, steps: Sequence[ChoiceStep], reward: Numbers) -> None:
        p, first, second = self.p, steps[0], steps[-1]
        later = self.values[second.chosen]
        self.values[first.chosen] += p.rate * (
            later - self.values[first.chosen] + p.eligibility * (reward - later)
        )
        self.values[second.chosen] += p.rate2 * (reward - later)
        self.led_to[second.people, second.situation, first.response] += 1
        self.last[first.here] = 0
        self.last[first.chosen] = 1


KALMAN = ChoiceModel(
    "kalman",
    Kalman,
    {
        "sensitivity": SENSITIVITY,
        "thompson": Free(1, 0, 20),
        "bonus": WEIGHT,
        "reward_variance": Free(0.1, 0.001, 2),
    },
)
DELTA_RULE = ChoiceModel(
    "delta_rule",
    DeltaRule,
    {"rate": RATE, "initial_value": Free(0.5, -1, 3), "sensitivity": SENSITIVITY}
    | {"stickiness": WEIGHT, "trace_rate": RATE},
)
ORL = ChoiceModel(
    "orl",
    OutcomeRepresentation,
    {"gain_rate": RATE, "loss_rate": Free(0.1, 0, 1), "frequency": WEIGHT}
    | {"stickiness": Free(0.5, -15, 15), "trace_decay": Free(0.5, 0, 242)},
)
RLWM = ChoiceModel(
    "rlwm",
    WorkingMemoryMixture,
    {"rate": Free(0.1, 0, 1), "sensitivity": Free(20, 0, 100), "capacity": Free(3.5, 1, 7)}
    | {"reliance": Free(0.8, 0, 1), "decay": Free(0.1, 0, 1), "heed_of_errors": Free(0.5, 0, 1)}
    | {"lapse": Free(0.03, 0, 1)},
)
HYBRID = ChoiceModel(
    "hybrid",
    Hybrid,
    {"rate": RATE, "rate2": RATE, "eligibility": Free(0.5, 0, 1), "planning": Free(0.5, 0, 1)}
    | {"sensitivity": SENSITIVITY, "sensitivity2": SENSITIVITY, "stickiness": WEIGHT},
)
