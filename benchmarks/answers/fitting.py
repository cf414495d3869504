"""Fits the columns of recall's weights that serve answers, one stage after another."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.answers.cases import Bench, Case
from benchmarks.logit import Choice, choice, fitted
from cogloop.memory.answering import Inquiry
from cogloop.memory.findings import Answer
from cogloop.memory.pool import Pool
from cogloop.memory.weights import fitted_weights
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.recalling import QuestionRecall
from cogloop.office.answers.wording import Wording

Columns = dict[str, dict[str, float]]

LOOKUPS = """
    mail_fact doc handbook quoted two_hop no_answer lookup_mail lookup_document not_found remember_fact fact_change
""".split()
"""The kinds of case whose last turn is a question for recall."""
SHRINKAGE = 1.0
MISLEADING_COST = 1.0
"""What a wrong answer that is given as `done` costs, where a right reply gains 1."""

# No case asks twice, and few have newsletters or name a day, so they cannot say what those are worth.
BY_HAND = {"activation.base_level": 0.3, "form.bulk": -1.0, "dates.happened": 1.2}
SHOWN = {"gap.shown": 3.5}
"""Also by hand, since the cases gain from any further passage: one is shown if it is 3% as likely as the best."""

WORDS = """
    text.bm25 text.coverage text.characters concepts.coverage concepts.whole concepts.nearby concepts.lacking_in_whole
    people.speaker people.absent dates.happened activation.base_level
    form.length form.quoted form.aside form.row form.fact form.event form.person form.bulk
""".split()
SENTENCES = "sentence.coverage sentence.asks sentence.has_value sentence.no_value_near".split()
READING = "reading.english reading.english_relevance reading.other_relevance reading.across_languages".split()
DOUBT = """
    answer.base answer.score answer.entropy answer.no_question answer.whether answer.question_length text.whole
    concepts.name_lacking concepts.fact_has_things sentence.asks sentence.has_value sentence.needed_value_lacking
""".split()
DOUBT_BY_WORDS = """
    answer.no_thing_named concepts.found concepts.lacking concepts.lacking_in_whole form.fact people.here people.absent
""".split()
ROWS = {
    "shortlist": [*WORDS, "meaning.cosine"],
    "answer": [*WORDS, "meaning.cosine", *SENTENCES, *READING],
    "confidence": [*DOUBT, "text.characters", "concepts.coverage", *READING[1:]],
    "shortlist_by_words": WORDS,
    "answer_by_words": [*WORDS, *SENTENCES],
    "confidence_by_words": [*DOUBT, *DOUBT_BY_WORDS],
}
THRESHOLDS = {
    "gap.new_value": [0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0],
    "gap.restated": [1.0, 2.0, 3.0, 4.0, 6.0],
    "gap.thread_and_change": [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0],
    "gap.thread": [0.0, 0.25, 0.5, 1.0, 1.5, 2.0],
    "gap.change": [0.0, 0.25, 0.5, 1.0, 1.5, 2.0],
    "least.confidence": [0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.9],
}
"""The values that are tried, one threshold after another."""


class Trial(NamedTuple):
    case: Case
    inquiry: Inquiry
    candidates: Pool


def trials_of(bench: Bench, cases: Sequence[Case], weights: Columns) -> list[Trial]:
    """Their recalls use `weights`, and so follow any change to it."""
    trials = []
    for case in cases:
        if case.kind in LOOKUPS:
            _, records = bench.ready_for(case)
            records.memory.retrieval.weights = weights
            inquiry = QuestionRecall(OfficeQuestion(Wording(records, "en"), case.turns[-1])).inquiry
            trials.append(Trial(case, inquiry, inquiry.candidates()))
    return trials


def fit(bench: Bench, cases: Sequence[Case]) -> Columns:
    """The columns for use with models, or those for use without, as the bench has them or not."""
    weights = {name: dict(column) for name, column in fitted_weights().items()}
    trials = [trial for trial in trials_of(bench, cases, weights) if trial.candidates]
    suffix = "" if any(trial.candidates.by_meaning for trial in trials) else "_by_words"
    shortlist, answer, confidence = names = [
        f"{stage}{suffix}" for stage in ("shortlist", "answer", "confidence")
    ]

    def fit_ranking(column: str, pools: Sequence[Pool], rows: Sequence[str], fixed: dict[str, float]) -> None:
        choices = [choice(p, rows, credit(t.case, p)) for t, p in zip(trials, pools, strict=True)]
        weights[column] = fitted(choices, rows, fixed, SHRINKAGE, any_one=True)

    fit_ranking(shortlist, [trial.candidates for trial in trials], ROWS[shortlist], BY_HAND)
    pools = [trial.inquiry.read(trial.inquiry.shortlist(trial.candidates)) for trial in trials]
    fit_ranking(answer, pools, ROWS[answer], BY_HAND)
    if not suffix:  # the other weights have chosen what the reader reads, so they stay as they are
        marked = [trial.inquiry.marked(pool) for trial, pool in zip(trials, pools, strict=True)]
        fit_ranking(answer, marked, [*ROWS[answer], "reader.margin"], weights[answer])
    ranked = [(trial, trial.inquiry.ranked(pool)) for trial, pool in zip(trials, pools, strict=True) if pool]

    # Against one candidate with no features, the softmax is a logistic regression.
    thresholds = SHOWN | {row: values[len(values) // 2] for row, values in THRESHOLDS.items()}
    weights[confidence] = thresholds
    choices = []
    for trial, pool in ranked:
        right = _is_right(trial.case, trial.inquiry.verdict(pool))
        evidence = [pool.features[name][0] for name in ROWS[confidence]]
        choices.append(
            Choice(np.array([evidence, np.zeros(len(evidence))]), np.array([right, not right], float))
        )
    weights[confidence] = thresholds | fitted(choices, ROWS[confidence], {}, SHRINKAGE, any_one=False)

    def gain() -> float:
        answers = ((trial.case, trial.inquiry.verdict(pool)) for trial, pool in ranked)
        return sum(
            (1.0 if _is_right(case, found) else -MISLEADING_COST) if found.sure else not case.answerable
            for case, found in answers
        )

    for row, values in THRESHOLDS.items():
        _tune(weights[confidence], row, values, gain)
    return {name: weights[name] for name in names}


def credit(case: Case, pool: Pool) -> list[float]:
    return [float(case.is_answered_by(passage.in_full)) for passage in pool.passages]


def _is_right(case: Case, answer: Answer) -> bool:
    shown = " ".join(finding.passage.in_full for finding in (*answer.findings, answer.later) if finding)
    return case.verdict("done", shown, any_length=True) == "right"


def _tune(column: dict[str, float], row: str, values: Sequence[float], gain: Callable[[], float]) -> None:
    """Set a threshold to the value that gains most together with its neighbours, so that no one case decides."""
    gains = []
    for value in values:
        column[row] = value
        gains.append(gain())
    column[row] = values[1 + int(np.convolve(gains, [1, 2, 1], "valid").argmax())]
