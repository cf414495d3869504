import pytest

from cogloop.errors import CogloopError
from cogloop.models.scripted import ScriptedModel
from cogloop.skills.prompts import load_prompt
from cogloop.skills.signals import Declined
from cogloop.skills.skill import skill

DONE = {"tool": "none"}


@skill
def stock(item: str) -> int:
    """How many are left."""
    return {"nails": 7}[item]


@pytest.fixture
def order():
    @skill(effect=True)
    def order(item: str) -> str:
        """Buy more."""
        ordered.append(item)
        return "ordered"

    ordered = order.body.ordered = []
    return order


def use(tool, item):
    return {"tool": tool, "arguments": {"item": item}}


def test_the_model_calls_a_tool_and_hears_its_result_or_failure(load):
    answers = use("stock", 3), use("stock", "glue"), use("stock", "nails"), DONE, "Seven."
    prompt = load("---\ntools: [stock]\n---\nHow many nails?", *answers, skills=[stock])
    assert prompt() == "Seven."
    final = [text for _, text in prompt.sent()[-1]]
    assert "KeyError" in final[2]
    assert final[4].endswith("7")


def test_a_model_that_repeats_itself_or_never_stops_is_made_to_answer(load):
    text = "---\ntools: [stock]\n---\nGo"
    assert load(text, use("stock", "nails"), use("stock", "nails"), "7", skills=[stock])() == "7"
    assert load(text, *(use("stock", str(n)) for n in range(8)), "none left", skills=[stock])() == "none left"


@pytest.mark.parametrize("approve", [None, lambda call: None, lambda call: False, lambda call: "no"])
@pytest.mark.parametrize(
    "text", ["---\ntools: [order]\n---\nBuy", "\"[[@order('nails')]]\"", "$echo: nails\n-> order", "-> inner"]
)
def test_an_effect_never_runs_without_a_yes(load, write, order, text, approve):
    write("inner", "-> order(item='nails')")
    prompt = load(text, use("order", "nails"), skills=[order], approve=approve)
    assert prompt.as_skill().effect
    with pytest.raises(Declined, match="not approved"):
        prompt()
    assert order.body.ordered == []


def test_an_imported_effect_needs_approval_even_when_called_as_a_function(load, write):
    write(
        "shop.py", "from cogloop.skills.skill import skill\n@skill(effect=True)\ndef buy() -> int: return 1"
    )
    with pytest.raises(Declined):
        load("---\nimport: shop.py\n---\n$buy()")()
    assert load("---\nimport: shop.py\n---\n$buy()", approve=lambda call: True)() == 1


def test_each_effect_is_approved_with_its_arguments_and_never_served_from_the_cache(load, write, order):
    write("inner", "-> order(item='nails')")
    seen = []
    load('assistant: "[[@inner]][[@inner]]"', skills=[order], approve=lambda call: not seen.append(call))()
    assert order.body.ordered == ["nails", "nails"]
    assert [(call.skill, call.arguments) for call in seen] == [("order", {"item": "nails"})] * 2


def test_a_failed_effect_is_not_left_to_the_model(load):
    @skill(effect=True)
    def order(item: str) -> str:
        raise OSError("the shop is shut")

    with pytest.raises(CogloopError, match="the shop is shut"):
        load("---\ntools: order\n---\nBuy", use("order", "x"), skills=[order], approve=lambda call: True)()


@pytest.mark.parametrize("through_skill", [False, True])
def test_permissions_narrow_the_tools_and_nested_calls_never_widen_them(write, order, through_skill):
    model = ScriptedModel(use("order", "nails"), DONE, "ok")
    options = {"models": [model], "approve": lambda call: True}
    inner = write("inner", "---\ntools: [stock, order]\npermissions: {ai: {call: '*'}}\n---\nGo")
    wrapped = load_prompt(inner, skills=[stock, order], **options).as_skill(name="wrapped", timeout=60)
    body = "$echo: x\n-> wrapped" if through_skill else "-> inner(permissions={'ai': {'call': ['*']}})"
    outer = load_prompt(write("outer", body), skills=[stock, order, wrapped], **options)
    assert outer(permissions={"ai": {"call": ["st*"]}}) == "ok"
    assert "stock" in model.requests[0].messages[0].content
    assert "order" not in model.requests[0].messages[0].content
    assert order.body.ordered == []


def test_a_prompt_is_a_typed_skill(load):
    text = "---\ndescription: Count\ninput: [{word: {required: true, type: string}}, {n: 2}]\n"
    made = load(text + "output: {type: integer}\n---\n'{{word}}{{n}}'", "4").as_skill()
    assert (made.name, made.description, made.returns, made.effect) == ("main", "Count", int, False)
    assert [(p.annotation is str, p.required) for p in made.parameters.values()] == [
        (True, True),
        (False, False),
    ]
    assert made(word="four") == 4


def test_a_plain_function_is_a_skill_and_the_policy_may_be_async(load, order):
    def shelf(item: str) -> int:
        return 4

    async def approve(call):
        return call.preview == "order(item='nails')"

    text = "$echo: x\n-> shelf(item='nails') -> $print\n-> order(item='nails')"
    assert load(text, skills=[shelf, order], approve=approve, show=lambda text: None)() == "ordered"
