"""Text as search terms: stemmed words, and overlapping pairs of characters where words have no spaces.

Store `indexed(text)` in an FTS5 table made with `tokenize = 'ascii'`, and search it for `content_terms(query)`.
"""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from typing import Any

from cogloop.text.tokens import CJK, runs
from cogloop.text.words import lexicon

_CHARACTER = re.compile(f"[{CJK}]")
_CLITIC = re.compile(r"['’](?:s|t|d|m|ll|re|ve)\b")
_ACCENT = re.compile("[\u0300-\u036f]")
_stemming = threading.Lock()  # a stemmer keeps the word that it is working on

_IRREGULAR_FORMS = """
    begin began begun; break broke broken; bring brought; build built; buy bought; catch caught;
    child children; choose chose chosen; come came; draw drew drawn; drink drank drunk;
    drive drove driven; eat ate eaten; fall fell fallen; feel felt; find found; fly flew flown;
    forget forgot forgotten; get got gotten; give gave given; go went gone; grow grew grown; hear heard;
    hold held; keep kept; know knew known; lend lent; lose lost; make made; meet met; pay paid;
    ride rode ridden; run ran; say said; see saw seen; sell sold; send sent; sing sang sung; sit sat;
    sleep slept; speak spoke spoken; spend spent; stand stood; swim swam swum; take took taken;
    teach taught; tell told; think thought; throw threw thrown; understand understood; wear wore worn;
    win won; woman women; write wrote written
"""
_BASE_FORMS = {form: group.split()[0] for group in _IRREGULAR_FORMS.split(";") for form in group.split()}


@cache
def stop_words() -> frozenset[str]:
    """The words, and pairs of characters, that say nothing of what a text is about."""
    return frozenset("".join(phrase) for phrase in lexicon()["stop_word"])


def fold(text: str) -> str:
    """Without differences of case, width or accent."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()))


def words(text: str) -> list[str]:
    """The folded words and CJK bigrams of a text, in order."""
    folded = fold(text)
    tokens = runs(_CLITIC.sub("", folded))
    if folded.isascii():
        return tokens
    return [part for token in tokens for part in (_bigrams(token) if _CHARACTER.match(token) else (token,))]


def terms(text: str) -> list[str]:
    """Every term of a text, in order."""
    return list(map(stem, words(text)))


def content_terms(text: str) -> list[str]:
    """The distinct terms that say what a text is about, or all of them if it has only function words."""
    found, empty = words(text), stop_words()
    return list(dict.fromkeys(map(stem, [word for word in found if word not in empty] or found)))


def indexed(text: str) -> str:
    """What to store for search. Single CJK characters follow the terms, because one can be a word."""
    return " ".join(
        terms(text) if text.isascii() else [*terms(text), *dict.fromkeys(_CHARACTER.findall(text))]
    )


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a folded word."""
    if not (word.isascii() and word.isalpha() and len(word) < 40):
        return word
    with _stemming:
        return str(_stemmer().stemWord(_BASE_FORMS.get(word, word)))


def _bigrams(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(max(len(run) - 1, 1))]


@cache
def _stemmer() -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer("english")
