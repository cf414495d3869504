"""Evidence recall@10 on LoCoMo (Maharana et al., 2024), through `Memory.recall` and with no language model."""

import argparse
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import logit
from benchmarks.harness import main
from benchmarks.logit import Choice, choice
from cogloop.errors import CogloopError, InputError
from cogloop.memory import Memory
from cogloop.memory.activation import Floats
from cogloop.memory.indexes import largest
from cogloop.memory.weights import fitted_weights, write_weights
from cogloop.models.embeddings import default_embedder
from cogloop.models.retrieval import RetrievalModels
from cogloop.store.clock import SimulatedClock

K = 10
CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}
SHRINKAGE = 1e-3
SIGNALS = ("text", "meaning", "neighbours", "people", "dates", "form", "activation")
# These questions never ask twice, and never quote, so they cannot say what use or a literal match is worth.
BY_HAND = {"text.complete": 1.5, "activation.base_level": 0.5}


class Trial(NamedTuple):
    conversation: str
    category: int
    recall: float
    names: list[str]
    features: Floats
    """A row for each candidate."""
    credit: Floats
    """The share of the question's evidence that each candidate is."""


def measure(data: Path, fit: bool = False) -> dict[str, Any]:
    embedder = default_embedder()
    if embedder is not None:
        embedder.embed(["A figure without the model would be for another system, so fail here instead."])
    column = "episodes" if embedder else "episodes_by_words"
    weights = fitted_weights()[column]
    trials = [trial for sample in read(data) for trial in play(sample, list(weights))]
    if not trials:
        raise CogloopError(f"No question in {data} has evidence and a candidate.")
    conversations = list(dict.fromkeys(trial.conversation for trial in trials))
    signals = list(SIGNALS)
    figures: dict[str, Any] = {
        "recall_at_10": _mean([trial.recall for trial in trials]),
        "questions": len(trials),
        "embedder": embedder and embedder.name,
        "conversations": [_row(c, [t for t in trials if t.conversation == c]) for c in conversations],
        "categories": [_row(name, [t for t in trials if t.category == n]) for n, name in CATEGORIES.items()],
        "signals": [
            {
                "signal": signal,
                "added_in_turn": rescored(trials, _only(weights, signals[: place + 1])),
                "all_but_this": rescored(
                    trials, _only(weights, [other for other in signals if other != signal])
                ),
            }
            for place, signal in enumerate(signals)
        ],
    }
    if len(conversations) > 1:
        figures["recall_at_10_cross_validated"] = cross_validated(trials)
    if fit:
        figures["weights"] = {name: round(weight, 2) for name, weight in fitted(trials).items()}
        write_weights({column: figures["weights"]})
    return figures


def read(data: Path) -> list[dict[str, Any]]:
    files = sorted(data.glob("*.json")) if data.is_dir() else [data]
    try:
        samples = [sample for file in files for sample in json.loads(file.read_text("utf-8-sig"))]
    except ValueError as error:
        raise InputError(f"{data} holds a file that is not JSON: {error}.") from None
    if not samples or not all(isinstance(s, dict) and {"conversation", "qa"} <= s.keys() for s in samples):
        raise InputError(f"{data} should hold locomo10.json, or a file like it, and no other JSON file.")
    return [{"sample_id": str(number), **sample} for number, sample in enumerate(samples, 1)]


def turns(conversation: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for session, said in conversation.items():
        if re.fullmatch(r"session_\d+", session):
            when = conversation[f"{session}_date_time"]
            at = datetime.strptime(when, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
            for turn in said:
                text = " ".join(filter(None, [turn["text"], turn.get("blip_caption")]))
                yield {
                    "id": turn["dia_id"],
                    "text": text,
                    "at": at,
                    "speaker": turn["speaker"],
                    "thread": session,
                }


def play(sample: Mapping[str, Any], names: list[str]) -> Iterator[Trial]:
    """Ask each question just after the conversation's last session."""
    records = list(turns(sample["conversation"]))
    with Memory(clock=SimulatedClock(max(record["at"] for record in records))) as memory:
        memory.retrieval.models = RetrievalModels.of("default")
        memory.clock.sleep(86400)
        memory.import_records(records)
        ids = {number: episode.id for number, episode in memory.episodes.numbered()}
        for qa in sample["qa"]:
            cited = re.findall(r"D:?(\d+):(\d+)", " ".join(qa.get("evidence", ())))
            evidence = {f"D{int(session)}:{int(turn)}" for session, turn in cited}
            if qa["category"] not in CATEGORIES or not evidence:
                continue
            found = memory.recall(qa["question"], K)
            recall = len(evidence & {recollection.episode.id for recollection in found}) / len(evidence)
            pool = memory.retrieval.episode_candidates(qa["question"], K)
            credit = [(ids[passage.owner] in evidence) / len(evidence) for passage in pool.passages]
            yield Trial(sample["sample_id"], qa["category"], recall, names, *choice(pool, names, credit))


def rescored(trials: Sequence[Trial], weights: Mapping[str, float]) -> float:
    """Recall when the same candidates are ranked by other weights."""
    return _mean(
        [
            t.credit[largest(t.features @ [weights.get(name, 0.0) for name in t.names], K)].sum()
            for t in trials
        ]
    )


def fitted(trials: Sequence[Trial]) -> dict[str, float]:
    """The weights under which a softmax over candidates best predicts the evidence."""
    choices = [Choice(trial.features, trial.credit) for trial in trials]
    return logit.fitted(choices, trials[0].names, BY_HAND, SHRINKAGE * len(trials), any_one=False)


def cross_validated(trials: Sequence[Trial]) -> float:
    """Each conversation is ranked by weights that were fitted on the others."""
    total = 0.0
    for conversation in {trial.conversation for trial in trials}:
        held_out = [trial for trial in trials if trial.conversation == conversation]
        weights = fitted([trial for trial in trials if trial.conversation != conversation])
        total += len(held_out) * rescored(held_out, weights)
    return total / len(trials)


def _only(weights: Mapping[str, float], signals: Sequence[str]) -> dict[str, float]:
    return {name: weight for name, weight in weights.items() if name.partition(".")[0] in signals}


def _row(name: str, trials: Sequence[Trial]) -> dict[str, Any]:
    return {"name": name, "questions": len(trials), "recall_at_10": _mean([trial.recall for trial in trials])}


def _mean(values: Sequence[float]) -> float:
    return float(sum(values) / max(len(values), 1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds locomo10.json")
    parser.add_argument(
        "--fit", action="store_true", help="then fit the weights to these data, and write them"
    )
    main(measure, parser)
