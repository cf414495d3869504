"""Works a plan out from the results known so far, and says what it needs next. It never acts.

Each step has a key, its path in the plan. Evaluating the same plan over the same results therefore
arrives at the same place, which is all that resuming a run takes.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cogloop.skills import plan as p
from cogloop.skills.expected import Expected
from cogloop.skills.operators import OPERATORS
from cogloop.skills.selecting import field_of, grouped, items_of, ranked
from cogloop.skills.setback import Halt, Setback
from cogloop.skills.signals import Interlude, Question
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import type_name
from cogloop.store.codec import register, unbuilt_type

Names = dict[str, Any]
AHEAD = "^"
"""In the key of a call that is made ahead of its turn. An answer to its question holds for the real call too."""
ATTAINED = "="
"""Ends the key of an `Attain`."""


@register
@dataclass(frozen=True)
class Clarification:
    """A skill's request to be called again with the answer to a question."""

    question: Question
    parameter: str


@dataclass(slots=True)
class Invoke:
    key: str
    skill: Skill
    arguments: Names
    accept: Callable[[Any], bool] | None
    past: tuple[tuple[str, Any], ...] | None = None
    by_model: bool = False
    """A model has chosen this call."""


class Enquire(NamedTuple):
    key: str
    question: Question


class Adopt(NamedTuple):
    key: str
    node: p.Achieve
    names: Names


class Attain(NamedTuple):
    """A skill has done its work through others, as a recipe or by its fallback. Its own conditions now change."""

    key: str
    skill: Skill
    arguments: Names


Need = Invoke | Enquire | Adopt | Attain
Steps = Generator[Sequence[Need], None, Any]


