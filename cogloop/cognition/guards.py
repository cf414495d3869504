"""Every run ends: each guard gives the reason to stop."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any

from cogloop.cognition.goals import Pursuit
from cogloop.cognition.notes import ModelCalled
from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.models.calls import arguments_of
from cogloop.skills.plan import Plan
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import same

TICKS = 1000


@dataclass(frozen=True)
class Limits:
    ticks: int | None = None
    """Unless it is set: 1,000, and one for each step of the longest plan that a search has found."""
    seconds: float | None = None
    """On the agent's clock, each time that a run starts or resumes."""
    fruitless: int = 5
    """Setbacks in a row, for one root goal, with nothing new found between them."""
    repeats: int = 3
    """How often one skill may fail, a success add nothing, or a state come round again."""
    concurrency: int = 8
    working_memory: int = 7
    model_calls: int = 50
    """For planning one run."""
    tokens: int = 2_000_000
    """In and out, over all the model calls of one run."""
    waiting: float | None = None
    """Seconds for which a question waits for its answer. After that, the run is cancelled."""
    states: int = 50_000
    """That one search may judge."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            unset = value is None and name in ("ticks", "seconds", "waiting")
            if not (unset or (isinstance(value, Real) and float(value) > 0)):
                raise InputError(f"The limit {name} must be a number above zero, not {value!r}.")


def spent(run: Run, limits: Limits, started: float) -> str | None:
    """The guard on the run as a whole."""
    if run.tick >= (limits.ticks or TICKS + run.longest_plan):
        return "budget"
    return "time" if limits.seconds is not None and run.clock.time() - started >= limits.seconds else None


def model_spent(run: Run, pursuit: Pursuit, limits: Limits) -> str | None:
    """The guard that forbids asking a model again."""
    calls = list(run.all(ModelCalled))
    if len(calls) >= limits.model_calls:
        return "model calls"
    if sum(call.prompt_tokens + call.output_tokens for call in calls) >= limits.tokens:
        return "tokens"
    failed = idle = 0
    seen: list[tuple[str, Any, Any]] = []
    for past in pursuit.rounds:
        made = [
            (call.name, arguments_of(call), (past.results or {}).get(call.id)) for call in past.message.calls
        ]
        idle = idle + 1 if all(any(same(each, earlier) for earlier in seen) for each in made) else 0
        failed = failed + 1 if past.has_failed else 0
        seen += made
    return "nothing new" if idle >= limits.repeats else "fruitless" if failed >= limits.fruitless else None


def stuck(pursuit: Pursuit, limits: Limits) -> Iterator[str]:
    """The guards that forbid planning for a goal again."""
    if pursuit.root.fruitless >= limits.fruitless:
        yield "fruitless"
    if pursuit.revisits >= limits.repeats:
        yield "oscillation"
    for other in pursuit.parent.lineage() if pursuit.parent else ():
        if same(other.goal, pursuit.goal) and same(other.names, pursuit.names):
            yield "oscillation"


def ruled_out(plan: Plan, skills: Iterable[Skill], pursuit: Pursuit, limits: Limits) -> Iterator[str]:
    """The guards against a path that has failed already."""
    names = {skill.name for skill in skills}
    causes = [setback.cause for tried, setback in pursuit.setbacks if same(tried, plan)]
    if causes.count("unverified") >= limits.repeats or any(
        pursuit.idle.get(n, 0) >= limits.repeats for n in names
    ):
        yield "nothing new"
    if (
        "declined" in causes
        or "fault" in causes
        or any(
            setback.cause in ("unsafe", "unmet") and setback.skill in names for _, setback in pursuit.setbacks
        )
        or any(pursuit.strikes.get(name, 0) >= limits.repeats for name in names)
    ):
        yield "failed path"
