"""Statements about a time series: a figure passed a bound, grew, or was higher than another."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.meaning import Bound, Measure, MeasureTest, Pronoun, When
from cogloop.language.grammar.search import Part, Path, paths
from cogloop.language.slots import Kind

State = tuple[frozenset[str], bool]
_HOW = ("total", "mean", "sometime", "always", "rose", "fell", "growth", "peak", "trough")
_CROSSINGS = (("passes", "gt"), ("reaches", "ge"), ("sinks", "lt"))
_MULTIPLES = (("doubled", 100), ("tripled", 200), ("halved", -50))


def comparisons(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    start: State = (frozenset(), True)
    for path in paths(at, start, lambda place: _series_parts(chart, kind, place), _series_step):
        roles, dangling = path.state
        if not dangling and "name" in roles and (comparison := _comparison(kind, path, at)):
            yield Part(at, path.end, path.cost + costs.CLAUSE, value=comparison)


def measures(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "Total visits last week", as the subject of a question."""
    start: State = (frozenset(), True)
    for path in paths(at, start, lambda place: _series_parts(chart, kind, place), _series_step):
        plain = all(part.role in ("name", "when", "how", "glue") for part in path.parts)
        if (
            plain
            and "name" in path.state[0]
            and (measure := _measure(path))
            and measure.how not in ("sometime", "always")
        ):
            yield Part(at, path.end, path.cost, value=measure)


def _series_step(state: State, part: Part) -> State | None:
    """What follows "than" describes the second measure."""
    roles, _ = state
    if part.role == "glue":
        return roles, True
    second = "than" in roles and part.role in ("name", "when", "how")
    role = f"second {part.role}" if second else "how " + part.value if part.role == "how" else part.role
    if role in roles:
        return None
    return roles | {role}, role in ("than", "not")


@remembered
def _series_parts(chart: Chart, kind: Kind, at: int) -> list[Part]:
    assert kind.label
    found = (
        chart.parts(at, "measure", "glue")
        + chart.parts(at, "not", "not")
        + chart.parts(at, kind.places, "glue")
    )
    found += chart.parts(at, kind.nouns, "glue")
    found += [part._replace(role="name") for part in fillers.values(chart, kind.label, at)]
    for name in ("it", "them", "its", "the_figure"):
        found += chart.parts(at, name, "name", costs.VAGUE, Pronoun(kind.label, chart.key(at), at))
    for start in chart.follow(at, "when?"):
        found += [Part(at, part.end, part.cost, "when", part.value) for part in fillers.times(chart, start)]
    for how in _HOW:
        found += chart.parts(at, how, "how", costs.LINK, how)
    found += _other_bounds(chart, at)
    found += fillers.bounds(chart, at) + chart.parts(at, "than", "than", costs.LINK, None)
    found += [
        part._replace(role="bound", cost=part.cost + costs.UNUSUAL) for part in fillers.amounts(chart, at)
    ]
    for name, test in _CROSSINGS:
        for part in (part for start in chart.ends(at, name) for part in fillers.amounts(chart, start)):
            found.append(Part(at, part.end, part.cost, "crossing", replace(part.value, test=test)))
    found += chart.parts(at, "higher", "side", costs.LINK, "higher")
    found += chart.parts(at, "lower", "side", costs.LINK, "lower")
    for name, side in (("passes", "higher"), ("above", "higher"), ("below", "lower")):
        found += chart.parts(at, name, "than", costs.AMBIGUOUS, side)
    for part in [part for part in found if part.role in ("bound", "crossing")]:
        found += [
            part._replace(end=end) for unit in ("unit", kind.units) for end in chart.ends(part.end, unit)
        ]
    return found


def _other_bounds(chart: Chart, at: int) -> Iterator[Part]:
    """ "Doubled", "any visits", and how often the main bound must hold: "on at least 3 days"."""
    for name, percent in _MULTIPLES:
        yield from chart.parts(
            at, name, "multiple", costs.LINK, Bound("ge" if percent > 0 else "le", percent, True)
        )
    for name, test in (("positive", "gt"), ("negative", "lt")):
        yield from chart.parts(at, name, "bound", costs.AMBIGUOUS, Bound(test, 0, percent=True))
    yield from chart.parts(at, "any", "bound", costs.DISPLACED, Bound("gt", 0))
    for start in chart.ends(at, "when"):
        at_least = (part._replace(value=Bound("ge", part.value)) for part in fillers.numbers(chart, start))
        for part in (*fillers.bounds(chart, start), *at_least):
            if isinstance(part.value.amount, int):
                yield from (
                    Part(at, end, costs.WORD, "days", part.value) for end in chart.ends(part.end, "days")
                )
            elif isinstance(part.value.amount, timedelta) and chart.key(part.end - 1) == "days":
                yield Part(
                    at, part.end, costs.WORD, "days", replace(part.value, amount=part.value.amount.days)
                )


def _comparison(kind: Kind, path: Path, at: int) -> MeasureTest | None:
    cut = next((n for n, part in enumerate(path.parts) if part.role == "than"), len(path.parts))
    left, right = (_measure(path._replace(parts=parts)) for parts in (path.parts[:cut], path.parts[cut:]))
    bound, side = path.value("bound") or path.value("crossing"), path.value("side") or path.value("than")
    if left is None or right is None or (path.values("bound") and path.values("crossing")):
        return None
    negated, days = bool(path.values("not")), path.value("days")
    if multiple := path.value("multiple"):
        plain = not (bound or side or days or left.how or cut < len(path.parts))
        return (
            MeasureTest(kind, replace(left, how="growth"), multiple, negated=negated, at=at)
            if plain
            else None
        )
    if days:
        if left.how or not bound or side or cut < len(path.parts):
            return None
        left = replace(left, how="sometime")
    if bound and isinstance(bound.amount, timedelta):
        bound = replace(bound, amount=bound.amount.total_seconds())
    trend, compared = left.how in ("rose", "fell", "growth"), cut < len(path.parts)
    if path.values("crossing") and not left.how:
        left = replace(left, how="sometime")
    if bound and not bound.test:
        bound = replace(bound, test="ge" if trend or compared else "eq")
    if compared:
        if right == Measure() or left.how in ("sometime", "always") or not (side or trend):
            return None
        if trend and not side and right.name is None:  # "grew by 5% compared to Monday"
            side, left, right = "lower" if left.how == "fell" else "higher", replace(left, how=""), right
        return MeasureTest(kind, left, bound, right, side == "lower", negated, at)
    if bound and bound.percent and not (side or left.how) and isinstance(left.name, Pronoun):
        left = replace(left, how="growth")  # "Check the growth. If it is above 5%, …"
    elif side and not trend and bound and bound.percent:
        left, trend = replace(left, how="rose" if side == "higher" else "fell"), True
    elif side or (not trend and (bound is None or bound.percent)) or (left.how == "growth" and bound is None):
        return None
    return MeasureTest(kind, left, bound, negated=negated, at=at, days=days)


def _measure(path: Path) -> Measure | None:
    hows = path.values("how")
    leading = [how for how in hows if how not in ("total", "mean")]
    if len(leading) > 1 or (not leading and len(hows) > 1):
        return None
    when: When | None = path.value("when")
    return Measure(path.value("name"), when, next(iter(leading or hows), ""))
