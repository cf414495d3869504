"""What a scenario file may hold."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from cogloop.cognition.goals import Need
from cogloop.cognition.guards import Limits
from cogloop.cognition.outcome import Status
from cogloop.errors import InputError
from cogloop.text.declarations import Location, Misdeclared, read_declaration

PLAIN_TYPES = {"int": int, "float": float, "str": str, "bool": bool, "any": Any}
YEAR = 365 * 86400


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Words = Annotated[list[str], BeforeValidator(_listed)]
Seconds = Annotated[float, Field(ge=0, le=100 * YEAR)]


class ScenarioPart(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class StepSpec(ScenarioPart):
    """A call, a sub-goal or a question. A bare name is a call."""

    call: str = ""
    arguments: dict[str, Any] = Field({}, alias="with")
    achieve: str = ""
    ways: list["Way"] = []
    ask: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"call": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(map(bool, (self.call, self.achieve, self.ask))) != 1:
            raise ValueError("a step has exactly one of call, achieve and ask")
        return self


Way = Annotated[list[StepSpec], BeforeValidator(_listed), Field(min_length=1)]


class SkillSpec(ScenarioPart):
    description: str = ""
    examples: Words = []
    takes: dict[str, str] = {}
    type: str = "any"
    returns: Any = None
    steps: list[StepSpec] = []
    needs: Words = []
    gives: Words = []
    removes: Words = []
    when: dict[str, Any] = {}
    works_if: dict[str, Any] = {}
    sets: dict[str, Any] = {}
    expect: Any = None
    fails: float = Field(0, ge=0, le=1)
    fails_first: int = Field(0, ge=0)
    error: Literal["error", "retryable", "changed", "declined"] = "error"
    lost: Words = []
    found: Words = []
    seconds: Seconds = 1.0
    cost: float = Field(1, ge=0)
    effect: bool = False
    retries: int = Field(0, ge=0, le=20)
    timeout: float | None = Field(None, gt=0)

    @model_validator(mode="after")
    def _repeats_no_effect(self) -> Self:
        if self.effect and self.retries:
            raise Misdeclared("an effect cannot have retries", "retries")
        return self


class GoalSpec(ScenarioPart):
    goal: str = Field(pattern=r"\S")
    ways: list[Way] = []
    conditions: Words = []
    given: Words = []
    result: Any = None
    name: str = ""
    after: Words = []
    conflicts: Words = []
    priority: float = 0
    urgent: bool = False
    deadline: datetime | None = None
    context: str = ""


class RuleSpec(ScenarioPart):
    event: str
    data: dict[str, Any] = {}
    need: Need = "task"
    goals: list[GoalSpec]


class Input(ScenarioPart):
    say: str | None = Field(None, pattern=r"\S")
    goals: list[GoalSpec] = []
    event: str = ""
    data: dict[str, Any] = {}
    world: dict[str, Any] = {}

    @property
    def requests(self) -> int:
        return sum(map(bool, (self.say, self.goals, self.event)))


class Interruption(Input):
    after: Seconds


class Expectation(ScenarioPart):
    status: Status = "done"
    value: Any = None
    reply_has: Words = []
    reply_lacks: Words = []
    skills: Words | None = None
    uses: Words = []
    avoids: Words = []
    effects: int | None = None
    path: Words | None = None
    most_ticks: int | None = None
    model_calls: int | None = None
    world: dict[str, Any] = {}


class ScenarioTurn(Input):
    wait: Seconds = 0
    repeat: int = Field(1, ge=1, le=10_000)
    meanwhile: list[Interruption] = []
    expect: Expectation | None = None

    @model_validator(mode="after")
    def _has_one_request(self) -> Self:
        if self.requests != 1:
            raise ValueError("a turn has exactly one of say, goals and event")
        if self.say and self.meanwhile:
            raise Misdeclared("only a turn with goals or an event can be interrupted", "meanwhile")
        return self


class FactSpec(ScenarioPart):
    subject: str
    relation: str
    value: str


class EpisodeSpec(ScenarioPart):
    """A note; or, with `steps`, a goal that was pursued that way."""

    text: str = Field(pattern=r"\S")
    steps: list[StepSpec] = []
    status: Literal["done", "failed"] = "done"


class EvidenceSpec(ScenarioPart):
    skill: str
    context: str = ""
    successes: int = Field(0, ge=0, le=10_000)
    failures: int = Field(0, ge=0, le=10_000)


class Memories(ScenarioPart):
    facts: list[FactSpec] = []
    episodes: list[EpisodeSpec] = []
    evidence: list[EvidenceSpec] = []


class Scenario(ScenarioPart):
    about: str = ""
    topic: str = ""
    now: datetime = datetime(2026, 1, 5, 9, tzinfo=UTC)
    workspace: Path | None = None
    world: dict[str, Any] = {}
    types: dict[str, dict[str, str]] = {}
    skills: dict[str, SkillSpec] = {}
    rules: list[RuleSpec] = []
    memories: Memories = Memories()
    limits: dict[str, float] = {}
    approve: bool | Literal["ask"] = True
    seeds: int | None = Field(None, ge=1, le=100_000)
    pass_rate: float = Field(1, gt=0, le=1)
    turns: list[ScenarioTurn] = Field(min_length=1)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if not any(turn.expect for turn in self.turns):
            raise Misdeclared("no turn has `expect`, so the scenario could not fail", "turns")
        if not 1971 <= self.now.year <= 9000:
            raise Misdeclared("the year must be between 1971 and 9000", "now")
        for name, value in self.limits.items():
            if name not in vars(Limits()) or not 0 < value < 1e9:
                raise Misdeclared(
                    f"a limit is one of {', '.join(vars(Limits()))}, above zero", "limits", name
                )
        self._check_types()
        for location, part in _parts(self, ()):
            for field, name in _skills_named(part) if self.workspace is None else ():
                if name not in self.skills:
                    raise Misdeclared(f"there is no skill {name!r}", *location, field)
        return self

    def _check_types(self) -> None:
        uses: list[tuple[str, Location, bool]] = []
        for name, fields in self.types.items():
            uses += [(kind, ("types", name, field), False) for field, kind in fields.items()]
        for name, skill in self.skills.items():
            uses += [(kind, ("skills", name, "takes", field), True) for field, kind in skill.takes.items()]
            uses.append((skill.type, ("skills", name, "type"), True))
        for kind, location, may_be_own in uses:
            if kind not in PLAIN_TYPES and not (may_be_own and kind in self.types):
                raise Misdeclared(f"there is no type {kind!r} here", *location)


def read_scenario(path: Path) -> Scenario:
    scenario = read_declaration(path, Scenario)
    if scenario.workspace is not None:
        scenario.workspace = path.parent / scenario.workspace
        if not scenario.workspace.is_dir():
            raise InputError(f"{path}, field workspace: {scenario.workspace} is not a folder.")
    return scenario


def _parts(value: Any, location: Location) -> Iterator[tuple[Location, ScenarioPart]]:
    if isinstance(value, ScenarioPart):
        yield location, value
    entries = value if isinstance(value, ScenarioPart) else value.items() if isinstance(value, dict) else ()
    for key, item in enumerate(value) if isinstance(value, list) else entries:
        yield from _parts(item, (*location, key))


def _skills_named(part: ScenarioPart) -> list[tuple[str, str]]:
    if isinstance(part, StepSpec) and part.call:
        return [("call", part.call)]
    if isinstance(part, EvidenceSpec):
        return [("skill", part.skill)]
    if isinstance(part, Expectation):
        return [
            (field, name) for field in ("skills", "uses", "avoids") for name in getattr(part, field) or ()
        ]
    return []
