"""Times as intervals, and as the arguments that a skill wants."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from cogloop.language.composition.context import Composition
from cogloop.language.grammar.meaning import When
from cogloop.language.slots import GrammarSlot
from cogloop.language.surface import Surface
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives
from cogloop.text.times import Interval, Time, read_time

DAY = timedelta(days=1)
LONGEST_SLOT = timedelta(hours=2)
INSTANT = timedelta(minutes=1)


def text_of(when: When) -> str:
    return " ".join(piece.text for piece in when.pieces)


def interval(context: Composition, when: When, leans: str, anchor: Interval | None = None) -> Interval:
    """`leans` is past, future or booking. `anchor` is the time that this one is compared with."""
    if when.through:
        first = interval(context, replace(when, through=None), leans)
        return hull(first, interval(context, when.through, leans, first))
    if when.back == "while":
        raise context.unfit("bad time", context.chart.text)
    if not when.pieces:
        known = anchor or context.period
        if known is None or (when.back in ("day", "week") and known.start is None):
            raise context.unfit("no referent", context.chart.text)
        if when.back == "since":
            return Interval(known.start, None) if is_one_day(known) else known
        if when.back == "all day":
            return whole_day(known)
        if when.back in ("after", "before"):
            return _beyond(known, when.back)
        return _shifted(known, {"day": DAY, "week": 7 * DAY, "": timedelta()}[when.back], context.chart.now)
    if (joined := when.whole) is None:
        return overlap(*(interval(context, When((piece,)), leans) for piece in when.pieces))
    found = _within_day(context, joined, _resolved(context, joined, leans))
    if when.back == "weekday" and anchor and anchor.start and found.start:
        days = (anchor.start.weekday() - found.start.weekday() - 1) % 7 + 1
        return _shifted(found, found.start.date() - (anchor.start.date() - days * DAY), context.chart.now)
    return found


def _resolved(context: Composition, said: Time, leans: str) -> Interval:
    now = context.chart.now
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if said.kind == "duration" and said.length and leans == "past":
        since = said.length.after(midnight, -1)
        return Interval(None, since) if said.bound == "before" else Interval(since, None)
    if not said.options or said.warning in ("weekday", "skipped"):
        raise context.unfit("bad time", said.text)
    known = context.period
    if "day" not in said.stated and said.stated & {"clock", "part"} and known and is_one_day(known):
        assert known.start
        if leans == "past" or known.start >= midnight:
            return said.on(known.start)
    if leans != "booking" and ("month" in said.stated or "day" not in said.stated):
        if said.stated & {"clock", "part"} and "day" not in said.stated:
            return said.on(now)
        found = said.prefer("past" if leans == "past" and "month" in said.stated else "nearest")
    else:
        found = said.prefer("past" if leans == "past" else "future")
        if leans == "booking" and found.first_day == now.date() and _is_bare_weekday(said):
            return _shifted(found, -7 * DAY, now)  # on a Monday, nobody calls today "Monday"
    if (
        leans == "past"
        and found.start
        and found.start > midnight + DAY
        and said.text.lower().startswith("in ")
    ):
        return Interval(midnight - (found.start - midnight), None)  # "not in five weeks" looks back
    return found


def _is_bare_weekday(said: Time) -> bool:
    words = Surface(said.text)
    start = words.skip(0, "when")
    return words.after(start, "weekday") > start and not (
        said.bound or said.rule or said.stated & {"month"} or words.has("pointing")
    )


def whole_day(known: Interval) -> Interval:
    if known.start is None or not is_one_day(known):
        return known
    midnight = known.start.replace(hour=0, minute=0, second=0, microsecond=0)
    return Interval(midnight, midnight + DAY, "day")


def _beyond(known: Interval, side: str) -> Interval:
    """ "After that" is the rest of the day if that was an hour, and all later days if it was a day."""
    if known.start is None and known.end and known.end.time() != time():  # "until 11 … before then"
        known = Interval(known.end, known.end)
    elif known.start is None and known.end:  # "until Friday … before that"
        known = Interval(known.end - DAY, known.end)
    beyond = Interval(known.end or known.start, None) if side == "after" else Interval(None, known.start)
    if known.start is None or known.end is None or known.end - known.start >= DAY:
        return beyond
    midnight = known.start.replace(hour=0, minute=0, second=0, microsecond=0)
    later = Interval(known.end + INSTANT, None) if side == "after" and known.start == known.end else beyond
    return overlap(later, Interval(midnight, midnight + DAY))


def _within_day(context: Composition, said: Time, found: Interval) -> Interval:
    """ "Before 11 on Monday" and "after 2" stay within their day. "Before Monday at 11" does not."""
    edge = found.start or found.end
    if edge is None or (found.start and found.end) or not said.stated & {"clock", "part"}:
        return found
    if "day" in said.stated and _bounds_the_day(said):
        return found
    midnight = edge.replace(hour=0, minute=0, second=0, microsecond=0)
    return overlap(found, Interval(midnight, midnight + DAY))


def _bounds_the_day(said: Time) -> bool:
    words = Surface(said.text)
    start = words.after(0, "bounding")
    if not start or said.bound not in ("before", "after"):
        return bool(start)
    hour = words.tokens[start].kind == "number" and words.after(start + 1, "dating") == start + 1
    return not hour and words.after(start, "noon") == start


def _shifted(known: Interval, back: timedelta, now: datetime) -> Interval:
    if not back:
        return known
    return Interval(known.start and known.start - back, (known.end or now) - back, known.grain)


def is_one_day(known: Interval) -> bool:
    return known.first_day is not None and known.first_day == known.last_day


def hull(one: Interval, other: Interval) -> Interval:
    return Interval(
        one.start and other.start and min(one.start, other.start),
        one.end and other.end and max(one.end, other.end),
    )


def overlap(*intervals: Interval) -> Interval:
    starts, ends = [i.start for i in intervals if i.start], [i.end for i in intervals if i.end]
    return Interval(max(starts, default=None), min(ends, default=None))


def limits(known: Interval) -> dict[str, datetime]:
    """`since` and `until`, for a search. A point becomes the minute that it starts."""
    end = known.end + INSTANT if known.end and known.end == known.start else known.end
    return {name: value for name, value in (("since", known.start), ("until", end)) if value}


def field_value(context: Composition, when: When, slot: GrammarSlot) -> Any:
    """The one date or moment that a field is set to. "By Friday" is Friday."""
    said = when.whole
    if said is not None and Time in alternatives(slot.annotation):
        return said
    if said is not None and said.bound == "until":
        when = When((said.unbounded,))
    found, annotation = interval(context, when, slot.leans or "future"), slot.annotation
    if found.start and datetime in alternatives(annotation) and found.start == found.end:
        return found.start
    if date in alternatives(annotation) and is_one_day(found):
        return found.first_day
    raise context.unfit("unfit", text_of(when))


def arguments(
    context: Composition, when: When, skill: Skill, leans: str, given: dict[str, Any]
) -> dict[str, Any]:
    """A parameter of the type `Time` takes the time as it was said, and one named `rule` how it recurs."""
    said, known = when.whole, context.period or context.background
    if (
        said and said.rule and known and known.start and known.start > said.now
    ):  # "From May 4, book … every …"
        if (later := read_time(said.text, known.start, context.chart.conventions)) is None:
            raise context.unfit("bad time", said.text)
        when = When((said := later.as_series,))
    for name, parameter in skill.parameters.items():
        if said and Time in alternatives(parameter.annotation):
            return {name: said}
    if said and said.bound == "starting" and "clock" in said.stated and "start" in skill.parameters:
        when = When((said.unbounded,))  # what is booked "starting Monday at 9" starts then
    found = _in_parameters(context, when, skill, leans, given)
    if said and said.rule and "rule" in skill.parameters:
        found["rule"] = said.rule
    return found


def _in_parameters(
    context: Composition, when: When, skill: Skill, leans: str, given: dict[str, Any]
) -> dict[str, Any]:
    """Fill the parameters that suit the time: a moment, a day and a clock time, or `since` and `until`."""

    def typed(kind: type) -> str | None:
        names = (name for name, p in skill.parameters.items() if kind in alternatives(p.annotation))
        return next((name for name in names if name not in ("since", "until", "end", *given)), None)

    said, found = when.whole, interval(context, when, "booking" if leans == "future" else leans)
    moment, day, clock = typed(datetime), typed(date), typed(time)
    stated = said.stated if said else {"day", "clock" if _is_brief(found) else ""}
    if found.start and found.end and "clock" in stated and not _is_window(said, found, given.get("duration")):
        lasting = {"duration": found.end - found.start} if found.end > found.start else {}
        if moment and not clock:
            return {moment: found.start, **lasting}
        if clock:
            dated = {day: found.start.date()} if day and ("day" in stated or context.period) else {}
            return {clock: found.start.time(), **dated, **lasting}
        if (
            "since" in skill.parameters
            and found.start == found.end
            and not skill.parameters["until"].required
        ):
            return {"since": found.start}
    if day and is_one_day(found) and not set(stated) & {"clock", "part"}:
        return {day: found.first_day}
    if "since" in skill.parameters:
        return dict(limits(found))
    raise context.unfit("unfit", text_of(when))


def _is_brief(known: Interval) -> bool:
    """After "from 1 to 2", "then" is that hour. After "this afternoon", it is some time in it."""
    return known.start is not None and known.end is not None and known.end - known.start <= LONGEST_SLOT


def _is_window(said: Time | None, found: Interval, duration: Any) -> bool:
    """ "An hour between 9 and 6" and "after 2" are sought in the range; "from 2 to 3" fills it."""
    if found.start is None or found.end is None or found.start == found.end:
        return False
    if duration is not None:
        return bool(duration.value != found.end - found.start)
    return said is not None and (said.bound is not None or Surface(said.text).has("window"))
