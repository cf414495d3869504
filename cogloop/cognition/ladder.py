"""The ladder: who is asked for a plan, and in which order. Each rung offers plans or abstains."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from cogloop.cognition.deferring import (
    may_go_before,
    may_go_in_an_outage,
    may_replace_recall,
    needs_no_wording,
    ways_before,
    ways_in_an_outage,
)
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.lookahead.chunks import ChunkStore
from cogloop.cognition.lookahead.solving import prepared_ways, preparing, reach
from cogloop.cognition.output import output_of
from cogloop.cognition.planning import last_resort
from cogloop.cognition.problem import Offer, Problem, Propose, Rung
from cogloop.skills.plan import Ask, Plan, walk
from cogloop.skills.validator import gives_type

if TYPE_CHECKING:  # an agent with no model does not load this
    from cogloop.cognition.consulting.adviser import Adviser

Keep = Callable[[Problem, Plan], bool]


def ladder(
    reader: Propose,
    search: Propose,
    learning: Learning | None,
    model: "Adviser | None",
    chunks: ChunkStore | None,
) -> list[Rung]:
    """Habits by their wording, then by the reader; rules, search, model; at last the closest thing found."""
    by_words = learning.heed(preparing(search)) if learning else preparing(search)

    def searching(problem: Problem) -> Iterable[Plan]:
        return reach(problem, chunks) if problem.goal.conditions else by_words(problem)

    deferring = [partial(may_go_before, model)] if model else []
    rungs = [_rung("habit", learning.propose, *deferring)] if learning else []
    reading = [*deferring, partial(may_replace_recall, model)] if model else []
    rungs.append(_rung("habit", learning.heed(reader) if learning else reader, *reading))
    if model is None:
        return [
            *rungs,
            _rung("rules", prepared_ways),
            _rung("search", searching),
            _rung("last resort", last_resort),
        ]
    # The model may find a value in the request, and knows better where the reader has seen the words go elsewhere.
    sure: list[Keep] = [_asks_nothing, learning.trusts] if learning else [_asks_nothing]
    return [
        *rungs,
        _rung("rules", partial(ways_before, model)),
        _rung("search", searching, *sure, *deferring, partial(needs_no_wording, model)),
        model.propose,
        _rung("habit", reader, may_go_in_an_outage),
        _rung("rules", ways_in_an_outage),
        _rung("search", searching, *deferring),
        _rung("last resort", last_resort),
    ]


def _rung(name: str, propose: Propose, *keeps: Keep) -> Rung:
    """A rung that needs no model. It cannot see or hear, and does not take a goal over from a model that leads it."""

    def offers(problem: Problem) -> Iterable[Offer]:
        plans = () if problem.pursuit.rounds or problem.run.media else propose(problem)
        return [
            Offer(plan, name) for plan in plans if all(keep(problem, plan) for keep in (_has_type, *keeps))
        ]

    return offers


def _has_type(problem: Problem, plan: Plan) -> bool:
    output = output_of(problem.run) if problem.pursuit.parent is None else None
    return output is None or gives_type(plan, problem.library, output)


def _asks_nothing(problem: Problem, plan: Plan) -> bool:
    return not any(isinstance(node, Ask) for node in walk(plan))
