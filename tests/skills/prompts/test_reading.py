import random
import zipfile
from pathlib import Path

import pytest

from cogloop import limits
from cogloop.errors import CogloopError, InputError
from cogloop.models.scripted import ScriptedModel
from cogloop.skills.prompts import PromptError, load_prompt, pack

EXAMPLES = Path(__file__).parents[3] / "examples" / "prompts"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("user: a\n\nuser: b: c", 3, "quote text"),
        ("user: a\nuser: {{x}}", 2, "Quote it"),
        ('user: a\nuser: "b\nuser: c', 2, "never closed"),
        ("user: |\n  fine\n  {{ a b }}", 3, "expected token"),
        ("usr: a", 1, "no speaker"),
        ("hi\nassistant: '[[x]'", 2, "never closed"),
        ("hi\n$if: a\nuser: b", 2, "needs then"),
        ("hi\n-> nowhere", 2, "nowhere is not a prompt file"),
        ("---\ndescription: a\ninput: [\n---\nhi", 3, "never closed"),
        ("---\ndescription: a\nouput: {}\n---\nhi", 3, "ouput is not a supported setting"),
        ("---\n\noutput: {type: thing}\n---\nhi", 3, "not a valid JSON Schema"),
        ("---\nshouldThink: hard\n---\nhi", 2, "shouldThink"),
        ("---\nuser: hi", 1, "front matter is never closed"),
        ("", 1, "no message"),
        ("hi\n!fn |-\n  function f() {}", 2, r"JavaScript \(!fn\) is not supported"),
        ("---\nimport: [tools.js]\n---\nhi", 2, r"JavaScript \(tools.js\) is not supported"),
        ("$if: a === 1\nthen: b", 1, r"JavaScript \(===\) is not supported"),
        ("hi\n$exec: {id: x}", 2, r"\$exec is not supported"),
        ("assistant: '[[x:|a|b:random]]'", 1, "at random"),
        (
            "---\nautoRunLLMIfPromptAvailable: false\n---\nhi",
            2,
            "autoRunLLMIfPromptAvailable is not supported",
        ),
        ("---\nparameters: {api_key: abc}\n---\nhi", 2, "Keys come from the environment"),
        ("$ret: !!python/name:os.getcwd ''", 1, "tag"),
        ("$ret: &a [*a, *a]", 1, "nested too deeply"),
    ],
)
def test_a_fault_names_its_file_and_line(load, text, line, message):
    with pytest.raises(PromptError, match=rf"main\.ai\.yaml:{line}: .*{message}"):
        load(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "a.ai.yaml").write_bytes("---\r\nn: 好\r\n---\r\n$ret: '{{n}}'\r\n".encode(encoding))
    assert load_prompt(tmp_path / "a.ai.yaml")() == "好"


@pytest.mark.parametrize("form", ["folder", "zip", "encrypted"])
def test_a_package_brings_its_python_and_knowledge(tmp_path, monkeypatch, form):
    path = EXAMPLES / "handbook"
    if form != "folder":
        pack(path, path := tmp_path / "renamed.zip", "s3cret" if form == "encrypted" else None)
    monkeypatch.setenv("COGLOOP_PROMPT_KEY", "s3cret")
    system, _ = load_prompt(path).messages({"question": "May I borrow tools?"})
    assert "three days" in system.content
    assert "laser" not in system.content


def test_an_encrypted_package_opens_only_unchanged_and_with_its_key(tmp_path):
    path = tmp_path / "handbook.zip"
    pack(EXAMPLES / "handbook", path, "right")
    assert b"handbook" not in path.read_bytes()
    with pytest.raises(InputError, match="COGLOOP_PROMPT_KEY"):
        load_prompt(path)
    with pytest.raises(InputError, match="key is wrong"):
        load_prompt(path, key="wrong")
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(InputError, match="was changed"):
        load_prompt(path, key="right")
    with pytest.raises(InputError, match="exists already"):
        pack(EXAMPLES / "handbook", path)


def test_a_zip_is_bounded_by_its_unpacked_size(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.ai.yaml", "$ret: 1")
        archive.writestr("big.txt", "0" * 20_000)
    assert load_prompt(tmp_path / "a.zip")() == 1
    monkeypatch.setattr(limits, "PROMPT_PACKAGE_BYTES", 10_000)
    with pytest.raises(InputError, match="too large"):
        load_prompt(tmp_path / "a.zip")


def test_nothing_outside_the_package_is_read(write):
    outside = write("outside.txt", "private")
    for name in ("../outside.txt", str(outside), "link.txt"):
        path = write("pack/pack", f"assistant: \"[[@file('{name}')]]\"")
        if name == "link.txt":
            path.with_name(name).symlink_to(outside)
        with pytest.raises(PromptError, match="not a file in"):
            load_prompt(path.parent)()


def test_damaged_files_give_a_clear_error_or_a_result(tmp_path, rounds=250):
    chance = random.Random(0)
    samples = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.ai.yaml"))]
    samples.append(
        "---\ntools: []\nroles: {a: b}\ntype: type\n---\n$set: {n: 0}\n$for: i in 1..2\ndo:\n  - $if: n < 1\n"
        "    then: ['@a, x']\n$match(n, parallel=true):\n  /0/: {$echo: '?=n'}\n-> b(x=1) -> $get('n')\n"
    )
    pieces = [
        *":-[]{}|>'\"\n\t#$@(),!&*?=%\0",
        "[[",
        "]]",
        "{{",
        "}}",
        "---\n",
        "  ",
        "-> ",
        "null",
        "1",
        "\n- ",
    ]
    (tmp_path / "b.ai.yaml").write_text("system: b")
    path, ran = tmp_path / "a.ai.yaml", 0
    for _ in range(rounds):
        text = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 0, 1, 9]) :]
        path.write_text(text, "utf-8")
        try:
            load_prompt(path, models=ScriptedModel(otherwise="happy")).run({"report": "r", "review": "r"})
            ran += 1
        except CogloopError as error:
            assert str(error)
    assert 0 < ran < rounds
