"""The cycle, its stages, and the agent that runs them."""
