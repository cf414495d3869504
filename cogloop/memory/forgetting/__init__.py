"""Forgetting: erasing words from all that a home holds, and keeping them out of later imports."""

from cogloop.memory.forgetting.forgetter import Erasure, Forgetter
from cogloop.memory.forgetting.marks import Forgotten
from cogloop.memory.forgetting.redaction import TOMBSTONE

__all__ = ["TOMBSTONE", "Erasure", "Forgetter", "Forgotten"]
