"""Words that signal what is asked or said, such as a reason, a change or a sum."""

import re
from functools import cache

from cogloop.office.answers.words import DATA, data, is_topical
from cogloop.text.terms import fold


@cache
def cue(name: str) -> re.Pattern[str]:
    """The pattern of one entry under data/cues, for `plain` text. Its English parts match whole words only."""
    entry = _entries()[name]
    parts = {language: words.replace("\n", "") for language, words in entry.items()}
    if "en" in parts:
        parts["en"] = f"(?<![a-z])(?:{parts['en']})(?![a-z])"
    return re.compile("|".join(parts.values()))


@cache
def _entries() -> dict[str, dict[str, str]]:
    files = sorted((DATA / "cues").glob("*.yaml"))
    return {name: entry for file in files for name, entry in data(f"cues/{file.stem}").items()}


def plain(text: str) -> str:
    """Lower case, with ASCII punctuation apart from 。 and 、."""
    return fold(text).replace("’", "'")


def has(name: str, text: str) -> bool:
    return any(map(_stands_alone, cue(name).finditer(plain(text))))


def without(text: str, *names: str) -> str:
    """With the words of the cues blanked. All are sought first, since one may look at another's words."""
    text = plain(text)
    characters = list(text)
    for match in (match for name in names for match in cue(name).finditer(text) if _stands_alone(match)):
        characters[match.start() : match.end()] = " " * len(match.group())
    return "".join(characters)


def _stands_alone(match: re.Match[str]) -> bool:
    """One Chinese character is no cue when it is half of a word that carries weight."""
    at, text = match.start(), match.string
    if len(match.group()) != 1 or match.group().isascii() or match.re in (cue("number"), cue("where")):
        return True
    pairs = (text[max(at - 1, 0) : at + 1], text[at : at + 2])
    return not any(len(pair) == 2 and pair.isalpha() and is_topical(pair) for pair in pairs)
