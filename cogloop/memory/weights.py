"""The table of recall's weights and thresholds, in weights.csv.

A row is a feature or a threshold. A column is one ranking; one whose name ends in `_by_words` serves when there
is no model. Weights are log odds, and a blank cell means that the column does not use the feature.

| Column | Ranks | Fitted by |
|---|---|---|
| `episodes` | Candidates for `Memory.recall` | `benchmarks.locomo --fit` |
| `shortlist` | Candidates for an answer, of which the cross-encoder reads the best | `benchmarks.answers --fit` |
| `answer` | Those that it has read | The same |
| `confidence` | Nothing. It gives the log odds that the best is an answer, and has the thresholds | The same |
"""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path

Weights = Mapping[str, Mapping[str, float]]
"""By column, and then by row."""

FILE = Path(__file__).with_name("weights.csv")


@cache
def fitted_weights() -> Weights:
    with FILE.open(encoding="utf-8", newline="") as file:
        (_, *columns), *rows = csv.reader(file)
    return {name: {row[0]: float(row[at]) for row in rows if row[at]} for at, name in enumerate(columns, 1)}


def write_weights(weights: Weights) -> None:
    """Replace these columns in the file, and keep the others."""
    columns = {**fitted_weights(), **weights}
    with FILE.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["row", *columns])
        for row in sorted({row for column in columns.values() for row in column}):
            table.writerow([row, *(f"{c[row]:.2f}" if row in c else "" for c in columns.values())])
    fitted_weights.cache_clear()
