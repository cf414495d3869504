import json
from pathlib import Path

import pytest

from cogloop.cognition.agent import Agent
from cogloop.models.scripted import ScriptedModel

EXAMPLES = Path(__file__).parents[2] / "examples" / "prompts"


@pytest.fixture
def file(tmp_path):
    def file(text):
        (tmp_path / "a.ai.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "a.ai.yaml"

    return file


def test_the_result_is_printed_once_and_json_output_stays_json(cogloop, file):
    path = file('$echo: "你好 {{name}}"\n-> $print')
    assert cogloop("prompt", "run", path, "--input", '{"name": "Ann"}').stdout == "你好 Ann\n"
    done = cogloop("prompt", "run", path, "--input", "-", "--json", stdin='{"name": "Bo"}')
    assert (json.loads(done.stdout)["result"], done.stderr) == ("你好 Bo", "你好 Bo\n")


def test_thoughts_go_to_the_journal_and_not_to_the_result(cogloop, file, tmp_path, monkeypatch):
    model = ScriptedModel("two and two", "4")
    monkeypatch.setattr("cogloop.models.specs._backend", lambda *spec: model.backend)
    path = file("---\nshouldThink: first\noutput: {type: integer}\n---\nAdd")
    printed = json.loads(cogloop("prompt", "run", path, "--model", "openai://any", "--json").stdout)
    assert (printed["result"], printed["model_calls"]) == (4, 2)
    trace = Agent(home=tmp_path / "home").outcome(printed["run"]).trace
    assert [event.data["text"] for event in trace if event.kind == "thought"] == ["two and two"]


@pytest.mark.parametrize(
    ("name", "given", "status", "message"),
    [
        ("triage.ai.yaml", "{", 2, "not JSON"),
        ("triage.ai.yaml", "[]", 2, "JSON object"),
        ("triage.ai.yaml", "{}", 2, "needs the input report"),
        ("absent.ai.yaml", "{}", 2, "Cannot read"),
        ("triage.ai.yaml", '{"report": "x"}', 1, "--model"),
    ],
)
def test_what_is_wrong_is_named(cogloop, name, given, status, message):
    done = cogloop("prompt", "run", EXAMPLES / name, "--input", given)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def test_an_effect_runs_only_with_yes(cogloop, file, tmp_path):
    (tmp_path / "acts.py").write_text(
        "from pathlib import Path\nfrom cogloop.skills.skill import skill\n"
        "@skill(effect=True)\ndef touch() -> None: Path(__file__).with_name('touched').touch()"
    )
    path = file("---\nimport: acts.py\n---\n-> touch")
    assert json.loads(cogloop("prompt", "run", path, "--json").stdout)["status"] == "declined"
    assert not (tmp_path / "touched").exists()
    assert cogloop("prompt", "run", path, "--yes").returncode == 0
    assert (tmp_path / "touched").exists()


def test_the_examples_load_also_when_packed_and_encrypted(cogloop, tmp_path, monkeypatch):
    packing = "prompt", "pack", EXAMPLES / "handbook", tmp_path / "h.zip", "--encrypt"
    assert "COGLOOP_PROMPT_KEY" in cogloop(*packing).stderr
    monkeypatch.setenv("COGLOOP_PROMPT_KEY", "passphrase")
    assert cogloop(*packing).returncode == 0
    assert (tmp_path / "h.zip").stat().st_mode & 0o777 == 0o600
    done = cogloop("prompt", "check", tmp_path / "h.zip", *EXAMPLES.glob("*.ai.yaml"))
    assert done.returncode == 0
    assert "handbook(question)" in done.stdout
