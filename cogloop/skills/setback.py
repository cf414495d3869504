"""Why a step of a plan has no result."""

from dataclasses import dataclass
from typing import Literal

from cogloop.store.codec import register

Cause = Literal[
    "error", "unsafe", "mismatch", "changed", "unmet", "unverified", "fault", "declined", "refused", "fatal"
]
FAULTS = ("error", "unsafe", "mismatch", "fatal")
"""The causes that count against a skill. Finding nothing, or asking what was meant, does not."""


@register
@dataclass(frozen=True)
class Setback:
    """Why a step has no result.

    `error`: the skill raised or timed out. `unsafe`: an effect did, and must not simply be tried again.
    `mismatch`: the result was not as expected. `changed`: the world has. `unmet`: a precondition is false.
    `unverified`: the plan ran, but the goal is not met. `fault`: the plan itself cannot work.
    `declined`: this way finds nothing. `refused` and `fatal`: no other way may be tried.
    """

    cause: Cause
    reason: str
    skill: str = ""
    lost: tuple[str, ...] = ()
    found: tuple[str, ...] = ()


class Halt(Exception):
    """Carries a setback out of the plan that met it."""

    def __init__(self, setback: Setback) -> None:
        self.setback = setback
