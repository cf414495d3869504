"""Makes the reader's word classes: words that are used alike, such as countries or first names.

They are clusters of the word vectors in the first layer of all-MiniLM-L6-v2 (Apache-2.0), at three sizes.
No request and no benchmark's data goes into them.
"""

import json
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from cogloop.cognition.reader.weights import Array
from cogloop.models.embeddings import MINILM
from cogloop.models.hub import model_file
from cogloop.text.spelling import WORD_CLASSES

SIZES = (40, 200, 1000)
ROUNDS = 12


def clusters(vectors: Array, size: int) -> Array:
    """The cluster of each unit vector, by spherical k-means."""
    centres = vectors[np.random.default_rng(0).choice(len(vectors), size, replace=False)]
    for _ in range(ROUNDS):
        nearest: Array = (vectors @ centres.T).argmax(axis=1)
        np.add.at(centres := np.zeros_like(centres), nearest, vectors)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
    return nearest


def main() -> None:
    pieces = json.loads(Path(model_file(MINILM, "tokenizer.json")).read_text("utf-8"))["model"]["vocab"]
    words = sorted(piece for piece in pieces if piece.isascii() and piece.isalpha())
    vectors = load_file(model_file(MINILM, "model.safetensors"))["embeddings.word_embeddings.weight"]
    vectors = vectors[[pieces[word] for word in words]]
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    found = zip(words, *(clusters(vectors, size) for size in SIZES), strict=True)
    WORD_CLASSES.write_text("".join(" ".join(map(str, row)) + "\n" for row in found), "utf-8")


if __name__ == "__main__":
    main()
