"""What the benchmarks share: their command line, their timer and their output."""

import argparse
import gc
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cogloop.apps.terminal import say_json, say_table, warn
from cogloop.errors import CogloopError, InputError


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least CPU time of several tries, which other load on the machine disturbs least."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def in_turns(sides: Mapping[str, Callable[[], Callable[[], object]]], rounds: int) -> dict[str, float]:
    """Each side's least CPU time. They take turns, so that a busy spell of the machine falls on all.

    A side is called to set its work up, which is not timed, and returns that work.
    """
    times: dict[str, list[float]] = {name: [] for name in sides}
    for name in [*sides] * rounds:
        work = sides[name]()
        gc.collect()  # so that none pays for another's garbage
        times[name].append(cpu_seconds(work, repeats=1))
    return {name: min(tries) for name, tries in times.items()}


def main(measure: Callable[..., Mapping[str, Any]], parser: argparse.ArgumentParser) -> None:
    """Call `measure` with the parsed options, and print its figures as tables or, with --json, one object."""
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = vars(parser.parse_args())
    as_json = options.pop("json")
    try:
        figures = measure(**options)
    except (CogloopError, OSError) as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError | FileNotFoundError) else 1)
    except ModuleNotFoundError as error:
        warn(f"Error: this benchmark needs {error.name}. Run: make setup-all")
        sys.exit(1)
    if as_json:
        say_json(figures)
        return
    tables = {name: rows for name, rows in figures.items() if _is_table(rows)}
    for name, rows in tables.items():
        say_table(list(rows[0]), [[_cell(value) for value in row.values()] for row in rows], name)
    say_table(["figure", "value"], _flat({k: v for k, v in figures.items() if k not in tables}))


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Mapping)


def _flat(figures: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in figures.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", _cell(value)


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return value
