import pytest

from cogloop.models.chat import Message, ModelUnavailable, ToolCall
from cogloop.models.templates import ChatTemplate

TURNS = "{% for m in messages %}[{{ m.role }}: {{ m.content }}]{% endfor %}"
TOOLS = '{% if NAME %}{{ NAME | tojson }} Write <tool_call>{"name": …, "arguments": …}{% endif %}'
CALLS = "{% for m in messages %}{% for c in m.tool_calls %}{{ c.function.name }}{{ c.function.arguments | tojson }}"
CALLS += "{% endfor %}{% endfor %}"
CALLED = [
    Message("user", "a"),
    Message("assistant", "", (ToolCall("1", "stock", '{"part": "螺栓"}'),)),
    Message("tool", "4", call_id="1"),
]


def render(source, messages):
    return ChatTemplate("m", source).render(messages, (), think=False)


@pytest.mark.parametrize(
    ("source", "takes"),
    [
        (TOOLS.replace("NAME", "tools") + TURNS, True),
        (TOOLS.replace("NAME", "xml_tools") + TURNS, True),
        ("{{ tools }} Write [TOOL_CALLS]" + TURNS, False),
        (TURNS, False),
        (None, False),
    ],
)
def test_a_model_takes_tools_if_its_template_asks_for_calls_that_can_be_read(source, takes):
    assert ChatTemplate("m", source).takes_tools is takes


@pytest.mark.parametrize(
    "source",
    [
        "{% if messages[0].role == 'system' %}{{ raise_exception('no system') }}{% endif %}" + TURNS,
        TURNS.replace("in messages", "in messages if m.role != 'system'"),
    ],
    ids=["refuses it", "drops it"],
)
def test_instructions_reach_a_model_whose_template_has_no_system_role(source):
    assert render(source, [Message("system", "Be brief."), Message("user", "a")]) == "[user: Be brief.\n\na]"


def test_a_model_sees_its_own_calls_once_whether_or_not_its_template_shows_them():
    assert render(CALLS + TURNS, CALLED) == 'stock{"part": "螺栓"}[user: a][assistant: ][tool: 4]'
    written = '<tool_call>\n{"name": "stock", "arguments": {"part": "螺栓"}}\n</tool_call>'
    assert (
        render(TURNS, CALLED)
        == f"[user: a][assistant: {written}][tool: <tool_response>\n4\n</tool_response>]"
    )


def test_thinking_is_switched_through_the_template():
    template = ChatTemplate("m", "{% generation %}{{ enable_thinking }}{% endgeneration %}")
    assert template.can_think
    assert [template.render(CALLED[:1], (), think) for think in (True, False)] == ["True", "False"]
    always = ChatTemplate("m", "<think>")
    assert [always.render(CALLED[:1], (), think) for think in (True, False)] == [
        "<think>",
        "<think>\n</think>\n\n",
    ]


@pytest.mark.parametrize("source", ["{% if", "{{ messages.__class__.__mro__ }}"])
def test_a_broken_template_is_named(source):
    with pytest.raises(ModelUnavailable, match="chat template of m failed"):
        render(source, CALLED[:1])
