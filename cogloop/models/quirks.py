"""The ways in which chat servers differ: what one may refuse, and the words in which it fails.

No server is known by its address. A request is sent in full; what the server then names as the cause of a
refusal is left out or said more plainly, and `ServerDialect` remembers that once the plainer request has worked.
"""

import re
from dataclasses import dataclass
from typing import Any

from cogloop.models.chat import Request
from cogloop.models.gbnf import grammar_of
from cogloop.models.history import alternating, told_schema
from cogloop.models.schema_forms import sampled_form, strict_form, with_object_root
from cogloop.models.wire import with_calls_as_text, write_message, write_tool

PASSING_STATUSES = frozenset({408, 409, 429, 500, 502, 503, 504, 529})
"""Failures that another try may not meet."""
FILTERED = ("content_filter", "sensitive", "safety", "recitation", "prohibited_content", "refusal")
BROKEN_OFF = ("insufficient_system_resource", "network_error", "error", "abort", "malformed_function_call")
"""Finish reasons that come with HTTP 200 and a part of an answer."""

TOO_LONG = re.compile(
    r"context[ _](length|size|window)|too many tokens|(?<!array )(?<!string )too long|maximum number of tokens"
)
BAD_CALL = re.compile(r"tool_use_failed|failed to (parse|call) (a )?(tool|function)")
"""The server could not read a call that its own model wrote."""
LLAMA_SERVER = "llama.cpp"
"""The `Server` header of the one server that can be asked what its model can do."""

_NO_CREDIT = re.compile(
    r"insufficient[ _](quota|balance|credit|funds)|credit balance|billing_hard_limit|余额不足"
)
_UNSUPPORTED = (
    r"(not|n't|no longer) (currently |yet )?(support|available|allow|permit|enabled|implemented)|unsupported"
    r"|unavailable|unknown|unrecogni[sz]ed|unexpected|extra_forbidden|requires --|no endpoints|不支持"
)
_NAMES_TOOLS = r"\btools\b(?![\[.]|', \d)|tool[ _](choice|use|calling)|function[ _]call"
_ABOUT_THE_CONTENT = (
    r"invalid (json )?schema|in context|keyword|pars(e|ing)|convert|conversion|\$ref|(one|any|all)of"
)
_WANTS_MORE = r"missing|must be passed|required"

# What a server may not know, each with the words by which a refusal names it. The first that fits is blamed.
_OPTIONAL = {
    "grammar": "grammar",
    "strict": "strict|invalid (json )?schema",
    # llama-server drops a grammar that it cannot build, and then fails to parse what the model wrote.
    "json_schema": "json_schema|response_format|schema|grammar|failed to parse input",
    "inline_schema": r"response_format\W+schema",
    "json_object": "json_object|response_format",
    "stream_options": "stream_options",
    "chat_template_kwargs": "chat_template_kwargs",
    "max_tokens": "max_completion_tokens",
    "temperature": "temperature",
    "top_p": "top_p",
    "seed": "seed",
    "stop": r"['\"`]stop['\"`]|: stop\b",
    "system": r"system\W* (role|message|prompt)|role\W* (is )?\W*system|support\W+system|must alternate"
    r"|developer instruction",
}
_CONSTRAINTS = ("grammar", "json_schema", "json_object")
_ABOUT_ONE_SCHEMA = (*_CONSTRAINTS, "strict")
_NAMES_MEDIA = re.compile(
    r"image|audio|vision|modal|mmproj|content.{0,20}(?:must be|should be|expected) a (?:valid )?string"
)
_SCHEMAS_REMEMBERED = 256


def is_out_of_credit(status: int, complaint: str, has_wait: bool) -> bool:
    """Whether waiting will not help. Gemini says "quota" of its limit a minute too, but tells when to retry."""
    if status == 402 or _NO_CREDIT.search(complaint):
        return True
    return status == 429 and "quota" in complaint and not has_wait and "retry" not in complaint


def refuses_tools(status: int, complaint: str) -> bool:
    """Whether the server takes no tools at all, rather than finding fault with one of them."""
    if status not in (400, 404, 422, 500, 501) or re.search(_ABOUT_THE_CONTENT, complaint):
        return False
    return bool(re.search(_NAMES_TOOLS, complaint) and re.search(_UNSUPPORTED, complaint))


def refuses_media(status: int, complaint: str) -> bool:
    """Whether a complaint about a request that holds images or sounds is about those."""
    return status in (400, 404, 415, 422, 500, 501) and bool(_NAMES_MEDIA.search(complaint))


def lacking_in_template(properties: Any) -> set[str]:
    """What llama-server's `/props` says that the model's template cannot show. It drops these in silence."""
    abilities = properties.get("chat_template_caps") if isinstance(properties, dict) else None
    features = {"supports_tools": "tools", "supports_tool_calls": "past_calls"}
    return {
        name for key, name in features.items() if isinstance(abilities, dict) and abilities.get(key) is False
    }


