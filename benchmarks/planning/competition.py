"""Problems of the International Planning Competition, as one skill for each action, beside pyperplan."""

import signal
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.planning.puzzles import Puzzle
from cogloop.errors import InputError

SECONDS = 10


class TimeIsUp(BaseException):
    """It is no `Exception`, so that neither planner takes it for a fault of its own."""


def beside_pyperplan(folder: Path) -> dict[str, Any]:
    """Our time includes carrying the plan out. Steps and times are summed where both found a plan."""
    problems = sorted(folder.glob("*/task*.pddl"))
    if not problems:
        raise InputError(f"{folder} holds no DOMAIN/task*.pddl.")
    results = [(problem.parent.name, *_both(problem)) for problem in problems]
    rows = []
    for domain in [*dict.fromkeys(name for name, _, _ in results), "all"]:
        pairs = [(ours, peer) for name, ours, peer in results if domain in (name, "all")]
        shared = [(*ours, *peer) for ours, peer in pairs if ours and peer]
        steps, seconds, peer_steps, peer_seconds = (sum(each[n] for each in shared) for n in range(4))
        rows.append(
            {
                "domain": domain,
                "problems": len(pairs),
                "solved": sum(bool(ours) for ours, _ in pairs),
                "peer_solved": sum(bool(peer) for _, peer in pairs),
                "cpu_ratio": seconds / peer_seconds if shared else None,
                "steps_ratio": steps / peer_steps if shared else None,
            }
        )
    return {"competition": rows}


def _both(problem: Path) -> tuple[tuple[int, float] | None, ...]:
    from pyperplan import grounding
    from pyperplan.heuristics.relaxation import hFFHeuristic
    from pyperplan.pddl.parser import Parser
    from pyperplan.search import greedy_best_first_search

    parser = Parser(problem.with_name("domain.pddl"), problem)
    task, puzzle = grounding.ground(parser.parse_problem(parser.parse_domain())), Puzzle()
    for number, action in enumerate(sorted(task.operators, key=lambda action: action.name)):
        puzzle.action(f"action_{number}", action.preconditions, action.add_effects, action.del_effects)
    agent = puzzle.agent()

    def ours() -> list[str] | None:
        outcome = puzzle.solve(agent, task.initial_state, task.goals)
        return outcome.skills if outcome.status == "done" else None

    return _in_time(ours), _in_time(lambda: greedy_best_first_search(task, hFFHeuristic(task)))


def _in_time(solve: Callable[[], Any]) -> tuple[int, float] | None:
    """The steps of the plan and the CPU seconds, if there is one in time."""

    def interrupt(*_: object) -> None:
        raise TimeIsUp

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    start = time.process_time()
    try:
        plan = solve()
    except TimeIsUp:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None if plan is None else (len(plan), time.process_time() - start)
