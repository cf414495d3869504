"""Choose among rival plans: by expected gain, what rewards have taught, precedent and noise."""

from collections.abc import Sequence

from cogloop.cognition.events import Planned
from cogloop.cognition.notes import Recalled
from cogloop.cognition.problem import Problem
from cogloop.memory import Memory
from cogloop.memory.utilities import Utilities
from cogloop.skills.notation import show
from cogloop.skills.plan import Plan

PRECEDENT_WEIGHT = 4.0
LEAST_SIMILARITY = 0.5
WAYS_RECORDED = 6
CONSIDERED = ("plan", "utility", "success", "cost", "precedent", "learned")


class Choice:
    def __init__(self, utilities: Utilities, memory: Memory | None) -> None:
        self._utilities = utilities
        self._memory = memory

    def __call__(self, problem: Problem, plans: Sequence[Plan], rung: str, situation: str) -> None:
        """Record the best plan, and its rivals. Of equals the first is taken, or outside `utility` the likeliest."""
        options = [show(plan) for plan in plans]
        ratings = [problem.rate(plan) for plan in plans]
        learned = self._utilities.of(situation, options, problem.run.id)
        bonuses = self._precedents(problem, plans)
        noises = self._utilities.noises(len(plans), problem.runtime.random)
        ties = [0.0 if rung == "utility" else rating.success for rating in ratings]
        ranked = sorted(
            range(len(plans)),
            key=lambda n: (-(ratings[n].utility + learned[n] + bonuses[n] + noises[n]), -ties[n]),
        )
        considered = [
            dict(zip(CONSIDERED, (options[n], *ratings[n], bonuses[n], learned[n]), strict=True))
            for n in ranked[:WAYS_RECORDED]
        ]
        self._utilities.chose(situation, options[ranked[0]])
        problem.run.record(
            Planned(problem.pursuit.number, plans[ranked[0]], rung, considered, None, situation)
        )

    def _precedents(self, problem: Problem, plans: Sequence[Plan]) -> list[float]:
        """A plan gains if its skills met a similar goal before, and loses if they failed it."""
        bonuses = [0.0] * len(plans)
        if self._memory is None or problem.goal.workflow or len(plans) == 1:
            return bonuses
        names = [{skill.name for skill in problem.library.used_by(plan)} for plan in plans]
        for found in self._memory.similar(problem.goal.description):
            episode = found.episode
            if found.score < LEAST_SIMILARITY or not isinstance(episode.plan, Plan):
                continue
            used = {skill.name for skill in problem.library.used_by(episode.plan)}
            weight = PRECEDENT_WEIGHT * found.score * {"done": 1, "failed": -1}.get(episode.status, 0)
            # The very same request is what the success estimates already count, and they fade.
            if (
                used in names
                and weight
                and not bonuses[names.index(used)]
                and episode.request != problem.goal.description
            ):
                bonuses[names.index(used)] = weight
                problem.run.record(Recalled(episode.text, found.score, episode.id, dict(found.signals)))
                self._memory.strengthen(episode.id)
        return bonuses
