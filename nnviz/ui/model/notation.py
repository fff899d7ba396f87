"""Symbols in the notation that the user chose. Both authors count layers and units from 1."""

import re
from functools import lru_cache

from nnviz.data.builtin.truth_table import LONGEST_NAME, TruthTable, given_name
from nnviz.data.dataset import Dataset
from nnviz.data.features import factors
from nnviz.training.state import State
from nnviz.ui.model.numbers import subscript, superscript
from nnviz.ui.theme import look


def is_ng() -> bool:
    return look.notation == "ng"


def function(activation: str) -> str:
    names = {"sigmoid": "g" if is_ng() else "σ", "relu": "ReLU"}
    return names.get(activation, activation)


def cost() -> str:
    return "J" if is_ng() else "C"


def rate() -> str:
    return "α" if is_ng() else "η"


def output() -> str:
    return "h(x)" if is_ng() else "a"


def index(state: State, layer: int, unit: int) -> str:
    """From 1, except that outputs for numerals go by them: the output for 7 is not a₈."""
    names = state.dataset.class_names
    is_named = layer == state.network.last and state.network.output_size == len(names)
    return subscript(names[unit] if is_named and _are_numerals(names) else unit + 1)


@lru_cache(maxsize=8)
def _are_numerals(names: tuple[str, ...]) -> bool:
    return all(re.fullmatch("[0-9]{1,3}", name) for name in names)


def symbol(letter: str, layer: int, index: str = "") -> str:
    """A quantity of a layer or a unit, such as a₁⁽²⁾. The brackets tell it from a power."""
    return f"{letter}{index}{superscript(f'({layer + 1})')}"


def delta(state: State, layer: int, unit: int) -> str:
    return symbol("δ", layer, index(state, layer, unit))


def own_name(state: State, layer: int, unit: int) -> str:
    """What the user has called an input or an output of a truth table, if anything."""
    is_named = isinstance(state.experiment.data, TruthTable) and layer in (0, state.network.last)
    return given_name(state.dataset, layer > 0, unit)[:LONGEST_NAME] if is_named else ""


def activation(state: State, layer: int, unit: int | None = None) -> str:
    own, is_last = "" if unit is None else index(state, layer, unit), layer == state.network.last
    if unit is not None and (name := own_name(state, layer, unit)):
        return name
    if layer == 0:
        return f"x{own}"
    if is_last and state.network.output_size == 1:
        return output()
    return f"h(x){own}" if is_last and is_ng() else symbol("a", layer, own)


def matrix(layer: int) -> str:
    """The weights into this layer."""
    return symbol("Θ", layer - 1) if is_ng() else symbol("w", layer)


def weight(state: State, layer: int, unit: int, source: int | None) -> str:
    """One weight into this layer; with no source, a bias."""
    row, column = index(state, layer, unit), subscript(0 if source is None else source + 1)
    if source is None and not is_ng():
        return symbol("b", layer, row)
    letter, level = matrix(layer)[0], matrix(layer)[1:]
    return f"{letter}{row}{',' * (len(row + column) > 2)}{column}{level}"


def bias_unit(layer: int) -> str:
    """What Ng calls the +1 of this layer."""
    return "x₀" if layer == 0 else symbol("a", layer, "₀")


def feature(term: str) -> str:
    """`x1^2*x2` as x₁²x₂."""
    return "".join(
        f"sin x{subscript(column + 1)}"
        if power is None
        else f"x{subscript(column + 1)}{superscript(power) if power > 1 else ''}"
        for column, power in factors(term)
    )


def input_name(dataset: Dataset, unit: int) -> str:
    if dataset.transform.terms:
        return feature(dataset.transform.terms[unit])
    name = dataset.column_names[unit] if unit < len(dataset.column_names) else ""
    return f"x{subscript(unit + 1)}" if name in ("", f"x{unit + 1}") else name
