"""A question as a query: the people and the period that it names, and the words that are left."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from cogloop.office.answers.cues import cue, has, plain, without
from cogloop.office.answers.people import Mention, blank
from cogloop.office.answers.records import Period, Records
from cogloop.office.answers.wording import Wording
from cogloop.office.answers.words import Term, is_chatter, is_chinese
from cogloop.office.entities import Document, Event, Mail, Person
from cogloop.text.times import Time, find_times

# A pronoun, or an auxiliary and the blanks of a name.
_BEFORE_A_VERB = r"\b(?:i|we|you|he|she|they|who|(?:did|does|will|can) +) "


@dataclass(frozen=True)
class OfficeQuestion:
    say: Wording
    typed: str
    meant: tuple[Person, ...] = ()
    """Whom its pronouns stand for, or the user's choice between namesakes."""
    subject: Mail | Document | Event | None = None
    """What "it" stands for, or what an elliptical question goes on about."""

    @property
    def records(self) -> Records:
        return self.say.records

    def has(self, name: str) -> bool:
        return has(name, self.unnamed)

    @cached_property
    def named(self) -> list[tuple[Person, ...]]:
        """For each person in the question, everybody it could be."""
        named = [tuple(p for p in people if p in self.meant) or people for _, _, people in self._mentions]
        return named or ([self.meant] if self.meant else [])

    @cached_property
    def unnamed(self) -> str:
        """In lower case, with blanks for the names of people."""
        return plain(blank(self.typed, self._mentions))

    @cached_property
    def times(self) -> list[Time]:
        found = find_times(self.unnamed, self.records.now())
        return [t for t in found if t.options and t.kind != "recurrence" and not has("quarter", t.text)]

    def period(self, tense: Literal["past", "future"]) -> Period | None:
        if not self.times:
            return None
        time = self.times[0]
        for other in self.times[1:]:
            time = time.join(other) or time
        interval = time.prefer(tense)
        return Period(interval.start, interval.end)

    @cached_property
    def topic(self) -> list[Term]:
        """The words that carry weight, apart from names and times."""
        rest = blank(self.unnamed, [(time.start, time.end, ()) for time in self.times])
        terms = self.records.terms(without(rest, "earliest", "manner"))
        return [t for t in terms if not t.light and (self.is_thing(t.text) or not is_chatter(t.text))]

    def is_thing(self, word: str) -> bool:
        """Whether an answer must have the word. It may have another verb, and gives a price without saying "price"."""
        is_verb = word.endswith("ed") or bool(re.search(_BEFORE_A_VERB + re.escape(word), self.unnamed))
        if is_chinese(word):
            is_verb = len(word) == 1
        return not (is_verb or word.isdigit() or cue("valued").fullmatch(word))

    @cached_property
    def _mentions(self) -> list[Mention]:
        return self.records.people.mentions(self.typed)
