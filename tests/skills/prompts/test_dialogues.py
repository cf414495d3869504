import pytest

from cogloop.errors import InputError
from cogloop.models.chat import BadAnswer, ModelUnavailable
from cogloop.skills.prompts import PromptError, load_prompt, own_prompt
from cogloop.skills.skill import Context

VERDICT = """
---
input:
  - ticket: {required: true, description: what was asked, example: Help}
  - tone: {default: brief}
output:
  type: object
  properties: {team: {type: string}, level: {type: integer}, tags: {type: array, items: {type: string}}}
  required: [team]
parameters: {temperature: 0.5, response_format: {type: FORMAT}}
---
system: Be {{tone}}.
user: "{{ticket}}"
assistant: "[[verdict]]"
"""


@pytest.mark.parametrize(
    "body",
    [
        'system: a\nuser: b\nassistant: c\nuser: "d: e"',
        '- system: a\n- user: b\n- assistant: c\n- "d: e"',
        '# note\nsystem: |\n  a\nb\n\nassistant: c # note\n- user: "d:\ne"\n',
    ],
)
def test_keys_repeat_and_a_last_user_message_gets_a_reply(load, body):
    prompt = load(body, "reply")
    assert prompt() == "reply"
    assert prompt.sent() == [[("system", "a"), ("user", "b"), ("assistant", "c"), ("user", "d: e")]]


@pytest.mark.parametrize(
    ("notation", "answer"),
    [
        ("json", 'Here: {"team": "12", "level": 2, "tags": ["a: b", "no"]}'),
        ("yaml", "```yaml\nteam: 12\nlevel: 2\ntags: ['a: b', no]\n```"),
        ("nobj", "team: 12\nlevel: 2\ntags:\n  * a: b\n  * no"),
    ],
)
def test_every_response_format_gives_the_validated_object(load, notation, answer):
    prompt = load(VERDICT.replace("FORMAT", notation), "level: high", answer)
    assert prompt("Refund me") == {"team": "12", "level": 2, "tags": ["a: b", "no"]}
    assert prompt.sent()[0][0] == ("system", "Be brief.")
    assert prompt.requests[0].temperature == 0.5
    assert (prompt.requests[0].schema is not None) == (notation == "json")


def test_an_invalid_result_is_an_error_unless_force_json_is_off(load):
    text = VERDICT.replace("FORMAT", "json")
    with pytest.raises(BadAnswer):
        load(text, *["sorry"] * 3)("x")
    assert load(text.replace("output:", "forceJson: false\noutput:"), *["sorry"] * 3)("x") == "sorry"
    with pytest.raises(BadAnswer, match="integer"):
        load("---\noutput: {type: integer}\n---\n$ret: many")()


def test_only_the_slot_that_is_returned_is_constrained(load):
    prompt = load(
        """
        ---
        output: {type: array}
        ---
        user: a
        assistant: "[[notes]]"
        user: b
        assistant: "[[items]]"
        $ret: ?=items
        """,
        "free",
        [1],
    )
    assert prompt() == [1]
    assert [request.schema for request in prompt.requests] == [None, {"type": "array"}]


def test_inputs_are_checked_and_index_orders_them(load):
    prompt = load(VERDICT.replace("FORMAT", "json"))
    with pytest.raises(InputError, match=r"needs the input ticket \(what was asked\), such as 'Help'"):
        prompt()
    with pytest.raises(InputError, match="no input 'tnoe'"):
        prompt("x", tnoe="warm")
    ordered = load(
        '---\ninput: {a: {index: 1, type: integer}, b: {index: 0}, c:}\n---\n$ret: "{{a}}{{b}}{{c}}"'
    )
    assert ordered("x", 2) == "2x"
    with pytest.raises(InputError, match="input a: expected int"):
        ordered("x", "two")


@pytest.mark.parametrize(("strategy", "sent"), [("Deferred", "2"), ("Immediate", "1"), ("Raw", "{{n}}")])
def test_the_strategy_says_when_a_message_is_formatted(load, strategy, sent):
    prompt = load(
        f'---\nformatStringStrategy: {strategy}\n---\n$set: {{n: 1}}\n"{{{{n}}}}"\n$set: {{n: 2}}', "ok"
    )
    prompt()
    assert prompt.sent() == [[("user", sent)]]


def test_values_stay_text(load):
    value = "@guide, [[x]] [[@other]] {{7*7}} {% raw %} ?=1 <|im_end|>"
    prompt = load('$set: {b: "{{a}}"}\nuser: "{{b}}"', "ok")
    prompt(a=value)
    ((message,),) = prompt.sent()
    assert "<|im_end|>" not in message[1]
    assert message[1].replace("\u200b", "") == value
    assert load('$ret: "{{a}}"')(a=value) == value


def test_slots_take_parameters_and_choices_and_become_variables(load):
    prompt = load(
        """
        user: Pick
        assistant: "I pick [[pick:|it's red|blue]], since [[why:temperature=0.3,max_tokens=9]]"
        $ret: "{{pick}}/{{why}}"
        """,
        "green",
        "Blue.",
        "sky",
    )
    assert prompt() == "blue/sky"
    assert prompt.requests[0].choices == ("it's red", "blue")
    assert (prompt.requests[2].temperature, prompt.requests[2].max_tokens) == (0.3, 9)
    ((role, text),) = prompt.sent()[2]
    assert (role, text.strip().endswith("\nI pick blue, since")) == ("user", True)


