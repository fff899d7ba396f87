"""The numbers of a run that a lesson can quote, or set a goal on."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.pages.network_page import Situation
from nnviz.pages.spec import Fact, FactSpec
from nnviz.training.runs import Run
from nnviz.training.scoring import sample
from nnviz.training.state import State

EARLIER_RUNS = 3
CLASS_SAMPLE = 2000
UNLEARNED = 0.05  # a class that is recognised less often than this was never learned


def _ago(back: int, of: Callable[[Run], float]) -> Callable[[Situation], float]:
    return lambda now: of(now.earlier_runs[-back]) if back <= len(now.earlier_runs) else math.nan


def _counts(state: State) -> list[float]:
    return [result.score.correct for result in state.log] or [math.nan]


def _has_ended(state: State) -> bool:
    return state.outcome is not None and state.outcome.kind != "stopped"


def _of_state(kind: type[Fact], meaning: str, compute: Callable[[State], Fact]) -> FactSpec:
    return FactSpec(kind, meaning, lambda now: compute(now.state))


def _truth(state: State) -> str:
    if not isinstance(state.experiment.data, TruthTable):
        return ""
    columns = state.network.outputs(state.dataset.train.inputs).T > 0.5
    if not state.dataset.has_bits:
        columns = state.network.classify(state.dataset.train.inputs)[None]
    return " ".join("".join(map(str, column.astype(int))) for column in columns)


@lru_cache(maxsize=1)
def _unlearned(state: State) -> list[str]:
    data = state.dataset
    if data.is_regression or state.outcome is None:  # a run in progress is not judged
        return []
    split = sample(data.examples, CLASS_SAMPLE)
    right = (
        state.network.classify(data.transform.apply(split.inputs), data.has_bits) == split.labels
    )
    return [
        data.class_names[label]
        for label in np.unique(split.labels).astype(int)
        if right[split.labels == label].mean() < UNLEARNED
    ]


_OF_EARLIER_RUNS: dict[str, Callable[[Run], float]] = {
    "accuracy": lambda run: run.scores()[-1],
    "updates": lambda run: run.history[-1].updates,
    "seconds": lambda run: run.history[-1].seconds,
}
# What has not been measured yet is NaN.
RUN_FACTS = {
    "shape": _of_state(str, "such as 784-30-10", lambda s: s.experiment.shape),
    "layers": _of_state(int, "layers, counting the input", lambda s: len(s.network.layers)),
    "inputs": _of_state(int, "input neurons", lambda s: s.network.input_size),
    "hidden": _of_state(int, "hidden neurons", lambda s: sum(s.network.sizes[1:-1])),
    "outputs": _of_state(int, "output neurons", lambda s: s.network.output_size),
    "parameters": _of_state(int, "weights and biases", lambda s: len(s.start.flat)),
    "activation": _of_state(str, "that of the outputs", lambda s: s.network.output_activation),
    "gain": _of_state(float, "the multiplier c", lambda s: s.network.gain),
    "rate": _of_state(float, "the learning rate", lambda s: s.experiment.learning_rate),
    "batch": _of_state(int, "examples in a mini-batch", lambda s: s.batch_size),
    "examples": _of_state(int, "training examples", lambda s: len(s.dataset.train)),
    "epoch": _of_state(int, "finished epochs", lambda s: s.epoch),
    "updates": _of_state(int, "updates made", lambda s: s.updates),
    "seconds": _of_state(float, "time spent training", lambda s: s.seconds),
    "ended": _of_state(bool, "whether the run has ended by itself", _has_ended),
    "accuracy": _of_state(
        float, "as at the top", lambda s: math.nan if s.score is None else s.score
    ),
    "cost": _of_state(
        float, "in training", lambda s: s.latest.train_cost if s.latest else math.nan
    ),
    "test_right": _of_state(int, "right in the log's last line", lambda s: _counts(s)[-1]),
    "best_test_right": _of_state(int, "right in its best line", lambda s: max(_counts(s))),
    "truth": _of_state(str, "a gate's output for each row, such as 0001", _truth),
    "unlearned": _of_state(int, "classes that it never learned", lambda s: len(_unlearned(s))),
    "unlearned_names": _of_state(str, "their names", lambda s: " or ".join(_unlearned(s))),
    "diagnosis": FactSpec(
        str, "the fault, or none", lambda s: s.finding.kind if s.finding else "none"
    ),
    **{
        f"{name}_{back}_ago": FactSpec(float, f"{name} of the run {back} back", _ago(back, of))
        for name, of in _OF_EARLIER_RUNS.items()
        for back in range(1, EARLIER_RUNS + 1)
    },
}
