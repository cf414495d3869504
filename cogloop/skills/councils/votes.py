"""What a member says, and what a council concludes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from numbers import Integral
from typing import Any

from pydantic import BaseModel

from cogloop.errors import InputError
from cogloop.skills.notation import brief
from cogloop.skills.signals import Reply
from cogloop.store.codec import register
from cogloop.text.display import RowTable, Tabular


@register
@dataclass(frozen=True)
class Vote:
    """With no verdict it is an abstention. The council fills in `member`, `seconds` and `failed`."""

    verdict: str | None
    confidence: float = 1.0
    reason: str = ""
    probabilities: Mapping[str, float] = field(default_factory=dict, repr=False)
    """A classifier's belief in each label, which `weighted` pools. It is not kept."""
    member: str = ""
    seconds: float = 0.0
    failed: bool = False

    def __post_init__(self) -> None:
        verdict = None if self.verdict is None else label_of(self.verdict)
        for share in (self.confidence, *self.probabilities.values()):
            if not 0 <= share <= 1:
                raise InputError(f"A confidence is a number from 0 to 1, not {share!r}.")
        object.__setattr__(self, "verdict", verdict or None)
        object.__setattr__(self, "confidence", float(self.confidence) if verdict else 0.0)

    @property
    def abstained(self) -> bool:
        return self.verdict is None

    def summary(self) -> dict[str, Any]:
        names = ("member", "verdict", "confidence", "reason", "seconds", "abstained")
        return {name: getattr(self, name) for name in names}


@register
@dataclass(frozen=True)
class Decision(Tabular):
    """`decision` is the best label even when the council has `abstained`, and None only if nobody voted."""

    decision: str | None
    confidence: float
    abstained: bool
    votes: tuple[Vote, ...]
    reason: str = ""
    stage: str = ""
    case: int | None = None
    """Its number in the ledger, to give feedback on."""

    def summary(self) -> dict[str, Any]:
        """The object that `cogloop council decide --json` prints."""
        return {**vars(self), "votes": [vote.summary() for vote in self.votes]}

    def table(self) -> RowTable:
        return RowTable((vote.summary() for vote in self.votes), str(self))

    def __str__(self) -> str:
        said = "no decision" if self.decision is None else f"{self.decision} ({self.confidence:.2f})"
        return f"{said}, for a person to review" if self.abstained else said


def label_of(value: Any) -> str:
    if isinstance(value, Enum):
        value = value.value
    if type(value).__name__ == "bool":  # NumPy's too
        return "yes" if value else "no"
    if not isinstance(value, str | Integral):
        raise InputError(f"{brief(value)} is not a verdict.")
    return str(value).strip()


def vote_of(result: Any) -> Vote:
    """A vote from a label, `(label, confidence, reason)`, a record with those fields, or None."""
    match result:
        case Vote():
            return result
        case Decision():
            return Vote(None if result.abstained else result.decision, result.confidence, result.reason)
        case Reply():
            return Vote(result.text)
        case BaseModel():
            return vote_of(dict(result))
        case {"verdict": verdict}:
            return Vote(verdict, float(result.get("confidence", 1.0)), str(result.get("reason") or ""))
        case tuple() if 1 <= len(result) <= 3:
            return vote_of(dict(zip(("verdict", "confidence", "reason"), result, strict=False)))
    return Vote(None if result is None else label_of(result))


def listed(label: str, labels: Sequence[str]) -> str:
    """The label as the council spells it. People and models vary the case, and add full stops."""
    if not labels or label in labels:
        return label
    plain = label.strip(" .。\"'").casefold()
    if found := [known for known in labels if known.casefold() == plain]:
        return found[0]
    from difflib import get_close_matches

    near = labels if len(labels) <= 8 else get_close_matches(plain[:200], labels, 3, 0.0)
    raise InputError(f"{brief(label)} is not one of the council's labels, such as {', '.join(near)}.")


def within(vote: Vote, labels: Sequence[str]) -> Vote:
    if vote.verdict is None or not labels:
        return vote
    known = set(labels)
    kept = {label: share for label, share in vote.probabilities.items() if label in known}
    return replace(vote, verdict=listed(vote.verdict, labels), probabilities=kept)
