from string import Formatter

from cogloop.office.answers.cues import cue
from cogloop.office.answers.words import DATA, data


def test_no_cue_matches_an_empty_text():
    names = [name for file in (DATA / "cues").glob("*.yaml") for name in data(f"cues/{file.stem}")]
    assert len(names) == len(set(names)) > 0
    assert [name for name in names if cue(name).search("")] == []


def test_a_translation_asks_for_no_value_that_is_not_given():
    def fields(text):
        return {field for _, field, _, _ in Formatter().parse(text) if field}

    # English dates name the month, and Chinese ones number it.
    extra = {
        key: fields(ways.get("zh", "")) - fields(ways["en"]) - {"month"}
        for key, ways in data("phrases").items()
    }
    assert {key: names for key, names in extra.items() if names} == {}
