"""Logic gates as networks with hand-set weights, as in Andrew Ng's course."""

from typing import NamedTuple

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.nn.activations import ActivationName
from nnviz.nn.network import Network

# One neuron each, bias first.
AND = (-30, 20, 20)
OR = (-10, 20, 20)
NOR = (10, -20, -20)
NAND = (30, -20, -20)
NOT = (10, -20)


class Gate(NamedTuple):
    thetas: list[list[tuple[int, ...]]]
    truth: tuple[int, ...]  # the output for inputs 00, 01, 10, 11, or for 0, 1
    second: tuple[int, ...] = ()  # the same for a second output
    output_names: tuple[str, ...] = ()

    def network(self, activation: ActivationName = "sigmoid") -> Network:
        return Network.from_theta(self.thetas, activation)


GATES = {
    "and": Gate([[AND]], (0, 0, 0, 1)),
    "or": Gate([[OR]], (0, 1, 1, 1)),
    "not": Gate([[NOT]], (1, 0)),
    "nor": Gate([[NOR]], (1, 0, 0, 0)),
    "nand": Gate([[NAND]], (1, 1, 1, 0)),
    "xor": Gate([[OR, NAND], [AND]], (0, 1, 1, 0)),
    "xnor": Gate([[AND, NOR], [OR]], (1, 0, 0, 1)),
    # The sum is "OR but not AND", and the carry passes AND on.
    "half-adder": Gate(
        [[OR, AND], [(-10, 20, -20), (-10, 0, 20)]], (0, 1, 1, 0), (0, 0, 0, 1), ("sum", "carry")
    ),
}


def gate_for(table: TruthTable) -> str | None:
    targets = (table.targets, table.second)
    return next((name for name, one in GATES.items() if (one.truth, one.second) == targets), None)
