"""Fits a router's members, and sets their confidence and weights by cross-validation."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from cogloop import limits
from cogloop.errors import InputError, Loggable
from cogloop.memory.activation import softmax
from cogloop.models.embeddings import Embedder, EmbeddingsUnavailable, default_embedder, load_embedder
from cogloop.skills.councils.routing.learner import ClassifierKind
from cogloop.skills.councils.routing.router import LEARNERS, UNUSUAL, Classifier, Router, RouterSettings
from cogloop.skills.councils.routing.views import Array, Encoder, Views
from cogloop.skills.councils.votes import label_of

FOLDS = 5
ENOUGH_HELD_OUT = 3500
"""A few weights need no more, so a large set is spared the remaining folds."""
THRESHOLD = 0.6
CHUNK = 1000

log = logging.getLogger(__name__)

Embedders = str | Embedder | Sequence[str | Embedder] | None


def train_router(
    examples: Iterable[tuple[str, str]],
    *,
    embedder: Embedders = "default",
    threshold: float = THRESHOLD,
    progress: Callable[[str], object] = lambda step: None,
) -> Router:
    """Learn from `(text, label)` pairs. Each embedder adds members; with None, they go by wording alone."""
    if not 0 <= threshold <= 1:
        raise InputError(f"A threshold is from 0 to 1, not {threshold}.")
    pairs = sorted({_example(text, label) for text, label in examples})
    labels, truth = _numbered(pairs)
    targets = np.eye(len(labels), dtype=np.float32)[truth]
    folds = _folds(truth)
    known = truth[np.concatenate(folds)]
    views = Views([text for text, _ in pairs])
    embedders = _working(embedder, views, progress)
    classifiers, arrays, beliefs = [], {}, []
    for name, kind, source in _seats(embedders):
        progress(f"Training the member {name}.")
        learner = LEARNERS[kind]
        seen = views(learner.view, source)
        scores = np.concatenate([_held_out(learner, seen, targets, fold) for fold in folds])
        temperature = calibrate(scores, known)
        beliefs.append(softmax(scores, temperature))
        arrays[name] = learner.fit(seen, targets)
        accuracy = float(np.mean(scores.argmax(axis=1) == known))
        spec = source.name if source else None
        classifiers.append(
            Classifier(
                name=name,
                learner=kind,
                embedder=spec,
                temperature=temperature,
                weight=1,
                accuracy=accuracy,
                lowest_scores=np.quantile(scores.max(axis=1), np.linspace(0, UNUSUAL, 9)).tolist(),
            )
        )
    weights = pool_weights(np.array(beliefs)[:, np.arange(len(known)), known])
    for classifier, weight in zip(classifiers, weights.tolist(), strict=True):
        classifier.weight = weight
    accuracy = float(np.mean(np.tensordot(weights, beliefs, 1).argmax(axis=1) == known))
    settings = RouterSettings(
        labels=labels, classifiers=classifiers, threshold=threshold, examples=len(pairs), accuracy=accuracy
    )
    return Router(settings, arrays, {None: None, **{found.name: found for found in embedders}})


def calibrate(scores: Array, truth: Array) -> float:
    """The temperature of least cross-entropy. Platt's soft targets keep a few easy cases from being certain."""
    doubt = 1 / (len(truth) + 2)
    wanted = np.mean((1 - doubt) * scores[np.arange(len(truth)), truth] + doubt * scores.mean(axis=1))
    # At the optimum the expected score equals that of the targets, and it falls as the temperature rises.
    low, high = 1e-3, 1e3
    for _ in range(20):
        middle = (low * high) ** 0.5
        too_sure = np.mean((softmax(scores, middle) * scores).sum(axis=1)) > wanted
        low, high = (middle, high) if too_sure else (low, middle)
    return float(high)


def pool_weights(beliefs: Array) -> Array:
    """The likeliest mixture, by EM, from each member's belief in each right label. A prior keeps every member heard."""
    members, cases = beliefs.shape
    prior = 1 + cases / 20
    weights = np.full(members, 1 / members)
    for _ in range(200):
        credit = weights[:, None] * (beliefs + 1e-9)
        weights = ((credit / credit.sum(axis=0)).sum(axis=1) + prior) / (cases + members * prior)
    return weights


def _example(text: str, label: str) -> tuple[str, str]:
    if not (isinstance(text, str) and text.strip() and label_of(label)):
        raise InputError(f"Every example needs a text and a label, unlike {(text, label)!r:.80}.")
    return text.strip(), label_of(label)


def _numbered(pairs: Sequence[tuple[str, str]]) -> tuple[list[str], Array]:
    labels = sorted({label for _, label in pairs})
    if not 2 <= len(labels) <= limits.ROUTER_LABELS:
        raise InputError(
            f"A router takes 2 to {limits.ROUTER_LABELS:,} labels; these examples have {len(labels):,}."
        )
    numbers = {label: number for number, label in enumerate(labels)}
    truth = np.array([numbers[label] for _, label in pairs])
    if len(labels) == len(pairs):
        raise InputError(
            "Each label has only one example. Give at least two, so that the router can test itself."
        )
    return labels, truth


def _folds(truth: Array) -> list[Array]:
    """Stratified. A label's only example is never held out."""
    order = np.random.default_rng(0).permutation(np.flatnonzero(np.bincount(truth)[truth] > 1))
    order = order[np.argsort(truth[order], kind="stable")]
    needed = min(-(-ENOUGH_HELD_OUT * FOLDS // len(order)), FOLDS, len(order))
    return [order[fold::FOLDS] for fold in range(needed)]


def _held_out(learner: ClassifierKind, seen: Sequence[Array], targets: Array, fold: Array) -> Array:
    rest = np.setdiff1d(np.arange(len(seen)), fold)
    model = learner.fit([seen[place] for place in rest], targets[rest])
    chunks = np.array_split(fold, -(-len(fold) // CHUNK))
    return np.concatenate([learner.score(model, [seen[place] for place in chunk]) for chunk in chunks])


def _working(wanted: Embedders, views: Views, progress: Callable[[str], object]) -> list[Embedder]:
    """Only the default may be done without: whoever names a model means it."""
    found = {}
    for spec in [wanted] if isinstance(wanted, str) or not isinstance(wanted, Sequence) else wanted:
        if (embedder := _opened(spec)) is None:
            continue
        progress(f"Embedding the examples with {embedder.name}.")
        try:
            views("vectors", embedder)
            found[embedder.name] = embedder
        except EmbeddingsUnavailable as error:
            if spec != "default":
                raise
            log.warning("%s The router will go by wording alone, which is less accurate.", Loggable(error))
    return list(found.values())


def _opened(spec: str | Embedder | None) -> Embedder | None:
    if spec == "default":
        return default_embedder()
    return load_embedder(spec) if isinstance(spec, str) else spec


def _seats(embedders: Sequence[Embedder]) -> Iterator[tuple[str, str, Embedder | None]]:
    """The name, learner and embedder of each member."""
    yield from ((kind, kind, None) for kind in ("words", "letters"))
    for number, embedder in enumerate(embedders, 1):
        for kind in ["kernel", "neighbours", *(["tokens"] if isinstance(embedder, Encoder) else [])]:
            yield kind if number == 1 else f"{kind} {number}", kind, embedder
