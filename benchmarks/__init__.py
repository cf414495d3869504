"""Measurements against peers and public data. Each runs as `python -m benchmarks.NAME`."""
