"""The rung that plans for conditions: those of a goal, and those that the skills of a given plan need."""

from collections.abc import Sequence

from cogloop.cognition.lookahead.best_first import Operators, best_first
from cogloop.cognition.lookahead.chunking import Chunking
from cogloop.cognition.lookahead.chunks import ChunkStore
from cogloop.cognition.lookahead.grounding import TooManyGroundings
from cogloop.cognition.lookahead.operators import OperatorSource, as_operator, literal_arguments
from cogloop.cognition.lookahead.relaxation import Relaxation
from cogloop.cognition.lookahead.shortening import Neighbourhood, without_detours
from cogloop.cognition.lookahead.task import Conditions, Operator, SearchResult, Task, outcome
from cogloop.cognition.notes import Searched
from cogloop.cognition.phrases import phrase
from cogloop.cognition.problem import Problem, Propose
from cogloop.skills import plan as p

LEAST_MOVES, MOVES_A_STATE = 1000, 20
"""The size of the neighbourhood that is searched for a cheaper plan. It grows with the search that found the plan."""
RIVALS_UP_TO = 8
"""Steps. A plan that short is offered with its rivals, for rewards, precedents and noise to choose among."""
TURN = "\0"
"""Starts the conditions that say which step of a way comes next. No skill has such a one."""


def reach(problem: Problem, chunks: ChunkStore | None) -> list[p.Plan]:
    """Plans for a goal that is given as conditions."""
    goal = frozenset(problem.goal.conditions)
    if problem.goal.ways:
        return []
    if goal <= problem.run.holds:
        return [p.Do(())]
    if problem.pursuit.outlook:  # it has just failed, and the ladder asks again after a model
        return []
    return _solve(problem, goal, [], chunks)


def prepared(way: p.Plan, problem: Problem) -> list[p.Plan]:
    """The way, with steps before and between its own that bring about what those need."""
    library = problem.library
    if not any(skill.needs for skill in library.used_by(way)):
        return [way]
    calls = (node for node in p.walk(way) if isinstance(node, p.Call) and node.skill in library)
    if any(literal_arguments(call, library[call.skill]) is None for call in calls):
        return [way]  # each step's needs become a sub-goal when its turn comes
    made = {
        step.skill for step in problem.pursuit.root.steps if step.ended and not (step.problem or step.stale)
    }
    own = []
    for number, step in enumerate(way.steps if isinstance(way, p.Do) else [way]):
        # A step that an earlier plan made is not made again, so it needs nothing.
        is_kept = isinstance(step, p.Call) and step.skill in made
        whole, turn = as_operator(p.Do(()) if is_kept else step, library), _turn(number)
        own.append(
            Operator(whole.needs | turn, whole.gives | _turn(number + 1), whole.removes | turn, step=step)
        )
    if outcome(own, _turn(0) | problem.run.holds) is not None:
        return [way]
    return _solve(problem, _turn(len(own)), own, None)


def prepared_ways(problem: Problem) -> list[p.Plan]:
    """A goal's own ways compete. The readings of a request are tried in the grammar's order."""
    ways = problem.goal.ways
    if not ways and problem.intent is not None:
        ways = next(([way] for way in problem.intent.ways if problem.admits(way)), [])
    return [plan for way in ways for plan in prepared(way, problem)]


def preparing(propose: Propose) -> Propose:
    """A rung whose plans are prepared."""
    return lambda problem: [plan for way in propose(problem) for plan in prepared(way, problem)]


def _solve(
    problem: Problem, goal: Conditions, own: list[Operator], chunks: ChunkStore | None
) -> list[p.Plan]:
    """`own` are the steps of a way, which the search may use beside the skills."""
    wanted = goal.union(*(step.needs for step in own))
    try:
        operators = OperatorSource(problem).towards(wanted)
    except TooManyGroundings:
        return _fail(problem, SearchResult(None, 0, ran_out=True), ())
    task = Task([*operators, *own], _turn(0) | problem.run.holds, goal)
    heuristic, budget = Relaxation(task), problem.runtime.limits.states
    chunking = Chunking(task, problem.library, chunks)
    found = best_first(task, heuristic, budget, chunking.leaps)
    if found.plan is None:
        lacking = wanted - problem.run.holds - heuristic.explore(task.start).keys()
        return _fail(problem, found, sorted(each for each in lacking if not each.startswith(TURN)))
    plans = _improved(task, found.plan, LEAST_MOVES + MOVES_A_STATE * found.states)
    problem.run.record(Searched(found.states, "found", len(plans[0]), chunking.used))
    if found.states > 1:  # else the way was plain to see, and there was no impasse
        chunking.learn(plans[0])
    if problem.pursuit.setbacks:  # only the search's own costs know which use of a skill has just failed
        plans = plans[:1]
    return [plan[0].step if len(plan) == 1 else p.Do(tuple(each.step for each in plan)) for plan in plans]


def _turn(number: int) -> Conditions:
    """Each step of a way needs its turn and gives the next, so that it keeps its place and is made once."""
    return frozenset([f"{TURN}{number}"])


def _improved(task: Task, plan: Operators, size: int) -> list[Operators]:
    """The cheapest plan near this one; and if it is short, the cheapest without each of its steps."""
    nearby = Neighbourhood(task, without_detours(task, plan), size)
    best = nearby.cheapest() or plan
    rivals = [nearby.cheapest(without=step) for step in best] if len(best) <= RIVALS_UP_TO else []
    distinct: dict[frozenset[Operator], Operators] = {}
    for each in filter(None, [best, *rivals]):
        distinct.setdefault(frozenset(each), each)
    return list(distinct.values())


def _fail(problem: Problem, result: SearchResult[Operator], lacking: Sequence[str]) -> list[p.Plan]:
    language = problem.run.language
    problem.run.record(Searched(result.states, "not found" if result.ran_out else "unreachable"))
    if result.ran_out:
        problem.obstacles.insert(0, ("not found", ""))
        problem.pursuit.outlook = phrase(language, "outlook not found")
    elif not problem.obstacles:  # else it is for want of the skills that are ruled out
        problem.obstacles.append(("no way", ""))
        named = ", ".join(lacking)
        problem.pursuit.outlook = phrase(
            language, "out of reach" if named else "outlook unreachable", conditions=named
        )
    return []
