"""Phrases as terms that can be sought in either language.

Text is searched through its *key*: English words stemmed and set between spaces, Chinese left as it is. Every
form of a term is then a substring of the keys that hold it, so Chinese text needs no segmenting.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from cogloop.text.spelling import IN_QUERIES, corrections, word_classes
from cogloop.text.terms import fold, stem
from cogloop.text.tokens import CJK, runs
from cogloop.text.words import load_yaml

DATA = Path(__file__).with_name("data")
_CHINESE = re.compile(f"[{CJK}]")
# The department, not the pronoun.
_IT = re.compile(
    r"(?<![A-Za-z])IT(?![A-Za-z])|(?:(?<=the )|(?<=our ))it\b|"
    r"(?:(?<=who does )|(?<=who runs )|(?<= in )|(?<=from )|(?<=[管做搞]))it(?=\W*$|的)"
)
SYNONYM, MISSPELT, ONE_CHARACTER, SHARED_CHARACTERS = 0.85, 0.8, 0.6, 0.45
LONGEST_WORD = 8
_PARTICLES = frozenset("的了吗呢吧是我你他她在和把哪么几")


@cache
def data(name: str) -> Any:
    return load_yaml(DATA / f"{name}.yaml")


def is_chinese(text: str) -> bool:
    return not text.isascii() and _CHINESE.search(text) is not None


def tokens(text: str) -> list[str]:
    plain = re.sub(r"(?<![\d:])1[:-]1(?![\d:])", "1on1", fold(_IT.sub(" infotech ", text)).replace("’", "'"))
    return runs(re.sub(r"(?<=n)'(?=t\b)|'s\b", "", plain))


@lru_cache(maxsize=20_000)
def key(text: str) -> str:
    return f" {' '.join(word if word in word_list('unstemmed') else stem(word) for word in tokens(text))} "


def form(word: str) -> str:
    return key(word).strip() if is_chinese(word) else key(word)


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(data("words")[name].split())


@dataclass(frozen=True, eq=False)
class Term:
    text: str
    forms: dict[str, float]
    """Each way to write it, with how surely that way means it."""
    light: bool = False
    spellings: dict[str, float] = field(default_factory=dict)
    """The same as plain words, for a search index."""

    def strength(self, text_key: str) -> float:
        found = max((sure for written, sure in self.forms.items() if written in text_key), default=0.0)
        if found or self.light or not is_chinese(self.text):
            return found
        shared = sum(character in text_key for character in self.text) / len(self.text)
        return SHARED_CHARACTERS * shared if shared >= 0.5 else 0.0


def fit(terms: Sequence[Term], text_key: str) -> float:
    """How well a text matches, from 0 to 1; it is 0 unless every term that carries weight is there."""
    strengths = [(term, term.strength(text_key)) for term in terms]
    if any(found <= ONE_CHARACTER for term, found in strengths if not term.light):
        return 0.0
    weights = [0.25 if term.light else 1.0 for term in terms]
    total = sum(weight * found for weight, (_, found) in zip(weights, strengths, strict=True))
    return (total + 0.01) / (sum(weights) + 0.01)


class Corpus:
    """The texts that a phrase will be sought in. They decide how it is cut into words, and mend its typos."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.key = "".join(map(key, texts))

    @cached_property
    def stems(self) -> list[str]:
        return sorted({word for word in self.key.split() if word.isascii() and word.isalpha()})


@cache
def _synonyms() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for line in (*data("work"), *data("life")):
        group = line.split(", ")
        for word in group:
            table.setdefault(form(word), []).extend(group)
    return table


@cache
def _english() -> list[str]:
    listed = (word for line in (*data("work"), *data("life")) for word in re.findall("[a-z]+", line))
    return sorted({*listed, *(word for word in word_list("empty") | word_list("light") if word.isascii())})


def is_common(word: str) -> bool:
    """Whether a folded word is in the word lists, and so is neither a name nor a typo."""
    return any(word in word_list(name) for name in ("empty", "light", "chatter")) or is_topical(word)


