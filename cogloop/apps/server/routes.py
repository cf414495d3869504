"""The endpoints. Their docstrings go into the OpenAPI document."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from itertools import islice
from typing import Annotated, Any

from fastapi import Header, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response, StreamingResponse

from cogloop.apps.report import page
from cogloop.apps.runs.plain import json_line, plain, plain_event
from cogloop.apps.runs.reading import folded, journalled, overview
from cogloop.apps.server import shapes
from cogloop.apps.server.dispatcher import Dispatcher, Job, Refusal
from cogloop.cognition.agent import Agent
from cogloop.cognition.council import CouncilRunner
from cogloop.cognition.events import Concluded, RunEvent
from cogloop.cognition.notes import typed
from cogloop.cognition.run import Run
from cogloop.skills.councils.loading import UnknownCouncil, council_revision, load_council, stored_councils

POLL_SECONDS = 0.02
JOURNAL_POLL_SECONDS = 0.1
QUIET_SECONDS = 15
"""A stream sends a comment after so long, so that nothing in between takes it for dead."""

News = AsyncIterator[tuple[list[RunEvent], list[str]]]
"""Again and again until a run rests: its new events, and the new pieces of its reply."""


def as_json(value: Any, status: int = 200) -> Any:
    return Response(json_line(value), status, media_type="application/json")


class Runs:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    async def start_run(self, body: shapes.Start) -> Any:
        """Start a run, and by default wait until it ends or asks. It goes on if the client leaves."""
        run, job = await run_in_threadpool(
            self._dispatcher.start, body.request, body.conversation, body.output
        )
        return await self._told(run, job, body.wait)

    def submit_run(
        self, body: shapes.Submission, idempotency_key: Annotated[str | None, Header()] = None
    ) -> Any:
        """Leave a request for the workers of a PostgreSQL home, and answer at once."""
        if None not in (body.key, idempotency_key) and body.key != idempotency_key:
            raise Refusal(422, "The key in the body is not the one in the header Idempotency-Key.")
        options: dict[str, Any] = body.model_dump(exclude={"request"}) | {"key": body.key or idempotency_key}
        return as_json(
            self._dispatcher.standing(self._dispatcher.agent.queue.submit(body.request, **options)), 202
        )

    def get_queue(self) -> Any:
        """How many workers are alive, and each agent's runs that need one."""
        return as_json(self._dispatcher.agent.queue.figures().summary())

    def list_runs(
        self,
        status: shapes.Status | None = None,
        conversation: str | None = None,
        limit: Annotated[int, Query(ge=1, le=1000)] = 20,
        before: Annotated[str | None, Query(description="Only runs older than this one.")] = None,
    ) -> Any:
        """List runs, the newest first. After a restart, those that were cut off are `paused`."""
        dispatcher = self._dispatcher
        journal, older_than = dispatcher.agent.journal, None if before is None else dispatcher.found(before)
        runs = journal.newest(journalled(status), conversation, older_than)
        fitting = (
            row
            for row in map(dispatcher.standing, runs)
            if status in (None, row["status"]) and conversation in (None, row["conversation"])
        )
        return as_json({"runs": list(islice(fitting, limit))})

    def get_run(self, run: str) -> Any:
        """Where a run stands."""
        return as_json(self._dispatcher.standing(run))

    async def answer(self, run: str, body: shapes.AnswerBody) -> Any:
        """Answer a run's question. This cannot approve an effect."""
        return await self._react(run, body.answer, body, approval=False)

    async def approve(self, run: str, body: shapes.Approval) -> Any:
        """Approve or refuse the effect that a run waits for."""
        return await self._react(run, body.approved, body, approval=True, arguments=body.arguments)

    async def resume(self, run: str, body: shapes.Resumption | None = None) -> Any:
        """Go on with a paused run. Finished steps do not run again."""
        job = await run_in_threadpool(self._dispatcher.resume, run)
        return await self._told(run, job, body is None or body.wait)

    def cancel(self, run: str) -> Any:
        """End a run where it stands. It answers once the calls under way have ended, and undoes nothing."""
        if (status := self._dispatcher.agent.cancel(self._dispatcher.found(run)).status) != "cancelled":
            raise Refusal(409, f"Run {run} has ended already: {status}.")
        return as_json(self._dispatcher.standing(run, self._dispatcher.events(run)))

    def stream_events(
        self, run: str, last_event_id: Annotated[int, Header(ge=0)] = 0, text: bool = False
    ) -> Any:
        """A run's events from the first, as server-sent events, until it ends, asks or is paused.

        With `text`, the reply of a run that is under way comes piece by piece too, in events of the type `text`.
        """
        dispatcher = self._dispatcher
        if (job := dispatcher.jobs.get(run)) and job.events:
            news = _news_here(job)
        else:
            news = _news_stored(
                dispatcher.agent, run, dispatcher.submitted(dispatcher.found(run)) is not None
            )
        return StreamingResponse(
            _stream(news, last_event_id, text),
            headers={"Cache-Control": "no-store"},
            media_type="text/event-stream",
        )

    def report(self, run: str) -> Any:
        """A run's report. A browser asks for a name, which is ignored, and a password, which is the token."""
        return HTMLResponse(page(folded(self._dispatcher.events(run))))

    async def _react(
        self,
        run: str,
        answer: Any,
        body: shapes.Reaction,
        approval: bool,
        arguments: dict[str, Any] | None = None,
    ) -> Any:
        def check(seen: Run) -> None:
            question = overview(seen)["question"]
            if question is None:
                raise Refusal(409, f"Run {run} is not waiting for an answer or an approval.")
            if (question["kind"] == "approval") != approval:
                wanted = "answer" if approval else "approve"
                raise Refusal(409, f"This question is for /runs/{run}/{wanted}: {question['text']}")
            if body.tick not in (None, question["tick"]):
                raise Refusal(409, f"Run {run} now waits for the question of tick {question['tick']}.")

        job = await run_in_threadpool(self._dispatcher.resume, run, answer, check, arguments)
        return await self._told(run, job, body.wait)

    async def _told(self, run: str, job: Job | None, wait: bool) -> Any:
        if not wait:
            return as_json(await run_in_threadpool(self._dispatcher.standing, run), 202)
        if job is None:
            events = [
                event async for some, _ in _news_stored(self._dispatcher.agent, run, True) for event in some
            ]
        else:
            await asyncio.wrap_future(job.ended)
            events = job.events
        return as_json(await run_in_threadpool(self._dispatcher.standing, run, events))


