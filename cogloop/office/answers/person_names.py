"""The ways in which a person's name may be written: whole, in part, clipped, in pinyin or as a form of address."""

import re
from collections.abc import Sequence

from anyascii import anyascii

from cogloop.office.answers.cues import cue
from cogloop.office.answers.words import data, is_chinese, is_common, tokens, word_list
from cogloop.office.entities import Person
from cogloop.text.tokens import CJK

# The lower the rank, the surer the name. A contact outranks a stranger who writes under the same name.
FULL, PART, SHORT, STRANGER = 0, 1, 2, 3


def forms_of_address(text: str) -> list[str]:
    """Stretches that are shaped like a Chinese person's name, whether or not it is anybody known."""
    family, title = f"[{data('words')['families']}]", cue("honorific").pattern
    shapes = f"[老小姓]{family}|{family}(?:{title})|(?<![{CJK}]){family}[{CJK}]{{1,2}}?(?=的|说|发|给|$)"
    names = []
    for match in re.finditer(shapes, text):
        start = match.start()
        pairs = {text[max(start - 1, 0) : start + 1], text[start : start + 2], text[start + 1 : start + 3]}
        if not any(
            len(pair) == 2 and pair.isalpha() and is_common(pair) and not cue("honorific").fullmatch(pair)
            for pair in pairs
        ):
            names.append(match.group())
    return names


def names_of(person: Person) -> dict[str, int]:
    """Each with its rank."""
    names: dict[str, int] = {}
    if "@" in person.name:
        return names
    for run in re.findall(f"[{CJK}]{{2,}}", " ".join((person.name, *person.nicknames))):
        syllables = [anyascii(character).lower() for character in run]
        family, given = syllables[0], "".join(syllables[1:])
        if run in person.name or len(run) > 2:
            names |= {family: SHORT, given: SHORT} if person.source else {}
            names |= dict.fromkeys((f"{family} {given}", f"{given} {family}", family + given), PART)
            names |= {run[-2:]: PART} if person.source and not is_common(run[-2:]) else {}
        names[run] = FULL
    words = [word for word in tokens(person.name) if not is_chinese(word)]
    words = [word for word in words if not cue("honorific").fullmatch(word)]
    # "Sales Team" is no person, and must not claim the word "team".
    if words and (person.source or _is_personal(words, person.email)):
        short = [
            name for line in data("words")["short_names"] if words[0] in line.split() for name in line.split()
        ]
        clipped = [words[0][:size] for size in range(3, len(words[0]) - 1)]
        names |= {name: SHORT for name in (*short, *clipped) if not is_common(name) and person.source}
        names |= {word: PART for word in words if len(word) > 1}
        names |= dict.fromkeys((f"{words[0]} {words[-1]}", f"{words[-1]} {words[0]}"), FULL)
        for first in (*short, *clipped, *(" ".join(tokens(nickname)) for nickname in person.nicknames)):
            names[f"{first} {words[-1]}"] = PART
        names[f"{words[0]} {words[-1][0]}"] = PART
    names |= {" ".join(tokens(nickname)): PART for nickname in person.nicknames if nickname not in names}
    names |= {" ".join(words): FULL, " ".join(tokens(person.name)): FULL}
    barred = {name for name, rank in names.items() if rank == SHORT and name in word_list("not_names")}
    return {n: rank for n, rank in names.items() if len(n) > 1 and n not in barred and not _ends_in_word(n)}


def _is_personal(words: Sequence[str], email: str) -> bool:
    """Whether an address bears out that these words are a person's name, as in ada.rook@ or arook@."""
    parts = email.partition("@")[0].split(".")
    if len(parts) > 1 and set(parts) - {""} <= set(words):
        return not is_common(words[0])
    return not any(map(is_common, words)) and words[0][0] in email[:1]


def _ends_in_word(name: str) -> bool:
    """An initial such as the "a" of "Ana A" is more often an article."""
    return name[-2:] in (" a", " i") and name[-1] in word_list("empty")
