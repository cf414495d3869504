"""An agent with a teacher learns to read wordings that it has never met."""

import json
import shutil
from datetime import UTC, date, datetime
from itertools import product
from random import Random

import numpy as np
import pytest

from cogloop import Agent, ScriptedModel, ToolCall, skill
from cogloop.cognition.habits.practice import BY_THE_READER
from cogloop.cognition.reader.example import Example, Span
from cogloop.cognition.reader.features import span_features
from cogloop.cognition.reader.forms import Forms, reading_of
from cogloop.cognition.reader.record import Record, signs_of
from cogloop.cognition.reader.tagger import Lattice
from cogloop.cognition.reader.weights import Weights
from cogloop.skills.library import Library
from cogloop.skills.plan import call, op
from cogloop.store.clock import SimulatedClock

BOATS = ("Heron", "Sea Mist", "Kittiwake", "Blue Tide", "Marlin", "Old Salt", "Petrel", "Osprey")


@skill
def locate(boat: str) -> str:
    """Give a position."""
    return f"{boat} is at sea"


@skill(effect=True)
def moor(boat: str, berth: int) -> str:
    """Assign a place."""
    return f"{boat} in {berth}"


def lessons():
    """Each wording comes once. Openings and endings combine freely, but some pairs are never shown."""
    random, found = Random(0), []
    english = product(("", "now ", "quick, ", "skipper, ", "ahoy, "), ("", " friend", " captain", " mate"))
    for opening, ending in list(english)[:-1]:
        for middle in ("where is {}", "track {}", "put {} in berth {}", "tie {} up at {}"):
            found.append((opening + middle + ending, random.choice(BOATS)))
    for opening, ending in list(product(("", "船长，", "喂，", "快，", "那个，"), ("", "啊", "呀", "哈")))[
        :-1
    ]:
        found += [
            (opening + middle + ending, random.choice(("海鸥", "远洋", "东方红")))
            for middle in ("{}在哪里", "追踪{}")
        ]
    random.shuffle(found)
    for wording, boat in found[:80]:
        berth = random.randrange(2, 40)
        wanted = (
            ("moor", {"boat": boat, "berth": berth})
            if wording.count("{}") > 1
            else ("locate", {"boat": boat})
        )
        yield wording.format(boat, berth), wanted


def harbour(home, skills=(locate, moor), **options):
    known = dict(lessons())

    def teacher(request):
        last = request.messages[-1]
        return [ToolCall("", *known[last.content])] if last.content in known else "Nothing more."

    model = ScriptedModel(otherwise=teacher, native_tools=True)
    clock = SimulatedClock(datetime(2026, 3, 2, 9, tzinfo=UTC))
    return Agent(skills, home=home, models=[model], clock=clock, **({"approve": lambda call: True} | options))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    home = tmp_path_factory.mktemp("harbour")
    agent = harbour(home)
    for request, (name, arguments) in lessons():
        agent.teach(request, call(name, **arguments))
    reader = reader_of(agent)
    agent.close()
    return home, reader


@pytest.fixture
def home(trained, tmp_path):
    return shutil.copytree(trained[0], tmp_path / "copy")


def reader_of(agent):
    return agent._learning._practice._reader(reading_of("in English"))


def alone(outcome):
    return outcome.value if outcome.model_calls == 0 else None


def by_the_reader(outcome):
    return [event.data["habit"] for event in outcome.trace if event.kind == "habit"] == [BY_THE_READER]


def test_it_learns_from_a_model_unasked_and_acts_only_once_it_has_a_record():
    agent, read = harbour(None), []
    for request, (name, arguments) in list(lessons())[:55]:
        outcome = agent.run(request)
        read.append(by_the_reader(outcome))
        assert alone(outcome) in (None, agent.library[name](**arguments))
    assert not any(read[:15]) and sum(read) >= 5


@pytest.mark.parametrize(
    ("request_", "value"),
    [
        ("ahoy, where is Grey Gull mate", "Grey Gull is at sea"),
        ("ahoy, tie Puffin up at 55 mate", "Puffin in 55"),
        ("那个，追踪远洋哈", "远洋 is at sea"),
    ],
)
def test_a_new_wording_runs_with_no_model_in_another_process(home, request_, value):
    outcome = harbour(home).run(request_)
    assert alone(outcome) == value and by_the_reader(outcome)


