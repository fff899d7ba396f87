"""Names what is going wrong in a run, from measurements, and offers the cure.

A false alarm misleads a class, so each check waits until its fault has lasted and does harm.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from nnviz.analysis.diagnosis import fixes
from nnviz.analysis.diagnosis.signs import RECENT_POINTS, Signs
from nnviz.data.builtin.truth_table import TruthTable
from nnviz.training.state import State
from nnviz.training.stopping import HOPELESS_EPOCHS

Kind = Literal["rate", "xor", "dead", "saturated", "vanishing", "overfitting"]
Neurons = tuple[tuple[int, int], ...]

SETTLING_UPDATES = 200  # any run may look lost before this many
PLATEAU_UPDATES = 3000  # deep, narrow networks can rest this long and then learn well
LONG_JUMP = 8.0  # a change of z that takes a sigmoid from one flat end to the other
XOR_EPOCHS = 1000  # a lucky start can rest on a plateau for hundreds
SATURATED_EPOCHS = 4  # outputs often start saturated and free themselves
SATURATED_MISS = 0.98  # the distance from its target of an output that barely learns
VANISHED_RATIO = 50  # the last layer's gradient over the first's


@dataclass(frozen=True)
class Finding:
    kind: Kind
    text: str
    neurons: Neurons  # the (layer, unit) of each to point at; layer 0 is the input
    fix_label: str
    fix: Callable[[State], State]


def diagnose(state: State) -> Finding | None:
    """The first fault found, causes before their symptoms."""
    if state.outcome and state.outcome.kind == "diverged":
        rate = state.experiment.learning_rate
        return _lower_rate(state, f"At a rate of {rate:g} each step overshot more than the last.")
    if not state.updates or len(state.history) < 2:
        return None
    signs = Signs(state)
    checks = [_too_shallow]
    if state.updates >= SETTLING_UPDATES and not state.network.uses("step"):
        checks += [_dead_relus, _rate_too_high, _stuck_xor, _vanishing, _saturated, _overfitting]
    with np.errstate(all="ignore"):
        return next(filter(None, (check(signs) for check in checks)), None)


def gradient_sizes(state: State) -> list[float]:
    """For each layer that has weights, the root mean square of ∂C/∂w over weights and examples."""
    with np.errstate(all="ignore"):
        return Signs(state).gradient_sizes


def _rate_too_high(signs: Signs) -> Finding | None:
    falling = signs.progress > 0.1 and signs.setback < 1.5
    if signs.unexplained < 0.8 or falling or signs.jump < LONG_JUMP:
        return None
    return _lower_rate(
        signs.state,
        f"A rate of {signs.state.experiment.learning_rate:g} is too high: one step can move an "
        f"output's z by {_rounded(signs.jump)}, so the cost cannot settle.",
    )


def _dead_relus(signs: Signs) -> Finding | None:
    if signs.unexplained < 0.3 or not signs.dead:
        return None
    sizes = signs.state.network.sizes
    layer = max(signs.dead, key=lambda layer: len(signs.dead[layer]) / sizes[layer])
    dead, size = len(signs.dead[layer]), sizes[layer]
    too_many = 0.5 if signs.unexplained > 0.9 else 0.6
    if dead < size * too_many or (signs.progress > 0.05 and dead < size):
        return None
    if dead < size * 0.85 and signs.state.updates < PLATEAU_UPDATES:
        return None
    neurons = tuple((at, unit) for at, units in signs.dead.items() for unit in units)
    count = f"{dead} of {size} ReLUs in hidden layer {layer}"
    if signs.setback > 1.2 or signs.jump > LONG_JUMP / 8:  # far less will kill a ReLU
        text = f"{count} are dead: steps this long pushed them below 0 for good."
        return _lower_rate(signs.state, text, "dead", neurons)
    text = f"{count} are dead: they never fire, so no gradient reaches them."
    return Finding("dead", text, neurons, "Revive them", fixes.revive)


def _too_shallow(signs: Signs) -> Finding | None:
    state, table = signs.state, signs.state.experiment.data
    if not isinstance(table, TruthTable) or state.network.hidden:
        return None
    if state.epoch < HOPELESS_EPOCHS or table.is_separable():
        return None
    text = f"Stuck with {_rows_right(state)}: one neuron draws one line, and no line will do."
    return Finding("xor", text, _layer(state, 1), "Add a hidden layer", fixes.widen)


def _stuck_xor(signs: Signs) -> Finding | None:
    state, table = signs.state, signs.state.experiment.data
    if not isinstance(table, TruthTable) or state.epoch < XOR_EPOCHS or table.is_separable():
        return None
    if len(state.network.hidden) > 2 or signs.unexplained < 0.3 or signs.progress > 0.03:
        return None
    text = (
        f"Stuck at a cost of {state.history[-1].train_cost:.2g} with {_rows_right(state)}: "
        "from here no small step helps much."
    )
    return Finding("xor", text, _layer(state, 1), "Restart with more neurons", fixes.widen)


def _vanishing(signs: Signs) -> Finding | None:
    state = signs.state
    hidden = [layer.activation for layer in state.network.hidden]
    if hidden.count("sigmoid") < 2 or state.updates < PLATEAU_UPDATES:
        return None
    if signs.unexplained < 0.8 or signs.progress > 0.02:
        return None
    first, *_, last = signs.gradient_sizes
    if not 0 < first < last / VANISHED_RATIO:
        return None
    text = (
        f"The gradient vanishes on its way back: {_rounded(last / first)} times smaller in the "
        "first layer than in the last."
    )
    return Finding("vanishing", text, _layer(state, 1), "Restart with tanh", fixes.use_tanh)


def _saturated(signs: Signs) -> Finding | None:
    state, settings = signs.state, signs.state.experiment
    if settings.cost != "quadratic" or settings.output_activation not in ("sigmoid", "softmax"):
        return None
    if state.dataset.is_regression or state.epoch < SATURATED_EPOCHS:
        return None
    if state.dataset.has_bits:
        return _saturated_bit(signs)
    outputs, labels = signs.forward.a[-1], signs.sample.labels
    single = outputs.shape[1] == 1
    misses = np.abs(signs.batch[1] - outputs)
    stuck = {}
    for label in np.unique(labels).tolist():
        own = misses[labels == label, 0 if single else label]
        if len(own) >= min(3, len(labels) // 4) and own.min() > SATURATED_MISS:
            stuck[label] = float(own.min())
    if not stuck:
        return None
    label = max(stuck, key=lambda label: stuck[label])
    name = state.dataset.class_names[label][:16]
    more = f" (and {len(stuck) - 1} more)" if len(stuck) > 1 else ""
    text = (
        f"“{name}”{more} is not being learned: its output is saturated at "
        f"{1 - stuck[label] if label or not single else stuck[label]:.3f}, with no slope."
    )
    last = state.network.last
    neurons = ((last, 0),) if single else tuple((last, unit) for unit in stuck)
    return Finding("saturated", text, neurons, "Use cross-entropy", fixes.use_cross_entropy)


def _saturated_bit(signs: Signs) -> Finding | None:
    """An output that misses all of its 1s, or all of its 0s."""
    state, targets, outputs = signs.state, signs.batch[1], signs.forward.a[-1]
    for (unit, name), bit in product(enumerate(state.dataset.bit_names), (1, 0)):
        own = outputs[targets[:, unit] == bit, unit]
        if len(own) and np.abs(own - bit).min() > SATURATED_MISS:
            text = (
                f"“{name[:16]}” is not being learned: its output is saturated at "
                f"{own.max() if bit else own.min():.3f}, with no slope."
            )
            neurons = ((state.network.last, unit),)
            return Finding("saturated", text, neurons, "Use cross-entropy", fixes.use_cross_entropy)
    return None


def _overfitting(signs: Signs) -> Finding | None:
    state, now = signs.state, signs.state.history[-1]
    if not state.dataset.held_out or len(state.history) < 2 * RECENT_POINTS:
        return None
    if state.dataset.is_regression:
        apart = all(point.held_score > 1.5 * point.train_score for point in signs.recent)
        gap = f"error {now.train_score:.3g} in training, {now.held_score:.3g} held out"
    else:
        apart = all(point.train_score - point.held_score > 0.08 for point in signs.recent)
        train, held = now.train_score * 100, now.held_score * 100
        gap = f"{train:.0f} % right in training, {held:.0f} % held out"
    if not apart:
        return None
    best = min(state.history, key=lambda point: point.held_cost)
    if not all(
        point.held_cost > 1.2 * best.held_cost and point.train_cost < 0.8 * best.train_cost
        for point in signs.recent
    ):
        return None
    text = f"Overfitting: {gap}. The held-out cost was lowest at epoch {best.epochs:,.0f}."
    return Finding("overfitting", text, (), "Add an L2 penalty", fixes.add_l2)


def _lower_rate(state: State, text: str, kind: Kind = "rate", neurons: Neurons = ()) -> Finding:
    unbounded = {"relu", "linear"} & {layer.activation for layer in state.network.hidden}
    if unbounded and state.experiment.init == "book" and not state.given:
        return Finding(kind, text, neurons, "Lower the rate and weights", fixes.start_smaller)
    return Finding(kind, text, neurons, "Restart with a lower rate", fixes.lower_rate)


def _layer(state: State, layer: int) -> Neurons:
    return tuple((layer, unit) for unit in range(state.network.sizes[layer]))


def _rows_right(state: State) -> str:
    table = state.dataset.train
    right = np.count_nonzero(
        state.network.classify(table.inputs, state.dataset.has_bits) == table.labels
    )
    return f"{right} of {len(table)} rows right"


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.0f}" if number < 1e9 else "over a billion"