def is_chatter(word: str) -> bool:
    """In any inflection, though not by its stem, which "importer" shares with "important"."""
    bases = {word, word.removesuffix("s"), word.removesuffix("d"), re.sub(r"(?:ed|ing|es|ten)$", "", word)}
    bases |= {re.sub(r"ing$", "e", word), re.sub(r"(.)\1(?:ed|ing|en)$", r"\1", word)}
    return any(base in word_list(name) for base in bases for name in ("chatter", "light"))


def is_topical(word: str) -> bool:
    return form(word) in _synonyms()


def nearest(word: str, words: Sequence[str]) -> str | None:
    """The word that this one is a slip for."""
    found = corrections(word, words, IN_QUERIES) if word.isascii() and word.isalpha() else []
    return found[0] if found else None


class Lexicon:
    """The general word lists, and the names that one workspace has for the same thing."""

    def __init__(self, aliases: Iterable[Sequence[str]] = ()) -> None:
        self._aliases: dict[str, list[str]] = {}
        for group in aliases:
            for name in group:
                self._aliases.setdefault(form(name), []).extend(group)

    def terms(self, phrase: str, corpus: Corpus) -> list[Term]:
        words = [word for word in self._words(tokens(phrase), corpus) if word not in word_list("empty")]
        return [self._term(word, corpus) for word in dict.fromkeys(words)]

    def _listed(self, word: str) -> bool:
        return is_common(word) or form(word) in self._aliases

    def _words(self, parts: list[str], corpus: Corpus) -> Iterator[str]:
        at = 0
        while at < len(parts):
            if is_chinese(parts[at]):
                yield from self._cut(parts[at], corpus)
                at += 1
                continue
            phrases = (parts[at : at + size] for size in (3, 2))
            found = next((p for p in phrases if self._listed(" ".join(p))), parts[at : at + 1])
            yield " ".join(found)
            at += len(found)

    def _cut(self, run: str, corpus: Corpus) -> list[str]:
        """The best split of Chinese text: listed words first, then stretches that the corpus has."""
        best: list[tuple[float, list[str]]] = [(0.0, [])]
        for end in range(1, len(run) + 1):
            starts = range(max(0, end - LONGEST_WORD), end)
            ways = ((best[s][0] + self._worth(run[s:end], corpus), [*best[s][1], run[s:end]]) for s in starts)
            best.append(max(ways, key=lambda way: way[0]))
        words: list[str] = []
        loose = False
        for word in best[-1][1]:
            unknown = len(word) == 1 and not self._listed(word)
            words.append(words.pop() + word if unknown and loose else word)
            loose = unknown
        return words

    def _worth(self, piece: str, corpus: Corpus) -> float:
        if self._listed(piece):
            return len(piece) ** 2 + (len(piece) > 1)
        if len(piece) == 1:
            return 0.0
        plain = all(c in word_list("empty") or c in word_list("light") for c in piece)
        if len(piece) > 3 or plain or not _PARTICLES.isdisjoint(piece) or piece not in corpus.key:
            return -1.0
        return 1.4 * len(piece) + 0.1

    def _term(self, word: str, corpus: Corpus) -> Term:
        spellings = {word: 1.0}
        if not (self._listed(word) or form(word) in corpus.key or word in word_classes()):
            if (
                slip := nearest(word, _english())
                or nearest(stem(word), corpus.stems)
                or nearest(word, corpus.stems)
            ):
                spellings[slip] = MISSPELT
            elif len(word) >= 4 and word.isascii():
                spellings |= {s: 0.7 for s in corpus.stems if _same_root(stem(word), s)}
        for written, sure in list(spellings.items()):
            for other in _synonyms().get(form(written), ()):
                spellings.setdefault(other, sure * (SYNONYM if len(other) > 1 else ONE_CHARACTER))
            spellings |= dict.fromkeys(self._aliases.get(form(written), ()), sure)
        forms: dict[str, float] = {}
        for written, sure in spellings.items():
            # A slip is mended to a stem, and stemming a stem can shorten it again.
            for shape in {form(written), f" {written} "}:
                forms[shape] = max(sure, forms.get(shape, 0.0))
        stray = is_chinese(word) and len(word) == 1 and not self._listed(word)
        return Term(word, forms, stray or word in word_list("light"), spellings)


def _same_root(asked: str, found: str) -> bool:
    """A clipped word such as "prep", or a longer one built on a long word."""
    return found.startswith(asked) or (len(found) >= 5 and asked.startswith(found))
