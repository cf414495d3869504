"""Watching an agent's opinion of its skills change."""

from typing import TYPE_CHECKING, Any

from cogloop.cognition.events import Called, Concluded, RunEvent
from cogloop.text.display import RowTable, Tabular

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent


class SkillLog(Tabular):
    """Notes the success estimate of every skill after each of an agent's runs, from now until `stop()`."""

    def __init__(self, agent: "Agent") -> None:
        self._agent = agent
        self._rows: list[dict[str, Any]] = []
        self._called: set[str] = set()
        self._runs = 0
        self._note()
        self.stop = agent.subscribe(self._hear)

    def table(self) -> RowTable:
        """A row for each run and skill. Run 0 is the state before the first."""
        return RowTable(self._rows, "success estimates", ("run", "skill", "success", "called"))

    def _hear(self, event: RunEvent) -> None:
        if isinstance(event, Called):
            self._called.add(event.skill)
        elif isinstance(event, Concluded):
            self._runs += 1
            self._note()

    def _note(self) -> None:
        estimate = self._agent.procedural.estimate
        self._rows += [
            {"run": self._runs, "skill": name, "success": estimate(name).mean, "called": name in self._called}
            for name in self._agent.library
        ]
        self._called.clear()
