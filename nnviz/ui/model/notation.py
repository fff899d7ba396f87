"""Symbols in the notation that the user chose. Both authors count layers and units from 1."""

from nnviz.data.dataset import Dataset
from nnviz.data.features import factors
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


def symbol(letter: str, layer: int, unit: int | None = None) -> str:
    """A quantity of a layer or a unit, such as a₁⁽²⁾. The brackets tell it from a power."""
    index = "" if unit is None else subscript(unit + 1)
    return f"{letter}{index}{superscript(f'({layer + 1})')}"


def activation(layer: int, unit: int | None, sizes: tuple[int, ...]) -> str:
    index = "" if unit is None else subscript(unit + 1)
    if layer == 0:
        return f"x{index}"
    if layer == len(sizes) - 1 and sizes[-1] == 1:
        return output()
    if layer == len(sizes) - 1 and is_ng():
        return f"h(x){index}"
    return symbol("a", layer, unit)


def matrix(layer: int) -> str:
    """The weights into this layer."""
    return symbol("Θ", layer - 1) if is_ng() else symbol("w", layer)


def weight(layer: int, unit: int, source: int | None) -> str:
    """One weight into this layer; with no source, a bias."""
    if source is None and not is_ng():
        return symbol("b", layer, unit)
    row, column = unit + 1, 0 if source is None else source + 1
    letter, level = matrix(layer)[0], matrix(layer)[1:]
    return f"{letter}{subscript(row)}{',' * (max(row, column) > 9)}{subscript(column)}{level}"


def bias_unit(layer: int) -> str:
    """What Ng calls the +1 of this layer."""
    return "x₀" if layer == 0 else symbol("a", layer, -1)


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
