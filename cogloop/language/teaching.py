"""What the user teaches in words: facts and routines. Both are kept in semantic memory, so they last."""

from typing import TYPE_CHECKING

from cogloop.language.conversation import conversation_key
from cogloop.language.surface import Surface
from cogloop.language.wording import phrase
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context, Skill, skill
from cogloop.text.terms import content_terms
from cogloop.text.words import lexicon

if TYPE_CHECKING:
    from cogloop.memory import Memory

TOLD, ROUTINE = "told", "routine"
_TOLD_IN = "user in conversation "
LONGEST_TRIGGER = 12
_ENDS = frozenset(".。,;!?-–—")
_TRIM = " ,，:：.。!！;；-"


def told(text: Surface) -> str | None:
    """The statement after "remember that", or before "note that down"."""
    start = 0
    while start < len(text) and text.after(start, "remember") <= text.after(start, "polite"):
        following = start + 1 if text.tokens[start].kind == "mark" else text.after(start, "polite")
        if following == start:
            break
        start = following
    opening = text.after(start, "remember")
    if opening > start and opening < len(text) and text.after(opening, "errand") == opening:
        statement = Surface(text.text[text.tokens[opening].start :].strip(_TRIM))
        asks = statement.after(0, "asking_anywhere") > 0 or text.after(len(text) - 1, "question_mark") == len(
            text
        )
        return None if asks and not text.has("please") else statement.text.rstrip("?？") or None
    for begin, end in text.find("remember"):
        if (
            begin > 2
            and text.skip(end, "polite", "it") == len(text)
            and text.tokens[begin - 1].kind == "mark"
        ):
            return text.between(0, begin).strip(_TRIM)
    return None


def restated(text: Surface, statement: str) -> str | None:
    """ "Sorry, it is 12" after "my locker is 21" is "my locker is 12"."""
    start = text.skip(0, "correcting", "polite")
    verb = text.after(text.after(start, "it"), "is")
    value = text.between(verb, len(text))
    pronoun = text.after(start, "it") > start and verb > text.after(start, "it")
    literal = start > 0 and verb == len(text) - 1 and text.tokens[verb].kind in ("number", "code")
    subject = subject_of(statement)
    if subject == statement or not value or not (pronoun or literal) or text.has("asking_anywhere"):
        return None
    return phrase("en" if subject.isascii() else "zh", "equation", subject=subject, value=value)


def subject_of(statement: str) -> str:
    """What a statement settles, so that a newer one can replace it: "my locker", "i report". Else all of it."""
    text = Surface(statement)
    for begin, end in reversed(list(text.find("is", "settling"))):
        start = max((at + 1 for at in range(begin) if text.keys[at] in (",", ".", ";", "。", ":")), default=0)
        clause = Surface(text.between(start, begin))
        skipped = {
            at for first, last in clause.find("lately", "attribute_noise") for at in range(first, last)
        }
        words = [key for at, key in enumerate(clause.keys) if at not in skipped]
        if text.after(begin, "settling") == end and words:
            return _spelt(
                [*words[:1], *text.keys[begin : begin + 1]]
                if (words[0],) in lexicon()["speaker"]
                else [*words, text.keys[begin]]
            )
        if len(words) > 1 and clause.has("the", "possessive"):
            return _spelt(words)
    return statement


def _spelt(words: list[str]) -> str:
    return "".join(word if not word.isascii() or word == "'s" else f" {word}" for word in words).strip()


def lesson(text: Surface) -> tuple[str, str] | None:
    """The trigger and the request of "whenever I say …, …"."""
    start = 0 if text.after(0, "teach") else text.skip(0, "polite", "lately")
    opening = max(
        (end for begin, end in text.find("teach") if _opens_clause(text, begin, start)), default=None
    )
    if opening is None or (opening < len(text) and text.keys[opening] in _ENDS):
        typed = {end for begin, end in text.find("typing") if _opens_clause(text, begin, start)}
        led = {end for _, end in text.find("shorthand", "proposing", "lately")}
        quotes = (
            at
            for at, token in enumerate(text.tokens)
            if token.kind == "quote" and (_opens_clause(text, at, start) or at in typed or at in led)
        )
        opening = next((at for at in quotes if _is_defined(text, at, at in typed)), None)
    if opening is None or opening >= len(text):
        return None
    opening += text.keys[opening] == ":"
    if opening < len(text) and text.tokens[opening].kind == "quote":
        trigger, rest = text.tokens[opening].key, opening + 1
    else:
        ends = (
            at
            for at in range(opening + 1, len(text))
            if text.keys[at] in ",:" or text.after(at, "means") > at
        )
        rest = next(ends, len(text))
        trigger = text.between(opening, rest)
    rest = text.skip(rest, "means")
    return (
        (trigger.strip(_TRIM), text.between(rest, len(text)))
        if rest < len(text) and key_of(trigger)
        else None
    )


