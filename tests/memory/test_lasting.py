"""What was forgotten does not come back, unless it is told again or allowed."""

from datetime import date

import pytest

from cogloop.memory import Memory
from cogloop.memory.forgetting import Forgotten
from cogloop.memory.forgetting.marks import phrase_mark
from cogloop.memory.forgetting.phrases import key_of


def message(id, text, **more):
    return {"id": id, "text": text, "at": "2025-01-01T10:00", **more}


def test_an_import_leaves_out_every_kind_of_record_that_holds_it(memory):
    memory.import_records([message("a", "Ask Zoë Quill"), message("b", "hello", speaker="Zoe Quill")])
    memory.import_records(
        [message("c", "hello", cc="zoe.quill@example.org"), message("stays", "A quill pen")]
    )
    memory.entities.add("Zoe Quill")
    memory.entities.add("Editor", aliases=["Zoe Quill"])
    memory.facts.tell("Zoe Quill", "desk", "B2")
    memory.facts.tell("Bo", "desk", "C4")
    before = list(memory.export())
    memory.forget("zoe quill")
    after = list(memory.export())
    imported = memory.import_records([*before, message("new", "ZOE  QUILL called")])
    assert (imported.new, imported.forgotten, list(memory.export())) == (0, 6, after)
    assert [episode.id for episode in memory.episodes] == ["stays"]


def test_an_old_export_does_not_bring_back_an_echo(memory):
    memory.facts.tell("me", "locker code", "88213")
    memory.record("asked", "what opens it", outcome="88213")
    before = list(memory.export())
    memory.forget("locker code")
    assert (memory.import_records(before).forgotten, list(memory.export())) == (2, [])


def test_a_message_forgotten_by_its_id_stays_out_and_nothing_else_does(memory):
    memory.import_records([message("m1", "See you at the usual place")])
    memory.forget("m1")
    assert memory.import_records([message(id, "See you at the usual place") for id in ("m1", "x")]).new == 0
    others = [
        message("m1", "Another file's first line"),
        message("y", "See you at the usual place", at="2025-02-02"),
    ]
    assert memory.import_records(others).new == 2


def test_what_is_told_again_is_kept_and_the_old_text_still_stays_out(memory):
    memory.forget("marzipan")
    memory.remember("Bo likes marzipan", id="told")
    memory.facts.tell("Bo", "likes", "marzipan")
    assert memory.import_records([message("old", "marzipan is the password")]).new == 0
    assert ([found.episode.id for found in memory.recall("marzipan")], len(memory.facts.find())) == (
        ["told"],
        1,
    )


@pytest.mark.parametrize("words", ["Marzipan", "old"])
def test_allowing_lifts_one_forgetting(memory, words):
    records = [message("old", "marzipan is the password"), message("other", "nougat")]
    memory.import_records(records)
    memory.forget("nougat")
    memory.forget(words)
    assert (memory.allow("never forgotten"), memory.allow(words)) == (False, True)
    memory.import_records(records)
    assert [episode.id for episode in memory.episodes] == ["old"]


def test_a_dry_run_keeps_nothing_out(memory):
    memory.forget("marzipan", dry_run=True)
    assert memory.import_records([message("a", "marzipan")]).new == 1


def test_a_corrected_value_does_not_hold_again_when_its_correction_is_forgotten(memory):
    memory.facts.tell("gate", "code", "Aardvark", since=date(2020, 1, 1))
    memory.facts.tell("gate", "code", "Zebra")
    memory.forget("zebra")
    assert (memory.facts.find(), memory.facts.get("gate", "code", date(2021, 1, 1)).value) == ([], "Aardvark")


@pytest.mark.parametrize(
    ("words", "text", "left"),
    [
        ("zebra4411", "Park here. The code is Zebra4411. Ring twice.", "Park here. Ring twice."),
        ("Dr. Sato", "One. Ask Dr. Sato today. Two.", "One. Two."),
        ("gate code", "# Gate code\n\n4411\nRing twice.", "\nRing twice."),
        ("翡翠密码", "先按门铃。翡翠密码是八八。再进门。", "先按门铃。再进门。"),
        ("555 0233", "a | (555) 0233\nb | 555 0234\n", "b | 555 0234\n"),
        ("C++", "Plan C is fine.", "Plan C is fine."),
        ("kiln", "Both kilns.", "Both kilns."),
    ],
)
def test_cleaning_drops_only_the_sentences_that_hold_it(memory, words, text, left):
    forgotten = Forgotten(memory.database)
    assert not forgotten
    memory.forget(words)
    assert (forgotten.refresh(), forgotten.refresh()) == (True, False)
    assert (forgotten.clean(text).strip(), forgotten.holds(text)) == (left.strip(), text != left)


def test_two_homes_mark_one_phrase_differently():
    with Memory() as one, Memory() as other:
        one.forget("marzipan")
        other.forget("marzipan")
        assert one.database.forgotten.marks() != other.database.forgotten.marks()


def test_a_stored_mark_means_the_same_in_every_release():
    """It cannot be migrated, since the words are gone."""
    key = key_of("Zoë.Quill's ＣＯＤＥ: 4-1.5 翡翠")
    assert key == ("zoe", "quill", "s", "code", ":", "4", "1", ".", "5", "翡", "翠")
    assert phrase_mark(b"salt", key).digest.hex() == "062335b17c5df938ef0a5e3496a17324"
