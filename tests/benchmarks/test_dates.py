import json

import pytest

from benchmarks import dates
from cogloop.errors import InputError


def spec(text, kind, *values):
    result = {
        "TypeName": f"datetimeV2.{kind}",
        "Resolution": {"values": [{"type": kind, **v} for v in values]},
    }
    return {"Input": text, "Context": {"ReferenceDateTime": "2026-03-12T09:00:00"}, "Results": [result]}


def test_one_answer_must_equal_a_listed_resolution(tmp_path):
    english = [
        spec("see you Friday", "date", {"value": "2026-03-06"}, {"value": "2026-03-13"}),
        spec("May 4 to May 6", "daterange", {"start": "2026-05-04", "end": "2026-05-06"}),
        spec("it takes 2 hours", "duration", {"value": "7200"}),
        spec("next week", "date", {"value": "2026-03-16"}),
        spec("at 3pm", "time", {"value": "03:00:00"}),
        spec("every day", "set", {"value": "not resolved"}),
    ]
    (tmp_path / "english.json").write_text(json.dumps(english))
    (tmp_path / "chinese.json").write_text(json.dumps([spec("明天", "date", {"value": "2026-03-13"})]))
    figures = dates.measure(tmp_path, show_failures=True, no_peer=True)
    assert (figures["english"]["cases"], figures["chinese"]["cogloop"]) == (5, 1)
    assert [failure["text"] for failure in figures["failures"]] == ["next week", "at 3pm"]


def test_a_broken_file_is_named(tmp_path):
    (tmp_path / "english.json").write_text("[{}]")
    with pytest.raises(InputError, match=r"english\.json"):
        dates.measure(tmp_path)


@pytest.mark.extra
def test_the_peer_is_also_scored_at_its_best(tmp_path):
    english = [
        spec("due on 4 May 2026", "date", {"value": "2026-05-04"}),
        spec("due in May 2026", "daterange", {"start": "2026-05-01", "end": "2026-06-01"}),
    ]
    (tmp_path / "english.json").write_text(json.dumps(english))
    (tmp_path / "chinese.json").write_text(json.dumps([spec("明天", "date", {"value": "2026-03-13"})]))
    figures = dates.measure(tmp_path)["english"]
    assert [figures[f"dateparser{how}"] for how in ("", "_on_points", "_at_best")] == [0.5, 1, 1]
