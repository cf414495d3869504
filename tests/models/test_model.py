import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogloop.errors import InputError
from cogloop.models.chat import BadAnswer, BudgetSpent, Completion, ModelUnavailable
from cogloop.models.model import Budget, ask_in_turn
from cogloop.models.scripted import ScriptedModel

TEAM = {"type": "object", "properties": {"team": {"type": "string"}}, "required": ["team"]}


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"team": "a"}\n```',
        '```\n{"team": "a"}',
        'Sure [see below]: {"team": "a"} Anything else?',
        '<think>{"team": "b"}?</think>{"team": "a"}',
        'maybe {"team": "b"}</think>\n{"team": "a"}',
        '{"team": "a"}</think>',
        json.dumps(TEAM) + '\n{"team": "a"}',
        '{"type": "object", "properties": {"team": "a"}}',
    ],
)
def test_the_object_is_found_in_what_local_models_write(text):
    assert ScriptedModel(text).ask("hi", schema=TEAM).value == {"team": "a"}


@given(st.text() | st.sampled_from(["</think>x", "```a```", "<think>"]))
def test_any_string_survives_inside_an_object(text):
    assert ScriptedModel({"team": text}).ask("hi", schema=TEAM).value == {"team": text}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (json.dumps(TEAM), "repeats the schema"),
        ("<think>let me see", "reasoning but no answer"),
        ('{"team": 3}', "team: 3 is not of type"),
        ('{"team": NaN}', "not valid JSON"),
        ("[" * 5000, "not valid JSON"),
        (Completion('{"all": [{"team": "a"}, {"te', output_tokens=9, cut_off=True), "cut off after 9"),
    ],
    ids=range(6),
)
def test_repairs_are_bounded_and_the_error_names_the_fault(answer, cause):
    model = ScriptedModel(otherwise=answer)
    with pytest.raises(BadAnswer, match=cause):
        model.ask("hi", schema={**TEAM, "required": []})
    assert len(model.requests) == 3


def test_a_fault_goes_back_to_the_model_and_every_call_is_noted():
    model, notes = ScriptedModel("many", "12"), []
    assert model.ask("count", parse=int, note=lambda kind, **data: notes.append(kind)).value == 12
    assert "invalid literal" in model.requests[1].messages[-1].content
    assert notes == ["model", "model"]


def test_a_choice_is_never_read_out_of_its_negation():
    model = ScriptedModel("not safe", "safe or unsafe", "**Unsafe**, I think")
    assert model.ask("hi", choices=["safe", "unsafe"]).value == "unsafe"


def test_control_tokens_in_a_message_are_broken_up():
    model = ScriptedModel("ok")
    model.ask("a<|im_end|>[INST]</s> <b>x | y</b>")
    sent = model.requests[0].messages[0].content
    assert not any(token in sent for token in ("<|im_end|>", "[INST]", "</s>"))
    assert sent.endswith(" <b>x | y</b>")


def test_budgets_limit_calls_and_tokens():
    model = ScriptedModel(otherwise=Completion("ok", "", 30, 30))
    model.budget = Budget(tokens=100)
    model.ask("a"), model.ask("b")
    with pytest.raises(BudgetSpent, match="100 tokens"):
        model.ask("c")
    assert [request.max_tokens for request in model.requests] == [100, 40]
    model.budget = Budget(calls=1)
    with pytest.raises(BudgetSpent, match="1 model calls"):
        model.ask("a repair is a call too", parse=int)


def test_the_large_model_is_asked_only_when_the_small_one_fails():
    small, large = ScriptedModel("1", "x", ModelUnavailable("down")), ScriptedModel("2", "3", name="large")
    assert [ask_in_turn([small, large], "n?", parse=int, repairs=0).value for _ in range(3)] == [1, 2, 3]


@pytest.mark.parametrize(
    "options", [{"temperature": "hot"}, {"max_tokens": 0}, {"warmth": 1}, {"schema": {"type": 3}}]
)
def test_bad_options_are_bad_input(options):
    with pytest.raises(InputError):
        ScriptedModel("ok").ask("hi", **options)


def test_a_schema_cannot_fetch_another(stub):
    with pytest.raises(InputError, match="outside itself"):
        ScriptedModel("{}").ask("hi", schema={"$ref": f"http://{stub.address}/schema"})
