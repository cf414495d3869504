import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, field_validator

from cogloop.errors import InputError
from cogloop.models.chat import BadAnswer, Completion, Message, ModelUnavailable, Tool, ToolCall, ToolsRefused
from cogloop.models.history import NO_RESULT
from cogloop.models.scripted import ScriptedModel
from cogloop.models.specs import open_model
from cogloop.store import codec
from cogloop.store.database import Database

STOCK = Tool("stock", "Count a part.", {"type": "object", "properties": {"part": {"type": "string"}}})
ASKED = Message("user", "Any bolts?")
COUNT = {"type": "object", "properties": {"count": {"type": "integer"}}, "required": ["count"]}
WRITTEN = '<tool_call>\n{"name": "stock", "arguments": {"part": "bolt"}}\n</tool_call>'


def call(id="a", name="stock", arguments='{"part": "bolt"}', **fields):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}, **fields}


def stream(stub, *deltas):
    events = [json.dumps({"choices": [{"delta": delta}]}) for delta in deltas]
    stub.reply("".join(f"data: {event}\n\n" for event in [*events, "[DONE]"]))


def test_an_assistant_message_goes_back_as_it_came_even_from_the_journal_or_the_cache(stub, tmp_path):
    came = {
        "role": "assistant",
        "content": "<think>Look.</think> One moment.",
        "reasoning_content": "",
        "tool_calls": [call(arguments='{ "part":"螺栓" }', extra_content={"google": {"signature": "c2ln"}})],
    }
    stub.reply({"choices": [{"message": came, "finish_reason": "tool_calls"}]})
    stub.say("Four.")
    model = open_model("openai://m", Database(tmp_path))
    model.ask([ASKED], tools=[STOCK])
    answer = codec.loads(codec.dumps(model.ask([ASKED], tools=[STOCK])))
    assert (answer.cached, answer.text) == (True, "One moment.")
    last = model.ask([ASKED, answer.message, Message("tool", "4", call_id="a")], tools=[STOCK])
    assert stub.bodies[1]["messages"][1:] == [came, {"role": "tool", "content": "4", "tool_call_id": "a"}]
    assert stub.bodies[1]["tools"] == [{"type": "function", "function": vars(STOCK)}]
    assert (last.text, last.calls) == ("Four.", ())
    assert "max_tokens" not in stub.bodies[0]


def test_a_message_without_calls_has_no_list_of_them(stub):
    stub.say("Hello.", tool_calls=[])
    stub.say("Again.")
    model = open_model("openai://m")
    model.ask([ASKED, model.ask("hi", tools=[STOCK]).message, ASKED])
    assert stub.bodies[1]["messages"][1] == {"role": "assistant", "content": "Hello."}
    assert "tools" not in stub.bodies[1]


def test_every_call_has_one_result_right_after_it():
    def called(*ids):
        return Message("assistant", "", tuple(ToolCall(id, "stock") for id in ids))

    def result(text, id):
        return Message("tool", text, call_id=id)

    model = ScriptedModel("ok")
    cut, late, twice = result("cut", "z"), result("late", "b"), result("twice", "b")
    model.ask([cut, ASKED, called("a", "b"), ASKED, late, twice, called("a"), result("second", "a")])
    sent = model.requests[0].messages
    assert [m.content for m in sent] == [ASKED.content, "", NO_RESULT, "late", ASKED.content, "", "second"]
    ids = [call.id for message in sent for call in message.calls]
    assert [m.call_id for m in sent if m.role == "tool"] == ids
    assert len(set(ids)) == 3


def test_ids_are_made_where_a_server_gives_none_or_repeats_one(stub):
    stub.say(None, tool_calls=[call(None), call(""), call("old"), call("new"), call("new")])
    earlier = Message("assistant", "", (ToolCall("old", "stock"),))
    ids = [made.id for made in open_model("openai://m").ask([ASKED, earlier], tools=[STOCK]).calls]
    assert len({*ids} - {"", "old"}) == 5
    assert ids[3] == "new"


def piece(index=None, id=None, name=None, arguments=None, **fields):
    return {"tool_calls": [{"index": index, **call(id, name, arguments, **fields)}]}


