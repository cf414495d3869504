"""Finding phrases in texts as whole words, whatever their case, accents and spacing."""

import re
from collections.abc import Iterable, Iterator

from cogloop.text.terms import fold
from cogloop.text.tokens import CJK

Key = tuple[str, ...]
"""A text as it is compared: its words, CJK characters and marks, folded."""

SENTENCE_END = re.compile(r"(?<=[.!?])(?=\s)|(?<=[。！？\n])")
"""It matches between characters, so the pieces of a split add up to the text."""
SEPARATOR = "\0"
"""No phrase matches across it."""

_LETTER = f"[^\\W_{CJK}]"
# These count as a space, so "Ana Silva" is found in ana.silva@ and Ana_Silva.pdf. Every other mark must match.
_JOINER = re.compile(r"""[-‐‑–_*'’"“”()\u00ad\u200b]|(?<=[^\W\d])\.(?=[^\W\d])""")
_PIECE = re.compile(f"{_LETTER}+|\\S")
_FEW = 8


def key_of(text: str) -> Key:
    return _key(fold(text))


class PhraseSet:
    """A search takes time in proportion to the text, however many phrases there are."""

    def __init__(self, keys: Iterable[Key]) -> None:
        self.keys = frozenset(filter(None, keys))
        self._lengths: dict[Key, set[int]] = {}
        for key in self.keys:
            self._lengths.setdefault(key[:2], set()).add(len(key))
        self._firsts = {key[0] for key in self.keys}
        self._longest_words = [max(key, key=len) for key in self.keys] if len(self.keys) <= _FEW else None

    def __bool__(self) -> bool:
        return bool(self.keys)

    def holds(self, text: str) -> bool:
        """Whether the text holds any of the phrases."""
        return any(self.among(text))

    def among(self, text: str) -> Iterator[Key]:
        """The phrases that the text holds, once for each place."""
        folded = fold(text)
        if self._longest_words is not None and not any(word in folded for word in self._longest_words):
            return
        pieces = _key(folded)
        for start, piece in enumerate(pieces):
            if piece in self._firsts:
                for opening in {(piece,), pieces[start : start + 2]}:
                    for length in self._lengths.get(opening, ()):
                        if (run := pieces[start : start + length]) in self.keys:
                            yield run


def words_around(phrase: str, text: str) -> list[str]:
    """Each place where a text holds a phrase, even inside a word, widened to whole words and folded."""
    phrase, text = (" ".join(fold(each).split()) for each in (phrase, text))
    if phrase not in text:
        return []
    return re.findall(f"(?<!{_LETTER}){_LETTER}*{re.escape(phrase)}{_LETTER}*", text)


def _key(folded: str) -> Key:
    return tuple(_PIECE.findall(_JOINER.sub(" ", folded)))
