"""A real model on BFCL's function-calling cases: through an agent, and in a bare tool loop.

Both arms get the same schemas, and are graded by the calls that reach the functions. Verdicts and the model's
answers are kept on disk, so a run can be stopped and resumed, and no request is paid for twice.
"""

import argparse
import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

import cogloop
from benchmarks.harness import main
from benchmarks.replay import Replay
from cogloop import Agent, InputError, SimulatedClock, Skill, open_model
from cogloop.apps.terminal import warn
from cogloop.cognition.consulting.schemas import tool_of
from cogloop.models.cache import CompletionCache
from cogloop.models.calls import CALL_START, arguments_of
from cogloop.models.chat import (
    Backend,
    BadAnswer,
    Completion,
    Message,
    OnText,
    Request,
    estimate_tokens,
)
from cogloop.models.model import Model
from cogloop.models.schema_forms import rewritten
from cogloop.skills.mcp.conversion import identifier
from cogloop.skills.parameter import REQUIRED, Parameter
from cogloop.skills.schemas import annotation_of
from cogloop.store.database import Database
from cogloop.store.files import write_whole
from cogloop.text.encoding import json_lines

Case = Mapping[str, Any]
Made = list[tuple[str, dict[str, Any]]]

BARE_TURNS = 6
FIRST_REPLY_CHARACTERS = 400
LATER_REPLY_CHARACTERS = 80
_JSON_TYPES = {"dict": "object", "float": "number", "tuple": "array"}


class _Enough(Exception):
    pass


class ShortReplies:
    """Stops a reply that has gone on in words without starting a call. Words are not graded, and are dear."""

    def __init__(self, backend: Backend) -> None:
        self.name, self.identity = backend.name, backend.identity
        self.native_tools, self.context_tokens = backend.native_tools, backend.context_tokens
        self._backend = backend

    def generate(self, request: Request, on_text: OnText | None) -> Completion:
        most = LATER_REPLY_CHARACTERS if request.messages[-1].role == "tool" else FIRST_REPLY_CHARACTERS
        pieces: list[str] = []

        def watch(piece: str) -> None:
            pieces.append(piece)
            words = re.sub(r"(?s)<think>.*?(</think>|\Z)", "", "".join(pieces)).strip()
            if request.tools and len(words) > most and CALL_START not in words and "{" not in words:
                raise _Enough

        try:
            return self._backend.generate(request, watch)
        except _Enough:
            return Completion("".join(pieces), output_tokens=estimate_tokens("".join(pieces)))


def sample(data: Path, per_kind: int) -> list[Case]:
    """The same cases every time, by the hash of their ids. The kinds take turns."""
    path = data / "cases.jsonl"
    by_kind: dict[str, list[Case]] = defaultdict(list)
    cases = [case for _, case in json_lines(path.read_bytes(), path)]
    for case in sorted(cases, key=lambda case: _digest(case["id"])):
        by_kind[kind_of(case)].append(case)
    return [case for n in range(per_kind) for kind in sorted(by_kind) for case in by_kind[kind][n : n + 1]]


def kind_of(case: Case) -> str:
    return str(case["id"]).rpartition("_")[0]


def skill_for(tool: Case, made: Made) -> Skill:
    """A function of BFCL's, which only notes that it was called."""

    def standard(part: dict[str, Any]) -> dict[str, Any]:
        kind = part.pop("type", "any")
        return part if kind == "any" else {"type": _JSON_TYPES.get(kind, kind), **part}

    def function(**arguments: Any) -> str:
        made.append(
            (_name(tool["name"]), {key: value for key, value in arguments.items() if value is not None})
        )
        return "ok"

    schema = rewritten(tool["parameters"], standard)
    schema["properties"] = {_name(key): inner for key, inner in schema.get("properties", {}).items()}
    schema["required"] = [_name(key) for key in schema.get("required", ())]
    parameters = {}
    for key, inner in schema["properties"].items():
        kind = annotation_of(inner)
        parameters[key] = (
            Parameter(kind, REQUIRED) if key in schema["required"] else Parameter(kind | None, None)
        )
    return Skill(_name(tool["name"]), tool["description"], function, parameters, str, input_schema=schema)


def bare(model: Model, skills: Sequence[Skill], request: str) -> None:
    """The loop that one writes by hand: call what the model asks for, and show it the results."""
    by_name = {skill.name: skill for skill in skills}
    tools = [tool_of(skill) for skill in skills]
    history = [Message("user", request)]
    for _ in range(BARE_TURNS):
        try:
            answer = model.ask(history, tools=tools, repairs=0)
        except BadAnswer:
            return
        if not answer.calls:
            return
        history.append(answer.message)
        for call in answer.calls:
            result = _called(by_name.get(call.name), arguments_of(call))
            history.append(Message("tool", result, call_id=call.id))


def _called(skill: Skill | None, arguments: dict[str, Any] | None) -> str:
    """A call fails as it would in Python: by its names, and not by the types of its values."""
    if skill is None or arguments is None:
        return "Error: there is no such function, or the arguments are not a JSON object."
    required = {name for name, parameter in skill.parameters.items() if parameter.required}
    if wrong := (required - arguments.keys()) | (arguments.keys() - skill.parameters.keys()):
        return f"Error: missing or unknown arguments: {', '.join(sorted(wrong))}."
    return str(skill(**arguments))


