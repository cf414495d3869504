import json
import logging
import re
import stat
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from cogloop import Agent, Context, InputError, Percept, ScriptedModel
from cogloop.apps.terminal import show_warnings
from cogloop.apps.watching import watch
from cogloop.apps.watching.log import JsonLog
from cogloop.apps.watching.spans import Spans
from cogloop.errors import Loggable
from cogloop.models.chat import ModelUnavailable
from cogloop.skills.plan import Ask, call


def log_in(user: str, password: str, note: str) -> str:
    return note


def logged(path, note, **options):
    """The events, and the log's text less its times and ids, in which any digits may stand."""
    agent = Agent([log_in])
    agent.subscribe(JsonLog(path, values=True, **options))
    outcome = agent.run(call("log_in", user="ana", password="open sesame", note=note))
    return list(outcome.trace), said_in(path)


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def said_in(path):
    data = [line["data"] for line in lines_of(path)]
    said = [{name: item for name, item in each.items() if name not in ("key", "seconds")} for each in data]
    return json.dumps(said, ensure_ascii=False)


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
    events, _ = logged(tmp_path / "log", note)
    lines = lines_of(tmp_path / "log")
    assert [(line["run"], line["kind"]) for line in lines] == [(e.run, e.kind) for e in events]
    made = next(line["data"] for line in lines if line["kind"] == "call")
    assert made["arguments"] == {"user": "ana", "password": "[redacted]", "note": note}


def unlock(words: str) -> str:
    return words.split()[-1]


@pytest.mark.parametrize(
    "words",
    [
        "the password for the bank is Zebra77",
        "Zebra77 is my passphrase",
        "my PIN number is Zebra77",
        "the door code, which I changed, is now:\nZebra77",
        "password=two words Zebra77",
        "x" * 5000 + " the password is Zebra77",
        "银行的密码改成了 Zebra77",
    ],
    ids=lambda words: words[-40:],
)
def test_a_run_that_speaks_of_a_secret_is_logged_without_values(tmp_path, words):
    agent = Agent([unlock])
    agent.subscribe(JsonLog(tmp_path / "log", values=True))
    assert agent.run(call("unlock", words=words)).value
    agent.run(call("unlock", words="the next run is ordinary"))
    assert "Zebra77" not in said_in(tmp_path / "log")
    assert "ordinary" in said_in(tmp_path / "log")


@pytest.mark.parametrize("name", ["password", "accessToken", "api_key", "pin"])
def test_a_secret_argument_is_masked_where_a_result_repeats_it(tmp_path, name):
    def connect(settings: dict[str, str]) -> str:
        return f"let in with {settings[name]}"

    agent = Agent([connect])
    agent.subscribe(JsonLog(tmp_path / "log", values=True))
    agent.run(call("connect", settings={name: "Zebra77"}))
    assert "Zebra77" not in said_in(tmp_path / "log")
    assert "let in with [redacted]" in said_in(tmp_path / "log")


@pytest.mark.parametrize("restarted", [False, True])
def test_a_password_given_as_an_answer_is_not_logged(tmp_path, home, restarted):
    agent = Agent(home=home)
    agent.subscribe(JsonLog(tmp_path / "log", values=True))
    run = agent.run(Ask("What is your password?")).run
    if restarted:
        agent = Agent(home=home)
        agent.subscribe(JsonLog(tmp_path / "log", values=True))
    assert agent.resume(run, "Zebra77").value == "Zebra77"
    assert "Zebra77" not in said_in(tmp_path / "log")


def tell_everything(text: str, context: Context) -> str:
    context.note("mine", source=text, status=text, path=text, goal=text)
    raise RuntimeError(text)


@pytest.mark.parametrize("options", [{}, {"fields": ["user"]}])
def test_by_default_a_log_is_private_and_has_the_course_of_a_run_alone(tmp_path, options):
    (log := tmp_path / "log").touch(0o644)
    agent = Agent([tell_everything], models=[ScriptedModel(otherwise="Ottoline(")])
    agent.subscribe(JsonLog(log, **options))
    for request in (
        call("tell_everything", text="Ottoline"),
        "where is Ottoline?",
        Percept("ring", "Ottoline"),
    ):
        agent.run(request)
    assert "Ottoline" not in log.read_text()
    assert stat.S_IMODE(log.stat().st_mode) == 0o600
    first = {line["kind"]: line["data"] for line in reversed(lines_of(log))}
    assert (first["call"]["skill"], first["call"]["arguments"]) == ("tell_everything", {"text": "[redacted]"})
    assert (first["result"]["cause"], first["outcome"]) == ("error", {"status": "failed"})