@pytest.mark.parametrize(
    "deltas",
    [
        [piece(1, "a", "stock", '{"n"'), piece(2, "b", "stock", ""),
         piece(1, arguments=":1}"), piece(2, arguments='{"n":2}')],
        [piece(0, "a", "stock", '{"n":1}'), piece(0, "b", "stock", '{"n":2}')],
        [piece(None, "", "stock", '{"n":1}'), piece(None, "", "stock", '{"n":'), piece(arguments="2}")],
        [piece(0, "a", "stock", '{"n"'), piece(0, "a", "stock", ":1}"),
         piece(1, "b", "stock"), piece(1, "c", None, '{"n":2}'), piece(1)],
    ],
    ids=["from 1, interleaved", "one index", "no index or id", "names and ids repeated"],
)  # fmt: skip
def test_streamed_calls_are_put_together_however_they_are_numbered(stub, deltas):
    signature = {"extra_content": {"signature": "c2ln"}}
    stream(
        stub, {"reasoning_content": "so "}, {"reasoning_content": "so "}, *deltas, {"tool_calls": [signature]}
    )
    shown = []
    answer = open_model("openai://m").ask("hi", tools=[STOCK], on_text=shown.append)
    assert [(made.arguments, made.extra) for made in answer.calls] == [
        ('{"n":1}', {}),
        ('{"n":2}', signature),
    ]
    assert (answer.calls[0].name, answer.extra, shown) == ("stock", {"reasoning_content": "so so "}, [])


@given(st.integers(1, 20), st.sampled_from(["", "<think>Bolts.</think>\n"]))
def test_calls_written_as_text_are_read_and_never_streamed(size, thought):
    text, shown = f"{thought}If 1 < 2, I look.\n{WRITTEN}\n{WRITTEN} Soon.", []
    model = ScriptedModel(native_tools=True)

    def generate(request, on_text):
        for start in range(0, len(text), size):
            on_text(text[start : start + size])
        return Completion(text)

    model.backend.generate = generate
    answer = model.ask("hi", tools=[STOCK], on_text=shown.append)
    assert [(made.name, made.arguments) for made in answer.calls] == [("stock", '{"part": "bolt"}')] * 2
    assert "".join(shown) == answer.text == "If 1 < 2, I look.\n\n Soon."


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ('{"name": "stock", "parameters": {"part": "a"}}', ['{"part": "a"}']),
        ('<tool_call>[{"name": "stock"}, {"name": "stock", "arguments": "{}"}]', ["{}", "{}"]),
        ('<tool_call>{"name": "stock"}\n<tool_call>{"name": "stock"}</tool_call>', ["{}", "{}"]),
        ('<tool_call>{"name": "stock", "arguments": {"a": "</think></tool_call>"}}</tool_call>',
         ['{"a": "</think></tool_call>"}']),
        ('<tool_call>{"name": "stock", "arguments": {"part": bolt}}</tool_call>', ['{"part": bolt}']),
    ],
)  # fmt: skip
def test_untidy_written_calls_are_read(text, arguments):
    shown = []
    answer = ScriptedModel(text, native_tools=True).ask("hi", tools=[STOCK], on_text=shown.append)
    assert ([made.arguments for made in answer.calls], answer.text, shown) == (arguments, "", [])


def test_text_is_a_call_only_where_tools_were_offered_and_never_when_quoted_from_a_result():
    assert ScriptedModel(WRITTEN).ask("hi").text == WRITTEN
    model = ScriptedModel(
        '{"name": "stock"}', lambda request: request.messages[-1].content, native_tools=True
    )
    assert model.ask("hi", tools=[STOCK]).calls == ()
    history = [
        ASKED,
        Message("assistant", "", (ToolCall("a", "stock"),)),
        Message("tool", WRITTEN, call_id="a"),
    ]
    assert model.ask(history, tools=[STOCK]).calls == ()


def test_a_call_without_a_name_and_calls_that_were_cut_off_are_asked_for_again():
    cut = Completion("", output_tokens=50, cut_off=True, calls=(ToolCall("a", "stock"),))
    model = ScriptedModel(
        "<tool_call>stock bolt</tool_call>", cut, [ToolCall("", "stock", {"part": "bolt"})] * 2
    )
    assert [made.arguments for made in model.ask("hi", tools=[STOCK]).calls] == ['{"part": "bolt"}'] * 2
    assert model.requests[2].max_tokens == 100


