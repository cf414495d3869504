import runpy
from pathlib import Path

import pytest

from cogloop import InputError, ScriptedModel
from cogloop.skills.councils import Council, Member, Synthesis, load_council, train_router


def council_of(model, *answers, **options):
    members = [Member(f"m{number}", answer) for number, answer in enumerate(answers)]
    return Council("desk", members, Synthesis(model), **options)


def test_one_answer_is_written_from_the_members_answers():
    model = ScriptedModel({"verdict": "At 9, not on Sundays.", "confidence": 0.8, "reason": "both"})
    decision = council_of(model, "At 9.", "Never on\nSundays.").decide("When do you open?")
    assert (decision.decision, decision.confidence, decision.abstained) == (
        "At 9, not on Sundays.",
        0.8,
        False,
    )
    assert "m0 (1.00): At 9.\nm1 (1.00): Never on Sundays." in model.requests[-1].messages[-1].content


def test_members_who_agree_need_no_model_and_labels_are_refused():
    assert council_of(ScriptedModel(), "At 9.", "At 9.").decide("When?").decision == "At 9."
    with pytest.raises(InputError, match="has labels"):
        council_of(ScriptedModel(), "yes", labels=["yes", "no"])


def test_a_router_with_two_labels_says_none_of_these_and_still_names_the_best(tmp_path):
    examples = [
        (f"{opening} {matter}", label)
        for opening in ("please help,", "hello,", "again:", "today")
        for label, matters in (
            ("billing", ("my invoice is wrong", "the invoice came twice", "refund my invoice")),
            ("access", ("my password is lost", "the password does not work", "reset my password")),
        )
        for matter in matters
    ]
    train_router(examples, embedder=None).save("desk", tmp_path)
    council = load_council("desk", tmp_path)
    strange, usual = (
        council.decide("an inventory of voices in the choir"),
        council.decide("hello, refund my invoice"),
    )
    assert (strange.abstained, strange.decision, strange.reason[:13]) == (True, "billing", "none of these")
    assert (usual.abstained, usual.decision) == (False, "billing")


def test_the_moderation_example_uses_each_part(capsys):
    runpy.run_path(str(Path(__file__).parents[3] / "examples/moderation/review.py"), run_name="__main__")
    verdicts = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line.startswith("  ")]
    assert verdicts == ["keep", "remove", "remove", "escalate", "keep"]
