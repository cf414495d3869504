from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogloop.errors import InputError
from cogloop.memory import Memory
from cogloop.store.tables import facts as fact_table
from cogloop.store.tables.facts import FactRow


def values(facts):
    return [fact.value for fact in facts]


def test_a_correction_supersedes_and_the_old_fact_stays_as_history(memory):
    memory.facts.tell("Ana", "lives in", "Porto", since=date(2020, 1, 1), source="letter", confidence=0.7)
    new = memory.facts.tell("ana", "Lived in", "Turin")
    assert memory.facts.find("Ana") == memory.facts.search("where does Ana live?") == [new]
    old = memory.facts.get("Ana", "lives in", as_of=date(2024, 1, 1))
    assert (old.value, old.source, old.confidence, old.until) == ("Porto", "letter", 0.7, new.since)
    assert memory.facts.history("Ana") == [old, new]
    assert memory.facts.get("Ana", "lives in", as_of=date(2019, 1, 1)) is None


def test_a_repeated_fact_is_stored_once_and_does_not_vanish(memory):
    first = memory.facts.tell("Ana", "desk", "B2")
    memory.clock.sleep(60)
    assert memory.facts.tell("Ana", "desk", "b2") == first
    assert (memory.facts.history(), len(memory.facts.statements())) == ([first], 1)


@pytest.mark.parametrize("pause", [0, 60])
def test_a_fact_can_be_contradicted_and_then_restored(memory, pause):
    for desk in ("B2", "C4", "B2"):
        memory.clock.sleep(pause)
        memory.facts.tell("Ana", "desk", desk)
        assert values(memory.facts.find()) == [desk]
    assert values(memory.facts.history()) == ["B2", "C4", "B2"]


@settings(max_examples=20)
@given(st.lists(st.sampled_from("ABC"), min_size=1, max_size=6), st.randoms())
def test_the_order_of_writing_does_not_change_what_held(desks, random):
    tellings = [(date(2020 + year, 1, 1), desk) for year, desk in enumerate(desks)]
    with Memory() as memory:
        for since, desk in random.sample(tellings * 2, 2 * len(tellings)):
            memory.facts.tell("Ana", "desk", desk, since=since)
        assert [values(memory.facts.find(as_of=day)) for day, _ in tellings] == [[desk] for desk in desks]


def test_some_relations_hold_several_values_and_one_can_be_retracted(memory):
    for language in ("Dutch", "Urdu", "Dutch"):
        memory.facts.tell("Ana", "speaks", language, several=True, since=date(2020, 1, 1))
    assert values(memory.facts.retract("Ana", "speaks", "dutch")) == ["Dutch"]
    assert values(memory.facts.find("Ana")) == ["Urdu"]
    assert values(memory.facts.find("Ana", as_of=date(2021, 1, 1))) == ["Dutch", "Urdu"]


def test_a_fact_holds_only_within_its_interval(memory):
    memory.facts.tell("Ana", "away in", "Oslo", since=date(2026, 4, 1), until=date(2026, 4, 8))
    held = [bool(memory.facts.find(as_of=date(2026, *day))) for day in [(3, 31), (4, 1), (4, 7), (4, 8)]]
    assert held == [False, True, True, False]


def test_aliases_in_both_languages_are_one_subject_even_when_learned_later(memory):
    memory.facts.tell("周岚", "desk", "B2", since=date(2020, 1, 1))
    memory.facts.tell("Zhou Lan", "desk", "C4")
    entity = memory.entities.add("Zhou Lan", "person", ["周岚"])
    assert memory.entities.add("zhou lan", aliases=["周岚"]) == entity
    assert memory.entities.mentioned("请问周岚坐哪里") == memory.entities.all() == [entity]
    assert values(memory.facts.find("周岚")) == values(memory.facts.search("周岚")) == ["C4"]


def test_a_shared_alias_does_not_merge_two_people(memory):
    for name, desk in (("Sam Ode", "B2"), ("Sam Ray", "C4")):
        memory.entities.add(name, "person", ["Sam"])
        memory.facts.tell(name, "desk", desk)
    assert len(memory.entities.find("sam")) == 2
    assert (values(memory.facts.find()), memory.facts.find("Sam")) == (["B2", "C4"], [])


@pytest.mark.parametrize(
    "wrong", [{"value": " "}, {"confidence": 2}, {"until": date(1999, 1, 1)}, {"since": "now"}]
)
def test_a_bad_fact_is_refused(memory, wrong):
    with pytest.raises(InputError):
        memory.facts.tell(**{"subject": "Ana", "relation": "desk", "value": "B2", **wrong})
    assert memory.facts.history() == []