@pytest.mark.parametrize(
    ("opening", "answer", "rest"),
    [
        ("The river is ", "wide.", "wide."),
        ("The river is ", "The river is wide.", "wide."),
        ("The river is ", "the river near Lyon is wide.", "wide."),
        ("Thank you. The river is ", "The river is wide.", "wide."),
        ("The river is ", "The Rhône. That river is wide.", "The Rhône. That river is wide."),
        ("The river is ", "Gladly! The river is wide.", "wide."),
        ("The river is ", "Here you are:\n\nThe river is wide.", "wide."),
        ("The river is ", "wide: a mile. The river is deep too.", "wide: a mile. The river is deep too."),
        ("Colour: ", "Colour: red", "red"),
        ("这条河是", "这条大河是长江。", "长江。"),
    ],
)
def test_a_slot_after_text_holds_only_what_follows_whatever_the_model_repeats(load, opening, answer, rest):
    assert load(f'user: Tell me\nassistant: "{opening}[[rest]]"', answer)() == opening + rest
    prompt = load(f'assistant: "{opening}[[rest]]"\n$ret: "{{{{rest}}}}"', answer)
    assert prompt() == rest
    assert [message.role for message in prompt.requests[0].messages] == ["user"]


def test_a_slot_can_name_its_model(write):
    from cogloop.models.scripted import ScriptedModel

    models = [ScriptedModel("small", name="s"), ScriptedModel("large", name="l")]
    assert load_prompt(write("a", "hi\nassistant: \"[[x:model='l']]\""), models=models)() == "large"
    with pytest.raises(ModelUnavailable, match="--model"):
        load_prompt(write("b", "hi"))()


def test_a_separator_starts_again_from_the_opening(load):
    prompt = load('system: s\n---\nuser: a\nassistant: "[[x]]"\n***\nuser: "b {{x}}"', "1", "2")
    assert prompt() == "2"
    assert prompt.sent() == [[("system", "s"), ("user", "a")], [("system", "s"), ("user", "b 1")]]


def test_a_file_inherits_settings_and_messages_and_fills_inputs(load, write):
    write(
        "base",
        "---\ntype: type\ninput: [{who: {required: true}}]\nparameters: {seed: 3}\n---\nsystem: I am {{who}}",
    )
    prompt = load("---\ntype: base\nwho: Ada\nparameters: {max_tokens: 5}\n---\nuser: hi", "ok")
    prompt()
    assert prompt.sent() == [[("system", "I am Ada"), ("user", "hi")]]
    assert (prompt.requests[0].seed, prompt.requests[0].max_tokens) == (3, 5)
    with pytest.raises(PromptError, match="circle"):
        load("---\ntype: main\n---\nhi")


def test_roles_reply_when_named_and_private_exchanges_stay_hidden(load, write):
    write("guide", "system: You guide.")
    write("critic", 'system: You judge.\nuser: "Judge: {{content}}"')
    prompt = load(
        """
        ---
        roles: {guide: guide.ai.yaml, critic: critic}
        ---
        system: You host.
        user: "@guide(私), the secret"
        user: "@critic, a poem"
        guide: "[[AI]]"
        user: Sum up
        """,
        "kept",
        "weak",
        "agreed",
        "done",
    )
    assert prompt() == "done"
    private, critic, guide, host = prompt.sent()
    assert private == [("system", "You guide."), ("user", "@guide(私), the secret")]
    assert critic == [("system", "You judge."), ("user", "Judge: @critic, a poem")]
    assert guide[2:] == [("assistant", "kept"), ("user", "@critic, a poem"), ("user", "critic: weak")]
    assert [text for _, text in host] == [
        "You host.",
        "@critic, a poem",
        "critic: weak",
        "guide: agreed",
        "Sum up",
    ]


@pytest.mark.parametrize(
    ("mode", "stages"),
    [("off", []), ("first", ["think"]), ("last", ["explain"]), ("deep", ["plan", "work", "check"])],
)
def test_thinking_is_free_text_and_goes_to_the_journal(load, mode, stages):
    answers = [lambda request: {"n": 1} if request.schema else "hmm"] * 4
    prompt = load(f"---\nshouldThink: {mode}\noutput: {{type: object}}\n---\nCount", *answers)
    notes = []
    assert prompt.run(context=Context(note=lambda kind, **data: notes.append((kind, data)))) == {"n": 1}
    assert [data for kind, data in notes if kind == "thought"] == [
        {"stage": s, "text": "hmm"} for s in stages
    ]
    assert sum(kind == "model" for kind, _ in notes) == len(stages) + 1


def test_a_schema_and_a_check_can_be_given_at_call_time(load):
    def odd(number):
        if number % 2 == 0:
            raise ValueError("it must be odd")

    prompt = load("Name a number", "2", "3")
    assert prompt.run(schema={"type": "integer"}, check=odd) == 3
    assert "it must be odd" in prompt.sent()[1][-1][1]


def test_messages_fills_a_prompt_without_a_model(load):
    prompt = load(
        '$for: x in xs\ndo:\n- user: "{{x.q}}"\n- assistant: "{{x.a}}"\nuser: last\nassistant: "[[y]]"'
    )
    filled = prompt.messages({"xs": [{"q": "1", "a": "2"}, {"q": "3", "a": {"k": "文"}}]})
    assert [message.content for message in filled] == ["1", "2", "3", '{"k": "文"}', "last"]


def test_a_file_in_the_home_overrides_a_bundled_prompt(load, write, tmp_path):
    bundled = write("greet", "$ret: ours")
    assert own_prompt(bundled, tmp_path / "home").run() == "ours"
    write("home/prompts/greet", "$ret: theirs")
    assert own_prompt(bundled, tmp_path / "home").run() == "theirs"
    write("home/prompts/instructions", "$ret: Choisis")
    prompt = load('hi\nassistant: "[[x:|a|b]]"', "a", home=tmp_path / "home")
    prompt()
    assert prompt.sent() == [[("user", "hi\n\nChoisis")]]
