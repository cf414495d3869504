"""A vocabulary as the grammar uses it: kinds of thing, frames of action, and the slots of both."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from cogloop.language.domain import Entity
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives
from cogloop.text.times import Time
from cogloop.text.words import NONE, Words

Filler = Literal["thing", "text", "time", "duration", "number", "flag"]


@dataclass(eq=False, repr=False)
class GrammarSlot:
    """A field of a kind, or a role of a frame. Whatever else it takes, it takes its `values`."""

    name: str
    takes: Filler
    annotation: Any = str
    kinds: tuple["Kind", ...] = ()
    many: bool = False
    """It holds a list."""
    values: dict[Any, Words] = field(default_factory=dict)
    markers: Words = NONE
    """Words before the filler: "to", "assigned to", 给."""
    after: Words = NONE
    """Words after it: "sent", 发的."""
    nouns: Words = NONE
    bare: float | None = None
    """What it costs to fill the slot with no marker; None if that cannot be."""
    free: bool = False
    """Its text is a message, which may hold any words and runs on to the end of the request."""
    reported: bool = False
    """Unless it is quoted, its message speaks of the reader as "he" or "she", and is turned to "you"."""
    single: bool = False
    """It takes one thing even if that is named in the plural, as a series is in "all the standups"."""
    subject: bool = False
    """It may stand before the verb."""
    shares: str = ""
    """A role of a condition whose text fills it too, if nothing else does; "news" for what was just done."""
    trailing: bool = False
    """It may follow a message."""
    clause: bool = True
    """Without a clear marker, its message must look like a sentence."""
    starts: Words = NONE
    """Its message begins with one of these."""
    never: Words = NONE
    """Its text does not end with one of these: to book a "taxi" is not to put one in the calendar."""
    pattern: re.Pattern[str] | None = None
    """The form of its text, such as a phone number's. It then needs no marker."""
    assumed: frozenset[str] | None = None
    """Left out, it is what the dialogue is about, unless one of these roles is filled."""
    leans: str = ""
    """Whether "Friday" is the past one or the future one."""
    team: bool = False
    """Its value says whom a ranking is among: "the fewest on board B" is not won by somebody of board A."""
    plain: bool = False
    """It is the new value of a field, which is not marked the way a description of the old one is."""
    most: Words = NONE
    least: Words = NONE
    more: Words = NONE
    less: Words = NONE
    fixed: dict[str, Any] = field(default_factory=dict)
    """Further arguments that come with it."""
    skill: Skill | None = None
    """Of a role, the skill to call instead. Of a field, the skill that gives its value."""

    @property
    def people(self) -> bool:
        """Whether it takes people, and nothing else."""
        return bool(self.kinds) and all(kind.entity.person for kind in self.kinds)

    def __repr__(self) -> str:
        return f"<slot {self.name}>"


@dataclass(eq=False, repr=False)
class Kind:
    entity: Entity
    fields: dict[str, Any]
    """The type of each that the model has. Other slots are parameters of the source."""
    nouns: Words = NONE
    places: Words = NONE
    """Phrases that only say where such things are kept, such as "in my calendar"."""
    happens: Words = NONE
    """Verbs by which a condition says that there is one, such as "met"."""
    pronouns: Words = NONE
    """What stands for one, besides "it" and "them"."""
    parts: Words = NONE
    """Nouns for what belongs to one and is not one, such as a meeting's "room"."""
    units: Words = NONE
    """What the readings of a time series are counted in."""
    headless: bool = False
    """A few unknown words may name one, with no noun."""
    slots: dict[str, GrammarSlot] = field(default_factory=dict)
    owner: GrammarSlot | None = None
    terms: list[tuple[Words, str]] = field(default_factory=list)
    """Words that are defined by a description."""
    titles: dict[str, str] = field(default_factory=dict)
    """What a reply calls it, by language."""

    @property
    def label(self) -> GrammarSlot | None:
        return self.slots.get(self.entity.label)

    @property
    def is_made_up(self) -> bool:
        """Whether such things exist only in the dialogue, as drafts do."""
        return not (self.entity.source or self.entity.resolve)

    @cached_property
    def slot(self) -> GrammarSlot:
        """A slot that takes just this kind."""
        return GrammarSlot(self.entity.name, "thing", kinds=(self,))

    def title(self, language: str) -> str:
        return self.titles.get(language) or self.titles.get("en") or self.entity.name.lower()

    def __repr__(self) -> str:
        return f"<kind {self.entity.name}>"


@dataclass(eq=False, repr=False)
class Frame:
    """One way to ask for a skill. A skill that returns a bool makes a condition."""

    skill: Skill
    verbs: Words
    slots: list[GrammarSlot]
    required: tuple[Words, ...] = ()
    """One phrase of each must be there too, such as the "off" of "call it off"."""
    nouns: Words = NONE
    """Words for what is made, such as "meeting"."""
    undergoes: Words = NONE
    """Verbs for what the object does, after "must" or "should": it should "go" to Ana."""
    reports: Words = NONE
    """Verbs that state the result, which is a request only with "please update it" or "record that"."""
    hints: Words = NONE
    """Words that show as much as `nouns` do, but belong to a role: the "review" of "a design review"."""
    glue: Words = NONE
    needs: tuple[frozenset[str], ...] = ()
    """One of these sets of roles must be filled; "noun" stands for `nouns`."""
    fixed: dict[str, Any] = field(default_factory=dict)
    reverses: str = ""
    """A duration that counts backwards, or "result" for a condition that means the opposite."""
    cost: float = 0.0
    instead: Skill | None = None
    """Of a condition: the skill that says why a request did not apply."""

    @cached_property
    def target(self) -> GrammarSlot | None:
        """The existing thing that it acts on, if its first parameter is one."""
        first = next(iter(self.skill.parameters), None)
        fits = (
            s
            for s in self.slots
            if s.name == first and s.kinds and not (s.many or s.values) and s.bare is not None
        )
        return next(fits, None)

    @cached_property
    def recurs(self) -> bool:
        """Whether its skill can take a time that recurs: as a `Time`, or with a parameter named `rule`."""
        parameters = self.skill.parameters
        return "rule" in parameters or any(Time in alternatives(p.annotation) for p in parameters.values())

    @cached_property
    def addressed(self) -> frozenset[str]:
        """The role that says whom a message is for, where the frame cannot do without it."""
        people = (s for s in self.slots if s.assumed is None and any(kind.entity.person for kind in s.kinds))
        first = next(people, None)
        return frozenset([first.name] if first and first is self.slots[0] else [])

    def __repr__(self) -> str:
        return f"<frame {self.skill.name}>"
