"""What the full home remembers and has learned, and the files that are kept in it."""

import json
import re

import pytest

from cogloop import Context, Memory, ScriptedModel, SimulatedClock, Writer, load_prompt
from cogloop.skills.councils import load_council
from tests.homes.full.endpoint import CHAT, EMBEDDINGS, endpoint
from tests.homes.full.seen import SEEN, STORED
from tests.homes.full.shop import NOW


def printed(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def memory(folder):
    return Memory(folder / "home", clock=SimulatedClock(NOW), embedder=None)


def test_every_episode_entity_and_fact_is_exported_as_it_was(memory):
    records = list(memory.export())
    assert len(records) == len(SEEN["memory"])
    for record, seen in zip(records, SEEN["memory"], strict=True):
        # Format 1 put a class's module in its tag.
        retagged = json.loads(re.sub(r'(?<="\$": ")cogloop[\w.]+:', "", json.dumps(seen)))
        assert {name: json.loads(json.dumps(record[name])) for name in seen} == retagged


def test_episodes_and_facts_are_found_by_their_words(memory):
    assert memory.recall("cracking blades", kind="message")[0].episode.id == "m1"
    assert memory.recall("刀片", kind="message")[0].episode.id == "m2"
    assert memory.similar("how heavy is crate 5")[0].episode.skills == ("weigh",)
    assert {fact.value for fact in memory.facts.find("周岚")} == {"Chinese", "Norwegian"}
    assert memory.facts.search("who speaks Norwegian?")[0].source == "mail"


def test_episodes_are_embedded_again_by_themselves_and_the_cache_of_completions_works(folder, cogloop):
    """A cached completion serves only the very same request, and a release may word or size one differently."""
    home = folder / "home"
    with endpoint("Another motto.") as requests:
        motto = load_prompt(home / "prompts/motto.ai.yaml", models=[CHAT], home=home)
        assert {motto(), motto()} in ({"Ink before noon."}, {"Another motto."}) and len(requests) <= 1
        requests.clear()
        found = cogloop(
            "memory", "recall", "enitolliug", "--embeddings", EMBEDDINGS, "--json", "--home", home
        )
    assert "guillotine" in found.stdout
    assert [text for request in requests for text in request["input"] if "guillotine" in text]


def test_success_estimates_are_as_they_were(shop, cogloop, folder):
    rows = printed(cogloop("skills", "--json", "--home", folder / "home", "--now", NOW.isoformat()))
    estimates = {row["skill"]: row["success"] for row in rows}
    for skill in ("jam", "weigh", "pay", "send_mail"):
        assert estimates[skill] == pytest.approx(SEEN["skills"][skill], abs=0.01)


@pytest.mark.parametrize(
    ("request_", "deeds", "value"),
    [
        ("how heavy is crate 40", ["weigh 40"], 400),
        ("stamp crate 41", ["stamp 41"], 41),
        ("put box 42 on the scales", ["weigh 42"], 420),
        ("balance box 43", ["weigh 43"], 430),
        ("量一下箱子44", [], 132),
        ("settle invoice 45", ["pay 45"], 45),
    ],
)
def test_a_habit_serves_with_new_values(shop, request_, deeds, value):
    outcome = shop.agent(approve=lambda call: True).run(request_)
    assert (outcome.value, shop.did()) == (value, deeds)
    assert "habit" in [event.kind for event in outcome.trace]


def test_corrections_hold(shop):
    agent = shop.agent(models=[ScriptedModel(otherwise="measure(crate=50)")])
    assert agent.run("size up box 46").skills == ["find_job"]
    assert agent.run("how bulky is crate 50").skills == []


def test_habits_and_lessons_are_listed(folder, cogloop):
    home = ("--json", "--home", folder / "home")
    habits = printed(cogloop("habits", "list", *home))
    assert {habit["origin"] for habit in habits} == {"model", "search", "demonstration", "correction"}
    assert sum(habit["retired"] for habit in habits) == 2
    assert len(printed(cogloop("habits", "lessons", *home))) == 3
    assert "put box 25 on the scales" in cogloop("habits", "export", *home).stdout


def test_what_was_forgotten_stays_so_and_the_rest_can_be_forgotten(memory, folder):
    def holders(text):
        return [
            file for file in folder.glob("home/**/*") if file.is_file() and text.encode() in file.read_bytes()
        ]

    assert holders("90417") == []
    # A typed line, a message, a habit, a council's case and a cached completion.
    for words in ("marbling", "guillotine", "on the scales", "wedding cards", "Ink before noon"):
        assert holders(words) and memory.forget(words).rows
        assert holders(words) == []


def test_the_users_own_prompts_and_councils_are_used(folder):
    model = ScriptedModel("yes")
    Writer(model, folder / "home").judge("it is neat")(result="a page", context=Context())
    assert "Be stern" in model.requests[0].messages[-1].content
    council = load_council("rush", folder / "home")
    assert len(council.waiting()) == 2
    assert council.weights()["clerk"] < 1


def test_opening_leaves_the_files_beside_the_database_as_they_are(shop, folder):
    shop.agent().close()
    for file in STORED.glob("home/**/*.*"):
        if not file.name.startswith("cogloop.db"):
            assert (folder / file.relative_to(STORED)).read_bytes() == file.read_bytes()


def test_a_sweep_that_was_killed_ends_as_an_unbroken_one_does(folder, tmp_path, cogloop):
    sweep = "lab sweep forgetting_curve --vary decay=0.3,0.5 --processes 0 --participants 4 --json".split()
    sweep += ["--now", NOW.isoformat(), "--home"]
    assert printed(cogloop(*sweep, folder / "home")) == printed(cogloop(*sweep, tmp_path / "new"))


def test_old_habits_teach_the_reader_once(shop):
    counts = []
    for _ in range(2):
        agent = shop.agent()
        agent.run("how heavy is crate 40")
        counts.append([row.request for _, row in agent.database.examples.after(0)])
    assert "put box 25 on the scales" in counts[0] and counts[0] == counts[1]
