"""The benchmarks of model-led runs, with a scripted model. They check results, never times."""

import json

import pytest

from benchmarks import model_steps, tool_calls
from cogloop import ScriptedModel, ToolCall

PARAMETERS = {
    "type": "dict",
    "properties": {"kg": {"type": "float"}, "to": {"type": "string"}},
    "required": ["kg"],
}
WANTED = [
    {"name": "post.price", "arguments": {"kg": 2}, "also": {"to": ["", "New York"]}},
    {"name": "post.price", "arguments": {"kg": 2, "to": "New York"}},
]


@pytest.mark.parametrize(
    ("made", "verdict"),
    [
        ([{"kg": 2.0, "to": "new-york"}, {"kg": 2}], "right"),
        ([{"kg": 2}, {"kg": 2, "to": "New York"}, {"kg": 2}], "repeated"),
        ([{"kg": 2}, {"kg": 2}], "wrong"),
        ([{"kg": 2, "to": "New York"}], "wrong"),
        ([{"kg": 2, "to": "New York"}] * 3, "wrong"),
        ([{"kg": 2, "to": "New York"}, {"kg": 2, "fast": True}], "wrong"),
        ([], "declined"),
    ],
)
def test_a_case_is_right_only_with_exactly_the_wanted_calls(made, verdict):
    assert tool_calls.verdict([("post_price", arguments) for arguments in made], WANTED) == verdict


def test_both_arms_are_graded_and_no_request_is_paid_for_twice(tmp_path, monkeypatch):
    tool = {"name": "post.price", "description": "Quote postage.", "parameters": PARAMETERS}
    case = {"id": "parallel_1", "request": "Is it dear, near and far?", "tools": [tool], "calls": WANTED}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case))
    calls = [ToolCall("", "post_price", {"kg": 2}), ToolCall("", "post_price", {"kg": 2, "to": "New York"})]
    model = ScriptedModel(calls, "It is not dear at all. " * 20)
    monkeypatch.setattr(tool_calls, "open_model", lambda spec: model)
    for _ in range(2):
        figures = tool_calls.measure(tmp_path, "scripted", tmp_path, 10, None, None)
        assert [(arm["right"], arm["model_calls"]) for arm in figures["arms"]] == [(1, 2), (1, 2)]
    assert len(model.requests) == 2


@pytest.mark.extra
def test_the_peer_takes_the_same_steps(tmp_path):
    with model_steps.scripted_server() as url:
        for build in (model_steps.cogloop, model_steps.pydantic_ai):
            counted = []
            assert build(url, tmp_path, counted)("Is anything missing?") == model_steps.REPLY
            assert len(counted) == model_steps.STEPS
