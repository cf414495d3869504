"""A request with everything that can be seen in it before parsing: phrases, times, names and open words."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import wraps
from typing import Any, TypeVar, cast

from cogloop.language import costs
from cogloop.language.grammar.mending import respell
from cogloop.language.grammar.search import ANYWHERE, Part, Side
from cogloop.language.marking import ClauseReader
from cogloop.language.slots import Kind
from cogloop.language.surface import Surface
from cogloop.language.utterance import read_once
from cogloop.language.vocabulary import Vocabulary
from cogloop.text.times import Conventions, Time, find_times, read_time
from cogloop.text.tokens import Token
from cogloop.text.words import Phrase, Words, ends, lengths_by_opening, lexicon

Rule = TypeVar("Rule", bound=Callable[..., list[Part]])
_DOUBLED = ("of", "the", "to", "a", "and", "for", "with")
LONGEST_NAME = 14
"""Tokens in a name or topic that is not quoted."""


def remembered(rule: Rule) -> Rule:
    """Work a rule out once for each place. While it is at work it finds nothing, which ends left recursion."""

    @wraps(rule)
    def recall(chart: "Chart", *arguments: Any) -> list[Part]:
        key = (rule, *arguments)
        if (found := chart.found.get(key)) is None:
            chart.found[key] = []
            found = chart.found[key] = rule(chart, *arguments)
        return found

    return cast(Rule, recall)


class _Phrases(dict[Words | str, dict[int, list[int]]]):
    """For each list of words, where its phrases start and end in one text. A list is sought only once."""

    def __init__(self, keys: Phrase) -> None:
        self._keys = keys

    def __missing__(self, words: Words | str) -> dict[int, list[int]]:
        keys = self._keys
        if isinstance(words, str) and words.endswith("?"):
            found = {at: [at, *self[words[:-1]].get(at, ())] for at in range(len(keys) + 2)}
        elif isinstance(words, str):
            found = self[lexicon()[words]]
            if compounds := words != "compound" and self["compound"]:
                # One character of a Chinese word is no word: "to ask for leave" does not hold "please".
                inside = {at for start, stops in compounds.items() for at in range(start, stops[-1])}
                found = {at: stops for at, stops in found.items() if at not in inside or stops[-1] > at + 1}
        else:
            openings = lengths_by_opening(words)
            starts = [at for at, key in enumerate(keys) if key in openings]
            found = {at: stops for at in starts if (stops := ends(keys, at, words))}
        self[words] = found
        return found


class Chart(Surface):
    def __init__(
        self,
        text: str,
        vocabulary: Vocabulary,
        now: datetime,
        conventions: Conventions,
        reader: ClauseReader | None = None,
    ) -> None:
        super().__init__(text)
        self.vocabulary, self.now, self.conventions, self.reader = vocabulary, now, conventions, reader
        self.found: dict[Any, list[Part]] = {}
        self.looked_up: dict[Any, bool] = {}
        self.names: dict[Kind, Words] = {
            kind: frozenset(filter(None, map(_phrase, kind.entity.names(text))))
            for kind in vocabulary.kinds
            if kind.entity.names
        }
        self._named = frozenset(word for names in self.names.values() for name in names for word in name)
        known = vocabulary.known | self._named
        mended = [
            part
            for at, token in enumerate(self.tokens)
            for part in respell(token, known, self.capitalised(at))
        ]
        self.tokens = tuple(self._tidied(_unnumbered(mended)))
        self.keys = tuple("" if token.kind == "quote" else token.key for token in self.tokens)
        self._phrases = _Phrases(self.keys)
        self._find_times()

    def _tidied(self, tokens: list[Token]) -> Iterator[Token]:
        """A doubled small word counts once, and a full stop inside a quotation also ends the sentence."""
        for before, token in zip([None, *tokens], tokens, strict=False):
            opens = self.text[token.start].isupper() and (token.key,) in lexicon()["opening"]
            if before and before.kind == "quote" and opens:
                yield Token(".", "mark", before.end, before.end)
            if token.key == "→" or (before and before.key + token.key in ("->", "=>")):
                yield token._replace(key="to", kind="word")
            elif not self.text.startswith(("->", "=>"), token.start) and not (
                before and token.key == before.key and token.key in _DOUBLED
            ):
                yield token

    def ends(self, at: int, words: Words | str) -> list[int]:
        """Where the phrases of a list, or of a class of the lexicon, that start here end."""
        found = self._phrases[words].get(at)
        return list(found) if found else []

    def follow(self, starts: int | Iterable[int], *steps: Words | str) -> list[int]:
        """Where a row of phrases ends. A class whose name ends in "?" may be left out."""
        places = [starts] if isinstance(starts, int) else list(starts)
        for step in steps:
            if not places:
                return places
            found = self._phrases[step]
            if len(places) == 1:
                places = found.get(places[0]) or []
            else:
                places = [end for at in places for end in found.get(at, ())]
        return sorted(set(places))

    def after(self, at: int, *classes: str) -> int:
        return max([at, *(end for name in classes for end in self._phrases[name].get(at, ()))])

    def parts(
        self,
        at: int,
        words: Words | str,
        role: str,
        cost: float = costs.WORD,
        value: Any = True,
        side: Side = ANYWHERE,
    ) -> list[Part]:
        found = self._phrases[words].get(at)
        return [Part(at, end, cost, role, value, side) for end in found] if found else []

    def holds(self, words: Words | str, start: int = 0, end: int | None = None) -> bool:
        """Whether a phrase of the list lies between two places."""
        found, stop = self._phrases[words], len(self.keys) if end is None else end
        return bool(found) and any(start <= at and ends[0] <= stop for at, ends in found.items())

    def holds_outside(self, words: str, excused: str, start: int, end: int) -> bool:
        """Whether a phrase of one class lies in a stretch, other than inside a phrase of a second class."""
        inside = {at for first in range(start, end) for at in range(first, self.after(first, excused))}
        return any(
            stop <= end for at in range(start, end) if at not in inside for stop in self.ends(at, words)
        )

    def kind(self, at: int) -> str:
        return self.tokens[at].kind if 0 <= at < len(self) else ""

    def key(self, at: int) -> str:
        return self.keys[at] if 0 <= at < len(self) else ""

    def chinese(self, at: int) -> bool:
        return self.kind(at) == "han"

    def is_inside_a_word(self, at: int) -> bool:
        """Whether a hyphen ties this word to the one before, as the "off" of "sign-off"."""
        return self.kind(at - 1) == self.kind(at) == "word" and self.gap(at, at) == "-"

    def is_link(self, at: int) -> bool:
        """Whether this is the Chinese particle that ties a modifier to its head."""
        return self.chinese(at) and bool(self.ends(at, "possessive"))

    def words_in(self, start: int, end: int) -> float:
        """The length of a stretch, with two Chinese characters to a word."""
        return (end - start) - sum(map(self.chinese, range(start, end))) / 2

    def locate(self, words: str, start: int) -> range:
        """The first tokens from `start` on that are written so. The content of a quotation is not found."""
        for at in range(start, len(self)):
            if self.text.startswith(words, first := self.tokens[at].start):
                return range(at, at + sum(token.end <= first + len(words) for token in self.tokens[at:]))
        return range(0)

    def ends_sentence(self, at: int) -> bool:
        return self.key(at) in (".", "?", "!", "。", ";")

    def is_break(self, at: int) -> bool:
        return self.kind(at) == "mark" and self.key(at) in ".?!。;,:-–—…()~、"

    def capitalised(self, at: int) -> bool:
        return (
            0 < at < len(self)
            and self.text[self.tokens[at].start].isupper()
            and not self.ends_sentence(at - 1)
        )

    def has_time(self, start: int, end: int) -> bool:
        """Whether a time starts between two places."""
        return any(at in self.times for at in range(start, end))

    def splits_a_time(self, at: int) -> bool:
        return self.key(at) == "and" and any(
            start < at < end for start, found in self.times.items() for end, _ in found
        )

    def person_ends(self, at: int) -> list[int]:
        """Where the names of people that start here end, the shortest first."""
        people = (names for kind, names in self.names.items() if kind.entity.person)
        return sorted(end for names in people for end in self.ends(at, names))

    def verb_ends(self, at: int) -> list[int]:
        """Where the verbs of the domains' orders that start here end."""
        return self.ends(at, self.vocabulary.verbs)

    def is_person(self, start: int, end: int) -> bool:
        return end in self.person_ends(start)

    def is_particular(self, at: int) -> bool:
        """Whether a token is in a time, or begins a name, a figure or a quotation. No reading may leave it out."""
        return (
            at in self._timed
            or bool(self.person_ends(at))
            or not (self.kind(at) == "mark" or self.key(at).isalpha() or self.key(at) == "'s")
        )

    def clock_times(self) -> list[tuple[int, int]]:
        return [
            (at, end) for at, found in self.times.items() for end, time in found if "clock" in time.stated
        ]

    def names_somebody(self, before: int) -> bool:
        return any(self.holds(names, 0, before) for kind, names in self.names.items() if kind.entity.person)

    def _find_times(self) -> None:
        """Times are sought in the mended text, with quotations hidden."""
        text, starts, stops, before = "", {}, {}, 0
        self._places: list[slice] = []
        for at, token in enumerate(self.tokens):
            written = self.text[token.start : token.end]
            split = at and token.kind == self.kind(at - 1) == "word" and token.key != "'s"
            text += " " if split else self.text[before : token.start]
            starts[begins := len(text)] = at
            mended = token.key.isalpha() and token.kind != "quote" and written.casefold() != token.key
            text += "§" if token.kind == "quote" else token.key if mended else written
            stops[len(text)], before = at + 1, token.end
            self._places.append(slice(begins, len(text)))
        self.mended = text
        self.times: dict[int, list[tuple[int, Time]]] = {}
        said = read_once(text + self.text[before:], self.now, self.conventions)
        self.recurrences = {
            starts[t.start]: (stops[t.end], t.as_series)
            for t in said.times
            if t.rule and t.start in starts and t.end in stops
        }
        """They are kept apart, since most roles would take only their first time."""
        self.numbers = {
            starts[n.start]: (stops[n.end], n) for n in said.numbers if n.start in starts and n.end in stops
        }
        for time in (*said.times, *(time for time in said.single_times if time not in said.times)):
            if time.start in starts and time.end in stops and time.kind != "recurrence":
                self._add_time(starts[time.start], stops[time.end], time)
        for at, (end, _) in self.recurrences.items():  # "the weekly on May 4" may be a title and a day
            rest = (
                read_time(self.between(at + 1, end), self.now, self.conventions)
                if self.key(at).endswith("ly")
                else None
            )
            if rest and not rest.rule and rest.start == 0:
                self._add_time(at + 1, end, rest)
        for at, (end, number) in self.numbers.items():  # "move it to 4"
            bare = (
                self.key(at - 1) in ("to", "from", "for", "until", "my", "the", "it", "that")
                and at not in self.times
                and self.key(end) != ":"
            )
            hour = not number.ordinal and self.kind(at) == "number" and 1 <= number.value <= 23
            if (
                bare
                and hour
                and (clock := read_time(f"at {self.between(at, end)}", self.now, self.conventions))
            ):
                self._add_time(at, end, clock)
        self.times = {at: found for at, found in self.times.items() if found}
        self._timed = {
            at for start, found in self.times.items() for end, _ in found for at in range(start, end)
        }

    def place(self, start: int, end: int) -> slice:
        """Where some tokens stand in the `mended` text, which has no slips, and a sign for each quotation."""
        return slice(self._places[start].start, self._places[end - 1].stop)

    def _add_time(self, start: int, end: int, time: Time) -> None:
        if re.match(r"-[^\W\d]", self.text[self.tokens[end - 1].end :]) and time.kind != "duration":
            return  # half of a word, as in "year-end"
        # "In the last week" counts back from today, unlike "last week".
        for name, span in (("rolling_back", "the past"), ("rolling_on", "the next 1")):
            if (
                self.holds(name, start - 1, end - 1)
                and self.key(end - 1) in ("week", "month")
                and end <= start + 4
            ):
                time = read_time(f"in {span} {self.key(end - 1)}", self.now, self.conventions) or time
        if self.ends(start, "before_a_length") and end > start + 1:  # "put in half an hour"
            rest = find_times(self.between(start + 1, end), self.now, self.conventions)
            self.times.setdefault(start + 1, []).extend((end, t) for t in rest[:1] if t.kind != "recurrence")
        if (
            time.bound == "until" and start < (day := self.after(start, "up_to")) < end
        ):  # "put it off until May"
            self.times.setdefault(day, []).append((end, time.unbounded))
        if time.kind == "duration" or self.kind(start) != "code" or end > start + 1:  # Q2 names things too
            self.times.setdefault(start, []).append((end, time))

    def open_words(self, start: int, marked: bool = False) -> Iterator[Part]:
        """Runs of words that a name or topic may be made of. None holds a negation or a condition.

        After a marker such as "called", small words may be in it too, at a price.
        """
        at, cost = start, 0.0
        while at < min(len(self), start + LONGEST_NAME):
            whole = self.after(at, "compound")
            if whole > at:
                at, cost = whole, cost + costs.OPEN_WORD
            elif self.kind(at) == "quote" or self.ends(at, "closed"):
                return
            elif self._is_inner(at, start, marked):
                proper = self.capitalised(at + 1) and self.capitalised(at - 1)
                at, cost = (
                    at + 1,
                    cost + (costs.LINK if proper or self.kind(at) == "mark" else costs.INNER_WORD),
                )
                continue
            elif self.kind(at) == "mark" or (self.ends(at, "function") and not self._is_in_a_name(at)):
                return
            else:
                at, cost = at + 1, cost + self._word_cost(at)
            if not self._timed.issuperset(range(start, at)):
                yield Part(start, at, cost, value=self.between(start, at))

    def _is_in_a_name(self, at: int) -> bool:
        """ "US" is no pronoun, unless all of the text is in capitals, and the "in" of "check-in" no preposition."""
        written = self.between(at, at + 1)
        return self.is_inside_a_word(at) or (
            len(written) > 1 and written.isupper() and not self.text.isupper()
        )

    def _is_inner(self, at: int, start: int, marked: bool) -> bool:
        addresses = any(map(self.person_ends, self.verb_ends(at + 1)))  # "… and tell Ana"
        if self.kind(at) == "mark":  # as in 1:1 or report.pdf
            touching = at + 1 < len(self) and self.tokens[at - 1].end + 1 == self.tokens[at + 1].start
            joins = self.key(at) in "&/+" and not addresses
            return at > start and (joins or (touching and self.key(at) in "-:._"))
        if self.key(at) == "and" and not self.capitalised(at + 1) and addresses:
            return False
        if marked:
            return bool(
                self.ends(at, "inner") if at > start else self.ends(at, "article") or self.ends(at, "their")
            )
        return at > start and (self.key(at) in ("of", "and") or self.is_link(at))

    def _word_cost(self, at: int) -> float:
        key, plain = self.keys[at], costs.OPEN_CHARACTER if self.chinese(at) else costs.OPEN_WORD
        if at in self._timed:
            return plain + costs.TIME_IN_TOPIC
        if self.ends(at, "particle") and not self.ends(at - 1, "function"):
            of_verb = self.holds("ordering", at - 1, at)  # the "up" of "set up"
            return plain + (costs.PARTICLE_IN_TOPIC if of_verb else costs.LINK)
        if key in self._named:
            return plain + costs.NAME_IN_TOPIC
        return plain + (costs.LINK if key in self.vocabulary.known and not self.chinese(at) else 0.0)


def _unnumbered(tokens: list[Token]) -> list[Token]:
    """In a request that begins with "1)", the numbers of the list part its sentences."""
    keys, number = [token.key for token in tokens], 1
    if keys[:2] not in (["1", ")"], ["1", "."], ["1", "、"]):
        return tokens
    for at in range(len(tokens) - 1):
        if keys[at : at + 2] == [str(number), keys[1]]:
            tokens[at : at + 2] = (token._replace(key=";", kind="mark") for token in tokens[at : at + 2])
            number += 1
    return tokens


def _phrase(name: str) -> tuple[str, ...]:
    return tuple(token.key for token in lexicon().tokenise(name))
