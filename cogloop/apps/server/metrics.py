"""What the server has done since it started, in Prometheus' text format."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from cogloop.apps.runs.tally import Tally
from cogloop.cognition.events import RunEvent
from cogloop.store.jobs import QueueFigures

RECENT_CALLS = 1000

Sample = tuple[Mapping[str, object], float | None]


class Metrics:
    def __init__(self) -> None:
        self.responses: Counter[int] = Counter()
        self._outcomes: Counter[str] = Counter()
        self._tally = Tally(RECENT_CALLS)
        self._lock = threading.Lock()

    def __call__(self, event: RunEvent) -> None:
        with self._lock:
            self._tally(event)
            if event.kind == "outcome":
                self._outcomes[event.data["status"]] += 1

    def text(self, running: int, queue: QueueFigures | None = None) -> str:
        with self._lock:
            skills, models, outcomes = self._tally.skills(), self._tally.models(), dict(self._outcomes)
        families: dict[str, Iterable[Sample]] = {
            "http_responses_total": (({"code": code}, n) for code, n in self.responses.items()),
            "runs_running": [({}, running)],
            "run_outcomes_total": (({"status": status}, n) for status, n in outcomes.items()),
            "skill_calls_total": (({"skill": row["skill"]}, row["calls"]) for row in skills),
            "skill_failures_total": (({"skill": row["skill"]}, row["failures"]) for row in skills),
            "skill_p50_seconds": (({"skill": row["skill"]}, row["p50"]) for row in skills),
            "skill_p95_seconds": (({"skill": row["skill"]}, row["p95"]) for row in skills),
            "skill_p99_seconds": (({"skill": row["skill"]}, row["p99"]) for row in skills),
            "model_calls_total": (({"model": row["model"]}, row["calls"]) for row in models),
            "model_tokens_total": (
                ({"model": row["model"], "kind": kind}, row[f"{kind}_tokens"])
                for row in models
                for kind in ("prompt", "output")
            ),
        }
        if queue is not None:
            families["workers"] = [({}, queue.workers)]
            families["queue_runs"] = (
                ({"agent": backlog.agent, "state": state}, getattr(backlog, state))
                for backlog in queue.agents
                for state in ("running", "queued", "delayed")
            )
            families["queue_longest_wait_seconds"] = (
                ({"agent": each.agent}, each.longest_wait) for each in queue.agents
            )
        return "".join(line for name, samples in families.items() for line in _family(name, samples))


def _family(name: str, samples: Iterable[Sample]) -> Iterator[str]:
    yield f"# TYPE cogloop_{name} {'counter' if name.endswith('_total') else 'gauge'}\n"
    for labels, value in samples:
        pairs = ",".join(f'{label}="{_escaped(str(text))}"' for label, text in labels.items())
        if value is not None:
            yield f"cogloop_{name}{{{pairs}}} {value}\n" if pairs else f"cogloop_{name} {value}\n"


def _escaped(text: str) -> str:
    return text.replace("\\", r"\\").replace('"', r"\"").replace("\n", r"\n")
