"""Events as OpenTelemetry spans, by its conventions for generative AI. They hold none of the user's text."""

import os
import sys
import threading
from dataclasses import dataclass, field
from typing import Any

from cogloop.apps.runs.tally import fault_of
from cogloop.apps.watching.course import Scalar, course_of
from cogloop.cognition.events import RunEvent
from cogloop.errors import require

OPEN_RUNS = 1000
"""A paused run sends no last event, so past this many the oldest span is ended."""
UNKNOWN_ERROR = "_OTHER"
"""The conventions' `error.type` for an error with no name."""

_SPAN_EVENTS = frozenset(
    "plan approval retry veto vote surprise question answer closed stopped undoing undone rewound".split()
)
_PROVIDERS = {"openai": "openai", "llamacpp": "llama.cpp", "local": "llama.cpp"}
_USAGE = {"prompt_tokens": "gen_ai.usage.input_tokens", "output_tokens": "gen_ai.usage.output_tokens"}


@dataclass
class _OpenSpan:
    span: Any
    start: int


@dataclass
class _OpenRun(_OpenSpan):
    latest: int
    calls: dict[str, _OpenSpan] = field(default_factory=dict)
    """By their path in a plan."""
    model_calls: list[RunEvent] = field(default_factory=list)
    """Those whose parent is not known yet. A skill's are recorded just before its result."""
    error: str = UNKNOWN_ERROR


class Spans:
    """A subscriber that makes a span of a run until it ends or asks, and one of each skill and model call in it.

    `provider` is a `TracerProvider`, by default the global one. Times are those of the agent's clock.
    """

    def __init__(self, provider: Any = None) -> None:
        self._api = require("opentelemetry.trace", "otel")
        self._tracer = self._api.get_tracer("cogloop", tracer_provider=provider)
        self._runs: dict[str, _OpenRun] = {}
        self._lock = threading.Lock()

    def __call__(self, event: RunEvent) -> None:
        course, at = course_of(event), _nanoseconds(event.at)
        with self._lock:
            run = self._runs.get(event.run) or self._open(event.run, at)
            run.latest = at
            if event.kind in ("model", "model failed"):
                run.model_calls.append(event)
            elif event.kind == "call":
                self._start_call(run, event)
            elif event.kind == "result":
                self._end_call(run, event, fault_of(event))
            elif event.kind == "overdue":
                self._end_call(run, event, "uncertain")
            elif event.kind == "outcome":
                run.span.set_attribute("cogloop.ticks", event.tick)
                status = str(course["status"])
                self._end(event.run, status, run.error if status == "failed" else None)
            elif event.kind == "stalled":
                self._end(event.run, "paused", "stalled")
            elif event.kind in ("queued", "awaiting"):  # another process may go on with it
                self._end(event.run, "paused")
            elif event.kind in _SPAN_EVENTS:
                run.span.add_event(event.kind, {f"cogloop.{name}": item for name, item in course.items()}, at)
                if event.kind == "plan":
                    self._place_model_calls(run, run)
                elif event.kind == "stopped" or course.get("status") == "failed":
                    run.error = str(course.get("guard") or course.get("cause") or UNKNOWN_ERROR)

    def close(self) -> None:
        """End the spans of runs that were paused."""
        with self._lock:
            for run in list(self._runs):
                self._end(run, "paused")

    def _open(self, run: str, at: int) -> _OpenRun:
        if len(self._runs) >= OPEN_RUNS:
            self._end(next(iter(self._runs)), "paused")
        attributes = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.provider.name": "cogloop",
            "cogloop.run": run,
        }
        span = self._tracer.start_span("invoke_agent", attributes=attributes, start_time=at)
        self._runs[run] = _OpenRun(span, at, at)
        return self._runs[run]

    def _end(self, run_id: str, status: str, error: str | None = None) -> None:
        run = self._runs.pop(run_id)
        self._place_model_calls(run, run)
        for call in run.calls.values():
            self._finish(call.span, run.latest)
        run.span.set_attribute("cogloop.status", status)
        self._finish(run.span, run.latest, error)

    def _start_call(self, run: _OpenRun, event: RunEvent) -> None:
        data = event.data
        self._place_model_calls(run, run)
        if cut_off := run.calls.get(data["path"]):
            self._finish(cut_off.span, run.latest)
        attributes = {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": data["skill"],
            "gen_ai.tool.type": "function",
            "gen_ai.tool.call.id": data.get("key") or f"{event.run}/{data['path']}",
            "cogloop.tick": event.tick,
            "cogloop.effect": data["effect"],
        }
        span = self._child(run, f"execute_tool {data['skill']}", attributes, run.latest)
        run.calls[data["path"]] = _OpenSpan(span, run.latest)

    def _end_call(self, run: _OpenRun, event: RunEvent, error: str | None) -> None:
        if call := run.calls.pop(event.data["path"], None):  # otherwise it began before a restart
            self._place_model_calls(run, call)
            self._finish(call.span, run.latest, error)

    def _place_model_calls(self, run: _OpenRun, parent: _OpenSpan) -> None:
        for event in run.model_calls:
            course, end = course_of(event), _nanoseconds(event.at)
            seconds = course.get("seconds")
            start = end - _nanoseconds(seconds) if isinstance(seconds, int | float) else end
            attributes = _model_attributes(course)
            name = f"chat {attributes['gen_ai.request.model']}"
            span = self._child(parent, name, attributes, max(start, parent.start), "CLIENT")
            failed = event.kind == "model failed"
            self._finish(span, end, str(course.get("error", UNKNOWN_ERROR)) if failed else None)
        run.model_calls.clear()

    def _child(
        self, parent: _OpenSpan, name: str, attributes: dict[str, Scalar], start: int, kind: str = "INTERNAL"
    ) -> Any:
        context = self._api.set_span_in_context(parent.span)
        return self._tracer.start_span(name, context, self._api.SpanKind[kind], attributes, start_time=start)

    def _finish(self, span: Any, at: int, error: str | None = None) -> None:
        if error:
            span.set_attribute("error.type", error)
            span.set_status(self._api.StatusCode.ERROR)
        span.end(at)


def _model_attributes(course: dict[str, Scalar]) -> dict[str, Scalar]:
    name = str(course.get("model", "unknown"))
    scheme, _, model = name.partition("://")
    attributes: dict[str, Scalar] = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": _PROVIDERS.get(scheme, "unknown"),
        "gen_ai.request.model": model or name,
        "cogloop.cached": bool(course.get("cached")),
    }
    if not course.get("cached"):  # an answer from the cache uses no tokens
        attributes |= {usage: course[count] for count, usage in _USAGE.items() if count in course}
    return attributes


def _nanoseconds(seconds: float) -> int:
    return int(seconds * 1e9)


def exporting(exporter: str) -> Any:
    """A provider that sends spans by OTLP over HTTP, as the OTEL_* variables say, or to standard error."""
    sdk, export = (
        require("opentelemetry.sdk.trace", "otel"),
        require("opentelemetry.sdk.trace.export", "otel"),
    )
    if exporter == "otlp":
        outlet = require("opentelemetry.exporter.otlp.proto.http.trace_exporter", "otel").OTLPSpanExporter()
    else:
        outlet = export.ConsoleSpanExporter(out=sys.stderr)
    service = {"service.name": os.environ.get("OTEL_SERVICE_NAME", "cogloop")}
    provider = sdk.TracerProvider(
        resource=require("opentelemetry.sdk.resources", "otel").Resource.create(service)
    )
    provider.add_span_processor(export.BatchSpanProcessor(outlet))
    return provider
