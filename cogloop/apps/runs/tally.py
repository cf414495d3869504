"""How often each skill works, how long it takes, and what the models have cost."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Collection
from typing import Any

from cogloop.skills.setback import FAULTS
from cogloop.store.journal import JournalEntry


def fault_of(result: JournalEntry) -> str | None:
    cause = getattr(result.data.get("problem"), "cause", None)
    return cause if cause in FAULTS else None


def percentile(values: Collection[float], share: float) -> float | None:
    """By nearest rank, so that it is always a value that occurred."""
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else None


class Tally:
    """Call it with each event. With a `window`, percentiles are of that many latest calls of a skill."""

    def __init__(self, window: int | None = None) -> None:
        self._endings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._seconds: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=window))
        self._models: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def __call__(self, event: JournalEntry) -> None:
        data = event.data
        if event.kind == "result":
            ending = "succeeded" if "problem" not in data else "failed" if fault_of(event) else "neither"
            self._endings[data["skill"]][ending] += 1
            if "seconds" in data:
                self._seconds[data["skill"]].append(data["seconds"])
        elif event.kind == "model":
            used = self._models[str(data.get("model", ""))]
            used.update(calls=1, cached=int(bool(data.get("cached"))))
            for name in ("prompt_tokens", "output_tokens"):
                used[name] += data[name] if isinstance(data.get(name), int) else 0

    def skills(self) -> list[dict[str, Any]]:
        rows = []
        for skill, endings in sorted(self._endings.items(), key=lambda item: (-item[1].total(), item[0])):
            judged = endings["succeeded"] + endings["failed"]
            rows.append(
                {
                    "skill": skill,
                    "calls": endings.total(),
                    "failures": endings["failed"],
                    "success_rate": endings["succeeded"] / judged if judged else None,
                    "p50": percentile(self._seconds[skill], 0.5),
                    "p95": percentile(self._seconds[skill], 0.95),
                    "p99": percentile(self._seconds[skill], 0.99),
                }
            )
        return rows

    def models(self) -> list[dict[str, Any]]:
        return [{"model": model, **used} for model, used in sorted(self._models.items())]
