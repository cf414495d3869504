"""Reported speech becomes direct: "tell him we accept his quote" says "we accept your quote"."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from cogloop.language.grammar.chart import Chart
from cogloop.text.words import load_yaml


@cache
def _table() -> Mapping[str, Mapping[str, str]]:
    return dict(load_yaml(Path(__file__).with_name("speech.yaml")))


def direct(chart: Chart, message: range, addressees: list[str]) -> str:
    """The message, with the pronouns that stand for its readers in the second person.

    `addressees` are the words that name them. A pronoun that may be somebody else's stays as it is.
    """
    pronouns = _table()["group" if addressees[1:] else "single"]
    found = [at for at in message if chart.key(at) in pronouns and not _is_part_of_a_word(chart, at)]
    called = [words.casefold() for words in addressees]
    genders = {_table()["gender"].get(word) for word in (*map(chart.key, found), *called)} - {None}
    named = (at for at in range(message.stop) if chart.person_ends(at))
    # In "Ana is off, tell her …", the one who was named is the reader.
    named = (at for at in named if at in message or not set(called) <= set(pronouns))
    others = [at for at in named if not any(chart.key(at) in words for words in called)]
    others += [at for at in message if _speaks(chart, at)]
    changes: dict[int, str] = {}
    for at in found if len(genders) <= 1 else ():
        if not any(other < at for other in others) or _is_object(chart, at):
            changes |= _addressed(chart, at, pronouns)
    text, position = "", chart.tokens[message.start].start
    for at, word in sorted(changes.items()):
        token = chart.tokens[at]
        if token.start >= position:  # both halves of "he'll" lie on the same letters
            ending = re.search(r"['’]\w+$", chart.text[token.start : token.end]) if at in found else None
            word = word.capitalize() if chart.has_capital(at) else word
            text += chart.text[position : token.start] + word + (ending[0] if ending else "")
            position = token.end
    return text + chart.text[position : chart.tokens[message.stop - 1].end]


def _is_part_of_a_word(chart: Chart, at: int) -> bool:
    return chart.after(at - 1, "compound") > at or chart.after(at, "someone") > at + 1


def _speaks(chart: Chart, at: int) -> bool:
    """Whether somebody with no name is the subject here, as in "the driver says"."""
    return (
        chart.kind(at) == "word" and not chart.ends(at, "function") and bool(chart.ends(at + 1, "relaying"))
    )


def _is_object(chart: Chart, at: int) -> bool:
    """The "her" of "Ana will call her" cannot be Ana. That of "Ana says to call her" can."""
    if chart.key(at) not in ("him", "her") or _owns(chart, at):
        return False
    subject = max((before for before in range(at) if chart.person_ends(before)), default=None)
    return subject is not None and at - subject <= 3 and not chart.holds("to", subject, at)


def _owns(chart: Chart, at: int) -> bool:
    """Whether a noun follows, as in "her two quotes" but not in "call her tomorrow" or "owe her one"."""
    if at + 1 in chart.numbers and at + 1 not in chart.times:
        at = chart.numbers[at + 1][0] - 1
    follows = chart.kind(at + 1) in ("word", "code") and at + 1 not in chart.times
    return follows and (chart.after(at + 1, "function", "particle", "unowned") == at + 1)


def _addressed(chart: Chart, at: int, pronouns: Mapping[str, str]) -> dict[int, str]:
    """The new words for a pronoun, and for the verb that must agree with it."""
    key = chart.key(at)
    if key == "her":
        return {at: "your" if _owns(chart, at) else "you"}
    if key not in ("he", "she"):
        return {at: pronouns[key]}
    verb = chart.after(at + 1, "adverb")
    word = chart.key(verb)
    written = chart.between(verb, verb + 1).replace("’", "'").casefold() if verb < len(chart) else ""
    if word == "'s":
        done = chart.key(verb + 1) in ("been", "got") or chart.key(verb + 1).endswith("ed")
        return {at: "you", verb: "'ve" if done and not chart.ends(verb + 2, "to") else "'re"}
    if agreed := _table()["verbs"].get(written):
        return {at: "you", verb: agreed}
    if word.endswith("s") and not word.endswith("ss"):
        stem = re.sub(r"(?<=ss)es$|(?<=[cs]h)es$|(?<=[xo])es$|s$", "", word)
        return {at: "you", verb: re.sub(r"(?<=\w\w)ie$", "y", stem)}
    return {at: "you"}
