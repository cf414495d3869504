"""A bottom-up chart parser whose words and rules are data.

A rule reads `SYMBOLS => ACTION ARGUMENTS`. A symbol is a `<category>` or words such as `on|in_the`, where
`_` is a space, and a final `?` makes it optional. The action gets the categories' values in order, unless
arguments are listed: `$2` is the second value, and anything else is a constant. With no action, the rule
passes its one value on. An action that returns None rejects the match.

An edge is *weak* if its words often mean something else ("may", a bare "4"). A weak word ends in `?` in its
list. A rule of several symbols makes a strong edge; with `~>` it stays weak if all its values are, and with
`?>` it is always weak.
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product
from typing import Any, NamedTuple

from cogloop.text.tokens import pieces

LONGEST = 32
"""No edge spans more tokens than this, which keeps the work linear in the length of the text."""

Action = Callable[..., Any]


class Edge(NamedTuple):
    category: str
    end: int
    value: Any = None
    weak: bool = False


@dataclass(frozen=True)
class Rule:
    category: str
    symbols: tuple[str, ...]
    arrow: str
    action: str
    arguments: tuple[str, ...]
    order: int


class Grammar:
    def __init__(self, sources: Sequence[Mapping[str, Any]], actions: Mapping[str, Action]) -> None:
        self._actions = actions
        self._phrases: dict[tuple[str, ...], list[tuple[str, Any, bool]]] = {}
        self._rules: dict[str, list[Rule]] = defaultdict(list)
        self._literals: set[str] = set()
        order = count(1)
        for source in sources:
            for category, entries in source.get("words", {}).items():
                for text, phrases in entries.items() if isinstance(entries, dict) else [("", entries)]:
                    value = _constant(text) if text else None
                    for phrase in phrases.split(", "):
                        self._add_phrase(phrase.removesuffix("?"), category, value, phrase.endswith("?"))
            for category, lines in source.get("rules", {}).items():
                for line in lines:
                    self._add_rule(category, line, next(order))

    def _add_phrase(self, phrase: str, category: str, value: Any, weak: bool = False) -> None:
        tokens = tuple(piece[0] for piece in pieces(phrase))
        for size in range(1, len(tokens) + 1):
            self._phrases.setdefault(tokens[:size], [])
        self._phrases[tokens].append((category, value, weak))

    def _add_rule(self, category: str, line: str, order: int) -> None:
        pattern, arrow, call = (*re.split(r" ([=~?]>)", line), "=>", "")[:3]
        action, *arguments = call.split() or [""]
        if action and action not in self._actions:
            raise LookupError(f"The rule {line!r} names an unknown action.")
        choices = [
            (self._symbol(s[:-1]), "") if s.endswith("?") else (self._symbol(s),) for s in pattern.split()
        ]
        for choice in product(*choices):
            symbols = tuple(filter(None, choice))
            self._rules[symbols[0]].append(Rule(category, symbols, arrow, action, tuple(arguments), order))

    def _symbol(self, text: str) -> str:
        if text.startswith("<"):
            return text[1:-1]
        if text not in self._literals:
            self._literals.add(text)
            for phrase in text.split("|"):
                self._add_phrase(phrase.replace("_", " "), f"'{text}", None)
        return f"'{text}"

    def look_up(self, tokens: Sequence[str], start: int) -> Iterator[Edge]:
        """The edges of the words and phrases that begin at a token."""
        for end in range(start + 1, len(tokens) + 1):
            entries = self._phrases.get(tuple(tokens[start:end]))
            if entries is None:
                return
            for category, value, weak in entries:
                yield Edge(category, end, value, weak)

    def parse(
        self, words: Sequence[Sequence[Edge]], context: object, without: frozenset[str] = frozenset()
    ) -> list[dict[str, list[Edge]]]:
        """For each token, the edges that begin there, by category. Of equal spans the earlier rule wins."""
        chart: list[dict[str, list[Edge]]] = [{} for _ in range(len(words) + 1)]
        serial = count()
        for start in reversed(range(len(words))):
            agenda = [(edge.end, edge.weak, 0, next(serial), edge) for edge in words[start]]
            heapq.heapify(agenda)
            seen = set()
            while agenda:
                edge = heapq.heappop(agenda)[-1]
                if (edge.category, edge.end) in seen or edge.end - start > LONGEST:
                    continue
                seen.add((edge.category, edge.end))
                chart[start].setdefault(edge.category, []).append(edge)
                for rule in self._rules.get(edge.category, ()):
                    if len(rule.symbols) > 1 and rule.symbols[1] not in chart[edge.end]:
                        continue
                    for parts in _matches(chart, rule.symbols, (edge,)):
                        if rule.action not in without and (new := self._apply(rule, parts, context)):
                            heapq.heappush(agenda, (new.end, new.weak, rule.order, next(serial), new))
        return chart

    def _apply(self, rule: Rule, parts: tuple[Edge, ...], context: object) -> Edge | None:
        values = [part.value for part in parts if part.value is not None]
        if rule.arguments:
            values = [_argument(argument, values) for argument in rule.arguments]
        try:
            value = self._actions[rule.action](context, *values) if rule.action else values[0]
        except (ValueError, OverflowError):  # The words name a date outside the calendar.
            return None
        inherited = rule.arrow == "~>" and all(part.weak for part in parts if part.value is not None)
        weak = rule.arrow == "?>" or inherited or (len(parts) == 1 and parts[0].weak)
        return None if value is None else Edge(rule.category, parts[-1].end, value, weak)


def _matches(
    chart: Sequence[Mapping[str, list[Edge]]], symbols: tuple[str, ...], parts: tuple[Edge, ...]
) -> Iterator[tuple[Edge, ...]]:
    if len(parts) == len(symbols):
        yield parts
        return
    for edge in chart[parts[-1].end].get(symbols[len(parts)], ()):
        yield from _matches(chart, symbols, (*parts, edge))


def _argument(text: str, values: Sequence[Any]) -> Any:
    return values[int(text[1:]) - 1] if text.startswith("$") else _constant(text)


def _constant(text: str) -> str | float:
    if not re.fullmatch(r"-?\d+(?:\.\d+)?", text):
        return text
    return float(text) if "." in text else int(text)
