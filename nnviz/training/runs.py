"""Runs side by side: what is kept of each, what to call it, and sets of variants to try."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from nnviz.nn.optimizers import OPTIMIZERS
from nnviz.training.experiment import Experiment
from nnviz.training.history import Point
from nnviz.training.state import State

COMPARED_EXAMPLES = 150_000  # each variant sees about this many, so a comparison takes seconds
MOST_COMPARED_EPOCHS = 1000


@dataclass(frozen=True, eq=False)
class Run:
    """The curves of a run, without its weights."""

    experiment: Experiment
    history: tuple[Point, ...]
    data_name: str
    is_regression: bool
    has_held_out: bool

    @classmethod
    def of(cls, state: State) -> "Run":
        data = state.dataset
        held_out = data.held_out is not None
        return cls(state.experiment, state.history, data.name, data.is_regression, held_out)

    def scores(self) -> list[float]:
        return [p.held_score if self.has_held_out else p.train_score for p in self.history]


_DESCRIBE: dict[str, Callable[[Experiment], str]] = {
    "layers": lambda e: e.shape,
    "activations": lambda e: "/".join(dict.fromkeys(e.activations)),
    "cost": lambda e: e.cost,
    "init": lambda e: f"{e.init} start",
    "optimizer": lambda e: OPTIMIZERS[e.optimizer].title.lower(),
    "batch_size": lambda e: f"batch {e.batch_size or 'all'}",
    "learning_rate": lambda e: f"η {e.learning_rate:g}",
    "momentum": lambda e: f"μ {e.momentum:g}",
    "l1": lambda e: f"L1 {e.l1:g}",
    "l2": lambda e: f"L2 {e.l2:g}",
    "dropout": lambda e: f"dropout {e.dropout:g}",
    "decay": lambda e: f"decay {e.decay:g}",
    "seed": lambda e: f"seed {e.seed}",
}
MOST_NAME_PARTS = 2


def name_runs(runs: Sequence[Run]) -> list[str]:
    """Name each run by the first few settings that tell it from the others."""
    descriptions = [_describe(run, runs) for run in runs]
    names = []
    for own in descriptions:
        parts, alike = [], descriptions
        for index, text in enumerate(own):
            if any(other[index] != text for other in alike):
                parts.append(text)
                alike = [other for other in alike if other[index] == text]
        names.append(", ".join(parts[:MOST_NAME_PARTS]) or own[1])
    return [
        f"{name} ({names[:at].count(name) + 1})" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


def _describe(run: Run, runs: Sequence[Run]) -> list[str]:
    """The data's name, then the settings, then the data's own settings."""
    settings = [describe(run.experiment) for describe in _DESCRIBE.values()]
    data = msgspec.structs.asdict(run.experiment.data)
    fields = dict.fromkeys(name for r in runs for name in r.experiment.data.__struct_fields__)
    return [run.data_name, *settings, *(_data_setting(name, data.get(name)) for name in fields)]


def _data_setting(name: str, value: Any) -> str:
    text = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return f"{name.replace('_', ' ')} {text}"[:24]


def comparisons(state: State) -> dict[str, tuple[str, list[Experiment]]]:
    """Id → (title, variants of this state's experiment). Only `seeds` changes the seed."""
    epochs = min(max(COMPARED_EXAMPLES // len(state.dataset.train), 1), MOST_COMPARED_EPOCHS)
    base = state.experiment.but(epochs=epochs, target_accuracy=None, patience=None)
    hidden = base.layers[1:-1] or (30 if base.layers[0] > 30 else 4,)
    shapes = [base.but(hidden=()), base.but(hidden=hidden)]
    rates = [min(base.learning_rate * factor, 1e6) for factor in (0.1, 10, 1)]
    return {
        "hidden": (f"{shapes[0].shape} against {shapes[1].shape}", shapes),
        "batch": ("Batch 1, 20 and all", [base.but(batch_size=size) for size in (1, 20, None)]),
        "rate": (
            "A tenth of the rate, and ten times it",
            [base.but(learning_rate=float(f"{rate:.6g}")) for rate in rates],
        ),
        "seeds": (
            "Three random starts",
            [base.but(seed=(base.seed + offset) % 2**32) for offset in (2, 1, 0)],
        ),
    }