@dataclass
class Negotiation:
    """One request, as it is made plainer from try to try."""

    request: Request
    streaming: bool
    think: bool
    refused: set[str]
    """Features that the server does not have."""
    unfit: set[str]
    """Constraints that the server could not make of this schema or grammar."""

    def body(self) -> tuple[dict[str, Any], set[str]]:
        """What to send, and the optional features that it uses."""
        request, without = self.request, self.refused | self.unfit
        optional: dict[str, Any] = {
            "grammar": grammar_of(request),
            "stream_options": {"include_usage": True} if self.streaming else None,
            "chat_template_kwargs": None if self.think else {"enable_thinking": False},
            "max_tokens": request.max_tokens,
            "max_completion_tokens": request.max_tokens if "max_tokens" in without else None,
            "temperature": request.temperature,
            "top_p": None if request.top_p == 1 else request.top_p,
            "seed": request.seed,
            "stop": list(request.stop) or None,
        }
        body = {name: value for name, value in optional.items() if value is not None and name not in without}
        response_format, used = self._response_format(without)
        used |= body.keys()
        if response_format:
            body["response_format"] = response_format
        if request.tools:
            body["tools"] = [write_tool(tool) for tool in request.tools]
        messages = list(request.messages)
        if request.schema is not None and "json_schema" not in used:
            shown = with_object_root(request.schema) if response_format else request.schema
            messages = told_schema(messages, shown)
        if "past_calls" in without:
            messages = [with_calls_as_text(message) for message in messages]
        if "system" in without:
            messages = alternating(messages)
        else:
            used.add("system")
        body["messages"] = [write_message(message) for message in messages]
        for message, written in zip(messages, body["messages"], strict=True):
            used |= _keep_extras(written, message.extra, without)
            for call, written_call in zip(message.calls, written.get("tool_calls", ()), strict=True):
                used |= _keep_extras(written_call, call.extra, without)
        return {**body, "stream": self.streaming}, used

    def give_way(self, status: int, complaint: str, used: set[str]) -> bool:
        """Leave out the feature that the server seems to have refused. False if there is none."""
        if status not in (400, 422, 500, 501):
            return False
        suspects = [name for name, words in _OPTIONAL.items() if name in used and re.search(words, complaint)]
        if not re.search(_WANTS_MORE, complaint):  # a field that another server wrote into the history
            fields = sorted(name for name in used if name.startswith("."))
            suspects += [name for name in fields if name[1:].lower() in complaint]
        if status < 500:
            suspects += [name for name in _CONSTRAINTS if name in used]
        if not suspects:
            return False
        is_general = re.search(_UNSUPPORTED, complaint) and not re.search(_ABOUT_THE_CONTENT, complaint)
        (self.unfit if suspects[0] in _ABOUT_ONE_SCHEMA and not is_general else self.refused).add(suspects[0])
        return True

    def _response_format(self, without: set[str]) -> tuple[dict[str, Any] | None, set[str]]:
        # Beside tools, most servers would force JSON from the first token, so that no tool could be called.
        if self.request.schema is None or self.request.tools:
            return None, set()
        schema = with_object_root(self.request.schema)
        if "json_schema" not in without:
            strict = None if "strict" in without else strict_form(schema)
            described = {"name": "answer", "schema": strict or schema, **({"strict": True} if strict else {})}
            used = {"json_schema", "strict"} if strict else {"json_schema"}
            return {"type": "json_schema", "json_schema": described}, used
        if "json_object" in without:
            return None, set()
        if "inline_schema" in without:
            return {"type": "json_object"}, {"json_object"}
        # This is how llama-cpp-python's server takes a schema.
        return {"type": "json_object", "schema": sampled_form(schema)}, {"json_object", "inline_schema"}


class ServerDialect:
    """What one server has refused so far."""

    def __init__(self, think: bool) -> None:
        self._think = think
        self._refused: frozenset[str] = frozenset()
        self._unfit: dict[str, frozenset[str]] = {}

    def negotiation(self, request: Request, streaming: bool) -> Negotiation:
        unfit = self._unfit.get(_constraint(request), ())
        return Negotiation(request, streaming, self._think, set(self._refused), set(unfit))

    def lacks(self, features: set[str]) -> None:
        self._refused |= features

    def learn(self, worked: Negotiation) -> None:
        self._refused |= worked.refused
        if worked.unfit:
            earlier = list(self._unfit.items())[-_SCHEMAS_REMEMBERED:]
            self._unfit = dict([*earlier, (_constraint(worked.request), frozenset(worked.unfit))])


def _constraint(request: Request) -> str:
    return repr((request.schema, request.choices, request.grammar))


def _keep_extras(written: dict[str, Any], extra: Any, without: set[str]) -> set[str]:
    """Take the refused fields out of a message or call. The others count as features, named `.field`."""
    fields = {f".{name}" for name in extra if name != "content"}
    for name in fields & without:
        del written[name[1:]]
    return fields - without
