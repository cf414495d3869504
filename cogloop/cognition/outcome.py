"""What a run came to."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from cogloop.cognition.events import Awaiting, Called, Stalled
from cogloop.cognition.phrases import phrase
from cogloop.cognition.run import Run
from cogloop.cognition.trace import Trace
from cogloop.skills.signals import Question
from cogloop.text.display import RowTable, Tabular

Status = Literal["done", "asked", "declined", "failed", "cancelled", "paused", "waiting"]
ENDED = ("done", "declined", "failed", "cancelled")


@dataclass(frozen=True)
class Effect:
    skill: str
    arguments: dict[str, Any]
    result: Any

    def summary(self) -> dict[str, Any]:
        """A result with a `type` field describes the effect itself."""
        if isinstance(self.result, BaseModel) and "type" in type(self.result).model_fields:
            return self.result.model_dump(mode="json")
        if isinstance(self.result, dict) and "type" in self.result:
            return self.result
        return {"type": self.skill, "arguments": self.arguments}


@dataclass(frozen=True, repr=False)
class Outcome(Tabular):
    """`paused` is a run that was stepped, forked, rolled back or cut off, and can be resumed.

    So is one that workers have yet to finish. One that is `waiting` has given a goal to another agent.
    """

    run: str
    status: Status
    value: Any
    """Of the one root goal; of several, the list of their values."""
    reply: str
    question: Question | None
    sources: list[str]
    effects: list[Effect]
    ticks: int
    trace: Trace

    @property
    def skills(self) -> list[str]:
        return [event.skill for event in self.trace if isinstance(event, Called)]

    @property
    def model_calls(self) -> int:
        return sum(event.kind == "model" for event in self.trace)

    def summary(self) -> dict[str, Any]:
        """The object that `cogloop ask --json` prints."""
        return {
            "run": self.run,
            "status": self.status,
            "reply": self.reply,
            "sources": self.sources,
            "effects": [effect.summary() for effect in self.effects],
            "ticks": self.ticks,
            "skills": self.skills,
            "model_calls": self.model_calls,
        }

    def table(self) -> RowTable:
        return RowTable(self.trace.table().rows, f"{self.status}: {self.reply}")

    def __repr__(self) -> str:
        return (
            f"Outcome(run={self.run!r}, status={self.status!r}, value={self.value!r}, reply={self.reply!r})"
        )


def status_of(run: Run) -> Status:
    if run.asked:
        return "asked"
    if run.open or run.inbox or run.rolling_back_to is not None:
        return "waiting" if type(run.latest) is Awaiting else "paused"
    if run.cancelled:
        return "cancelled"
    statuses = {pursuit.status for pursuit in run.goals if pursuit.parent is None}
    if run.unheard or "failed" in statuses:
        return "failed"
    return "declined" if not statuses or "declined" in statuses else "done"


def outcome_of(run: Run, told: Container[int] = (), reported: int = 0) -> Outcome:
    """`told` goals and the first `reported` effects are left out, as an earlier turn of a dialogue had them."""
    roots = [pursuit for pursuit in run.goals if pursuit.parent is None]
    news = [pursuit for pursuit in roots if pursuit.number not in told]
    replies = [pursuit.reply for pursuit in news if pursuit.reply]
    status = status_of(run)
    if run.question:
        replies += filter(None, (run.done_so_far(pursuit, reported) for pursuit in run.open))
        replies.append(run.question.text)
    elif status == "paused":
        if isinstance(last := run.latest, Stalled):
            replies.append(phrase(run.language, "stalled", reason=last.reason, run=run.id))
    elif isinstance(last := run.latest, Awaiting):
        replies.append(phrase(run.language, "awaiting", agent=last.to, run=last.key))
    elif run.cancelled:
        replies.append(run.cancelled.reply)
    elif run.unheard:
        replies.append(phrase(run.language, "unheard", why=phrase(run.language, run.unheard)))
    elif not roots:
        replies = [phrase(run.language, "forgotten" if run.forgotten else "nothing to do")]
    if run.compensated:
        replies.append(run.compensated.reply)
    values = [pursuit.value for pursuit in roots]
    return Outcome(
        run.id,
        status,
        values[0] if len(values) == 1 else values or None,
        "\n".join(replies),
        run.question,
        list(dict.fromkeys(source for pursuit in news for source in pursuit.sources)),
        [Effect(step.skill, step.arguments, step.result) for step in run.effects[reported:]],
        run.tick,
        Trace(run.events),
    )
