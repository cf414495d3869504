import asyncio
import sys
from pathlib import Path

import pytest

from cogloop.cognition.agent import Agent

pytestmark = pytest.mark.extra

ROOT = Path(__file__).parents[2]
SERVER = """
import sys
from cogloop.apps.mcp_server import mcp_server
from cogloop.cognition.agent import Agent
from cogloop.skills.signals import Unclear
from cogloop.skills.skill import skill

@skill(effect=True)
def refund(order: int) -> str:
    "Refund an order."
    print("a stray line must not break the protocol")
    return f"refunded {order}"

@skill
def forecast(city: str = "") -> str:
    "Forecast the weather."
    if not city:
        raise Unclear("Where?", "city", ["Oslo", "Lima"])
    return f"rain in {city}"

mcp_server(Agent([refund, forecast], home=sys.argv[1])).run()
"""


def host(arguments, visit, **options):
    from mcp import Client, StdioServerParameters

    async def main():
        environment = {"COGLOOP_EMBEDDINGS": "none", "PYTHONPATH": str(ROOT)}
        server = StdioServerParameters(
            command=sys.executable, args=list(map(str, arguments)), env=environment
        )
        async with Client(server, **options) as client:

            async def use(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            await visit(use)

    asyncio.run(main())


def test_the_command_offers_memory(tmp_path):
    async def visit(use):
        kept = await use("remember", text="凤凰项目 keeps its spare key under the fern")
        assert (await use("recall", query="凤凰"))["results"][0]["id"] == kept["id"]
        assert "greater than or equal to 1" in await use("recall", query="key", k=0)
        assert "no run" in await use("answer", run="absent", answer="yes")

    host(["-m", "cogloop", "mcp", "--home", tmp_path], visit)


def test_the_host_can_answer_a_question_but_cannot_approve(tmp_path):
    runs = []

    async def visit(use):
        asked = await use("ask", request="forecast the weather")
        assert "rain in Lima" in (await use("answer", run=asked["run"], answer="Lima"))["reply"]
        runs.append(run := (await use("ask", request="refund order 7"))["run"])
        assert "Only the user" in await use("answer", run=run, answer="yes")
        assert (await use("ask", request="yes"))["effects"] == []
        assert "runs resume" in await use("confirm", run=run)

    host(["-c", SERVER, tmp_path], visit)
    outcome = Agent(home=tmp_path).outcome(runs[0])
    assert (outcome.status, outcome.effects) == ("asked", [])


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_user_decides_in_a_form(tmp_path, mode):
    from mcp.types import ElicitResult

    shown = []
    replies = [("cancel", None), ("accept", {"yes": True}), ("accept", {"yes": False}), ("decline", None)]

    async def user(context, form):
        shown.append(form.message)
        action, content = replies.pop(0)
        return ElicitResult(action=action, content=content)

    async def visit(use):
        run = (await use("ask", request="refund order 7"))["run"]
        assert (await use("confirm", run=run))["status"] == "asked"
        assert len((await use("confirm", run=run))["effects"]) == 1
        assert "not waiting" in await use("confirm", run=run)
        for _ in range(2):
            refused = await use("confirm", run=(await use("ask", request="refund order 8"))["run"])
            assert (refused["status"], refused["effects"]) == ("declined", [])

    host(["-c", SERVER, tmp_path], visit, elicitation_callback=user, mode=mode)
    assert "order=7" in shown[0]


def test_with_a_workspace_it_is_the_office_assistant_and_sends_nothing_unapproved(tmp_path):
    async def visit(use):
        request = "email kim@other.example saying the order is ready"
        asked = await use("ask", request=request)
        assert (asked["status"], asked["effects"]) == ("asked", [])
        assert "kim@other.example" in asked["reply"]
        assert not list(tmp_path.rglob("*.eml"))
        assert (await use("confirm", run=asked["run"]))["effects"][0]["to"] == ["kim@other.example"]

    async def user(context, form):
        from mcp.types import ElicitResult

        return ElicitResult(action="accept", content={"yes": True})

    arguments = ["-m", "cogloop", "mcp", "--home", tmp_path, "--workspace", ROOT / "scenarios" / "workspace"]
    host(arguments, visit, elicitation_callback=user)


def test_the_command_serves_your_own_agent_and_yes_approves(tmp_path):
    (tmp_path / "shop.py").write_text(
        SERVER.rpartition("mcp_server(")[0]
        + "print('loading')\nagent = lambda home: Agent([refund], home=home)"
    )

    async def visit(use):
        done = await use("ask", request="refund order 7")
        assert (done["status"], len(done["effects"])) == ("done", 1)

    host(["-m", "cogloop", "mcp", "--agent", f"{tmp_path}/shop.py:agent", "--home", tmp_path, "--yes"], visit)
