"""Consolidation of the agent's own cycles. Messages and facts, which came from the user, are left alone."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cogloop.memory.episodic import Episode, Episodes, base_levels, histories
from cogloop.memory.semantic import INFERRED, Facts
from cogloop.text.terms import fold
from cogloop.text.tokens import tokenise
from cogloop.text.words import lexicon

Step = Callable[[bool], Sequence[str]]
"""A further kind of consolidation. Told whether this is a dry run, it returns a line for each change."""

DAY = 86400.0
REDUCE_BELOW = -0.5 * math.log(30 * DAY)
"""The activation of a cycle that has not been used in the month since it happened."""
PRUNE_BELOW = -0.5 * math.log(365 * DAY)
LEAST_SUPPORT, LEAST_SHARE = 3, 0.75
"""A regularity has been seen this often, and in this share of the goal's successes."""
_PUNCTUATION = frozenset(".,:;!?()。、")


@dataclass
class SleepReport:
    merged: dict[str, str] = field(default_factory=dict)
    """The id of each near-duplicate, and of the episode that it became a use of."""
    reduced: list[str] = field(default_factory=list)
    pruned: list[str] = field(default_factory=list)
    promoted: list[str] = field(default_factory=list)
    steps: dict[str, list[str]] = field(default_factory=dict)


class Regularity(NamedTuple):
    goal: str
    relation: str
    value: str
    share: float


def consolidate(episodes: Episodes, facts: Facts, now: float, keep: int | None, dry_run: bool) -> SleepReport:
    """Promote, merge, prune and reduce, all or nothing."""
    with episodes.database.transaction():
        cycles = dict(episodes.numbered("cycle"))
        lives = histories(cycles, episodes.uses(list(cycles)), now)
        regularities = [r for r in _regularities(list(cycles.values())) if _is_news(r, facts)]
        heirs = _duplicates(cycles, {number: times[0] for number, times in lives.items()})
        inherited: dict[int, list[float]] = {}
        repeats: Counter[int] = Counter()
        for number, heir in heirs.items():
            inherited.setdefault(heir, []).extend(lives.pop(number))
            repeats[heir] += 1 + cycles[number].repeats
        whole = [times + inherited.get(number, []) for number, times in lives.items()]
        ranked = sorted(zip(base_levels(whole, now).tolist(), lives, strict=True), reverse=True)
        kept = {number: level for level, number in ranked[:keep] if level >= PRUNE_BELOW}
        pruned = [number for number in lives if number not in kept]
        reduced = [n for n, level in kept.items() if level < REDUCE_BELOW and not cycles[n].reduced]
        if not dry_run:
            for goal, relation, value, share in regularities:
                facts.tell(goal, relation, value, source=INFERRED, confidence=share)
            for heir, times in inherited.items():
                episodes.revise(heir, repeats=cycles[heir].repeats + repeats[heir])
                episodes.add_uses(cycles[heir].id, times)
            for number in reduced:
                episodes.revise(number, plan=None, situation=None, reduced=True)
            episodes.remove([*heirs, *pruned])
    return SleepReport(
        merged={cycles[number].id: cycles[heir].id for number, heir in heirs.items()},
        reduced=[cycles[number].id for number in sorted(reduced)],
        pruned=[cycles[number].id for number in pruned],
        promoted=[f"{r.goal}, {r.relation}: {r.value}" for r in regularities],
    )


def _duplicates(cycles: Mapping[int, Episode], happened: Mapping[int, float]) -> dict[int, int]:
    """For each cycle that a later one repeats, that later one.

    Requests and outcomes may differ in case, punctuation and filler words. One changed name, number or "not"
    makes another event, however close the embeddings would be.
    """
    latest: dict[object, int] = {}
    heirs = {}
    for number, cycle in sorted(cycles.items(), key=lambda item: (happened[item[0]], item[0]), reverse=True):
        key = (_essence(cycle.request), _essence(cycle.outcome), cycle.status, cycle.skills)
        if latest.setdefault(key, number) != number:
            heirs[number] = latest[key]
    return heirs


def _essence(text: str) -> str:
    """Signs stay: -5 is not 5."""
    keys = (token.key for token in tokenise(fold(text), {}))
    return (
        " ".join(key for key in keys if key not in _PUNCTUATION and (key,) not in lexicon()["filler"]) or text
    )


def _regularities(cycles: Sequence[Episode]) -> Iterator[Regularity]:
    seen: dict[tuple[str, str], Counter[str]] = {}
    successes: Counter[tuple[str, bool]] = Counter()
    for cycle in cycles:
        goal = "; ".join(cycle.goals) or cycle.request
        if cycle.status != "done" or not goal.strip():
            continue
        successes[goal, cycle.reduced] += 1 + cycle.repeats
        slots = {name: str(v) for name, v in cycle.situation.items() if isinstance(v, str | int | float)}
        for name, value in (slots | {"skills": ", ".join(cycle.skills)}).items():
            if value.strip():
                seen.setdefault((goal, name), Counter())[value] += 1 + cycle.repeats
    for (goal, name), values in seen.items():
        ((value, count),) = values.most_common(1)
        # A reduced cycle still knows its skills, but no longer its situation.
        total = successes[goal, False] + (successes[goal, True] if name == "skills" else 0)
        if count >= max(LEAST_SUPPORT, LEAST_SHARE * total):
            yield Regularity(goal, f"usual {name}", value.strip(), count / (total + 1))


def _is_news(regularity: Regularity, facts: Facts) -> bool:
    known = facts.get(regularity.goal, regularity.relation)
    return known is None or (known.source == INFERRED and known.value != regularity.value)
