import json
import math
from dataclasses import dataclass
from datetime import date

import pytest

from cogloop.errors import InputError
from cogloop.memory import Memory
from cogloop.memory.forgetting import TOMBSTONE
from cogloop.skills.councils import load_council, train_router
from cogloop.skills.plan import call
from cogloop.store.journal import StoredEntry, StoredJournal
from cogloop.text.terms import indexed


@pytest.fixture
def memory(tmp_path, clock, hashing):
    with Memory(tmp_path / "home", clock=clock, embedder=hashing()) as memory:
        yield memory


def on_disk(memory):
    return b"".join(file.read_bytes() for file in memory.database.home.rglob("*") if file.is_file()).lower()


def journalled(memory, run, *data):
    journal = StoredJournal(memory.database)
    if data:
        journal.append([StoredEntry(run, tick, "note", 0.0, item) for tick, item in enumerate(data)], 0)
    return [event.data for event in journal.events(run) if event.kind != "forgotten"]


@pytest.mark.parametrize(("secret", "trace"), [("Quokkaberries", "quokkaberr"), ("翡翠密码", "翡翠")])
def test_the_bytes_are_gone_from_every_table_the_file_and_the_wal(memory, secret, trace):
    text = f'Line one\n"{secret}" is the word'
    memory.import_records({"id": n, "text": f"filler {n}", "at": "2025-01-01"} for n in range(200))
    memory.remember(text)
    memory.record("run", "say it", plan=call("say", text=text))
    memory.entities.add(secret)
    memory.entities.add("Ana", aliases=[secret])
    memory.facts.tell("safe", "word", secret, since=date(2020, 1, 1))
    memory.facts.tell("safe", "word", "changed")
    journalled(memory, "run", {"text": text}, {"long": text + "x " * 400, "map": {secret: text.encode()}})
    memory.database._connection.raw.executescript(
        "CREATE TABLE cache_own (a, b, c, PRIMARY KEY (a, b)) WITHOUT ROWID;"
        "CREATE VIRTUAL TABLE own_terms USING fts5 (text, tokenize = 'ascii')"
    )
    memory.database._connection.write_many(
        "INSERT INTO cache_own VALUES (1, ?, ?)", [(1, text.encode()), (2, "stays")]
    )
    memory.database._connection.query("INSERT INTO own_terms VALUES (?)", (indexed(text),))
    assert memory.recall(secret)
    assert trace.encode() in on_disk(memory)
    with Memory(memory.database.home):  # a second connection keeps the WAL alive
        memory.forget(secret.upper())
        assert trace.encode() not in on_disk(memory)
    assert not any(secret in found.episode.text for found in memory.recall(secret))
    assert memory.database._connection.query("SELECT count(*) FROM passage_vectors") == [(200,)]
    assert memory.database._connection.query("SELECT c FROM cache_own") == [("stays",)]
    assert [fact.value for fact in memory.facts.history()] == ["changed"]
    assert journalled(memory, "run") == [
        {"text": TOMBSTONE},
        {"long": TOMBSTONE, "map": {TOMBSTONE: TOMBSTONE}},
    ]
    assert memory.recall("filler 17")[0].episode.id == "17"


def test_forgetting_by_id_also_erases_quotations_of_it(memory):
    memory.remember("The key is under the third pot. Feed the cat twice a day.", id="note")
    memory.remember("Feed the cat twice a day.", id="other")
    journalled(memory, "quoting", {"reply": "I found: the key is under the third pot"})
    journalled(memory, "unrelated", {"reply": "Feed the cat twice a day"})
    assert memory.forget("note").episodes == ["note"]
    assert b"third pot" not in on_disk(memory)
    assert journalled(memory, "quoting") == [{"reply": TOMBSTONE}]
    assert journalled(memory, "unrelated") == [{"reply": "Feed the cat twice a day"}]


def test_the_value_of_a_forgotten_fact_goes_from_replies_that_never_named_it(memory):
    memory.facts.tell("me", "locker code", "88213")
    memory.record("asked", "what opens it", outcome="88213")
    journalled(memory, "asked", {"value": 88213, "reply": "It is 88213."})
    memory.forget("locker code")
    assert b"88213" not in on_disk(memory)


@pytest.mark.parametrize("value", ["tulip", "Lisbon"])
def test_a_common_value_goes_only_from_the_runs_about_the_fact(memory, value):
    memory.facts.tell("me", "hiding place", value)
    memory.remember("Lisbon is sunny")
    journalled(memory, "told", {"request": "note my hiding place"}, {"value": value, "status": "done"})
    journalled(memory, "unrelated", {"value": value})
    memory.forget("hiding place")
    assert journalled(memory, "told")[1] == {"value": TOMBSTONE, "status": "done"}
    assert (journalled(memory, "unrelated"), len(memory.episodes)) == ([{"value": value}], 1)


