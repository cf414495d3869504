"""A member picks one of its skills for a case, and turns whatever comes of it into a vote."""

import copy
import inspect
import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cogloop.errors import InputError
from cogloop.models.chat import ModelError
from cogloop.skills.caller import Caller
from cogloop.skills.councils.advice import CouncilAdviser, Models
from cogloop.skills.councils.cases import fields_of, text_of
from cogloop.skills.councils.votes import Vote, label_of, vote_of, within
from cogloop.skills.evaluator import Clarification, Invoke
from cogloop.skills.parameter import Parameter
from cogloop.skills.plan import Plan
from cogloop.skills.setback import Setback
from cogloop.skills.skill import Context, Skill, skill
from cogloop.store.clock import Clock

TIMEOUT = 60.0

Rule = tuple[Callable[[Any], object], Any]
"""A test of the case, and the skill or the vote for the cases that pass it."""


class Seat:
    """A member's place in one council."""

    def __init__(self, labels: Sequence[str], home: Path | None, clock: Clock) -> None:
        self.labels, self.home, self._clock = labels, home, clock
        self._callers: dict[Skill, Caller] = {}

    def call(self, chosen: Skill, arguments: dict[str, Any], context: Context) -> Vote:
        # A caller tells breakers apart by name, and rules' skills often have none of their own.
        caller = self._callers.get(chosen) or self._callers.setdefault(chosen, Caller(self._clock))
        ending = caller(Invoke(chosen.name, chosen, arguments, None), context)
        if ending.problem is None:
            return within(vote_of(ending.value), self.labels)
        if isinstance(ending.problem, Setback):
            return Vote(None, reason=ending.problem.reason, failed=ending.problem.cause != "declined")
        assert isinstance(ending.problem, Clarification)  # only an agent gets an interlude
        return Vote(None, reason=f"it would have to ask: {ending.problem.question.text}")


class Member:
    """The first of `rules` that holds picks the skill. Failing that, `model` picks one of `skills` if its
    confidence reaches `threshold`. Failing that, `default` is used, and with no default the member abstains.

    A skill here is a function, a prompt, a classifier with `predict_proba`, an agent, a council or a `Vote`.
    """

    def __init__(
        self,
        name: str,
        default: Any = None,
        *,
        rules: Iterable[Rule] = (),
        skills: Iterable[Any] = (),
        model: Models = (),
        threshold: float = 0.7,
        weight: float = 1.0,
        timeout: float | None = TIMEOUT,
    ) -> None:
        self.name, self.weight, self._threshold = name, weight, threshold
        self._default = None if default is None else _skill_of(default)
        self._rules = [(test, _skill_of(chosen)) for test, chosen in rules]
        offered = list(map(_skill_of, skills))
        self._skills = {found.name: found for found in offered}
        self._adviser = CouncilAdviser(model)
        if not (self._default or self._rules or offered):
            raise InputError(f"Member {name} has nothing to vote with. Give it a skill or rules.")
        if len(self._skills) < len(offered):
            raise InputError(f"Member {name}: the skills that a model picks from need different names.")
        if not (0 <= weight < math.inf and 0 <= threshold <= 1):
            raise InputError(f"Member {name}: a weight is 0 or more, and a threshold is from 0 to 1.")
        # As a skill, the whole of its turn is under one timeout, and a member that keeps hanging is rested.
        self._turn = Skill(
            f"member {name}", "", self._consider, {}, Vote, timeout=timeout, context_parameter="context"
        )

    def __repr__(self) -> str:
        return f"<member {self.name}>"

    def vote(self, case: Any, seat: Seat, context: Context) -> Vote:
        """Never raises: a member that fails abstains, with the cause as its reason."""
        started = time.perf_counter()
        vote = seat.call(self._turn, {"case": case, "seat": seat}, context)
        return replace(vote, member=self.name, seconds=time.perf_counter() - started)

    def _consider(self, case: Any, seat: Seat, context: Context) -> Vote:
        case = copy.deepcopy(case)
        chosen = self._choose(case, seat, context)
        if chosen is None:
            return Vote(None, reason="none of its skills applies")
        try:
            return seat.call(chosen, _arguments(chosen, case), context)
        except (TypeError, ValueError) as error:
            return Vote(None, reason=str(error), failed=True)

    def _choose(self, case: Any, seat: Seat, context: Context) -> Skill | None:
        for test, chosen in self._rules:
            if test(case):
                return chosen
        if not (self._skills and self._adviser):
            return self._default
        offered = [f"{name}: {found.description}" for name, found in self._skills.items()]
        try:
            advice = self._adviser.ask(
                "choose", list(self._skills), case, {"skills": offered}, seat.home, context
            )
        except ModelError:
            if self._default is None:
                raise
            return self._default
        sure = advice.confidence >= self._threshold
        return self._skills[str(advice.verdict)] if sure else self._default


