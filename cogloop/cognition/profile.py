"""A profile is all that sets an assistant, a player and a simulated person apart, besides what they know."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from numbers import Real

from cogloop.errors import InputError
from cogloop.memory.utilities import ChoiceParameters

GUARDS = ("fruitless", "failed path", "nothing new", "oscillation")
"""Those that a profile can leave out. The budgets of `Limits` always hold."""


@dataclass(frozen=True, kw_only=True)
class Profile(ChoiceParameters):
    """The default keeps every guard and breaker, chooses without noise, and thinks in no time."""

    guards: Collection[str] = GUARDS
    breakers: bool = True
    """Whether a skill that keeps failing is rested."""
    cycle_seconds: float = 0.0
    """(:dat) On a simulated clock, the time from choosing a step to starting it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(
            self, "guards", (self.guards,) if isinstance(self.guards, str) else tuple(self.guards)
        )
        if unknown := [guard for guard in self.guards if guard not in GUARDS]:
            raise InputError(f"A profile's guards are among {', '.join(GUARDS)}; not {unknown[0]!r}.")
        if not (isinstance(self.cycle_seconds, Real) and 0 <= self.cycle_seconds < math.inf):
            raise InputError(f"cycle_seconds must be finite and not negative, not {self.cycle_seconds!r}.")

    def heeds(self, guards: Iterable[str]) -> str | None:
        """The first of these guards that applies."""
        for guard in guards if self.guards else ():
            if guard in self.guards:
                return guard
        return None
