import shutil
import threading

import pytest

from cogloop.errors import InputError
from cogloop.models.chat import Message, ModelUnavailable, PromptTooLong, Request
from cogloop.models.local import Settings, fit
from cogloop.models.specs import open_model

GIB = 2**30
QUESTION = "What is the capital of France?"
CITY = {
    "type": "object",
    "properties": {"city": {"enum": ["Lima", "Paris", "Oslo"]}},
    "required": ["city"],
    "additionalProperties": False,
}


def test_settings_follow_the_machine():
    assert fit(2 * GIB, 4 * GIB, 2, gpu=False) == Settings(threads=2, context=2048, gpu_layers=0)
    assert fit(2 * GIB, 64 * GIB, 16, gpu=True) == Settings(threads=8, context=8192, gpu_layers=-1)


def test_a_file_that_is_no_model_is_bad_input(tmp_path):
    (tmp_path / "a.gguf").write_text("<html>")
    with pytest.raises(InputError, match="not a GGUF file"):
        open_model(f"local://{tmp_path}/a.gguf")


@pytest.fixture
def served(gguf, monkeypatch):
    """llama-cpp-python's own OpenAI-compatible server."""
    import socket

    import uvicorn
    from llama_cpp.server.app import create_app
    from llama_cpp.server.settings import ModelSettings, ServerSettings

    model = ModelSettings(model=str(gguf), n_ctx=256, n_threads=1, n_threads_batch=1, verbose=False)
    server = uvicorn.Server(uvicorn.Config(create_app(None, ServerSettings(), [model]), log_level="critical"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{listener.getsockname()[1]}/v1")
        yield "openai://smol"
        server.should_exit = True
        thread.join()


@pytest.fixture
def in_process(gguf):
    return f"local://{gguf}?threads=1&context=256"


@pytest.mark.extra
@pytest.mark.parametrize("route", ["in_process", "served"])
def test_a_real_model_answers_streams_and_obeys_constraints(route, request):
    model, pieces = open_model(request.getfixturevalue(route)), []
    answer = model.ask(QUESTION, max_tokens=16, on_text=pieces.append)
    assert "Paris" in answer.text
    assert len(pieces) > 1
    assert "".join(pieces).strip() == answer.text
    assert model.ask(QUESTION, choices=['"巴黎"', "Lima\n"], repairs=0).value in ('"巴黎"', "Lima\n")
    answer = model.ask(f"{QUESTION} Answer in JSON.", schema=CITY, repairs=0)
    assert answer.value == {"city": "Paris"}
    assert answer.prompt_tokens > 20 > answer.output_tokens > 0
    with pytest.raises(PromptTooLong, match="256"):
        model.ask("word " * 400)


@pytest.mark.extra
def test_models_can_be_switched_and_a_damaged_one_is_named(gguf, tmp_path, monkeypatch):
    from cogloop.models import local

    monkeypatch.setattr(local, "_memory_bytes", lambda: 4 * gguf.stat().st_size)  # room for one
    other = shutil.copy(gguf, tmp_path / "other.gguf")
    for path in (gguf, other, gguf):
        assert "Paris" in open_model(f"local://{path}?threads=1").ask(QUESTION, max_tokens=10).text
        assert [loaded for loaded, _ in local._loaded] == [path]
    with other.open("r+b") as file:
        file.truncate(3_000_000)
    with pytest.raises(ModelUnavailable, match="damaged"):
        open_model(f"local://{other}").ask(QUESTION)


@pytest.mark.extra
@pytest.mark.parametrize(
    "schema",
    [
        {"type": "string", "maxLength": 5000},
        {"type": "string", "pattern": r"^\d{2}\.\w+$"},
        {"type": "array", "items": {"type": "string", "minLength": 900}, "minItems": 3000},
        {"anyOf": [{"$ref": "#"}, {"type": "null"}]},
        {"$ref": "#/$defs/a", "$defs": {"a": {"anyOf": [{"$ref": "#/$defs/a"}, {"type": "integer"}]}}},
        {"type": "object", "properties": {"名 前": {"const": "\0"}, "root": True}, "required": ["名 前"]},
        {"enum": []},
        {"type": "string", "pattern": r"^(?=a)[\-\]]{4000}\s(b|)+$"},
        {"type": "string", "pattern": r"^[\-\.]\/(|x)*$"},
        {"type": "string", "format": "date-time"},
        {"type": "string", "minLength": 5, "maxLength": 2},
        {"not": {"type": "string"}},
    ],
    ids=range(12),
)
def test_no_schema_ends_the_process(in_process, schema):
    backend = open_model(in_process).backend
    assert backend.generate(Request((Message("user", "JSON, please."),), schema, max_tokens=4), None).text


@pytest.mark.extra
@pytest.mark.parametrize(
    "grammar",
    [
        "root ::= absent",
        'start ::= "a"',
        'root ::= ("a"',
        'root ::= root "a"',
        'root ::= "a"{9999}',
        'root ::= "a" [^\\x00-\\U0010FFFF]',
        'root ::= "a" [z-a]',
    ],
)
def test_a_slip_in_a_grammar_is_bad_input(in_process, grammar):
    with pytest.raises(InputError, match="grammar"):
        open_model(in_process).ask("Say a.", grammar=grammar, max_tokens=4, repairs=0)


@pytest.mark.extra
def test_a_simple_pattern_holds_the_model_while_it_writes(in_process):
    code = {"type": "string", "pattern": r"^[A-F\d]{2}-\d{3}$"}
    assert len(open_model(in_process).ask(QUESTION, schema=code, repairs=0).value) == 6
