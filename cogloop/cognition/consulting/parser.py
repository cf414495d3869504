"""The plan language as a model writes it: calls in Python's notation, which are parsed and never run.

Even small models know this notation, and it takes a third of the tokens of the same plan in JSON.
"""

import ast
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cogloop.cognition.habits.form import identifier
from cogloop.language.request_values import TIMES, RequestValues, same
from cogloop.models.answers import unfenced
from cogloop.models.chat import Tool
from cogloop.skills import plan as p
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import (
    alternatives,
    checker,
    choices_of,
    fields_of,
    fits,
    item_of,
    leaves,
    type_name,
)

CANNOT = "cannot()"
_FUNCTIONS = {"len": "count", "sum": "sum", "min": "min", "max": "max", "any": "any", "all": "all"}
_OPERATORS: dict[type, str] = {
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.And: "and",
    ast.Or: "or", ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide",
}  # fmt: skip

_UNSAID = frozenset({"type", "required", "anyOf", "items", "enum", "const", "title", "format", "default"})

Typed = tuple[p.Plan, Any]


class WrittenPlan(NamedTuple):
    plan: p.Plan
    used: set[tuple[int, int]]
    """The stretches of the request that the plan takes values from."""
    invented: bool
    """Whether one of its values stands neither in the request nor in a fact."""


def signature(skill: Skill) -> str:
    listed = (
        f"{n}: {type_name(x.annotation)}{'' if x.required else ' = ...'}" for n, x in skill.parameters.items()
    )
    returns = type_name(skill.returns)
    return f"{identifier(skill.name)}({', '.join(listed)})" + ("" if returns == "None" else f" -> {returns}")


def described(skill: Skill, tool: Tool) -> str:
    """The signature, with what the tool's schema says beyond it."""
    lines = [f"{signature(skill)}  # {skill.description}"]
    for name, schema in tool.parameters.get("properties", {}).items():
        if "The ref of" not in (notes := _notes(schema)) and notes:
            lines.append(f"    # {name}: {notes}")
    return "\n".join(lines)


def _notes(schema: Any) -> str:
    """A schema's description and bounds, and the fields of a record with theirs."""
    notes = []
    for key, value in schema.items() if isinstance(schema, dict) else ():
        if key == "properties":
            fields = (" ".join(filter(None, [name, _notes(part)])) for name, part in value.items())
            notes.append(f"fields ({'; '.join(fields)})")
        elif key in ("items", "anyOf"):
            notes += map(_notes, value if isinstance(value, list) else [value])
        elif key not in _UNSAID and not isinstance(value, dict | bool):
            notes.append(str(value) if key == "description" else f"{key} {value}")
    return ", ".join(filter(None, notes))