@pytest.mark.parametrize("when", [date.min, date.max, "2020-01-01"])
def test_a_time_that_could_not_be_read_back_is_refused(memory, when):
    with pytest.raises(InputError):
        memory.facts.tell("Ana", "desk", "B2", until=when)
    with pytest.raises(InputError):
        memory.remember("a note", at=when)
    assert memory.remember("a note", at=date(2020, 1, 1)).at.isoformat() == "2020-01-01T00:00:00+00:00"


def test_none_is_no_value_and_a_text_is_no_list(memory):
    with pytest.raises(InputError, match="needs a subject"):
        memory.facts.tell("Ana", "desk", None)
    with pytest.raises(InputError, match="take a list"):
        memory.record("run", "pay it", skills="pay")


def test_after_the_clock_is_set_back_the_latest_told_wins_then_and_later(memory):
    memory.facts.tell("Ana", "desk", "B2")
    memory.facts.tell("Ana", "team", "print")
    memory.facts.tell("Ana", "away in", "Oslo", since=date(2026, 4, 1))
    memory.clock.sleep(-86400)
    assert values(memory.facts.find("Ana")) == ["B2", "print"]
    memory.facts.tell("Ana", "desk", "C4")
    for pause in (0, 2 * 86400):
        memory.clock.sleep(pause)
        assert sorted(values(memory.facts.find("Ana"))) == ["C4", "print"]
        assert values(memory.facts.search("desk")) == ["C4"]
    assert values(memory.facts.history("Ana", "desk")) == ["B2", "C4"]


@pytest.mark.parametrize("set_back_first", [True, False])
def test_a_retraction_outlasts_a_clock_that_is_set_back(memory, set_back_first):
    memory.facts.tell("Ana", "desk", "B2")
    memory.clock.sleep(-3600 if set_back_first else 3600)
    assert values(memory.facts.retract("Ana", "desk")) == ["B2"]
    for pause in (-1800, 86400):
        memory.clock.sleep(pause)
        assert memory.facts.find() == []
    with Memory(clock=memory.clock) as copy:
        copy.import_records(memory.export())
        assert copy.facts.history() == memory.facts.history()


def test_every_dated_telling_counts_when_another_is_put_between_them(memory):
    for year, desk in [(2020, "B2"), (2022, "B2"), (2024, "B2"), (2021, "C4")]:
        last = memory.facts.tell("Ana", "desk", desk, since=date(year, 1, 1))
    spells = [(fact.value, fact.since.year) for fact in memory.facts.history()]
    assert (spells, last.until.year) == ([("B2", 2020), ("C4", 2021), ("B2", 2022)], 2022)
    with Memory(clock=memory.clock) as copy:
        copy.import_records(memory.export())
        assert copy.facts.history() == memory.facts.history()


@settings(max_examples=40)
@given(st.lists(st.sampled_from("AAB"), min_size=1, max_size=12), st.randoms())
def test_telling_returns_the_spell_that_the_whole_history_gives(desks, random):
    tellings = [(date(2000 + year, 1, 1), desk) for year, desk in enumerate(desks)]
    with Memory() as memory:
        for since, desk in random.sample(tellings, len(tellings)):
            assert memory.facts.tell("Ana", "desk", desk, since=since) == memory.facts.get(
                "Ana", "desk", since
            )
        assert [memory.facts.get("Ana", "desk", day).value for day, _ in tellings] == desks


def test_a_correction_for_the_same_day_wins_though_its_value_is_known_from_a_later_one(memory):
    for year, desk in [(2022, "B2"), (2020, "C4"), (2020, "B2")]:
        memory.facts.tell("Ana", "desk", desk, since=date(year, 1, 1))
    assert memory.facts.get("Ana", "desk", date(2021, 1, 1)).value == "B2"


def test_a_single_value_supersedes_several_even_if_it_is_one_of_them(memory):
    for language in ("Dutch", "Urdu"):
        memory.facts.tell("Ana", "speaks", language, several=True)
    memory.facts.tell("Ana", "speaks", "Dutch")
    assert values(memory.facts.find()) == ["Dutch"]


@pytest.mark.parametrize("step", [1, -1, 0])
@pytest.mark.parametrize("several", [False, True])
def test_telling_a_fact_reads_only_its_neighbours_in_time(memory, monkeypatch, step, several):
    def tell(n):
        since = date(2020, 1, 1) + timedelta(step * n) if step else None
        memory.facts.tell("pump", "pressure", str(n if several else n % 7), since=since, several=several)

    for n in range(60):
        tell(n)
    built = []
    monkeypatch.setattr(fact_table, "FactRow", lambda *row: built.append(row) or FactRow(*row))
    tell(60)
    assert 0 < len(built) <= 6
