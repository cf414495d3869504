"""Any server that speaks OpenAI's chat protocol, and the ways in which servers stray from it."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from cogloop.errors import InputError
from cogloop.models.chat import Completion, ModelError, ModelUnavailable, OnText, PromptTooLong, Request
from cogloop.models.gbnf import grammar_of
from cogloop.models.wire import assemble

if TYPE_CHECKING:
    import openai

LONGEST_WAIT_SECONDS = 60.0
_FIRST_WAIT_SECONDS = 0.5
_PASSING = frozenset({408, 409, 429, 500, 502, 503, 504, 529})
_TOO_LONG = (
    "context length",
    "context_length",
    "context size",
    "context window",
    "too long",
    "too many tokens",
)

# What a server may not know, each with the words by which a refusal names it.
_OPTIONAL = {
    "grammar": ("grammar",),
    "json_schema": ("json_schema", "response_format", "schema"),
    "json_object": ("json_object", "response_format"),
    "stream_options": ("stream_options",),
    "max_tokens": ("max_completion_tokens",),
    "temperature": ("temperature",),
    "top_p": ("top_p",),
    "seed": ("seed",),
    "stop": ("'stop'",),
}
_CONSTRAINTS = ("grammar", "json_schema", "json_object")


class ServerBackend:
    def __init__(
        self,
        name: str,
        model: str | None,
        url: str | None,
        key_variable: str,
        timeout: float = 120.0,
        retries: int = 2,
    ) -> None:
        self.name = name
        # With no model named, the server may hold another one tomorrow.
        self.identity = model and f"{url} {model}"
        self._model = model or "default"
        self._url = url
        self._where = _without_secrets(url) if url else "OpenAI"
        self._key_variable = key_variable
        self._key = os.environ.get(key_variable, "").strip()
        self._timeout = timeout
        self._retries = retries
        self._refused: set[str] = set()

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai

        if not self._key and not self._url:
            raise ModelUnavailable(
                f"{self.name} needs OPENAI_API_KEY, or OPENAI_BASE_URL for another server."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelUnavailable(f"{self._key_variable} holds characters that no key has.")
        url = self._url or "https://api.openai.com/v1"
        return openai.OpenAI(base_url=url, api_key=self._key or "none", timeout=self._timeout, max_retries=0)

    def generate(self, request: Request, on_text: OnText | None) -> Completion:
        import openai

        refused, failures = set(self._refused), 0
        while True:
            body = self._body(request, refused, streaming=on_text is not None)
            try:
                completion = self._send(body, request, on_text)
            except openai.APITimeoutError:
                raise self._timed_out() from None
            except openai.APIConnectionError as error:
                failure: ModelError = ModelUnavailable(
                    f"Cannot reach {self.name} at {self._where}: {self._quoted(error.__cause__ or error)}."
                )
                wait: float | None = None
            except openai.APIStatusError as error:
                failure = self._explain(error)
                if not isinstance(failure, PromptTooLong) and (feature := _unsupported(error, body)):
                    refused.add(feature)
                    continue
                if error.status_code not in _PASSING or isinstance(failure, PromptTooLong):
                    raise failure from None
                wait = _retry_after(error.response.headers)
            else:
                self._refused = refused
                return completion
            if wait is not None and wait > LONGEST_WAIT_SECONDS:
                raise ModelUnavailable(f"{failure} It asks for a wait of {wait:.0f} s.")
            if failures >= self._retries:
                raise failure
            time.sleep(min(_FIRST_WAIT_SECONDS * 2**failures, LONGEST_WAIT_SECONDS) if wait is None else wait)
            failures += 1

    def _body(self, request: Request, refused: set[str], streaming: bool) -> dict[str, Any]:
        optional: dict[str, Any] = {
            "grammar": grammar_of(request),
            "stream_options": {"include_usage": True} if streaming else None,
            "max_tokens": request.max_tokens,
            "max_completion_tokens": request.max_tokens if "max_tokens" in refused else None,
            "temperature": request.temperature,
            "top_p": None if request.top_p == 1 else request.top_p,
            "seed": request.seed,
            "stop": list(request.stop) or None,
        }
        body = {name: value for name, value in optional.items() if value is not None and name not in refused}
        if request.schema is not None and "json_schema" not in refused:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": request.schema},
            }
        elif request.schema is not None and "json_object" not in refused:
            body["response_format"] = {"type": "json_object", "schema": request.schema}
        return {**body, "stream": streaming}

    def _send(self, body: dict[str, Any], request: Request, on_text: OnText | None) -> Completion:
        messages: Any = [asdict(message) for message in request.messages]
        deadline = time.monotonic() + self._timeout
        # The raw body is read here because the client's own types reject what many servers send.
        with self._client.chat.completions.with_streaming_response.create(
            model=self._model, messages=messages, extra_body=body
        ) as response:
            return assemble(self._payloads(self._lines(response.iter_text(), deadline)), request, on_text)

    def _lines(self, pieces: Iterator[str], deadline: float) -> Iterator[str]:
        rest = ""
        try:
            for piece in pieces:
                if time.monotonic() > deadline:
                    raise TimeoutError
                *lines, rest = (rest + piece).split("\n")  # not splitlines: U+2028 may stand in an answer
                yield from lines
            yield rest
        except (
            Exception
        ) as error:  # the HTTP library's own, which the client does not wrap once a body starts
            if "Timeout" in type(error).__name__:
                raise self._timed_out() from None
            raise ModelUnavailable(f"{self.name} broke off its answer: {self._quoted(error)}.") from None

    def _payloads(self, lines: Iterable[str]) -> Iterator[dict[str, Any]]:
        """The objects of an event stream or of a plain body, whichever was asked for."""
        plain, streamed, finished = [], False, False
        for line in lines:
            if not line.startswith("data:"):
                plain.append(line)
            elif line[5:].strip() == "[DONE]":
                return
            elif line[5:].strip():
                payload = self._payload(line[5:])
                streamed = True
                finished |= any(isinstance(c, dict) and c.get("finish_reason") for c in payload["choices"])
                yield payload
        if not streamed:
            yield self._payload("\n".join(plain))
        elif not finished:
            raise ModelUnavailable(f"{self.name} broke off its answer.")

    def _payload(self, text: str) -> dict[str, Any]:
        try:
            payload = json.loads(text, strict=False)
        except (ValueError, RecursionError):
            payload = None
        if not isinstance(payload, dict):
            raise ModelUnavailable(f"{self._where} did not answer as a chat server: {self._quoted(text)!r}.")
        if payload.get("error"):
            raise self._reported(_detail(payload), "reported an error")
        return {**payload, "choices": payload["choices"] if isinstance(payload.get("choices"), list) else []}

    def _explain(self, error: "openai.APIStatusError") -> ModelError:
        status, detail = error.status_code, _detail(error.body)
        if status in (401, 403):
            cause = f"refused the key in {self._key_variable}" if self._key else f"needs {self._key_variable}"
            return ModelUnavailable(f"{self.name} at {self._where} {cause} (HTTP {status}).")
        if status == 404:
            return ModelUnavailable(f"{self._where} has no model {self._model!r}, or no chat API (HTTP 404).")
        if status == 413:
            return PromptTooLong(f"The prompt is too long for {self.name} (HTTP 413).")
        return self._reported(detail, f"{'is rate limited' if status == 429 else 'failed'} (HTTP {status})")

    def _reported(self, detail: str, what: str) -> ModelError:
        if "429" not in what and any(words in detail.lower() for words in _TOO_LONG):
            return PromptTooLong(f"The prompt is too long for {self.name}: {self._quoted(detail)}.")
        return ModelUnavailable(f"{self.name} {what}: {self._quoted(detail) or 'no reason given'}.")

    def _timed_out(self) -> ModelError:
        return ModelUnavailable(
            f"{self.name} timed out after {self._timeout:g} s. Allow more with ?timeout=SECONDS on its spec."
        )

    def _quoted(self, detail: object) -> str:
        """A server's words, short, and without the key, which some servers repeat."""
        text = " ".join(str(detail).split())
        return (text.replace(self._key, "[key]") if len(self._key) > 3 else text)[:300].rstrip(".")


def _detail(body: Any) -> str:
    while isinstance(body, dict) and (
        inner := body.get("error") or body.get("message") or body.get("detail")
    ):
        body = inner
    return str(body or "")


def _unsupported(error: "openai.APIStatusError", body: dict[str, Any]) -> str | None:
    """The feature of the request that the server seems to have refused."""
    if error.status_code not in (400, 422, 500, 501):
        return None
    sent = [name for name in _OPTIONAL if name in body or name == body.get("response_format", {}).get("type")]
    complaint = str(error.body).lower()
    named = [name for name in sent if any(word in complaint for word in _OPTIONAL[name])]
    suspects = [name for name in sent if name in _CONSTRAINTS and error.status_code < 500]
    return next(iter(named + suspects), None)


def _retry_after(headers: Any) -> float | None:
    value = headers.get("retry-after", "")
    try:
        return max(0.0, float(value))
    except ValueError:
        try:
            return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
        except ValueError:
            return None


def _without_secrets(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    except ValueError:
        pass
    raise InputError("A model server's address must look like http://HOST:PORT/v1.")
