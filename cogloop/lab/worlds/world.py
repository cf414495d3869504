"""One episode of a Gymnasium environment. `reset` and `step` are the whole border between it and an agent."""

import sys
from contextlib import redirect_stdout
from typing import Any

from cogloop.errors import InputError
from cogloop.limits import EPISODE_STEPS


class World:
    """Resets `environment` with `seed`. What the environment prints goes to standard error."""

    def __init__(self, environment: Any, seed: int, drawn: bool = False) -> None:
        self.seed = seed
        self.action_space = environment.action_space
        self.observation_space = environment.observation_space
        self.actions: list[Any] = []
        self.rewards: list[float] = []
        self.frames: list[Any] = []
        """If it is `drawn`, a picture from before each step and one from after the last."""
        self.terminated = self.truncated = False
        self._environment = environment
        self._drawn = drawn
        with redirect_stdout(sys.stderr):
            self.observation, self.info = environment.reset(seed=seed)
            self._draw()

    @property
    def over(self) -> bool:
        return self.terminated or self.truncated

    def step(self, action: Any) -> float:
        """Act, and return the reward. `observation` is then what the agent sees."""
        if self.over:
            raise InputError("The episode is over, so no action can be taken.")
        with redirect_stdout(sys.stderr):
            self.observation, reward, terminated, truncated, self.info = self._environment.step(action)
            self._draw()
        self.actions.append(action)
        self.rewards.append(float(reward))
        self.terminated, self.truncated = (
            bool(terminated),
            bool(truncated) or len(self.actions) >= EPISODE_STEPS,
        )
        return self.rewards[-1]

    @property
    def success(self) -> bool:
        """The environment's `is_success`. Most have none, and then the rewards say what was wanted.

        Where every step pays, it is to last. Where every step costs, it is to end, by no worse a step than the
        others. Elsewhere it is to end with a gain.
        """
        if "is_success" in self.info:
            return bool(self.info["is_success"])
        *earlier, last = self.rewards or [0.0]
        if earlier and min(earlier) > 0:
            return self.truncated or last > max(earlier)
        if earlier and max(earlier) < 0:
            return self.terminated and last >= max(earlier)
        return self.over and last > 0

    def summary(self) -> dict[str, Any]:
        """The object that `cogloop lab play --json` prints."""
        return {
            "seed": self.seed,
            "success": self.success,
            "reward": sum(self.rewards),
            "steps": len(self.actions),
            "actions": [action.tolist() if hasattr(action, "tolist") else action for action in self.actions],
        }

    def _draw(self) -> None:
        if self._drawn:
            self.frames.append(self._environment.render())
