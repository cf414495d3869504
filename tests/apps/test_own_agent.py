"""A model-led agent of the user's own, in the chat and over HTTP."""

import json
from pathlib import Path

import pytest

TELLER = f"{Path(__file__).with_name('teller.py')}:agent"


def chat(cogloop, lines, *options):
    done = cogloop("chat", "--json", "--agent", TELLER, *options, stdin=lines)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_named_conversation_keeps_its_question_and_a_new_one_has_none(cogloop):
    assert chat(cogloop, "settle up\n", "--conversation", "a")[0]["status"] == "asked"
    assert chat(cogloop, "yes\n")[0]["effects"] == []
    assert chat(cogloop, "yes\n", "--conversation", "a")[0]["reply"] == "I have paid 40 cents."


def test_edit_approves_with_other_arguments_and_a_bad_edit_loses_nothing(cogloop):
    _, bad, good = chat(cogloop, 'settle up\n/edit {"cents": "lots"}\n/edit {"cents": 7}\n')
    assert bad["status"] == "declined" and "cents" in bad["reply"]
    assert good["effects"] == [{"type": "pay", "arguments": {"cents": 7}}]


def test_yes_approves_and_the_command_line_can_edit(cogloop):
    assert len(chat(cogloop, "settle up\n", "--yes")[0]["effects"]) == 1
    chat(cogloop, "square things\n")
    resumed = cogloop("runs", "resume", "last", "--agent", TELLER, "--arguments", '{"cents": 3}')
    assert "I have paid 3 cents." in resumed.stdout


@pytest.mark.extra
def test_over_http_it_has_history_typed_output_edits_and_streamed_text(tmp_path):
    import asyncio

    from cogloop.apps.server.dispatcher import Job
    from cogloop.apps.server.routes import _news_here, _stream
    from tests.apps.runs.test_serve import served, start

    with served(tmp_path, "--agent", TELLER) as api:
        run = start(api, "settle up", conversation="a")["run"]
        done = api.post(f"/runs/{run}/approve", json={"approved": True, "arguments": {"cents": 5}}).json()
        assert done["reply"] == "I have paid 5 cents."
        schema = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
        counts = [start(api, "count", conversation=name, output=schema)["value"]["n"] for name in "ab"]
        assert counts[0] - counts[1] == 4

    async def frames(text):
        job = Job(text=["I", " have"])
        job.ended.set_result(None)
        return b"".join([frame async for frame in _stream(_news_here(job), 0, text)])

    assert [asyncio.run(frames(text)).count(b"event: text") for text in (False, True)] == [0, 2]
