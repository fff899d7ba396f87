"""Runs side by side: what is kept of each, what to call it, and sets of variants to try."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import msgspec

from nnviz.nn.optimizers import OPTIMIZERS
from nnviz.training.experiment import Experiment
from nnviz.training.history import Period, Point
from nnviz.training.state import State

COMPARED_EXAMPLES = 150_000  # each variant sees about this many, so a comparison takes seconds
MOST_COMPARED_EPOCHS = 1000


@dataclass(frozen=True, eq=False)
class Run:
    """The curves of a run, without its weights."""

    periods: tuple[Period, ...]  # at least one
    history: tuple[Point, ...]
    data_name: str
    is_regression: bool
    examples: int  # that it trained on
    scored_on: str  # training, validation or test

    @classmethod
    def of(cls, state: State) -> "Run":
        data = state.dataset
        periods = state.periods or (Period(0.0, 0, 0.0, state.experiment),)
        scored_on = data.name_of(data.held_out)
        return cls(
            periods, state.history, data.name, data.is_regression, len(data.train), scored_on
        )

    @property
    def has_held_out(self) -> bool:
        return self.scored_on != "training"

    @property
    def experiment(self) -> Experiment:
        """The settings that it ended with."""
        return self.periods[-1].experiment

    def changes(self) -> list[tuple[Period, str]]:
        """Each period after the first, with what changed then, such as "η 3 → 0.3"."""
        found = []
        for before, after in pairwise(self.periods):
            told = (_course([before, after], setting) for setting in _SETTINGS.values())
            changed = filter(None, (*(text for text in told if ARROW in text), after.event))
            found.append((after, ", ".join(changed) or "other points"))
        return found

    def scores(self) -> list[float]:
        return [p.held_score if self.has_held_out else p.train_score for p in self.history]


# For each setting, the words that go before its value, and the value.
_Setting = tuple[str, Callable[[Experiment], str]]
_SETTINGS: dict[str, _Setting] = {
    "layers": ("", lambda e: e.shape),
    "activations": (
        "",
        lambda e: "/".join(dict.fromkeys(layer.activation for layer in e.layers[1:])),
    ),
    "cost": ("", lambda e: e.cost),
    "init": ("", lambda e: f"{e.init} start"),
    "optimizer": ("", lambda e: OPTIMIZERS[e.optimizer].title.lower()),
    "batch_size": ("batch ", lambda e: str(e.batch_size or "all")),
    "learning_rate": ("η ", lambda e: f"{e.learning_rate:g}"),
    "momentum": ("μ ", lambda e: f"{e.momentum:g}"),
    "l1": ("L1 ", lambda e: f"{e.l1:g}"),
    "l2": ("L2 ", lambda e: f"{e.l2:g}"),
    "dropout": ("dropout ", lambda e: f"{e.dropout:g}"),
    "decay": ("decay ", lambda e: f"{e.decay:g}"),
    "seed": ("seed ", lambda e: str(e.seed)),
}
MOST_DIFFERENCES = 4  # beyond this, a name has only those that it needs
MOST_VALUES_NAMED = 3  # of a setting that was changed again and again
ARROW = " → "


def name_runs(runs: Sequence[Run]) -> list[str]:
    """Name each run by how it differs from the others, and by what happened to it on the way."""
    descriptions = [_describe(run, runs) for run in runs]
    differing = [at for at, texts in enumerate(zip(*descriptions, strict=True)) if _vary(texts)]
    is_mixed = _vary([run.scored_on for run in runs])
    names = []
    for run, own in zip(runs, descriptions, strict=True):
        parts, alike = [], descriptions
        for at in differing:
            if len(differing) <= MOST_DIFFERENCES or _vary([other[at] for other in alike]):
                parts.append(own[at])
                alike = [other for other in alike if other[at] == own[at]]
        parts += [text for text in own if ARROW in text] + [one.event for one in run.periods]
        name = ", ".join(dict.fromkeys(filter(None, parts))) or own[1]
        names.append(f"{name}, on {run.scored_on}" if is_mixed else name)
    return [
        f"{name} ({names[:at].count(name) + 1})" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


def _vary(texts: Sequence[str]) -> bool:
    return len(set(texts)) > 1


def _describe(run: Run, runs: Sequence[Run]) -> list[str]:
    """The data's name, then the settings, then how it differs from other data of that name."""
    settings = [_course(run.periods, setting) for setting in _SETTINGS.values()]
    own, *others = (_data_settings(one) for one in (run, *runs) if one.data_name == run.data_name)
    differing = [text for at, text in own.items() if any(one.get(at) != text for one in others)]
    return [run.data_name, *settings, ", ".join(differing[:2])]


def _course(periods: Sequence[Period], setting: _Setting) -> str:
    """The values that a setting took in turn."""
    title, value_in = setting
    values = [value for value, _ in groupby(value_in(period.experiment) for period in periods)]
    if len(values) > MOST_VALUES_NAMED:
        values = [values[0], "…", values[-1]]
    return title + ARROW.join(values)


def _data_settings(run: Run) -> dict[str, str]:
    found = {}
    for name, value in msgspec.structs.asdict(run.experiment.data).items():
        text = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        found[name] = f"{name.replace('_', ' ')} {text}"[:24]
    return found | {"examples": f"{run.examples:,} examples"}


def comparisons(state: State) -> dict[str, tuple[str, list[Experiment]]]:
    """Id → (title, variants of this state's experiment). Only `seeds` changes the seed."""
    epochs = min(max(COMPARED_EXAMPLES // len(state.dataset.train), 1), MOST_COMPARED_EPOCHS)
    base = state.experiment.but(epochs=epochs, target_accuracy=None, patience=None)
    hidden = base.hidden or (30 if base.layers[0].size > 30 else 4,)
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