def test_what_was_read_out_of_a_forgotten_sentence_goes_with_it(memory):
    said = "my bank pin is 7391 at Bank Zephyr"
    memory.facts.tell("my bank pin", "told", said)
    parsed = {"mentions": [{"text": "7391", "value": 7391}, {"text": "Bank Zephyr"}, "padding " * 80]}
    journalled(memory, "told", {"request": said + " padding" * 80}, parsed)
    memory.forget("bank pin")
    assert journalled(memory, "told")[1]["mentions"][0] == {"text": TOMBSTONE, "value": TOMBSTONE}
    assert b"zephyr" not in on_disk(memory)


def test_forgotten_words_do_not_return_to_an_old_run_when_they_are_said_again(memory):
    said = {"text": "marzipan " * 100}
    journalled(memory, "old", said)
    memory.forget("marzipan")
    assert (journalled(memory, "new", said), journalled(memory, "old")) == ([said], [{"text": TOMBSTONE}])


def test_only_whole_words_match_and_the_journal_stays_readable(memory):
    memory.remember("The annual plan", id="stays")
    memory.remember('{"Ann": 1}', id="goes")
    journalled(memory, "run", {"text": date(2031, 1, 1), "plan": call("say")})
    assert memory.forget("Ann").episodes == ["goes"]
    assert not any(memory.forget(word) for word in ("text", "Call", "message"))
    memory.forget("2031")
    assert journalled(memory, "run") == [{"text": TOMBSTONE, "plan": call("say")}]


def test_a_dry_run_erases_nothing_and_a_real_one_tells_its_listeners(memory):
    memory.remember("marzipan", id="note")
    told = []
    memory.on_forget(lambda: told.append(True))
    planned = memory.forget("marzipan", dry_run=True)
    assert (len(memory.episodes), told) == (1, [])
    assert (memory.forget("marzipan"), told) == (planned, [True])


@pytest.mark.parametrize("words", ["", " ", "%", "7"])
def test_a_phrase_that_says_too_little_is_refused(memory, words):
    memory.remember("7 % of it")
    with pytest.raises(InputError):
        memory.forget(words)


def test_longer_words_that_stay_are_named(memory):
    memory.remember("One kiln, or two kilnfuls", id="goes")
    memory.remember("Both Kilns and the limekiln")
    erasure = memory.forget("kiln")
    assert (erasure.episodes, erasure.longer) == (["goes"], ["kilns", "limekiln"])


def test_a_sum_of_money_goes_where_it_is_stored_as_a_number(memory):
    memory.facts.tell("me", "salary", "84250.5")
    journalled(memory, "asked", {"value": 84250.5, "seconds": 0.5})
    memory.forget("salary")
    assert journalled(memory, "asked") == [{"value": TOMBSTONE, "seconds": 0.5}]


def test_a_data_frames_empty_cells_stop_neither_import_nor_forget_nor_sleep(memory):
    gaps = {"speaker": math.nan, "thread": 7.0, "score": math.nan}
    memory.import_records([{"id": "note", "text": "marzipan", "at": "2025-01-01", **gaps}])
    assert (memory.episodes.get("note").speaker, memory.episodes.get("note").thread) == (None, "7")
    for run in ("first", "again"):
        memory.record(run, "measure it", situation={"reading": math.inf})
    assert memory.sleep().merged == {"first": "again"}
    assert memory.forget("marzipan").episodes == ["note"]


@pytest.mark.parametrize("word", ["order", "shape", "weights", "letters"])
def test_a_router_is_not_erased_for_the_words_of_its_own_format(memory, word):
    examples = [(f"{label} {n}", label) for label in ("rain", "sun") for n in range(3)]
    train_router(examples, embedder=None).save("sky", memory.database)
    assert not memory.forget(word)
    assert load_council("sky", memory.database).decide("rain").decision == "rain"


def test_what_sleep_inferred_from_a_forgotten_cycle_does_not_keep_its_words(memory):
    for run in ("a", "b", "c"):
        memory.record(run, "water the marzipan tree", skills=["water"])
    assert memory.sleep().promoted
    memory.forget("c")
    assert b"marzipan" not in on_disk(memory)


def test_a_small_number_goes_as_a_value_and_stays_as_a_count(memory):
    memory.facts.tell("me", "locker", "21")
    journalled(memory, "asked", {"request": "my locker?"}, {"value": 21, "tokens": 21})
    memory.forget("locker")
    assert journalled(memory, "asked")[1] == {"value": TOMBSTONE, "tokens": 21}


def test_a_users_field_is_data_whatever_its_name(memory):
    @dataclass
    class Login:
        key: str
        kind: str

    journalled(memory, "run", {"path": "otter", "value": Login("otter", "otter")})
    memory.forget("otter")
    assert b"otter" not in on_disk(memory)


def test_escapes_in_a_string_of_json_hide_nothing(memory):
    journalled(
        memory, "run", {"value": json.dumps({"text": "one\n翡翠"})}, {"value": '{"text": "one\\ntwo"}'}
    )
    memory.forget("翡翠")
    assert [data["value"] == TOMBSTONE for data in journalled(memory, "run")] == [True, False]