def test_what_is_not_plainly_asked_for_goes_to_the_model(home):
    agent = harbour(home)
    for request in (
        "ahoy, don't tie Puffin up at 55 mate",
        "ahoy, tie Puffin up at 55 if it rains",
        "did you tie Puffin up at 55?",
        "ahoy, tie Puffin up at 55 tomorrow",
        "ahoy, tie all but Puffin up at 55",
        "ahoy, tie Puffin and Tern up at 55 mate",
        "ahoy, untie Puffin at 55 mate",
        "ahoy, sink Puffin mate",
        "那个，别追踪远洋哈",
    ):
        outcome = agent.run(request)
        assert outcome.model_calls and not outcome.skills, request


def test_a_read_effect_waits_for_approval_and_a_refusal_costs_the_plan_its_standing(home):
    agent = harbour(home, approve=None)
    outcome = agent.run("ahoy, tie Puffin up at 55 mate")
    assert (outcome.status, outcome.model_calls, outcome.effects) == ("asked", 0, [])
    agent.resume(outcome.run, False)
    assert alone(agent.run("ahoy, track Tern mate"))
    assert agent.run("ahoy, put Tern in berth 7 mate").model_calls


def test_a_request_that_the_model_answers_with_no_call_is_none_of_these(home):
    agent = harbour(home)
    agent.run("where is the fun in that")
    assert reader_of(agent).examples[-1] == Example("where is the fun in that")


def test_a_habit_that_is_called_wrong_no_longer_teaches_the_reader(home):
    agent = harbour(home)
    request, (_, arguments) = next(each for each in lessons() if each[0].startswith("track"))
    agent.correct(agent.run(request.replace(arguments["boat"], "Tern")).run)
    assert reader_of(agent).rules_out(request)


def test_a_wording_that_was_refused_goes_to_the_model_until_it_works_again():
    request = next(text for text, (name, _) in lessons() if name == "moor")
    verdicts = iter([True, False, True, True])
    agent = harbour(None, approve=lambda call: next(verdicts))
    assert [agent.run(request).model_calls > 0 for _ in range(4)] == [True, False, True, False]


def test_a_correction_reaches_an_agent_that_is_already_open(home):
    first, second = harbour(home), harbour(home)
    assert alone(second.run("ahoy, track Tern mate"))
    first.correct(first.run("ahoy, where is Tern mate").run)
    assert second.run("ahoy, track Tern mate").model_calls


def test_what_is_learned_depends_only_on_the_examples_and_not_on_the_cache(trained, home):
    restored = reader_of(agent := harbour(home))
    agent.database._connection.query("DELETE FROM cache_readers")
    for reader in (restored, reader_of(harbour(home))):
        assert np.array_equal(reader.weights.tables, trained[1].weights.tables)
        assert np.array_equal(reader.record.rows, trained[1].record.rows)


def test_a_damaged_cache_is_learned_again(home):
    agent = harbour(home)
    agent.database._connection.query("UPDATE cache_readers SET state = substr(state, 1, 900)")
    assert alone(agent.run("ahoy, track Tern mate"))


def test_forgetting_reaches_the_examples_and_the_weights(home):
    agent, other = harbour(home), harbour(home)
    before = reader_of(agent)
    assert any("Osprey" in example.text for example in before.examples)
    other.memory.forget("Osprey")
    assert other.database._connection.query("SELECT * FROM cache_readers") == []
    after = reader_of(agent)
    assert after.examples and not any("Osprey" in example.text for example in after.examples)
    assert not any(b"Osprey" in file.read_bytes() for file in home.rglob("*") if file.is_file())


