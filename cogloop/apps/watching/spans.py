"""Events as OpenTelemetry spans. They carry names, counts and times, and none of the user's text."""

import os
import sys
import threading
from dataclasses import dataclass, field
from typing import Any

from cogloop.apps.runs.tally import fault_of
from cogloop.cognition.events import Event
from cogloop.errors import require

OPEN_RUNS = 1000
"""A paused run sends no last event, so past this many the oldest span is ended."""

_NOTED = {
    "plan": ("goal", "rung"),
    "closed": ("goal", "status", "guard"),
    "approval": ("skill", "approved"),
    "retry": ("skill",),
    "overdue": ("skill",),
    "undone": ("skill",),
    "veto": ("skill", "invariant", "model"),
    "vote": ("council", "member", "confidence", "abstained"),
    "surprise": ("goal",),
    "question": ("goal",),
    "answer": (),
    "rewound": ("tick",),
}
_MODEL = {
    "model": "gen_ai.request.model",
    "prompt_tokens": "gen_ai.usage.input_tokens",
    "output_tokens": "gen_ai.usage.output_tokens",
    "cached": "cogloop.cached",
}


@dataclass
class _Open:
    span: Any
    latest: int
    calls: dict[str, Any] = field(default_factory=dict)


class Spans:
    """A subscriber that makes a span of a run until it ends or asks, and a child span of each call.

    `provider` is a `TracerProvider`, by default the global one. Times are those of the agent's clock.
    """

    def __init__(self, provider: Any = None) -> None:
        self._api = require("opentelemetry.trace", "otel")
        self._tracer = self._api.get_tracer("cogloop", tracer_provider=provider)
        self._runs: dict[str, _Open] = {}
        self._lock = threading.Lock()

    def __call__(self, event: Event) -> None:
        data, at = event.data, int(event.at * 1e9)
        with self._lock:
            run = self._runs.get(event.run) or self._open(event.run, at)
            run.latest = at
            if event.kind == "call":
                self._start_call(run, event, at)
            elif event.kind == "result":
                self._end_call(run, event, at)
            elif event.kind == "model":
                run.span.add_event("model", _attributes(data, _MODEL), at)
            elif event.kind in _NOTED:
                names = {name: f"cogloop.{name}" for name in _NOTED[event.kind]}
                run.span.add_event(event.kind, _attributes(data, names), at)
            elif event.kind == "outcome":
                run.span.set_attribute("cogloop.ticks", event.tick)
                self._end(event.run, data["status"])

    def close(self) -> None:
        """End the spans of runs that were paused."""
        with self._lock:
            for run in list(self._runs):
                self._end(run, "paused")

    def _open(self, run: str, at: int) -> _Open:
        if len(self._runs) >= OPEN_RUNS:
            self._end(next(iter(self._runs)), "paused")
        attributes = {"gen_ai.operation.name": "invoke_agent", "cogloop.run": run}
        self._runs[run] = _Open(
            self._tracer.start_span("invoke_agent", attributes=attributes, start_time=at), at
        )
        return self._runs[run]

    def _end(self, run_id: str, status: str) -> None:
        run = self._runs.pop(run_id)
        run.span.set_attribute("cogloop.status", status)
        if status == "failed":
            run.span.set_status(self._api.StatusCode.ERROR)
        for span in (*run.calls.values(), run.span):
            span.end(run.latest)

    def _start_call(self, run: _Open, event: Event, at: int) -> None:
        data = event.data
        if cut_off := run.calls.get(data["path"]):
            cut_off.end(at)
        attributes = {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": data["skill"],
            "cogloop.tick": event.tick,
            "cogloop.effect": data["effect"],
        }
        run.calls[data["path"]] = self._tracer.start_span(
            f"execute_tool {data['skill']}",
            self._api.set_span_in_context(run.span),
            attributes=attributes,
            start_time=at,
        )

    def _end_call(self, run: _Open, event: Event, at: int) -> None:
        if (span := run.calls.pop(event.data["path"], None)) is None:  # it began before a restart
            return
        if fault := fault_of(event):
            span.set_attribute("error.type", fault)
            span.set_status(self._api.StatusCode.ERROR)
        span.end(at)


def _attributes(data: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return {name: data[key] for key, name in names.items() if isinstance(data.get(key), str | int | float)}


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
