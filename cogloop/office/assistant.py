"""An agent that works as the office assistant of one workspace."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from cogloop.cognition.agent import Agent
from cogloop.cognition.events import Called, Returned, RunEvent
from cogloop.cognition.runtime import Approve
from cogloop.memory import Memory
from cogloop.memory.cues import Scope
from cogloop.memory.vectors import Progress as EmbeddingProgress
from cogloop.office.workspace import Progress, Workspace
from cogloop.store.address import HomeAddress
from cogloop.store.database import Database


def assistant(
    workspace: str | Path | Workspace,
    *,
    home: str | HomeAddress | None = None,
    now: datetime | None = None,
    approve: Approve | None = None,
    models: Sequence[Any] = (),
    progress: Progress | None = None,
    **options: Any,
) -> Agent:
    """Import what has changed in a folder of mail, calendars, contacts and documents, and return its assistant.

    Its clock is in the user's own zone, and starts at `now` if that is given. `progress` is told the bytes
    read, the bytes in all and the current file. A `Workspace` that is already refreshed brings its own home and
    clock, and is embedded when a question first needs that. Other `options` are those of `Agent`.
    """
    from cogloop.office.day import Day
    from cogloop.office.domain import office_domain
    from cogloop.office.skills import Office

    is_folder = not isinstance(workspace, Workspace)
    if not isinstance(workspace, Workspace):
        workspace = Workspace(workspace, Database(home), now)
        workspace.refresh(progress)
    memory = options.pop("memory", None) or Memory(workspace.database, clock=workspace.clock)
    if is_folder:
        embed_files(workspace, memory)
    office = Office(workspace, memory)
    day = Day(office)
    agent = Agent(
        domains=[office_domain(office, day)], memory=memory, approve=approve, models=models, **options
    )
    day.action_log.agent = agent
    agent.subscribe(partial(_note_arrival, agent, workspace))
    if agent.models:
        from cogloop.cognition.consulting.writing import Writer

        office.records.writer = Writer(agent.models, workspace.database.home)
    return agent


def embed_files(workspace: Workspace, memory: Memory, progress: EmbeddingProgress | None = None) -> None:
    """Finish indexing all that may answer a question. If nothing is new, no model is loaded."""
    from cogloop.office.answers.records import MATERIAL

    memory.retrieval.embed(Scope(MATERIAL, workspace.id), progress)


def _note_arrival(agent: Agent, workspace: Workspace, event: RunEvent) -> None:
    """If the user says that a mail whose delivery was cut off has arrived, no skill is called. So tell the outbox."""
    from cogloop.office.outbox import Outbox

    if isinstance(event, Returned) and event.skill == "send_mail" and event.recovered and event.happened:
        calls = [e for e in agent.outcome(event.run).trace if isinstance(e, Called) and e.path == event.path]
        Outbox(workspace).arrived(calls[-1].key)
