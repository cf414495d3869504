"""Predicting each choice of a new person from their own past, and from a population fitted to other people."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from cogloop.lab.choices.model import ChoiceModel, log_likelihoods, replay
from cogloop.lab.choices.trials import Trials
from cogloop.lab.workers import Workers
from cogloop.memory.activation import Floats
from cogloop.text.display import RowTable, Tabular

DRAWS = 2048
RETENTION = np.array([0.995, 0.9], np.float32)[:, None, None, None]
"""People change as they go along, so half of a choice's evidence about them fades slowly, and half quickly."""
CHANCES_AT_ONCE = 20_000_000
MOST_PEOPLE_AT_ONCE = 8
"""More would not fit the processor's cache."""


@dataclass(frozen=True, eq=False, repr=False)
class Predictions(Tabular):
    trials: Trials
    chances: Floats
    """People by trials by steps by options."""

    def __repr__(self) -> str:
        return f"<predictions of {self.trials.choices.sum():,} choices, {self.nats:.4g} nats each>"

    @property
    def surprise(self) -> Floats:
        """Each person's negative log likelihood."""
        return np.asarray(-log_likelihoods(self.chances[..., None], self.trials).sum(axis=(1, 2, 3)))

    @property
    def nats(self) -> float:
        """The mean negative log likelihood of a choice."""
        return float(self.surprise.sum() / self.trials.choices.sum())

    def records(self) -> Iterator[dict[str, Any]]:
        """What `lab predict --json` prints: an object for each answered row, in the order of the file."""
        for person, trial, row in sorted(self._rows(), key=lambda each: each[2].get("line", 0)):
            record = {"participant": row["participant"], "trial": row.get("trial", trial + 1)}
            for step, key in enumerate(["p", "p2"][: len(self.trials.task.responses)]):
                if self.trials.situations[person, trial, step] >= 0:
                    chances = self.chances[person, trial, step].tolist()
                    record[key] = dict(zip(self.trials.spellings(step), chances, strict=True))
            yield record

    def table(self) -> RowTable:
        """A row for each choice, with the probability that it was given, and that of each option."""
        task, responses = self.trials.task, self.trials.responses
        return RowTable(
            {"participant": row["participant"], "trial": row.get("trial", trial + 1), "step": step + 1}
            | {"response": row[role], "p": chances[responses[person, trial, step]]}
            | {f"p_{option}": chance for option, chance in zip(task.options, chances, strict=True)}
            for person, trial, row in self._rows()
            for step, role in enumerate(task.responses)
            if responses[person, trial, step] >= 0
            for chances in [self.chances[person, trial, step].tolist()]
        )

    def _rows(self) -> Iterator[tuple[int, int, Mapping[str, Any]]]:
        return ((person, n, row) for person, own in enumerate(self.trials.rows) for n, row in enumerate(own))


def draws_from(mean: Floats, covariance: Floats, count: int, seed: int | Sequence[int] = 0) -> Floats:
    return np.random.default_rng(seed).multivariate_normal(mean, covariance, count, method="cholesky")


def predicted(model: ChoiceModel, draws: Floats, trials: Trials, pool: Workers) -> Predictions:
    """Everybody is compared with the same draws, so a prediction depends on nothing but the person's past."""
    each = trials.responses[:1].size * len(trials.task.options) * len(draws)
    batches = trials.batches(int(np.clip(CHANCES_AT_ONCE // max(each, 1), 1, MOST_PEOPLE_AT_ONCE)))
    chances = np.ones((*trials.responses.shape, len(trials.task.options)))
    with pool.job(f"Predicting with {model.name}", len(batches)):
        found = pool.gather(partial(_weighed, model, draws, trials.take(places)) for places in batches)
    for places, part in zip(batches, found, strict=True):
        chances[places, : part.shape[1]] = part
    return Predictions(trials, chances)


def _weighed(model: ChoiceModel, draws: Floats, trials: Trials) -> Floats:
    """The mean of the draws' chances, each weighted by how well it has predicted the person so far."""
    chances = replay(model, draws[None], trials)
    fits = log_likelihoods(chances, trials)
    evidence = np.zeros((len(RETENTION), len(trials), 1, len(draws)), np.float32)
    means = np.empty(chances.shape[:-1])
    for trial, step in np.ndindex(trials.responses.shape[1:]):
        support = evidence.mean(axis=0)
        weights = np.exp(support - support.max(axis=-1, keepdims=True))
        means[:, trial, step] = (weights * chances[:, trial, step]).sum(axis=-1)
        evidence = RETENTION * evidence + fits[:, trial, step, None]
    return np.asarray(means / means.sum(axis=-1, keepdims=True))
