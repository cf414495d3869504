"""Two results of playing scenarios, side by side."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from cogloop.errors import InputError
from cogloop.lab.scenarios.play import ScenarioResult
from cogloop.text.encoding import json_lines

Change = Literal["regressed", "missing", "improved", "new", "slower", "faster", "other path", "same"]


class Contrast(BaseModel):
    scenario: str
    change: Change
    before: ScenarioResult | None
    after: ScenarioResult | None


def read_results(path: Path) -> dict[str, ScenarioResult]:
    """What `cogloop run --json` printed, in UTF-8 or, as PowerShell redirects it, UTF-16."""
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    results = {}
    for place, record in json_lines(raw, path):
        try:
            result = ScenarioResult.model_validate(record)
        except ValidationError:
            raise InputError(f"{place}: this is not a result of `cogloop run --json`.") from None
        results[result.scenario] = result
    if not results:
        raise InputError(f"{path} holds no results. Make it with: cogloop run --json > {path.name}")
    return results


def compare(before: dict[str, ScenarioResult], after: dict[str, ScenarioResult]) -> list[Contrast]:
    pairs = {name: (before.get(name), after.get(name)) for name in before | after}
    return [
        Contrast(scenario=name, change=_change(a, b), before=a, after=b) for name, (a, b) in pairs.items()
    ]


def _change(before: ScenarioResult | None, after: ScenarioResult | None) -> Change:
    if before is None or after is None:
        return "new" if before is None else "missing"
    if (after.passed, after.correct) != (before.passed, before.correct):
        return "regressed" if (after.passed, after.correct) < (before.passed, before.correct) else "improved"
    if (after.model_calls, after.ticks) != (before.model_calls, before.ticks):
        return "slower" if (after.model_calls, after.ticks) > (before.model_calls, before.ticks) else "faster"
    return "same" if (after.path, after.skills) == (before.path, before.skills) else "other path"