class Evaluator:
    """`steps` yields what is outstanding, again and again, until `results` holds it under its key."""

    def __init__(
        self, library: Mapping[str, Skill], results: Mapping[str, Any], has_gaps: bool = False
    ) -> None:
        self._has_gaps = has_gaps
        self._library = library
        self._results = results

    def steps(self, node: p.Plan, names: Names, key: str) -> Steps:
        return _RULES[type(node)](self, node, names, key)

    def value(self, node: p.Plan, names: Names) -> Any:
        """The value of a plan that calls and asks nothing."""
        try:
            next(self.steps(node, names, "="))
        except StopIteration as end:
            return end.value
        raise Halt(Setback("fault", "an expectation cannot call a skill"))

    def _whole(self, value: Any) -> Any:
        """A value whose class has changed would compare wrongly, so it must be fetched again."""
        if self._has_gaps and (changed := unbuilt_type(value)):
            raise Halt(Setback("changed", f"the type {changed} has changed since"))
        return value

    def _wait(self, need: Need) -> Steps:
        while need.key not in self._results:
            yield (need,)
        return self._results[need.key]

    def _value(self, node: p.Value, names: Names, key: str) -> Steps:
        yield from ()
        return node.value

    def _ref(self, node: p.Ref, names: Names, key: str) -> Steps:
        yield from ()
        return names[node.name]

    def _get(self, node: p.Get, names: Names, key: str) -> Steps:
        return field_of((yield from self.steps(node.of, names, key)), node.name)

    def _op(self, node: p.Op, names: Names, key: str) -> Steps:
        values = []
        for index, operand in enumerate(node.operands):
            values.append(self._whole((yield from self.steps(operand, names, f"{key}.{index}"))))
            if node.name in ("and", "or") and bool(values[-1]) == (node.name == "or"):
                break
        return OPERATORS[node.name](*values)

    def _call(self, node: p.Call, names: Names, key: str) -> Steps:
        arguments = {}
        skill = self._library[node.skill]
        for name, argument in node.arguments.items():
            if type(argument) is p.Ref:  # the commonest needs no generator
                arguments[name] = names[argument.name]
            elif type(argument) is p.Ask:
                arguments[name] = yield from self._ask_for(skill, name, argument, f"{key}.{name}")
            else:
                arguments[name] = yield from self.steps(argument, names, f"{key}.{name}")
        expect = node.expect
        accept = None if expect is None else lambda result: self.value(expect, {**names, "result": result})
        return (yield from self._invoke(Invoke(key, skill, arguments, accept)))

    def _invoke(self, call: Invoke) -> Steps:
        """The call's result, after any questions of the skill's, and by its fallback if need be."""
        declared, first_key = call.skill, call.key
        while True:
            key, skill = call.key, call.skill
            if isinstance(skill.body, p.Plan):
                result = yield from self._recipe(call, skill.body)
            elif skill.inner:
                result = yield from self._with_interludes(call)
            else:
                while key not in self._results:
                    yield (call,)
                result = self._results[key]
            if type(result) is Clarification:
                question = _for_argument(result.question, skill, result.parameter)
                answer = yield from self._wait(Enquire(f"{key.replace(AHEAD, '')}?", question))
                arguments = {**call.arguments, result.parameter: _unless_setback(answer)}
                call = replace(call, key=f"{key}+", arguments=arguments)
            elif type(result) is not Setback:
                if (declared.gives or declared.removes) and (
                    skill is not declared or isinstance(skill.body, p.Plan)
                ):
                    yield from self._wait(Attain(first_key + ATTAINED, declared, call.arguments))
                return result
            elif skill.fallback and result.cause in ("error", "unsafe", "mismatch", "unmet"):
                call = replace(call, key=f"{key}!", skill=skill.fallback)
            else:
                raise Halt(result if skill.name == declared.name else replace(result, skill=declared.name))

    def _with_interludes(self, call: Invoke) -> Steps:
        """Call a skill, and each inner skill that it asks for, until it has a result."""
        part, acted = replace(call, skill=call.skill.between_steps, past=()), False
        while type(result := (yield from self._wait(part))) is Interlude:
            inner = call.skill.inner.get(result.skill)
            if inner is None:
                return Setback("fatal", f"it no longer has the skill {result.skill}", call.skill.name)
            try:
                value = yield from self._invoke(
                    Invoke(f"{part.key}>", inner, result.arguments, None, None, result.by_model)
                )
                acted = acted or inner.effect
            except Halt as halt:
                if (value := halt.setback).cause in ("refused", "fatal"):
                    return value
            past = (*(part.past or ()), *result.kept, (inner.name, value))
            part = replace(
                part, key=f"{call.key}~{len(past)}", skill=replace(part.skill, when=None, needs=()), past=past
            )
        # Starting it afresh would make its effects again.
        return replace(result, cause="fatal") if acted and type(result) is Setback else result

    def _recipe(self, call: Invoke, body: p.Plan) -> Steps:
        names = {}
        for name, parameter in call.skill.parameters.items():
            names[name] = parameter.check(call.arguments.get(name, parameter.default))
        try:
            result = yield from self.steps(body, names, f"{call.key}/")
        except Halt as halt:
            return halt.setback
        if call.accept and not call.accept(result):
            return Setback("mismatch", "the result was not as expected", call.skill.name)
        return result

    def _select(self, node: p.Select, names: Names, key: str) -> Steps:
        def each(part: p.Plan, items: list[Any], tag: str) -> Steps:
            return self._each(part, items, node.name, names, f"{key}.{tag}")

        items = items_of((yield from self.steps(node.source, names, f"{key}.source")))
        if node.where is not None:
            kept = yield from each(node.where, items, "where")
            items = [item for item, keep in zip(items, kept, strict=True) if keep]
        if node.group_by is not None:
            items = grouped(items, (yield from each(node.group_by, items, "group")))
        if node.order_by is None:
            return (items[::-1] if node.descending else items)[node.offset :][: node.limit]
        return ranked(items, (yield from each(node.order_by, items, "order")), node)

    def _each(self, body: p.Plan, items: list[Any], name: str, names: Names, key: str) -> Steps:
        values = []
        for index, item in enumerate(items):
            values.append((yield from self.steps(body, {**names, name: item}, f"{key}.{index}")))
        return values

    def _if(self, node: p.If, names: Names, key: str) -> Steps:
        if self._whole((yield from self.steps(node.test, names, f"{key}.if"))):
            return (yield from self.steps(node.then, names, f"{key}.then"))
        return (yield from self.steps(node.otherwise, names, f"{key}.else"))

    def _for_each(self, node: p.ForEach, names: Names, key: str) -> Steps:
        items = items_of((yield from self.steps(node.items, names, f"{key}.items")))
        if not node.parallel:
            return (yield from self._each(node.body, items, node.name, names, key))
        branches = [self.steps(node.body, {**names, node.name: x}, f"{key}.{i}") for i, x in enumerate(items)]
        return (yield from _together(branches))

    def _let(self, node: p.Let, names: Names, key: str) -> Steps:
        names[node.name] = yield from self.steps(node.value, names, key)
        return names[node.name]

    def _do(self, node: p.Do, names: Names, key: str) -> Steps:
        value, names = None, dict(names)
        for index, step in enumerate(node.steps):
            value = yield from self.steps(step, names, f"{key}.{index}")
        return value

    def _parallel(self, node: p.Parallel, names: Names, key: str) -> Steps:
        return _together([self.steps(step, names, f"{key}.{i}") for i, step in enumerate(node.steps)])

    def _achieve(self, node: p.Achieve, names: Names, key: str) -> Steps:
        return _unless_setback((yield from self._wait(Adopt(key, node, dict(names)))))

    def _choose(self, node: p.Choose, names: Names, key: str) -> Steps:
        options = items_of((yield from self.steps(node.options, names, f"{key}.options")))
        if not options:
            raise Halt(Setback("declined", node.missing))
        if len(options) == 1:
            return options[0]
        question = Question(node.question, "choice", tuple(options))
        return _unless_setback((yield from self._wait(Enquire(key, question))))

    def _ask(self, node: p.Ask, names: Names, key: str) -> Steps:
        return _unless_setback((yield from self._wait(Enquire(key, Question(node.question)))))

    def _ask_for(self, skill: Skill, name: str, node: p.Ask, key: str) -> Steps:
        """After an answer that the parameter refuses it asks once more, and names the type."""
        question, parameter = _for_argument(Question(node.question), skill, name), skill.parameters[name]
        answer = _unless_setback((yield from self._wait(Enquire(key, question))))
        try:
            return parameter.check(answer)
        except TypeError:
            again = replace(question, text=f"{node.question} ({type_name(parameter.annotation)})")
            return _unless_setback((yield from self._wait(Enquire(f"{key}+", again))))

    def _attempt(self, node: p.Attempt, names: Names, key: str) -> Steps:
        try:
            return (yield from self.steps(node.plan, names, key))
        except Halt as halt:
            if halt.setback.cause in ("refused", "fatal"):
                raise
            return halt.setback

    def _refuse(self, node: p.Refuse, names: Names, key: str) -> Steps:
        reason = yield from self.steps(node.reason, names, f"{key}.reason")
        raise Halt(Setback("refused", str(getattr(reason, "text", reason))))


