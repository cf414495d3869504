"""CPU per model-led step (a tool call and its result), beside Pydantic AI.

Both talk to one scripted server, which runs in another process and is not counted. cogloop commits every step
to its journal on disk, and learns from every run; Pydantic AI stores nothing.
"""

import argparse
import gc
import json
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.harness import main
from cogloop import Agent, skill

STEPS = 8
REPLY = "That was the last shelf."
ROUNDS = 5

Build = Callable[[str, Path, list[int]], Callable[[str], str]]


class ScriptedServer(BaseHTTPRequestHandler):
    """Asks for one shelf after another until it has seen `STEPS` results, and then replies."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    numbers = count(1)

    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        choice: dict[str, Any] = {"message": {"role": "assistant", "content": REPLY}, "finish_reason": "stop"}
        if sum(message["role"] == "tool" for message in asked["messages"]) < STEPS:
            number = next(self.numbers)
            function = {"name": "count_shelf", "arguments": json.dumps({"shelf": number})}
            calls = [{"id": f"call_{number}", "type": "function", "function": function}]
            choice = {"message": {"role": "assistant", "tool_calls": calls}, "finish_reason": "tool_calls"}
        usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
        head = {"id": "1", "object": "chat.completion", "created": 1, "model": "scripted", "usage": usage}
        body = json.dumps({**head, "choices": [{"index": 0, **choice}]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *details: Any) -> None:
        pass


def _serve(port: Any) -> None:
    with ThreadingHTTPServer(("127.0.0.1", 0), ScriptedServer) as server:
        port.put(server.server_port)
        server.serve_forever()


@contextmanager
def scripted_server() -> Iterator[str]:
    context = multiprocessing.get_context("spawn")
    port = context.Queue()
    process = context.Process(target=_serve, args=[port], daemon=True)
    process.start()
    try:
        yield f"http://127.0.0.1:{port.get(timeout=120)}/v1"
    finally:
        process.terminate()
        process.join()


def cogloop(url: str, folder: Path, counted: list[int]) -> Callable[[str], str]:
    @skill
    def count_shelf(shelf: int) -> int:
        """Count the boxes on a shelf."""
        counted.append(shelf)
        return shelf % 40

    with patch.dict(os.environ, OPENAI_BASE_URL=url, OPENAI_API_KEY="none"):
        agent = Agent([count_shelf], models=["openai://scripted"], home=folder)
    return lambda request: agent.run(request).reply


def pydantic_ai(url: str, folder: Path, counted: list[int]) -> Callable[[str], str]:
    from pydantic_ai import Agent as PeerAgent
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    async def count_shelf(shelf: int) -> int:  # async is its cheaper way: a plain function goes to a thread
        """Count the boxes on a shelf."""
        counted.append(shelf)
        return shelf % 40

    model = OpenAIChatModel("scripted", provider=OpenAIProvider(base_url=url, api_key="none"))
    agent = PeerAgent(model, tools=[count_shelf])
    return lambda request: str(agent.run_sync(request).output)


def per_step(build: Build, url: str, runs: int) -> float:
    """Microseconds of CPU. The first run, which imports and connects, is left out."""
    counted: list[int] = []
    with tempfile.TemporaryDirectory() as folder:
        ask = build(url, Path(folder), counted)
        replies = {ask("Is anything missing in the yard?")}
        gc.collect()  # so that none pays for another's garbage
        start = time.process_time()
        replies |= {ask(f"Is anything missing in hall {hall}?") for hall in range(runs)}
        spent = time.process_time() - start
    if replies != {REPLY} or len(set(counted)) != (runs + 1) * STEPS:
        raise RuntimeError(f"{build.__name__} did not take every step from the model: {sorted(replies)}.")
    return spent / (runs * STEPS) * 1e6


def measure(runs: int) -> dict[str, Any]:
    builds = (cogloop, pydantic_ai)
    with scripted_server() as url:
        rounds = [[per_step(build, url, runs) for build in builds] for _ in range(ROUNDS)]
    cpu = [min(times) for times in zip(*rounds, strict=True)]
    rows = [{"system": build.__name__, "cpu_us": spent} for build, spent in zip(builds, cpu, strict=True)]
    return {"per_step": rows, "cpu_ratio": cpu[0] / cpu[1]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20, help=f"requests in a round, each of {STEPS} steps")
    main(measure, parser)
