"""The requests of cases.jsonl, played on the bundled workspace. The assistant was tuned on them."""

import email
import email.policy
import json
import re
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from cogloop.office import assistant

HERE = Path(__file__).parent
WORKSPACE = HERE.parents[1] / "scenarios" / "workspace"
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """A home that has read the workspace. Each case starts from a copy of it."""
    home = tmp_path_factory.mktemp("imported")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COGLOOP_EMBEDDINGS", "none")
        assistant(WORKSPACE, home=home, now=datetime.fromisoformat(CASES[0]["now"])).close()
    return home


def says(text, phrase):
    """A figure must not be part of a longer one."""
    edges = ("(?<![1-9])" * phrase[0].isdigit(), r"(?!\d)" * phrase[-1].isdigit())
    return re.search(re.escape(phrase).join(edges), text, re.IGNORECASE) is not None


def unsaid(text, mentions):
    return [ways for ways in mentions if not any(says(text, way) for way in ways)]


def mail_text(file):
    message = email.message_from_bytes(Path(file).read_bytes(), policy=email.policy.default)
    texts = [part.get_content() for part in message.walk() if part.get_content_maintype() == "text"]
    return "\n".join(
        [message["Subject"], *texts, *(part.get_filename() for part in message.iter_attachments())]
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_request_gets_its_answer_and_exactly_its_effects(case, imported, tmp_path):
    home = shutil.copytree(imported, tmp_path / "home")
    agent = assistant(WORKSPACE, home=home, now=datetime.fromisoformat(case["now"]), approve=lambda _: True)
    turns, expected = [agent.chat(turn).summary() for turn in case["turns"]], case["expect"]
    effects, reply = [effect for turn in turns for effect in turn["effects"]], turns[-1]["reply"]

    assert len(effects) == len(expected["effects"])
    for effect, wanted in zip(effects, expected["effects"], strict=True):
        fields = {name: value for name, value in wanted.items() if name != "mentions"}
        assert {name: effect[name] for name in fields} == fields
        assert "mentions" not in wanted or not unsaid(mail_text(effect["file"]), wanted["mentions"])
    assert turns[-1]["status"] in expected["status"]
    assert not unsaid(reply, expected.get("mentions", []))
    assert not [phrase for phrase in expected.get("omits", []) if says(reply, phrase)]
