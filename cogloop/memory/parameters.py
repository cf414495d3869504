"""The parameters of declarative memory, checked once."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cogloop.errors import InputError


@dataclass(frozen=True)
class Parameters:
    """ACT-R's name for each is in brackets. None of them waits for a switch elsewhere."""

    decay: float = 0.5
    """(:bll) With `spacing`, the decay of a first use."""
    noise: float = 0.0
    """(:ans) The scale of the logistic noise drawn for each candidate of each request."""
    threshold: float = -math.inf
    """(:rt)"""
    latency_factor: float = 1.0
    """(:lf)"""
    latency_exponent: float = 1.0
    """(:le)"""
    base_constant: float = 0.0
    """(:blc)"""
    recent: int | None = None
    """(:ol) How many of the latest uses count exactly: None for all, 0 for the optimized form."""
    spacing: float = 0.0
    """How much faster a use decays when the chunk was already active."""
    strength: float = 1.6
    """(:mas) The association between a source and a chunk, before its fan is taken off."""
    attention: float = 1.0
    """(W) The activation that the sources of a request share."""
    mismatch: float = 1.0
    """(:mp) The cost of a wholly different value in a `near` slot."""
    similarity: Mapping[str, Callable[[Any, Any], float]] = field(default_factory=dict)
    """For each slot, how alike two values are, from -1 to 0. In other slots, different values give -1."""
    temperature: float | None = None
    """(:tmp) Of blending. By default sqrt(2) times the noise, or 1 without noise."""

    def __post_init__(self) -> None:
        for name in (
            "decay",
            "noise",
            "latency_factor",
            "latency_exponent",
            "spacing",
            "attention",
            "mismatch",
        ):
            if not 0 <= getattr(self, name) < math.inf:
                raise InputError(f"{name} must be finite and not negative, not {getattr(self, name)}.")
        for name in ("threshold", "base_constant", "strength"):
            if math.isnan(getattr(self, name)):
                raise InputError(f"{name} must be a number.")
        if self.temperature is not None and not self.temperature > 0:
            raise InputError(f"temperature must be above 0, not {self.temperature}.")
        if self.recent is not None and (self.recent < 0 or self.decay >= 1):
            raise InputError("recent must not be negative, and its approximations need a decay below 1.")
        if self.recent is not None and self.spacing:
            raise InputError("spacing needs every use of a chunk, so it cannot be combined with recent.")
