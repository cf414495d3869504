"""A reward reaches every choice that was made since the reward before it."""

from collections.abc import Mapping
from itertools import dropwhile, islice, takewhile
from typing import Any

from cogloop.cognition.events import Planned, Rewound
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
        is_taken_back = False
        for event in takewhile(lambda event: type(event) is not Rewarded, earlier):
            is_taken_back = is_taken_back or type(event) is Rewound
            if type(event) is Planned and event.situation is not None:
                leads_to = None if is_taken_back else self._situation_now(run.goals[event.goal])
                # Real time is spent waiting for people and servers, and would turn a late reward into a loss.
                delay = reward.at - event.at if run.clock.simulated else 0.0
                option = event.considered[0]["plan"]
                self._utilities.credit(event.situation, option, reward.amount, delay, leads_to)
        self._utilities.rewarded(reward.amount)

    def _situation_now(self, pursuit: Pursuit) -> str | None:
        """None if the goal has no further choice to make."""
        workflow = self._workflows.get(pursuit.goal.workflow)
        if workflow is None or pursuit.status != "open" or workflow.is_done(pursuit):
            return None
        return workflow.situation_of(pursuit)
