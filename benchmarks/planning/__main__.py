"""Planning: beside pyperplan, among many skills, with and without chunks, and in BabyAI with and without memory."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.harness import main
from benchmarks.planning import babyai, competition, growth, practice

PARTS = ("competition", "growth", "hanoi", "practice", "babyai", "memory")


def measure(only: list[str], data: Path | None, episodes: int, seed: int) -> dict[str, Any]:
    parts: dict[str, Callable[[], dict[str, Any]]] = {
        "competition": lambda: competition.beside_pyperplan(data) if data else {},
        "growth": growth.among_irrelevant_skills,
        "hanoi": practice.hanoi,
        "practice": practice.blocks,
        "babyai": lambda: babyai.levels(episodes, seed),
        "memory": lambda: babyai.memory_ablation(episodes // 4, seed),
    }
    return {key: value for part in only for key, value in parts[part]().items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--data", type=Path, help="a folder of PDDL domains, each with domain.pddl and task*.pddl"
    )
    parser.add_argument("--episodes", type=int, default=100, help="of each BabyAI level")
    parser.add_argument("--seed", type=int, default=100_000, help="of the first episode")
    main(measure, parser)