async def _news_here(job: Job) -> News:
    told = said = 0
    while True:
        has_ended = job.ended.done()
        events, pieces = job.events[told:], job.text[said:]
        told, said = told + len(events), said + len(pieces)
        yield events, pieces
        if has_ended:
            return
        await asyncio.sleep(POLL_SECONDS)


async def _news_stored(agent: Agent, run: str, is_submitted: bool) -> News:
    """From the journal. A worker's reply comes as one piece, at the end."""
    following, was_under_way = agent.journal.follow(run), False
    while True:
        has_ended = not is_submitted or await run_in_threadpool(agent.queue.at_rest, run) is not None
        events = list(map(typed, await run_in_threadpool(next, following)))
        yield events, [event.reply for event in events[-1:] if was_under_way and isinstance(event, Concluded)]
        if has_ended:
            return
        was_under_way = True
        await asyncio.sleep(JOURNAL_POLL_SECONDS)


async def _stream(news: News, skipped: int, text: bool) -> AsyncIterator[bytes]:
    number, sent_at = 0, time.monotonic()
    async for events, pieces in news:
        numbered = [pair for pair in enumerate(events, number + 1) if pair[0] > skipped]
        number += len(events)
        lines = [
            b"id: %d\ndata: %s\n\n" % (place, json_line(plain_event(event))) for place, event in numbered
        ]
        lines += [b"event: text\ndata: %s\n\n" % json_line({"text": piece}) for piece in pieces if text]
        if lines or time.monotonic() > sent_at + QUIET_SECONDS:
            sent_at = time.monotonic()
            yield b"".join(lines) or b":\n\n"
    yield b"event: end\ndata: {}\n\n"


class Knowledge:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._clerks: dict[str, tuple[object, CouncilRunner]] = {}
        self._lock = threading.Lock()

    def recall(self, body: shapes.Query) -> Any:
        """The episodes and facts that bear on a query. Asking strengthens none of them."""
        memory = self._agent.memory
        results = [
            {name: getattr(found.episode, name) for name in ("id", "text", "at", "speaker")}
            | {"score": found.score, "signals": found.signals}
            for found in memory.recall(body.query, body.k)
        ]
        return as_json(plain({"results": results, "facts": memory.facts.search(body.query, body.k)}))

    def list_councils(self) -> Any:
        """The names of the councils in the agent's home."""
        return as_json({"councils": stored_councils(self._agent.database)})

    def ask_council(self, name: str, body: shapes.CaseBody) -> Any:
        """Have a council decide a text or a JSON object. Its votes are in the report of `run`."""
        decision, run = self._clerk(name)(body.case)
        return as_json(plain(decision.summary() | {"run": run}))

    def _clerk(self, name: str) -> CouncilRunner:
        agent = self._agent
        revision = council_revision(name, agent.database)
        with self._lock:
            if name not in self._clerks or self._clerks[name][0] != revision:
                try:
                    council = load_council(name, agent.database, models=agent.models, clock=agent.clock)
                except UnknownCouncil as error:
                    raise Refusal(404, str(error)) from None
                self._clerks[name] = revision, CouncilRunner(council)
            return self._clerks[name][1]
