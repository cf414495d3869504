"""A trained router, and the council that it makes."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from cogloop.errors import InputError, Loggable, StorageError
from cogloop.memory.activation import softmax
from cogloop.models.embeddings import Embedder, EmbeddingsUnavailable, load_embedder
from cogloop.skills.councils.council import Council, Home, checked_name, database_of
from cogloop.skills.councils.deciders import Ballot, weighted
from cogloop.skills.councils.members import Member
from cogloop.skills.councils.routing.detectors import DETECTORS
from cogloop.skills.councils.routing.learner import Arrays
from cogloop.skills.councils.routing.lexical import LETTERS, WORDS
from cogloop.skills.councils.routing.semantic import KERNEL, NEAREST
from cogloop.skills.councils.routing.storage import pack, unpack
from cogloop.skills.councils.routing.views import Array, Views
from cogloop.skills.councils.votes import Vote
from cogloop.skills.parameter import Parameter
from cogloop.skills.skill import Skill
from cogloop.store.clock import Clock
from cogloop.store.database import Database

LEARNERS = {"words": WORDS, "letters": LETTERS, "kernel": KERNEL, "neighbours": NEAREST, "tokens": DETECTORS}
INERTIA = 50.0
"""Weights from cross-validation should not swing on a handful of answers."""
UNUSUAL = 0.08
"""A text that is less like the examples than all but this share of them loses confidence, in proportion."""
LEAST_FAMILIARITY = 0.05
STRANGE = "none of these: the text is unlike the examples"

log = logging.getLogger(__name__)


class Classifier(BaseModel):
    name: str
    learner: str
    embedder: str | None
    temperature: float = Field(gt=0)
    weight: float
    accuracy: float
    lowest_scores: list[float] = []
    """Evenly spaced quantiles of its best score on held-out examples, from the least up to `UNUSUAL`."""


class RouterSettings(BaseModel):
    """All of a router but its arrays. Accuracies are cross-validated."""

    labels: list[str]
    classifiers: list[Classifier]
    threshold: float
    examples: int
    accuracy: float


@dataclass(frozen=True, repr=False)
class Router:
    settings: RouterSettings
    arrays: Mapping[str, Arrays]
    embedders: Mapping[str | None, Embedder | None]

    def council(self, name: str, home: Home = None, clock: Clock | None = None) -> Council:
        return Council(
            name,
            self.members(),
            _decide,
            labels=self.settings.labels,
            threshold=self.settings.threshold,
            inertia=INERTIA,
            description=f"Route a text to one of the categories of {name}.",
            takes=str,
            home=home,
            clock=clock,
        )

    def members(self) -> list[Member]:
        """To seat in a council of your own, beside other members."""
        views = lru_cache(maxsize=64)(lambda text: Views([text]))
        warn = cache(lambda reason: log.warning("%s The router goes by wording alone.", reason))
        familiarity = lru_cache(maxsize=64)(lambda text: self._familiarity(views(text)))
        members = []
        for found in self.settings.classifiers:
            body = partial(self._vote, found, views, familiarity, warn)
            classify = Skill(found.name, "", body, {"text": Parameter(str)}, Vote, origin="classifier")
            # No timeout: the first case may have to wait for a model to download.
            members.append(Member(found.name, classify, weight=found.weight, timeout=None))
        return members

    def save(self, name: str, home: Home) -> None:
        """Store it for `load_council`, in place of any router of that name."""
        if home is None:
            raise InputError("A router can be stored only in a home.")
        database_of(home).routers.put(checked_name(name), self.settings.model_dump_json(), pack(self.arrays))

    def summary(self) -> dict[str, Any]:
        settings = self.settings
        members = [
            {"member": c.name, "accuracy": c.accuracy, "weight": c.weight} for c in settings.classifiers
        ]
        figures = settings.model_dump(include={"examples", "accuracy", "threshold"})
        return {"labels": len(settings.labels), **figures, "members": members}

    def _scores(self, found: Classifier, views: Views) -> Array:
        learner = LEARNERS[found.learner]
        scores: Array = learner.score(
            self.arrays[found.name], views(learner.view, self.embedders[found.embedder])
        )[0]
        return scores

    def _familiarity(self, views: Views) -> float:
        """How like the examples a text is, by its nearest ones or, with no embedder, by its letters.

        Every member's beliefs shrink by this one factor, so it never changes which label is best.
        """
        for learner in ("neighbours", "letters"):
            for found in self.settings.classifiers:
                if found.learner == learner and found.lowest_scores:
                    with suppress(EmbeddingsUnavailable):
                        shares = np.linspace(LEAST_FAMILIARITY, 1, len(found.lowest_scores))
                        return float(np.interp(self._scores(found, views).max(), found.lowest_scores, shares))
        return 1.0

    def _vote(
        self,
        found: Classifier,
        views: Callable[[str], Views],
        familiarity: Callable[[str], float],
        warn: Callable[[str], None],
        text: str,
    ) -> Vote:
        try:
            shares = softmax(self._scores(found, views(text)), found.temperature) * familiarity(text)
        except EmbeddingsUnavailable as error:
            warn(repr(Loggable(error)))
            raise
        labels, best = self.settings.labels, int(shares.argmax())
        reason = (
            STRANGE
            if familiarity(text) < self.settings.threshold
            else f"by {LEARNERS[found.learner].evidence}"
        )
        return Vote(labels[best], shares[best], reason, dict(zip(labels, shares.tolist(), strict=True)))


def _decide(ballot: Ballot) -> Vote:
    verdict = weighted(ballot)
    return (
        replace(verdict, reason=STRANGE) if any(vote.reason == STRANGE for vote in ballot.cast) else verdict
    )


def load_router(name: str, database: Database) -> Router:
    written, packed = database.routers.get(name)
    try:
        settings, arrays = RouterSettings.model_validate_json(written), unpack(packed)
        if any(found.learner not in LEARNERS or found.name not in arrays for found in settings.classifiers):
            raise ValueError("a member is missing")
    except (EOFError, IndexError, TypeError, ValueError) as error:
        raise StorageError(
            f"The router {name} is damaged, or from a newer cogloop. Train it again."
        ) from error
    specs = {found.embedder for found in settings.classifiers}
    return Router(settings, arrays, {spec: load_embedder(spec or "none") for spec in specs})
