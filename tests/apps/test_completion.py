import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from cogloop.apps.completion import LineCompleter

NAMES = ["Nadia Farouk", "Samuel Ito", "Samuel Berg", "孙晓梅", "Eve\x1b[2J"]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("/u", ["/undo"]),
        ("email nad", ["email Nadia Farouk"]),
        ("email Far", ["email Nadia Farouk"]),
        ("ask Sam", ["ask Samuel Ito", "ask Samuel Berg"]),
        ("ask Samuel B", ["ask Samuel Berg"]),
        ("发给孙", ["发给孙晓梅"]),
        ("发给Nad", ["发给Nadia Farouk"]),
        ("a monad", []),
    ],
)
def test_tab_completes_commands_and_names(typed, lines):
    found = LineCompleter(["/undo", "/why"], lambda: NAMES).get_completions(Document(typed), CompleteEvent())
    assert [typed[: len(typed) + each.start_position] + each.text for each in found] == lines


def test_a_senders_name_brings_no_control_characters_into_the_line():
    (found,) = LineCompleter([], lambda: NAMES).get_completions(Document("Ev"), CompleteEvent())
    assert "\x1b" not in found.text