def test_broken_arguments_reach_the_caller_but_not_the_history(stub):
    stub.say(
        None, tool_calls=[call(arguments='{"part": '), call("b", arguments=""), call("c", arguments={"n": 1})]
    )
    stub.say("Sorry.")
    model = open_model("openai://m")
    answer = model.ask("hi", tools=[STOCK])
    assert [made.arguments for made in answer.calls] == ['{"part":', "{}", '{"n": 1}']
    model.ask([ASKED, answer.message], tools=[STOCK])
    assert stub.bodies[1]["messages"][1]["tool_calls"][0]["function"]["arguments"] == "{}"


def test_names_and_schemas_that_hosted_models_refuse_are_put_in_their_terms(stub):
    def first_two(handler):
        names = [tool["function"]["name"] for tool in stub.bodies[0]["tools"]]
        handler.send_response(200)
        handler.end_headers()
        message = {"tool_calls": [call(name=name) for name in names]}
        handler.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

    stub.replies.append(first_two)
    tools = [Tool("查库存"), Tool("查订单"), Tool("a.b" * 30, "", {"properties": {"all": {"type": "array"}}})]
    answer = open_model("openai://m").ask("hi", tools=tools)
    assert [made.name for made in answer.calls] == [tool.name for tool in tools]
    sent = [tool["function"] for tool in stub.bodies[0]["tools"]]
    assert all(
        tool["name"].isascii() and tool["name"].isprintable() and len(tool["name"]) <= 64 for tool in sent
    )
    assert sent[0]["parameters"] == {"type": "object", "properties": {}}
    assert sent[2]["parameters"]["properties"]["all"]["items"] == {}


def test_beside_tools_a_schema_is_told_and_only_the_final_answer_is_held_to_it(stub):
    stub.say("Looking.", tool_calls=[call()])
    stub.say("Four.")
    stub.say('{"count": 4}')
    model = open_model("openai://m")
    assert model.ask("hi", tools=[STOCK], schema=COUNT).calls
    assert model.ask("hi", tools=[STOCK], schema=COUNT).value == {"count": 4}
    assert "response_format" not in stub.bodies[0]
    assert json.dumps(COUNT) in stub.bodies[0]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (400, "library/small:2b does not support tools"),
        (400, '"auto" tool choice requires --enable-auto-tool-choice to be set'),
        (500, "tools param requires --jinja flag"),
        (404, "No endpoints found that support tool use."),
        (400, "Unrecognized request argument supplied: tools"),
    ],
)
def test_a_server_that_takes_no_tools_is_not_offered_them_again(stub, status, words):
    stub.reply({"error": {"message": words}}, status)
    model = open_model("openai://m")
    assert model.native_tools
    for _ in range(2):
        with pytest.raises(ToolsRefused):
            model.ask("hi", tools=[STOCK])
    assert (model.native_tools, len(stub.bodies)) == (False, 1)


@pytest.mark.parametrize(
    "words",
    [
        "Invalid schema for function 'stock': 'oneOf' is not permitted in tools",
        "Unknown parameter: 'tools[0].function.x'.",
        "Invalid 'tools': array too long.",
    ],
)
def test_a_fault_in_one_tool_does_not_turn_tools_off(stub, words):
    stub.reply({"error": {"message": words}}, 400)
    model = open_model("openai://m")
    with pytest.raises(ModelUnavailable, match="HTTP 400"):
        model.ask("hi", tools=[STOCK])
    assert model.native_tools


def test_fields_that_another_server_wrote_are_left_out_when_refused(stub):
    stub.reply({"detail": [{"type": "extra_forbidden", "loc": ["messages", 1, "reasoning_content"]}]}, 422)
    stub.say("ok")
    open_model("openai://m").ask([ASKED, Message("assistant", "a", extra={"reasoning_content": "r"}), ASKED])
    assert stub.bodies[1]["messages"][1] == {"role": "assistant", "content": "a"}


