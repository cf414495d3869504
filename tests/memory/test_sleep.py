from benchmarks.sleep import measure
from cogloop.memory import long_term
from cogloop.skills.plan import call

DAY = 86400


def held(memory):
    return [episode.id for episode in memory.episodes]


def test_near_duplicates_merge_and_different_events_do_not(memory):
    requests = ["Please pay the invoice 7.", "pay invoice 7", "pay invoice 8", "do not pay invoice 7"]
    for number, request in enumerate(requests):
        memory.record(str(number), request, outcome="Done.")
        memory.clock.sleep(60)
    memory.record("failed", "pay invoice 7", status="failed", outcome="Done.")
    assert memory.sleep().merged == {"0": "1"}
    heir = next(record for record in memory.export() if record.get("id") == "1")
    assert (heir["repeats"], heir["uses"]) == (1, ["2026-03-12T09:00:00+00:00"])


def test_a_sign_or_a_contraction_makes_another_event(memory):
    for outcome in ("It is -5.", "It is 5.", "It is $5.", "It is 5%.", "I can go.", "I can't go."):
        memory.record(outcome, "check it", outcome=outcome)
    assert memory.sleep().merged == {}


def test_a_weak_episode_is_reduced_and_later_pruned_while_a_used_one_stays_whole(memory):
    for name in ("weak", "used"):
        memory.record(name, name, plan=call("pay"), skills=["pay"], outcome="Paid.", situation={"sum": 3})
    memory.clock.sleep(40 * DAY)
    memory.strengthen("used")
    assert memory.sleep().reduced == ["weak"]
    weak = memory.episodes.get("weak")
    assert (weak.plan, weak.situation, weak.skills, weak.outcome) == (None, {}, ("pay",), "Paid.")
    assert memory.episodes.get("used").plan == call("pay")
    memory.clock.sleep(400 * DAY)
    assert (memory.sleep().pruned, held(memory), memory.recall("weak")) == (["weak"], ["used"], [])


def test_what_was_told_or_imported_outlasts_any_sleep(memory):
    memory.import_records([{"id": n, "text": "same words", "at": "2001-01-01"} for n in range(3)])
    memory.facts.tell("Ana", "desk", "B2")
    before = list(memory.export())
    memory.clock.sleep(9000 * DAY)
    memory.sleep(keep=0)
    assert list(memory.export()) == before


def test_a_regularity_becomes_a_fact_once_and_never_overrules_the_user(memory):
    memory.facts.tell("book a room", "usual floor", "9")
    for number, room in enumerate(["attic", "attic", "cellar", "attic"]):
        situation = {"room": room, "floor": 2, "hour": number}
        memory.record(str(number), f"room for {number}", goals=["book a room"], situation=situation)
    assert memory.sleep().promoted == ["book a room, usual room: attic"]
    assert memory.sleep().promoted == []
    assert memory.facts.get("book a room", "usual room").source == "sleep"
    assert [fact.value for fact in memory.facts.search("book a room")] == ["9"]


def test_a_dry_run_reports_what_sleep_then_does_and_changes_nothing(memory):
    for number in range(9):
        memory.record(str(number), f"task {min(number, 5)}", skills=["work"], plan=call("work"))
        memory.clock.sleep(60 * DAY)
    before = list(memory.export())
    planned = memory.sleep(dry_run=True)
    assert list(memory.export()) == before
    assert all([planned.merged, planned.reduced, planned.pruned, planned.promoted])
    assert memory.sleep() == planned


def test_memory_sleeps_by_itself_as_it_grows_and_runs_added_steps_first(memory, monkeypatch):
    monkeypatch.setattr(long_term, "SLEEP_EVERY", 5)
    seen = []
    memory.on_sleep("count", lambda dry_run: seen.append((dry_run, len(memory.episodes))) or ["counted"])
    for number in range(7):
        memory.record(str(number), "the same thing")
    assert (seen, held(memory)) == ([(False, 5)], ["4", "5", "6"])
    assert memory.sleep(dry_run=True).steps == {"count": ["counted"]}


def test_the_simulation_holds_every_policy_to_a_fifth():
    figures = measure(days=8)
    assert [row["kept"] for row in figures["policies"]] == [figures["episodes"] // 5] * 3