@pytest.mark.parametrize(("values", "shown"), [("", False), ("none", False), ("masked", True)])
def test_the_environment_turns_on_a_log_and_its_values(tmp_path, monkeypatch, values, shown):
    monkeypatch.setenv("COGLOOP_LOG", str(tmp_path / "log"))
    monkeypatch.setenv("COGLOOP_LOG_VALUES", values)
    watch(agent := Agent([log_in]))
    agent.run(call("log_in", user="Ottoline", password="x", note="Ottoline"))
    text = (tmp_path / "log").read_text()
    assert ("Ottoline" in text) == shown
    assert '"skill": "log_in"' in text


def test_python_logging_quotes_no_error(caplog):
    def fail(event):
        raise KeyError(event.data)

    caplog.set_level(logging.DEBUG)
    models = [
        ScriptedModel(otherwise=ModelUnavailable(f"{name} failed: Ottoline?")) for name in ("one", "two")
    ]
    agent = Agent([tell_everything], models=models)
    agent.subscribe(fail)
    agent.run("how goes it with Ottoline?")
    agent.run(call("tell_everything", text="Ottoline"))
    assert "Ottoline" not in caplog.text + repr([record.args for record in caplog.records])
    for cause in ("one failed.", "two failed.", f"RuntimeError at {__file__}", "KeyError at"):
        assert cause in caplog.text

    caplog.set_level(logging.DEBUG, "cogloop")
    Agent([tell_everything]).run(call("tell_everything", text="Ottoline"))
    assert "RuntimeError: Ottoline" in caplog.text


@pytest.mark.parametrize("in_full", [False, True])
def test_only_the_users_own_terminal_gets_an_error_in_full(capsys, in_full):
    show_warnings(in_full=in_full)
    logging.getLogger("cogloop.test").warning("%s", Loggable(ModelUnavailable("It failed: Ottoline?")))
    assert capsys.readouterr().err == ("It failed: Ottoline?\n" if in_full else "It failed.\n")


def test_a_log_or_exporter_that_cannot_work_is_refused_at_once(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="The log cannot be kept"):
        JsonLog(tmp_path / "absent" / "log")
    monkeypatch.setenv("COGLOOP_OTEL", "yes")
    with pytest.raises(InputError, match="otlp or console"):
        watch(Agent())


@pytest.fixture
def traced():
    """A subscriber, and the exporter that its spans go to."""
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    return Spans(provider), exporter


@pytest.mark.extra
def test_model_calls_are_spans_and_failures_have_a_type(traced):
    spans, exporter = traced
    dead = ScriptedModel(otherwise=ModelUnavailable("No: Ottoline"), name="openai://dead")
    live = ScriptedModel(otherwise='tell_everything(text="Ottoline")', name="local://live.gguf")
    agent = Agent([tell_everything], models=[dead, live])
    agent.subscribe(spans)
    agent.run("how goes it with Ottoline?")
    failed, answered, *_, run = exporter.get_finished_spans()
    assert (failed.name, failed.attributes["error.type"]) == ("chat dead", "ModelUnavailable")
    assert (answered.name, answered.kind.name, answered.status.is_ok) == ("chat live.gguf", "CLIENT", True)
    assert [span.attributes["gen_ai.provider.name"] for span in (failed, answered)] == ["openai", "llama.cpp"]
    assert answered.parent.span_id == run.context.span_id

    assert agent.run(call("tell_everything", text="Ottoline")).status == "failed"
    run = exporter.get_finished_spans()[-1]
    assert not run.status.is_ok and run.attributes["error.type"] != "_OTHER"
    assert not any("Ottoline" in span.to_json() for span in exporter.get_finished_spans())


@pytest.mark.extra
def test_a_run_is_a_span_with_a_child_for_each_call(eventful, traced):
    spans, exporter = traced
    outcome = eventful(spans)
    air, model, sea, run = exporter.get_finished_spans()
    assert (air.name, air.attributes["error.type"], sea.status.is_ok) == (
        "execute_tool by_air",
        "error",
        True,
    )
    assert air.parent.span_id == sea.parent.span_id == run.context.span_id
    assert run.start_time <= air.start_time <= air.end_time <= sea.start_time <= sea.end_time <= run.end_time
    assert (run.attributes["cogloop.run"], run.attributes["cogloop.status"]) == (outcome.run, "done")
    assert "error.type" not in run.attributes
    assert (model.name, model.parent.span_id) == ("chat tiny", sea.context.span_id)
    assert model.attributes["gen_ai.usage.input_tokens"] == 120
    assert not any("taken" in span.to_json() for span in (air, model, sea, run))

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
