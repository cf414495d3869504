import socket
import threading
from email.utils import formatdate

import pytest

from cogloop.errors import InputError
from cogloop.models import server
from cogloop.models.answers import conform
from cogloop.models.chat import BadAnswer, ModelError, ModelUnavailable, PromptTooLong
from cogloop.models.model import ROOM_TO_THINK
from cogloop.models.specs import open_model
from cogloop.store.database import Database

TEAM = {"type": "object", "properties": {"team": {"type": "string"}}, "required": ["team"]}


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(server.time, "sleep", seconds.append)
    return seconds


def test_a_request_carries_its_parameters_and_schema(stub):
    stub.say('{"team": "账单"}')
    answer = open_model("openai://org/m:1").ask("hi", schema=TEAM, temperature=0.5, seed=4, stop="END")
    assert (answer.value, answer.prompt_tokens, answer.output_tokens) == ({"team": "账单"}, 11, 3)
    (body,) = stub.bodies
    assert (body["model"], body["temperature"], body["seed"], body["stop"]) == ("org/m:1", 0.5, 4, ["END"])
    assert body["response_format"]["json_schema"]["schema"] == {**TEAM, "additionalProperties": False}


@pytest.mark.parametrize(
    "body",
    [
        {"choices": [{"message": {"content": "ok"}, "finish_reason": "eos_token"}]},
        {"id": None, "usage": None, "choices": [{"message": {"content": "ok", "tool_calls": None}}]},
        {"usage": {"prompt_tokens": None}, "error": None, "choices": [{"message": {"content": "ok"}}]},
        {"choices": [{"message": {"content": [{"type": "text", "text": "ok"}]}, "finish_reason": None}]},
        {
            "choices": [
                {"message": {"content": None, "tool_calls": [{"id": "", "function": {"arguments": "ok"}}]}}
            ]
        },
    ],
)
def test_odd_but_usable_bodies_are_read(stub, body):
    stub.reply(body)
    answer = open_model("openai://m").ask("hi")
    assert answer.text == "ok"
    assert answer.prompt_tokens > 0


def test_a_line_separator_inside_an_answer_is_kept(stub):
    stub.say("a\u2028b")
    stub.reply('data: {"choices": [{"delta": {"content": "a\u2028b"}}]}\n\ndata: [DONE]\n\n')
    model = open_model("openai://m")
    assert model.ask("hi").text == model.ask("hi", on_text=len).text == "a\u2028b"


@pytest.mark.parametrize("body", [{"choices": []}, {"choices": None}, {"choices": [{"message": None}]}])
def test_an_empty_answer_is_an_error_and_never_an_empty_result(stub, body):
    stub.reply(body)
    with pytest.raises(BadAnswer, match="empty"):
        open_model("openai://m").ask("hi", repairs=0)


def test_reasoning_in_its_own_field_is_kept_apart(stub):
    stub.say("4", reasoning_content="2 and 2")
    answer = open_model("openai://m").ask("hi")
    assert (answer.text, answer.reasoning) == ("4", "2 and 2")


def test_a_cut_off_answer_is_asked_for_again_with_more_room(stub):
    stub.say('{"team": "bil', "length")
    stub.say('{"team": "billing"}')
    assert open_model("openai://m").ask("hi", schema=TEAM, max_tokens=5).value == {"team": "billing"}
    assert [body["max_tokens"] for body in stub.bodies] == [5, 10]


def test_streaming_passes_on_the_answer_without_the_reasoning(stub):
    stub.stream("<thi", "nk>hm</think>", "\nHel", None, "lo")
    pieces = []
    answer = open_model("openai://m").ask("hi", on_text=pieces.append)
    assert (pieces, answer.text, answer.reasoning) == (["Hel", "lo"], "Hello", "hm")


def test_a_stream_that_breaks_off_is_not_taken_for_an_answer(stub):
    stub.stream("Pay", end="")
    with pytest.raises(ModelUnavailable, match="broke off"):
        open_model("openai://m").ask("hi", on_text=len)


def test_retries_wait_as_long_as_the_server_asks(stub, waits):
    stub.reply({}, 429, Retry_After="7")
    stub.reply({}, 503, Retry_After=formatdate(0, usegmt=True))
    stub.reply({}, 502, Retry_After="soon")
    stub.say("ok")
    assert open_model("openai://m?retries=3").ask("hi").text == "ok"
    assert waits == [7, 0, 2]


def test_retries_are_bounded_and_a_very_long_wait_is_not_sat_out(stub, waits):
    for _ in range(3):
        stub.reply({"error": {"message": "overloaded"}}, 503)
    stub.reply({}, 429, Retry_After="3600")
    with pytest.raises(ModelUnavailable, match=r"HTTP 503.*overloaded"):
        open_model("openai://m").ask("hi")
    with pytest.raises(ModelUnavailable, match=r"rate limited.*3600 s"):
        open_model("openai://m").ask("hi")
    assert waits == [0.5, 1]