_RULES: dict[type, Callable[[Evaluator, Any, Names, str], Steps]] = {
    p.Value: Evaluator._value,
    p.Ref: Evaluator._ref,
    p.Get: Evaluator._get,
    p.Op: Evaluator._op,
    p.Call: Evaluator._call,
    p.Select: Evaluator._select,
    p.If: Evaluator._if,
    p.ForEach: Evaluator._for_each,
    p.Let: Evaluator._let,
    p.Do: Evaluator._do,
    p.Parallel: Evaluator._parallel,
    p.Achieve: Evaluator._achieve,
    p.Choose: Evaluator._choose,
    p.Ask: Evaluator._ask,
    p.Attempt: Evaluator._attempt,
    p.Refuse: Evaluator._refuse,
}


def _together(branches: list[Steps]) -> Steps:
    """Every branch runs to its end before a setback counts, so that no call is left behind in flight."""
    values: list[Any] = [None] * len(branches)
    halts: list[Exception] = []
    unfinished = dict(enumerate(branches))
    while True:
        needs: list[Need] = []
        for index, branch in list(unfinished.items()):
            try:
                needs += next(branch)
                continue
            except StopIteration as end:
                values[index] = end.value
            except Exception as error:
                halts.append(error)
            del unfinished[index]
        if not unfinished:
            break
        yield needs
    if halts:
        raise halts[0]
    return values


def _for_argument(question: Question, skill: Skill, name: str) -> Question:
    """The question, with what its reply is to be read as. Another agent reads its replies itself."""
    if question.kind != "open" or name not in skill.parameters or skill.origin == "agent":
        return question
    expected = Expected.of(skill.name, name, skill.parameters[name].annotation)
    return replace(question, expects=expected if expected.types or expected.options else None)


def _unless_setback(result: Any) -> Any:
    if type(result) is Setback:
        raise Halt(result)
    return result
