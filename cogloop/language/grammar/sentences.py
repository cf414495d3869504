"""A whole request: commands, questions, conditions and asides, joined in any number of sentences."""

from collections.abc import Callable, Iterator

from cogloop.language import costs
from cogloop.language.grammar import ellipsis
from cogloop.language.grammar.asides import background, stretches
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.clauses import commands
from cogloop.language.grammar.conditions import tests
from cogloop.language.grammar.learned import learned
from cogloop.language.grammar.meaning import Command, Piece, Thing
from cogloop.language.grammar.queries import queries
from cogloop.language.grammar.scope import REQUESTS, Node, structure
from cogloop.language.grammar.search import Part, cheapest, paths
from cogloop.language.grammar.things import things

State = tuple[bool, str, bool]
"""Whether a new piece may start, how far a condition has got, and whether anything was asked for yet."""
_UNREAD = ("aside", "excuse", "question", "ellipsis")
_BRANCHES = ("if_so", "otherwise", "if_it_is", "if_it_is_not")


def parse(chart: Chart, start: int = 0) -> list[Node] | None:
    """The cheapest reading that accounts for every word from `start` on, if there is one."""
    if chart.ends(chart.skip(0, "polite"), chart.vocabulary.questions) and not chart.holds("and_then"):
        return None
    parts = _reading(chart, start, lambda at: _pieces(chart, at))
    if chart.reader:
        framed = [part for part in parts if part.role in ("command", "forbid")]
        parts = _reading(chart, start, lambda at: [*_pieces(chart, at), *_rivals(learned(chart, at), framed)])
    return structure(chart, [Piece(p.role, p.start, p.end, p.value) for p in parts]) if parts else None


def _rivals(found: list[Part], framed: list[Part]) -> Iterator[Part]:
    """The reader's command takes the place of a frame's if it is firm, and is another action or guesses less."""
    for part in found:
        (command,) = part.value
        read = [other for other in framed if other.start < part.end and part.start < other.end]
        if not read:
            yield part
        elif len(read) == 1 and read[0].role == "command" and command.firm:
            other = read[0].value[0]
            widens = any(value is True for value in command.frame.fixed.values())
            differs = other.skill is not command.skill or widens or _guesses(command) < _guesses(other)
            leans = part.start > 0 and not any(getattr(value, "text", value) for _, value in command.roles)
            if differs and not leans:  # "Ana needs the plan. Please send" is about no draft
                yield part._replace(
                    cost=min(part.cost, read[0].cost + max(command.frame.cost, 0) - costs.WEAK)
                )


def _guesses(command: Command) -> int:
    """How many characters it takes in unread: as a thing of a guessed kind, or as a note."""
    things = (value.text for _, value in command.roles if isinstance(value, Thing) and value.guessed)
    notes = (value for slot, value in command.roles if slot.free and not slot.reported)
    return sum(map(len, (*things, *notes)))


def _reading(chart: Chart, start: int, pieces: Callable[[int], list[Part]]) -> list[Part]:
    said = ellipsis.completed(chart, _cheapest_row(chart, start, pieces))
    if said is not None:
        return said
    return _cheapest_row(chart, start, lambda at: [part for part in pieces(at) if part.role != "ellipsis"])


def _cheapest_row(chart: Chart, start: int, pieces: Callable[[int], list[Part]]) -> list[Part]:
    state: State = (True, "", False)
    whole = [
        path
        for path in paths(start, state, pieces, _step)
        if path.end == len(chart) and path.state[1] != "open" and any(map(_says_something, path.parts))
    ]
    best = min(whole, key=lambda path: path.cost).parts if whole else ()
    return [inner for part in best for inner in (part.value if part.role == "postposed" else [part])]


def _says_something(part: Part) -> bool:
    return part.role in (*REQUESTS, "forbid", "check", "postposed")


