"""A back end made dependable: cached, budgeted, validated and repaired."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from cogloop.errors import InputError, Loggable
from cogloop.models.answers import AnswerStream, read_choice, read_json, read_schema, split_reasoning
from cogloop.models.cache import CompletionCache
from cogloop.models.calls import with_ids, written_calls
from cogloop.models.chat import (
    Backend,
    BadAnswer,
    BudgetSpent,
    Completion,
    Message,
    ModelError,
    ModelUnavailable,
    OnText,
    Request,
    Sampling,
    Tool,
    ToolCall,
    ToolsRefused,
)
from cogloop.models.history import Messages, inert, read_messages, read_tools
from cogloop.models.wire import wire_name
from cogloop.text.encoding import storable

log = logging.getLogger(__name__)

ROOM_TO_THINK = 4096
"""Tokens added to a cap that a model's reasoning used up. Every hosted model accepts a cap of this size."""


@dataclass
class Budget:
    """Limits on calls and tokens, which several models may share. A cached answer is free."""

    calls: int | None = None
    tokens: int | None = None
    calls_spent: int = 0
    tokens_spent: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False, compare=False)

    def admit(self, request: Request) -> Request:
        """Count one call, and cut its output to the tokens that are left."""
        with self._lock:
            if self.calls is not None and self.calls_spent >= self.calls:
                raise BudgetSpent(f"The budget of {self.calls} model calls is spent.")
            if self.tokens is not None and self.tokens_spent >= self.tokens:
                raise BudgetSpent(f"The budget of {self.tokens} tokens is spent.")
            self.calls_spent += 1
        if self.tokens is None:
            return request
        left = max(1, self.tokens - self.tokens_spent)
        # A server refuses a cap above its model's own, so a large remainder is not sent as one.
        return replace(request, max_tokens=left) if left < (request.max_tokens or ROOM_TO_THINK) else request

    def charge(self, completion: Completion) -> None:
        with self._lock:
            self.tokens_spent += completion.prompt_tokens + completion.output_tokens


class Asking(Sampling, total=False):
    """The options of `Model.ask`."""

    tools: Sequence[Tool | Mapping[str, Any]]
    schema: Any
    """A JSON Schema, or a type that Pydantic knows. Of a type, `value` is an instance."""
    choices: Sequence[str]
    grammar: str | None
    parse: Callable[[Any], Any] | None
    """Takes the text, object or choice and gives the value. Its ValueError goes back to the model."""
    repairs: int
    cache: bool
    on_text: OnText | None
    note: Callable[..., object] | None
    """Told of every call, repairs too: a `model` event with its tokens and seconds, or `model failed`."""


class Model:
    def __init__(
        self,
        backend: Backend,
        *,
        cache: CompletionCache | None = None,
        budget: Budget | None = None,
        trusted: bool = False,
        max_tokens: int | None = None,
    ) -> None:
        self.backend = backend
        self.cache = cache
        self.budget = budget or Budget()
        self.trusted = trusted
        """A plan that it writes as text need not be borne out by the words of the request."""
        self.max_tokens = max_tokens
        """The cap for a call that gives none."""

    @property
    def name(self) -> str:
        return self.backend.name

    @property
    def native_tools(self) -> bool:
        """Whether `ask` takes `tools`. A local model is loaded to find out."""
        return self.backend.native_tools

    @property
    def context_tokens(self) -> int | None:
        """How many tokens prompt and answer may take together, if that is known."""
        return self.backend.context_tokens

    def __repr__(self) -> str:
        return f"<model {self.name}>"

    def ask(self, messages: Messages, **options: Unpack[Asking]) -> Completion:
        """A valid answer, or a `ModelError` that says why there is none.

        With `tools`, the answer may hold calls. Their names and arguments are not checked, and neither is
        the text beside them.
        """
        schema, build = read_schema(options.get("schema"))
        request = first = _request(messages, schema, {"max_tokens": self.max_tokens}, options)
        if request.tools and not self.native_tools:
            raise ToolsRefused(f"{self.name} takes no tools.")
        on_text = options.get("on_text")
        keys: list[str] = []
        for _ in range(max(0, options.get("repairs", 2)) + 1):
            stream = AnswerStream(on_text, may_call=bool(request.tools)) if on_text else None
            answer = self._call(request, keys, stream, options)
            try:
                return replace(answer, value=_value(answer, request, build, options.get("parse")))
            except InputError:
                raise
            except ValueError as error:
                fault = str(error).rstrip(".")
            if stream and stream.shown:  # a repair would run on from the text already shown
                on_text = None
            if not answer.cut_off:
                request = replace(request, messages=(*first.messages, *_complaint(answer, fault)))
                continue
            fault = f"it was cut off after {answer.output_tokens} tokens"
            if answer.prompt_tokens + answer.output_tokens >= (self.context_tokens or math.inf):
                fault += f", which filled its context of {self.context_tokens}"
                break
            request = replace(request, max_tokens=_more_room(answer, request))
        if self.cache:  # so that asking again does not meet the same failure for ever
            self.cache.discard(keys)
        raise BadAnswer(f"{self.name} gave no valid answer: {fault}.", answer.text)

    def _call(
        self, request: Request, keys: list[str], stream: AnswerStream | None, options: Asking
    ) -> Completion:
        note, started = options.get("note"), time.monotonic()
        try:
            raw = self._cached_or_new(request, keys, stream, options)
        except ModelError as error:
            if note and not isinstance(error, BudgetSpent):
                seconds = time.monotonic() - started
                note("model failed", model=self.name, error=type(error).__name__, seconds=seconds)
            raise
        answer = _taken_apart(replace(raw, model=self.name), request)
        if stream:
            stream.finish(answer.text)
        if note:
            note(
                "model",
                model=self.name,
                prompt_tokens=answer.prompt_tokens,
                output_tokens=answer.output_tokens,
                cached=answer.cached,
                seconds=time.monotonic() - started,
                **({"reasoning": answer.reasoning} if answer.reasoning else {}),
            )
        return answer

    def _cached_or_new(
        self, request: Request, keys: list[str], stream: AnswerStream | None, options: Asking
    ) -> Completion:
        identity, cache = self.backend.identity, self.cache
        if not (cache and identity and request.repeatable and options.get("cache", True)):
            return self._generate(request, stream)
        keys.append(cache.key(identity, request))
        raw = cache.get(keys[-1]) or self._generate(request, stream)
        if not raw.cached and not raw.cut_off:
            cache.put(keys[-1], raw)
        return raw

    def _generate(self, request: Request, on_text: OnText | None) -> Completion:
        raw = self.backend.generate(self.budget.admit(request), on_text)
        self.budget.charge(raw)
        calls = tuple(ToolCall(*_storable([c.id, c.name, c.arguments, c.extra])) for c in raw.calls)
        text, reasoning, extra = _storable([raw.text, raw.reasoning, raw.extra])
        return replace(raw, text=text, reasoning=reasoning, calls=calls, extra=extra)


