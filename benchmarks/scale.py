"""Recall time and peak memory at 10,000 and 100,000 episodes, with each index.

Every figure comes from a fresh process with the real embedding model loaded and embedding each query. An
episode is two generated clauses, and its stored vector is the mean of theirs, which saves running the model
over 100,000 texts. It changes neither the size of an index nor the work of a recall.
"""

import argparse
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import product
from multiprocessing import get_context
from typing import Any, Literal, TypeVar

import numpy as np

from benchmarks.harness import main
from cogloop.errors import InputError
from cogloop.memory import Memory
from cogloop.models.embeddings import Embedder, Vectors, default_embedder, unit

T = TypeVar("T")

QUERIES = 50
_WORDS = """
    approved cancelled ordered repaired inspected shipped priced painted insured moved tested leased;
    boiler ladder piano printer tractor kayak telescope freezer carpet crane bicycle server fountain drone;
    harbour school bakery clinic airport vineyard museum garage stadium library quarry hotel;
    Amara Bruno Chiara Dmitri Esther Farid Greta Hiro
"""
VERBS, THINGS, PLACES, SPEAKERS = (line.split() for line in _WORDS.split(";"))
CLAUSES = [f"we {verb} the {thing} at the {place}" for verb, thing, place in product(VERBS, THINGS, PLACES)]


class ByClause:
    """Stands in for a model while a home is filled."""

    def __init__(self, model: Embedder) -> None:
        self.name = model.name
        self._model = model
        self._known = dict(zip(CLAUSES, model.embed(CLAUSES), strict=True))

    def embed(self, texts: Sequence[str]) -> Vectors:
        clauses = [text.split("; ") for text in texts]
        if not all(parts[0] in self._known for parts in clauses):
            return self._model.embed(texts)
        return unit([self._known[first] + self._known[second] for first, second in clauses])


def measure(sizes: Sequence[int], indexes: Sequence[Literal["numpy", "chroma"]]) -> dict[str, Any]:
    rows = []
    for size in sizes:
        with tempfile.TemporaryDirectory() as home:
            questions = _apart(fill, home, size)
            for index in indexes:
                building = _apart(ask, home, index, questions[:1])
                figures = _apart(ask, home, index, questions)
                figures["peak_mb"] = max(figures["peak_mb"], building["peak_mb"])
                rows.append({"episodes": size, "index": index, "build_s": building["open_s"], **figures})
    return {"peak_mb": max(row["peak_mb"] for row in rows), "recalls": rows}


def fill(home: str, size: int) -> list[tuple[str, str]]:
    """Import threads of 20 messages. Returns queries, each with the id of the message that it describes."""
    model = default_embedder()
    if model is None:
        raise InputError("This benchmark needs an embedding model.")
    rng, start = np.random.default_rng(0), datetime(2024, 1, 1, tzinfo=UTC)
    texts = [f"{CLAUSES[a]}; {CLAUSES[b]}" for a, b in rng.integers(len(CLAUSES), size=(size, 2))]
    speakers = [SPEAKERS[number] for number in rng.integers(len(SPEAKERS), size=size)]
    with Memory(home, embedder=ByClause(model)) as memory:
        memory.import_records(
            {"id": n, "text": text, "at": start + timedelta(minutes=5 * n), "speaker": who, "thread": n // 20}
            for n, (text, who) in enumerate(zip(texts, speakers, strict=True))
        )
        memory.embed(lambda done, total: None)
    chosen = rng.choice(size, QUERIES).tolist()
    return [(f"Did {speakers[n]} say {texts[n].replace(';', ' and')}?", str(n)) for n in chosen]


def ask(home: str, index: Literal["numpy", "chroma"], questions: list[tuple[str, str]]) -> dict[str, float]:
    start = time.process_time()
    with Memory(home, index=index) as memory:
        memory.recall("the first recall loads the model and the index")
        opened, times, found = time.process_time() - start, [], 0
        for query, id in questions:
            start = time.process_time()
            found += id in [recollection.episode.id for recollection in memory.recall(query)]
            times.append(1000 * (time.process_time() - start))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )
    return {
        "open_s": opened,
        "recall_ms": statistics.median(times),
        "found": found / len(times),
        "peak_mb": peak,
    }


def _apart(work: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--indexes", nargs="+", choices=["numpy", "chroma"], default=["numpy", "chroma"])
    main(measure, parser)
