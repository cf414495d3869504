"""A parsed request becomes intents, one for each thing that the user wants."""

from collections.abc import Sequence
from dataclasses import replace

from cogloop.language.composition import background, periods, referents, selection, truth
from cogloop.language.composition.actions import REPEATED, action, invocation
from cogloop.language.composition.context import Composition, Unfit, in_order
from cogloop.language.discourse import Discourse
from cogloop.language.domain import Domain
from cogloop.language.doubts import doubts, unknown_zone
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.descriptions import combine
from cogloop.language.grammar.meaning import (
    Command,
    Conditional,
    FieldOf,
    Holds,
    Lookup,
    Piece,
    Pronoun,
    Thing,
)
from cogloop.language.grammar.rewriting import substituted, within
from cogloop.language.grammar.scope import Node
from cogloop.language.mentions import intent_of
from cogloop.language.reading import Intent
from cogloop.skills.plan import Achieve, Call, If, Plan, Refuse, Value, op
from cogloop.skills.signals import Reply

_UNWANTED = ("aside", "excuse", "forbid", "withdrawn")


class Composer:
    def __init__(self, chart: Chart, domains: Sequence[Domain], discourse: Discourse, language: str) -> None:
        self._chart, self._discourse, self._language = chart, discourse, language
        self._recaller = next((domain for domain in domains if domain.recall), None)
        self._pieces: list[Piece] = []
        self._nodes: Sequence[Node] = ()

    def intents(self, nodes: Sequence[Node]) -> list[Intent]:
        """If any part makes no plan, no part is carried out."""
        self._nodes = nodes
        self._pieces = [piece for piece in within(tuple(nodes)) if isinstance(piece, Piece)]
        wanted = [n for n in nodes if isinstance(n, Conditional) or n.role not in _UNWANTED]
        if not wanted:
            return [self._whole(Value(Reply(self._context().say("forbidden"))))]
        try:
            self._check_pieces()
            groups = self._groups(wanted)
            return [self._intent(group, alone=len(groups) == 1) for group in groups]
        except Unfit as reason:
            return [self._whole(Refuse(Value(str(reason))))]

    def recall(self, question: str, several: bool = False) -> Plan:
        """The domain's search for an answer, told what is in mind in case the question leans on it."""
        skill = self._recaller.recall if self._recaller else None
        if skill is None:
            return Call("recall_told", {"question": Value(question)})
        arguments: dict[str, Plan] = {"question": Value(question)}
        kinds = self._chart.vocabulary.kinds
        several |= sum(piece.role in ("question", "query", "command") for piece in self._pieces) > 1
        if several and "brief" in skill.parameters:  # one reply answers the whole line
            arguments["brief"] = Value(True)
        if "about" in skill.parameters and (several or self._discourse.rank(kinds) is not None):
            names = Value([kind.entity.name for kind in kinds])
            arguments["about"] = Call("things_in_mind", {"kinds": names, "each": Value(True)})
        return Call(skill.name, arguments)

    def _whole(self, plan: Plan) -> Intent:
        return replace(intent_of(self._chart, self._discourse, 0, len(self._chart), "command"), ways=(plan,))

    def _context(self) -> Composition:
        context = Composition(self._chart, self._discourse, self._language)
        context.commands = [piece.start for piece in self._pieces if piece.role == "command"]
        context.named = [m for m in within(tuple(self._nodes)) if hasattr(m, "at")]
        context.loose = [piece for piece in self._pieces if piece.role in ("aside", "excuse", "question")]
        context.period = context.background = background.period(context)
        return context

    def _groups(self, nodes: list[Node]) -> list[list[Node]]:
        """Requests stay apart, unless both change something, or one leans on what an earlier one names or finds."""
        groups: list[list[Node]] = []
        for node in nodes:
            context, group = self._context(), [node]
            try:
                self._plan(context, group)
            except Unfit:
                context.reached.append(0)
            reach = min(context.reached, default=node.start)
            if groups and self._acts(groups[-1]) and self._acts(group):
                reach = min(reach, groups[-1][-1].start)
            while groups and not _is_question(groups[-1][-1]) and reach < groups[-1][-1].end:
                group = groups.pop() + group
            groups.append(group)
        return groups

    def _acts(self, nodes: list[Node]) -> bool:
        commands = (part for part in within(tuple(nodes)) if isinstance(part, Command))
        return any(self._chart.vocabulary.acts(command.skill) for command in commands)

    def _intent(self, group: list[Node], alone: bool) -> Intent:
        first, chart = group[0], self._chart
        start, end = (0, len(chart)) if alone else (first.start, group[-1].end)
        asks = len(group) == 1 and isinstance(first, Piece) and first.role in ("question", "query")
        intent = intent_of(chart, self._discourse, start, end, "question" if asks else "command")
        recall = self.recall(intent.text)
        if asks and self._recaller and self._recaller.recall_first:
            return replace(intent, ways=(recall,))
        if len(group) == 1 and _is_question(first):
            return replace(intent, last_resort=recall)
        context = self._context()
        plan = self._plan(context, group)
        background.check(context, self._pieces)
        return replace(
            intent, ways=(plan, recall) if asks else (plan,), hedges=(), doubts=doubts(chart, self._nodes)
        )

    def _check_pieces(self) -> None:
        if any(piece.role.startswith(("if_", "otherwise")) for piece in self._pieces):
            raise self._context().unfit("unsure", self._chart.text)  # a branch that belongs to no condition
        commands = [piece for piece in self._pieces if piece.role == "command"]
        if zone := unknown_zone(self._chart, commands):
            raise self._context().unfit("whose time", zone)
        orders = [piece.start for piece in commands]
        questions = [piece for piece in self._pieces if piece.role == "question"]
        for piece in questions:
            # A branch that was not read may govern the orders after it.
            branches = any(self._chart.holds(name, piece.start, piece.end) for name in ("if_so", "otherwise"))
            if branches and any(start > piece.start for start in orders):
                raise self._context().unfit("unsure", piece.value)
        # With no recall to answer them, unread words after an order are more likely a part of it.
        for piece in questions if self._recaller is None else ():
            if any(start < piece.start for start in orders):
                raise self._context().unfit("unsure", piece.value)

    def _plan(self, context: Composition, nodes: Sequence[Node], alone: bool = True) -> Plan:
        requests = [n for n in nodes if isinstance(n, Conditional) or n.role not in _UNWANTED]
        values: list[Plan] = []
        with context.block() as steps:
            for n, node in enumerate(requests):
                if isinstance(node, Conditional):
                    plan = self._conditional(context, node)
                elif node.role == "command":
                    plan = self._command(context, node.value, alone and len(requests) == 1)
                elif node.role == "question":
                    plan = self.recall(node.value)
                elif n + 1 < len(requests):  # "find X and forward it": the pronoun does the finding
                    subject = node.value.subject
                    is_figure = node.value.kind or (
                        isinstance(subject, Thing) and subject.kind.entity.time not in subject.kind.fields
                    )
                    if is_figure and subject.when:
                        context.period = periods.interval(context, subject.when, "past")
                    continue
                else:
                    plan = _query(context, node.value)
                if plan is REPEATED:
                    continue
                done = context.let("done", plan) if requests[1:] else plan
                context.previous = (
                    done if isinstance(node, Piece) and node.role == "command" and requests[1:] else None
                )
                values.append(done)
            steps += [op("list", *values)] if values[1:] else values
        return in_order(steps or [Value(Reply(context.say("not met")))])

    def _conditional(self, context: Composition, node: Conditional) -> Plan:
        if narrowed := _as_filter(context, node):
            return self._plan(context, narrowed, alone=False)
        if (
            self._recaller
            and self._recaller.recall_first
            and all(map(_is_question, node.then + node.otherwise))
        ):
            return self.recall(self._chart.between(node.start, node.end))
        test = truth.truth(context, node.test)
        if not (node.then or node.otherwise):
            return test
        if isinstance(node.test, Command):
            context.topics = {slot.name: value for slot, value in node.test.roles if isinstance(value, str)}
        branches = [self._plan(context, branch, alone=False) for branch in (node.then, node.otherwise)]
        if (
            isinstance(node.test, Command)
            and (why := node.test.frame.instead)
            and not (node.then and node.otherwise)
        ):
            explained = replace(node.test, frame=replace(node.test.frame, skill=why))
            branches[bool(node.then)] = invocation(context, explained)
        return If(op("not", test) if node.negated else test, *branches)

    def _command(self, context: Composition, readings: tuple[Command, ...], alone: bool) -> Plan:
        """Of equally good readings, those whose pronouns fit best; what exists decides among the rest."""
        readings = tuple(background.informed(context, reading) for reading in readings)
        fitting: list[tuple[float, Command]] = []
        faults: list[Unfit] = []
        for reading in readings if len(readings) > 1 else ():
            trial = replace(context, steps=[], bound=dict(context.bound), reached=[], used=[], doubt=0.0)
            try:
                action(trial, reading, alone)
                fitting.append((trial.doubt, reading))
            except Unfit as fault:
                faults.append(fault)
        if faults and not fitting:
            raise faults[0]
        least = min((doubt for doubt, _ in fitting), default=0)
        by_kind = {_object_kind(c): c for doubt, c in reversed(fitting) if doubt == least} or {
            None: readings[0]
        }
        if len(by_kind) == 1:
            return action(context, next(iter(by_kind.values())), alone)
        ways = []
        for reading in reversed(by_kind.values()):
            with context.block() as steps:
                steps.append(action(context, reading, alone))
            ways.append(in_order(steps))
        return Achieve(readings[0].text, tuple(ways))