def ask_in_turn(models: Sequence[Model], messages: Messages, **options: Unpack[Asking]) -> Completion:
    """The answer of the first model that has a valid one. Give the smallest first."""
    if not models:
        raise ModelUnavailable("This needs a language model. Name one with --model SPEC, or models=[SPEC].")
    for model in models[:-1]:
        try:
            return model.ask(messages, **options)
        except ModelError as error:
            log.warning("%s Trying the next model.", Loggable(error))
    return models[-1].ask(messages, **options)


def _request(
    messages: Messages, schema: Mapping[str, Any] | None, defaults: dict[str, Any], options: Asking
) -> Request:
    if unknown := options.keys() - Asking.__optional_keys__:
        raise InputError(f"A model has no parameter {min(unknown)!r}.")
    named = {k: v for k, v in options.items() if k in Request.__dataclass_fields__ and v is not None}
    given: dict[str, Any] = defaults | named | {"schema": schema}
    for name in ("choices", "stop"):
        listed = given.get(name) or ()
        is_one = isinstance(listed, str) or not isinstance(listed, Iterable)
        given[name] = (listed,) if is_one else tuple(listed)
        if not all(isinstance(text, str) for text in given[name]):
            raise InputError(f"{name} takes texts, not {listed!r:.80}.")
    given["tools"] = read_tools(given.get("tools", ()))
    if given["tools"] and (given["choices"] or given.get("grammar")):
        raise InputError("A model that is held to choices or to a grammar cannot call tools.")
    return Request(read_messages(messages), **given)


def _taken_apart(raw: Completion, request: Request) -> Completion:
    """The completion with its reasoning and its written calls out of the text, and an id for every call."""
    thought, text = split_reasoning(raw.text)
    calls, extra = list(raw.calls), raw.extra
    if calls and raw.text.strip() and text != raw.text:
        extra = {"content": raw.text, **extra}  # a model that thinks between calls needs its thoughts back
    if request.tools:
        text, written = written_calls(text, request.tools)
        names = {wire_name(tool.name): tool.name for tool in request.tools}
        calls = calls or [replace(call, name=names.get(call.name, call.name)) for call in written]
    numbered = with_ids(calls, request.messages)
    return replace(raw, text=text, reasoning=raw.reasoning or thought, calls=numbered, extra=extra)


def _value(
    answer: Completion,
    request: Request,
    build: Callable[[Any], Any] | None,
    parse: Callable[[Any], Any] | None,
) -> Any:
    if answer.cut_off and (answer.calls or request.tools):  # the calls that are missing cannot be seen
        raise ValueError("it is not complete")
    if not all(call.name for call in answer.calls):
        raise ValueError('a tool call must be a JSON object with "name" and "arguments"')
    if answer.calls:
        return answer.text
    if not answer.text:
        raise ValueError("it holds reasoning but no answer" if answer.reasoning else "it is empty")
    value: Any = answer.text
    if request.choices:
        value = read_choice(answer.text, request.choices)
    elif request.schema is not None:
        value = read_json(answer.text, request.schema)
        value = build(value) if build else value
    elif answer.cut_off and parse:  # half a plan can be a valid plan
        raise ValueError("it is not complete")
    elif answer.cut_off:
        log.warning("The answer of %s was cut off after %d tokens.", answer.model, answer.output_tokens)
    return parse(value) if parse else value


def _complaint(answer: Completion, fault: str) -> tuple[Message, Message]:
    kept = {name: value for name, value in answer.extra.items() if name != "content"}
    said = Message("assistant", inert(answer.text or "(nothing)"), extra=kept)
    return said, Message("user", inert(f"That answer is not valid: {fault}. Answer again."))


def _more_room(answer: Completion, request: Request) -> int:
    had = request.max_tokens or max(1, answer.output_tokens)
    was_thinking = answer.reasoning or not (answer.text or answer.calls)
    return had + max(had, ROOM_TO_THINK) if was_thinking else 2 * had


def _storable(value: Any) -> Any:
    if isinstance(value, list):
        return [_storable(item) for item in value]
    if isinstance(value, dict):
        return {storable(name): _storable(item) for name, item in value.items()}
    return storable(value) if isinstance(value, str) else value