def test_a_server_without_schemas_is_asked_more_plainly_from_then_on(stub):
    stub.reply({"error": {"message": "response_format json_schema is not supported"}}, 400)
    stub.reply("bad request", 400)
    stub.say('```json\n{"team": "a"}\n```')
    stub.say('{"team": "b"}')
    model = open_model("openai://m")
    assert [model.ask(text, schema=TEAM).value["team"] for text in "xy"] == ["a", "b"]
    formats = [body.get("response_format", {}).get("type") for body in stub.bodies]
    assert formats == ["json_schema", "json_object", None, None]


def test_parameters_that_a_server_refuses_are_renamed_or_left_out(stub):
    stub.reply({"error": {"message": "Unrecognized request argument supplied: grammar"}}, 400)
    stub.reply({"error": {"message": "Use 'max_completion_tokens' instead."}}, 400)
    stub.say("Yes.")
    assert open_model("openai://m").ask("hi", choices=["yes", "no"], max_tokens=9).value == "yes"
    assert stub.bodies[-1].keys() & {"grammar", "max_tokens", "max_completion_tokens"} == {
        "max_completion_tokens"
    }


@pytest.mark.parametrize(
    ("status", "body", "error", "cause"),
    [
        (401, {}, ModelUnavailable, "needs OPENAI_API_KEY"),
        (404, {}, ModelUnavailable, "has no model 'm'"),
        (400, {"error": {"message": "maximum context length is 2048 tokens"}}, PromptTooLong, "2048"),
        (500, {"error": {"message": "exceeds the available context size"}}, PromptTooLong, "too long"),
        (200, {"error": "out of memory"}, ModelUnavailable, "out of memory"),
        (200, {"status": "fine"}, ModelUnavailable, "did not answer as a chat server"),
        (200, "<html>Sign in</html>", ModelUnavailable, "did not answer as a chat server"),
        (200, {"choices": [{"finish_reason": "content_filter"}]}, ModelError, "content filter"),
    ],
)
def test_a_failure_names_its_cause_and_is_not_retried(stub, status, body, error, cause):
    stub.reply(body, status)
    with pytest.raises(error, match=cause):
        open_model("openai://m").ask("hi", schema=TEAM)
    assert len(stub.bodies) == 1


