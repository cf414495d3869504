"""A durable-rules ruleset as one rule of evaluation.

The library's own host is not used: it starts timer threads that never end, keeps names and sessions for
ever, and swallows what a handler raises. Each situation gets an empty network of its C engine instead.
"""

import json
import logging
import math
import sys
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import count
from types import ModuleType
from typing import Any, NoReturn

from pydantic_core import to_jsonable_python

from cogloop import limits
from cogloop.cognition.evaluation import Appraisal, goals_of
from cogloop.cognition.perception import Situation
from cogloop.errors import CogloopError, InputError, require
from cogloop.text.encoding import storable

log = logging.getLogger(__name__)

_SESSION = "0"
_SERIAL = "situation_number"
_LONGEST_TEXT = 10_000  # the engine counts a string's bytes in 16 bits, and an escape takes up to six
_ENGINE_FAULTS = {
    "108": "too many rules share one condition",
    "302": "a fact has too many fields",
    "303": "too many different comparisons hold at once; split the ruleset",
}


class ReteRules:
    """Asserts each situation as a fact, so that every rule that matches fires.

    A handler may return an `Appraisal`. The first, by `pri` and then as written, names the need, and the
    goals of all are pursued. With `window`, that many earlier situations are facts too, for rules that
    join several.
    """

    def __init__(self, name: str, *, window: int = 0) -> None:
        if window < 0:
            raise InputError(f"A window cannot be negative, as {window} is.")
        self.name = name
        self._handlers, conditions = _definition(name)
        # One rule always fires, so that the network can always be cleared.
        self._handlers["always"], conditions["always"] = (
            lambda c: None,
            {"all": [{"m": {"$ex": {_SERIAL: 1}}}]},
        )
        self._ranks = {rule: (body.get("pri", 0), n) for n, (rule, body) in enumerate(conditions.items())}
        self._source = _json(conditions)
        self._fields = {word.partition(".")[0] for word in _words(conditions)} | {_SERIAL}
        self._earlier: deque[dict[str, Any]] = deque(maxlen=window)
        self._serials = count()
        try:
            # Networks are used again, since the engine never frees a compiled regular expression.
            self._idle = [_Network(name, self._source, self._fields)]
        except CogloopError as error:
            raise InputError(str(error)) from None

    def __repr__(self) -> str:
        return f"<rete rules {self.name}>"

    def __call__(self, situation: Situation) -> Appraisal | None:
        fact = {**_fact(situation), _SERIAL: next(self._serials)}
        try:
            network = self._idle.pop()
        except IndexError:  # another thread has it
            network = _Network(self.name, self._source, self._fields)
        try:
            for earlier in list(self._earlier):
                network.assert_fact(earlier)
                for _ in network.firings():  # their handlers ran when they were new
                    pass
            network.assert_fact(fact)
            self._earlier.append(fact)
            results = [(rule, self._handlers[rule](closure)) for rule, closure in network.firings()]
        finally:
            if network.clear():
                self._idle.append(network)
        results.sort(key=lambda result: self._ranks[result[0]])
        return _combined([result for _, result in results if result is not None], situation)


def _combined(appraisals: list[Any], situation: Situation) -> Appraisal | None:
    for appraisal in appraisals:
        if not isinstance(appraisal, Appraisal):
            raise InputError(f"A rule returns an Appraisal or None, but a handler returned {appraisal!r}.")
    if not appraisals or all(appraisal.goals is None for appraisal in appraisals):
        return next(iter(appraisals), None)
    goals = []
    for appraisal in appraisals:
        wanted = goals_of(situation) if appraisal.goals is None else appraisal.goals
        goals += [goal for goal in wanted if goal not in goals]
    first: Appraisal = appraisals[0]
    return replace(first, goals=goals)


def _fact(situation: Situation) -> dict[str, Any]:
    data = to_jsonable_python(dict(situation.data), fallback=str, bytes_mode="base64")
    return {
        **{name: value for name, value in data.items() if name not in ("id", "sid") and name[:1] != "$"},
        "data": data,
        "kind": situation.kind,
        "text": situation.text,
        "language": situation.language,
        "moods": [intent.mood for intent in situation.intents],
        "hour": situation.now.hour,
        "weekday": situation.now.weekday(),
    }


