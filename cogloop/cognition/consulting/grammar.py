"""The plans that can be written for one request, as a grammar that the model is sampled under.

Only calls whose types fit are in it, and only values that stand in the request. A small model then has
little left to get wrong but the choice of skill.
"""

import math
from collections.abc import Collection, Sequence
from typing import Any

from cogloop.cognition.consulting.parser import CANNOT
from cogloop.cognition.habits.form import identifier, quoted
from cogloop.language.request_values import RequestValues
from cogloop.models.gbnf import literal, one_of
from cogloop.skills import plan as p
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives, choices_of, fields_of, fits, item_of, type_name
from cogloop.text.words import single_words

DEPTH = 3
_PLAIN = (str, int, float, bool)


class PlanGrammar:
    """`ruled_out` holds outlines, such as `find_order` or `len(orders_of)`, that must not be written."""

    def __init__(
        self,
        skills: Sequence[Skill],
        request: RequestValues,
        known: Sequence[str] = (),
        ruled_out: Collection[str] = (),
    ) -> None:
        self._skills = skills
        self._request = request
        self._known = known
        self._ruled_out = ruled_out
        self._numbers = [s.values["value"] for s in request.sources if s.kind == "number"]
        timed = {at for s in request.sources if s.kind.startswith("time") for at in range(s.start, s.end)}
        self._figures = sum(s.kind == "number" and s.start not in timed for s in request.left_over(()))
        self._rules: dict[str, str] = {}
        self._calls: dict[tuple[str, int], str | None] = {}
        self._text = self._stretches(with_numbers=True)
        self._words = self._stretches(with_numbers=False)

    def text(self, skills: Sequence[Skill]) -> str:
        """The grammar of plans whose steps are calls of these skills."""
        root = [literal(CANNOT)]
        if steps := [step for skill in skills for step in self.steps(skill)]:
            step = self._rule(one_of(steps))
            more = len(list(self._request.find("join")))
            root.append(step + f' ("; " {step})?' * min(more, 2))
        rules = (f"{name} ::= {body}" for body, name in self._rules.items())
        return "\n".join([f"root ::= {one_of(root)}", *rules])

    def steps(self, skill: Skill) -> list[str]:
        """The ways to write a step with this skill; none if the request has not the values for it."""
        call = self._call(skill, 1)
        if call is None or not self._has_place_for_the_numbers(skill):
            return []
        forms, asked = {skill.name: call}, []
        for name in () if skill.effect else fields_of(skill.returns):
            if name not in skill.parameters:
                forms[f"{skill.name}.{name}"] = f"{call} {literal('.' + name)}"
                if name in self._request.keys:
                    asked.append(f"{skill.name}.{name}")
        if item_of(skill.returns) and not skill.effect:
            forms[f"len({skill.name})"] = f'"len(" {call} ")"'
        allowed = {name: form for name, form in forms.items() if name not in self._ruled_out}
        return [allowed[name] for name in asked if name in allowed and len(asked) == 1] or list(
            allowed.values()
        )

    def takes_the_figures(self, skill: Skill) -> bool:
        """Whether the request's figures can all be numbers of this call, and need not pass as text."""
        return self._figures <= self._numbers_taken(skill, 1, in_text=0)[1]

    def with_makers(self, skills: Sequence[Skill]) -> list[Skill]:
        """These skills, and those that give their arguments."""
        makers = (m for s in skills for x in s.parameters.values() for m in self._makers(x.annotation, 1))
        return list(dict.fromkeys([*skills, *makers]))

    def _rule(self, body: str) -> str:
        return self._rules.setdefault(body, f"r{len(self._rules)}")

    def _has_place_for_the_numbers(self, skill: Skill) -> bool:
        least, most = self._numbers_taken(skill, 1)
        several = self._request.has("join")
        return least <= len(self._numbers) + len(self._known) and (several or self._figures <= most)

    def _numbers_taken(self, skill: Skill, depth: int, in_text: float = math.inf) -> tuple[float, float]:
        """How many of the request's numbers a call needs, and how many it has room for."""
        least = most = 0.0
        for parameter in skill.parameters.values():
            wanted = parameter.annotation
            if all(kind in (int, float) for kind in alternatives(wanted)):
                ranges = [(1.0, 1.0)]
            elif makers := self._makers(wanted, depth):
                ranges = [self._numbers_taken(maker, depth + 1, in_text) for maker in makers]
            else:
                ranges = [(0.0, in_text)]
            least += parameter.required * min(low for low, _ in ranges)
            most += max(high for _, high in ranges)
        return least, most

    def _makers(self, wanted: Any, depth: int) -> list[Skill]:
        if depth >= DEPTH or any(kind in (*_PLAIN, Any) for kind in alternatives(wanted)):
            return []
        return [s for s in self._skills if not s.effect and s.returns is not Any and fits(s.returns, wanted)]

    def _call(self, skill: Skill, depth: int) -> str | None:
        if (skill.name, depth) not in self._calls:
            self._calls[skill.name, depth] = self._write_call(skill, depth)
        return self._calls[skill.name, depth]

    def _write_call(self, skill: Skill, depth: int) -> str | None:
        required: list[str] = []
        optional: list[str] = []
        needs_the_numbers = self._numbers_taken(skill, depth)[0] >= len(self._numbers)
        for name, parameter in skill.parameters.items():
            value = self._value(parameter.annotation, depth, self._words if needs_the_numbers else self._text)
            if value:
                (required if parameter.required else optional).append(f"{literal(name + '=')} {value}")
            elif parameter.required:
                return None
        tails = [f'(", " {argument})?' for argument in optional]
        arguments = " ".join([' ", " '.join(required), *tails])
        if optional and not required:
            arguments = one_of(" ".join([first, *tails[n:]]) for n, first in enumerate(optional, 1)) + "?"
        return self._rule(f'{literal(identifier(skill.name) + "(")} {arguments} ")"')

    def _value(self, wanted: Any, depth: int, text: str | None) -> str | None:
        values = [literal(quoted(value)) for value in self._literals(wanted)]
        if text and fits(str, wanted):
            values.append(text)
        made = [call for maker in self._makers(wanted, depth) if (call := self._call(maker, depth + 1))]
        values += made or self._record(wanted, depth)
        if item_of(wanted) and (item := self._value(item_of(wanted), depth, text)):
            values.append(f'"[" {item} (", " {item})? (", " {item})? (", " {item})? "]"')
        if depth == 1 and any(kind in _PLAIN for kind in alternatives(wanted)):
            values += self._looked_up(wanted)
        return self._rule(one_of(values)) if values else None

    def _looked_up(self, wanted: Any) -> list[str]:
        """Fields of other results, where the request names the field."""
        return [
            f'{call} ".{name}"'
            for skill in self._skills
            for name, kind in fields_of(skill.returns).items()
            if name in self._request.keys and fits(kind, wanted) and not skill.effect
            if (call := self._call(skill, DEPTH))
        ]

    def _record(self, wanted: Any, depth: int) -> list[str]:
        """A record that no skill gives is written out."""
        if depth >= DEPTH or any(s.returns is not Any and fits(s.returns, wanted) for s in self._skills):
            return []
        fields = [(name, self._value(kind, DEPTH, self._text)) for name, kind in fields_of(wanted).items()]
        written = ' ", " '.join(f"{literal(name + '=')} {value}" for name, value in fields if value)
        return [f'{literal(type_name(wanted) + "(")} {written} ")"'] if written else []

    def _literals(self, wanted: Any) -> list[Any]:
        values = choices_of(wanted)
        remembered = [int(text) for text in self._known if text.isdecimal() and len(text) < 19]
        values += [number for number in (*self._numbers, *remembered) if fits(type(number), wanted)]
        values += [text for text in self._known if fits(str, wanted)]
        for source in self._request.sources:
            if source.kind != "number" and any(
                type(v) in alternatives(wanted) for v in source.values.values()
            ):
                values.append(self._request.words(source.start, source.end))
        return values

    def _stretches(self, with_numbers: bool) -> str | None:
        """A run of the request's tokens, in quotes. Each token has a rule, which may go on to the next one's."""
        request, core = self._request, self._request.core
        prose = next((at for at in core if at and request.keys[at - 1] in single_words("saying")), core.stop)
        starts, onward = [], ""
        for at in reversed(core):
            token = request.tokens[at]
            if token.kind == "quote":
                starts.append(_inside_quotes(token.key))
            if at and request.tokens[at - 1].start == token.start:  # the second half of a contraction
                continue
            if token.kind == "number" and not with_numbers:
                onward = ""
                continue
            minor = token.kind == "mark" or request.after(at, "function", "a") > at
            if minor and not onward and at + 1 < core.stop:
                continue
            may_end = not onward or (at < prose and not minor)
            rest = f"({onward}){'?' * may_end}" if onward else ""
            rule = self._rule(f"{_inside_quotes(request.text[token.start : token.end])} {rest}")
            gap = request.text[request.tokens[at - 1].end : token.start] if at else ""
            onward = f"{_inside_quotes(gap)} {rule}"
            opens = request.is_prose(at, core.stop) or (
                at < prose and (not minor or _is_capital(request, at))
            )
            if opens and token.kind != "quote":
                starts.append(rule)
        return self._rule(f'"\\"" {one_of(starts)} "\\""') if starts else None


def outline(plan: p.Plan) -> str:
    """A plan without its arguments, as `PlanGrammar` names it."""
    match plan:
        case p.Call(skill):
            return skill
        case p.Get(of, name):
            return f"{outline(of)}.{name}"
        case p.Op("count", (items,)):
            return f"len({outline(items)})"
    return ""


def _inside_quotes(text: str) -> str:
    return literal(quoted(text)[1:-1]) if text else ""


def _is_capital(request: RequestValues, at: int) -> bool:
    return request.text[request.tokens[at].start].isupper()