class PlanParser:
    """Reads one plan. `known` holds the values of the facts that were shown with the request."""

    def __init__(self, skills: Iterable[Skill], request: RequestValues, known: Iterable[str] = ()) -> None:
        self._skills = {identifier(skill.name): skill for skill in skills}
        self._request = request
        self._known = {value.casefold(): value for value in known}
        self._names: dict[str, Any] = {}
        self.used: set[tuple[int, int]] = set()
        self.invented = False

    def read(self, text: str) -> p.Plan | None:
        """None if the model says that it cannot. A ValueError says what is wrong, in words for the model."""
        code = unfenced(text).strip("`")
        if code.startswith(CANNOT):
            return None
        try:
            plan = self._block(ast.parse(code).body)
        except (SyntaxError, RecursionError, MemoryError):
            raise ValueError("write only Python calls of the listed functions") from None
        if not any(isinstance(node, p.Call) for node in p.walk(plan)):
            raise ValueError(f"call one of the listed functions, or {CANNOT}")
        return plan

    def _block(self, statements: list[ast.stmt]) -> p.Plan:
        steps = tuple(map(self._statement, statements))
        return steps[0] if len(steps) == 1 else p.Do(steps)

    def _statement(self, node: ast.stmt) -> p.Plan:
        match node:
            case ast.Expr(value):
                return self._typed(value)[0]
            case ast.Assign([ast.Name(name)], value):
                plan, self._names[name] = self._typed(value)
                return p.Let(name, plan)
            case ast.If(test, body, orelse):
                otherwise = self._block(orelse) if orelse else p.Value(None)
                return p.If(self._typed(test)[0], self._block(body), otherwise)
            case ast.For(ast.Name(name), items, body, []):
                return p.ForEach(self._items(items, name), self._block(body), name)
        raise ValueError(f"{ast.unparse(node)[:60]} is not allowed in a plan")

    def _typed(self, node: ast.expr, wanted: Any = Any) -> Typed:
        match node:
            case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
                return p.Value(self._literal(ast.literal_eval(node), wanted)), Any
            case ast.Name(name) if name in self._names:
                return p.Ref(name), self._names[name]
            case ast.List(items) | ast.Tuple(items):
                return p.op("list", *(self._argument(item, item_of(wanted) or Any) for item in items)), Any
            case ast.Dict():
                return p.Value(self._mapping(node)), Any
            case ast.Attribute(of, name) if not name.startswith("_"):
                return self._field(*self._typed(of), name)
            case ast.Call(ast.Name(name)) if name in self._skills:
                return self._call(self._skills[name], node), self._skills[name].returns
            case ast.Call(ast.Name(name), [operand], []) if name in _FUNCTIONS:
                return p.op(_FUNCTIONS[name], self._typed(operand)[0]), int if name == "len" else Any
            case ast.Call(ast.Name(name), [], keywords) if name == type_name(wanted) and fields_of(wanted):
                return self._record({str(k.arg): k.value for k in keywords}, wanted), wanted
            case ast.Call(function):
                raise ValueError(f"there is no function {ast.unparse(function)[:60]}")
        return self._compound(node), Any

    def _compound(self, node: ast.expr) -> p.Plan:
        match node:
            case ast.IfExp(test, body, orelse):
                return p.If(*(self._typed(part)[0] for part in (test, body, orelse)))
            case ast.UnaryOp(ast.Not(), operand):
                return p.op("not", self._typed(operand)[0])
            case ast.BoolOp(operator, operands):
                return p.op(_OPERATORS[type(operator)], *(self._typed(item)[0] for item in operands))
            case ast.Compare(left, [ast.In()], [right]):
                return p.op("contains", self._typed(right)[0], self._typed(left)[0])
            case ast.Compare(left, [sign], [right]) | ast.BinOp(left, sign, right) if (
                type(sign) in _OPERATORS
            ):
                first, kind = self._typed(left)
                return p.op(_OPERATORS[type(sign)], first, self._typed(right, kind)[0])
            case ast.ListComp(body, [loop]) | ast.GeneratorExp(body, [loop]) if isinstance(
                loop.target, ast.Name
            ):
                name = loop.target.id
                items = self._items(loop.iter, name)
                for test in loop.ifs:
                    items = p.Select(items, self._typed(test)[0], name=name)
                return p.ForEach(items, self._typed(body)[0], name)
        raise ValueError(f"{ast.unparse(node)[:60]} is not allowed in a plan")

    def _mapping(self, node: ast.Dict) -> Any:
        try:
            value = ast.literal_eval(node)
        except (TypeError, ValueError):
            raise ValueError("a dict can hold only plain values") from None
        for _, leaf in leaves(value):
            self._literal(leaf, Any)
        return value

    def _items(self, node: ast.expr, name: str) -> p.Plan:
        items, kind = self._typed(node)
        self._names[name] = item_of(kind) or Any
        return items

    def _field(self, of: p.Plan, kind: Any, name: str) -> Typed:
        fields = fields_of(item_of(kind) or kind)
        if name not in fields and not (kind is Any or fits(kind, Mapping)):
            raise ValueError(f"{type_name(kind)} has no field {name}")
        return p.Get(of, name), Any if item_of(kind) else fields.get(name, Any)

    def _call(self, skill: Skill, node: ast.Call) -> p.Call:
        given = dict(zip(skill.parameters, node.args, strict=False)) | {
            str(k.arg): k.value for k in node.keywords
        }
        if len(given) < len(node.args) + len(node.keywords) or given.keys() - skill.parameters.keys():
            raise ValueError(f"the arguments do not fit {signature(skill)}")
        arguments = {}
        for name, parameter in skill.parameters.items():
            item = given.get(name)
            if item is not None and not (
                isinstance(item, ast.Constant) and same(item.value, parameter.default)
            ):
                arguments[name] = self._argument(item, parameter.annotation)
        return p.Call(skill.name, arguments)

    def _argument(self, node: ast.expr, wanted: Any) -> p.Plan:
        plan, kind = self._typed(node, wanted)
        if not fits(kind, wanted):
            raise ValueError(f"{ast.unparse(node)} is {type_name(kind)}, where {type_name(wanted)} is needed")
        return plan

    def _record(self, given: Mapping[str, ast.expr], wanted: Any) -> p.Value:
        fields = {
            name: self._typed(item, fields_of(wanted).get(name, Any))[0] for name, item in given.items()
        }
        try:
            return p.Value(checker(wanted)({name: getattr(f, "value", f) for name, f in fields.items()}))
        except TypeError as error:
            raise ValueError(str(error)) from None

    def _literal(self, value: Any, wanted: Any) -> Any:
        closed = any(same(value, choice) for choice in choices_of(wanted))
        found = sorted(self._readings(value, wanted), key=lambda reading: reading[1] in self.used)
        if found:
            self.used.add(found[0][1])
        if closed or value is None or isinstance(value, bool):
            return value
        if found:
            return found[0][0]
        if str(value).casefold() in self._known:
            return self._known[value.casefold()] if isinstance(value, str) else value
        self.invented = True
        return value

    def _readings(self, value: Any, wanted: Any) -> Iterable[tuple[Any, tuple[int, int]]]:
        """What the literal can mean, each with its place in the request."""
        stretches = list(self._request.stretches(value)) if isinstance(value, str) else []
        for source in self._request.sources:
            place = (source.start, source.end)
            for meant in source.values.values():
                if source.kind == "number" and same(value, meant):
                    yield value, place
                elif type(meant) in alternatives(wanted) and (place in stretches or _is_iso(value, meant)):
                    yield meant, place
        if not any(kind in TIMES for kind in alternatives(wanted)) or fits(str, wanted):
            yield from ((self._request.words(*stretch), stretch) for stretch in stretches)


def _is_iso(written: Any, moment: Any) -> bool:
    return (
        isinstance(written, str)
        and len(written) > 4
        and hasattr(moment, "isoformat")
        and (moment.isoformat().startswith(written.replace(" ", "T")))
    )
