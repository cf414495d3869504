"""Problems of the International Planning Competition, as one skill for each action, beside pyperplan."""

import gc
import signal
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.planning.puzzles import Puzzle
from cogloop.errors import InputError

SECONDS = 10
PEERS = {
    "greedy": ("greedy_best_first_search", False),
    "greedy, preferred": ("greedy_best_first_search", True),
    "hill climbing, preferred": ("enforced_hillclimbing_search", True),
}
"""pyperplan's searches with the FF heuristic, and whether they use its preferred operators, as ours does."""


class TimeIsUp(BaseException):
    """It is no `Exception`, so that neither planner takes it for a fault of its own."""


def beside_pyperplan(folder: Path) -> dict[str, Any]:
    """A row for each of pyperplan's searches and each domain. Steps and times are summed where both found a plan.

    Both start from the grounded task. Our time includes building the agent, and carrying the plan out.
    """
    problems = sorted(folder.glob("*/task*.pddl"))
    if not problems:
        raise InputError(f"{folder} holds no DOMAIN/task*.pddl.")
    results = {problem: _solve(problem) for problem in problems}
    rows = []
    for peer, domain in product(PEERS, [*dict.fromkeys(problem.parent.name for problem in problems), "all"]):
        pairs = [
            (found["cogloop"], found[peer])
            for problem, found in results.items()
            if domain in (problem.parent.name, "all")
        ]
        shared = [(*ours, *theirs) for ours, theirs in pairs if ours and theirs]
        steps, seconds, peer_steps, peer_seconds = (sum(each[n] for each in shared) for n in range(4))
        rows.append(
            {
                "peer": peer,
                "domain": domain,
                "problems": len(pairs),
                "solved": sum(bool(ours) for ours, _ in pairs),
                "peer_solved": sum(bool(theirs) for _, theirs in pairs),
                "cpu_ratio": seconds / peer_seconds if shared else None,
                "steps_ratio": steps / peer_steps if shared else None,
            }
        )
    return {"competition": rows}


def _solve(problem: Path) -> dict[str, tuple[int, float] | None]:
    from pyperplan import grounding, search
    from pyperplan.heuristics.relaxation import hFFHeuristic
    from pyperplan.pddl.parser import Parser

    parser = Parser(problem.with_name("domain.pddl"), problem)
    task, puzzle = grounding.ground(parser.parse_problem(parser.parse_domain())), Puzzle()
    for number, action in enumerate(sorted(task.operators, key=lambda action: action.name)):
        puzzle.action(f"action_{number}", action.preconditions, action.add_effects, action.del_effects)

    def ours() -> list[str] | None:
        outcome = puzzle.solve(puzzle.agent(), task.initial_state, task.goals)
        return outcome.skills if outcome.status == "done" else None

    def theirs(function: str, preferred: bool) -> Any:
        return getattr(search, function)(task, hFFHeuristic(task), preferred)

    peers = {name: _in_time(partial(theirs, *settings)) for name, settings in PEERS.items()}
    return {"cogloop": _in_time(ours), **peers}


def _in_time(solve: Callable[[], Any]) -> tuple[int, float] | None:
    """The steps of the plan and the CPU seconds, if there is one in time."""

    def interrupt(*_: object) -> None:
        raise TimeIsUp

    gc.collect()  # so that none pays for another's garbage
    signal.signal(signal.SIGPROF, interrupt)
    # While the timer is set, Linux moves this clock only in steps of milliseconds.
    start = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        plan = solve()
    except TimeIsUp:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None if plan is None else (len(plan), time.process_time() - start)
