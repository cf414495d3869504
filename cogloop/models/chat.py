"""What goes to a chat model, what comes back, and how that can fail."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol, TypedDict

from cogloop.errors import CogloopError, InputError
from cogloop.models.media import Media
from cogloop.store.codec import register

Role = Literal["system", "user", "assistant", "tool"]
OnText = Callable[[str], object]


class ModelError(CogloopError):
    """A model gave no usable answer. The message names the cause."""

    names_cause_first = True


class ModelUnavailable(ModelError):
    """The model cannot be reached or loaded."""


class PromptTooLong(ModelError):
    """The prompt does not fit the model's context."""


class ToolsRefused(ModelError):
    """The model takes no native tools. Its `native_tools` is False from then on."""


class MediaRefused(ModelError):
    """The model takes no such image or sound."""


class BudgetSpent(ModelError):
    """The budget of calls or tokens is used up."""


class BadAnswer(ModelError):
    """The answer was still not valid after the repairs. `text` is the last one."""

    def __init__(self, message: str, text: str = "") -> None:
        super().__init__(message)
        self.text = text


@register
@dataclass(frozen=True)
class Tool:
    """A function that a model may call. `parameters` is the JSON Schema of its arguments."""

    name: str
    description: str = ""
    parameters: Mapping[str, Any] = field(default_factory=dict)


@register
@dataclass(frozen=True)
class ToolCall:
    """A model's wish to call a tool. `arguments` is JSON text as the model wrote it, and may be invalid."""

    id: str
    name: str
    arguments: str = "{}"
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Fields that only the server understands, such as a signature. They are sent back with the call."""


@register
@dataclass(frozen=True)
class Message:
    """An assistant's message may hold `calls`. A tool's message is the result of the call `call_id`."""

    role: Role
    content: str
    calls: tuple[ToolCall, ...] = ()
    call_id: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Fields as the server wrote them, such as `reasoning_content`. They are sent back with the message."""
    media: tuple[Media, ...] = ()
    """The images and sounds of a user's message."""


def followed_by(first: Message, second: Message) -> Message:
    """Two messages of one role as one."""
    return replace(second, content=f"{first.content}\n\n{second.content}", media=first.media + second.media)


class Sampling(TypedDict, total=False):
    temperature: float
    top_p: float
    max_tokens: int | None
    seed: int
    stop: Sequence[str]


@register
@dataclass(frozen=True)
class Request:
    """One call. A back end enforces as much of `schema`, `choices` and `grammar` (GBNF) as it can."""

    messages: tuple[Message, ...]
    schema: Mapping[str, Any] | None = None
    choices: tuple[str, ...] = ()
    grammar: str | None = None
    temperature: float = 0.0
    top_p: float = 1.0
    max_tokens: int | None = None
    """None leaves it to the back end, which leaves a model room to think."""
    seed: int | None = None
    stop: Sequence[str] = ()
    tools: tuple[Tool, ...] = ()

    def __post_init__(self) -> None:
        if not self.messages:
            raise InputError("A model needs at least one message.")
        for name, least, most in (("temperature", 0, 2), ("top_p", 0, 1), ("max_tokens", 1, 10**7)):
            value = getattr(self, name)
            if value is None and name == "max_tokens":
                continue
            if not isinstance(value, int | float) or not least <= value <= most:
                raise InputError(f"{name} must be a number from {least} to {most}, not {value!r}.")

    @property
    def has_media(self) -> bool:
        return any(message.media for message in self.messages)

    @property
    def repeatable(self) -> bool:
        return self.temperature == 0 or self.seed is not None


@register
@dataclass(frozen=True)
class Completion:
    """An answer: text, calls or both. `value` is the validated object or choice, or else the text."""

    text: str
    reasoning: str = ""
    prompt_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False
    cached: bool = False
    model: str = ""
    value: Any = None
    calls: tuple[ToolCall, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def message(self) -> Message:
        """The answer as the next request must repeat it."""
        return Message("assistant", self.text, self.calls, extra=self.extra)


class Backend(Protocol):
    """Turns a request into raw text, or raises a `ModelError`."""

    @property
    def name(self) -> str: ...

    @property
    def identity(self) -> str | None:
        """What tells this model from every other in the cache; None if its answers must not be cached."""

    @property
    def native_tools(self) -> bool:
        """Whether it can be offered `Request.tools`."""

    @property
    def context_tokens(self) -> int | None:
        """How many tokens prompt and answer may take together, if that is known."""

    def generate(self, request: Request, on_text: OnText | None) -> Completion: ...


def estimate_tokens(text: str) -> int:
    """For back ends that report no counts: about four bytes make a token."""
    return -(-len(text.encode("utf-8", "replace")) // 4)