@pytest.mark.parametrize(
    ("changed", "kept"),
    [
        ([], []),
        ([skill(locate.body, effect=True)], []),
        ([skill(locate.body, description="Radio it.")], ["taught"]),
    ],
)
def test_a_changed_skill_has_no_habits_and_another_agent_keeps_its_own(home, changed, kept):
    requests = {
        "read": "ahoy, track Tern mate",
        "taught": next(text for text, (name, _) in lessons() if name == "locate"),
    }
    other, own = harbour(home, [moor, *changed]), harbour(home)
    assert [
        how for how, text in requests.items() if "habit" in [x.kind for x in other.run(text).trace]
    ] == kept
    assert all(alone(own.run(text)) for text in requests.values())


def test_exported_habits_teach_the_reader_of_another_home_and_damaged_marks_are_passed_over(home):
    records = json.loads(json.dumps(list(harbour(home).habits.export())))
    records[0]["stored"]["examples"][0]["marks"] = '["", [[90, 3, "keel"]], [], ""]'
    records[1]["stored"]["examples"][0]["marks"] = '["3", [], [], ""]'
    agent = harbour(None)
    agent.habits.import_records(records)
    assert alone(agent.run("ahoy, track Tern mate"))


def test_a_wording_does_not_swallow_words_that_the_reader_knows_as_another_value():
    @skill
    def stock(item: str, colour: str | None = None) -> list:
        """Count."""
        return [item, colour]

    agent = Agent(
        [stock], models=[ScriptedModel([ToolCall("", "stock", {"item": "tea towels"})], otherwise="Counted.")]
    )
    agent.run("any tea towels left")
    for n, (colour, item) in enumerate(product(("red", "green", "blue"), ("mugs", "hats", "pens", "rugs"))):
        verb = ("tally", "check", "recount", "list")[n % 4]
        agent.teach(f"{verb} {colour} {item}", call("stock", item=item, colour=colour))
    assert alone(agent.run("any red hats left")) in (None, ["hats", "red"])
    assert alone(agent.run("any tea towels left")) == ["tea towels", None]


def test_a_plan_is_marked_in_its_request_and_can_be_made_again():
    @skill
    def charter(boats: list[str], day: date, crew: int, insured: bool = False) -> None: ...

    forms = Forms(Library([charter, locate]))
    request = reading_of("charter Heron and Sea Mist tomorrow for six, with cover, and find Tern")
    chartering = call("charter", boats=["Heron", "Sea Mist"], day=date(2026, 1, 15), crew=6, insured=True)
    plan = op("list", chartering, call("locate", boat="Tern"))
    example = forms.example(plan, request)
    assert [span.tag for span in example.spans] == ["boats", "boats", "day", "crew", "boat#2"]
    assert forms.plan(example, request) == plan
    assert forms.plan(forms.example(call("locate", boat="not said"), request), request) is None


def test_taggings_are_a_distribution_that_learning_moves():
    weights, features = Weights(), span_features(reading_of("to Oban now"), lambda _: "", lambda _: "")

    def taggings():
        return Lattice(weights.recent, features, "form", ["port"]).taggings()

    # Three tokens can be tagged in 13 ways.
    assert [share for share, _ in taggings()] == pytest.approx([1 / 13] * 13)
    Lattice(weights.recent, features, "form", ["port"]).teach(weights, [Span(1, 2, "port")])
    assert taggings()[0][1] == (Span(1, 2, "port"),)


@pytest.mark.parametrize(
    ("readings", "right", "least", "most"), [(0, 1, 0, 0.6), (400, 1, 0.97, 1), (400, 0.7, 0.6, 0.72)]
)
def test_the_record_and_not_the_readers_own_probability_says_how_sure_it_is(readings, right, least, most):
    record, signs = Record(), signs_of(0.97, 0, True, 1, ["form"])
    for number in range(readings):
        record.add(signs, number < right * readings)
    assert least < record.chance(signs) < most


def test_the_threshold_is_as_low_as_the_record_allows():
    sure, doubtful = (signs_of(probability, 0, True, 1, ["form"]) for probability in (0.999, 0.8))
    seasoned, green = Record(), Record()
    for number in range(400):
        seasoned.add(sure, True)
        for record in (seasoned, green) if number < 50 else ():
            record.add(doubtful, number % 5 > 0)
    assert green.reliability(doubtful) < 0.8 < 0.85 < seasoned.reliability(doubtful) < 0.9
