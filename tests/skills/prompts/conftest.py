from textwrap import dedent

import pytest

from cogloop.models.scripted import ScriptedModel
from cogloop.skills.prompts import load_prompt


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / (name if "." in name else f"{name}.ai.yaml")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def load(write):
    """A prompt with a scripted model. `prompt.sent()` is each request as (role, content) pairs."""

    def load(text, *answers, **options):
        model = ScriptedModel(*answers)
        prompt = load_prompt(write("main", text), models=[model], **options)
        prompt.requests = model.requests
        prompt.sent = lambda: [[(m.role, m.content) for m in r.messages] for r in model.requests]
        return prompt

    return load
