"""Reading a journal with none of the skills or classes of the agent that wrote it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from cogloop.cognition.events import Forked
from cogloop.cognition.outcome import outcome_of
from cogloop.cognition.queue import awaited
from cogloop.cognition.run import Run
from cogloop.office.entities import FrozenModel
from cogloop.store.clock import SimulatedClock
from cogloop.store.codec import register
from cogloop.store.jobs import Jobs
from cogloop.store.journal import Journal, JournalEntry


def _register_below(base: type[FrozenModel]) -> None:
    for kind in base.__subclasses__():
        register(kind)
        _register_below(kind)


# A person then shows by name, and not as a dict of fields, though no assistant has been made.
_register_below(FrozenModel)


def folded(events: Sequence[JournalEntry]) -> Run:
    """A run to look at, never to advance."""
    return Run(events[0].run, SimulatedClock(), events=events)


def newest_first(journal: Journal, status: str | None = None) -> Iterator[Run]:
    """With a `status`, those that may have it."""
    return (folded(journal.events(run)) for run in journal.newest(journalled(status)))


def journalled(status: str | None) -> str | None:
    """What the journal has as the status of a run that is shown so."""
    return "paused" if status in ("queued", "running") else status


def overview(run: Run, jobs: Jobs | None = None) -> dict[str, Any]:
    """The object that `cogloop ask --json` prints, with what was asked, when, and what the run waits for.

    With the home's `jobs`, a paused run that is in the hands of workers shows as queued or running.
    """
    summary = outcome_of(run).summary()
    if jobs and run.queued and summary["status"] == "paused":
        summary["status"] = jobs.activity(run.id) or "paused"
    asked = run.asked
    question = asked and {name: getattr(asked.question, name) for name in ("text", "kind", "options")}
    forks = list(run.all(Forked))
    return summary | {
        "request": run.request,
        "started": datetime.fromtimestamp(run.events[0].at, UTC),
        "question": question and asked and {**question, "tick": asked.tick},
        "expires": asked and run.expires and datetime.fromtimestamp(run.expires, UTC),
        "parent": forks[-1].parent if forks else None,
        "agent": run.queued and run.queued.to,
        "awaits": awaited(run),
    }


def own_events(events: Sequence[JournalEntry]) -> Sequence[JournalEntry]:
    """Without the past that a fork shares with its parent."""
    forks = [index for index, event in enumerate(events) if event.kind == "forked"]
    return events[forks[-1] :] if forks else events