def _step(state: State, part: Part) -> State | None:
    """A condition is `open` until something depends on it, then `met`; after "otherwise" it is open again."""
    free, condition, asked = state
    match part.role:
        case "polite":
            return state
        case "break" | "stop" | "join":
            return True, condition, asked
        case "if" | "unless":
            return True, "met" if asked and not free else "open", asked
        case "if after" | "unless after":
            return (False, "met", asked) if asked else None
        case "check":
            return (False, "checked", asked) if free else None
        case "if_so" | "otherwise" | "if_it_is" | "if_it_is_not":
            return (
                (True, "open", asked) if condition and (condition != "open" or part.role == "if_so") else None
            )
        case "postposed":
            return (False, "met", True) if free and condition == "checked" else None
        case "idle":
            return (False, "met", asked) if free and condition == "open" else None
        case "verify":
            return (False, condition, asked) if condition == "checked" else None
        case "aside":
            return (False, condition, asked) if free and not asked and not condition else None
        case "excuse":
            return False, condition, asked
        case "ellipsis" if not asked:
            return None
    if not free or (condition == "checked" and part.role != "question"):
        return None
    return False, "met" if condition in ("open", "met") else condition, True


@remembered
def _pieces(chart: Chart, at: int) -> list[Part]:
    if at >= len(chart):
        return []
    found = chart.parts(at, "polite", "polite", costs.COURTESY)
    if not _ends_with_a_time(chart, at):
        found += chart.parts(at, "join", "join")
    found += chart.parts(at, "then", "join") + chart.parts(at, "verify", "verify")
    found += chart.parts(at, "please", "join", costs.REMOTE) if at and not chart.chinese(at) else []
    found += _branches(chart, at) + chart.parts(at, "idle", "idle")
    for part in commands(chart, at):  # "check whether she replied, and chase her if not"
        for branch in _branches(chart, part.end):
            inner = (branch._replace(start=at, end=at), part._replace(role="command"))
            found.append(Part(at, branch.end, part.cost + costs.AMBIGUOUS, "postposed", inner))
    if chart.is_break(at):
        found.append(Part(at, at + 1, costs.CERTAIN, "stop" if chart.ends_sentence(at) else "break"))
    found += [
        part._replace(role="forbid" if part.value[0].negated else "command")
        for part in commands(chart, at)
        if not _announces(chart, part)
    ]
    for part in (part for start in chart.ends(at, "forbid") for part in commands(chart, start)):
        found.append(Part(at, part.end, part.cost + costs.UNUSUAL, "forbid", part.value))
    return cheapest(
        [
            *found,
            *_conditions(chart, at),
            *queries(chart, at),
            *_questions(chart, at),
            *background(chart, at),
            *ellipsis.openings(chart, at),
        ]
    )


def _ends_with_a_time(chart: Chart, at: int) -> bool:
    """With nothing to join, "after that" says when: "cancel the calls after that"."""
    return any(chart.skip(end, "polite") == len(chart) for end in chart.ends(at, "after_that")) and (
        chart.key(at) != "afterwards"
    )


def _announces(chart: Chart, part: Part) -> bool:
    """ "We are dropping the move. Delete its open tickets": the second sentence says what to do about the first."""
    if not chart.ends(part.start, "announcing"):
        return False
    following = commands(chart, chart.skip(part.end, "join"))
    return any(command.frame.skill is part.value[0].frame.skill for p in following for command in p.value)


def _branches(chart: Chart, at: int) -> list[Part]:
    found = [part for name in _BRANCHES for part in chart.parts(at, name, name)]
    return [part for part in found if not (part.role.startswith("if_it") and _goes_on(chart, part.end))]


def _goes_on(chart: Chart, at: int) -> bool:
    """ "If she has" is a whole condition only if no description follows: "if she has open tickets"."""
    described = (part.value for kind in chart.vocabulary.kinds for part in things(chart, kind, at))
    return not chart.verb_ends(at) and any(not thing.guessed for thing in described)


