"""What the release that wrote the full home read from it."""

import json
from pathlib import Path

STORED = Path(__file__).with_name("stored")
SEEN = json.loads((STORED / "seen.json").read_text("utf-8"))
RUNS = {label: found["run"] for label, found in SEEN["runs"].items()}
"""The id of each run, by the label that make.py gave it."""
