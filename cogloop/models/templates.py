"""The chat template of a GGUF file: what it can show a model, and the prompt that it makes of a history."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from cogloop.models.calls import CALL_START, arguments_of
from cogloop.models.chat import Message, ModelUnavailable, Tool, ToolCall
from cogloop.models.history import alternating
from cogloop.models.wire import with_calls_as_text, write_message, write_tool

# ChatML, which llama.cpp also takes for a file that has no template.
_DEFAULT = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}"
    "<|im_start|>assistant\n\n"
)
# Transformers marks the assistant's words with these tags, for training.
_GENERATION_TAG = re.compile(r"(\{%-?\s*)(end)?generation(\s*-?%\})")
_PROBE = "zqprobe"
_QUESTION = Message("user", "?")


class ChatTemplate:
    """What a template can do is found by trying it, since templates declare nothing."""

    def __init__(self, model: str, source: str | None, bos: str = "", eos: str = "") -> None:
        self._model = model
        self._source = source or _DEFAULT
        self._marks = {"bos_token": bos, "eos_token": eos}

    @cached_property
    def takes_tools(self) -> bool:
        """Whether it lists tools, and asks for calls in the notation that `written_calls` reads."""
        prompt = self._try([_QUESTION], [Tool(_PROBE)])
        return _PROBE in prompt and CALL_START in prompt and '"arguments"' in prompt

    @property
    def can_think(self) -> bool:
        return "enable_thinking" in self._source or "</think>" in self._source

    def render(self, messages: Sequence[Message], tools: Sequence[Tool], think: bool) -> str:
        """The prompt, up to where the assistant's answer begins."""
        prompt = self._render(messages, tools, think)
        # A template without the switch may open the reasoning in any case.
        return f"{prompt}\n</think>\n\n" if not think and opens_reasoning(prompt) else prompt

    def _render(self, messages: Sequence[Message], tools: Sequence[Tool], think: bool) -> str:
        if any(message.calls for message in messages) and not self._shows_calls:
            messages = [self._in_words(message) for message in messages]
        if self._shows_system and (prompt := self._try(messages, tools, think)):
            return prompt
        try:
            return self._fill(alternating(messages), tools, think)
        except Exception as error:  # a template is a program, and can fail in any way
            raise ModelUnavailable(f"The chat template of {self._model} failed: {error}") from error

    @cached_property
    def _shows_system(self) -> bool:
        return _PROBE in self._try([Message("system", _PROBE), _QUESTION])

    @cached_property
    def _shows_calls(self) -> bool:
        called = Message("assistant", "", (ToolCall("123456789", _PROBE),))
        return _PROBE in self._try([_QUESTION, called, Message("tool", "!", call_id="123456789")])

    @cached_property
    def _shows_results(self) -> bool:
        return _PROBE in self._try([_QUESTION, Message("assistant", "!"), Message("tool", _PROBE)])

    def _in_words(self, message: Message) -> Message:
        written = with_calls_as_text(message)
        return (
            Message("user", written.content)
            if message.role == "tool" and not self._shows_results
            else written
        )

    def _try(self, messages: Sequence[Message], tools: Sequence[Tool] = (), think: bool = False) -> str:
        """The prompt, or nothing if the template fails."""
        try:
            return self._fill(messages, tools, think)
        except Exception:
            return ""

    def _fill(self, messages: Sequence[Message], tools: Sequence[Tool], think: bool) -> str:
        written = [write_tool(tool) for tool in tools] or None
        prompt: str = self._compiled.render(
            messages=[_as_templates_want(message) for message in messages],
            tools=written,
            xml_tools=written,  # SmolLM3's name for them
            enable_thinking=think,
            add_generation_prompt=True,
            **self._marks,
        )
        return prompt

    @cached_property
    def _compiled(self) -> Any:
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        environment = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        environment.filters["tojson"] = _to_json
        environment.globals["raise_exception"] = _raise
        environment.globals["strftime_now"] = lambda layout: datetime.now().astimezone().strftime(layout)
        source = _GENERATION_TAG.sub(lambda tag: f"{tag[1]}{tag[2] or ''}with{tag[3]}", self._source)
        return environment.from_string(source)


def opens_reasoning(prompt: str) -> bool:
    return prompt.rstrip().endswith("<think>")


def _as_templates_want(message: Message) -> dict[str, Any]:
    """Like a message for a server, but the content is always a text, and arguments are objects."""
    written = write_message(message)
    written["content"] = message.content
    for call, written_call in zip(message.calls, written.get("tool_calls", ()), strict=True):
        written_call["function"]["arguments"] = arguments_of(call) or {}
    return written


def _to_json(value: Any, **options: Any) -> str:
    """Jinja's own filter sorts keys and escapes for HTML, which is not what models were trained on."""
    return json.dumps(value, **{"ensure_ascii": False, **options})


def _raise(message: str) -> None:
    raise ValueError(message)
