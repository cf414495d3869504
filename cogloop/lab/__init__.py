"""Scenarios, simulated experiments and model fitting."""
