"""Models that read a question together with a passage: cross-encoders score it, and a reader marks the answer."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cogloop.models.encoders import Int8Encoder, Lazy

ENGLISH_RANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
MULTILINGUAL_RANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
ENGLISH_READER = "deepset/roberta-base-squad2"
LONGEST_ANSWER = 40
"""In tokens."""


class CrossEncoder:
    def __init__(self, model: str) -> None:
        self.name = model
        self._encoder = Lazy(model, lambda: Int8Encoder(model))

    def score(self, question: str, passage: str) -> float:
        """The log odds that the passage is relevant. Raises `EmbeddingsUnavailable`."""
        return float(self._encoder()(question, passage)[1][0, 0])


class AnswerSpan(NamedTuple):
    start: int
    end: int
    margin: float
    """The log odds of these characters being the answer, against the passage having none."""


class SpanReader:
    """An extractive model that was trained with unanswerable questions, as in SQuAD 2.0."""

    def __init__(self, model: str) -> None:
        self.name = model
        self._encoder = Lazy(model, lambda: Int8Encoder(model))

    def read(self, question: str, passage: str) -> AnswerSpan:
        """The likeliest answer in a passage that is not blank. Raises `EmbeddingsUnavailable`."""
        tokens, logits = self._encoder()(question, passage)
        inside = np.flatnonzero([part == 1 for part in tokens.sequence_ids])
        if not len(inside):
            return AnswerSpan(0, 0, -np.inf)
        lengths = inside[None, :] - inside[:, None]
        scores = logits[inside, 0][:, None] + logits[inside, 1][None, :]
        scores[(lengths < 0) | (lengths >= LONGEST_ANSWER)] = -np.inf
        first, last = inside[list(np.unravel_index(scores.argmax(), scores.shape))]
        return AnswerSpan(
            tokens.offsets[first][0], tokens.offsets[last][1], float(scores.max() - logits[0].sum())
        )


@cache
def cross_encoder(*, english: bool) -> CrossEncoder:
    """The cross-encoder for English, or for any language, shared by the whole process."""
    return CrossEncoder(ENGLISH_RANKER if english else MULTILINGUAL_RANKER)


@cache
def span_reader() -> SpanReader:
    """The reader, which knows only English."""
    return SpanReader(ENGLISH_READER)
