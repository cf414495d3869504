"""Calls a skill under its policies: precondition, cache, breaker, timeout, retries and expectation."""

import copy
import logging
import threading
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import Future, wait
from contextvars import copy_context
from dataclasses import dataclass
from functools import cache
from types import CoroutineType
from typing import TYPE_CHECKING, Any

from cogloop.errors import CogloopError, Loggable, traceback_if_asked
from cogloop.skills.breaker import Breaker
from cogloop.skills.evaluator import Clarification, Invoke
from cogloop.skills.setback import Cause, Setback
from cogloop.skills.signals import Declined, Interlude, NotDone, Paused, Refused, Unclear, WorldChanged
from cogloop.skills.skill import Context, Skill, consult
from cogloop.store.clock import Clock
from cogloop.store.codec import Unstored, dumps
from cogloop.store.journal import Overtaken
from cogloop.store.outages import Outages

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

CACHE_SIZE = 1024
CHANGED_NOTHING = (NotDone, Declined, Unclear, WorldChanged)
"""What an effect raises to say that it did not act."""
_ABOUT_THE_ARGUMENTS = (LookupError, ValueError, ArithmeticError, FileNotFoundError)
_WORKING = (0, 0.0)
log = logging.getLogger(__name__)


class Overdue(TimeoutError):
    """The skill's time ran out. It may still be running."""


@dataclass(frozen=True)
class PendingCall:
    """An effect that waits for approval."""

    skill: str
    arguments: Mapping[str, Any]
    preview: str


@dataclass(slots=True)
class Return:
    """How a call ended. An effect that took place has `happened`, even if its result is a setback."""

    value: Any = None
    problem: Setback | Clarification | Interlude | None = None
    happened: bool = False
    in_doubt: bool = False
    timed_out: bool = False
    disappoints: bool = False
    """The skill worked, and its result is not the one hoped for."""


class Caller:
    def __init__(
        self,
        clock: Clock,
        breakers: bool = True,
        outages: Outages | None = None,
        confirm: Callable[[str], None] = lambda run: None,
    ) -> None:
        """`confirm` is given the run's id just before each try of an effect, and raises if it is not to start."""
        self._clock, self.confirm = clock, confirm
        self._outages = outages if outages and breakers and not clock.simulated else Outages()
        self._heard = self._outages.all() or {}
        self._rests_skills = breakers
        self._breakers: dict[str, Breaker] = {}
        self._missed: dict[str, str] = {}
        """For each skill, the last run in which it was given a value that it could not use."""
        self._cache: dict[tuple[Skill, str], Any] = {}
        self._cache_lock = threading.Lock()

    def breaker(self, skill: Skill) -> Breaker:
        if known := self._breakers.get(skill.name):
            return known
        made = Breaker(self._clock, skill.trip_after, skill.cooldown, skill.name, self._outages)
        made.adopt(*self._heard.get(skill.name, _WORKING))
        return self._breakers.setdefault(skill.name, made)

    def catch_up(self) -> None:
        """Hear which skills have been failing for the other machines of the home."""
        if (heard := self._outages.all()) is not None:
            self._heard = heard
            for name, breaker in list(self._breakers.items()):
                breaker.adopt(*heard.get(name, _WORKING))

    def is_available(self, skill: Skill) -> bool:
        return self.breaker(skill).state != "open" or bool(
            skill.fallback and self.is_available(skill.fallback)
        )

    def __call__(self, call: Invoke, context: Context, loop: "AbstractEventLoop | None" = None) -> Return:
        """Async skills run on `loop`, or on a loop of their own."""
        skill, breaker = call.skill, self.breaker(call.skill)
        cache_key = self._cache_key(call) if skill.pure else None
        if cache_key is not None and (cached := self._cache.get(cache_key)) is not None:
            context.note("cached", skill=skill.name)
            return self._checked(call, copy.deepcopy(cached), context, loop)
        if not breaker.admit():
            return Return(problem=Setback("unmet", "it has failed too often, and is resting", skill.name))
        try:
            value = self._with_retries(skill, call.arguments, context, loop)
        except Paused as pause:
            if call.past is None:  # a prompt inside a prompt: the outermost is the agent's step
                raise
            return Return(problem=pause.interlude)
        except Exception as error:
            if isinstance(error, Overtaken) and error.run == context.run:
                raise
            ending = _ending(skill, error)
            # A model tries values out, and a skill may report a wrong one with any error.
            if (call.by_model or isinstance(error, _ABOUT_THE_ARGUMENTS)) and breaker.state == "closed":
                if self._missed.get(skill.name) == context.run:
                    return ending  # one request with a wrong value must not rest the skill for all others
                self._missed[skill.name] = context.run
        else:
            ending = self._checked(call, value, context, loop)
        if self._rests_skills and _is_outage(ending):
            breaker.failed()
        else:
            breaker.succeeded()
        if cache_key is not None and ending.problem is None:
            with self._cache_lock:
                self._cache[cache_key] = copy.deepcopy(ending.value)
                if len(self._cache) > CACHE_SIZE:
                    del self._cache[next(iter(self._cache))]
        return ending

    def _cache_key(self, call: Invoke) -> tuple[Skill, str] | None:
        arguments = dumps(dict(sorted(call.arguments.items())))
        return None if Unstored.__name__ in arguments else (call.skill, arguments)

    def _with_retries(
        self, skill: Skill, arguments: dict[str, Any], context: Context, loop: "AbstractEventLoop | None"
    ) -> Any:
        if skill.context_parameter:
            arguments = {**arguments, skill.context_parameter: context}
        for retry in range(skill.retries):
            try:
                return self._once(skill, arguments, context, loop)
            except skill.retry_on as error:
                context.note("retry", skill=skill.name, reason=explain(error))
                self._clock.sleep(skill.backoff * 2**retry)
        return self._once(skill, arguments, context, loop)

    def _once(
        self, skill: Skill, arguments: dict[str, Any], context: Context, loop: "AbstractEventLoop | None"
    ) -> Any:
        if skill.effect:
            self.confirm(context.run)
        if skill.timeout is None and not skill.is_async:
            return awaited(skill.function(**arguments), loop)
        started = self._clock.time()
        if skill.is_async:
            future = _scheduled(skill(**arguments), loop)
        else:
            future = in_background(lambda: awaited(skill(**arguments), loop))
        finished = wait([future], skill.timeout).done
        slept_too_long = self._clock.simulated and self._clock.time() - started > (
            skill.timeout or float("inf")
        )
        if not finished or slept_too_long:
            future.cancel()
            raise Overdue(f"no result within {skill.timeout:g} s")
        return future.result()

    def _checked(
        self, call: Invoke, value: Any, context: Context, loop: "AbstractEventLoop | None"
    ) -> Return:
        skill = call.skill
        try:
            value = skill.check_result(value)
            expected = not skill.expect or call_hook(skill.expect, call, context, loop, result=value)
            if expected and (not call.accept or call.accept(value)):
                return Return(value, None, skill.effect)
        except Exception as error:
            # After an effect whose outcome cannot be judged, another way might do the same thing twice.
            problem = Setback("fatal" if skill.effect else "mismatch", explain(error), skill.name)
        else:
            cause: Cause = "unsafe" if skill.effect else "mismatch"
            problem = Setback(cause, "the result was not as expected", skill.name)
            return Return(value, problem, skill.effect, disappoints=True)
        return Return(value, problem, skill.effect)


