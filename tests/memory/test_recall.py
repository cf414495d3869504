from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogloop.errors import InputError
from cogloop.memory import Memory
from cogloop.memory.periods import periods
from cogloop.skills.plan import call
from cogloop.text.terms import terms


def ids(found):
    return [recollection.episode.id for recollection in found]


def test_inflections_case_and_accents_do_not_matter(memory):
    memory.remember("She bought two CAFÉS", id="hit")
    memory.remember("He sold a bakery", id="miss")
    assert ids(memory.recall("buying")) == ids(memory.recall("cafe")) == ["hit"]


@pytest.mark.parametrize("word", ["白鹭", "评审", "白鹭计划", "鹭", "会", "API"])
def test_a_chinese_word_is_found_inside_a_chinese_sentence(memory, word):
    memory.remember("下午开白鹭计划的API评审会", id="hit")
    memory.remember("晚上去买菜", id="miss")
    assert ids(memory.recall(word)) == ["hit"]


@pytest.mark.parametrize(
    "query", ['"kiln', "kiln AND", "NEAR(kiln", "-kiln*", "text:kiln^", "kiln'; --", "kiln\0"]
)
def test_query_punctuation_is_text(memory, query):
    memory.remember("the kiln is hot", id="hit")
    memory.record("run", "fire the kiln")
    memory.facts.tell("kiln", "state", "hot")
    assert ids(memory.recall(query, kind="message")) == ["hit"]
    assert ids(memory.similar(query)) == ["run"]
    assert len(memory.facts.search(query)) == 1


@settings(max_examples=25)
@given(st.text(st.characters(), max_size=30) | st.text("12月年日 -/agomdys上周", max_size=14))
def test_any_text_finds_itself_or_has_no_words(text):
    with Memory() as memory:
        episode = memory.remember(f"zinc {text}", speaker=text)
        memory.remember("ŧŧŧŧ", thread="elsewhere")
        assert ids(memory.recall(text)) == ([episode.id] if terms(text) else [])
        assert ids(memory.recall(f"{text} zinc")) == [episode.id]


def test_an_imported_message_counts_last_week_from_its_own_time(memory):
    memory.import_records(
        [
            {"id": "old", "text": "I moved house last week", "at": "2023-06-14T10:00:00+08:00"},
            {"id": "new", "text": "I moved house last week", "at": "2026-03-11T10:00:00+08:00"},
        ]
    )
    old = memory.episodes.get("old")
    assert old.about == (date(2023, 6, 5), date(2023, 6, 11))
    assert (old.at.isoformat(), old.written) == ("2023-06-14T10:00:00+08:00", memory.clock.now())
    assert ids(memory.recall("who moved on 7 June 2023"))[0] == "old"
    assert ids(memory.recall("what happened last week"))[0] == "new"


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("on May 3rd, 2021", "2021-05-03", "2021-05-03"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("in November", "2025-11-01", "2025-11-30"),
        ("during 2019", "2019-01-01", "2019-12-31"),
        ("last Friday", "2026-03-06", "2026-03-06"),
        ("two months ago", "2026-01-01", "2026-01-31"),
        ("the day before yesterday", "2026-03-10", "2026-03-10"),
        ("2023年5月8日开会", "2023-05-08", "2023-05-08"),
        ("上周三", "2026-03-04", "2026-03-04"),
        ("last summer", "2025-06-01", "2025-08-31"),
        ("since Christmas", "2025-12-25", "2025-12-25"),
        ("right now, or tonight", "2026-03-12", "2026-03-12"),
        ("三天前", "2026-03-09", "2026-03-09"),
    ],
)
def test_periods_are_read_in_both_languages(text, first, last):
    assert periods(text, date(2026, 3, 12)) == [(date.fromisoformat(first), date.fromisoformat(last))]


def test_other_words_and_impossible_days_are_no_periods():
    assert periods("we may walk 2000 paces, 99999999999 years ago, 2023-13-45", date(2026, 3, 12)) == []


def test_a_speaker_is_recognised_by_first_name_and_by_alias(memory):
    memory.entities.add("Zhou Lan", "person", ["周岚"])
    for speaker in ("Zhou Lan", "Omar Haddad", "Will"):
        memory.remember("The roof leaks", id=speaker, speaker=speaker, thread=speaker)
    assert ids(memory.recall("周岚说roof怎么了"))[0] == "Zhou Lan"
    assert ids(memory.recall("what did omar say about the roof"))[0] == "Omar Haddad"
    assert not any(found.signals["people"] for found in memory.recall("will the roof leak"))


def test_a_match_spreads_to_its_reply_and_not_to_other_threads(memory):
    memory.remember("Which glaze did you choose?", id="question", speaker="Ana", thread="pots")
    memory.remember("Lunch is here.", id="elsewhere", speaker="Bo", thread="food")
    memory.remember("The blue one.", id="reply", speaker="Bo", thread="pots")
    assert set(ids(memory.recall("glaze"))) == {"question", "reply"}