def _is_defined(text: Surface, quote: int, typed: bool) -> bool:
    following = text.skip(quote + 1)
    return text.after(following, "defines", *["means"] * typed) > following


def _opens_clause(text: Surface, at: int, start: int) -> bool:
    """A preamble may come first: "a new rule: when I say …"."""
    lead = max((place + 1 for place in range(at) if text.tokens[place].kind == "mark"), default=0)
    return at <= start or (lead > 0 and text.skip(lead, "polite", "lately") >= at)


def key_of(trigger: str) -> str:
    return _spelt([token.key for token in Surface(trigger).tokens if token.kind != "mark"]).casefold()


def told_in(source: str) -> str:
    """The key of the conversation in which a fact with this source was told, or "" for the common one."""
    return source.removeprefix(_TOLD_IN) if source.startswith(_TOLD_IN) else ""


class Notebook:
    def __init__(self, memory: "Memory | None") -> None:
        self._memory = memory

    @property
    def skills(self) -> list[Skill]:
        methods = (self.remember_told, self.recall_told, self.forget_told, self.learn_routine)
        return [skill(method, origin="language") for method in methods]

    def routine(self, text: Surface) -> str | None:
        """The request that a trigger stands for, with or without politeness around it."""
        if self._memory is None or not 0 < len(text) <= LONGEST_TRIGGER:
            return None
        routines = {fact.subject.casefold(): fact.value for fact in self._memory.facts.find(relation=ROUTINE)}
        for start in (0, text.skip(0, "polite"), text.skip(0, "polite", "perform")) if routines else ():
            for end in range(len(text), start, -1):
                if (
                    text.skip(end, "polite") == len(text)
                    and (key := key_of(text.between(start, end))) in routines
                ):
                    return routines[key]
        return None

    def _store(self, context: Context) -> "Memory":
        if self._memory is None:
            raise Declined(phrase(context.language, "no memory"))
        return self._memory

    def remember_told(self, statement: str, context: Context) -> Reply:
        """Keep something that the user said is so."""
        source = _TOLD_IN + key if (key := conversation_key()) else "user"
        self._store(context).facts.tell(subject_of(statement), TOLD, statement, source=source)
        return Reply(phrase(context.language, "noted", what=statement))

    def recall_told(self, question: str, context: Context) -> Reply:
        """Answer from what the user has said is so."""
        from cogloop.memory.asking import answering_fact

        if (fact := answering_fact(self._store(context), question, TOLD)) is None:
            raise Declined(phrase(context.language, "not told"))
        return Reply(phrase(context.language, "told", what=fact.value))

    def forget_told(self, words: str, context: Context) -> Reply:
        """End a routine, or erase for good the statements that have all of these words."""
        memory, wanted = self._store(context), set(content_terms(words))
        routines = [f for f in memory.facts.find(relation=ROUTINE) if f.subject.casefold() == key_of(words)]
        # A statement that has been corrected is still in the history.
        statements = [] if routines else memory.facts.history(relation=TOLD)
        found = routines or [f for f in statements if wanted and wanted <= set(content_terms(f.value))]
        if not found:
            raise Declined(phrase(context.language, "not told"))
        for fact in routines:
            memory.facts.retract(fact.subject, ROUTINE)
        if not routines:
            memory.forget_facts(found)
        return Reply(phrase(context.language, "forgot", what="; ".join(fact.value for fact in found)))

    def learn_routine(self, trigger: str, request: str, context: Context) -> Reply:
        """Let a few words stand for a request."""
        self._store(context).facts.tell(key_of(trigger), ROUTINE, request)
        return Reply(phrase(context.language, "learned", name=trigger, what=request))
