import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from cogloop import Agent, InputError
from cogloop.apps.watching import watch
from cogloop.apps.watching.log import JsonLog
from cogloop.apps.watching.spans import Spans
from cogloop.skills.plan import call


def log_in(user: str, password: str, note: str) -> str:
    return note


def logged(path, note, **options):
    agent = Agent([log_in])
    agent.subscribe(JsonLog(path, **options))
    outcome = agent.run(call("log_in", user="ana", password="open sesame", note=note))
    return agent.journal.events(outcome.run), path.read_text("utf-8")


@pytest.mark.parametrize(
    ("note", "private"),
    [
        ("write to ana.b@corp.example", "corp.example"),
        ("call +86 21 5550 0141", "0141"),
        ("电话13912345678", "12345678"),
        ("card 4111-1111-1111-1111", "4111-"),
        ("pay DE89 3704 0044 0532 0130 00", "DE89"),
        ("Authorization: Bearer abc.def", "abc.def"),
        ("at postgres://ana:hunter2@db/x", "hunter2"),
        ("my password is hunter2", "hunter2"),
        ("key sk-abcdefghijklmnopqrstuvwx", "abcdefgh"),
        ("it is from-the-environment", "from-the"),
        ("about Bluebird and case X-17", "Bluebird"),
        ("about Bluebird and case X-17", "X-17"),
    ],
)
def test_a_log_masks_secrets_wherever_they_are(tmp_path, monkeypatch, note, private):
    monkeypatch.setenv("SHOP_API_KEY", "from-the-environment")
    _, text = logged(tmp_path / "log", note, hide=["Bluebird", re.compile(r"X-\d+")])
    assert private not in text
    assert "sesame" not in text


def test_a_named_field_is_masked_in_arguments_and_in_plans(tmp_path):
    _, text = logged(tmp_path / "log", "hello", fields=["user"])
    assert "ana" not in text
    assert "hello" in text


def test_a_log_has_every_event_and_keeps_ordinary_values(tmp_path):
    note = "the secretary paid 1,234.50 for order 1042 on 2026-03-12 09:10\n凤凰 \ud800"
    events, text = logged(tmp_path / "log", note)
    lines = [json.loads(line) for line in text.splitlines()]
    assert [(line["run"], line["kind"]) for line in lines] == [(e.run, e.kind) for e in events]
    made = next(line["data"] for line in lines if line["kind"] == "call")
    assert made["arguments"] == {"user": "ana", "password": "[redacted]", "note": note}


def test_the_environment_turns_on_a_log_without_values(tmp_path, monkeypatch):
    monkeypatch.setenv("COGLOOP_LOG", str(tmp_path / "log"))
    monkeypatch.setenv("COGLOOP_LOG_VALUES", "none")
    watch(agent := Agent([log_in]))
    agent.run(call("log_in", user="Ottoline", password="x", note="Ottoline"))
    text = (tmp_path / "log").read_text()
    assert "Ottoline" not in text
    assert '"skill": "log_in"' in text


def test_a_log_or_exporter_that_cannot_work_is_refused_at_once(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="Cannot write the log"):
        JsonLog(tmp_path / "absent" / "log")
    monkeypatch.setenv("COGLOOP_OTEL", "yes")
    with pytest.raises(InputError, match="otlp or console"):
        watch(Agent())


@pytest.mark.extra
def test_a_run_is_a_span_with_a_child_for_each_call(eventful):
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    outcome = eventful(spans := Spans(provider))
    air, sea, run = exporter.get_finished_spans()
    assert (air.name, air.status.is_ok, sea.status.is_ok) == ("execute_tool by_air", False, True)
    assert air.parent.span_id == sea.parent.span_id == run.context.span_id
    assert run.start_time <= air.start_time <= air.end_time <= sea.start_time <= sea.end_time <= run.end_time
    assert (run.attributes["cogloop.run"], run.attributes["cogloop.status"]) == (outcome.run, "done")
    assert [e.attributes["gen_ai.usage.input_tokens"] for e in run.events if e.name == "model"] == [120]
    assert not any("taken" in span.to_json() for span in (air, sea, run))

    agent = Agent()
    agent.subscribe(spans)
    agent.start("later")
    spans.close()
    assert exporter.get_finished_spans()[-1].attributes["cogloop.status"] == "paused"


@pytest.mark.extra
def test_a_command_exports_spans_by_otlp(shop, elsewhere, monkeypatch):
    from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

    received = ExportTraceServiceRequest()

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            received.MergeFromString(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()

    run = elsewhere(shop, "refund order 7").stdout.strip()
    with HTTPServer(("127.0.0.1", 0), Collector) as collector:
        threading.Thread(target=collector.serve_forever, daemon=True).start()
        monkeypatch.setenv(
            "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", f"http://127.0.0.1:{collector.server_port}/v1/traces"
        )
        elsewhere(
            "-m", "cogloop", "runs", "resume", run, "--agent", f"{shop}:agent", "--yes", "--otel", "otlp"
        )
        collector.shutdown()
    names = [
        span.name for sent in received.resource_spans for scope in sent.scope_spans for span in scope.spans
    ]
    assert names == ["execute_tool refund", "invoke_agent"]
