"""A back end made dependable: cached, budgeted, validated and repaired."""

import logging
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from cogloop.errors import InputError
from cogloop.models.answers import AnswerStream, check_schema, read_choice, read_json, split_reasoning
from cogloop.models.cache import CompletionCache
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
)
from cogloop.text.encoding import storable

log = logging.getLogger(__name__)

_CONTROL_TOKEN = re.compile(
    r"<(?=[|｜][^<>\s]{1,40}[|｜]>|/?s>|(?:start|end)_of_turn>|[be]os>|</?SYS>>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])"
)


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
        left = request.max_tokens if self.tokens is None else max(1, self.tokens - self.tokens_spent)
        return replace(request, max_tokens=min(request.max_tokens, left))

    def charge(self, completion: Completion) -> None:
        with self._lock:
            self.tokens_spent += completion.prompt_tokens + completion.output_tokens


class Asking(Sampling, total=False):
    """The options of `Model.ask`."""

    schema: Mapping[str, Any] | None
    choices: Sequence[str]
    grammar: str | None
    parse: Callable[[Any], Any] | None
    """Takes the text, object or choice and gives the value. Its ValueError goes back to the model."""
    repairs: int
    cache: bool
    on_text: OnText | None
    note: Callable[..., object] | None
    """`note("model", model=, prompt_tokens=, output_tokens=, cached=)`, for every call, repairs too."""


class Model:
    def __init__(
        self,
        backend: Backend,
        *,
        cache: CompletionCache | None = None,
        budget: Budget | None = None,
        trusted: bool = False,
    ) -> None:
        self.backend = backend
        self.cache = cache
        self.budget = budget or Budget()
        self.trusted = trusted
        """It knows better than an embedding whether a skill has to do with a request."""

    @property
    def name(self) -> str:
        return self.backend.name

    def __repr__(self) -> str:
        return f"<model {self.name}>"

    def ask(self, messages: str | Sequence[Message], **options: Unpack[Asking]) -> Completion:
        """A valid answer, or a `ModelError` that says why there is none."""
        request = first = _request(messages, options)
        keys: list[str] = []
        for attempt in range(max(0, options.get("repairs", 2)) + 1):
            # Only the first try is streamed: a repair would run on from text already shown.
            answer = self._call(request, keys, {**options, "on_text": None} if attempt else options)
            try:
                return replace(answer, value=_value(answer, request, options.get("parse")))
            except InputError:
                raise
            except ValueError as error:
                fault = str(error).rstrip(".")
            if answer.cut_off:
                fault = f"it was cut off after {answer.output_tokens} tokens"
                request = replace(request, max_tokens=2 * request.max_tokens)
            else:
                complaint = Message("user", _inert(f"That answer is not valid: {fault}. Answer again."))
                said = Message("assistant", _inert(answer.text or "(nothing)"))
                request = replace(request, messages=(*first.messages, said, complaint))
        if self.cache:  # so that asking again does not meet the same failure for ever
            self.cache.discard(keys)
        raise BadAnswer(f"{self.name} gave no valid answer: {fault}.", answer.text)

    def _call(self, request: Request, keys: list[str], options: Asking) -> Completion:
        on_text, note = options.get("on_text"), options.get("note")
        stream = AnswerStream(on_text) if on_text else None
        identity, cache = self.backend.identity, self.cache
        if cache and identity and request.repeatable and options.get("cache", True):
            keys.append(cache.key(identity, request))
            raw = cache.get(keys[-1]) or self._generate(request, stream)
            if not raw.cached and not raw.cut_off:
                cache.put(keys[-1], raw)
        else:
            raw = self._generate(request, stream)
        thought, text = split_reasoning(raw.text)
        answer = replace(raw, text=text, reasoning=raw.reasoning or thought, model=self.name)
        if stream:
            stream.finish(text)
        if note:
            note(
                "model",
                model=self.name,
                prompt_tokens=answer.prompt_tokens,
                output_tokens=answer.output_tokens,
                cached=answer.cached,
                **({"reasoning": answer.reasoning} if answer.reasoning else {}),
            )
        return answer

    def _generate(self, request: Request, on_text: OnText | None) -> Completion:
        raw = self.backend.generate(self.budget.admit(request), on_text)
        self.budget.charge(raw)
        return replace(raw, text=storable(raw.text), reasoning=storable(raw.reasoning))


def ask_in_turn(
    models: Sequence[Model], messages: str | Sequence[Message], **options: Unpack[Asking]
) -> Completion:
    """The answer of the first model that has a valid one. Give the smallest first."""
    if not models:
        raise ModelUnavailable("This needs a language model. Name one with --model SPEC, or models=[SPEC].")
    for model in models[:-1]:
        try:
            return model.ask(messages, **options)
        except ModelError as error:
            log.warning("%s Trying the next model.", error)
    return models[-1].ask(messages, **options)


def _request(messages: str | Sequence[Message], options: Asking) -> Request:
    if unknown := options.keys() - Asking.__optional_keys__:
        raise InputError(f"A model has no parameter {min(unknown)!r}.")
    given: dict[str, Any] = {k: v for k, v in options.items() if k in Request.__dataclass_fields__}
    for name in ("choices", "stop"):
        listed = given.get(name) or ()
        given[name] = (listed,) if isinstance(listed, str) else tuple(listed)
    if given.get("schema") is not None:
        check_schema(given["schema"])
    dialogue = [Message("user", messages)] if isinstance(messages, str) else messages
    return Request(tuple(Message(m.role, _inert(m.content)) for m in dialogue), **given)


def _value(answer: Completion, request: Request, parse: Callable[[Any], Any] | None) -> Any:
    if not answer.text:
        raise ValueError("it holds reasoning but no answer" if answer.reasoning else "it is empty")
    value: Any = answer.text
    if request.choices:
        value = read_choice(answer.text, request.choices)
    elif request.schema is not None:
        value = read_json(answer.text, request.schema)
    elif answer.cut_off and parse:  # half a plan can be a valid plan
        raise ValueError("it is not complete")
    elif answer.cut_off:
        log.warning("The answer of %s was cut off after %d tokens.", answer.model, answer.output_tokens)
    return parse(value) if parse else value


def _inert(text: str) -> str:
    """Chat templates are tokenised with the text in them, so a zero-width space breaks up control tokens."""
    return _CONTROL_TOKEN.sub("\\g<0>\u200b", storable(text))