def _conditions(chart: Chart, at: int) -> Iterator[Part]:
    for role in ("if", "unless", "check"):
        for part in (part for start in chart.follow(at, role, "that?") for part in tests(chart, start)):
            yield Part(at, part.end, part.cost, role, part.value)
            if role != "check":
                yield Part(at, part.end, part.cost + costs.CERTAIN, f"{role} after", part.value)
    if chart.ends(at, "be") and (
        chart.skip(0, "polite") >= at or _branches_follow(chart, at)
    ):  # "Has Ana replied?"
        yield from (part._replace(role="check") for part in tests(chart, at))
    if not chart.chinese(at):  # "More than three? Then …"
        for part in tests(chart, at) if at == 0 or chart.ends_sentence(at - 1) else ():
            if chart.key(part.end) == "?" and chart.ends(part.end + 1, "then"):
                yield Part(at, part.end + 1, part.cost, "if", part.value)
            elif chart.key(part.end) == "?" and _branches(chart, part.end + 1):
                yield part._replace(role="check")
    chinese = any(map(chart.chinese, range(at, at + 3)))  # after a name in Latin letters
    if chinese and (chart.holds("if", at + 1) or chart.holds("conditional", at + 1)):
        for part in tests(chart, at):
            if chart.holds("if", at, part.end) or chart.ends(part.end, "conditional"):
                yield part._replace(role="if")
    if _branches_follow(chart, at):
        for part in (part for start in chart.follow(at, "check?") if chinese for part in tests(chart, start)):
            yield from (
                Part(at, end, part.cost, "check", part.value) for end in chart.ends(part.end, "question_end")
            )


def _questions(chart: Chart, at: int) -> Iterator[Part]:
    """A question that no frame covers is kept as it is, for recall. It costs more where an order may follow.

    Next to an order it must be set off clearly, or it could be a condition on that order, or a part of it.
    """
    if (
        chart.is_break(at)
        or chart.after(at, "join", "likewise") > at
        or chart.after(at, "all") > at + 1
        or chart.follow(at, "whenever", "subject")
    ):
        return
    first = chart.skip(0, "polite") >= at
    if not (
        first
        or chart.chinese(at)
        or chart.ends(at, "asking" if chart.ends_sentence(at - 1) else "asking_anew")
    ):
        return
    opens = chart.after(at, "asking") >= max(at + 1, chart.after(at, "ordering", "polite"))
    crossed = 0.0
    for end in stretches(chart, at, len(chart)):
        following = chart.skip(end, "join", "polite")
        set_off = (
            following == len(chart) or chart.ends_sentence(end) or chart.holds("and_then", end, following)
        )
        asks = opens or (chart.holds("asking_anywhere", at, end) and not chart.ends(at, "ordering"))
        if asks and (set_off or not commands(chart, following)):
            length = costs.QUESTION_WORD * chart.words_in(at, end)
            yield Part(at, end, costs.QUESTION + length + crossed, "question", chart.between(at, end))
        branches = _branches(chart, following)
        if branches or commands(chart, following) or _asks_again(chart, at, end, following):
            crossed += costs.ORDER_IN_QUESTION


def _asks_again(chart: Chart, at: int, end: int, following: int) -> bool:
    """Whether a second, whole question follows: "…, and when is it due?", but not "…, and when?"."""
    if chart.chinese(following):
        linked = chart.holds("join", end, following) or chart.ends_sentence(end)
        return (
            linked
            and chart.holds("asking_anywhere", at, end)
            and chart.holds("asking_anywhere", following + 2)
        )
    return following > end and bool(chart.ends(following, "interrogative")) and len(chart) - following > 3


def _branches_follow(chart: Chart, at: int) -> bool:
    return any(chart.holds(name, at) for name in _BRANCHES)


def unplaced(chart: Chart) -> tuple[str, ...]:
    """The fewest words that the grammar would have to skip in order to read the rest."""

    def with_skips(at: int) -> list[Part]:
        found = [part for part in _pieces(chart, at) if part.role not in _UNREAD]
        return [*found, Part(at, at + 1, costs.SKIPPED_WORD, "skipped")] if at < len(chart) else []

    best = next(path for path in paths(0, 0, with_skips, lambda state, part: 0) if path.end == len(chart))
    runs: list[list[int]] = []
    for part in best.parts:
        if part.role == "skipped" and runs and runs[-1][1] == part.start:
            runs[-1][1] = part.end
        elif part.role in ("skipped", *_BRANCHES):
            runs.append([part.start, part.end])
    return tuple(chart.between(start, end) for start, end in runs) or (chart.text,)
