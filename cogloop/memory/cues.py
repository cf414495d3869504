"""What a query offers to recall by: its words, the people it names and the days it speaks of."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from cogloop.limits import QUERY_TERMS
from cogloop.memory.entities import Entities, name_key, name_keys_in
from cogloop.memory.periods import DayPeriod, periods
from cogloop.text.terms import content_terms, fold, stop_words, terms
from cogloop.text.tokens import CJK

_ASKS_WHEN = re.compile(
    r"^\W*when\b|\b(?:how long|(?:what|which) (?:day|date|month|year))\b|什么时候|哪天|何时|多久"
)


@dataclass(frozen=True)
class Concept:
    """A thing or a person that a question names."""

    spellings: Mapping[str, float]
    """Each way to write it, in any language, with how surely that way means it."""
    essential: bool = True
    """A text that lacks it is about something else. Verbs, of which there are many for one act, are not."""
    is_name: bool = False
    speakers: tuple[str, ...] = ()
    """For a person, the names under which they write."""


@dataclass(frozen=True)
class Scope:
    """What may be recalled. These filters apply before any cut."""

    kinds: Collection[str]
    workspace: int = 0
    """Whose files are searched, beside memory's own passages."""
    thread: str | None = None
    period: DayPeriod | None = None
    """When it was written. What has no date passes."""
    people: tuple[Concept, ...] = ()
    """Each must have written it, or be named in it."""


@dataclass(frozen=True)
class Cue:
    text: str
    """As a cross-encoder reads it."""
    terms: tuple[str, ...]
    """Without the names of speakers, which say who and not what."""
    speakers: tuple[str, ...]
    """In the order of mention."""
    periods: tuple[DayPeriod, ...]
    asks_when: bool
    topic: str
    """The query without those names, to be embedded."""
    concepts: tuple[Concept, ...] = ()
    people: tuple[Concept, ...] = ()
    characters: tuple[str, ...] = ()
    """The Chinese ones that carry meaning. A spoken word and the written word for it often share only one."""


def read_cue(query: str, today: date, speakers: Iterable[str], entities: Entities) -> Cue:
    aliases = [name for entity in entities.mentioned(query) for name in entity.names]
    named = _named(query, aliases, speakers)
    names = [term for name in named.values() for term in terms(name)]
    wanted = content_terms(" ; ".join([query, *aliases]))
    topic = query
    for name in named.values():
        topic = re.sub(rf"\b{re.escape(name)}\b(?:['’]s)?", "", topic, flags=re.IGNORECASE)
    return Cue(
        text=query,
        terms=tuple([term for term in wanted if term not in names] or wanted)[:QUERY_TERMS],
        speakers=tuple(named),
        periods=tuple(periods(query, today)),
        asks_when=bool(_ASKS_WHEN.search(fold(query))),
        topic=" ".join(topic.split()) if re.search(r"\w", topic) else query,
    )


def _named(query: str, aliases: list[str], speakers: Iterable[str]) -> dict[str, str]:
    """The speakers that a query names in full, by an alias or by one of their names, and the name it uses."""
    keys = name_keys_in(query) | set(map(name_key, aliases))
    # "Will" and "May" are names only when they are written as names.
    capitalised = set(map(fold, re.findall(r"(?<=\s)[A-Z][a-z]+", query)))
    keys -= {*stop_words(), "may"} - capitalised
    folded, speaker_keys = fold(query), {speaker: name_key(speaker) for speaker in speakers}
    named = {speaker: speaker for speaker, key in speaker_keys.items() if key in keys}
    taken = {part for speaker in named for part in speaker_keys[speaker].split()}
    for speaker, key in speaker_keys.items():
        parts = [p for p in key.split() if p in keys and p not in taken and not re.fullmatch(f"[{CJK}]|.", p)]
        if parts and speaker not in named and "@" not in speaker:
            named[speaker] = parts[0]
    return dict(sorted(named.items(), key=lambda item: folded.find(fold(item[1])) % (len(folded) + 1)))
