"""Reflect: update the success estimates and utilities, and keep each finished goal as an episode."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cogloop.cognition.events import Closed, Returned, RunEvent, Surprised
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.notes import Rewarded
from cogloop.cognition.run import Run
from cogloop.memory.procedural import ProceduralMemory
from cogloop.skills.library import Library
from cogloop.skills.plan import Plan
from cogloop.skills.setback import FAULTS, Setback

if TYPE_CHECKING:
    from cogloop.memory import Memory


class Reflection:
    def __init__(
        self,
        library: Library,
        procedural: ProceduralMemory | None,
        memory: "Memory | None",
        learners: Sequence[Callable[[Pursuit, Run], None]] = (),
        credit: Callable[[Rewarded, Run], None] | None = None,
    ) -> None:
        """Each of `learners` is called when a root goal has ended, however it ended."""
        self._library = library
        self._procedural = procedural
        self._memory = memory
        self._learners = learners
        self._credit = credit

    def __call__(self, events: list[RunEvent], run: Run) -> None:
        for event in events:
            if isinstance(event, Returned):
                problem, pursuit = event.problem, run.goals[event.goal]
                if problem is None and event.skill not in pursuit.chosen:
                    self._observe(event.skill, pursuit, True)
                elif isinstance(problem, Setback) and problem.cause in FAULTS:
                    self._observe(event.skill, pursuit, False)
            elif isinstance(event, Rewarded) and self._credit:
                self._credit(event, run)
            elif isinstance(event, Surprised) and event.setback.cause not in ("declined", "changed"):
                pursuit = run.goals[event.goal]
                self._judge_recipes(pursuit.setbacks[-1][0], pursuit, False)
            elif isinstance(event, Closed):
                self._close(run.goals[event.goal], run)

    def _observe(self, skill: str, pursuit: Pursuit, success: bool) -> None:
        if self._procedural is not None:
            self._procedural.observe(skill, pursuit.goal.context, success)

    def _judge_recipes(self, plan: Plan, pursuit: Pursuit, success: bool) -> None:
        for name in {skill.name for skill in self._library.used_by(plan) if isinstance(skill.body, Plan)}:
            self._observe(name, pursuit, success)

    def _close(self, pursuit: Pursuit, run: Run) -> None:
        if pursuit.status == "done" and pursuit.plan is not None:
            self._judge_recipes(pursuit.plan, pursuit, True)
        for operation in pursuit.chosen if pursuit.status in ("done", "failed") else ():
            self._observe(operation, pursuit, pursuit.status == "done")
        if pursuit.parent is not None:
            return
        if self._memory is not None:
            intent = pursuit.goal.intent
            self._memory.record(
                f"{run.id}/{pursuit.number}" if pursuit.number else run.id,
                pursuit.goal.description,
                goals=[other.goal.description for other in run.goals if other.root is pursuit],
                plan=pursuit.solution or (pursuit.setbacks[-1][0] if pursuit.setbacks else None),
                skills=[step.skill for step in pursuit.steps],
                status=pursuit.status,
                outcome=pursuit.reply,
                situation={mention.text: mention.kind for mention in intent.mentions} if intent else None,
            )
        for learn in self._learners:
            learn(pursuit, run)
