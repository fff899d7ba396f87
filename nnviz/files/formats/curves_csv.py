"""The curves of some runs as a table, for a spreadsheet."""

import csv
import io
import math
from collections.abc import Sequence
from pathlib import Path

from nnviz.files.atomic import replacing
from nnviz.training.runs import Run, name_runs

HEADINGS = (
    *("run", "epochs", "updates", "seconds", "score"),
    *("training cost", "training score", "held-out cost", "held-out score"),
    "changed since the row before",
)


def write_curves(path: Path, runs: Sequence[Run]) -> None:
    """A row for each point. The `score` column says what the scores are: accuracy or RMS error."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(HEADINGS)
    for run, name in zip(runs, name_runs(runs), strict=True):
        kind = "RMS error" if run.is_regression else "accuracy"
        changes, before = run.changes(), -1
        for point in run.history:
            until = point.updates + (point.updates == before)  # an edit's row repeats its moment
            made = [words for period, words in changes if period.updates < until]
            before = point.updates
            del changes[: len(made)]
            numbers = ["" if math.isnan(value) else f"{value:.10g}" for value in point]
            writer.writerow([_as_text(name), *numbers[:3], kind, *numbers[3:], "; ".join(made)])
    with replacing(path) as file:
        file.write(table.getvalue().encode("utf-8-sig"))  # the mark tells Excel that it is UTF-8


def _as_text(name: str) -> str:
    """A spreadsheet would take `=SUM(1)` for a formula, and `2-4-1` for a date."""
    return name if name[:1].isalpha() else f"run {name}"
