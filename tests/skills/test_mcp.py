import json
import os
import sys

import pytest

from cogloop.cognition.agent import Agent
from cogloop.cognition.goals import Goal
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


# Speaks the protocol by hand, in forms that the specification allows and the SDK's server never uses.
RAW_SERVER = """
import json, sys

log, declared = open(sys.argv[1], "a", buffering=1), json.loads(sys.argv[2])
for request in map(json.loads, sys.stdin):
    asked, answer = request.get("params") or {}, None
    if request["method"] == "initialize":
        about = {"name": "raw", "version": "0"}
        answer = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about}
    elif request["method"] == "tools/list":
        answer = declared["pages"].get(asked.get("cursor", "first"))
    elif request["method"] == "tools/call":
        print(json.dumps(asked["arguments"]), file=log)
        answer = {"content": [], **declared["results"].get(asked["name"], {})}
    if "id" in request:
        outcome = {"result": answer} if answer else {"error": {"code": -32601, "message": "unknown"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome}), flush=True)
"""
LINK = {"type": "resource_link", "uri": "file:///maps/lyon.png", "name": "Lyon"}
MOVE = {
    "type": "object",
    "properties": {
        "from": {"$ref": "#/$defs/Shelf"},
        "serial": {"type": "number", "minimum": 1, "description": "On the label"},
    },
    "required": ["from"],
    "$defs": {"Shelf": {"enum": ["top", "low"]}},
}


def declare(name, **fields):
    return {"name": name, "inputSchema": {"type": "object"}, **fields}


def raw_tools(folder, pages, results=None):
    declared = json.dumps({"pages": pages, "results": results or {}})
    return McpTools([sys.executable, "-c", RAW_SERVER, folder / "calls", declared], read_only="get_*")


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    folder = tmp_path_factory.mktemp("raw")
    ticket = {"type": "object", "properties": {"ticket": {"type": "string"}}}
    listed = [declare("book", outputSchema=ticket), declare("crash"), declare("move", inputSchema=MOVE)]
    pages = {
        "first": {"tools": listed, "nextCursor": ""},
        "": {"tools": [declare("get_map"), declare("get_level")]},
    }
    results = {
        "book": {"structuredContent": {"ticket": 5}},
        "crash": {"isError": True, "content": [{"type": "text", "text": "connection reset"}]},
        "get_map": {"content": [LINK]},
        "get_level": {"content": [LINK], "structuredContent": {"metres": 3}},
    }
    with raw_tools(folder, pages, results) as tools:
        yield Agent(tools, approve=lambda call: True), folder / "calls"


def test_links_and_structured_content_are_kept(raw):
    agent, _ = raw
    assert agent.run(call("get_map")).value == "[Lyon](file:///maps/lyon.png)"
    assert agent.run(call("get_level")).value == {"metres": 3, "resource_links": [LINK["uri"]]}


@pytest.mark.parametrize("tool", ["book", "crash"])
def test_an_effect_that_ran_and_went_wrong_is_not_done_another_way(raw, tool):
    agent, calls = raw
    before = calls.read_text()
    outcome = agent.run(Goal("travel", ways=[call(tool), call("move", from_="top")]))
    assert outcome.question.kind == "uncertain"
    assert calls.read_text() == before + "{}\n"


def test_arguments_are_held_to_the_whole_schema_and_arrive_unchanged(raw):
    agent, calls = raw
    move = agent.library["move"]
    assert move.input_schema["properties"] == {
        "from_": {"$ref": "#/$defs/Shelf"},
        "serial": MOVE["properties"]["serial"],
    }
    assert (move.input_schema["required"], move.input_schema["$defs"]) == (["from_"], MOVE["$defs"])
    with pytest.raises(TypeError, match="less than the minimum"):
        move.parameters["serial"].check(0)
    with pytest.raises(TypeError, match="top"):
        move.parameters["from_"].check("middle")
    assert agent.run(call("move", from_="low", serial=2**63 - 1)).status == "done"
    assert json.loads(calls.read_text().splitlines()[-1]) == {"from": "low", "serial": 2**63 - 1}


@pytest.mark.parametrize("again", [True, False], ids=["repeats the page", "refuses the cursor"])
def test_an_empty_cursor_that_means_no_more_ends_the_list(tmp_path, again):
    page = {"tools": [declare("get_map")], "nextCursor": ""}
    with raw_tools(tmp_path, {"first": page, "": page if again else None}) as tools:
        assert [tool.name for tool in tools] == ["get_map"]
