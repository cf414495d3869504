"""`cogloop run`: play scenarios."""

import sys
from itertools import groupby
from pathlib import Path

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, say_table

SHOWN = 8


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--seeds", type=click.IntRange(min=1), help="How many seeds; by default the scenario's own, or 5."
)
@click.option(
    "--without",
    multiple=True,
    type=click.Choice(
        ["learning", "utilities", "habits", "replanning", "memory", "episodes", "facts", "working_memory"]
    ),
    help="Turn a mechanism off.",
)
@common_options
def command(common: Common, paths: tuple[Path, ...], seeds: int | None, without: tuple[str, ...]) -> None:
    """Play the scenarios in these files and folders, or the bundled ones. Exits with 1 if any fails.

    Each seed gets a new agent, on the scenario's own clock; your home is not touched.
    """
    from cogloop.lab.scenarios.play import play, read_all

    results = []
    for name, scenario in read_all(paths).items():
        results.append(play(name, scenario, seeds, without=without, models=common.models))
        if common.json:
            say_json(results[-1])
    failed = [result for result in results if not result.passed]
    if not common.json:
        rows = [
            (
                r.scenario,
                f"{'ok' if r.passed else 'FAIL'} {r.correct * 100:.4g}%",
                f"{r.ticks:.3g}",
                f"{r.model_calls:.3g}",
                _chain(r.path),
                _chain(r.skills),
            )
            for r in results
        ]
        say_table(["scenario", "correct", "ticks", "model calls", "decision path", "skills"], rows)
        for result in failed:
            say("\n  ".join([result.scenario, *result.problems[:SHOWN]]))
        say(f"{len(results) - len(failed)} of {len(results)} scenarios passed.")
    sys.exit(1 if failed else 0)


def _chain(names: list[str]) -> str:
    counted = [(name, len(list(repeats))) for name, repeats in groupby(names)]
    parts = [name if count == 1 else f"{name} ×{count}" for name, count in counted]
    return " → ".join(parts if len(parts) <= SHOWN else [*parts[: SHOWN - 2], "…", parts[-1]])
