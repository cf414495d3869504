"""The bodies of requests and responses, from which the OpenAPI document is made."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StrictBool, StrictFloat

from cogloop.limits import REQUEST_CHARACTERS

Text = Annotated[str, Field(max_length=REQUEST_CHARACTERS, pattern=r"\S")]
Status = Literal["done", "asked", "declined", "failed", "cancelled", "paused", "waiting", "queued", "running"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Resumption(Body):
    wait: bool = True
    """False answers at once with 202, and the run goes on in the background."""


class RunRequest(Body):
    request: Text
    conversation: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    """Any name. Requests that share one share their history; without one, a request stands alone."""
    output: dict[str, Any] | None = None
    """A JSON Schema that the run's `value` must fit."""


class Start(RunRequest, Resumption):
    """A request for this server to run."""


class Submission(RunRequest):
    to: str | None = None
    """The name of the agent whose workers are to run it. By default that of this server's agent."""
    key: Text | None = None
    """An idempotency key, which may also come as the header Idempotency-Key. The same key gives the same run."""
    delay: StrictFloat | AwareDatetime | None = Field(None, union_mode="left_to_right")
    """The seconds to wait, or the time to begin at."""


class Reaction(Resumption):
    tick: int | None = None
    """The `tick` of the question that is meant. If the run has gone on to another, the answer is refused."""


class AnswerBody(Reaction):
    answer: StrictBool | Text
    """Words or an option's number, as a string; or whether an uncertain effect happened."""


class Approval(Reaction):
    approved: StrictBool
    arguments: dict[str, Any] | None = None
    """Approves the call with these arguments changed."""


class Query(Body):
    query: Text
    k: int = Field(10, ge=1, le=100)


class CaseBody(Body):
    case: Text | dict[str, Any]


class QuestionBody(Body):
    text: str
    kind: Literal["approval", "uncertain", "choice", "open"]
    options: list[Any]
    tick: int


class Standing(Body):
    run: str
    status: Status
    request: str
    reply: str
    value: Any
    question: QuestionBody | None
    expires: datetime | None
    """When the question stops waiting."""
    sources: list[str]
    effects: list[dict[str, Any]]
    ticks: int
    skills: list[str]
    model_calls: int
    started: datetime
    conversation: str | None
    parent: str | None
    """The run that it was forked from."""
    agent: str | None
    """The name that it was submitted to."""
    awaits: list[str]
    """The runs of other agents that it is waiting for."""


class AgentBacklog(Body):
    agent: str
    running: int
    queued: int
    delayed: int
    longest_wait: float


class QueueState(Body):
    workers: int
    agents: list[AgentBacklog]


class RunList(Body):
    runs: list[Standing]


class RecollectionBody(Body):
    id: str
    text: str
    score: float
    at: datetime
    speaker: str | None
    signals: dict[str, float]


class RecallBody(Body):
    results: list[RecollectionBody]
    facts: list[dict[str, Any]]


class DecisionBody(Body):
    model_config = ConfigDict(extra="allow")

    run: str
    decision: Any
    confidence: float
    abstained: bool
    votes: list[dict[str, Any]]


class ErrorBody(Body):
    detail: str
