"""An agent for BabyAI, and an example of how to use the architecture. Start with `agent.py`."""

from cogloop.lab.worlds.babyai.agent import BabyAI

__all__ = ["BabyAI"]