def _as_filter(context: Composition, node: Conditional) -> list[Node] | None:
    """ "Close her tickets if they are late" asks about each of them, not about all at once."""
    test = node.test
    if not (isinstance(test, Holds) and isinstance(test.subject, Pronoun)):
        return None
    things = referents.antecedent(context, test.subject.slot.kinds, test.subject.at)
    if not (isinstance(things, Thing) and things.bulk):
        return None
    if node.otherwise or things.order or things not in within(node.then):
        raise context.unfit("unsure", things.text)
    fitting = replace(test.predicate, plural=True)
    more = fitting if test.negated == node.negated else Thing(things.kind, without=(fitting,))
    return list(substituted(node.then, things, combine(things, more)))


def _is_question(node: Node) -> bool:
    return isinstance(node, Piece) and node.role == "question"


def _object_kind(command: Command) -> object:
    target = command.frame.target
    return target.kinds if target and not isinstance(dict(command.roles).get(target), Pronoun) else None


def _query(context: Composition, query: Lookup) -> Plan:
    subject = query.subject
    if query.kind is not None:
        return truth.figure(context, query.kind, subject)
    if query.how == "count":
        return op("count", selection.search(context, replace(subject, plural=True)))
    found, many = selection.find(context, subject)
    if query.how in ("total", "mean") and many and isinstance(subject, FieldOf):
        timed = subject.slot.takes == "duration"
        figure = op(
            "sum" if query.how == "total" else "mean", truth.seconds(context, found) if timed else found
        )
        return If(op("exists", found), op("multiply", figure, periods.DAY / 86400)) if timed else figure
    return found
