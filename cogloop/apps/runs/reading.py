"""Reading a journal with none of the skills or classes of the agent that wrote it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from cogloop.cognition.outcome import outcome_of
from cogloop.cognition.run import Run
from cogloop.office.entities import Entity
from cogloop.store.clock import SimulatedClock
from cogloop.store.codec import register
from cogloop.store.journal import Event, Journal

# A person then shows by name, and not as a dict of fields, though no assistant has been made.
for _kind in Entity.__subclasses__():
    register(_kind)


def folded(events: Sequence[Event]) -> Run:
    """A run to look at, never to advance."""
    return Run(events[0].run, SimulatedClock(), events=events)


def newest_first(journal: Journal) -> Iterator[Run]:
    return (folded(journal.events(run)) for run in reversed(journal.runs()))


def overview(run: Run) -> dict[str, Any]:
    """The object that `cogloop ask --json` prints, with what was asked, when, and what the run waits for."""
    question = None
    if run.question:
        asked = next(e for e in reversed(run.events) if e.data.get("question") is run.question)
        question = {**vars(run.question), "tick": asked.tick}
    return outcome_of(run).summary() | {
        "request": run.request,
        "started": datetime.fromtimestamp(run.events[0].at, UTC),
        "question": question,
        "parent": next((e.data["parent"] for e in reversed(run.events) if e.kind == "forked"), None),
    }


def own_events(events: Sequence[Event]) -> Sequence[Event]:
    """Without the past that a fork shares with its parent."""
    forks = [index for index, event in enumerate(events) if event.kind == "forked"]
    return events[forks[-1] :] if forks else events
