"""The benchmarks of planning. `python -m benchmarks.planning` runs them."""
