"""`cogloop compare`: two scenario results side by side."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, say_table


@click.command()
@click.argument("before", type=click.Path(path_type=Path))
@click.argument("after", type=click.Path(path_type=Path))
@common_options
def command(common: Common, before: Path, after: Path) -> None:
    """Show what changed between two outputs of `cogloop run --json`, regressions first."""
    from cogloop.lab.scenarios.compare import compare, read_results

    comparisons = compare(read_results(before), read_results(after))
    comparisons.sort(key=lambda row: (row.change != "regressed", row.change == "same"))
    if common.json:
        for comparison in comparisons:
            say_json(comparison)
        return

    def both(row: Any, field: str, form: str) -> str:
        return " → ".join(
            "–" if side is None else format(getattr(side, field), form) for side in (row.before, row.after)
        )

    say_table(
        ["scenario", "change", "correct", "ticks", "model calls"],
        [
            (
                r.scenario,
                r.change,
                both(r, "correct", ".1%"),
                both(r, "ticks", ".3g"),
                both(r, "model_calls", ".3g"),
            )
            for r in comparisons
        ],
    )
    say(
        ", ".join(f"{count} {change}" for change, count in Counter(row.change for row in comparisons).items())
        + "."
    )
