"""Reading a journal with none of the skills or classes of the agent that wrote it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel

from cogloop.cognition.goals import Goal
from cogloop.cognition.outcome import outcome_of
from cogloop.cognition.run import Run
from cogloop.office.entities import Entity
from cogloop.store.clock import SimulatedClock
from cogloop.store.codec import register
from cogloop.store.journal import Event, Journal

# A person then shows by name, and not as a dict of fields, though no assistant has been made.
for _kind in Entity.__subclasses__():
    register(_kind)


class State(BaseModel):
    """Stands for a workflow's state whose class is not imported."""

    def __repr__(self) -> str:
        return repr(vars(self))


def folded(events: Sequence[Event]) -> Run:
    """A run to look at, never to advance."""
    return Run(events[0].run, SimulatedClock(), events=map(_with_states, events))


def _with_states(event: Event) -> Event:
    if event.kind != "appraisal":
        return event
    return event._replace(data={**event.data, "goals": [_with_state(goal) for goal in event.data["goals"]]})


def _with_state(goal: Goal) -> Goal:
    if not isinstance(goal.state, dict):
        return goal
    state = State()
    vars(state).update(goal.state)
    return replace(goal, state=state)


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
