"""The numbers of a run that a lesson can quote, or set a goal on."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.training.runs import Run
from nnviz.training.scoring import sample
from nnviz.training.state import State

Fact = float | int | bool | str
EARLIER_RUNS = 3
CLASS_SAMPLE = 2000
UNLEARNED = 0.05  # a class that is recognised less often than this was never learned


def run_facts(state: State, earlier: Sequence[Run]) -> dict[str, Fact]:
    """Every name is always present; what has not been measured is NaN."""
    settings, sizes = state.experiment, state.network.sizes
    point = state.latest
    counts = [result.score.correct for result in state.log]
    missed = _unlearned(state)
    facts: dict[str, Fact] = {
        "shape": settings.shape,
        "layers": len(sizes),
        "inputs": sizes[0],
        "hidden": sum(sizes[1:-1]),
        "outputs": sizes[-1],
        "parameters": len(state.network.parameters.flat),
        "activation": state.network.output_activation,
        "rate": settings.learning_rate,
        "batch": state.batch_size,
        "gain": state.network.gain,
        "examples": len(state.dataset.train),
        "epoch": state.epoch,
        "updates": state.updates,
        "ended": state.outcome is not None and state.outcome.kind != "stopped",
        "accuracy": math.nan if state.score is None else state.score,
        "cost": point.train_cost if point else math.nan,
        "test_right": counts[-1] if counts else math.nan,
        "best_test_right": max(counts, default=math.nan),
        "truth": _truth(state),
        "unlearned": len(missed),
        "unlearned_names": " or ".join(missed),
    }
    for back in range(1, EARLIER_RUNS + 1):
        run = earlier[-back] if back <= len(earlier) else None
        facts[f"accuracy_{back}_ago"] = run.scores()[-1] if run else math.nan
        facts[f"updates_{back}_ago"] = run.history[-1].updates if run else math.nan
        facts[f"seconds_{back}_ago"] = run.history[-1].seconds if run else math.nan
    return facts | {"seconds": state.seconds}


def _truth(state: State) -> str:
    """What a gate gives for each row, such as "0001"."""
    if not isinstance(state.experiment.data, TruthTable):
        return ""
    return "".join(map(str, state.network.classify(state.dataset.train.inputs)))


@lru_cache(maxsize=1)
def _unlearned(state: State) -> list[str]:
    data = state.dataset
    if data.is_regression or state.outcome is None:  # a run in progress is not judged
        return []
    split = sample(data.examples, CLASS_SAMPLE)
    right = state.network.classify(data.transform.apply(split.inputs)) == split.labels
    return [
        data.class_names[label]
        for label in np.unique(split.labels).astype(int)
        if right[split.labels == label].mean() < UNLEARNED
    ]
