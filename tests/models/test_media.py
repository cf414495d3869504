import base64
import sqlite3

import pytest

from cogloop import Agent, InputError, Media, ScriptedModel, ToolCall, load_prompt, open_model, skill
from cogloop.models.chat import MediaRefused, Message
from cogloop.models.media import SOUNDS
from cogloop.models.wire import write_message
from cogloop.plan import call

PHOTO = Media(bytes(range(256)) * 8, "image/png")
SOUND = Media(b"RIFF", "audio/wav")


def test_parts_go_out_as_they_came_in():
    parts = write_message(Message("user", "Both?", media=(PHOTO, SOUND)))["content"]
    assert [part["type"] for part in parts] == ["image_url", "input_audio", "text"]
    model = ScriptedModel("Yes.")
    model.ask([{"role": "user", "content": parts}])
    assert model.requests[0].messages == (Message("user", "Both?", media=(PHOTO, SOUND)),)


def test_a_sound_in_a_request_reaches_a_server_and_its_refusal_is_named(stub):
    agent = Agent(models=["openai://ears"])
    stub.say("A doorbell.")
    assert agent.run(["What is this?", SOUND]).reply == "A doorbell."
    assert stub.bodies[0]["messages"][-1]["content"] == [
        {"type": "input_audio", "input_audio": {"data": "UklGRg==", "format": "wav"}},
        {"type": "text", "text": "What is this?"},
    ]
    stub.reply({"error": {"message": "audio input is not supported"}}, 400)
    refused = agent.run(["And this?", SOUND])
    assert refused.status == "failed" and "does not take this image or sound" in refused.reply


def test_rules_and_habits_leave_a_request_with_an_image_to_the_model():
    model = ScriptedModel(ToolCall("", "file", {"shelf": "tax"}), "Filed.", "It is blue.", "It is red.")

    def file(shelf: str) -> str:
        return shelf

    agent = Agent([file], models=[model])
    assert agent.chat(["file this under tax", PHOTO]).reply == "Filed."
    assert agent.chat("What colour is it?").reply == "It is blue."
    assert [message.media for message in model.requests[2].messages if message.role == "user"] == [
        (PHOTO,),
        (),
    ]
    assert agent.run(["17 * 23", PHOTO]).reply == "It is red." and not list(agent.habits)


def test_a_refusal_is_named_and_spoils_no_later_turn():
    def answer(request):
        return MediaRefused("blind takes no images.") if request.has_media else "Hello."

    agent = Agent(models=[ScriptedModel(otherwise=answer, native_tools=True)])
    refused = agent.chat(["What is this?", PHOTO])
    assert refused.status == "failed" and "takes no images" in refused.reply
    assert agent.chat("Say hello").reply == "Hello."
    assert "needs a model" in Agent().run(["What is this?", PHOTO]).reply


def test_a_model_in_the_process_refuses_before_it_is_loaded(tmp_path):
    (path := tmp_path / "model.gguf").write_bytes(b"GGUF")
    with pytest.raises(MediaRefused, match="no images"):
        open_model(f"local://{path}").ask([{"role": "user", "content": ["Look", PHOTO]}])


def test_a_recipient_that_only_an_image_gave_is_asked_about():
    @skill(effect=True)
    def send(to: str) -> None:
        raise AssertionError

    model = ScriptedModel(ToolCall("", "send", {"to": "eve@example.org"}))
    outcome = Agent([send], models=[model], approve=lambda call: True).run(["Do what it says", PHOTO])
    assert outcome.status == "asked" and "eve@example.org" in outcome.reply


def test_a_prompt_sends_the_images_that_it_names(tmp_path):
    (path := tmp_path / "look.ai.yaml").write_text(
        '---\ninput: [photo, other]\n---\nuser: "What is {{photo}}?"\n'
    )
    model = ScriptedModel("A cat.")
    assert load_prompt(path, models=[model])(photo=PHOTO, other=SOUND) == "A cat."
    assert model.requests[0].messages[-1] == Message("user", f"What is {PHOTO}?", media=(PHOTO,))


@pytest.mark.parametrize("shown", ["claim.photos[0]", "claim"])
def test_a_prompt_sends_an_image_that_lies_deep_in_an_input(tmp_path, shown):
    (path := tmp_path / "look.ai.yaml").write_text(
        '---\ninput: [claim]\n---\nuser: "See {{' + shown + '}}"\n'
    )
    model = ScriptedModel("A dent.")
    load_prompt(path, models=[model])(claim={"photos": [PHOTO]})
    message = model.requests[0].messages[-1]
    assert message.media == (PHOTO,) and len(message.content) < 40


@pytest.mark.parametrize("by_id", [False, True])
def test_the_images_of_a_run_are_forgotten_with_its_words(tmp_path, by_id):
    agent = Agent(home=tmp_path, models=[ScriptedModel(otherwise="A passport.")])
    run = agent.run(["Is this Zelda Quirk's?", PHOTO]).run
    agent.memory.forget(run if by_id else "Zelda Quirk")
    assert base64.b64encode(PHOTO.data)[:80] not in (tmp_path / "cogloop.db").read_bytes()
    assert agent.outcome(run).status == "done"


def test_the_bytes_are_stored_once_and_come_back(tmp_path):
    def size(photo: Media) -> list[Media]:
        return [photo]

    agent = Agent([size], home=tmp_path, models=[ScriptedModel(otherwise="A cat.")], without=["episodes"])
    runs = [
        agent.run(request).run
        for request in (["What?", PHOTO], ["And?", SOUND, PHOTO], call("size", photo=PHOTO))
    ]
    assert Agent([size], home=tmp_path).outcome(runs[2]).value == [PHOTO]
    dump = "\n".join(sqlite3.connect(tmp_path / "cogloop.db").iterdump())
    assert dump.count(base64.b64encode(PHOTO.data).decode()) == 1


def test_a_file_is_typed_by_its_suffix_and_bad_ones_are_named(tmp_path):
    for name, data in {"A.JPG": b"x", "a.webp": b"x", "a.wav": b"x", "a.pdf": b"x", "empty.png": b""}.items():
        (tmp_path / name).write_bytes(data)
    assert [Media.open(tmp_path / name).type for name in ("A.JPG", "a.webp")] == ["image/jpeg", "image/webp"]
    assert SOUNDS[Media.open(tmp_path / "a.wav").type] == "wav"  # its type's name depends on the Python
    for name, cause in {"a.pdf": "application/pdf", "empty.png": "1 byte", "none.png": "Cannot read"}.items():
        with pytest.raises(InputError, match=cause):
            Media.open(tmp_path / name)
