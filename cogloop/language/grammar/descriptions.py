"""Putting the parts of a description together."""

from dataclasses import replace

from cogloop.language.grammar import fillers
from cogloop.language.grammar.meaning import Constraint, Thing, When
from cogloop.language.grammar.search import Path


def describe(thing: Thing, path: Path) -> Thing | None:
    """The thing with what each part says of it; None if they contradict each other."""
    for part in path.parts:
        role, value = part.role, part.value
        if isinstance(value, Constraint):
            thing = replace(thing, constraints=(*thing.constraints, value))
        elif isinstance(value, When):
            if (when := _joined(thing.when, value)) is None:
                return None
            thing = replace(thing, when=when)
        elif isinstance(value, Thing) and role == "without":
            thing = replace(thing, without=(*thing.without, value))
        elif isinstance(value, Thing):
            thing = combine(thing, value)
        elif role == "except":
            thing = replace(thing, without=thing.without + value["without"])
        elif isinstance(value, dict):
            thing = replace(thing, **value)
    return thing


def _joined(one: When | None, other: When) -> When | None:
    """The first may only look ahead to the second: "my last call of the day on Monday"."""
    if one is None or (one.back == "all day" and other.pieces and "day" in other.pieces[0].stated):
        return other
    both = When(one.pieces + other.pieces)
    return both if one.pieces and other.pieces and fillers.completes(both) else None


def combine(thing: Thing, more: Thing) -> Thing:
    return replace(
        thing,
        constraints=thing.constraints + more.constraints,
        without=thing.without + more.without,
        when=thing.when or more.when,
        tense=thing.tense or more.tense,
        order=thing.order or more.order,
        plural=thing.plural or more.plural,
    )
