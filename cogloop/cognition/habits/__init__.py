"""Learning: requests that were solved once become habits, and failures become lessons."""

from typing import TYPE_CHECKING

from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.planning import Rung

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent


def attach(agent: "Agent") -> Learning:
    learning = Learning(agent.database, agent.library, agent.clock)
    ladder = agent.planner.ladder
    ladder[:] = [r._replace(propose=learning.heed(r.propose)) if r.name == "search" else r for r in ladder]
    ladder.insert(0, Rung("habit", learning.propose))
    agent.reflection.learners.append(learning)
    agent.memory.on_sleep("habits", learning.habits.sleep)
    return learning
