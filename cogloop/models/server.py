"""Any server that speaks OpenAI's chat protocol. The ways in which servers stray from it are in `quirks`."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin, urlsplit

from cogloop.errors import InputError
from cogloop.models import quirks
from cogloop.models.chat import (
    Completion,
    MediaRefused,
    ModelError,
    ModelUnavailable,
    OnText,
    PromptTooLong,
    Request,
    ToolsRefused,
)
from cogloop.models.schema_forms import has_object_root, unwrapped
from cogloop.models.wire import ReceivedAnswer

if TYPE_CHECKING:
    import openai

LONGEST_WAIT_SECONDS = 60.0
_FIRST_WAIT_SECONDS = 0.5


class _Passing(ModelUnavailable):
    """A failure that another try may not meet. `wait` is the pause that the server asked for."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class ServerBackend:
    def __init__(
        self,
        name: str,
        model: str | None,
        url: str | None,
        key_variable: str,
        timeout: float = 300.0,
        retries: int = 2,
        context: int | None = None,
        tools: bool = True,
        think: bool = True,
    ) -> None:
        self.name = name
        # With no model named, the server may hold another one tomorrow.
        self.identity = model and f"{url} {model}{'' if think else ' think=0'}"
        self.native_tools = tools
        self.context_tokens = context
        self._model = model or "default"
        self._url = url
        self._where = _without_secrets(url) if url else "OpenAI"
        self._who = f"{name} at {self._where}"
        self._key_variable = key_variable
        self._key = os.environ.get(key_variable, "").strip()
        self._timeout = timeout
        self._retries = retries
        self._dialect = quirks.ServerDialect(think)
        self._took_tools = False
        self._has_properties = False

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
        negotiation, failures = self._dialect.negotiation(request, streaming=on_text is not None), 0
        while True:
            try:
                completion = self._negotiate(negotiation, on_text)
            except _Passing as failure:
                wait = failure.wait
                if wait is not None and wait > LONGEST_WAIT_SECONDS:
                    raise ModelUnavailable(f"{failure} It asks for a wait of {wait:.0f} s.") from None
                if failures >= self._retries:
                    raise ModelUnavailable(str(failure)) from None
                backoff = min(_FIRST_WAIT_SECONDS * 2**failures, LONGEST_WAIT_SECONDS)
                time.sleep(backoff if wait is None else wait)
                failures += 1
            else:
                self._dialect.learn(negotiation)
                self._took_tools |= bool(request.tools)
                return completion

    def _negotiate(self, negotiation: quirks.Negotiation, on_text: OnText | None) -> Completion:
        """Send the request, and again more plainly for as long as the server refuses a part of it."""
        import openai

        while True:
            body, used = negotiation.body()
            try:
                if (completion := self._send(body, negotiation, on_text)) is not None:
                    return completion
            except openai.APITimeoutError:
                raise self._timed_out() from None
            except openai.APIConnectionError as error:
                raise _Passing(
                    f"Cannot reach {self._who}: {self._quoted(error.__cause__ or error)}."
                ) from None
            except openai.APIStatusError as error:
                status, complaint = error.status_code, str(error.body).lower()
                if negotiation.request.has_media and quirks.refuses_media(status, complaint):
                    raise MediaRefused(self._said("does not take this image or sound", error.body)) from None
                if "tools" in body and not self._took_tools and quirks.refuses_tools(status, complaint):
                    self.native_tools = False
                    raise ToolsRefused(self._said("takes no tools", error.body)) from None
                failure = self._explain(status, error.body, _retry_after(error.response.headers))
                if isinstance(failure, PromptTooLong) or not negotiation.give_way(status, complaint, used):
                    raise failure from None

    def _send(
        self, body: dict[str, Any], negotiation: quirks.Negotiation, on_text: OnText | None
    ) -> Completion | None:
        """The answer, or None if the server turns out to have dropped a part of the request."""
        request, deadline = negotiation.request, time.monotonic() + self._timeout
        wrapped = "response_format" in body and not has_object_root(request.schema or {})
        shown = None if wrapped else on_text  # it is shown once it has been unwrapped
        # Both bodies go round the client's own types, which are slow, and reject what many servers send.
        with self._client.chat.completions.with_streaming_response.create(
            model=self._model, messages=[], extra_body=body
        ) as response:
            if (
                request.tools
                and not self._has_properties
                and response.headers.get("server") == quirks.LLAMA_SERVER
            ):
                negotiation.refused |= self._read_properties()
                if negotiation.body()[0] != body:
                    return None
            reply = ReceivedAnswer(self._payloads(self._lines(response.iter_text(), deadline)), shown)
        completion = reply.completion(request)
        refusal = "" if completion.text or completion.calls else reply.extra.get("refusal")
        if reply.finish in quirks.FILTERED or refusal:
            raise ModelError(self._said("refused to answer", refusal or "a content filter stopped it"))
        if reply.finish in quirks.BROKEN_OFF:
            # Another try would run on from the text that was already shown.
            kind = ModelUnavailable if shown and reply.text else _Passing
            raise kind(self._said("broke off its answer", reply.finish))
        return replace(completion, text=unwrapped(completion.text)) if wrapped else completion

    def _read_properties(self) -> set[str]:
        """Ask llama-server what its model's template lacks, and how large its context is."""
        import openai

        self._has_properties = True
        try:
            properties: Any = self._client.get(
                urljoin(str(self._client.base_url), "../props"), cast_to=object
            )
            self.context_tokens = self.context_tokens or int(
                properties["default_generation_settings"]["n_ctx"]
            )
        except (openai.APIError, LookupError, TypeError, ValueError):  # an older one, or one behind a proxy
            return set()
        lacking = quirks.lacking_in_template(properties)
        if "tools" in lacking:
            self.native_tools = False
            raise ToolsRefused(f"{self._who} takes no tools: its model's chat template has none.")
        self._dialect.lacks(lacking)
        return lacking

    def _lines(self, pieces: Iterator[str], deadline: float) -> Iterator[str]:
        rest = ""
        try:
            for piece in pieces:
                if time.monotonic() > deadline:
                    raise TimeoutError
                *lines, rest = (rest + piece).split("\n")  # not splitlines: U+2028 may stand in an answer
                yield from lines
            yield rest
        except Exception as error:
            # These are the HTTP library's own, which the client does not wrap once a body has started.
            if "Timeout" in type(error).__name__:
                raise self._timed_out() from None
            raise ModelUnavailable(self._said("broke off its answer", error)) from None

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
            raise ModelUnavailable(f"{self._who} broke off its answer.")

    def _payload(self, text: str) -> dict[str, Any]:
        try:
            payload = json.loads(text, strict=False)
        except (ValueError, RecursionError):
            payload = None
        if not isinstance(payload, dict) or not payload.keys() & {
            "choices",
            "usage",
            "error",
            "id",
            "object",
        }:
            raise ModelUnavailable(f"{self._who} did not answer as a chat server: {self._quoted(text)!r}.")
        if payload.get("error"):
            raise self._explain(200, payload, None)
        return {**payload, "choices": payload["choices"] if isinstance(payload.get("choices"), list) else []}

    def _explain(self, status: int, body: Any, wait: float | None) -> ModelError:
        complaint, code = str(body).lower(), f"(HTTP {status})"
        if quirks.is_out_of_credit(status, complaint, wait is not None):
            return ModelUnavailable(self._said(f"is over its quota {code}", body))
        if status == 401 or (status == 403 and not self._key):
            cause = f"refused the key in {self._key_variable}" if self._key else f"needs {self._key_variable}"
            # Not the server's words: OpenAI's hold both ends of the key.
            return ModelUnavailable(f"{self._who} {cause} {code}.")
        if status == 403:
            return ModelUnavailable(self._said(f"denied access {code}", body))
        if status == 404:
            return ModelUnavailable(self._said(f"has no model {self._model!r}, or no chat API {code}", body))
        if status == 429:
            return _Passing(self._said(f"is rate limited {code}", body), wait)
        if status == 413 or quirks.TOO_LONG.search(complaint):
            return PromptTooLong(f"The prompt is too long for {self.name}: {self._quoted(body) or code}.")
        if status == 200:
            return ModelUnavailable(self._said("reported an error", body))
        if status in quirks.PASSING_STATUSES or quirks.BAD_CALL.search(complaint):
            return _Passing(self._said(f"failed {code}", body), wait)
        return ModelUnavailable(self._said(f"failed {code}", body))

    def _timed_out(self) -> ModelError:
        return ModelUnavailable(
            f"{self._who} timed out after {self._timeout:g} s. Allow more with ?timeout=SECONDS on its spec."
        )

    def _said(self, what: str, reason: object) -> str:
        return f"{self._who} {what}: {self._quoted(reason) or 'no reason given'}."

    def _quoted(self, reason: object) -> str:
        """A server's words, short, and without the key, which some servers repeat."""
        text = " ".join(_innermost(reason).split())
        return (text.replace(self._key, "[key]") if len(self._key) > 3 else text)[:300].rstrip(".")


def _innermost(body: Any) -> str:
    if isinstance(body, list) and len(body) == 1:
        return _innermost(body[0])
    if isinstance(body, dict) and (inner := body.get("error") or body.get("message") or body.get("detail")):
        return _innermost(inner)
    return str(body or "")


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
