"""What can fill a slot, apart from things: values, times, durations, numbers and text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

from cogloop.language import costs
from cogloop.language.grammar.chart import LONGEST_NAME, Chart, remembered
from cogloop.language.grammar.meaning import Bound, Pronoun, Several, Thing, When
from cogloop.language.grammar.search import Part, cheapest
from cogloop.language.slots import GrammarSlot
from cogloop.text.times import Time, read_time
from cogloop.text.words import inflected

TESTS = ("gt", "lt", "ge", "le", "eq")


def values(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    """ "Design", "the design board"."""
    for start in chart.follow(at, "article?", "new?") if slot.values else ():
        for value, words in slot.values.items():
            for end in chart.ends(start, inflected(words)):
                yield Part(at, end, costs.WORD, value=value)
                for stop in chart.follow(end, inflected(slot.nouns), "possessive?"):
                    yield Part(at, stop, costs.WORD, value=value)
            if chart.kind(start) == "quote" and tuple(chart.tokens[start].key.casefold().split()) in words:
                for stop in (start + 1, *chart.ends(start + 1, slot.nouns)):
                    yield Part(at, stop, costs.WORD, value=value)


def listed(chart: Chart, at: int, member: Callable[[int], list[Part]]) -> list[Part]:
    """One member, or "both A and B", "A, B or C"."""
    found = list(member(at))
    firsts = [*found, *(part for start in chart.ends(at, "both") for part in member(start))]
    rows: list[tuple[int, float, tuple[Any, ...]]] = [(part.end, part.cost, (part.value,)) for part in firsts]
    for end, cost, members in rows:
        comma = [end + 1] if chart.key(end) == "," else []
        links = [
            (stop, name) for name in ("and", "or") for stop in chart.follow([end, *comma], name, "then?")
        ]
        for start, link in (*links, *((stop, ",") for stop in comma)):
            for part in (
                (*member(start), *_other_days(chart, members[-1], end, start)) if len(rows) < 200 else ()
            ):
                if isinstance(part.value, Pronoun) and chart.ends(part.end, "copula"):
                    continue  # "… and it is ready" opens a clause
                if getattr(part.value, "guessed", False) and _opens_request(chart, end):
                    continue  # "cancel lunch and let Ana know" names one thing
                row = part.end, cost + part.cost + costs.LINK, (*members, part.value)
                rows.append(row)
                if link != "," or all(map(_is_a_name, row[2])):
                    found.append(
                        Part(
                            at,
                            part.end,
                            row[1],
                            value=Several(row[2], link == "or", at, chart.between(at, part.end)),
                        )
                    )
    return cheapest(found)


def _is_a_name(thing: Any) -> bool:
    return isinstance(thing, Thing) and thing.kind.entity.person and not thing.guessed


def _other_days(chart: Chart, thing: Any, end: int, at: int) -> Iterator[Part]:
    """The "Friday" of "my calls on Monday and Friday" stands for the same description, on that day."""
    if not (isinstance(thing, Thing) and thing.when and len(thing.when.pieces) == 1):
        return
    first = thing.when.pieces[0]
    if not any(stop == end and time == first for found in chart.times.values() for stop, time in found):
        return
    for part in (part for start in chart.follow(at, "when?") for part in times(chart, start)):
        both = (first, *part.value.pieces)
        if len(both) == 2 and all(t.stated <= {"day", "month", "year"} and not t.bound for t in both):
            yield Part(at, part.end, part.cost + costs.UNUSUAL, value=replace(thing, when=part.value))


@remembered
def times(chart: Chart, at: int) -> list[Part]:
    found = _single_times(chart, at)
    for first in _single_times(chart, at):
        for start in chart.follow(first.end, "when?"):
            for more in times(chart, start):
                if first.value.pieces and more.value.pieces and not (more.value.through or more.value.back):
                    joined = When(first.value.pieces + more.value.pieces)
                    if completes(joined):
                        found.append(Part(at, more.end, first.cost + more.cost, value=joined))
    for first in (part for start in chart.follow(at, "between") for part in _single_times(chart, start)):
        for last in (
            part for start in chart.follow(first.end, "through") for part in _single_times(chart, start)
        ):
            if last.value.back:
                found.append(Part(at, last.end, 0.0, value=replace(first.value, through=last.value)))
    return cheapest(found)


def completes(when: When) -> bool:
    """Whether the pieces make one time: a day and a clock time, or bounds on either side."""
    first, *others = when.pieces
    for other in others:
        joined = first.join(other)
        if joined is None:
            sides = {first.bound, other.bound}
            opens, closes = sides & {"since", "starting", "after"}, sides & {"before", "until"}
            return len(when.pieces) == 2 and bool(opens and closes)
        first = joined
    return True


def _single_times(chart: Chart, at: int) -> list[Part]:
    found = chart.parts(at, "then_time", "", costs.TIME, When())
    found += chart.parts(at, "whole_day", "", costs.TIME - costs.TIE_BREAK, When(back="all day"))
    found += chart.parts(at, "since_then", "", costs.TIME - costs.TIE_BREAK, When(back="since"))
    for start in chart.follow(at, "same_time", "when?"):  # a new day keeps the hour anyway
        found += [part._replace(start=at) for part in _single_times(chart, start) if part.value.pieces]
    if chart.key(at) == "then" and (at + 1 == len(chart) or chart.ends_sentence(at + 1)) and chart.times:
        found.append(Part(at, at + 1, 0.0, value=When()))  # "I am away on Friday. Cancel my calls then."
    found += chart.parts(at, "after_that", "", costs.TIME, When(back="after"))
    found += chart.parts(at, "before_that", "", costs.TIME, When(back="before"))
    found += _bounded_times(chart, at)
    found += chart.parts(at, "a_while", "", costs.UNUSUAL, When(back="while"))
    found += chart.parts(at, "day_before", "", 0.0, When(back="day"))
    found += chart.parts(at, "week_before", "", 0.0, When(back="week"))
    for start in (*chart.follow(at, "article?"), *chart.ends(at, "entire")):
        for end, time in chart.times.get(start, ()):
            if time.kind != "duration":
                back = chart.holds("previous", at, end) and chart.holds("weekday", at, end)
                found.append(Part(at, end, costs.TIME, value=When((time,), back="weekday" if back else "")))
    for start in chart.follow(at, "article?", "previous"):
        for end, time in chart.times.get(start, ()):
            if chart.ends(start, "weekday"):
                found.append(Part(at, end, costs.TIME, value=When((time,), back="weekday")))
    return found


def _bounded_times(chart: Chart, at: int) -> Iterator[Part]:
    """ "No later than Friday", "for three weeks", "more than a month ago"."""

    def bounded(end: int, time: Time, bound: Any, cost: float = costs.TIME) -> Part:
        return Part(at, end, cost, value=When((replace(time, bound=bound),)))

    def following(name: str) -> list[tuple[int, Time]]:
        return [pair for start in chart.ends(at, name) for pair in chart.times.get(start, ())]

    for name, limit in (("on_or_before", "until"), ("on_or_after", "starting")):
        for start in chart.ends(at, name):
            yield from (bounded(end, time, limit) for end, time in _times_near(chart, start))
    for name, side in (("for_the_last", None), ("older_than", "before")):
        for end, time in following(name):
            if time.kind == "duration" and time.duration and time.duration.days:
                yield bounded(end, time, side, costs.WEAK)
    for name, limit in (("gt", "before"), ("ge", "until"), ("lt", "starting")):
        yield from (bounded(end, time, limit) for end, time in following(name) if chart.key(end - 1) == "ago")


def gone_by(chart: Chart, at: int) -> list[Part]:
    """The "passed" of "the deadline has passed"."""
    ends = chart.ends(at, "gone_by")
    before = read_time("before today", chart.now, chart.conventions) if ends else None
    return [Part(at, end, costs.TIME, value=When((before,))) for end in ends if before]


def _times_near(chart: Chart, at: int) -> list[tuple[int, Time]]:
    """The time here, which may have taken the word before it as its bound."""
    return [pair for start in (at, at - 1) for pair in chart.times.get(start, ()) if pair[1].options]


def durations(chart: Chart, at: int) -> Iterator[Part]:
    for name, days in (("day_after", 1), ("week_after", 7)):  # "move it to the following day"
        yield from (Part(at, end, costs.WORD, value=timedelta(days)) for end in chart.follow(at, "to", name))
    for start in chart.follow(at, "roughly?"):
        for end, time in chart.times.get(start, ()):
            if time.kind == "duration":
                for stop in chart.follow(end, "long?"):
                    yield Part(at, stop, costs.TIME, value=time.duration)


def numbers(chart: Chart, at: int) -> Iterator[Part]:
    for start in chart.follow(at, "number_sign?"):
        if start in chart.numbers and not chart.numbers[start][1].ordinal:
            end, number = chart.numbers[start]
            value = int(number.value) if number.value == int(number.value) else number.value
            yield Part(at, end, costs.AMBIGUOUS, value=value)


def amounts(chart: Chart, at: int) -> Iterator[Part]:
    """A number, a percentage or a duration, as a bound with no test yet."""
    for part in numbers(chart, at):
        yield part._replace(value=Bound("", part.value, chart.holds("percent", at, part.end)))
        for end in chart.ends(part.end, "percent"):
            yield part._replace(end=end, value=Bound("", part.value, percent=True))
    for part in durations(chart, at):
        yield part._replace(value=Bound("", part.value))


@remembered
def bounds(chart: Chart, at: int) -> list[Part]:
    """ "More than 3", "10% or less"."""
    found = [
        Part(at, part.end, part.cost, "bound", replace(part.value, test=test))
        for test in TESTS
        for start in chart.ends(at, test)
        for part in amounts(chart, start)
    ]
    for part in amounts(chart, at):
        for name, test in (("or_more", "ge"), ("or_less", "le")):
            for end in chart.ends(part.end, name):
                found.append(Part(at, end, part.cost, "bound", replace(part.value, test=test)))
    return found


def texts(chart: Chart, at: int, marked: bool) -> Iterator[Part]:
    if chart.kind(at) == "quote":
        yield Part(at, at + 1, costs.WORD, value=chart.tokens[at].key)
    elif chart.kind(at) == "address":
        yield Part(at, at + 1, costs.WORD, value=chart.between(at, at + 1))
    else:
        yield from chart.open_words(at, marked)


def patterned(chart: Chart, pattern: re.Pattern[str], at: int) -> Iterator[Part]:
    if chart.kind(at) == "quote":
        yield from (part for part in texts(chart, at, True) if pattern.fullmatch(part.value))
    ends = range(at + 1, min(at + LONGEST_NAME, len(chart)) + 1)
    matches = [end for end in ends if pattern.fullmatch(chart.between(at, end))]
    yield from (Part(at, end, costs.WORD, value=chart.between(at, end)) for end in matches[-1:])


def messages(chart: Chart, slot: GrammarSlot, at: int, marked: bool) -> Iterator[Part]:
    """The words of a message. It may stop at any joint, and pays for running on into what looks like an order."""
    start, cost = at, costs.AMBIGUOUS if marked else costs.UNMARKED_MESSAGE
    if chart.key(at) in (",", ":", "-"):
        start, marked = at + 1, marked or chart.key(at) != ","
    if chart.kind(start) == "quote":
        yield Part(at, start + 1, costs.WORD, "quote", chart.tokens[start].key)
        if (
            chart.is_break(start + 1)
            or start + 1 in chart.times
            or chart.after(start + 1, "joint", "function") > start + 1
        ):
            return
        cost += costs.DISPLACED
    opens = chart.kind(start) not in ("", "mark") or chart.ends(start, "currency_sign")
    if not opens or chart.key(start) == "'s" or (slot.starts and not chart.ends(start, slot.starts)):
        return
    splits_a_word = (
        chart.chinese(at) and max([chart.after(at - 1, "compound"), *chart.verb_ends(at - 1)]) > at
    )
    if splits_a_word or (chart.ends_sentence(at - 1) and chart.ends(start, "if")):
        return
    if chart.ends(start, "aspect") or (not marked and not _can_open_message(chart, slot, start)):
        return
    plain = not slot.clause or (marked and slot.bare is not None)
    ordering = "to" in (chart.key(start - 1), chart.key(start)) or chart.key(start - 1) == ":"
    for end in range(start + 1, len(chart) + 1):
        if chart.ends(end - 1, "withhold") or (not marked and chart.key(end - 1) == "saying"):
            return
        if _describes_message(chart, slot, start, end):
            return
        cost += costs.MESSAGE_WORD
        # In "I will read it and send it on", the second verb is the writer's too.
        ordering = ordering or any(chart.key(stop) != "be" for stop in chart.ends(end - 1, "intending"))
        ordering = ordering and not chart.ends_sentence(end - 1)
        joint = end == len(chart) or chart.is_break(end) or chart.ends(end, "joint")
        if not joint or chart.kind(end - 1) == "mark" or (ordering and chart.key(end) == "and"):
            continue
        if plain or _is_sentence(chart, start, end):
            asks = chart.key(end) == "?" and not _is_polite_question(chart, start, end)
            closing = end + (
                asks or chart.key(end) == "!" or (chart.key(end) == ")" and "(" in chart.keys[start:end])
            )
            yield Part(at, end, cost, value=chart.between(start, closing))
        if chart.is_break(end) and chart.ends(chart.skip(end, "polite"), "withhold"):
            return
        if _opens_request(chart, end):
            cost += costs.ORDER_IN_MESSAGE


def _is_polite_question(chart: Chart, start: int, end: int) -> bool:
    """The mark at the end of "could you tell Ana it is ready?" is no part of the message."""
    apart = chart.ends(start, "asking") or any(map(chart.is_break, range(start - 1, end)))
    return chart.holds("requesting", 0, start) and not apart


def _describes_message(chart: Chart, slot: GrammarSlot, start: int, end: int) -> bool:
    """Whoever quotes a subject, or says what goes "in the body", has not dictated these words."""
    quotes = [at for at in range(start, end) if chart.kind(at) == "quote"]
    headed = quotes and (chart.holds("heading", start, end) or chart.holds("following", start, quotes[0]))
    return bool(headed) or chart.holds(slot.after, start, end)


def _can_open_message(chart: Chart, slot: GrammarSlot, at: int) -> bool:
    if any(chart.ends(part.end, "introducing") for part in times(chart, at)):
        return False  # "email Ana tomorrow that …" asks for a later sending
    if at in chart.follow([at - 1, at - 2], "and", "a?") or chart.is_link(at - 1):
        return False  # what follows "and" is another request, or another reader
    if any(end > at for end in chart.person_ends(at - 1)) or _lists_readers(chart, at):
        return False
    if chart.chinese(at) and slot.clause and not chart.is_break(at - 1):
        return False
    attaches = chart.ends(at, "attaching") and not slot.starts
    return not attaches and not (slot.clause and chart.ends(at, "introducing"))


def _lists_readers(chart: Chart, at: int) -> bool:
    """Whether a name here is one of a row, as in "tell Ana, Ben, Cy the van is back"."""
    if any(map(chart.person_ends, chart.ends(at, "and"))):
        return True
    end = max(chart.person_ends(at), default=at)
    goes_on = chart.key(end) in (",", ":") or chart.person_ends(end) or chart.ends(end, "article")
    before = (start for start in range(at) if at - 1 in chart.person_ends(start))
    third = chart.key(at - 1) == "," and any(chart.key(start - 1) == "," for start in before)
    return end > at and bool(goes_on or third)


def _is_sentence(chart: Chart, start: int, end: int) -> bool:
    opens = chart.key(start - 1) == "that" and (chart.ends(start, "article") or chart.capitalised(start))
    return bool(opens or chart.ends(start, "speaking")) or chart.holds("finite", start, end)


def _opens_request(chart: Chart, at: int) -> bool:
    start = chart.skip(at, "join", "polite")
    linked = chart.holds("join", at, start) or chart.ends_sentence(at)
    if chart.after(start, "if", "unless", "otherwise", "if_it_is", "if_it_is_not") > start:
        return True
    if any(
        chart.ends(start, slot.markers)
        for f in chart.vocabulary.frames
        for slot in f.slots
        if slot.trailing and slot.kinds
    ):
        return True
    if not linked or chart.holds("please", at, start) > chart.holds("join", at, start):
        return False
    if chart.ends(start, "asking"):
        shares_subject = chart.ends(start, "finite") and not chart.ends(
            start + 1, "subject"
        )  # "and will pay"
        return chart.holds("join", at, start) and not shares_subject
    reach = range(start, min(start + 16, len(chart))) if chart.chinese(start) else [start]
    return any(map(chart.verb_ends, reach))
