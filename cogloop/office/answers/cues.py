"""Words that signal what is asked or said, such as a reason, a change or a sum."""

import re
from functools import cache

from cogloop.memory.terms import fold
from cogloop.office.answers.words import data


@cache
def cue(name: str) -> re.Pattern[str]:
    """The pattern of one entry of cues.yaml, for folded text. Its English parts match whole words only."""
    entry = data("cues")[name]
    # A folded YAML scalar joins its lines with a space, which is never meant after a bar.
    parts = {language: words.replace("| ", "|") for language, words in entry.items()}
    if "en" in parts:
        parts["en"] = f"(?<![a-z])(?:{parts['en']})(?![a-z])"
    return re.compile("|".join(parts.values()))


def plain(text: str) -> str:
    return fold(text).replace("’", "'")


def has(name: str, text: str) -> bool:
    return cue(name).search(plain(text)) is not None


def without(text: str, *names: str) -> str:
    text = plain(text)
    for name in names:
        text = cue(name).sub(" ", text)
    return text
