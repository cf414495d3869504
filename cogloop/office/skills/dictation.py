"""From the words that a user dictates to the sentence that the recipient reads."""

import re
from typing import Literal

from cogloop.office.answers.wording import Wording
from cogloop.office.answers.words import is_chinese

Manner = Literal["say", "ask"]
_QUESTION_WORD = re.compile(r"(?:if|whether|when|what|where|who|why|how|which|about)\b", re.IGNORECASE)
_NOUN_PHRASE = ("for", "a", "an", "the", "your", "some")
# Only where the verb that follows is known, since "she needs" cannot become "you" by itself.
_AS_YOU = {
    r"\b(?:he|she) (can|could|may|might|must|should|will|would|did|had)": r"you \1",
    r"\b(?:he|she) is": "you are",
    r"\b(?:he|she) was": "you were",
    r"\b(?:he|she) has": "you have",
    r"\b(?:he|she) (need|want)s\b": r"you \1",
    r"(?<![其吉])[他她](?!们)": "你",
}


def sentence(say: Wording, words: str, manner: Manner) -> str:
    words = _addressed(say, words.strip())
    if not words:
        return ""
    if manner == "say":
        return capitalised(words) + ("" if words[-1] in '.!?。！？"”' else "。" if is_chinese(words) else ".")
    words = words.rstrip("?？.。")
    first, _, rest = words.partition(" ")
    if is_chinese(words) or _QUESTION_WORD.match(words):
        return say("ask_about", what=words)
    return say(
        "ask_for" if first in _NOUN_PHRASE else "ask_to", what=rest if first in ("for", "to") else words
    )


def subject_of(words: str) -> str:
    return capitalised(re.sub("^(?:for|to|about|if|whether) ", "", words))


def capitalised(text: str) -> str:
    text = re.sub(r"\bi\b(?![.-]\w)", "I", text.strip())
    return text[:1].upper() + text[1:]


def _addressed(say: Wording, words: str) -> str:
    """A lone "he" or "she" is the recipient, unless somebody else comes before it."""
    pronouns = list(re.finditer(r"\b(?:he|she|him|his|her)\b|[他她]", words))
    before = words[: pronouns[0].start()] if pronouns else ""
    others = say.records.lexicon.terms(
        re.sub(r"\b(?:yes|sorry|if|whether)\b", "", before), say.records.corpus
    )
    if len(pronouns) != 1 or others:
        return words
    for third, second in _AS_YOU.items():
        words = re.sub(third, second, words)
    return words
