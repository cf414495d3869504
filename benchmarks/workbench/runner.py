"""Run the requests, each on a fresh world with a fresh agent, and add up the verdicts."""

import csv
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path
from statistics import mean, median
from typing import Any

from benchmarks.workbench.scoring import Verdict, judge, listed, written
from benchmarks.workbench.tools import Tools
from benchmarks.workbench.world import NOW, Row, World, read_rows
from cogloop.errors import InputError

Solver = Callable[[str, Tools], tuple[str, str]]
"""Carries out a request with the tools, and returns its status and reply."""


@dataclass(frozen=True)
class Attempt:
    calls: list[str]
    status: str = "done"
    reply: str = ""
    milliseconds: float = 0


def solve(query: str, tools: Tools) -> tuple[str, str]:
    from benchmarks.workbench.domain import declare
    from cogloop import Agent, SimulatedClock

    agent = Agent(domains=[declare(tools)], clock=SimulatedClock(NOW, UTC), seed=0, approve=lambda call: True)
    outcome = agent.run(query)
    return outcome.status, outcome.reply


def attempt(world: World, query: str, solver: Solver) -> Attempt:
    tools = Tools(world.copy())
    start = time.process_time()
    try:
        status, reply = solver(query, tools)
    except ImportError:
        raise
    except Exception as error:  # A crash costs its own task, and the rest still run.
        status, reply = "failed", f"{type(error).__name__}: {error}"
    return Attempt(
        [written(call) for call in tools.writes], status, reply, (time.process_time() - start) * 1000
    )


def choose(tasks: list[Row], templates: str) -> list[int]:
    """The places of the tasks of some templates. Those whose number divides by three were set aside."""
    if templates == "all":
        return list(range(len(tasks)))
    if not all(task.get("template", "").isdecimal() for task in tasks):
        raise InputError("--templates needs a column of template numbers in tasks.csv.")
    numbers = [int(task["template"]) for task in tasks]
    if templates in ("development", "set-aside"):
        return [place for place, n in enumerate(numbers) if (n % 3 == 0) == (templates == "set-aside")]
    if not all(word.strip().isdecimal() for word in templates.split(",")):
        raise InputError("--templates takes all, development, set-aside, or numbers such as 1,2,4.")
    return [place for place, n in enumerate(numbers) if n in map(int, templates.split(","))]


def measure(
    data: Path,
    predictions: Path | None = None,
    score: Path | None = None,
    templates: str = "all",
    show_failures: bool = False,
    solver: Solver = solve,
) -> dict[str, Any]:
    world, every_task = World.load(data / "sandbox"), read_rows(data / "tasks.csv", "query")
    places = choose(every_task, templates)
    if not places:
        raise InputError(f"{data / 'tasks.csv'} has no task to run.")
    tasks = [every_task[place] for place in places]
    figures: dict[str, Any] = {"tasks": len(tasks)}
    if score:
        recorded = _recorded(score, every_task)
        attempts = [recorded[place] for place in places]
    else:
        attempts = [attempt(world, task["query"], solver) for task in tasks]
        times = [each.milliseconds for each in attempts]
        figures |= {"median_ms": median(times), "mean_ms": mean(times)}
    if predictions:
        _write(predictions, tasks, attempts)
    figures["statuses"] = dict(Counter(each.status for each in attempts))
    if not all(task.get("answer") for task in tasks):
        return figures
    scored = [
        (task, each, judge(world, each.calls, listed(task["answer"]), each.status == "failed"))
        for task, each in zip(tasks, attempts, strict=True)
    ]
    figures["all"] = _totals([verdict for *_, verdict in scored])
    figures["without_doubtful"] = _totals([verdict for task, _, verdict in scored if not _is_doubtful(task)])
    if show_failures:
        figures["failures"] = [_failure(*result) for result in scored if not result[2].correct]
    return figures


def _is_doubtful(task: Row) -> bool:
    return task.get("doubtful", "").lower() in ("1", "true")


def _totals(verdicts: Sequence[Verdict]) -> dict[str, float]:
    correct, harmful = sum(v.correct for v in verdicts), sum(v.harmful for v in verdicts)
    count = max(len(verdicts), 1)
    shares = {"correct_share": correct / count, "harmful_share": harmful / count}
    return {"tasks": len(verdicts), "correct": correct, "harmful": harmful, **shares}


def _failure(task: Row, result: Attempt, verdict: Verdict) -> dict[str, str]:
    marks = ["harmful"] * verdict.harmful + ["doubtful"] * _is_doubtful(task)
    return {
        "template": task.get("template", ""),
        "query": task["query"],
        "outcome": f"{', '.join([result.status, *marks])}: {result.reply}",
        "calls": "\n".join(result.calls),
        "gold": "\n".join(listed(task["answer"])),
    }


def _recorded(path: Path, tasks: list[Row]) -> list[Attempt]:
    rows = read_rows(path, "query", "function_calls")
    if [row["query"] for row in rows] != [task["query"] for task in tasks]:
        raise InputError(f"{path} must have one row for each task, in the order of tasks.csv.")
    return [Attempt(listed(row["function_calls"]), "failed" if row.get("error") else "done") for row in rows]


def _write(path: Path, tasks: list[Row], attempts: list[Attempt]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((task["query"], repr(each.calls)) for task, each in zip(tasks, attempts, strict=True))
        csv.writer(file).writerows([("query", "function_calls"), *rows])
