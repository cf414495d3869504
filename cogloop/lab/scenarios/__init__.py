"""Cognitive benchmark scenarios: a simulated world, an agent, and what is expected of it."""
