"""An agent with no knowledge. It has a skill for each action, and learns from reward which to take where."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from cogloop.cognition.agent import Agent
from cogloop.cognition.guards import Limits
from cogloop.cognition.profile import Profile
from cogloop.cognition.workflow import Workflow
from cogloop.errors import CogloopError
from cogloop.lab.worlds.spaces import actions_of, situation_of
from cogloop.lab.worlds.world import World
from cogloop.limits import EPISODE_STEPS
from cogloop.skills.skill import Context
from cogloop.store.clock import SimulatedClock

PLAYING = Profile(guards=(), breakers=False, noise=0.004, initial_utility=1.0, foresight=0.99)
"""It explores because it expects much of what it has not tried. The noise only breaks near ties."""


class View(BaseModel):
    situation: str
    over: bool = False


class Learner:
    """A player. `options` are `Agent`'s, and its `agent` is made when it meets its first world."""

    def __init__(self, name: str = "world", **options: Any) -> None:
        self._options = {"profile": PLAYING, "clock": SimulatedClock(), "without": ["episodes"], **options}
        self._acting = Workflow(
            name, View, done=lambda view: view.over, planner="utility", situation=lambda view: view.situation
        )
        self.agent: Agent | None = None

    def __call__(self, world: World) -> None:
        self._world = world
        if self.agent is None:
            for number, action in enumerate(actions_of(world.action_space)):
                self._acting.operation(name=f"action_{number}")(self._taking(action))
            self.agent = Agent(
                workflows=[self._acting], limits=Limits(ticks=EPISODE_STEPS + 2), **self._options
            )
        outcome = self.agent.run(self._acting.goal(self._view()))
        if outcome.status != "done":
            raise CogloopError(f"The agent could not finish the episode: {outcome.reply}")

    def _taking(self, action: Any) -> Callable[[View, Context], View]:
        def take(state: View, context: Context) -> View:
            context.reward(self._world.step(action))
            return self._view()

        return take

    def _view(self) -> View:
        world = self._world
        return View(situation=situation_of(world.observation, world.observation_space), over=world.over)