def test_a_literal_match_outranks_its_more_talkative_neighbours(memory):
    chat = "Yesterday I drove to Ghent with my cousin, and we talked for hours about everything."
    for number, text in enumerate([chat, chat + " Right?", "trowel", chat + " Yes.", chat + " No."]):
        memory.remember(text, id=str(number), speaker="Ana")
    assert ids(memory.recall("trowel"))[0] == "2"


def test_a_score_is_the_sum_of_its_signals(clock, hashing):
    with Memory(clock=clock, embedder=hashing()) as memory:
        memory.remember("dog barks")
        (found,) = memory.recall("hound")
    assert found.score == pytest.approx(sum(found.signals.values()))
    assert found.signals["meaning"] > 0 == found.signals["text"] == found.coverage


def test_use_strengthens_and_listing_does_not(memory):
    memory.remember("gate code north", id="used")
    memory.clock.sleep(3600)
    memory.remember("gate code south", id="newer")
    memory.clock.sleep(3600)
    before = memory.recall("gate")
    assert memory.recall("gate") == before
    assert ids(before) == ["newer", "used"]
    memory.record("run", "open up", used=["used", "long gone"])
    assert ids(memory.recall("gate")) == ["used", "newer"]


def test_a_specific_cue_finds_an_old_episode_among_fresh_ones(memory):
    memory.remember("the spare boat key hangs in the shed", id="old", at=datetime(2019, 1, 1, tzinfo=UTC))
    for number in range(20):
        memory.strengthen(memory.remember(f"key number {number}").id)
    assert ids(memory.recall("where is the spare boat key"))[0] == "old"


def test_recalled_text_is_not_stored_again(memory):
    note = memory.remember("The ferry leaves from pier nine on Sundays.", id="note")
    for number in range(5):
        (found,) = memory.recall("which pier", kind="message")
        memory.record(f"run{number}", "where do I board", outcome=f"You noted: {found.episode.text}")
        assert memory.remember(found.episode.text) == note
    assert ids(memory.recall("ferry pier")) == ["note"]
    assert memory.episodes.get("run4").outcome == "You noted: [note]"


def test_a_similar_cycle_comes_back_with_its_plan(memory):
    plan = call("refund", number=7)
    memory.record("a", "refund order 7", goals=["refund"], plan=plan, skills=["refund"], situation={"n": 7})
    memory.record("b", "ship the order")
    memory.record("c", "water the plants", outcome="refund order")
    memory.remember("refund order 8")
    best, other = memory.similar("refund order 8")
    assert (best.episode.plan, best.episode.goals, best.episode.situation) == (plan, ("refund",), {"n": 7})
    assert (other.episode.id, 1 > best.score > other.score) == ("b", True)


def test_a_resumed_run_replaces_its_episode_and_a_message_is_never_replaced(memory):
    memory.record("run", "book a room", status="asked")
    assert ids(memory.recall("room")) == ["run"]
    memory.record("run", "book a room", outcome="Booked the attic.")
    assert [found.episode.text for found in memory.recall("room")] == ["book a room → Booked the attic."]
    memory.remember("first", id="note")
    with pytest.raises(InputError, match="different message"):
        memory.remember("second", id="note")


def test_recall_sees_what_another_connection_wrote(tmp_path, clock):
    with Memory(tmp_path, clock=clock) as one, Memory(tmp_path, clock=clock) as other:
        one.remember("red lantern", id="red", at=clock.now() - timedelta(days=1))
        assert ids(one.recall("lantern")) == ["red"]
        other.remember("green lantern", id="green")
        other.forget("red")
        assert ids(one.recall("lantern")) == ["green"]


def test_memory_without_a_home_loads_no_model(monkeypatch, tmp_path):
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "minilm")
    assert Memory().embedder is None
    with Memory(tmp_path) as memory:
        assert "MiniLM" in memory.embedder.name


def test_after_the_clock_is_set_back_the_latest_told_is_still_the_freshest(memory):
    memory.remember("the gate code is 1111", id="earlier")
    memory.record("earlier run", "open the gate")
    memory.clock.sleep(-2 * 365 * 86400)
    memory.remember("the gate code is 2222", id="later")
    memory.record("later run", "open the gate")
    assert memory.sleep(dry_run=True).merged == {"earlier run": "later run"}
    assert memory.sleep(dry_run=True).pruned == []
    for pause in (0, 2 * 365 * 86400):
        memory.clock.sleep(pause)
        assert ids(memory.recall("gate code", kind="message")) == ["later", "earlier"]
        assert ids(memory.similar("open the gate")) == ["later run", "earlier run"]
