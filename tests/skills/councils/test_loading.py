from datetime import date

import pytest

from cogloop import InputError
from cogloop.models.scripted import ScriptedModel
from cogloop.skills.councils.loading import UnknownCouncil, load_council, read_council, stored_councils

MODERATION = """
labels: [keep, remove]
stages:
  - name: first
    exit_on: [remove]
    members:
      - name: banned
        rules:
          - when: {words: [free money, 赌博]}
            verdict: remove
members:
  - name: tone
    function: checks.py:tone
decider: checks.py:strictest
"""
CHECKS = """
def tone(text):
    return "remove" if text.isupper() else "keep"

def strictest(ballot):
    return max(vote.verdict for vote in ballot.cast)
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "councils"
    folder.mkdir()
    (folder / "moderation.yaml").write_text(MODERATION, encoding="utf-8")
    (folder / "checks.py").write_text(CHECKS)
    return folder


@pytest.mark.parametrize(
    ("text", "verdict", "stage"),
    [
        ("Get FREE money!", "remove", "first"),
        ("网上赌博平台", "remove", "first"),
        ("carefree moneylenders", "keep", "vote"),
        ("LISTEN TO ME", "remove", "vote"),
    ],
)
def test_a_council_is_declared_with_stages_rules_functions_and_its_own_decider(folder, text, verdict, stage):
    decision = read_council(folder / "moderation.yaml").decide(text)
    assert (decision.decision, decision.stage) == (verdict, stage)


def test_a_home_offers_its_files_by_name_and_never_by_path(folder):
    assert stored_councils(folder.parent) == ["moderation"]
    assert load_council("moderation", folder.parent).decide("hello").decision == "keep"
    for name in ("../councils/moderation", str(folder / "moderation.yaml")):
        with pytest.raises(UnknownCouncil, match="There are: moderation"):
            load_council(name, folder.parent)


def test_a_declared_council_can_seat_another_and_a_prompt_under_a_chair(folder):
    (folder / "ask.ai.yaml").write_text('---\ninput: [text]\n---\nuser: "{{text}}"\nassistant: "[[a]]"\n')
    path = folder / "appeal.yaml"
    path.write_text(
        "members: [{name: a, council: moderation.yaml}, {name: b, prompt: ask.ai.yaml}]\ndecider: chair"
    )
    model = ScriptedModel("remove", {"verdict": "remove", "confidence": 0.9, "reason": ""})
    decision = read_council(path, models=model).decide("hello")
    assert ([vote.verdict for vote in decision.votes], decision.decision) == (["keep", "remove"], "remove")


@pytest.mark.parametrize("value", [None, "maybe", ""])
def test_a_veto_is_not_passed_over_for_a_value_that_its_rule_cannot_read(folder, value):
    path = folder / "gate.yaml"
    rule = "{when: {field: checked, equals: false}, verdict: no}"
    path.write_text(f"members: [{{name: a, rules: [{rule}]}}, {{name: b, verdict: yes}}]\nvetoes: {{a: no}}")
    assert read_council(path).decide({"checked": value}).abstained
    assert read_council(path).decide({"checked": "FALSE"}).decision == "no"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("members:\n  - name: a\n    fuction: x", "line 3, field members.0.fuction"),
        ("members:\n  - name: a", "line 2.*give one of"),
        ("members: [{name: a, verdict: x}]\ndecider: dice", "line 2, field decider"),
        ("members: [{name: a, verdict: x}]\nvetoes: {b: x}", "line 2.*no such member"),
        ("labels: [y]\nmembers:\n  - name: a\n    verdict: x", "line 4.*not among the labels"),
        ("members: [{name: a, rules: [{when: {field: f}, verdict: x}]}]", "give one of words"),
        ("members: [{name: a, function: 'checks.py:absent'}]", "checks.py has no absent"),
        ("members: [{name: a, function: 'absent.py:f'}]", "no file .*absent.py"),
        ("members: [{name: a, council: bad.yaml}]", "member of itself"),
        ("members: [{name: a, verdict: x}]\ndecider: chair", "needs a model"),
        ("labels: [x]", "no members"),
    ],
)
def test_a_mistake_in_a_file_is_named(folder, text, message):
    (folder / "bad.yaml").write_text(text)
    with pytest.raises(InputError, match=f"bad.yaml.*{message}"):
        read_council(folder / "bad.yaml")


def test_a_members_file_imports_its_neighbours_and_a_fault_gives_its_line(folder):
    (folder / "house_style.py").write_text("LOUD = 'remove'")
    (folder / "checks.py").write_text("from house_style import LOUD\n" + CHECKS.replace('"remove"', "LOUD"))
    assert read_council(folder / "moderation.yaml").decide("LISTEN").decision == "remove"
    (folder / "checks.py").write_text("\n1 / 0")
    with pytest.raises(InputError, match=r"ZeroDivisionError.*checks.py, line 2"):
        read_council(folder / "moderation.yaml")


@pytest.mark.parametrize(
    ("test", "hit", "miss"),
    [
        ("equals: NO", "NO", "SE"),
        ("equals: 0123", "0123", "83"),
        ("equals: 12:30", "12:30", "750"),
        ("equals: yes", True, "false"),
        ("equals: 2026-01-02", date(2026, 1, 2), "2026-01-03"),
        ("words: [off]", "switched off", "no"),
    ],
)
def test_a_bare_value_means_what_it_spells(folder, test, hit, miss):
    rule = f"{{when: {{field: x, {test}}}, verdict: hit}}"
    (folder / "bare.yaml").write_text(f"members: [{{name: a, verdict: miss, rules: [{rule}]}}]")
    council = read_council(folder / "bare.yaml")
    assert [council.decide({"x": value}).decision for value in (hit, miss)] == ["hit", "miss"]
