"""The tags and fields of cogloop's own stored classes are part of the storage format.

`tags.txt` lists them. A class that is renamed keeps its tag with `@register(tag=...)`, and a field that is
added needs a default. Any other change needs a migration, and only then a change to the list.
"""

import json
from importlib import import_module
from pathlib import Path

import pytest

from cogloop import Agent
from cogloop.skills.plan import Call, Value, call
from cogloop.store.codec import dumps, loads, lost_type
from cogloop.store.codec.records import defaults_of
from cogloop.store.codec.shapes import field_types
from cogloop.store.codec.tags import ClassTag, classes_for

PINNED = dict(line.split(":") for line in Path(__file__).with_name("tags.txt").read_text().splitlines())


def test_each_released_tag_names_a_class_that_takes_the_fields_stored_under_it():
    for module in ("cogloop.cognition.agent", "cogloop.apps.runs.reading", "cogloop.skills.councils.votes"):
        import_module(module)
    for tag, names in PINNED.items():
        stored = set(names.split())
        kinds = [kind for kind in classes_for(ClassTag(tag), False) if stored <= field_types(kind).keys()]
        assert len(kinds) == 1, f"{tag} names {kinds}"
        defaults_of(kinds[0], field_types(kinds[0]).keys() - stored)


def test_a_stored_plan_names_no_module():
    assert dumps(Call("pay", {"sum": Value(1)})) == (
        '{"$":"Call","skill":"pay","arguments":{"sum":{"$":"Value","value":1}},"expect":null}'
    )


@pytest.mark.parametrize("tag", ["Call", "cogloop.skills.plan:Call"])
def test_a_field_that_a_release_added_takes_its_default_and_one_that_it_lacks_is_a_gap(tag):
    assert loads(f'{{"$":"{tag}","skill":"pay"}}') == Call("pay")
    assert lost_type(loads(f'{{"$":"{tag}","skill":"pay","retries":1}}')) == "Call"
    assert lost_type(loads(f'{{"$":"{tag}"}}')) == "Call"


def test_a_habit_exported_with_the_tags_of_format_1_is_imported_and_used():
    def weigh(crate: int) -> int:
        return crate * 10

    teacher, learner = Agent([weigh]), Agent([weigh])
    teacher.teach("how heavy is box 5", call("weigh", crate=5))
    text = json.dumps(list(teacher.habits.export()))
    for tag, old in {
        "Call": "cogloop.skills.plan:Call",
        "Blank": "cogloop.cognition.habits.wording:Blank",
        "Wording": "cogloop.cognition.habits.wording:Wording",
        "WordingSlot": "cogloop.cognition.habits.wording:Slot",
    }.items():
        assert f'"$": "{tag}"' in text
        text = text.replace(f'"$": "{tag}"', f'"$": "{old}"')
    assert learner.habits.import_records(json.loads(text)) == 1
    assert learner.run("how heavy is box 7").value == 70
