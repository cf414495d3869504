"""What the agent remembers."""

from cogloop.memory.chunks import DeclarativeMemory, Retrieval
from cogloop.memory.entities import Entity
from cogloop.memory.episodic import Episode
from cogloop.memory.long_term import Memory
from cogloop.memory.parameters import Parameters
from cogloop.memory.recall import Recollection
from cogloop.memory.semantic import Fact

__all__ = [
    "DeclarativeMemory",
    "Entity",
    "Episode",
    "Fact",
    "Memory",
    "Parameters",
    "Recollection",
    "Retrieval",
]
