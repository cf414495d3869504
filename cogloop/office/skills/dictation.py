"""From the words that a user dictates to the sentence that the recipient reads."""

import re
from typing import Literal

from cogloop.office.answers.wording import Wording
from cogloop.office.answers.words import is_chinese

Manner = Literal["say", "ask"]
_QUESTION_WORD = re.compile(r"(?:if|whether|when|what|where|who|why|how|which|about)\b", re.IGNORECASE)
_NOUN_PHRASE = ("for", "a", "an", "the", "your", "some")


def sentence(say: Wording, words: str, manner: Manner) -> str:
    words = words.strip()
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
