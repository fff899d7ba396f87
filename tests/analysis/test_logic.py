import re
from itertools import product

import pytest

from nnviz.analysis.logic import function_name, neuron_names
from nnviz.nn.network import Network

WORDS = {
    "AND": all,
    "OR": any,
    "NAND": lambda bits: not all(bits),
    "NOR": lambda bits: not any(bits),
    "XOR": lambda bits: sum(bits) % 2,
    "XNOR": lambda bits: 1 - sum(bits) % 2,
    "majority": lambda bits: sum(bits) >= 2,
    "minority": lambda bits: sum(bits) < 2,
    "always": lambda bits: True,
    "never": lambda bits: False,
}
ROWS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def evaluate(name, bits):
    """As a reader would, who knows no order of precedence and so needs every bracket."""
    if name in WORDS:
        return int(WORDS[name](bits))
    name = re.sub(r"\b[pqr]\b", lambda found: str(bits["pqr".index(found[0])]), name)
    name = name.replace("NOT 0", "1").replace("NOT 1", "0")
    if name.startswith("majority of"):
        return int(name.count("1") >= 2)
    while "(" in name:
        name = re.sub(r"\(([^()]*)\)", lambda found: str(evaluate(found[1], bits)), name)
    (join,) = set(name.split()[1::2]) or {"AND"}
    return int(WORDS[join]([int(word) for word in name.split()[::2]]))


@pytest.mark.parametrize("inputs", [1, 2, 3])
def test_every_name_means_its_truth_table(inputs):
    rows = list(product((0, 1), repeat=inputs))
    for truth in product((0, 1), repeat=len(rows)):
        name = function_name(truth, "pqr"[:inputs])
        assert tuple(evaluate(name, row) for row in rows) == truth, name


def test_names_are_the_usual_ones_and_take_any_input_names():
    assert function_name((1, 0, 0, 0), "pq") == "NOR"
    assert function_name((0, 0, 1, 0), ["{1}", "rain"]) == "{1} AND NOT rain"
    assert function_name((0, 0, 0, 1, 0, 1, 1, 1), "pqr") == "majority"


def test_an_undecided_neuron_is_marked():
    network = Network.from_theta([[(-30, 20, 20), (-0.3, 0.2, 0.2)], [(0, 1, 1)]], "sigmoid")
    assert neuron_names(network, 1, ROWS, "pq") == ["AND", "≈ AND"]
