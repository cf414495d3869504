"""Tokens as they were meant: a slip for a word of the grammar is mended, and two words run together are parted."""

from functools import cache

from cogloop.text.spelling import IN_ORDERS, corrections, word_classes
from cogloop.text.tokens import Token
from cogloop.text.words import lexicon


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
    guesses = {
        g for words in (known, common_words()) for g in corrections(word, words, IN_ORDERS) if len(g) >= 4
    }
    guesses -= {phrase[0] for name in ("function", "closed") for phrase in lexicon()[name]}
    if proper:
        guesses = {guess for guess in guesses if (guess,) in lexicon()["calendar"]}
    if guesses and word in word_classes():
        return [token]  # "moaning" is a word, and no slip for "morning"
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
