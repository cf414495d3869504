"""Questions about files, with no language model. Each --data folder holds workspace/ and cases.jsonl."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.answers import fitting
from benchmarks.answers.cases import Bench, Case, bench, read_cases
from benchmarks.harness import main
from cogloop.memory.pool import Pool
from cogloop.memory.weights import FILE, fitted_weights, write_weights


def measure(
    data: Sequence[Path], keep: Path | None = None, fit: bool = False, wrong: bool = False
) -> dict[str, Any]:
    sets = {folder: read_cases(folder) for folder in data}
    with bench(keep) as opened:
        if fit:
            write_weights(fitting.fit(opened, [case for cases in sets.values() for case in cases]))
            return {"weights": str(FILE)}
        replies = {folder: [_play(opened, case) for case in cases] for folder, cases in sets.items()}
        figures: dict[str, Any] = {
            "sets": [
                {"set": str(folder), "cases": len(rows), **_shares(Counter(row["verdict"] for row in rows))}
                for folder, rows in replies.items()
            ],
            "stages": [{"set": str(folder), **_stages(opened, cases)} for folder, cases in sets.items()],
        }
    if wrong:
        figures["wrong"] = [row for rows in replies.values() for row in rows if row["verdict"] != "right"]
    return figures


def _play(opened: Bench, case: Case) -> dict[str, str]:
    agent, _ = opened.ready_for(case)
    outcome = agent.chat(case.turns[-1], conversation=case.name)
    verdict = case.verdict(outcome.status, outcome.reply)
    return {"id": case.id, "question": case.turns[-1], "verdict": verdict, "reply": outcome.reply}


def _shares(verdicts: Counter[str]) -> dict[str, float]:
    return {name: verdicts[name] / max(verdicts.total(), 1) for name in ("right", "misleading", "missed")}


def _stages(opened: Bench, cases: Sequence[Case]) -> dict[str, int]:
    """Of the questions that have an answer, for how many it is the first passage after each stage."""
    weights = {name: dict(column) for name, column in fitted_weights().items()}
    counts = Counter[str]()

    def count(stage: str, case: Case, pool: Pool, column: dict[str, float]) -> None:
        counts[stage] += bool(pool) and bool(fitting.credit(case, pool.best(column, 1))[0])

    for case, inquiry, candidates in fitting.trials_of(opened, [c for c in cases if c.answerable], weights):
        counts["answerable"] += 1
        count("bm25", case, candidates, {"text.bm25": 1.0})
        count("words", case, candidates, weights["shortlist_by_words"])
        shortlist = inquiry.read(inquiry.shortlist(candidates))
        if candidates.by_meaning:
            count("meaning", case, candidates, weights["shortlist"])
            count("cross_encoder", case, shortlist, weights["answer"])
            count("reader", case, inquiry.marked(shortlist), weights["answer"])
        counts["in_shortlist"] += any(fitting.credit(case, shortlist))
    return dict(counts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.answers", description=__doc__)
    parser.add_argument("--data", type=Path, nargs="+", required=True, metavar="DIR")
    parser.add_argument(
        "--keep", type=Path, metavar="FILE", help="keep the models' outputs here, for later runs"
    )
    parser.add_argument(
        "--fit", action="store_true", help="fit recall's weights to these cases, and write them"
    )
    parser.add_argument("--wrong", action="store_true", help="list the cases that were not answered rightly")
    main(measure, parser)
