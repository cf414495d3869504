import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogloop import InputError
from cogloop.lab.scenarios.format import read_scenario
from cogloop.lab.scenarios.play import bundled, play, read_all

SCENARIOS = read_all([])
SMALL = """\
skills:
  knock: {returns: 1}
turns:
  - goals: [{goal: enter, ways: [knock]}]
    expect: {value: 1}
"""


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_bundled_scenario_passes(name):
    assert play(name, SCENARIOS[name], seeds=1).problems == []


@pytest.mark.parametrize(
    ("mechanism", "name"),
    [("learning", "the-reliable-supplier"), ("replanning", "a-closed-road"), ("memory", "a-similar-episode")],
)
def test_a_scenario_fails_without_the_mechanism_that_it_is_about(mechanism, name):
    assert not play(name, SCENARIOS[name], seeds=1, without=[mechanism]).passed


def test_a_failure_exits_with_1_and_compare_shows_the_regression(cogloop, tmp_path):
    road = bundled() / "backtracking" / "a-closed-road.yaml"
    good, bad = cogloop("run", road, "--json"), cogloop("run", road, "--json", "--without", "replanning")
    assert (good.returncode, bad.returncode) == (0, 1)
    assert json.loads(good.stdout)["skills"] == ["load_van", "cross_bridge", "take_ferry"]
    (tmp_path / "a.json").write_text(good.stdout)
    (tmp_path / "b.json").write_text(bad.stdout, "utf-16")
    assert "1 regressed" in cogloop("compare", tmp_path / "a.json", tmp_path / "b.json").stdout
    assert "line 1" in cogloop("compare", tmp_path / "a.json", road).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("returns", "retruns", "line 2, field skills.knock.retruns: there is no such field"),
        ("[knock]", "[ring]", "line 4, field turns.0.goals.0.ways.0: there is no skill 'ring'"),
        ("returns: 1", "fails: 2", "line 2, field skills.knock.fails"),
        ("returns: 1", "type: Door", "line 2, field skills.knock.type: there is no type"),
        ("{value: 1}", "{value: 1", "line 6"),
        ("    expect: {value: 1}\n", "", "could not fail"),
        ("\nturns:", "\nskills: {}\nturns:", "line 3: skills is given twice"),
        ("returns: 1", "returns: !!python/name:os.system", "line 2"),
        (SMALL, "", "empty"),
    ],
)
def test_a_broken_scenario_is_named_with_its_line_and_field(cogloop, tmp_path, old, new, message):
    (tmp_path / "door.yaml").write_text(SMALL.replace(old, new))
    result = cogloop("run", tmp_path / "door.yaml")
    assert result.returncode == 2
    assert "door.yaml" in result.stderr
    assert message in result.stderr


@given(
    st.sampled_from(sorted(bundled().glob("[!ow]*/*.yaml"))),
    st.integers(0, 900),
    st.integers(0, 9),
    st.text("{}[]:,-*&$ \n01a", max_size=4),
)
def test_a_mangled_scenario_is_played_or_refused(tmp_path, source, at, cut, insert):
    text = source.read_text("utf-8").replace("seeds: 200", "")
    at %= len(text)
    (tmp_path / "s.yaml").write_text(text[:at] + insert + text[at + cut :], "utf-8")
    try:
        assert play("s", read_scenario(tmp_path / "s.yaml"), seeds=1).seeds == 1
    except InputError as error:
        assert "\n" not in str(error)


def test_a_bare_no_is_a_word_and_a_local_date_is_refused(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(SMALL + "  - say: no\nworld: {opens: 12:30}\nnow: 2026-03-12T09:10")
    scenario = read_scenario(file)
    assert (scenario.turns[1].say, scenario.world, scenario.now.hour) == ("no", {"opens": "12:30"}, 9)
    file.write_text(SMALL + "now: 12/03/2026")
    with pytest.raises(InputError, match="line 6, field now: write a time like"):
        read_scenario(file)


def test_a_search_minds_what_skills_remove_and_the_variables_that_they_set(tmp_path):
    (tmp_path / "match.yaml").write_text(
        """
world: {window: shut}
skills:
  air_room: {gives: aired, sets: {window: open}}
  light_stove: {needs: match, gives: stove lit, removes: match}
  light_candle: {needs: match, gives: candle lit, removes: match, when: {window: shut}}
  pass_flame: {needs: candle lit, gives: stove lit, cost: 2}
turns:
  - goals: [{goal: settle in, conditions: [aired, stove lit, candle lit], given: match}]
    expect: {skills: [light_candle, air_room, pass_flame], path: search}
"""
    )
    assert play("match", read_scenario(tmp_path / "match.yaml"), seeds=1).problems == []
