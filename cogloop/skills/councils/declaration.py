"""The fields of a council's YAML file."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, model_validator

from cogloop.errors import InputError
from cogloop.skills.councils.cases import fields_of, text_of
from cogloop.skills.councils.members import TIMEOUT
from cogloop.skills.councils.votes import label_of
from cogloop.skills.operators import OPERATORS
from cogloop.skills.typecheck import checker
from cogloop.text.declarations import Misdeclared
from cogloop.text.terms import indexed, terms

Label = Annotated[str, BeforeValidator(label_of), Field(min_length=1)]
Share = Annotated[float, Field(ge=0, le=1)]

SOURCES = ("verdict", "function", "prompt", "agent", "council")
DECIDERS = ("weighted", "majority", "learned", "chair", "synthesis")
_COMPARISONS = {"above": "gt", "below": "lt", "at_least": "ge", "at_most": "le"}
_as_truth, _as_number = checker(bool), checker(FiniteFloat)


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Condition(Strict):
    """Every test that is given must hold, of the case or of one `field` of it."""

    field: str | None = None
    words: list[Annotated[str, BeforeValidator(label_of)]] = []
    equals: Any = None
    above: float | None = None
    below: float | None = None
    at_least: float | None = None
    at_most: float | None = None

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not self.model_fields_set - {"field"}:
            raise Misdeclared(f"give one of words, equals, {', '.join(_COMPARISONS)}")
        if not all(map(terms, self.words)):
            raise Misdeclared("each of these must hold a word", "words")
        return self

    def __call__(self, case: Any) -> bool:
        if self.field is not None and self.field not in fields_of(case):
            raise InputError(f"the case has no field {self.field}")
        return all(self._tests(case if self.field is None else fields_of(case)[self.field]))

    def _tests(self, value: Any) -> Iterator[bool]:
        if "words" in self.model_fields_set:
            said = f" {indexed(_wording(value))} "
            yield any(f" {' '.join(terms(phrase))} " in said for phrase in self.words)
        if "equals" in self.model_fields_set:
            yield _equal(value, self.equals)
        for name, operator in _COMPARISONS.items():
            if (bound := getattr(self, name)) is not None:
                yield OPERATORS[operator](_as_number(value), bound)


def _wording(value: Any) -> str:
    """Of a record, the values and not the names of its fields."""
    fields = fields_of(value)
    return " . ".join(map(_wording, fields.values())) if fields else text_of(value)


def _equal(value: Any, wanted: Any) -> bool:
    """A cell of a table is text, whatever it stands for. One that cannot be read fails the member."""
    if wanted in ("yes", "no"):
        wanted = wanted == "yes"
    if isinstance(wanted, bool | int | float):
        return bool((_as_truth if isinstance(wanted, bool) else _as_number)(value) == wanted)
    if isinstance(value, date):
        value = value.isoformat()
    return bool(OPERATORS["eq"](value, wanted))


class VoteSource(Strict):
    """What gives a vote."""

    verdict: Label | None = None
    confidence: Share = 1.0
    reason: str = ""
    function: str | None = None
    prompt: str | None = None
    agent: str | None = None
    council: str | None = None

    @property
    def kind(self) -> str | None:
        return next((name for name in SOURCES if getattr(self, name) is not None), None)

    @property
    def complete(self) -> bool:
        return self.kind is not None

    @model_validator(mode="after")
    def _is_one(self) -> Self:
        if sum(getattr(self, name) is not None for name in SOURCES) > 1 or not self.complete:
            raise Misdeclared(f"give one of {', '.join(SOURCES)}")
        if self.verdict is None and (idle := self.model_fields_set & {"confidence", "reason"}):
            raise Misdeclared("this goes with a verdict", min(idle))
        return self


class RuleDeclaration(VoteSource):
    when: Condition


class MemberDeclaration(VoteSource):
    name: Label
    rules: list[RuleDeclaration] = []
    skills: list[VoteSource] = []
    threshold: Share = 0.7
    weight: float = Field(1.0, ge=0, allow_inf_nan=False)
    timeout: float = Field(TIMEOUT, gt=0, le=86_400)

    @property
    def complete(self) -> bool:
        return bool(self.kind or self.rules or self.skills)


class Panel(Strict):
    members: list[MemberDeclaration] = []
    decider: str = "weighted"
    instructions: str = ""
    vetoes: dict[Label, Label] = {}

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.decider not in DECIDERS and ":" not in self.decider:
            raise Misdeclared(f"a decider is one of {', '.join(DECIDERS)}, or FILE.py:NAME", "decider")
        if self.instructions and self.decider not in ("chair", "synthesis"):
            raise Misdeclared("only a chair takes instructions, or a synthesis", "instructions")
        for holder in self.vetoes.keys() - {member.name for member in self.members}:
            raise Misdeclared("there is no such member", "vetoes", holder)
        return self

    def verdicts(self) -> Iterator[tuple[str | None, tuple[str | int, ...]]]:
        """Each label that is written here, and where."""
        yield from ((verdict, ("vetoes", holder)) for holder, verdict in self.vetoes.items())
        for place, member in enumerate(self.members):
            yield member.verdict, ("members", place, "verdict")
            for number, rule in enumerate(member.rules):
                yield rule.verdict, ("members", place, "rules", number, "verdict")


class StageDeclaration(Panel):
    name: Label
    members: list[MemberDeclaration] = Field(min_length=1)
    exit_at: Share = 0.8
    exit_on: list[Label] = []


class CouncilDeclaration(Panel):
    description: str = ""
    labels: list[Label] = []
    threshold: Share = 0.5
    inertia: float = Field(2.0, gt=0, allow_inf_nan=False)
    stages: list[StageDeclaration] = []

    @model_validator(mode="after")
    def _uses_its_labels(self) -> Self:
        used = list(self.verdicts())
        for place, stage in enumerate(self.stages):
            used += [(label, ("stages", place, *where)) for label, where in stage.verdicts()]
            used += [(label, ("stages", place, "exit_on")) for label in stage.exit_on]
        for label, where in used if self.labels else ():
            if label is not None and label not in self.labels:
                raise Misdeclared(f"{label} is not among the labels", *where)
        return self
