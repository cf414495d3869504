"""A reward reaches every choice that was made since the reward before it."""

from collections.abc import Mapping
from itertools import dropwhile, islice, takewhile
from typing import Any

from cogloop.cognition.events import Planned
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.notes import Rewarded
from cogloop.cognition.run import Run
from cogloop.cognition.workflow import Workflow
from cogloop.memory.utilities import Utilities


class Credit:
    def __init__(self, utilities: Utilities, workflows: Mapping[str, Workflow[Any]]) -> None:
        self._utilities = utilities
        self._workflows = workflows

    def __call__(self, reward: Rewarded, run: Run) -> None:
        earlier = islice(dropwhile(lambda event: event is not reward, reversed(run.events)), 1, None)
        for event in takewhile(lambda event: type(event) is not Rewarded, earlier):
            if type(event) is Planned and event.situation is not None:
                option, leads_to = event.considered[0]["plan"], self._situation_now(run.goals[event.goal])
                self._utilities.credit(event.situation, option, reward.amount, reward.at - event.at, leads_to)
        self._utilities.rewarded(reward.amount)

    def _situation_now(self, pursuit: Pursuit) -> str | None:
        """None if the goal has no further choice to make."""
        workflow = self._workflows.get(pursuit.goal.workflow)
        if workflow is None or pursuit.status != "open" or workflow.is_done(pursuit):
            return None
        return workflow.situation_of(pursuit)
