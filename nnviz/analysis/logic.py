"""Names for the functions of a few bits, and for the neurons that compute them."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from operator import and_, or_, xor
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.nn.network import Network

Truth = tuple[bool, ...]  # for the inputs 00, 01, 10, 11
UNDECIDED = 0.2  # an activation further than this from both off and on
# Each goes by how many of its inputs are on, and how many there are.
_GATES = {
    "AND": lambda on, count: on == count,
    "OR": lambda on, count: on > 0,
    "NAND": lambda on, count: on < count,
    "NOR": lambda on, count: on == 0,
    "XOR": lambda on, count: on % 2 == 1,
    "XNOR": lambda on, count: on % 2 == 0,
}
_JOINS = {"AND": and_, "OR": or_, "XOR": xor}


class _Formula(NamedTuple):
    text: str  # with {0} for the first input
    join: str = ""  # its outermost word, if it needs brackets inside another

    def inside(self, join: str) -> str:
        return self.text if self.join in ("", join) else f"({self.text})"


def function_name(truth: Sequence[bool], inputs: Sequence[str]) -> str:
    """Such as "x₁ AND NOT x₂". A bare word, such as "NOR" or "majority", takes all the inputs."""
    return _names(len(inputs))[tuple(map(bool, truth))].format(*inputs)


def neuron_names(network: Network, layer: int, rows: ndarray, inputs: Sequence[str]) -> list[str]:
    """For each unit, the name of where z > 0, after "≈" if the unit is undecided in some row."""
    forward = network.run(rows)
    z, a = forward.z[layer], forward.unmasked[layer]
    off = -1 if network.layers[layer].activation == "tanh" else 0
    is_clear = (np.abs(a - np.where(z > 0, 1, off)) <= UNDECIDED).all(axis=0)
    return [
        "≈ " * (not clear) + function_name(truth, inputs)
        for truth, clear in zip((z > 0).T.tolist(), is_clear.tolist(), strict=True)
    ]


@cache
def _names(count: int) -> dict[Truth, str]:
    rows = list(product((0, 1), repeat=count))
    names = {truth: formula.text for truth, formula in _shortest_formulas(rows).items()}
    for signs in product((0, 1), repeat=3) if count == 3 else ():
        votes = ", ".join("NOT " * sign + f"{{{at}}}" for at, sign in enumerate(signs))
        name = {0: "majority", 3: "minority"}.get(sum(signs), f"majority of {votes}")
        names[tuple(sum(map(xor, row, signs)) > 1 for row in rows)] = name
    for name, gate in _GATES.items() if count > 1 else ():
        names[tuple(gate(sum(row), count) for row in rows)] = name
    return names | {(False,) * len(rows): "never", (True,) * len(rows): "always"}


def _shortest_formulas(rows: list[tuple[int, ...]]) -> dict[Truth, _Formula]:
    """By how often they mention an input. Each length is built from two shorter ones."""
    inputs = range(len(rows[0]))
    found = {
        tuple(row[at] != sign for row in rows): _Formula("NOT " * sign + f"{{{at}}}")
        for at, sign in product(inputs, (0, 1))
    }
    by_length = [{}, dict(found)]
    pairs = {
        tuple(_GATES[name](row[a] + row[b], 2) for row in rows): _Formula(
            f"{{{a}}} {name} {{{b}}}", name
        )
        for (a, b), name in product(combinations(inputs, 2), _GATES)
    }
    while len(found) < 2 ** len(rows):
        length = len(by_length)
        new = dict(pairs) if length == 2 else {}
        for (join, operation), left in product(_JOINS.items(), range(1, length // 2 + 1)):
            parts = product(by_length[left].items(), by_length[length - left].items())
            for (one, first), (other, second) in parts:
                if (truth := tuple(map(operation, one, other))) not in found and truth not in new:
                    new[truth] = _Formula(
                        f"{first.inside(join)} {join} {second.inside(join)}", join
                    )
        by_length.append(new)
        found |= new
    return found
