"""A trained router, and the council that it makes."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any

from pydantic import BaseModel, Field

from cogloop.errors import InputError, Loggable, StorageError
from cogloop.memory.activation import softmax
from cogloop.models.embeddings import Embedder, EmbeddingsUnavailable, load_embedder
from cogloop.skills.councils.council import Council, Home, checked_name, database_of
from cogloop.skills.councils.members import Member
from cogloop.skills.councils.routing.detectors import DETECTORS
from cogloop.skills.councils.routing.learner import Arrays
from cogloop.skills.councils.routing.lexical import LETTERS, WORDS
from cogloop.skills.councils.routing.semantic import KERNEL, NEAREST
from cogloop.skills.councils.routing.storage import pack, unpack
from cogloop.skills.councils.routing.views import Views
from cogloop.skills.councils.votes import Vote
from cogloop.skills.skill import Parameter, Skill
from cogloop.store.clock import Clock
from cogloop.store.database import Database

LEARNERS = {"words": WORDS, "letters": LETTERS, "kernel": KERNEL, "neighbours": NEAREST, "tokens": DETECTORS}
INERTIA = 50.0
"""Weights from cross-validation should not swing on a handful of answers."""

log = logging.getLogger(__name__)


class Classifier(BaseModel):
    name: str
    learner: str
    embedder: str | None
    temperature: float = Field(gt=0)
    weight: float
    accuracy: float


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
        members = []
        for found in self.settings.classifiers:
            body = partial(self._vote, found, views, warn)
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

    def _vote(
        self, found: Classifier, views: Callable[[str], Views], warn: Callable[[str], None], text: str
    ) -> Vote:
        learner, labels = LEARNERS[found.learner], self.settings.labels
        try:
            seen = views(text)(learner.view, self.embedders[found.embedder])
        except EmbeddingsUnavailable as error:
            warn(repr(Loggable(error)))
            raise
        shares = softmax(learner.score(self.arrays[found.name], seen)[0], found.temperature)
        best = int(shares.argmax())
        return Vote(
            labels[best],
            shares[best],
            f"by {learner.evidence}",
            dict(zip(labels, shares.tolist(), strict=True)),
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
