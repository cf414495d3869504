import zlib
from datetime import UTC, datetime

import numpy as np
import pytest

from cogloop.memory import Memory
from cogloop.models.embeddings import unit
from cogloop.store.clock import SimulatedClock
from cogloop.text.terms import terms


class Hashing:
    """A stand-in for a model, to test the plumbing. The one synonym that it knows is hound for dog."""

    def __init__(self, name="hashing", size=256, salt=""):
        self.name, self.size, self.salt, self.seen = name, size, salt, []

    def embed(self, texts):
        self.seen += texts
        rows = np.zeros((len(texts), self.size))
        for row, text in zip(rows, texts, strict=True):
            for term in terms(text.replace("hound", "dog")):
                row[zlib.crc32((self.salt + term).encode()) % self.size] += 1
        return unit(rows)


@pytest.fixture
def hashing():
    return Hashing


@pytest.fixture
def clock():
    return SimulatedClock(datetime(2026, 3, 12, 9, tzinfo=UTC))


@pytest.fixture
def memory(clock):
    with Memory(clock=clock) as memory:
        yield memory
