"""The architecture's own way of choosing, for a whole population: what `Experience` is to one agent."""

from collections.abc import Sequence
from dataclasses import asdict
from types import SimpleNamespace

import numpy as np

from cogloop.lab.choices.model import ChoiceModel, ChoiceStep, Chooser, chances_of
from cogloop.lab.study import Free
from cogloop.memory import choosing
from cogloop.memory.choosing import Cues, Numbers, PastChoices
from cogloop.memory.utilities import ChoiceParameters

NO_CUES = Cues(*[0.0] * len(Cues._fields))


class Architecture(Chooser):
    last_step: ChoiceStep

    def start(self) -> None:
        people, situations, options, draws = self.shape
        self.p = SimpleNamespace(**asdict(ChoiceParameters()) | vars(self.p))
        self.learned, self.notes = self.table(), self.table()
        self.tries, self.known, self.rewarded_at = (self.table(draws=False) for _ in range(3))
        self.rewards = np.zeros((people, 1, 1), self.dtype)
        self.average = np.full((people, 1, draws), self.p.initial_utility, self.dtype)
        self.baseline = self.average
        self.heeds_cues = any(np.any(getattr(self.p, name)) for name in Cues._fields)
        self.options = np.arange(options)
        self.previous = np.full((people, situations), -1)
        self.past = np.full((len(PastChoices._fields), people, 1, choosing.SPAN), -1)
        self.led_to: dict[int, Numbers] = {}
        """For each situation, a table of how often each option has led there."""

    def chances(self, step: ChoiceStep) -> Numbers:
        p, here = self.p, step.here
        tries = self.tries[here]
        odds = choosing.log_odds(
            p,
            utility=self._utility(here),
            note=choosing.in_mind(p, self.notes[here], self.rewards - self.rewarded_at[here], step.load),
            ahead=0.0 if step.stage else self._ahead(step),
            own=self._cues(step, tries) if self.heeds_cues else NO_CUES,
            doubt=choosing.uncertainty(tries).mean(axis=1, keepdims=True),
        )
        return chances_of(odds, p.lapse)

    def chose(self, step: ChoiceStep) -> None:
        if step.stage:
            for situation in np.unique(step.situation[step.situation >= 0]).tolist():
                if situation not in self.led_to:
                    self.led_to[situation] = self.table(draws=False)
                self.led_to[situation][self.last_step.chosen] += (step.situation == situation)[..., None]
        self.last_step = step
        self.tries[step.chosen] += 1
        if self.heeds_cues:
            made = step.response[..., None] >= 0
            latest = np.array([step.situation, step.response, self.previous[step.people, step.situation]])
            pushed = np.concatenate([latest[..., None], self.past[..., :-1]], axis=-1)
            self.past = pushed if made.all() else np.where(made, pushed, self.past)
            self.previous[step.people, step.situation] = step.response

    def rewarded(self, steps: Sequence[ChoiceStep], reward: Numbers) -> None:
        p, outcome = self.p, choosing.felt(self.p, reward)
        for chosen in (step.chosen for step in steps):
            self.learned[chosen] = choosing.relearned(p, self._utility(chosen), outcome)
            self.notes[chosen] = choosing.noted(p, outcome, self.baseline)
            self.known[chosen], self.rewarded_at[chosen] = 1, self.rewards + 1
        paid = (steps[0].response >= 0)[..., None]
        self.rewards += paid
        self.average = np.where(
            paid, choosing.averaged(self.average, outcome).astype(self.dtype), self.average
        )
        self.baseline = choosing.expected(p, self.average)

    def _cues(self, step: ChoiceStep, tries: Numbers) -> Cues:
        previous = self.previous[step.here][:, None]
        now = PastChoices(step.situation[..., None], self.options[:, None], previous[..., None])
        cues = choosing.cues(PastChoices(*self.past), now, previous, tries[..., 0])
        return Cues(*(cue[..., None].astype(self.dtype) for cue in cues))

    def _utility(self, index: Numbers) -> Numbers:
        age = np.maximum(self.rewards - self.rewarded_at[index], 0)
        return choosing.recalled(self.p, self.learned[index], self.known[index], age, self.baseline)

    def _ahead(self, step: ChoiceStep) -> Numbers:
        arrivals = {situation: table[step.here] for situation, table in sorted(self.led_to.items())}
        departures = sum(arrivals.values())
        return sum(
            choosing.prospect(count, departures, self._best(situation), self.baseline)
            for situation, count in arrivals.items()
            if count.any()
        )

    def _best(self, situation: int) -> Numbers:
        return self._utility((slice(None), situation)).max(axis=1, keepdims=True)


ARCHITECTURE = ChoiceModel(
    "cogloop",
    Architecture,
    {
        "noise": Free(0.2, 0.005, 10),
        "learning_rate": Free(0.3, 0, 1),
        "disappointment_rate": Free(0.4, 0, 1),
        "initial_utility": Free(0.7, -1, 3),
        "curvature": Free(0.7, 0.05, 1.5),
        "loss_weight": Free(1, 0, 5),
        "forgetting": Free(0.03, 0, 1),
        "generalisation": Free(0.4, 0, 1),
        "working_weight": Free(2, 0, 50),
        "working_decay": Free(0.2, 0, 5),
        "interference": Free(1, -1, 4),
        "aspiration": Free(0, -2, 2),
        "habit": Free(0.3, -2, 3),
        "inertia": Free(0, -5, 5),
        "repetition": Free(0.5, -6, 8),
        "momentum": Free(0.5, -4, 6),
        "sequence": Free(0.5, -6, 8),
        "nearness": Free(0, -3, 3),
        "scanning": Free(0, -3, 3),
        "curiosity": Free(0.5, -7, 8),
        "random_exploration": Free(0, -6, 8),
        "look_ahead": Free(1, -10, 20),
        "lapse": Free(0.03, 0, 1),
    },
    mechanisms={
        "utilities": {"learning_rate": 0, "disappointment_rate": 0},
        "forgetting": {"forgetting": 0, "generalisation": 0},
        "working_store": {"working_weight": 0},
        "own_choices": {name: 0 for name in Cues._fields if name != "curiosity"},
        "exploration": {"curiosity": 0, "random_exploration": 0},
        "look_ahead": {"look_ahead": 0},
        "value_function": {"curvature": 1, "loss_weight": 1},
    },
)
