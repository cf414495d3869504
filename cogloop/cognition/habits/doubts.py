"""A wording says where a value stands, and nothing of what it is. These checks look at the value itself."""

from collections.abc import Iterator

from cogloop.cognition.habits.wording import Blank, HabitWording
from cogloop.cognition.search.places import ArgumentPlace, words_of
from cogloop.skills import plan as p
from cogloop.skills.expected import name_parts
from cogloop.skills.library import Library
from cogloop.text.terms import stem


def is_doubtful(wording: HabitWording, general: p.Plan, filled: p.Plan, library: Library) -> bool:
    """Whether a blank of a habit's plan was filled with words that may be meant for something else."""
    if wording.has_names_side_by_side:
        return True
    for place, text, call in _texts(general, filled, library):
        if not place.expected.suits(text) or place.is_value_of_another(text):
            return True
        if text.islower() and set(map(stem, name_parts(text))) <= words_of(place.skill).name:
            return True  # "discharge a patient" names none
        others = (
            ArgumentPlace(place.skill, name) for name in place.skill.parameters if name not in call.arguments
        )
        if not place.required and any(other.expected.text_kind == "name" for other in others):
            return True  # "in Norway" is worded like "in Oslo", but may be for `country` where that was for `city`
    return False


def _texts(general: p.Plan, filled: p.Plan, library: Library) -> Iterator[tuple[ArgumentPlace, str, p.Call]]:
    calls = ([node for node in p.walk(plan) if isinstance(node, p.Call)] for plan in (general, filled))
    for before, call in zip(*calls, strict=True):
        for name, argument in call.arguments.items():
            place = ArgumentPlace(library[call.skill], name)
            was_blank = isinstance(before.arguments[name], Blank) and place.expected.text_kind not in (
                None,
                "prose",
            )
            if was_blank and isinstance(argument, p.Value) and isinstance(argument.value, str):
                yield place, argument.value, call