def test_a_missing_key_is_named_before_anything_is_sent(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.setattr("openai.OpenAI", None)
    with pytest.raises(ModelUnavailable, match="needs OPENAI_API_KEY"):
        open_model("openai://m").ask("hi")


def test_the_key_goes_only_to_its_own_server_and_into_no_message(stub, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    stub.reply({"error": "sk-made-up is over quota"}, 402)
    stub.say("ok")
    with pytest.raises(ModelUnavailable, match=r"\[key\] is over quota"):
        open_model("openai://m").ask("hi")
    open_model(f"llamacpp://{stub.address}").ask("hi")
    assert stub.keys == ["Bearer sk-made-up", "Bearer none"]


def test_a_dead_server_is_named(monkeypatch, waits):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        monkeypatch.setenv("LLAMACPP_BASE_URL", url)
        with pytest.raises(ModelUnavailable, match=f"Cannot reach llamacpp at {url}"):
            open_model("llamacpp").ask("hi")
    assert len(waits) == 2


@pytest.mark.parametrize("starts", [False, True])
def test_a_silent_server_times_out(stub, starts):
    released = threading.Event()

    def stall(handler):
        if starts:
            handler.send_response(200)
            handler.end_headers()
        released.wait()

    stub.replies.append(stall)
    with pytest.raises(ModelUnavailable, match="timed out"):
        open_model("openai://m?timeout=0.05").ask("hi")
    released.set()


def test_the_cache_outlives_the_process_and_holds_only_repeatable_successes(stub, tmp_path):
    def ask(spec="openai://m", **options):
        return open_model(spec, Database(tmp_path)).ask("hi", **options)

    for text in ("first", "hot", "hotter", "other", "bad", '{"team": "a"}'):
        stub.say(text)
    assert [(a.text, a.cached) for a in (ask(), ask())] == [("first", False), ("first", True)]
    assert [ask(temperature=1).text, ask(temperature=1).text, ask("openai://n").text] == [
        "hot",
        "hotter",
        "other",
    ]
    with pytest.raises(BadAnswer):
        ask(schema=TEAM, repairs=0)
    assert ask(schema=TEAM, repairs=0).value == {"team": "a"}
    assert ask("openai://m?calls=0").text == "first"


@pytest.mark.parametrize(
    "spec",
    [
        "gpt",
        "openai://",
        "local://absent.gguf",
        "openai://m?threads=2",
        "openai://m?timeout=0",
        "llamacpp://h:x",
    ],
)
def test_a_bad_spec_is_bad_input(spec):
    with pytest.raises(InputError):
        open_model(spec)


def refusal(stub, message, status=400, **fields):
    stub.reply({"error": {"message": message, **fields}}, status)


def formats(stub):
    return [body.get("response_format", {}).get("type") for body in stub.bodies]


def test_a_refusal_of_one_schema_does_not_hold_for_the_next(stub):
    odd = {"type": "object", "properties": {"team": {"not": {"type": "null"}}}}
    refusal(stub, "Invalid schema for response_format: 'not' is not permitted.")
    refusal(stub, "Unknown parameter: 'response_format.schema'.")
    for _ in range(3):
        stub.say('{"team": "a"}')
    model = open_model("openai://m")
    assert [model.ask("hi", schema=schema).value for schema in (odd, odd, TEAM)] == [{"team": "a"}] * 3
    assert formats(stub) == ["json_schema", "json_object", "json_object", "json_object", "json_schema"]
    assert stub.bodies[2]["response_format"] == {"type": "json_object"}
    assert '"not"' in stub.bodies[2]["messages"][0]["content"]


def test_a_pattern_that_llama_server_cannot_sample_under_is_left_to_the_check(stub):
    refusal(stub, "Failed to parse input at pos 22: Team seven", 500)
    stub.say('{"team": "7"}')
    schema = {"type": "object", "properties": {"team": {"type": "string", "pattern": r"^\d$"}}}
    assert open_model("llamacpp://" + stub.address).ask("hi", schema=schema).value == {"team": "7"}
    assert stub.bodies[1]["response_format"]["schema"]["properties"] == {"team": {"type": "string"}}


def test_a_schema_is_strict_where_that_mode_can_say_it_and_the_server_takes_it(stub):
    stub.say('{"team": "a"}')
    stub.say("{}")
    refusal(stub, "Unknown parameter: 'response_format.json_schema.strict'.")
    stub.say('{"team": "a"}')
    model = open_model("openai://m")
    for schema in (TEAM, {**TEAM, "required": []}, TEAM):
        model.ask("hi", schema=schema)
    assert [body["response_format"]["json_schema"].get("strict") for body in stub.bodies] == [True, None] * 2


@pytest.mark.parametrize("said", ['{"final_answer": [[], [[]]]}', "[[], [[]]]"])
def test_a_schema_is_sent_with_an_object_at_its_root(stub, said):
    stub.say(said)
    shown, nested = [], {"type": "array", "items": {"$ref": "#"}}
    assert open_model("openai://m").ask("hi", schema=nested, on_text=shown.append).value == [[], [[]]]
    sent = stub.bodies[0]["response_format"]["json_schema"]["schema"]
    assert (sent["type"], shown) == ("object", ["[[], [[]]]"])
    assert conform({"final_answer": [[], [[]]]}, sent)


@pytest.mark.parametrize(
    ("status", "message", "code", "cause"),
    [
        (429, "Check your plan.", "insufficient_quota", "over its quota.*Check your plan"),
        (429, "Monthly quota used up", None, "over its quota"),
        (402, "Insufficient Balance", None, "over its quota"),
        (403, "This project may not use m", "model_not_found", "denied access.*may not use m"),
    ],
)
def test_what_waiting_cannot_mend_is_named_at_once(stub, monkeypatch, status, message, code, cause):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    refusal(stub, message, status, code=code)
    with pytest.raises(ModelUnavailable, match=f"{stub.address}.*{cause}"):
        open_model("openai://m").ask("hi")
    assert len(stub.bodies) == 1


def test_a_quota_for_each_minute_is_waited_for(stub, waits):
    stub.reply([{"error": {"message": "Quota exceeded for requests per minute. Please retry in 2s."}}], 429)
    stub.say("ok")
    assert open_model("openai://m").ask("hi").text == "ok"


def test_an_answer_that_the_server_gave_up_on_is_asked_for_again_unless_it_was_shown(stub, waits):
    for text, finish in [("Pay", "insufficient_system_resource"), ("Pay nothing.", "stop"), ("Pay", "error")]:
        stub.say(text, finish)
    assert open_model("openai://m").ask("hi").text == "Pay nothing."
    with pytest.raises(ModelUnavailable, match="broke off its answer: error"):
        open_model("openai://m").ask("hi", on_text=len)


def test_a_cap_that_reasoning_used_up_is_lifted_and_the_answer_is_still_streamed(stub):
    stub.say("", "length")
    stub.stream("ye", "s")
    shown = []
    assert open_model("openai://m").ask("hi", max_tokens=8, on_text=shown.append).text == "yes"
    assert (stub.bodies[1]["max_tokens"], shown) == (8 + ROOM_TO_THINK, ["ye", "s"])


def test_a_large_budget_is_not_sent_as_a_cap(stub):
    stub.say("ok")
    open_model("openai://m?tokens=1000000").ask("hi")
    assert "max_tokens" not in stub.bodies[0]


def test_instructions_go_in_the_users_message_where_there_is_no_system_role(stub):
    refusal(stub, "System role not supported", 500)
    stub.say("ok")
    open_model("openai://m").ask(
        [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "hi"}]
    )
    assert stub.bodies[1]["messages"] == [{"role": "user", "content": "Be brief.\n\nhi"}]
