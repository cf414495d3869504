"""The reply to a question about a missing argument, read as a value of that parameter."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from cogloop.language.answers import consent
from cogloop.language.names import LONGEST, is_name
from cogloop.language.request_values import RequestValues
from cogloop.language.surface import Surface
from cogloop.language.typed_values import separator, series, values_for
from cogloop.skills.expected import IDENTIFIERS, Expected, name_parts
from cogloop.skills.library import Library
from cogloop.text.terms import stem
from cogloop.text.words import single_words

_OF_A_SENTENCE = (
    "closed",
    "finite",
    "speaking",
    "asking_anywhere",
    "unsure",
    "dropping",
    "pointer",
    "anaphor",
)


def value_in(text: str, expected: Expected, now: datetime, library: Library) -> Any:
    """The one value that the reply gives. None if it gives none, or says more: it may then be a new request."""
    reply = RequestValues(Surface(text).intent(), now)
    expected = replace(expected, description="")  # the user was not told the form that it prescribes
    if expected.takes("bool") and (agreed := consent(reply)) is not None:
        return agreed
    if not len(reply) or reply.only("dropping") or reply.only("no_answer") or reply.only("help"):
        return None
    quoted = len(reply.core) == 1 and reply.tokens[reply.core.start].kind == "quote"
    if (quoted or not expected.is_message) and (value := _typed_value(reply, expected)) is not None:
        return value
    if not expected.text_kind or _opens_with_a_skill(reply, library):
        return None
    return text.strip() if expected.is_message else _words(reply, expected)


def is_only_a_time(text: str, now: datetime) -> bool:
    """Whether a text says when and nothing else. "Is the training tomorrow?" holds a time, and is no answer."""
    words = RequestValues(Surface(text).intent(), now)
    spans = [(source.start, source.end) for source in words.sources if source.kind != "quote"]
    around = words.find("polite", "preposition", "suggesting_a_time")
    return bool(spans) and not words.unplaced(
        {at for start, end in (*spans, *around) for at in range(start, end)}
    )


def _typed_value(reply: RequestValues, expected: Expected) -> Any:
    """A figure, time, code, quotation or option, with only its label and small talk around it."""
    found = [given for given in values_for(expected, reply) if given.kind != "bound"]
    found = series(found, reply) if expected.many else found
    if len(found) != 1:
        return None
    (given,) = found
    labels = _labels(expected)
    placed = {*given.span, *(at for at, term in enumerate(reply.stems) if term in labels)}
    for name in ("before_a_reply", "yes", "polite", "is", "whose", "currency_sign", "counter", "one"):
        placed.update(at for start, end in reply.find(name) for at in range(start, end))
    if "?" in reply.keys[: given.start]:
        return None
    return None if any(reply.keys[at] not in (":", "my") for at in reply.unplaced(placed)) else given.value


def _words(reply: RequestValues, expected: Expected) -> str | list[str] | None:
    """A name or a title, without the words that lead up to it."""
    start, end = _past_lead_in(reply, expected), reply.core.stop
    if start >= end or consent(reply) is not None or reply.after(start, "interrogative") > start:
        return None
    if reply.only("greeting") or reply.after(reply.core.start, "no_answer") > reply.core.start + 1:
        return None
    if expected.text_kind == "name" and all(map(reply.is_dated, range(start, end))):
        return None
    words = reply.between(start, end)
    items = separator().split(words) if expected.many else [words]
    if expected.text_kind == "prose":
        return items if expected.many else words
    if expected.text_kind in ("identifier", "address", "time") and any(len(Surface(i)) > 1 for i in items):
        return None
    if not all(expected.suits(item) and _is_a_name(item, reply.now) for item in items):
        return None
    return items if expected.many else words


def _is_a_name(words: str, now: datetime) -> bool:
    """As an answer, any short phrase that is no sentence will do, and so will "Paris, France"."""
    text = RequestValues(Surface(words).intent(), now)
    if all(
        text.has_capital(at) or token.kind == "number" or token.key == ","
        for at, token in enumerate(text.tokens)
    ):
        return not text.has("dropping") and len(text) <= LONGEST
    if text.after(0, "ordering") > (text.tokens[0].kind == "han") and len(text) > 1:
        return False
    phrase = (
        len(text) <= LONGEST and "," not in text.keys and not text.has(*_OF_A_SENTENCE, "all", "everyone")
    )
    return phrase or is_name(text, 0, len(text))


def _past_lead_in(reply: RequestValues, expected: Expected) -> int:
    """Past "sure, it's" and "the port is", but not past the first word of "Good Hope" or "The Hague"."""
    labels, at = _labels(expected), 0
    while at < len(reply):
        courtesy, lead = reply.after(at, "yes", "polite"), reply.after(at, "before_a_reply")
        label = reply.after(at, "whose", "myself")
        while label < len(reply) and reply.stems[label] in labels:
            label += 1
        if reply.keys[at] in (",", ":", "!", "。") or (at and reply.keys[at] in (".", "-")):
            at += 1
        elif label > at and reply.stems[label - 1] in labels and reply.after(label, "is") > label:
            at = reply.after(label, "is")
        elif courtesy > max(at, lead) and reply.skip(courtesy, "before_a_reply", "yes") > courtesy:
            at = courtesy
        elif lead > at:
            at = lead
        else:
            break
    return at


def _labels(expected: Expected) -> set[str]:
    """The words that may say what the value is. The skill's verb is none: "cancel 7" is an order."""
    words = (
        *name_parts(expected.parameter),
        *name_parts(expected.skill)[1:],
        *IDENTIFIERS,
        *single_words("labelling"),
    )
    return set(map(stem, words)) - {"no"}


def _opens_with_a_skill(reply: RequestValues, library: Library) -> bool:
    """Whether it starts with the first word of a skill's name, has the others too, and so reads as a request."""
    said = reply.stems[reply.core.start :]
    names = (tuple(map(stem, name_parts(name))) for name in library)
    return len(said) > 1 and any(name[:1] == said[:1] and set(name) <= set(said) for name in names)
