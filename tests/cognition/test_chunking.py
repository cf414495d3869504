"""A solved impasse is kept as a chunk."""

from dataclasses import replace

from benchmarks.planning.puzzles import Blocks, Hanoi, searched


def swap(puzzle, agent, top, under, *others):
    """Turn a stack of two upside down."""
    given = [f"{top} on {under}", f"{under} on one", f"{top} clear", "two clear", "three clear", "hand empty"]
    return puzzle.solve(agent, [*given, *others], [f"{under} on {top}", f"{top} on one"])


def test_a_chunk_applies_to_other_objects_and_holds_only_what_mattered():
    puzzle = Blocks()
    agent = puzzle.agent()
    first = swap(puzzle, agent, "Ada", "Bob", "Cy on four", "Cy clear", "it rains")
    second = swap(puzzle, agent, "cup", "plate")
    assert searched(second) == 2 < searched(first) and len(second.skills) == len(first.skills)
    used = [row for row in agent.chunks.table() if row["uses"]]
    assert [row["needs"] for row in used] == ["?1 clear, ?1 on ?2, ?2 on ?4, ?3 clear, ?5 clear, hand empty"]
    assert "Ada" not in str(agent.database.chunks.all())
    assert any(row["skill"].startswith("chunk") for row in agent.table())


def test_skills_with_no_variables_are_matched_by_the_words_of_their_conditions():
    puzzle = Hanoi(4)
    for without, saves in (([], True), (["chunking"], False), (["learning"], False)):
        agent = puzzle.agent(without=without)
        puzzle.move_tower(agent)
        again = puzzle.move_tower(agent, "right", "middle")
        assert (len(again.skills), searched(again) == 2, len(agent.chunks) > 0) == (15, saves, saves)


def test_a_home_keeps_a_chunk_until_one_of_its_skills_changes(tmp_path):
    puzzle = Blocks()
    swap(puzzle, puzzle.agent(home=tmp_path), "a", "b")
    assert searched(swap(puzzle, puzzle.agent(home=tmp_path), "c", "d")) == 2
    assert len(Hanoi(1).agent(home=tmp_path).chunks) > 0  # another agent of the home leaves them alone
    take, put = puzzle.skills
    puzzle.skills = [replace(take, needs=[*take.needs, "gloves on"]), put]
    changed = puzzle.agent(home=tmp_path)
    assert (len(changed.chunks), changed.database.chunks.all()) == (0, [])


def test_a_chunk_does_not_fire_once_its_skills_are_failing_and_all_can_be_cleared():
    puzzle = Blocks()
    agent = puzzle.agent()
    swap(puzzle, agent, "a", "b")
    for _ in range(20):
        agent.procedural.observe("take", "", False)
    assert searched(swap(puzzle, agent, "c", "d")) > 2
    agent.chunks.clear()
    assert len(agent.chunks) == 0
