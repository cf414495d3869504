"""What a user declares to teach the agent a field of work: its things, its skills and its words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cogloop.errors import InputError
from cogloop.skills.signals import Reply
from cogloop.skills.skill import Skill

if TYPE_CHECKING:
    from cogloop.text.times import Conventions


@dataclass(frozen=True, eq=False)
class Entity:
    """A kind of thing that can be talked about. `model` is a Pydantic model or a dataclass.

    `source` lists the things. A constraint goes to it if it has a parameter named after the field, or
    `since` and `until` for the `time` field; the plan applies the others to the result.
    """

    model: type
    source: Skill | None = None
    _: KW_ONLY
    label: str = "name"
    """The field, or parameter of the source, that a name, a quotation or unknown words describe."""
    time: str | None = None
    """The field that "yesterday's", "first" and "latest" are about."""
    ahead: bool = False
    """Like meetings: "Friday" is the coming one, and a change with no date leaves past ones alone."""
    create: Skill | None = None
    """Takes fields by name."""
    update: Skill | None = None
    """Takes the thing, then by name the fields that change."""
    delete: Skill | None = None
    resolve: Skill | None = None
    """Like `source`, but gives the one thing that is meant, and asks or declines by itself."""
    names: Callable[[str], Iterable[str]] | None = None
    """Given a request, the proper names of such things that it may hold. It must not change anything."""
    lookup: Callable[[str], Sequence[Any]] | None = None
    """The things that a phrase can name. It must not change anything."""
    person: bool = False
    """It can be "he", "she" or "whoever"."""
    verbatim: bool = False
    """The source understands whole descriptions, so `label` gets the phrase as it was written."""
    amount: str | None = None
    """Makes it a time series: this field is the reading, and `label` says what was measured."""
    averaged: Sequence[Any] = ()
    """The measures of a series whose readings are averaged over a period. The others are added up."""

    @property
    def name(self) -> str:
        return self.model.__name__


class Domain:
    """Entities, skills and a vocabulary. Give it to an agent: `Agent(domains=[domain])`.

    `vocabulary` is a YAML file, a folder with one for each language, or the same data as a mapping.
    `conventions` say how times are meant.
    `recall` takes a `question` that no frame answers; with `recall_first`, every one that no example reads.
    `describe` gives one line for a value, `word` a whole reply, and `narrow` the options that an answer can mean.
    `internal` names the skills that serve only its own plans, and are not offered to a model.
    `examples` lists requests under a skill's name or under "none", as the vocabulary can. Of the look-ups
    that are read from them and run, the share `sure` must be right, by the reader's record.
    `checked` names look-ups that decline unless they find every word of their values. They are tried on a small chance.
    `follow_ups` names, for a type of result, the skills that the next line is likelier to ask for.
    """

    def __init__(
        self,
        name: str,
        *,
        vocabulary: str | Path | Mapping[str, Any],
        entities: Sequence[Entity] = (),
        skills: Sequence[Skill] = (),
        conventions: "Conventions | None" = None,
        recall: Skill | None = None,
        recall_first: bool = False,
        describe: Callable[[Any, str], str] | None = None,
        word: Callable[[Any, str], Reply] | None = None,
        narrow: Callable[[str, Sequence[Any]], Sequence[Any]] | None = None,
        examples: Mapping[str, Sequence[str]] | None = None,
        sure: float | None = None,
        internal: Sequence[str] = (),
        foremost: Sequence[str] = (),
        checked: Sequence[str] = (),
        follow_ups: Mapping[type, Sequence[str]] | None = None,
    ) -> None:
        if sure is not None and not (isinstance(sure, int | float) and 0 <= sure <= 1):
            raise InputError(f"Domain {name}: sure is a probability, from 0 to 1.")
        self.name = name
        self.examples, self.sure = examples, sure
        self.internal, self.foremost = frozenset(internal), frozenset(foremost)
        self.checked = frozenset(checked)
        self.follow_ups = dict(follow_ups or {})
        self.vocabulary = vocabulary if isinstance(vocabulary, Mapping) else Path(vocabulary)
        self.entities = tuple(entities)
        self.conventions = conventions
        self.recall, self.recall_first = recall, recall_first
        self.describe, self.word, self.narrow = describe, word, narrow
        own = [s for e in self.entities for s in (e.source, e.resolve, e.create, e.update, e.delete)]
        given = [s for s in (*own, *skills, recall) if s is not None]
        for candidate in given:
            if not isinstance(candidate, Skill):
                raise InputError(f"Domain {name}: {candidate!r} is not a skill; decorate it with @skill.")
        self.skills = tuple({s.name: s for s in given}.values())
        if recall is not None and "question" not in recall.parameters:
            raise InputError(f"Domain {name}: the recall skill needs a parameter named question.")

    def __repr__(self) -> str:
        return f"<domain {self.name}>"
