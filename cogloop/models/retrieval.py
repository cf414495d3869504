"""The models that a recall may use, and which of them suits a language."""

import os
from dataclasses import dataclass
from typing import Self

from cogloop.models.embeddings import Embedder, default_embedder, load_embedder
from cogloop.models.encoders import VARIABLE
from cogloop.models.rankers import CrossEncoder, SpanReader, cross_encoder, span_reader


@dataclass(frozen=True)
class RetrievalModels:
    """Any of them may be missing. None is loaded before it is needed."""

    english_embedder: Embedder | None = None
    multilingual_embedder: Embedder | None = None
    english_ranker: CrossEncoder | None = None
    multilingual_ranker: CrossEncoder | None = None
    reader: SpanReader | None = None

    @classmethod
    def of(cls, embedder: Embedder | str | None) -> Self:
        """The models that go with an embedder's spec, or with "default". An `Embedder` object is used alone."""
        if not isinstance(embedder, str):
            return cls(embedder, embedder)
        if embedder == "default":
            embedders = default_embedder(english=True), default_embedder(english=False)
        else:
            embedders = load_embedder(embedder), load_embedder(embedder)
        if embedders[0] is None or os.environ.get(VARIABLE, "").strip() == "none":
            return cls(*embedders)
        return cls(*embedders, cross_encoder(english=True), cross_encoder(english=False), span_reader())

    def embedder(self, *, english: bool) -> Embedder | None:
        return self.english_embedder if english else self.multilingual_embedder

    def ranker(self, *, english: bool) -> CrossEncoder | None:
        return self.english_ranker if english else self.multilingual_ranker
