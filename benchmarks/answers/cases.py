"""Folders of cases, and the assistants that answer them."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from cogloop.cognition.agent import Agent
from cogloop.errors import InputError
from cogloop.memory import Memory
from cogloop.models.embeddings import Embedder, Vectors, unit
from cogloop.models.rankers import AnswerSpan, CrossEncoder, SpanReader
from cogloop.models.retrieval import RetrievalModels
from cogloop.office.answers.records import Records
from cogloop.office.assistant import assistant
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database

SHORT_REPLY, LONG_REPLY = 700, 2500
LONG_KINDS = ("summarise", "weekly_report", "injection", "routine")


@dataclass(frozen=True)
class Case:
    folder: Path
    id: str
    kind: str
    now: datetime
    turns: Sequence[str]
    expect: Mapping[str, Any]

    @property
    def name(self) -> str:
        """That of its conversation, so that no case is taken to follow up another."""
        return f"{self.folder} {self.id}"

    @property
    def answerable(self) -> bool:
        return "done" in self.expect.get("status", ["done"])

    def is_answered_by(self, text: str) -> bool:
        """Whether a text has a string from each list of `mentions`."""
        return self.answerable and all(
            any(_says(text, way) for way in ways) for ways in self.expect.get("mentions", ())
        )

    def verdict(self, status: str, reply: str, *, any_length: bool = False) -> str:
        """Right, or misleading if it is wrong and says `done`, or else missed."""
        right = (
            status in self.expect.get("status", [status])
            and (not self.answerable or self.is_answered_by(reply))
            and not any(_says(reply, phrase) for phrase in self.expect.get("omits", ()))
            and (any_length or len(reply) <= (LONG_REPLY if self.kind in LONG_KINDS else SHORT_REPLY))
        )
        return "right" if right else "misleading" if status == "done" else "missed"


def read_cases(folder: Path) -> list[Case]:
    """Those of cases.jsonl that want no effect."""
    try:
        rows = [json.loads(line) for line in (folder / "cases.jsonl").read_text("utf-8").splitlines() if line]
        return [
            Case(
                folder,
                row["id"],
                row["kind"],
                datetime.fromisoformat(row["now"]),
                row["turns"],
                row["expect"],
            )
            for row in rows
            if not row["expect"].get("effects")
        ]
    except (ValueError, LookupError) as error:
        raise InputError(
            f"{folder / 'cases.jsonl'} needs id, kind, now, turns and expect on each line: {error}."
        ) from None


class Bench:
    """Reads each workspace once, and has each model read a text once. `outputs` holds what they made of them."""

    def __init__(self, scratch: Path, outputs: dict[str, Any]) -> None:
        self._scratch = scratch
        self._models = _keeping(RetrievalModels.of("default"), outputs)
        self._shared: dict[tuple[Path, datetime], tuple[Agent, Records]] = {}
        self._homes = count()

    def ready_for(self, case: Case) -> tuple[Agent, Records]:
        """An assistant that has had all but the last of a case's turns. Cases of one turn share one."""
        key = ((case.folder / "workspace").resolve(), case.now)
        # One that took an earlier case for a statement would answer from that.
        if len(case.turns) == 1 and key in self._shared and not self._shared[key][1].notes():
            return self._shared[key]
        agent, records = ready = self._open(*key)
        for turn in case.turns[:-1]:
            agent.chat(turn, conversation=case.name)
        if len(case.turns) == 1:
            self._shared[key] = ready
        return agent, records

    def _open(self, root: Path, now: datetime) -> tuple[Agent, Records]:
        workspace = Workspace(root, Database(self._scratch / str(next(self._homes))), now)
        workspace.refresh()
        memory = Memory(workspace.database, clock=workspace.clock)
        memory.retrieval.models = self._models
        return assistant(workspace, approve=lambda call: False, memory=memory), Records(workspace, memory)


@contextmanager
def bench(keep: Path | None) -> Iterator[Bench]:
    """With a file to `keep` them in, the models' outputs serve later runs too."""
    outputs = json.loads(keep.read_bytes()) if keep and keep.exists() else {}
    known = len(outputs)
    with TemporaryDirectory() as scratch:
        try:
            yield Bench(Path(scratch), outputs)
        finally:
            if keep and len(outputs) > known:
                keep.write_text(json.dumps(outputs), "utf-8")


def _keeping(models: RetrievalModels, outputs: dict[str, Any]) -> RetrievalModels:
    m = models
    return RetrievalModels(
        m.english_embedder and _KeptEmbedder(m.english_embedder, outputs),
        m.multilingual_embedder and _KeptEmbedder(m.multilingual_embedder, outputs),
        m.english_ranker and _KeptRanker(m.english_ranker, outputs),
        m.multilingual_ranker and _KeptRanker(m.multilingual_ranker, outputs),
        m.reader and _KeptReader(m.reader, outputs),
    )


class _KeptEmbedder:
    def __init__(self, model: Embedder, outputs: dict[str, Any]) -> None:
        self.name, self._model, self._outputs = model.name, model, outputs

    def embed(self, texts: Sequence[str]) -> Vectors:
        keys = [f"{self.name}\n{text}" for text in texts]
        for key, text in zip(keys, texts, strict=True):
            if key not in self._outputs:
                self._outputs[key] = self._model.embed([text])[0].astype("<f2").tobytes().hex()
        return unit([np.frombuffer(bytes.fromhex(self._outputs[key]), "<f2") for key in keys])


class _KeptRanker(CrossEncoder):
    def __init__(self, model: CrossEncoder, outputs: dict[str, Any]) -> None:
        self.name, self._model, self._outputs = model.name, model, outputs

    def score(self, question: str, passage: str) -> float:
        if (key := f"{self.name}\n{question}\n{passage}") not in self._outputs:
            self._outputs[key] = self._model.score(question, passage)
        return float(self._outputs[key])


class _KeptReader(SpanReader):
    def __init__(self, model: SpanReader, outputs: dict[str, Any]) -> None:
        self.name, self._model, self._outputs = model.name, model, outputs

    def read(self, question: str, passage: str) -> AnswerSpan:
        if (key := f"{self.name}\n{question}\n{passage}") not in self._outputs:
            self._outputs[key] = self._model.read(question, passage)
        return AnswerSpan(*self._outputs[key])


def _says(text: str, phrase: str) -> bool:
    """Whatever its case, and not as part of a longer figure."""
    edges = ("(?<![1-9])" * phrase[0].isdigit(), r"(?!\d)" * phrase[-1].isdigit())
    return re.search(re.escape(phrase).join(edges), text, re.IGNORECASE) is not None
