"""Times that recur, with the day from which they do: "every Monday at 9 starting next week"."""

from collections.abc import Iterator

from cogloop.language import costs
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import When
from cogloop.language.grammar.search import Part
from cogloop.text.times import Time, read_time

_OPENING = ("starting", "since")


def recurrences(chart: Chart, at: int) -> Iterator[Part]:
    """Only a frame whose skill can take a recurrence is given these."""
    for end, series in _series(chart, at):
        if series and series.rule:
            yield Part(at, end, costs.TIME, "marked", When((series.as_series,)))


def _series(chart: Chart, at: int) -> Iterator[tuple[int, Time | None]]:
    for start in chart.follow(at, "when?"):
        if found := chart.recurrences.get(start):
            yield found
            for end, opening in _openings(chart, chart.skip(found[0])):
                yield end, _from(chart, found[1].text, opening)
    for start, opening in _openings(chart, at):
        if found := chart.recurrences.get(chart.skip(start)):
            yield found[0], _from(chart, found[1].text, opening)
    # After "every", the rest of "every Monday at 9 starting May 4" is read as one time, so it is split again.
    for end, _ in (*_openings(chart, at + 1), *_openings(chart, at + 2)):
        for stop in range(at + 2, end):
            rest = read_time(chart.between(stop, end), chart.now, chart.conventions)
            if rest and rest.options and rest.bound in _OPENING and rest.start == 0:
                yield end, _from(chart, chart.between(at, stop), rest)


def _openings(chart: Chart, at: int) -> list[tuple[int, Time]]:
    return [(end, time) for end, time in chart.times.get(at, ()) if time.options and time.bound in _OPENING]


def _from(chart: Chart, words: str, opening: Time) -> Time | None:
    """The words as they would be read when the opening comes, so that their next time is the first."""
    then = opening.unbounded.prefer("future").start or chart.now
    return read_time(words, max(then, chart.now), chart.conventions)
