"""Background: stretches of a request that are not parsed, but may name things for its pronouns."""

from collections.abc import Iterator

from cogloop.language import costs
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.search import Part
from cogloop.text.words import Words, plurals

LONGEST_ASIDE = 30


def stretches(chart: Chart, at: int, longest: int) -> Iterator[int]:
    """Where a stretch of words that is not parsed may end."""
    for end in range(at + 1, min(len(chart), at + longest) + 1):
        joint = end == len(chart) or chart.is_break(end) or chart.ends(end, "joint")
        if joint and not chart.is_break(end - 1) and not chart.splits_a_time(end):
            yield end


def _orders(chart: Chart, start: int, end: int) -> bool:
    """Whether an order starts inside a stretch. After "I have to go and …", the verb is the speaker's own."""
    return not chart.holds("to_do", start, end) and any(
        chart.follow(at, "and_then", "please?", "ordering") for at in range(start, end - 1)
    )


def _excuses(chart: Chart, start: int, end: int) -> bool:
    """Whether a stretch opens as a reason does, or names no time and no thing and so cannot amend an order."""
    if chart.ends(start, "excusing"):
        return True
    timed = chart.has_time(start, end)
    things = any(
        chart.holds(kind.nouns, start, end) for kind in chart.vocabulary.kinds if not kind.entity.person
    )
    return chart.is_break(start - 1) and chart.holds("finite", start, end) and not (timed or things)


def _follows_plural(chart: Chart, at: int) -> bool:
    """The words after "delete everything" or "cancel the calls" say which, not why."""
    lists: list[Words | str] = ["everything", "ones", *(plurals(k.nouns) for k in chart.vocabulary.kinds)]
    return any(chart.holds(words, at - 1, at) for words in lists)


def _is_subject(chart: Chart, start: int, end: int) -> bool:
    """It may be left out: "fixed the van. Cancel …"."""
    return start == end or chart.is_person(start, end) or end in chart.ends(start, "there")


def _may_end(chart: Chart, end: int) -> bool:
    """Not as a question, nor at an "and" unless a new subject follows."""
    return chart.key(end) != "?" and (
        chart.key(end) != "and" or chart.after(end + 1, "subject", "causing") > end + 1
    )


def background(chart: Chart, at: int) -> Iterator[Part]:
    """Background, such as "Ana is ill". It may not give orders, ask, set a condition or make an exception."""
    if chart.is_break(at) or chart.ends(at, "join") or chart.ends(at, "whenever"):
        return
    because = chart.after(at, "because")
    begins = chart.after(because, "speaking", "subject", "purpose") > because
    orders = chart.after(at, "ordering", "asking") > chart.after(at, "any") or chart.verb_ends(at)
    if chart.ends(because, "forbid") or chart.ends(at, "please") or (orders and not begins):
        return
    for end in stretches(chart, at, LONGEST_ASIDE):
        if (
            chart.holds_outside("qualifying", "harmless", at, end)
            or any(map(chart.ends_sentence, range(at, end)))
            or _orders(chart, at, end)
        ):
            return
        reason = chart.key(end + chart.is_break(end)) == "so"
        past = any(chart.key(n).endswith("ed") and _is_subject(chart, at, n) for n in range(at, end))
        if not (begins or reason or past or chart.holds("finite", at, end)) or not _may_end(chart, end):
            continue
        cost = costs.ASIDE + costs.ASIDE_WORD * chart.words_in(at, end)
        yield Part(at, end, cost, "aside")
        lasts = any(t.kind == "duration" for place in range(at, end) for _, t in chart.times.get(place, ()))
        quotes = any(chart.kind(place) == "quote" for place in range(at, end))
        if (because > at or (_excuses(chart, at, end) and not _follows_plural(chart, at))) and not (
            lasts or quotes or chart.holds("particular", at, end)
        ):
            yield Part(at, end, cost + costs.UNUSUAL, "excuse")
