import json

import pytest

from benchmarks import learning
from benchmarks.learning_data import hwu64
from cogloop import ScriptedModel, ToolCall

TOOL = {"name": "tide", "description": "Water.", "parameters": {"properties": {"port": {"type": "string"}}}}
PORTS = "Oban Wick Hull Looe Bude Rye Deal Ayr Mull Skye Bute Iona".split()


@pytest.fixture
def data(tmp_path):
    cases = [
        {"request": f"how high is it at {port}", "calls": [{"name": "tide", "arguments": {"port": port}}]}
        for port in PORTS
    ]
    for name, text in {
        "snips/stream.jsonl": "\n".join(map(json.dumps, [{"tools": [TOOL]}, *cases])),
        "hwu64/requests.csv": "scenario,intent,annotated\nemail,query,did [person : ivo] write\nalarm,set,wake me\n",
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    return tmp_path


def test_slots_become_arguments(data):
    call = {"name": "email_query", "arguments": {"person": "ivo"}}
    assert hwu64(data).cases == [{"request": "did ivo write", "calls": [call]}]


def test_only_the_agent_that_learns_stops_asking(data):
    figures = learning.measure(data)
    assert [figures[name] for name in ("calls_on", "calls_off", "accuracy_on", "strangers_run_on")] == [
        0,
        1,
        1,
        0,
    ]


def test_a_real_teacher_is_asked_once_for_a_request_and_its_mistakes_count(data, monkeypatch):
    model = ScriptedModel(otherwise=lambda request: [ToolCall("", "tide", {"port": "Oban"})])
    monkeypatch.setattr(learning, "open_model", lambda spec: model)
    figures = learning.measure(data, model="scripted", cache=data / "cache")
    assert (len(model.requests), figures["overall_off"], figures["overall_on"]) == (12, 1 / 12, 1)