class _Network:
    """A compiled ruleset. It stands in for the ruleset and the host behind a handler's `c`."""

    def __init__(self, name: str, source: str, fields: set[str]) -> None:
        self._name, self._fields = name, fields
        self._engine = _durable("durable_rules_engine")
        self._handle = self._checked(self._engine.create_ruleset, "rules", source)
        weakref.finalize(self, self._engine.delete_ruleset, self._handle)
        self._situations: dict[int, dict[str, Any]] = {}
        self._state: int | None = None
        self._fired = False

    def clear(self) -> bool:
        """Forget every fact, if it can: deleting a session in which nothing fired crashes the engine."""
        if not self._fired:
            return False
        self._engine.delete_state(self._handle, _SESSION)
        self._situations, self._state, self._fired = {}, None, False
        return True

    def firings(self) -> Iterator[tuple[str, Any]]:
        """Each activation with its `c`, until none is left. Handlers may add more."""
        if self._state is None:
            return
        started = self._checked(self._engine.start_action_for_state, self._handle, self._state)
        if not started:
            return
        self._fired = True
        state, activation = json.loads(started[0]), started[1]
        for _ in range(limits.RETE_FIRINGS):
            ((rule, facts),) = json.loads(activation).items()
            yield (
                rule,
                _durable("durable.engine").Closure(_NoHost(), self, state, self._whole(facts), self._state),
            )
            self._checked(self._engine.update_state, self._handle, _json(state))
            activation = self._checked(self._engine.complete_and_start_action, self._handle, self._state)
            if not activation:
                return
        raise CogloopError(
            f"Ruleset {self._name} fired {limits.RETE_FIRINGS:,} times and did not come to rest."
        )

    def assert_fact(self, fact: dict[str, Any]) -> None:
        self._send(self._engine.assert_fact, fact)

    def assert_event(self, event: dict[str, Any]) -> None:
        self._send(self._engine.assert_event, event)

    def retract_fact(self, fact: dict[str, Any]) -> None:
        self._send(self._engine.retract_fact, fact)

    def get_facts(self, session: str) -> Any:
        return self._whole(json.loads(self._engine.get_facts(self._handle, _SESSION)))

    def get_pending_events(self, session: str) -> Any:
        return json.loads(self._engine.get_events(self._handle, _SESSION))

    def renew_action_lease(self, session: str) -> None:
        """Nothing else uses this network, so no lease can run out."""

    def start_timer(self, *arguments: Any) -> NoReturn:
        raise InputError("Timers are not supported in rules. Give the goal a deadline.")

    cancel_timer = start_timer

    def _send(self, verb: Callable[..., Any], message: dict[str, Any]) -> None:
        if _SERIAL in message:
            # The engine takes few fields, so it gets those that conditions name. Handlers get them all.
            self._situations.setdefault(message[_SERIAL], message)
            message = {name: value for name, value in message.items() if name in self._fields}
        refusal, state = self._checked(verb, self._handle, _json({**message, "sid": _SESSION}))
        self._state = self._state if refusal else state  # it matched no rule, or was known already

    def _whole(self, facts: Any) -> Any:
        if isinstance(facts, dict) and _SERIAL in facts:
            return dict(self._situations.get(facts[_SERIAL], facts))
        if isinstance(facts, dict):
            return {name: self._whole(fact) for name, fact in facts.items()}
        return [self._whole(fact) for fact in facts] if isinstance(facts, list) else facts

    def _checked(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except self._engine.error as error:
            reason = _ENGINE_FAULTS.get(str(error).rpartition(" ")[2], error)
            raise CogloopError(f"durable-rules cannot run ruleset {self._name}: {reason}.") from None


class _NoHost:
    def __getattr__(self, name: str) -> NoReturn:
        raise InputError("A handler can post only to its own ruleset: leave the ruleset's name out.")


def _durable(module: str) -> ModuleType:
    if sys.version_info >= (3, 13):
        raise CogloopError("durable-rules does not run on Python 3.13 or later. Use 3.12, or plain rules.")
    try:
        return require(module, "rete")
    except CogloopError as error:
        raise CogloopError(f"{error} (it needs a C compiler)") from error


def _definition(name: str) -> tuple[dict[str, Callable[[Any], Any]], dict[str, Any]]:
    """The handlers and the conditions of the latest ruleset of that name."""
    lang = _durable("durable.lang")
    try:
        ruleset = lang.select(name)
        conditions = ruleset.define()[1]
    except Exception as error:  # the library raises nothing more specific
        raise InputError(f"{error}. Define it first, in a `with ruleset({name!r}):` block.") from None
    if not isinstance(ruleset, lang.ruleset):
        raise InputError(f"{name} is a {type(ruleset).__name__}, which is not supported. Use a workflow.")
    handlers = {rule: body.pop("run", None) for rule, body in conditions.items()}
    if not handlers or not all(
        getattr(h, "__code__", None) and h.__code__.co_argcount == 1 for h in handlers.values()
    ):
        raise InputError(f"Ruleset {name} needs rules, each with a handler that takes one argument.")
    if "$timerName" in set(_words(conditions)):
        raise InputError(f"Ruleset {name} uses a timer, which is not supported. Give the goal a deadline.")
    if max(len(handlers), len(set(_comparisons(list(conditions.values()))))) > limits.RETE_RULES:
        raise InputError(
            f"Ruleset {name} has more than {limits.RETE_RULES} rules or different comparisons, and "
            "durable-rules hangs on large rulesets. Split it into several."
        )
    return handlers, conditions


def _words(definition: Any) -> Iterator[str]:
    """Every key and string, among which are the names of all the fields that are read."""
    if isinstance(definition, str):
        yield definition
    elif isinstance(definition, Mapping | list):
        for part in [*definition, *definition.values()] if isinstance(definition, Mapping) else definition:
            yield from _words(part)


def _comparisons(definition: Any, path: str = "") -> Iterator[str]:
    if isinstance(definition, Mapping):
        for key, part in definition.items():
            yield from _comparisons(part, f"{path}/{key}")
    elif isinstance(definition, list):
        for part in definition:
            yield from _comparisons(part, path)
    else:
        yield f"{path}={definition!r}"


def _json(value: Any) -> str:
    """JSON as the engine reads it: no exponents, no NaN, and no string longer than it can measure."""
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{_json(str(key))}:{_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_json, value)) + "]"
    if isinstance(value, float):
        if math.isnan(value):
            return "null"
        digits = format(Decimal(repr(max(-sys.float_info.max, min(value, sys.float_info.max)))), "f")
        return digits if "." in digits else f"{digits}.0"
    if isinstance(value, str):
        if len(value) > _LONGEST_TEXT:
            log.warning("Rules see only the first %d characters of a text.", _LONGEST_TEXT)
        value = storable(value[:_LONGEST_TEXT])
    return json.dumps(value, ensure_ascii=False, default=str)
