"""The FastAPI application, and the loopback server that runs it."""

import asyncio
import socket
from importlib.metadata import version
from typing import Any

import uvicorn
from fastapi import FastAPI, Security
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, PlainTextResponse, StreamingResponse
from fastapi.security import HTTPBearer

from cogloop.apps.server import shapes
from cogloop.apps.server.dispatcher import Dispatcher, Refusal
from cogloop.apps.server.gate import Gate
from cogloop.apps.server.metrics import Metrics
from cogloop.apps.server.routes import Knowledge, Runs, as_json
from cogloop.cognition.agent import Agent
from cogloop.errors import CogloopError, InputError, StorageError
from cogloop.skills.caller import in_background

HOST = "127.0.0.1"
GRACE_SECONDS = 5
"""How long a stopping server waits for open requests. What is then cut off can be resumed."""
HEALTH_SECONDS = 2


def application(agent: Agent, token: str, approving: bool = False) -> Any:
    # FastAPI's documentation pages load their scripts from another host, so they are off.
    app = FastAPI(
        title="cogloop",
        version=version("cogloop"),
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    dispatcher, metrics = Dispatcher(agent, approving), Metrics()
    agent.subscribe(metrics)
    runs, knowledge = Runs(dispatcher), Knowledge(agent)

    probe: asyncio.Future[float] | None = None

    async def health() -> dict[str, str]:
        """Needs no token. It answers 503 while the home cannot be read."""
        nonlocal probe
        # A database that is down is waited for, and one thread is enough for that.
        if probe is None or probe.done():
            probe = asyncio.wrap_future(in_background(agent.database.runs.latest_time))
        await asyncio.wait([probe], timeout=HEALTH_SECONDS)
        if not probe.done() or probe.exception():
            raise Refusal(503, "The home cannot be read.")
        return {"status": "ok"}

    async def get_metrics() -> str:
        """Counts and times since the server started, for Prometheus."""
        figures = await asyncio.to_thread(agent.queue.figures) if agent.database.jobs.exists else None
        return metrics.text(len(dispatcher.jobs), figures)

    def route(method: str, path: str, endpoint: Any, more: Any = None, **options: Any) -> None:
        app.add_api_route(
            path,
            endpoint,
            methods=[method],
            dependencies=[Security(bearer)],
            responses={"4XX": {"description": "Refused", "content": _PROBLEM}, **(more or {})},
            **options,
        )

    bearer = HTTPBearer(auto_error=False)  # it only documents what the gate checks
    later = {202: {"model": shapes.Standing, "description": "Under way"}}
    stream: dict[int, Any] = {200: {"content": {"text/event-stream": {}}}}
    route("POST", "/runs", runs.start_run, later, response_model=shapes.Standing)
    route("GET", "/runs", runs.list_runs, response_model=shapes.RunList)
    route("GET", "/runs/{run}", runs.get_run, response_model=shapes.Standing)
    route("GET", "/runs/{run}/events", runs.stream_events, stream, response_class=StreamingResponse)
    route("POST", "/runs/{run}/answer", runs.answer, later, response_model=shapes.Standing)
    route("POST", "/runs/{run}/approve", runs.approve, later, response_model=shapes.Standing)
    route("POST", "/runs/{run}/resume", runs.resume, later, response_model=shapes.Standing)
    route("POST", "/runs/{run}/cancel", runs.cancel, response_model=shapes.Standing)
    route("POST", "/queue", runs.submit_run, response_model=shapes.Standing, status_code=202)
    route("GET", "/queue", runs.get_queue, response_model=shapes.QueueState)
    route("GET", "/runs/{run}/report", runs.report, response_class=HTMLResponse)
    route("POST", "/memory/recall", knowledge.recall, response_model=shapes.RecallBody)
    route("GET", "/councils", knowledge.list_councils, response_model=dict[str, list[str]])
    route("POST", "/councils/{name}/decide", knowledge.ask_council, response_model=shapes.DecisionBody)
    route("GET", "/metrics", get_metrics, response_class=PlainTextResponse)
    app.add_api_route("/health", health)
    app.add_exception_handler(CogloopError, _refused)
    app.add_exception_handler(RequestValidationError, _malformed)
    app.add_middleware(Gate, token=token, responses=metrics.responses)
    return app


_PROBLEM = {"application/json": {"schema": shapes.ErrorBody.model_json_schema()}}


async def _refused(request: object, error: CogloopError) -> Any:
    if isinstance(error, Refusal):
        return as_json({"detail": str(error)}, error.status)
    status = 422 if isinstance(error, InputError) else 503 if isinstance(error, StorageError) else 409
    return as_json({"detail": str(error)}, status)


async def _malformed(request: object, error: Any) -> Any:
    faults = [
        f"{'.'.join(map(str, fault['loc'][:2]))}: "
        + ("It is empty" if fault["type"] == "string_pattern_mismatch" else fault["msg"])
        for fault in error.errors()[:5]
    ]
    if isinstance(error.body, bytes):
        faults = ["Send JSON, with the header Content-Type: application/json"]
    elif (first := error.errors()[0])["type"] == "json_invalid":
        faults = [f"The body is not JSON at character {first['loc'][1] + 1}: {first['ctx']['error']}"]
    return as_json({"detail": "; ".join(faults) + "."}, 422)


def listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port), backlog=1024)
    except OSError as error:
        raise CogloopError(f"Cannot listen on port {port}: {error.strerror}. Try another --port.") from error


def serve(app: Any, listener: socket.socket) -> None:
    """Until the process is interrupted or terminated."""
    # Without this, each small response of a kept connection waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app, log_level="warning", ws="none", lifespan="off", timeout_graceful_shutdown=GRACE_SECONDS
    )
    uvicorn.Server(config).run([listener])
