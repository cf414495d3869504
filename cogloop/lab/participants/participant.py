"""An agent that takes part in an experiment: it looks at what is shown, and presses a key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import BaseModel

from cogloop.cognition.agent import Agent
from cogloop.cognition.outcome import Outcome
from cogloop.cognition.profile import Profile
from cogloop.cognition.workflow import Workflow
from cogloop.errors import CogloopError
from cogloop.memory.chunks import DeclarativeMemory
from cogloop.memory.parameters import Parameters

Symbol = str | int


@dataclass(frozen=True, kw_only=True)
class ParticipantProfile(Profile):
    """ACT-R's standard times. A person who loses, or does the same again, goes on all the same."""

    guards: tuple[str, ...] = ()
    breakers: bool = False
    cycle_seconds: float = 0.05
    look_seconds: float = 0.085
    """(:visual-attention-latency)"""
    hold_seconds: float = 0.2
    """(:imaginal-delay) To put something into a mental picture."""
    key_seconds: float = 0.11
    """With a finger on the key: 50 ms to prepare the movement, 50 to start it, and 10 for the key to close."""


PERSON = ParticipantProfile()


class Mind(BaseModel):
    """What a participant has in mind during a trial. A task's knowledge adds its own fields."""

    lasting: ClassVar[tuple[str, ...]] = ()
    """The fields that are still in mind at the next trial."""

    unseen: int = 0
    seen: dict[str, Symbol] = {}
    key: Symbol | None = None
    """Once it is set, the hands press it, and that ends the trial."""
    over: bool = False


class Response(NamedTuple):
    key: Symbol | None
    seconds: float
    """From the onset of the last stimulus."""


M = TypeVar("M", bound=Mind)

Knowledge = Callable[[Workflow[M]], None]
"""Declares a task's rules, as operations. Of rules that apply and are worth the same, the first declared fires."""


class Participant(Agent, Generic[M]):
    """Each trial is a run. The latest is `outcome_of_trial`, whose trace shows what each module did."""

    def __init__(
        self,
        mind: type[M],
        knowledge: Knowledge[M],
        memory: Parameters | None = None,
        rng: np.random.Generator | int = 0,
        profile: ParticipantProfile = PERSON,
    ) -> None:
        rng = np.random.default_rng(rng)
        self.mind = mind()
        self.outcome_of_trial: Outcome | None = None
        self._person = profile
        self._shown: list[tuple[str, Symbol, float]] = []
        self._task = Workflow("task", mind, done=lambda state: state.over, planner="utility")
        knowledge(self._task)
        self._task.operation(name="look", module="vision", when=lambda state: state.unseen > 0)(self._look)
        self._task.operation(name="press", module="hands", when=lambda state: state.key is not None)(
            self._press
        )
        super().__init__(
            workflows=[self._task],
            memory=DeclarativeMemory(memory, rng=rng),
            profile=profile,
            seed=int(rng.integers(2**63)),
            without=["episodes", "habits"],
        )

    def trial(
        self, stimuli: Mapping[str, Symbol], onsets: Mapping[str, float] | None = None, seconds: float = 0.0
    ) -> Response:
        """Show the stimuli, which are looked at in their order, each from its onset. It lasts at least `seconds`."""
        start = self.clock.time()
        self._shown = [
            (name, value, start + (onsets or {}).get(name, 0.0)) for name, value in stimuli.items()
        ]
        kept: dict[str, Any] = {name: getattr(self.mind, name) for name in self.mind.lasting}
        self.outcome_of_trial = outcome = self.run(
            self._task.goal(type(self.mind)(unseen=len(stimuli), **kept))
        )
        if outcome.status != "done":
            raise CogloopError(f"A simulated participant gave up: {outcome.reply}")
        self.mind, end = outcome.value, self.clock.time()
        self.clock.sleep(max(0.0, start + seconds - end))
        return Response(self.mind.key, end - max((onset for *_, onset in self._shown), default=start))

    def _look(self, state: Mind) -> None:
        name, value, onset = self._shown[-state.unseen]
        self.clock.sleep(max(0.0, onset - self.clock.time()) + self._person.look_seconds)
        state.seen[name] = value
        state.unseen -= 1

    def _press(self, state: Mind) -> None:
        self.clock.sleep(self._person.key_seconds)
        state.over = True
