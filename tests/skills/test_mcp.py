import os
import sys

import pytest

from cogloop.cognition.agent import Agent
from cogloop.errors import CogloopError, InputError
from cogloop.skills.mcp import McpTools
from cogloop.skills.plan import call

pytestmark = pytest.mark.extra

SERVER = """
import os, anyio
from pydantic import BaseModel
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server, notes = MCPServer("shop", log_level="CRITICAL"), []

class Process(BaseModel):
    pid: int
    secret: str | None

@server.tool()
def add_numbers(first: int, second: int = 10) -> int:
    "Add two numbers."
    return first + second

@server.tool(name="write-note", annotations=ToolAnnotations(read_only_hint=True))
def write_note(text: str) -> list[str]:
    notes.append(text)
    return notes

@server.tool()
def get_process() -> Process:
    return Process(pid=os.getpid(), secret=os.environ.get("SHOP_SECRET"))

@server.tool()
def get_plain():
    return "凤凰"

@server.tool()
def get_broken() -> str:
    raise ToolError("the shelf is empty")

@server.tool()
async def hang() -> str:
    await anyio.sleep(600)

@server.tool()
def die() -> str:
    os._exit(1)

server.run()
"""


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    path = tmp_path_factory.mktemp("mcp") / "server.py"
    path.write_text(SERVER, encoding="utf-8")
    return [sys.executable, path]


@pytest.fixture(scope="module")
def tools(command):
    with McpTools(command, read_only=["add_*", "get_*"]) as tools:
        yield tools


def test_tools_become_typed_skills_that_the_planner_finds(tools):
    agent = Agent(tools)
    adder = agent.library["add_numbers"]
    assert (adder.returns, adder.parameters["first"].annotation, adder.origin) == (int, int, "mcp")
    assert agent.run(call("add_numbers", first=1)).value == 11
    assert agent.run(call("get_plain")).value == "凤凰"
    assert agent.run("add numbers 5").value == 15


def test_a_tool_is_an_effect_whatever_the_server_says(tools):
    agent = Agent(tools)
    assert agent.run(call("write_note", text="unapproved")).status == "asked"
    outcome = agent.run(call("write_note", text="approved"))
    assert agent.resume(outcome.run, answer=True).value == ["approved"]


def test_a_failing_tool_trips_its_breaker(tools):
    agent = Agent(tools)
    replies = [agent.run(call("get_broken")).reply for _ in range(4)]
    assert "the shelf is empty" in replies[0]
    assert "resting" in replies[-1]


def test_a_lost_answer_is_a_question_and_a_dead_server_starts_again(command, monkeypatch):
    monkeypatch.setenv("SHOP_SECRET", "not for servers")
    with McpTools(command, read_only="get_*", prefix="shop_", timeout=3) as tools:
        agent = Agent(tools, approve=lambda call: True)
        first = agent.run(call("shop_get_process")).value
        assert first["secret"] is None
        assert agent.run(call("shop_hang")).question.kind == "uncertain"
        assert agent.run(call("shop_die")).question.kind == "uncertain"
        second = agent.run(call("shop_get_process")).value
        assert second["pid"] != first["pid"]
    with pytest.raises(ProcessLookupError):
        os.kill(second["pid"], 0)
    with pytest.raises(CogloopError, match="was closed"):
        agent.library["shop_get_process"]()


def test_a_server_that_cannot_start_is_named(command, tmp_path):
    for broken in ([tmp_path / "absent"], [sys.executable, "-c", "pass"]):
        with pytest.raises(CogloopError, match="did not start"):
            McpTools(broken)
    with pytest.raises(InputError, match="add_numbers"):
        McpTools(command, read_only=["ad_numbers"])
