"""A slot that follows text in the assistant's own message.

Few models go on from a message that was begun for them, and some servers refuse one. So the model is told
the opening, and whatever it repeats of it is taken off its answer.
"""

import re

from cogloop.text.tokens import tokenise

_SENTENCE_END = re.compile(r"[.!?]\s+|[。！？\n]")
_PREAMBLE = re.compile(r"[^.。!！:：]{1,60}[!！:：]\s*")
"""What a chatty model says first, such as "Of course!" or "Here it is:"."""


def continuation(opening: str, answer: str) -> str:
    """The answer without its echo of the opening, or of the opening's last sentence."""
    if answer.startswith(opening.strip()) and not opening.rstrip()[-1:].isalnum():
        return answer.removeprefix(opening.strip()).strip()  # it may end inside a quotation
    for said in (opening, _SENTENCE_END.split(opening)[-1]):
        if (end := _echo_ends(said, answer)) is not None:
            return answer[end:].strip()
    if (preamble := _PREAMBLE.match(answer)) and _echo_ends(opening, answer[preamble.end() :]):
        return continuation(opening, answer[preamble.end() :])
    return answer


def _echo_ends(said: str, answer: str) -> int | None:
    """An echo starts the answer, and has every word in order. It may add words, but no more than it repeats."""
    awaited = [token.key for token in tokenise(said, {})]
    found = added = 0
    for token in tokenise(answer, {}) if awaited else ():
        if token.key == awaited[found]:
            found += 1
        elif found and token.kind != "mark" and added < len(awaited):
            added += 1
        else:
            return None
        if found == len(awaited):
            return token.end
    return None