def member_of(item: Any) -> Member:
    """Anything that can vote is a member under its own name."""
    if isinstance(item, Member):
        return item
    found = _skill_of(item)
    return Member(found.name, found)


def _skill_of(item: Any) -> Skill:
    if isinstance(item, Vote | str):
        return _untyped(lambda case: item, "vote")
    if hasattr(item, "predict_proba"):
        return _untyped(lambda case: _classified(item, case), type(item).__name__)
    if hasattr(item, "as_skill"):
        item = item.as_skill()
    if not callable(item):
        raise InputError(f"{item!r} cannot vote. Give a function, a prompt, a classifier or an agent.")
    if not isinstance(item, Skill):
        with suppress(InputError):  # nothing is planned with it, so it needs no types
            return skill(item)
        return _untyped(item, getattr(item, "__name__", type(item).__name__).strip("<>"))
    if item.effect or isinstance(item.body, Plan):
        kind = "changes the world" if item.effect else "is a recipe"
        raise InputError(f"{item.name} {kind}, so only an agent can run it. Make that agent the member.")
    if item.origin == "council":  # the case is in the outer council's ledger and queue, and once is enough
        return replace(item, body=partial(item.body, record=False))
    return item


def _untyped(function: Callable[..., Any], name: str) -> Skill:
    parameters, context = {}, None
    for key, parameter in inspect.signature(function).parameters.items():
        if parameter.annotation in (Context, "Context") or key == "context":
            context = key
        elif parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            typed = parameter.annotation is not parameter.empty and not isinstance(parameter.annotation, str)
            parameters[key] = Parameter(parameter.annotation if typed else Any, parameter.default)
    summary = (inspect.getdoc(function) or "").partition("\n")[0]
    return Skill(name, summary, function, parameters, Any, context_parameter=context)


def _classified(classifier: Any, case: Any) -> Vote:
    shares = zip(classifier.classes_, classifier.predict_proba([case])[0], strict=True)
    probabilities = {label_of(label): min(float(share), 1.0) for label, share in shares}
    best = max(probabilities, key=probabilities.__getitem__)
    return Vote(best, probabilities[best], "the likeliest class", probabilities)


def _arguments(chosen: Skill, case: Any) -> dict[str, Any]:
    """The fields of the case, if they are what the skill asks for, and otherwise the whole case."""
    fields, parameters = fields_of(case), chosen.parameters
    required = [name for name, parameter in parameters.items() if parameter.required]
    given = {name: fields[name] for name in parameters if name in fields}
    if missing := [name for name in required if name not in given]:
        if len(required) > 1 or (fields and parameters[missing[0]].annotation in (bool, int, float)):
            raise InputError(f"the case has no field {missing[0]}")
        given = {}
    if not given and parameters:
        name = (required or list(parameters))[0]
        given = {name: text_of(case) if parameters[name].annotation is str else case}
    return {name: parameters[name].check(value) for name, value in given.items()}
