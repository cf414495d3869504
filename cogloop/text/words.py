"""Lists of words and phrases, and the lexicon of those that belong to no domain.

A list is written with commas. In a phrase, `(a|b)` is a choice, `[a|b]` a choice that may be left out, and
`$name` any phrase of that class of the lexicon.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

from cogloop.errors import InputError
from cogloop.text.tokens import Token, is_han, tokenise

Phrase = tuple[str, ...]
Words = frozenset[Phrase]
NONE: Words = frozenset()

_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_CLASS = re.compile(r"\$([a-z_]+)")


def load_yaml(path: Path) -> Any:
    """Every scalar stays text, so that `on`, `no` and `1:1` are words."""
    try:
        return _parsed(path.read_text("utf-8-sig"))
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        raise InputError(f"Cannot read the vocabulary {path}: {' '.join(str(error).split())}") from None


@cache
def _parsed(text: str) -> Any:
    return _merged(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))


def _merged(data: Any) -> Any:
    """The loader that keeps scalars as text does not know YAML's merge key."""
    if not isinstance(data, dict):
        return data
    own = {key: _merged(value) for key, value in data.items() if key != "<<"}
    return {**_merged(data["<<"]), **own} if isinstance(data.get("<<"), dict) else own


class WordClasses:
    """The word classes of every language together, since people mix languages in one sentence."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._classes: dict[str, Words] = {}
        self._listings: dict[str, Words] = {}

    @cached_property
    def _files(self) -> list[dict[str, Any]]:
        return [load_yaml(path) for path in sorted(self._folder.glob("*.yaml"))]

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        pairs = (entry.partition("=") for file in self._files for entry in file["spellings"].split(","))
        return {short: full.strip() for shorts, _, full in pairs for short in shorts.split()}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for file in self._files for name in file) - {"spellings"}

    def __getitem__(self, name: str) -> Words:
        if name not in self._classes:
            if name not in self.names:
                raise InputError(f"The lexicon has no word class ${name}.")
            self._classes[name] = self.words(",".join(file.get(name, "") for file in self._files))
        return self._classes[name]

    def tokenise(self, text: str) -> list[Token]:
        return tokenise(text, self.spellings)

    def words(self, listing: str) -> Words:
        if listing not in self._listings:
            entries = (variant for entry in re.split("[,，]", listing) for variant in _variants(entry))
            self._listings[listing] = frozenset(p for entry in entries for p in self._phrases(entry) if p)
        return self._listings[listing]

    def _phrases(self, entry: str) -> Iterator[Phrase]:
        match = _CLASS.search(entry)
        before = tuple(token.key for token in self.tokenise(entry[: match.start()] if match else entry))
        if match is None:
            yield before
            return
        for after in self._phrases(entry[match.end() :]):
            yield from (before + phrase + after for phrase in self[match[1]])


def _variants(entry: str) -> set[str]:
    match = _INNERMOST.search(entry)
    if match is None:
        return {entry}
    choices = match[1].split("|") if match[2] is None else [*match[2].split("|"), ""]
    return {
        v for choice in choices for v in _variants(entry[: match.start()] + choice + entry[match.end() :])
    }


@cache
def plurals(nouns: Words) -> Words:
    return frozenset((*noun[:-1], plural(noun[-1])) for noun in nouns if not is_han(noun[-1])) - nouns


@cache
def inflected(nouns: Words) -> Words:
    return nouns | plurals(nouns)


@cache
def unmarked(places: Words) -> Words:
    """ "The tracker", from "in the tracker"."""
    return frozenset(place[1:] for place in places if len(place) > 2)


@cache
def reduced(verbs: Words) -> Words:
    """ "The clerk assigned to it", from "is assigned to"."""
    return frozenset(verb[1:] for verb in verbs if verb[0] == "is" and len(verb) > 2)


@cache
def conjugated(verbs: Words) -> Words:
    """The verbs, with their participles. A wrong guess at a doubled letter makes no word, so it does no harm."""
    forms = set(verbs)
    for verb, *rest in (verb for verb in verbs if verb[0].isascii()):
        stem = verb.removesuffix("e")
        endings = [start + ending for start in (stem, verb + verb[-1]) for ending in ("ed", "ing")]
        forms.update(
            (form, *rest) for form in (*endings, re.sub("nd$", "nt", verb), re.sub("y$", "ied", verb))
        )
    return frozenset(forms)


def plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


@cache
def lengths_by_opening(words: Words) -> dict[str, list[int]]:
    lengths: dict[str, set[int]] = {}
    for phrase in words:
        lengths.setdefault(phrase[0], set()).add(len(phrase))
    return {first: sorted(found) for first, found in lengths.items()}


def ends(keys: Phrase, at: int, words: Words) -> list[int]:
    """Where each of the phrases that start at this position ends, the shortest first."""
    room = len(keys) - at
    if room <= 0 or (lengths := lengths_by_opening(words).get(keys[at])) is None:
        return []
    return [at + n for n in lengths if n <= room and keys[at : at + n] in words]


@cache
def lexicon() -> WordClasses:
    return WordClasses(Path(__file__).with_name("lexicon"))


@cache
def single_words(name: str) -> frozenset[str]:
    """The phrases of a class of the lexicon that are one token long."""
    return frozenset(phrase[0] for phrase in lexicon()[name] if len(phrase) == 1)
