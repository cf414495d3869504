import asyncio
import threading
from datetime import timedelta

import pytest
from pydantic import BaseModel

from cogloop import Agent, Context, Declined, InputError, Memory, SimulatedClock, skill
from cogloop.models.chat import ModelUnavailable
from cogloop.models.scripted import ScriptedModel
from cogloop.skills.councils import Chair, Council, Learned, Member, Stage, Vetoes, Vote, majority
from cogloop.skills.prompts import load_prompt


def fixed(name, verdict, confidence=1.0, **options):
    return Member(name, Vote(verdict, confidence), **options)


def broken(case):
    raise RuntimeError("out of ink")


def verdicts(decision):
    return [vote.verdict for vote in decision.votes]


class Crate(BaseModel):
    kilos: float
    note: str = ""


def test_members_run_at_the_same_time():
    meeting = threading.Barrier(3)

    def attend(case):
        meeting.wait(20)
        return "met"

    assert verdicts(Council("c", [Member(name, attend) for name in "abc"]).decide("x")) == ["met"] * 3


def test_no_member_sees_what_another_does_to_the_case():
    spoilt = threading.Event()

    def spoil(case):
        case["items"].clear()
        spoilt.set()

    def count(case):
        spoilt.wait(20)
        return len(case["items"])

    case = {"items": [1, 2]}
    assert Council("c", [spoil, count]).decide(case).decision == "2"
    assert case == {"items": [1, 2]}


def test_members_that_fail_hang_or_talk_nonsense_abstain_and_the_council_still_decides():
    release = threading.Event()
    members = [
        broken,
        Member("hung", lambda case: release.wait(), timeout=0.02),
        Member("oversure", lambda case: ("go", 7)),
        Member("odd", lambda case: object()),
        fixed("stray", "fly"),
        fixed("sound", "Go."),
    ]
    decision = Council("c", members, labels=["go", "stay"]).decide("x")
    release.set()
    assert (decision.decision, decision.abstained) == ("go", False)
    assert [vote.failed for vote in decision.votes] == [True] * 5 + [False]
    assert "out of ink" in decision.votes[0].reason and "no result within" in decision.votes[1].reason


def test_a_member_that_keeps_failing_is_rested_and_then_heard_again():
    clock, calls = SimulatedClock(), []
    council = Council("c", [Member("m", lambda case: calls.append(case) or broken(case))], clock=clock)
    for _ in range(5):
        council.decide("x")
    assert len(calls) == 3
    clock.sleep(timedelta(minutes=1).total_seconds())
    council.decide("x")
    assert len(calls) == 4


def test_with_no_vote_at_all_the_case_goes_to_a_person():
    def decline(case):
        raise Declined("not my field")

    council = Council("c", [decline], threshold=0)
    decision = council.decide("x")
    assert (decision.decision, decision.abstained, decision.votes[0].failed) == (None, True, False)
    assert [case.reason for case in council.waiting()] == ["no member voted"]


def test_a_member_takes_the_fields_that_it_names_or_else_the_whole_case():
    def by_field(kilos: int) -> bool:
        return kilos > 5

    def whole(parcel: Crate) -> str:
        return parcel.note

    async def as_text(text: str) -> tuple[str, float]:
        await asyncio.sleep(0)
        return text[:8], 0.5

    def wanting(kilos: float, height: float) -> str:
        return "never"

    decision = Council("c", [by_field, whole, as_text, wanting]).decide({"kilos": "7", "note": "glass"})
    assert verdicts(decision) == ["yes", "glass", '{"kilos"', None]
    assert decision.votes[3].reason == "the case has no field height"


def test_prompt_files_agents_and_councils_can_be_members(tmp_path):
    def weigh_parcel(number: int) -> str:
        """Weigh a parcel."""
        return "heavy" if number == 7 else "light"

    path = tmp_path / "guess.ai.yaml"
    path.write_text(
        '---\ninput:\n  - text: {required: true}\n---\nuser: "{{text}}"\nassistant: "[[guess]]"\n'
    )
    inner = Council("inner", [fixed("one", "light", 0.9)])
    members = [load_prompt(path, models=ScriptedModel("Heavy.")), Agent([weigh_parcel]), inner]
    decision = Council("c", members, labels=["heavy", "light"]).decide("weigh parcel 7")
    assert verdicts(decision) == ["heavy", "heavy", "light"]
    assert list(inner.ledger) == []


