"""Requests that mend themselves: "at 2, sorry, 3". A change to a preview is read as one of these."""

from collections.abc import Callable

from cogloop.language.grammar import sentences
from cogloop.language.grammar.amendments import amended
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Piece
from cogloop.language.grammar.rewriting import substituted, within
from cogloop.language.grammar.scope import Node


def corrected(chart: Chart, chart_of: Callable[[str], Chart], replacing: bool = True) -> list[Node] | None:
    """The reading of a request whose last words correct an order before them; None if it is no such request.

    They change roles of one command, or, if `replacing`, are an order that takes the place of the only one.
    """
    if (slip := _last_slip(chart)) is None:
        return None
    before = chart_of(chart.between(0, slip).rstrip(",;，； "))
    nodes = corrected(before, chart_of) or sentences.parse(before) or []
    orders = commands_in(nodes)
    changes = [
        (piece, readings)
        for piece in orders
        if (readings := tuple(filter(None, (amended(chart, command, slip) for command in piece.value))))
    ]
    if len(changes) == 1:
        piece, readings = changes[0]
        return list(substituted(tuple(nodes), piece, Piece("command", piece.start, piece.end, readings)))
    start = chart.skip(slip, "slip", "restating")
    if not replacing or len(orders) != 1 or chart.holds("adding", start):
        return None
    instead = sentences.parse(chart, start) or []
    withdrawn = Piece("withdrawn", orders[0].start, orders[0].end, orders[0].value)
    return [*substituted(tuple(nodes), orders[0], withdrawn), *instead] if commands_in(instead) else None


def commands_in(nodes: list[Node]) -> list[Piece]:
    return [piece for piece in within(tuple(nodes)) if isinstance(piece, Piece) and piece.role == "command"]


def _last_slip(chart: Chart) -> int | None:
    """Where the last run of words such as "no, sorry, I mean" starts, if it is set off and more follows."""
    found, at = None, 1
    while at < len(chart):
        after = chart.skip(at, "slip") if chart.is_break(at - 1) and chart.ends(at, "slip") else at
        if at < after < len(chart):
            found = at
        at = max(after, at + 1)
    return found