def test_a_spec_can_tell_what_a_server_cannot(stub):
    stub.say("ok")
    model = open_model("openai://m?tools=0&context=9000&think=0&max_tokens=700")
    model.ask("hi")
    assert (model.native_tools, model.context_tokens) == (False, 9000)
    assert stub.bodies[0]["chat_template_kwargs"] == {"enable_thinking": False}
    assert stub.bodies[0]["max_tokens"] == 700


def test_a_scripted_model_takes_tools_only_if_its_script_calls_one():
    made = ToolCall("", "stock")
    scripts = [["text"], [["a list"]], [made], ["text", [made]], [Completion("", calls=(made,))]]
    assert [ScriptedModel(*script).native_tools for script in scripts] == [False, False, True, True, True]


class Count(BaseModel):
    count: int

    @field_validator("count")
    @classmethod
    def is_even(cls, count):
        if count % 2:
            raise ValueError("they come in pairs")
        return count


def test_a_type_is_a_schema_and_its_validators_are_heard():
    model = ScriptedModel({"count": 3}, {"count": 4}, [{"count": 2}])
    assert model.ask("hi", schema=Count).value == Count(count=4)
    assert "they come in pairs" in model.requests[1].messages[-1].content
    assert model.ask("hi", schema=list[Count]).value == [Count(count=2)]
    with pytest.raises(BadAnswer):
        ScriptedModel(otherwise="many").ask("hi", schema=Count)


def test_messages_and_tools_may_be_written_as_for_openai():
    model = ScriptedModel("ok", native_tools=True)
    messages = [
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Any bolts?"}]},
        {"role": "assistant", "content": None, "tool_calls": [call()]},
        {"role": "tool", "tool_call_id": "a", "content": "4"},
    ]
    model.ask(messages, tools=[{"type": "function", "function": vars(STOCK)}])
    called = Message("assistant", "", (ToolCall("a", "stock", '{"part": "bolt"}'),))
    wanted = (Message("system", "Be brief."), ASKED, called, Message("tool", "4", call_id="a"))
    assert (model.requests[0].messages, model.requests[0].tools) == (wanted, (STOCK,))


@pytest.mark.parametrize(
    ("messages", "options"),
    [
        (None, {}),
        (["hi"], {}),
        ([{"content": "hi"}], {}),
        ([{"role": "user", "content": 3}], {}),
        ([{"role": "user", "content": [{"type": "image_url"}]}], {}),
        ([{"role": "assistant", "tool_calls": [{}]}], {}),
        ("hi", {"schema": "object"}),
        ("hi", {"schema": Count(count=2)}),
        ("hi", {"schema": ScriptedModel}),
        ("hi", {"schema": {"const": {1}}}),
        ("hi", {"tools": [len]}),
        ("hi", {"tools": STOCK}),
        ("hi", {"tools": [STOCK, STOCK]}),
        ("hi", {"tools": [STOCK], "choices": ["a"]}),
        ("hi", {"choices": [1, 2]}),
        ("hi", {"stop": 3}),
    ],
)
def test_what_cannot_be_asked_is_bad_input(messages, options):
    with pytest.raises(InputError):
        ScriptedModel("ok", native_tools=True).ask(messages, **options)


def llama_server(stub, **abilities):
    stub.properties = {"default_generation_settings": {"n_ctx": 2048}, "chat_template_caps": abilities}
    return open_model(f"llamacpp://{stub.address}")


def test_llama_server_does_not_get_to_drop_tools_in_silence(stub):
    stub.say("I have no tools.")
    model, shown = llama_server(stub, supports_tools=False), []
    with pytest.raises(ToolsRefused, match="template"):
        model.ask("hi", tools=[STOCK], on_text=shown.append)
    assert (model.native_tools, model.context_tokens, shown) == (False, 2048, [])


def test_past_calls_are_written_out_for_a_template_that_would_drop_them(stub):
    for text in ("Four what?", "Four bolts.", "Still four."):
        stub.say(text)
    model = llama_server(stub, supports_tools=True, supports_tool_calls=False)
    history = [ASKED, Message("assistant", "", (ToolCall("a", "stock", '{"part": "bolt"}'),))]
    assert [model.ask(history, tools=[STOCK]).text for _ in range(2)] == ["Four bolts.", "Still four."]
    assert stub.bodies[2]["messages"][1] == {"role": "assistant", "content": WRITTEN}