@pytest.mark.extra
def test_a_scikit_learn_classifier_can_be_a_member():
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline

    classifier = make_pipeline(CountVectorizer(), MultinomialNB()).fit(
        ["red rose", "grey rock"], ["plant", "stone"]
    )
    decision = Council("c", [classifier]).decide("a rose")
    assert (decision.decision, decision.confidence) == ("plant", pytest.approx(2 / 3))


def test_an_effect_cannot_be_a_member_since_nobody_would_approve_it():
    @skill(effect=True)
    def pay(case: str) -> str:
        return "paid"

    with pytest.raises(InputError, match="changes the world"):
        Council("c", [pay])


def test_a_member_picks_its_skill_by_rules_then_by_a_confident_model_then_by_default():
    def careful(case):
        return "careful"

    def quick(case):
        return "quick"

    answers = [{"verdict": "careful", "confidence": sure, "reason": ""} for sure in (0.9, 0.4)]
    model = ScriptedModel(*answers, ModelUnavailable("down"))
    member = Member(
        "m", "usual", rules=[(lambda case: "now" in case, quick)], skills=[careful, quick], model=model
    )
    council = Council("c", [member])
    assert council.decide("do it now").decision == "quick" and not model.requests
    assert [council.decide(case).decision for case in "abc"] == ["careful", "usual", "usual"]


def test_majority_counts_heads_and_weighted_counts_belief():
    members = [fixed("a", "x", 0.3), fixed("b", "x", 0.3), fixed("c", "y", 0.9, weight=2), broken]
    by_heads, by_belief = Council("c", members, majority).decide("?"), Council("c", members).decide("?")
    assert (by_heads.decision, by_heads.confidence) == ("x", pytest.approx(2 / 3))
    assert (by_belief.decision, by_belief.confidence) == ("y", pytest.approx(1.8 / 4))
    assert Council("c", members[1:], majority).decide("?").decision == "y"


def test_the_users_own_rule_decides_and_its_failure_goes_to_review():
    def unanimous(ballot):
        return "yes" if all(vote.verdict == "yes" for vote in ballot.cast) else "no"

    members = [fixed("a", "yes"), fixed("b", "yes"), fixed("c", "no")]
    assert Council("c", members, unanimous).decide("?").decision == "no"
    decision = Council("c", members, broken).decide("?")
    assert (decision.decision, decision.abstained) == ("yes", True) and "out of ink" in decision.reason


def test_a_veto_beats_any_majority_and_a_failed_holder_lets_nothing_through():
    def council(guard):
        members = [fixed("a", "allow"), fixed("b", "allow"), Member("guard", guard)]
        first = Stage("first", members, Vetoes({"guard": "block"}))
        return Council("c", [fixed("later", "allow")], stages=[first])

    assert council(Vote("block", 0.1, "listed")).decide("?").reason == "veto by guard: listed"
    assert not council(lambda case: None).decide("?").abstained
    assert council(broken).decide("?").abstained


def test_a_chair_reads_the_votes_and_can_pick_only_a_label():
    said = [{"verdict": verdict, "confidence": 0.8, "reason": "b is right"} for verdict in ("z", "y")]
    model = ScriptedModel(*said)
    members = [fixed("a", "x"), Member("b", Vote("y", 0.2, "it is damp"))]
    decision = Council("c", members, Chair(model, "Favour dry things.")).decide("a wall")
    assert (decision.decision, decision.reason) == ("y", "b is right")
    shown = " ".join(message.content for message in model.requests[0].messages)
    assert all(part in shown for part in ("a wall", "b says y (0.20): it is damp", "Favour dry things."))


@pytest.mark.extra
def test_a_real_model_chairs_and_picks_a_skill(gguf):
    def count(case):
        """Count things."""
        return "few"

    model = f"local://{gguf}?threads=1"
    member = Member("m", skills=[count], model=model, threshold=0, timeout=None)
    decision = Council("c", [member], Chair(model), labels=["few", "many"], threshold=0).decide("two apples")
    assert verdicts(decision) == ["few"] and not decision.abstained


def test_weights_follow_each_members_record():
    council = Council("c", [fixed("a", "x"), fixed("b", "x"), fixed("c", "y")])
    first = council.decide("?")
    council.feedback(first, "y")
    assert first.decision == "x" and council.weights() == {"a": 2 / 3, "b": 2 / 3, "c": 3 / 2}
    assert council.decide("?").decision == "y"
    council.feedback(first, "x")
    assert council.weights() == {"a": 3 / 2, "b": 3 / 2, "c": 2 / 3}


