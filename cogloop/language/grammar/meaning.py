"""The parts that meanings are built from."""

from dataclasses import dataclass, field
from typing import Any, Literal

from cogloop.language.slots import Frame, GrammarSlot, Kind
from cogloop.skills.skill import Skill
from cogloop.text.times import Time


@dataclass(frozen=True)
class When:
    """A time, perhaps said in pieces. With no pieces it is "that day": a time that was named before."""

    pieces: tuple[Time, ...] = ()
    through: "When | None" = None
    """The other end of a period whose ends were named one by one."""
    back: str = ""
    """"day", "week" or "weekday": that long before the time that it is compared with.
    "after", "since" and "before" open that time's ends, and "all day" widens it. "while" is the "a while" that a later
    sentence makes exact.
    """

    @property
    def whole(self) -> Time | None:
        """The pieces as one time, if they make one."""
        joined = self.pieces[0] if self.pieces else None
        for piece in self.pieces[1:]:
            joined = joined and joined.join(piece)
        return joined


@dataclass(frozen=True)
class Several:
    members: tuple[Any, ...]
    either: bool = False
    at: int = 0
    text: str = ""


@dataclass(frozen=True)
class Constraint:
    slot: GrammarSlot
    value: Any
    test: str = "eq"
    negated: bool = False
    loose: bool = field(default=False, compare=False)
    """It is made of unknown words that nothing marks as a name."""


@dataclass(frozen=True)
class Order:
    field: str | None
    """None for the kind's own time."""
    descending: bool = False
    offset: int = 0
    limit: int = 1


@dataclass(frozen=True)
class Thing:
    """A description of one or more things of a kind."""

    kind: Kind
    text: str = ""
    at: int = 0
    constraints: tuple[Constraint, ...] = ()
    when: When | None = None
    tense: Literal["future", "past", None] = None
    order: Order | None = None
    plural: bool = False
    every: bool = False
    definite: bool = False
    guessed: bool = False
    """No noun or name shows its kind."""
    likely: bool = False
    """It is probably on the day that was just spoken of."""
    anaphoric: bool = False
    """Its head is "one", so it may pick from the things that were last listed."""
    without: tuple["Thing", ...] = ()

    @property
    def bulk(self) -> bool:
        return self.order.limit > 1 if self.order else self.plural or self.every

    @property
    def vague(self) -> bool:
        """It says no more than "that meeting" does."""
        return not (self.constraints or self.when or self.tense or self.order or self.without or self.every)


@dataclass(frozen=True)
class Pronoun:
    slot: GrammarSlot
    """What it must fit."""
    text: str
    at: int
    plural: bool = False
    named: bool = False
    """It says what it stands for, as "that board" does."""


@dataclass(frozen=True)
class FieldOf:
    """ "The sender of …". With no `thing`, of the one that was named last."""

    kind: Kind
    slot: GrammarSlot
    thing: Thing | None
    text: str
    at: int


@dataclass(frozen=True)
class Ranked:
    """ "Whoever has the most …": the value of a slot that most, or fewest, of the things share."""

    slot: GrammarSlot
    things: Thing
    most: bool
    text: str
    at: int


@dataclass(frozen=True)
class Bound:
    test: str
    amount: Any = None
    percent: bool = False


@dataclass(frozen=True)
class Exists:
    things: Thing
    negated: bool = False
    bound: Bound | None = None
    """On their number, or on their total duration. Its amount may be other things."""


@dataclass(frozen=True)
class Holds:
    subject: Thing | Pronoun
    predicate: Thing
    negated: bool = False


@dataclass(frozen=True)
class Measure:
    """Readings of a time series, and how to make one number of them."""

    name: Any = None
    when: When | None = None
    how: str = ""
    """total, mean, sometime, always, peak, trough, rose, fell or growth; or nothing, for what suits the measure."""


@dataclass(frozen=True)
class MeasureTest:
    kind: Kind
    left: Measure
    bound: Bound | None
    right: Measure | None = None
    lower: bool = False
    """The bound is on how far the left is below the right, not above it."""
    negated: bool = False
    at: int = 0
    days: Bound | None = None
    """On how many readings the bound must hold, if not on just any."""


@dataclass(frozen=True)
class Command:
    frame: Frame
    roles: tuple[tuple[GrammarSlot, Any], ...]
    text: str
    at: int
    negated: bool = False
    """Only a frame that makes a condition can be."""
    alike: bool = False
    """It asks for "another one": what it leaves out is as in the command before."""
    unsure: bool = False
    """The learned reader found it, and is not sure of it, or could not place some of its words."""
    firm: bool = False
    """The reader is so sure of it that it may take the place of what a frame has read."""

    @property
    def skill(self) -> Skill:
        """The frame's, unless a role names another."""
        return next((slot.skill for slot, _ in self.roles if slot.skill), self.frame.skill)


@dataclass(frozen=True)
class Lookup:
    """Show things, count them, or add up or give a field of them."""

    subject: Any
    how: str = "show"
    kind: Kind | None = None
    """The time series, if the subject is a measure."""
    at: int = 0


@dataclass(frozen=True)
class Junction:
    tests: tuple[Any, ...]
    either: bool


@dataclass(frozen=True)
class Piece:
    """A stretch of a request: command, forbid, withdrawn, query, question, aside, a test, or a word that links them."""

    role: str
    start: int
    end: int
    value: Any = None


@dataclass(frozen=True)
class Conditional:
    test: Any
    then: tuple["Piece | Conditional", ...]
    otherwise: tuple["Piece | Conditional", ...]
    start: int
    end: int
    negated: bool = False
