"""Slips of the finger. Only those that seldom make another real word are mended: "spend" is not "send"."""

from collections.abc import Iterator
from functools import cache

from cogloop.text.tokens import Token
from cogloop.text.words import lexicon

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


@cache
def common_words() -> frozenset[str]:
    return frozenset(word for name in lexicon().names for phrase in lexicon()[name] for word in phrase)


def respell(token: Token, known: frozenset[str], proper: bool) -> list[Token]:
    """The token as it was meant: mended, split in two, or as it is. A `proper` noun may be anybody's name."""

    def is_known(word: str) -> bool:
        return word in known or word in common_words()

    word = token.key
    if token.kind != "word" or not 4 <= len(word) <= 24 or is_known(word) or is_known(word.removesuffix("s")):
        return [token]
    guesses = {guess for guess in _slips(word) if len(guess) >= 4 and is_known(guess)}
    guesses -= {phrase[0] for name in ("function", "closed") for phrase in lexicon()[name]}
    if proper:
        guesses = {guess for guess in guesses if (guess,) in lexicon()["calendar"]}
    if len(guesses) == 1:
        return [token._replace(key=guesses.pop())]
    for cut in range(2, len(word) - 1):
        left, right, middle = word[:cut], word[cut:], token.start + cut
        lead = (left,) in lexicon()["calendar"] or (
            cut > 5 and left in common_words() and right in ("is", "the", "and", "to")
        )
        if lead and ((right,) in lexicon()["function"] or right == "if"):
            return [token._replace(key=left, end=middle), token._replace(key=right, start=middle)]
    return [token]


def _slips(word: str) -> Iterator[str]:
    """The first letter is taken on trust, and so is an ending that may be an inflection."""
    for at in range(1, len(word)):
        if at + 1 < len(word):
            yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        if word[at] == word[at - 1]:
            yield word[:at] + word[at + 1 :]
        if len(word) >= 5:
            yield from (word[:at] + letter + word[at:] for letter in _LETTERS)
        if len(word) >= 7 and at + 2 < len(word):
            yield word[:at] + word[at + 1 :]
            yield from (word[:at] + letter + word[at + 1 :] for letter in _LETTERS)
    if len(word) >= 6:
        yield word + "e"
