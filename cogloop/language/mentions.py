"""What a stretch of a request names: values, times, people and references, bound where that is sure."""

from collections.abc import Iterator
from dataclasses import replace

from cogloop.language.discourse import Discourse
from cogloop.language.grammar.chart import Chart
from cogloop.language.reading import Intent, Mention, Mood
from cogloop.language.surface import Surface


def intent_of(chart: Chart, discourse: Discourse, start: int, end: int, mood: Mood) -> Intent:
    whole = (start, end) == (0, len(chart))
    plain = Surface(chart.text if whole else chart.between(start, end)).intent()
    offset = 0 if whole else chart.tokens[start].start
    found = [replace(m, start=m.start - offset) for m in _mentions(chart, discourse, start, end)]
    literals = [
        m for m in plain.mentions if not any(o.start <= m.start < o.start + len(o.text) for o in found)
    ]
    return replace(plain, mood=mood, mentions=tuple(sorted([*found, *literals], key=lambda m: m.start)))


def _mentions(chart: Chart, discourse: Discourse, at: int, end: int) -> Iterator[Mention]:
    while at < end:
        stop, mention = max(_starting(chart, discourse, at), key=lambda pair: pair[0], default=(at + 1, None))
        if mention is not None and stop <= end:
            yield mention
        at = stop


def _starting(chart: Chart, discourse: Discourse, at: int) -> Iterator[tuple[int, Mention]]:
    offset = chart.tokens[at].start
    for end, time in chart.times.get(at, ()):
        value = time.prefer("nearest") if time.options else time.duration
        yield end, Mention(chart.between(at, end), "time", offset, value)
    for kind in chart.vocabulary.kinds:
        entity = kind.entity
        for end in chart.ends(at, chart.names.get(kind, frozenset())):
            text = chart.between(at, end)
            yield (
                end,
                _bound(Mention(text, "entity", offset), tuple(entity.lookup(text)) if entity.lookup else ()),
            )
        pronouns = chart.ends(at, "someone") + chart.ends(at, "their") if entity.person else []
        for end in (*pronouns, *chart.follow(at, "pointing", kind.nouns)):
            yield (
                end,
                _bound(Mention(chart.between(at, end), "reference", offset), tuple(discourse.focus([kind]))),
            )


def _bound(mention: Mention, candidates: tuple[object, ...]) -> Mention:
    return (
        replace(mention, value=candidates[0])
        if len(candidates) == 1
        else replace(mention, candidates=candidates)
    )