def test_the_learned_decider_finds_what_no_weighting_could():
    contrary = Member("contrary", lambda n: "odd" if n % 2 == 0 else "even")
    council = Council("c", [contrary, fixed("stuck", "odd", 0.6)], Learned(least=10))
    golden = [(n, "odd" if n % 2 else "even") for n in range(20)]
    assert council.check(golden).accuracy == 0
    for case, answer in golden:
        council.feedback(council.decide(case), answer)
    assert council.check(golden).accuracy == 1


def test_a_stage_ends_the_hearing_only_on_a_confident_verdict_that_it_exits_on():
    alarm = Stage("alarm", [Member("alarm", lambda case: case)], exit_on=["fire"], exit_at=0.8)
    council = Council("c", [fixed("desk", "routine")], stages=[alarm])
    urgent = council.decide(("fire", 0.9))
    assert (urgent.decision, urgent.stage, len(urgent.votes)) == ("fire", "alarm", 1)
    assert [council.decide(case).decision for case in [("fire", 0.5), ("calm", 1)]] == ["routine"] * 2


def test_the_review_queue_survives_a_restart_and_its_answer_is_feedback(tmp_path):
    def opened():
        return Council("c", [fixed("a", "x", 0.4)], labels=["x", "y"], home=tmp_path)

    assert opened().decide(Crate(kilos=2, note="易碎")).abstained
    (case,) = opened().waiting()
    assert (case.case, case.decision) == (Crate(kilos=2, note="易碎"), "x")
    for number, label in [(case.number, "z"), (99, "x")]:
        with pytest.raises(InputError):
            opened().feedback(number, label)
    running = opened()
    assert running.weights() == {"a": 1}
    opened().feedback(case.number, "Y")
    assert running.waiting() == [] and running.weights()["a"] < 1


def test_a_step_that_is_tried_again_queues_its_case_once():
    council = Council("c", [fixed("a", "x", 0.1)])
    numbers = [council.decide(case, Context(key="step")).case for case in ("one", "one", "two")]
    assert numbers[0] == numbers[1] != numbers[2] and len(council.waiting()) == 2


def test_forgetting_reaches_the_ledger(tmp_path):
    council = Council("c", [fixed("a", "x", 0.1)], home=tmp_path)
    council.feedback(council.decide("Quillon owes rent"), "y")
    assert council.weights()["a"] < 1
    Memory(council.ledger.database, embedder=None).forget("Quillon")
    assert list(council.ledger) == [] and council.weights()["a"] == 1


def test_statistics_tell_accuracy_failure_and_the_spread_of_decisions():
    council = Council(
        "c", [Member("echo", lambda case: case), Member("frail", lambda case: {"x": "x"}[case])]
    )
    for case, answer in [("x", "x"), ("y", "x"), ("x", None)]:
        decision = council.decide(case)
        if answer:
            council.feedback(decision, answer)
    figures = council.statistics().summary()
    assert (figures["cases"], figures["accuracy"], figures["decisions"]) == (3, 0.5, {"x": 2, "y": 1})
    assert [(m["accuracy"], m["failed"]) for m in figures["members"]] == [(0.5, 0), (1, 1)]
    assert all(0 < m["p50_ms"] <= m["p95_ms"] <= m["p99_ms"] for m in figures["members"])


def test_a_golden_set_names_its_misses_and_leaves_no_trace():
    council = Council("c", [fixed("a", "x", 0.1)])
    figures = council.check([("one", "x"), ("two", "y")])
    assert (figures.accuracy, figures.coverage, [miss.case for miss in figures.misses]) == (0.5, 0, ["two"])
    assert list(council.ledger) == []


@pytest.mark.parametrize(
    "make",
    [
        lambda: Council("c"),
        lambda: Council("../c", [broken]),
        lambda: Council("c", [broken, broken]),
        lambda: Council("c", [3]),
        lambda: Council("c", [broken], threshold=2),
        lambda: Council("c", [broken], Vetoes({"nobody": "no"})),
        lambda: Council("c", [broken], Vetoes({"broken": "nay"}), labels=["no"]),
        lambda: Council("c", [broken]).decide("  "),
        lambda: Council("c", [broken]).decide("x" * 200_000),
        lambda: Member("m"),
        lambda: Chair([]),
    ],
)
def test_misuse_is_refused_at_once(make):
    with pytest.raises(InputError):
        make()


def test_a_deciders_name_is_refused_at_once():
    with pytest.raises(InputError, match="A decider is a function"):
        Council("c", [fixed("a", "yes")], "majority")
