"""Reflect: update the success estimates, and keep each finished goal as an episode."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from cogloop.cognition.goals import Pursuit
from cogloop.cognition.run import Run
from cogloop.memory.procedural import ProceduralMemory
from cogloop.skills.evaluator import FAULTS, Setback
from cogloop.skills.library import Library
from cogloop.skills.plan import Plan
from cogloop.store.journal import Event

if TYPE_CHECKING:
    from cogloop.memory import Memory


class Reflection:
    def __init__(
        self, library: Library, procedural: ProceduralMemory | None, memory: "Memory | None"
    ) -> None:
        self._library = library
        self._procedural = procedural
        self._memory = memory
        self.learners: list[Callable[[Pursuit, Run], None]] = []
        """Each is called when a root goal has ended, however it ended."""

    def __call__(self, events: list[Event], run: Run) -> None:
        for _, _, kind, _, data in events:
            if kind == "result":
                problem = data.get("problem")
                if problem is None or (isinstance(problem, Setback) and problem.cause in FAULTS):
                    self._observe(data["skill"], run.goals[data["goal"]], problem is None)
            elif kind == "surprise" and data["setback"].cause not in ("declined", "changed"):
                pursuit = run.goals[data["goal"]]
                self._judge_recipes(pursuit.setbacks[-1][0], pursuit, False)
            elif kind == "closed":
                self._close(run.goals[data["goal"]], run)

    def _observe(self, skill: str, pursuit: Pursuit, success: bool) -> None:
        if self._procedural is not None:
            self._procedural.observe(skill, pursuit.goal.context, success)

    def _judge_recipes(self, plan: Plan, pursuit: Pursuit, success: bool) -> None:
        for name in {skill.name for skill in self._library.used_by(plan) if isinstance(skill.body, Plan)}:
            self._observe(name, pursuit, success)

    def _close(self, pursuit: Pursuit, run: Run) -> None:
        if pursuit.status == "done" and pursuit.plan is not None:
            self._judge_recipes(pursuit.plan, pursuit, True)
        if pursuit.parent is not None:
            return
        if self._memory is not None:
            intent = pursuit.goal.intent
            self._memory.record(
                f"{run.id}/{pursuit.number}" if pursuit.number else run.id,
                pursuit.goal.description,
                goals=[other.goal.description for other in run.goals if other.root is pursuit],
                plan=pursuit.plan or (pursuit.setbacks[-1][0] if pursuit.setbacks else None),
                skills=[step.skill for step in pursuit.steps],
                status=pursuit.status,
                outcome=pursuit.reply,
                situation={mention.text: mention.kind for mention in intent.mentions} if intent else None,
            )
        for learn in self.learners:
            learn(pursuit, run)
