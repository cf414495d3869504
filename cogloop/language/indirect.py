"""Texts that do not mean what their form says: a statement that asks, and an order that is taken back."""

from dataclasses import replace

from cogloop.language.reading import Intent
from cogloop.language.surface import Surface

_STOPS = frozenset(".?!。;,-–—…()~")


def relayed(text: Surface) -> str | None:
    """ "The form wants my staff number" without who wants it. What is wanted must be a piece of information."""
    for begin, end in text.find("requiring", "enquiring"):
        start = max((at + 1 for at in range(begin) if text.keys[at] in _STOPS), default=0)
        stop = _next_stop(text, end)
        asker, wanted = Surface(text.between(start, begin)), Surface(text.between(end, stop))
        if (
            not (len(asker) and len(wanted))
            or asker.has("asking_anywhere", "not")
            or asker.after(0, "asking")
        ):
            continue
        datum = any(wanted.skip(last, "polite") == len(wanted) for _, last in wanted.find("datum"))
        states = wanted.has("indefinite") or any(wanted.keys[at] != "'s" for at, _ in wanted.find("copula"))
        asks = text.after(begin, "enquiring") == end or (datum and not states)
        if asks and not wanted.has("their", "someone"):
            return f"{text.between(0, start)} {text.between(end, len(text))}".strip()
    return None


def asking_clause(intent: Intent) -> Intent | None:
    """The last clause of a question, if what stands before it only says why it is asked.

    A person who is named there takes the place of the clause's pronoun.
    """
    text = Surface(intent.text)
    starts = [at + 1 for at in range(len(text) - 3) if text.keys[at] in _STOPS or text.keys[at] == "so"]
    if text.after(0, "interrogative"):  # then what follows belongs to the question
        return None
    if not starts or (clause := Surface(text.between(starts[-1], len(text)))).has("it", "pointing"):
        return None
    dropped = [
        m for m in intent.mentions if m.kind != "reference" and m.start < text.tokens[starts[-1]].start
    ]
    pronouns = list(clause.find("someone", "their"))
    if [mention.kind for mention in dropped] != ["entity"] * len(pronouns[:1]):
        return None
    words = clause.text
    for start, end in pronouns[:1]:
        words = words[: clause.tokens[start].start] + dropped[0].text + words[clause.tokens[end - 1].end :]
    names = (m for m in intent.mentions if m.kind == "entity" and m.text in words)
    return replace(intent, text=words, mentions=tuple(replace(m, start=words.index(m.text)) for m in names))


def taken_back(text: Surface) -> tuple[str, str] | None:
    """What stands before and after a clause such as "just kidding" or "no, wait"."""
    conditional = text.has("if", "unless", "otherwise", "conditional")
    for begin, end in reversed(list(text.find("retracting"))):
        if conditional and text.after(begin, "idle") >= end:
            continue  # "if she has replied, never mind"
        stop = _next_stop(text, end)
        if text.skip(end, "polite", "retracting", "faltering") < stop:
            continue
        for start in range(1, begin + 1):
            apart = text.keys[start - 1] in _STOPS or _follows_a_pause(text, start)
            if apart and text.skip(start, "polite", "faltering") >= begin:
                return text.between(0, start), text.between(text.skip(stop, "polite"), len(text))
    return None


def _next_stop(text: Surface, start: int) -> int:
    return next((at for at in range(start, len(text)) if text.keys[at] in _STOPS), len(text))


def _follows_a_pause(text: Surface, at: int) -> bool:
    """With no punctuation, a space parts Chinese clauses, and some words can only begin a take-back."""
    before, token = text.tokens[at - 1], text.tokens[at]
    return (token.kind == "han" and before.end < token.start) or text.after(at, "interjecting") > at
