"""A question for recall or a table, taken apart: whom and when it is about, and the words that are left."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

from cogloop.office.answers.cues import cue, has, plain, without
from cogloop.office.answers.people import Mention, blank, forms_of_address
from cogloop.office.answers.records import Period, Records
from cogloop.office.answers.wording import SHORT, Journal, Wording, unrecorded
from cogloop.office.answers.words import (
    Corpus,
    Term,
    is_chatter,
    is_chinese,
    is_common,
    is_topical,
    key,
    respell,
)
from cogloop.office.entities import Document, Event, Mail, Person
from cogloop.skills.signals import Reply
from cogloop.text.times import Time, find_times

Write = Callable[[str, Sequence[tuple[str, str]]], Reply | None]
"""Takes a task and (source, text) passages. Gives what they bear out, with the sources that it draws on."""
Kind = Literal["why", "clock", "length", "share", "code", "money", "number", "when", "where", "who"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_ASKED_OUTRIGHT = re.compile(r"(?:how|wh)|.*[多几哪谁啥何什]")
_SENTENCE = re.compile(r"\b(?:i|we|you|he|she|they|me|it|is|are|was|did|does|do|has|have|can|what's|who's)\b")
_NOUN = (
    r"(?:\b(?:the|an?|my|our|his|her|their|that|this|any|some|which|what|many|much|about|of|for|with|from|in|at|on|"
    r"is|are|whats|whens|wheres)|'s|(?:flight|train|trip|go|going|travel\w*) to) "
    r"(?:(?!(?:i|we|you|he|she|they|it|to|is|are|was|were|did|do|does|can|and|or|so)\b)[\w-]+ ){{0,2}}{}\b"
)
_CHINESE_NOUN = (
    r"(?:^|[,。?!的]|[那这哪][个份封次场家位]?|关于|[提说]过|一下|[我们]|去| ) *\w?{}(?!了|一下)",
    r"{}\w{{0,2}}?(?:的|项目|号|是|在|多少|几|什么时候|啥时候|怎么|呢)",
)
_SPEAKER = re.compile(
    r"\b(?:did|does|do|has|have) ((?:[\w']+ ){1,5}?)(?:say|said|want|need|ask|send|sent|write|tell|repl|quote)"
    r"|^(\w{2,8}?)(?:那边|那个人|那位|的人)?(?:说|发|要我|让我|找我|给我|回)"
)


@dataclass(frozen=True)
class OfficeQuestion:
    records: Records
    typed: str
    language: str = "en"
    meant: tuple[Person, ...] = ()
    """Whom its pronouns stand for, or the user's choice between namesakes."""
    subject: Mail | Document | Event | None = None
    """What "it" stands for, or what an elliptical question goes on about."""
    note: Journal = unrecorded
    room: int = SHORT
    write: Write | None = None
    """A language model's voice, if the agent has one."""

    @cached_property
    def text(self) -> str:
        text = plain(self.typed)
        names = " ".join(text[start:end] for start, end, _ in self.records.people.mentions(text))
        told = (note.text for note in self.records.notes())
        times = (time.text for time in find_times(text, self.records.now()))  # "noon" is no slip for "non"
        return respell(text, Corpus([*self.records.corpus.texts, names, *told, *times]))

    @cached_property
    def say(self) -> Wording:
        return Wording(self.records, self.language, self.note, self.room)

    def has(self, *cues: str) -> bool:
        return any(has(name, self.unnamed) for name in cues)

    def says(self, name: str) -> bool:
        """Like `has`, but not inside a time: the "next" of "next week" does not count."""
        return has(name, self.rest)

    @cached_property
    def times(self) -> list[Time]:
        found = find_times(self.unnamed, self.records.now())
        return [t for t in found if t.options and t.kind != "recurrence" and not has("quarter", t.text)]

    def period(self, tense: Literal["past", "future"] | None = None) -> Period | None:
        if not self.times:
            return None
        time = self.times[0]
        for other in self.times[1:]:
            time = time.join(other) or time
        interval = time.prefer(tense or ("past" if self.has("past") else "future"))
        return Period(interval.start, interval.end)

    @cached_property
    def named(self) -> list[tuple[Person, ...]]:
        """For each person in the question, everybody it could be."""
        named = [tuple(p for p in people if p in self.meant) or people for _, _, people in self._mentions]
        return named or ([self.meant] if self.meant else [])

    @property
    def people(self) -> list[Person]:
        return [person for people in self.named for person in people]

    @cached_property
    def unnamed(self) -> str:
        return blank(self.text, self._mentions)

    @cached_property
    def rest(self) -> str:
        """Without its names and times."""
        return blank(self.unnamed, [(time.start, time.end, ()) for time in self.times])

    def without(self, *dropped: str) -> str:
        """Its text without names, times and the words of the `dropped` cues."""
        return without(self.rest, *dropped, "honorific_before", "described_person")

    def terms(self, *dropped: str) -> list[Term]:
        """What it is about, apart from the words of the `dropped` cues."""
        text, corpus = self.without(*dropped), self.records.corpus
        return [
            replace(term, light=True) if self._is_idle(term, corpus) else term
            for term in self.records.lexicon.terms(text, corpus)
        ]

    def _is_idle(self, term: Term, corpus: Corpus) -> bool:
        """People wrap a question in words of their own. A thing that is nowhere is another matter."""
        if self.is_noun(term.text):
            return is_chatter(term.text) and not is_topical(term.text)
        unheard = not any(written in corpus.key or written in self._told for written in term.forms)
        return is_chatter(term.text) or (unheard and term.text not in self.unknown_names)

    def is_noun(self, word: str) -> bool:
        """Whether a word stands where the name of a thing does, as far as the words beside it show."""
        if is_chinese(word):
            return len(word) > 1 and any(
                re.search(place.format(word), self.unnamed) for place in _CHINESE_NOUN
            )
        if word.endswith(("ed", "ing")) and not re.search(
            rf"\b(?:the|an?|my|our|about|of|for) {word}", self.text
        ):
            return False
        terse = len(self.text.split()) < 5 or not _SENTENCE.search(self.text)
        return terse or not word.replace(" ", "").isalpha() or bool(re.search(_NOUN.format(word), self.text))

    def asks_for(self, word: str) -> bool:
        """The "clinic" of "which clinic" is the kind of the answer, which need not repeat it."""
        return re.search(f"(?:which |哪[个家位间些]){re.escape(word)}", self.text) is not None

    @cached_property
    def _told(self) -> str:
        return key(" ".join(note.text for note in self.records.notes()))

    def topic(self, *dropped: str) -> list[Term]:
        return [term for term in self.terms(*dropped) if not term.light]

    @cached_property
    def kind(self) -> Kind | None:
        """The kind of answer that it wants. A question word settles that before a noun such as "price" does."""
        found = [
            (kind, match.group()) for kind in KINDS for match in cue(f"ask_{kind}").finditer(self.unnamed)
        ]
        outright = [kind for kind, words in found if _ASKED_OUTRIGHT.match(words)]
        nouns = [kind for kind, _ in found]
        if outright and (outright[0] != "number" or "how many" in self.unnamed):
            return outright[0]
        return nouns[0] if nouns else None

    @property
    def pointed(self) -> bool:
        """It has a question word that asks for one kind of thing."""
        return any(
            _ASKED_OUTRIGHT.match(m.group()) for k in KINDS for m in cue(f"ask_{k}").finditer(self.unnamed)
        )

    @cached_property
    def unknown_names(self) -> list[str]:
        """Words that are written, or placed, as names are."""
        capitals = re.findall(r"(?<=[^.?!] )[A-Z][a-z]+", self.typed)
        speakers = [m[1].strip() for m in _SPEAKER.finditer(self.unnamed) if m[1] and m[1].count(" ") == 1]
        senders = re.findall(
            r"\b(?:mails?|messages?|emails?|reply|meeting|call) (?:from|with) (\w+)", self.unnamed
        )
        return [plain(word) for word in (*capitals, *speakers, *senders)]

    @property
    def strangers(self) -> list[str]:
        """Chinese names of people and projects that the workspace has nowhere."""
        names = [*forms_of_address(self.rest), *re.findall(r"(?:^|\W)(\w\w)项目", self.rest)]
        unheard = [
            name for name in names if name not in self.records.corpus.key + self._told and not is_common(name)
        ]
        return [name for name in unheard if not self.records.mail(words=[name], limit=1)]

    @cached_property
    def _mentions(self) -> list[Mention]:
        same_length = len(self.typed) == len(self.text)
        cased = "".join(t if t.lower() == c else c for t, c in zip(self.typed, self.text, strict=False))
        mentions = self.records.people.mentions(cased if same_length else self.text)
        if mentions or not (speaker := _SPEAKER.search(self.text)):
            return mentions
        # Whoever said or wanted something is a person, and may be named by a role.
        start, end = speaker.span(speaker.lastindex or 0)
        people = self.records.people.by_role(self.text[start:end], by_notes=not has("paper", speaker[0]))
        return [(start, end, tuple(people))] if 0 < len(people) <= 3 else []