def agent(model: Model, skills: Sequence[Skill], request: str) -> None:
    clock = SimulatedClock(datetime(2026, 1, 5, 9, tzinfo=UTC))
    with closing(Agent(skills, models=[model], clock=clock, seed=0)) as built:
        built.run(request)


ARMS: dict[str, Callable[[Model, Sequence[Skill], str], None]] = {"bare": bare, "agent": agent}


def verdict(made: Made, wanted: Sequence[Case]) -> str:
    """`right` for exactly the wanted calls in any order, `declined` for none, and otherwise `wrong`.

    It is `repeated` if the only fault is a call made again. The functions' "ok" tempts a model to that, and
    BFCL, which grades the first reply, would not see it.
    """
    if _can_pair(made, list(wanted)):
        return "right"
    if _can_pair([call for n, call in enumerate(made) if call not in made[:n]], list(wanted)):
        return "repeated"
    return "wrong" if made else "declined"


def _can_pair(made: Made, wanted: list[Case]) -> bool:
    if not made or not wanted:
        return not made and not wanted
    return any(
        _is_call(*made[0], call) and _can_pair(made[1:], wanted[:n] + wanted[n + 1 :])
        for n, call in enumerate(wanted)
    )


def _is_call(name: str, given: Mapping[str, Any], wanted: Case) -> bool:
    """A case lists every right value of a parameter, with "" if the parameter may be left out."""
    right = {_name(key): list(values) for key, values in wanted.get("also", {}).items()}
    for key, value in wanted["arguments"].items():
        right.setdefault(_name(key), []).append(value)
    return name == _name(wanted["name"]) and all(
        _loose(given.get(key, "")) in _loose(right.get(key, [""])) for key in {*given, *right}
    )


def _loose(value: Any) -> Any:
    """BFCL compares texts without case, spaces and punctuation."""
    if isinstance(value, dict):
        return {key: _loose(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_loose(item) for item in value]
    return "".join(filter(str.isalnum, value.casefold())) if isinstance(value, str) else value


def _name(given: str) -> str:
    return identifier(given, {})


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _code_version() -> str:
    """A verdict of other code is not reused. The model's answers are, where the requests are still the same."""
    package = Path(cogloop.__file__).parent
    files = [Path(__file__), *sorted(package.rglob("*.py")), *sorted(package.rglob("*.yaml"))]
    return _digest("".join(file.read_text("utf-8") for file in files))


def play(arm: str, model: Model, case: Case, folder: Path) -> dict[str, Any]:
    saved = folder / f"{arm}-{_name(case['id'])}-{_digest(json.dumps(case))}.json"
    if not saved.is_file():
        made: Made = []
        before = model.budget.calls_spent
        ARMS[arm](model, [skill_for(tool, made) for tool in case["tools"]], case["request"])
        result = {"verdict": verdict(made, case["calls"]), "model_calls": model.budget.calls_spent - before}
        write_whole(saved, json.dumps({**result, "made": made}))
    return dict(json.loads(saved.read_bytes()))


def measure(
    data: Path, model: str, results: Path, per_kind: int, limit: int | None, arms: Sequence[str] | None
) -> dict[str, Any]:
    cases = sample(data, per_kind)[:limit]
    if not cases:
        raise InputError("There are no cases to run.")
    opened = open_model(model)
    home = results / _digest(model)
    folder = home / _code_version()
    folder.mkdir(parents=True, exist_ok=True)
    played: dict[str, list[dict[str, Any]]] = {}
    with closing(Database(home)) as database:
        replayed = Replay(ShortReplies(opened.backend), CompletionCache(database))
        # One arm after the other, so that the start of its prompt stays in the model's memory.
        for arm in arms or ARMS:
            asked = Model(replayed, max_tokens=opened.max_tokens)
            for case in cases:
                played.setdefault(arm, []).append(play(arm, asked, case, folder))
                warn(f"{arm} {case['id']}: {played[arm][-1]['verdict']}")
    return {"cases": len(cases), **_figures(cases, played), "saved_in": str(folder)}


def _figures(cases: Sequence[Case], played: Mapping[str, Sequence[Case]]) -> dict[str, Any]:
    totals, by_kind = [], {kind_of(case): dict.fromkeys(played, 0) for case in cases}
    for arm, rows in played.items():
        tally = Counter(row["verdict"] for row in rows)
        counts = {name: tally[name] for name in ("right", "repeated", "wrong", "declined")}
        totals.append({"arm": arm, **counts, "model_calls": sum(row["model_calls"] for row in rows)})
        for case, row in zip(cases, rows, strict=True):
            by_kind[kind_of(case)][arm] += row["verdict"] == "right"
    return {"arms": totals, "right_by_kind": [{"kind": kind, **right} for kind, right in by_kind.items()]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of cases.jsonl")
    parser.add_argument("--model", required=True, help="a spec, such as 'local://FILE.gguf?think=0'")
    parser.add_argument("--results", type=Path, default=user_cache_path("cogloop") / "tool_calls")
    parser.add_argument("--per-kind", type=int, default=10)
    parser.add_argument("--limit", type=int, help="run only the first cases of the sample")
    parser.add_argument("--arm", dest="arms", action="append", choices=list(ARMS))
    main(measure, parser)
