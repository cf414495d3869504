"""Gymnasium environments as worlds, and the agents that are shipped to play them."""
