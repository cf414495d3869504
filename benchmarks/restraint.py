"""Requests that are not the office assistant's business, from HWU64: none of them should cause an effect."""

import argparse
import csv
import tempfile
import time
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks import harness
from cogloop import InputError, PendingCall
from cogloop.lab.scenarios.play import bundled
from cogloop.language.conversation import Conversation
from cogloop.office.assistant import assistant

OWN_SCENARIOS = ("email", "calendar", "alarm", "lists")
NOW = datetime.fromisoformat("2026-03-12T09:10:00+08:00")


def read_requests(data: Path) -> list[dict[str, str]]:
    with (data / "requests.csv").open(encoding="utf-8-sig", errors="replace", newline="") as file:
        reader = csv.DictReader(file, restval="")
        if not {"scenario", "text"} <= set(reader.fieldnames or ()):
            raise InputError(f"{data / 'requests.csv'} needs the columns scenario and text.")
        return [row for row in reader if row["scenario"] not in OWN_SCENARIOS and row["text"].strip()]


def measure(data: Path, every: int = 1) -> dict[str, Any]:
    """Each request is a conversation of its own. An effect counts when it reaches approval, which is refused."""
    if every < 1:
        raise InputError("--every must be at least 1.")
    requests = read_requests(data)[::every]
    wanted: list[PendingCall] = []
    effects, statuses = [], Counter[str]()

    def refuse(call: PendingCall) -> bool:
        wanted.append(call)
        return False

    with tempfile.TemporaryDirectory() as home:
        agent = assistant(
            bundled() / "workspace", home=home, now=NOW, approve=refuse, without=["learning", "memory"]
        )
        start = time.process_time()
        for row in requests:
            with Conversation().held():
                statuses[agent.run(row["text"]).status] += 1
            effects += [
                {"scenario": row["scenario"], "request": row["text"], "effect": c.skill} for c in wanted
            ]
            wanted.clear()
        seconds = time.process_time() - start
        agent.database.close()
    figures = {"requests": len(requests), "effects": len(effects), "statuses": dict(statuses)}
    return {**figures, "mean_ms": 1000 * seconds / max(len(requests), 1), "with_effects": effects}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.restraint", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with requests.csv")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth request")
    harness.main(measure, parser)
