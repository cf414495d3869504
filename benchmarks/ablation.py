"""What each mechanism is worth: office dialogues are played with all of them, and then with each switched off.

The dialogues in ablation.yaml are model-written, and were written to need these mechanisms. So a loss shows that a
mechanism is wired in, and not how often everyday requests depend on it.
"""

import argparse
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks import harness
from cogloop.lab.scenarios.play import bundled
from cogloop.office import assistant
from cogloop.text.words import load_yaml

DIALOGUES = Path(__file__).with_suffix(".yaml")
NOW = datetime.fromisoformat("2026-03-12T09:10:00+08:00")
PARTS = ("working_memory", "episodes", "facts", "utilities", "habits", "replanning")


def passes(dialogue: Mapping[str, Any], imported: Path, without: Sequence[str]) -> bool:
    """Whether the last turn is done, and its reply has all of `says`. Each dialogue has its own copy of the home."""
    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(imported, Path(folder, "home"))
        agent = assistant(
            bundled() / "workspace", home=home, now=NOW, approve=lambda call: True, without=without
        )
        with closing(agent):
            last = [agent.chat(turn) for turn in dialogue["turns"]][-1]
    return last.status == "done" and all(
        words.casefold() in last.reply.casefold() for words in dialogue["says"]
    )


def measure(without: Sequence[str] | None = None, only: Sequence[str] | None = None) -> dict[str, Any]:
    dialogues = {name: each for name, each in load_yaml(DIALOGUES).items() if not only or name in only}
    with tempfile.TemporaryDirectory() as home:
        assistant(bundled() / "workspace", home=home, now=NOW).close()

        def passed(*parts: str) -> list[str]:
            return [name for name, dialogue in dialogues.items() if passes(dialogue, Path(home), parts)]

        arms = {"nothing": passed(), **{part: passed(part) for part in without or PARTS}}
    rows = [
        {
            "without": part,
            "passed": len(names),
            "lost": ", ".join(n for n in arms["nothing"] if n not in names),
        }
        for part, names in arms.items()
    ]
    failed = ", ".join(name for name in dialogues if name not in arms["nothing"])
    return {"dialogues": len(dialogues), "failed_with_all": failed, "arms": rows}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ablation", description=__doc__)
    parser.add_argument(
        "--without", action="append", choices=PARTS, help="switch off only this; by default each"
    )
    parser.add_argument("--only", action="append", metavar="NAME", help="play only this dialogue")
    harness.main(measure, parser)
