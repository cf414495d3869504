"""An agent whose scripted model pays 40, and then says what it was told."""

from cogloop import Agent, ScriptedModel, ToolCall, skill


@skill(effect=True)
def pay(cents: int) -> int:
    return cents


def answer(request):
    last = request.messages[-1]
    if last.role == "tool":
        return f"I have paid {last.content.split()[0]} cents."
    return {"n": len(request.messages)} if "count" in last.content else ToolCall("", "pay", {"cents": 40})


def agent(home):
    return Agent([pay], home=home, models=[ScriptedModel(otherwise=answer, native_tools=True)])