def call_hook(
    hook: Callable[..., Any],
    call: Invoke,
    context: Context,
    loop: "AbstractEventLoop | None" = None,
    **more: Any,
) -> Any:
    """One of the skill's hooks, sync or async, with whichever it wants of the call's arguments."""
    defaults = {
        name: p.new_default() if p.in_field else p.default
        for name, p in call.skill.parameters.items()
        if not p.required
    }
    return awaited(consult(hook, **{"context": context, **defaults, **call.arguments, **more}), loop)


def pending(call: Invoke, context: Context, loop: "AbstractEventLoop | None" = None) -> PendingCall:
    skill, arguments = call.skill, call.arguments
    if skill.preview:
        return PendingCall(skill.name, arguments, str(call_hook(skill.preview, call, context, loop)))
    return PendingCall(skill.name, arguments, listed(call))


def listed(call: Invoke) -> str:
    arguments = ", ".join(f"{name}={value!r}" for name, value in call.arguments.items())
    return f"{call.skill.name}({arguments})"


def explain(error: BaseException) -> str:
    if isinstance(error, CogloopError | Overdue | WorldChanged | Declined | NotDone):
        return str(error)
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__


def in_background(work: Callable[[], Any]) -> Future[Any]:
    """On a daemon thread, since a pool's threads would keep the process alive while a skill hangs."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future


def awaited(value: Any, loop: "AbstractEventLoop | None" = None) -> Any:
    """The value itself, or a coroutine's result."""
    return _scheduled(value, loop).result() if isinstance(value, CoroutineType) else value


def _scheduled(coroutine: Coroutine[Any, Any, Any], loop: "AbstractEventLoop | None") -> Future[Any]:
    import asyncio

    return asyncio.run_coroutine_threadsafe(coroutine, loop or _own_loop())


@cache
def _own_loop() -> "AbstractEventLoop":
    import asyncio

    loop = asyncio.new_event_loop()
    in_background(loop.run_forever)
    return loop


def _is_outage(ending: Return) -> bool:
    """Losing is none: a skill that gives an unwelcome result is not down."""
    problem = ending.problem
    failed = isinstance(problem, Setback) and problem.cause in ("error", "unsafe", "mismatch")
    return failed and not ending.disappoints


def _ending(skill: Skill, error: Exception) -> Return:
    if isinstance(error, Unclear):
        return Return(problem=Clarification(error.question, error.parameter))
    if isinstance(error, Declined):
        return Return(
            problem=Setback("refused" if isinstance(error, Refused) else "declined", str(error), skill.name)
        )
    if isinstance(error, WorldChanged):
        return Return(problem=Setback("changed", str(error), skill.name, error.lost, error.found))
    log.debug("Skill %s failed: %s", skill.name, Loggable(error), exc_info=traceback_if_asked(error))
    cause: Cause = "unsafe" if skill.effect and not skill.idempotent else "error"
    # An effect that raised may have acted first, and another way to the goal would then do it twice.
    timed_out = isinstance(error, TimeoutError)
    in_doubt = skill.effect and not isinstance(error, NotDone) and (timed_out or not skill.idempotent)
    return Return(problem=Setback(cause, explain(error), skill.name), in_doubt=in_doubt, timed_out=timed_out)
