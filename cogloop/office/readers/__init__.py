"""Readers of exported files. They forgive what real programs write, and name what they cannot read."""
